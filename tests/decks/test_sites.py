"""The many ways in which sites and players write one list."""

import json
from base64 import b64encode
from itertools import permutations
from pathlib import Path
from urllib.parse import quote

import pytest

import deckodds
from deckodds import InputError, parse_deck
from deckodds.core.cards import total

LISTS = Path(__file__).parent / "lists"


def counts(deck):
    return {card.name: copies for card, copies in deck.cards}


def sizes(deck):
    return deck.game, deck.size, {zone: total(entries) for zone, entries in deck.zones.items()}


@pytest.mark.parametrize(
    "text",
    [
        "2 Shock+|M21|1\n2 Shock|M20\n56 Mountain+|M21|2",
        "2 [WAR:97*] Shock\n2 [M10:3] Shock\n56 [M10:1] Mountain\nLAYOUT MAIN:(1,1)(NONE)",
        "2 Shock (M21) 159 F\n2 Shock (M21) 159\n56 Mountain (M21) 269 F",
        "2 Shock [M21:1] [foil]\n2 Shock [M21:1]\n56 Mountain [M21:2]",
        "4 [TE] Shock\n20 [US] Mountain (1)\n36 [US] Mountain (2)",
        "4 Shock - $1.99\n28 Mountain (0,25 €)\n28x Mountain 0.03 tix",
        "4 - Shock -\n- 28 Mountain\n28 -- Mountain --",
        "* 4x [Shock](https://cards.example/1)\n* **56** [[Mountain]]",
        "8 Rack\n4 Shock\n28 Mountain\n28 Mountain",
        "4 Color Burn\n\n4 Shock\n28 Mountain\n28 Mountain",
        "2 Shock\t28 Mountain\n2 Shock\t28 Mountain",
        "4 Shock\t28 Mountain\tfoil\nno more\t28 Mountain\tworn",
        "count,name\n4E+00,Shock\n5.6E+01,Mountain",
        '```json\n// Burn\n{"main": {"Shock": 4.0, "Mountain": 56}}\n```',
        "2\tShock\t\t28\tMountain\n2\tShock\t\t28\tMountain",
        "4\tShock\tCore Set\tCommon\n56\tMountain\tCore Set\tBasic",
        "4\tShock\t1 mana\t2 damage\n56\tMountain\t0 mana\t0 damage",
        "Shock\t4\tCore Set\nMountain\t56\tCore Set",
        "Shock 1\nShock 3\nMountain 56",
        "## Instants (4)\n- Shock\n- Shock\n- Shock\n- Shock\n\n## Lands (56)\n- Mountain\n"
        "- Mountain x55",
        "Shock\nShock\nShock\nShock\nMountain\nMountain x55",
        "amount,card_name,is_sideboard\n4,Shock,0\n56,Mountain,false\n2,Opt,1",
        "name,qty,sideboard\nShock,4,0\nMountain,56,2",
        '{"entries": {"lands": [{"count": 56, "card_digest": {"name": "Mountain"}}], "nonlands": '
        '[{"count": 4, "card_digest": {"name": "Shock"}}, {"id": "x", "card_digest": null}]}}',
        "4 Shock\n56 Mountain\n\nPlanar Deck\n1 Naya\n\nScheme Deck\n1 Roots\n\n"
        "ATTRACTIONS:\n1 Ferris Wheel\n\nSTICKERS:\n1 Hydra\n\nDisplay Commander\n1 Krenko",
    ],
)
def test_four_shocks_and_their_mountains(text):
    deck = parse_deck(text)
    assert (deck.game, counts(deck)) == ("magic", {"Shock": 4, "Mountain": 56})


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("2 Cut /// Ribbons\n2 Cut // Ribbons\n1 Swamp", {"Cut // Ribbons": 4, "Swamp": 1}),
        ("Energy: 2\n6 Metal Energy SWSHEnergy 8\n2 Metal Energy SVE 8\nTrainer: 1\n1 Switch SVI 1",
         {"Metal Energy": 8, "Switch": 1}),
        ("4\tBoss's Orders\tPAL\t172\n4\tFire Energy\tSVE\t2",
         {"Boss's Orders": 4, "Fire Energy": 4}),
    ],
)  # fmt: skip
def test_a_mark_is_no_part_of_a_name(text, cards):
    assert counts(parse_deck(text)) == cards


DIGIMON = [(4, "Koromon", "BT5-001"), (4, "Agumon", "BT5-020"), (4, "Gabumon", "ST2-03")]
DIGIMON += [(2, "ADR-02 Searcher", "EX2-046"), (40, "Greymon", "P-101")]
ORDERS = [" ".join(order) for order in permutations(["{0}", "{1}", "{2}"])]


@pytest.mark.parametrize("line", [*ORDERS, "{0} {1} (DCG) ({2})", "{0}\t{1}\t{2}", "{0},{1},{2}"])
def test_digimons_count_name_and_number_come_in_any_order(line):
    header = "count,name,id\n" if "," in line else ""
    deck = parse_deck(header + "\n".join(line.format(*card) for card in DIGIMON))
    assert sizes(deck) == ("digimon", 50, {"egg deck": 4})
    assert counts(deck) == {name: copies for copies, name, _ in DIGIMON[1:]}
    assert "Egg Deck" in deck.warnings[0]


FOOTER = "\n15 influence spent (max 15, available 0)\n45 cards (min 45)\n"
SNAP = json.dumps({"Cards": [{"CardDefId": f"IronMan{letter}"} for letter in "abcdefghijkl"]})
RIFTBOUND = ["OGN-265-1", "OGN-246-1", *["OGN-095-1"] * 39, *["OGN-289-1"] * 3, *["OGN-214-1"] * 12]
BESIDE_RIFTBOUND = {"legend": 1, "champion": 1, "battlefields": 3, "runes": 12}


@pytest.mark.parametrize(
    ("text", "game", "size", "zones"),
    [
        ("Crim\n\n419: Amoral Scammer\n\nEvent (45)\n45x Diesel\n" + FOOTER,
         "netrunner", 45, {"identity": 1}),
        ("## Go\n\n[AU Co.: Gold](https://n.example/1) _(Elevation)_\n\n###Sentry (45)\n"
         "* 45x [Boto](https://n.example/2) _(Downfall)_ ●●\n" + FOOTER,
         "netrunner", 45, {"identity": 1}),
        (b64encode(SNAP.encode()).decode(), "snap", 12, {}),
        (" ".join(RIFTBOUND), "riftbound", 39, BESIDE_RIFTBOUND),
        ((LISTS / "piltover.txt").read_text().replace("\n\n", "\n"),
         "riftbound", 39, BESIDE_RIFTBOUND),
        (json.dumps({"main": [14558127] * 41, "extra": [1] * 15, "side": [2]}),
         "yugioh", 41, {"extra deck": 15, "sideboard": 1}),
        (quote((LISTS / "ydke.txt").read_text().strip(), safe=":"),
         "yugioh", 6, {"extra deck": 1, "sideboard": 2}),
        ("//Lands\n99 Mountain\n\n//Creatures\n1 Krenko # !Commander",
         "commander", 99, {"commander": 1}),
        ("Legends (4)\n4 Thalia\nLands (56)\n56 Plains", "magic", 60, {}),
        ("4 Shock\n4 Smash\n4 Boil\n3 Opt\n\n60 Mountain", "magic", 60, {"sideboard": 15}),
    ],
)  # fmt: skip
def test_only_the_deck_is_shuffled(text, game, size, zones):
    assert sizes(parse_deck(text)) == (game, size, zones)


MAIN = "20 Kuriboh\n3 Blue-Eyes White Dragon\n\n3 Polymerization\n14 Pot of Greed\n"
EXTRA = "1 A Monster of Tomorrow\n3 Stardust Dragon\n10 Accesscode Talker\n"
SIDE = "3 Mirror Force\n1 Stardust Dragon\n3 Raigeki\n"


@pytest.mark.parametrize(
    ("text", "zones"),
    [
        (f"{MAIN}\n{EXTRA}", {"extra deck": 14}),
        (f"{MAIN}\n{EXTRA}\n{SIDE}", {"extra deck": 14, "sideboard": 7}),
        (f"{MAIN}15 Stardust Dragon\n{SIDE}", {"extra deck": 15, "sideboard": 7}),
    ],
)
def test_names_tell_the_game_and_types_the_extra_deck(text, zones):
    deck = parse_deck(text)
    assert sizes(deck) == ("yugioh", 40, zones)
    assert ["Side Deck" in warning for warning in deck.warnings] == [True] * ("sideboard" in zones)


def test_names_tell_a_magic_list_with_no_basic_land():
    names = ["Opt", "Ponder", "Brainstorm", "Counterspell", "Daze", "Steam Vents"]
    assert parse_deck("\n".join(f"10 {name}" for name in names)).game == "magic"
    assert parse_deck("\n".join(f"10 Card {name}" for name in names)).game is None


def test_a_name_with_a_subtitle_answers_to_its_first_part():
    assert deckodds.odds(LISTS / "melee.txt", "Luke", seen=1).answer.value == 3 / 50


def test_a_snap_code_without_names_says_what_to_copy():
    with pytest.raises(InputError, match="all that the game copies"):
        parse_deck(b64encode(",".join(["Icmn6"] * 12).encode()).decode())
