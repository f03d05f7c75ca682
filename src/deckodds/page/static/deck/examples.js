// A list to try for each of the games that are played most.

const list = (text) => text.trim().replace(/^ +/gm, "");

export const EXAMPLES = [
  {
    game: "Magic",
    name: "Azorius Control",
    list: list(`
      About
      Name Azorius Control

      Deck
      4 Opt
      4 Consider
      4 Counterspell
      4 Swords to Plowshares
      3 Absorb
      3 Memory Deluge
      4 Supreme Verdict
      3 The Wandering Emperor
      3 Teferi, Hero of Dominaria
      3 Shark Typhoon
      4 Hallowed Fountain
      4 Glacial Fortress
      3 Temple of Enlightenment
      8 Island
      6 Plains`),
  },
  {
    game: "Commander",
    name: "Tatyova lands",
    list: list(`
      Commander
      1 Tatyova, Benthic Druid

      Deck
      1 Sol Ring
      1 Arcane Signet
      1 Simic Signet
      1 Mind Stone
      1 Llanowar Elves
      1 Elvish Mystic
      1 Birds of Paradise
      1 Sakura-Tribe Elder
      1 Rampant Growth
      1 Nature's Lore
      1 Farseek
      1 Cultivate
      1 Kodama's Reach
      1 Explore
      1 Growth Spiral
      1 Wood Elves
      1 Solemn Simulacrum
      1 Coiling Oracle
      1 Eternal Witness
      1 Reclamation Sage
      1 Tireless Tracker
      1 Courser of Kruphix
      1 Scute Swarm
      1 Ramunap Excavator
      1 Mulldrifter
      1 Acidic Slime
      1 Rampaging Baloths
      1 Avenger of Zendikar
      1 Aesi, Tyrant of Gyre Strait
      1 Meloku the Clouded Mirror
      1 Roil Elemental
      1 Craterhoof Behemoth
      1 Koma, Cosmos Serpent
      1 Terastodon
      1 Multani, Yavimaya's Avatar
      1 Hydroid Krasis
      1 Scavenging Ooze
      1 Sporemound
      1 Counterspell
      1 Negate
      1 Arcane Denial
      1 Swan Song
      1 Beast Within
      1 Pongify
      1 Rapid Hybridization
      1 Reality Shift
      1 Krosan Grip
      1 Cyclonic Rift
      1 Evacuation
      1 Heroic Intervention
      1 Harmonize
      1 Divination
      1 Preordain
      1 Zendikar's Roil
      1 Retreat to Kazandu
      1 Lightning Greaves
      1 Swiftfoot Boots
      1 Overwhelming Stampede
      1 Regrowth
      1 Whelming Wave
      1 Simic Charm
      1 Command Tower
      1 Breeding Pool
      1 Hinterland Harbor
      1 Yavimaya Coast
      1 Temple of Mystery
      1 Thornwood Falls
      1 Evolving Wilds
      1 Terramorphic Expanse
      1 Reliquary Tower
      16 Forest
      13 Island`),
  },
  {
    game: "Hearthstone",
    name: "Hounds Hunter",
    list: list(`
      ### Hounds Hunter
      # Class: Hunter
      # Format: Classic
      #
      # 2x (0) Hunter's Mark
      # 2x (1) Arcane Shot
      # 2x (1) Timber Wolf
      # 2x (1) Tracking
      # 2x (2) Explosive Trap
      # 2x (2) Freezing Trap
      # 2x (2) Scavenging Hyena
      # 2x (2) Starving Buzzard
      # 2x (3) Animal Companion
      # 2x (3) Eaglehorn Bow
      # 2x (3) Kill Command
      # 2x (3) Unleash the Hounds
      # 2x (4) Houndmaster
      # 1x (4) Leeroy Jenkins
      # 1x (5) Tundra Rhino
      # 2x (6) Savannah Highmane`),
  },
  {
    game: "Yu-Gi-Oh!",
    name: "Branded",
    list: list(`
      3 Fallen of Albaz
      3 Aluber the Jester of Despia
      2 Blazing Cartesia, the Virtuous
      2 Guiding Quem, the Virtuous
      1 Despian Tragedy
      1 Tri-Brigade Mercourier
      1 Albion the Shrouded Dragon
      3 Ash Blossom & Joyous Spring
      3 Effect Veiler
      3 Infinite Impermanence
      3 Branded Fusion
      3 Branded Opening
      2 Fusion Deployment
      2 Branded in High Spirits
      1 Branded Lost
      1 Branded in Red
      1 Branded Retribution
      1 Foolish Burial
      1 Called by the Grave
      3 Upstart Goblin`),
  },
  {
    game: "Pokémon",
    name: "Charizard ex",
    list: list(`
      Pokémon: 16
      4 Charmander PAF 7
      1 Charmeleon PAF 8
      3 Charizard ex OBF 125
      2 Pidgey MEW 16
      2 Pidgeot ex OBF 164
      1 Rotom V LOR 58
      1 Lumineon V BRS 40
      1 Manaphy BRS 41
      1 Radiant Charizard CRZ 20

      Trainer: 37
      4 Arven SVI 166
      4 Iono PAL 185
      2 Professor's Research SVI 189
      3 Boss's Orders PAL 172
      4 Rare Candy SVI 191
      4 Ultra Ball SVI 196
      4 Buddy-Buddy Poffin TEF 144
      3 Nest Ball SVI 181
      2 Super Rod PAL 188
      2 Counter Catcher PAR 160
      1 Prime Catcher TEF 157
      2 Forest Seal Stone SIT 156
      2 Collapsed Stadium BRS 137

      Energy: 7
      7 Basic {R} Energy SVE 2`),
  },
];
