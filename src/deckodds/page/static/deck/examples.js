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
      4 Charmander
      1 Charmeleon
      3 Charizard ex
      2 Pidgey
      2 Pidgeot ex
      1 Rotom V
      1 Lumineon V
      1 Manaphy
      1 Radiant Charizard
      4 Arven
      4 Iono
      2 Professor's Research
      3 Boss's Orders
      4 Rare Candy
      4 Ultra Ball
      4 Buddy-Buddy Poffin
      3 Nest Ball
      2 Super Rod
      2 Counter Catcher
      1 Prime Catcher
      2 Forest Seal Stone
      2 Collapsed Stadium
      7 Fire Energy`),
  },
];
