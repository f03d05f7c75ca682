"""What the readers make of a list's cards, what they guess, and what they refuse."""

from fractions import Fraction
from pathlib import Path
from string import ascii_uppercase

import pytest

import deckodds
from deckodds import InputError, LimitError, load_deck, parse_deck
from deckodds.core.cards import total
from deckodds.decks.load import find_deck

LISTS = Path(__file__).parent / "lists"


def cards(deck):
    return {card.name: card for card, _ in deck.cards}


def counts(entries):
    return {card.name: copies for card, copies in entries}


def sizes(deck):
    return deck.size, {zone: total(entries) for zone, entries in deck.zones.items()}


@pytest.mark.parametrize(
    ("name", "goal", "copies", "size"),
    [
        ("archidekt.txt", "ramp", 1, 99),
        ("archidekt.txt", "land", 97, 99),
        ("moxfield.txt", "fast mana", 1, 99),
        ("grouped.txt", "type:instant", 28, 60),
        ("grouped.txt", "land", 24, 60),
        ("grouped.txt", "basic", 20, 60),
        ("grouped.txt", "Tear", 4, 60),
        ("sheet.csv", "cost:2", 8, 60),
        ("sheet.csv", "hate", 4, 60),
        ("onepiece.txt", "Nami", 8, 50),
        ("onepiece.txt", "ST01-007", 4, 50),
        ("onepiece.txt", "OP01-075", 42, 50),
        ("yugioh.ydk", '"5318639"', 2, 6),
    ],
)
def test_the_top_card_is_one_of_a_set_as_often_as_the_list_says(name, goal, copies, size):
    assert deckodds.odds(LISTS / name, goal, seen=1).answer.exact == Fraction(copies, size)


def test_a_card_has_its_faces_and_one_name_however_it_is_spelt():
    deck = parse_deck("1 Fire // Ice\n1 Fire/Ice\n2 Fire\n20 Island")
    assert counts(deck.cards) == {"Fire // Ice": 4, "Island": 20}
    assert cards(deck)["Fire // Ice"].aliases == {"Fire", "Ice"}


def test_a_slash_makes_no_faces_outside_magic():
    assert not cards(parse_deck("3 Stardust Dragon/Assault Mode\n3 Ash"))[
        "Stardust Dragon/Assault Mode"
    ].aliases


def test_pokemon_of_one_name_stay_apart_and_trainers_merge():
    held = cards(load_deck(LISTS / "live.txt"))
    assert held["Charmander OBF 26"].aliases == {"Charmander", "OBF 26"}
    assert held["Charmander MEW 4"].tags == {"Charmander", "pokemon"}
    assert held["Boss's Orders"].aliases == {"PAL 172", "BRS 132"}
    assert (held["Porygon2"].types, held["Fire Energy"].types) == (None, {"energy"})


def test_only_a_basic_pokemon_or_land_is_basic():
    held = cards(load_deck(LISTS / "sheet.tsv"))
    assert [name for name, card in held.items() if "basic" in (card.types or ())] == ["Pikachu"]
    assert (held["Mew"].types, held["Mew"].tags) == (None, {"pokemon"})


def test_the_header_spells_does_not_rule_out_an_instant():
    deck = parse_deck("Spells (36)\n36 Zing\nLands (24)\n24 Lair")
    assert deckodds.odds(deck, "land", seen=1).answer.exact == Fraction(24, 60)
    with pytest.raises(InputError, match="Zing"):
        deckodds.odds(deck, "type:instant", seen=1)


SINGLES = "".join(f"1 {letter}{kind}\n" for letter in ascii_uppercase for kind in ("ab", "cd"))
NINETY_NINE = SINGLES.replace("1 Scd\n", "1 Scd\n47 Swamp\n")


@pytest.mark.parametrize(
    ("text", "size", "zones", "says"),
    [
        ("60 Swamp\n\n15 Duress", 60, {"sideboard": 15}, "line 3"),
        ("36 Rat\n\n24 Swamp\n\n5 Duress\n\n2 Smother", 60, {"sideboard": 7}, "line 5"),
        ("23 Rat\n17 Swamp\n\n22 Bear", 40, {"sideboard": 22}, "22 cards"),
        (NINETY_NINE + "\n1 Yawgmoth", 99, {"commander": 1}, "Yawgmoth"),
        ("1 Yawgmoth\n" + NINETY_NINE, 99, {"commander": 1}, "Yawgmoth"),
        (NINETY_NINE + "Sideboard\n1 Yawgmoth", 99, {"commander": 1}, "Yawgmoth"),
        (
            NINETY_NINE + "\nSIDEBOARD:\n3 Duress\n\n1 Yawgmoth",
            99,
            {"sideboard": 3, "commander": 1},
            "Yawgmoth",
        ),
        (NINETY_NINE + "1 Zur", 100, {}, "No card is marked"),
        ("1xOP01-001\n50xOP01-075", 50, {"leader": 1}, "OP01-001"),
        ("Sideboard\n2 Duress\nLands\n60 Swamp", 60, {"sideboard": 2}, "line 3"),
        ("Lands\n40 Swamp\n\n20 Rat", 60, {}, 'still under "Lands"'),
        ("Creatures (40)\n36 Rat\nLands (24)\n24 Swamp", 60, {}, "36 cards came"),
        ("36 Rat, 4 Duress\n20 Swamp", 60, {}, "Line 1"),
        ("count,name,cost\n60,Rat,1.5", 60, {}, '"1.5" on line 2'),
    ],
)
def test_a_guess_is_a_warning_on_the_answer(text, size, zones, says):
    assert sizes(parse_deck(text)) == (size, zones)
    assert any(says in warning for warning in deckodds.deck(text).warnings)


@pytest.mark.parametrize(
    ("text", "size", "zones"),
    [
        ("66 Rat\n\n14 Swamp", 80, {}),
        ("Commander\n1 Yawgmoth\n\n99 Swamp", 99, {"commander": 1}),
        ("Commander: Yawgmoth\n99 Swamp", 99, {"commander": 1}),
        ("1 Yawgmoth *CMDR*\n99 Swamp", 99, {"commander": 1}),
        ("Mazo\n60 Pantano\n\nBanquillo\n2 Rata", 60, {"sideboard": 2}),
        ("60 Swamp\nSideboard\nCreatures\n2 Rat\nInstants\n1 Snuff", 60, {"sideboard": 3}),
        ("Sideboard (2)\n2 Duress\nLands (60)\n60 Swamp", 60, {"sideboard": 2}),
        ("4 Creatures\n4 Rat\n56 Lands\n56 Swamp\n2 Sideboard\n2 Duress", 60, {"sideboard": 2}),
        ("4 Rat\n4 creatures\n\n56 Swamp\n56 lands\n60 cards", 60, {}),
        ("20 land\n20 creature\n20 spell", 60, {}),
        ("Monsters\n40 Kuriboh\nExtra Deck:\n3 Utopia", 40, {"extra deck": 3}),
        ("name;count;board\nRat;60,00;main\nDuress;2;side", 60, {"sideboard": 2}),
        ("sep=;\nQty;Card\n60;Rat\n;\nSideboard;\n2;Duress", 60, {"sideboard": 2}),
    ],
)
def test_a_list_that_says_where_its_cards_go_needs_no_guess(text, size, zones):
    deck = parse_deck(text)
    assert (sizes(deck), deck.warnings, deck.skipped) == ((size, zones), (), ())


@pytest.mark.parametrize(
    "text",
    [
        "Elsa, Queen x4\n7 Colored Fish x3\nOlaf (x1)",
        '4,"Elsa, Queen"\n3,7 Colored Fish\n1,Olaf',
        "Elsa, Queen;4\n7 Colored Fish;3\nOlaf;1",
        '"4 Elsa, Queen",,\n3 7 Colored Fish,,\n1 Olaf,,',
        "4\tElsa, Queen\t2\tCharacter\n3\t7 Colored Fish\t\t\n1\tOlaf\t1\t",
        "| Qty | Card |\n|---|---|\n| 4 | Elsa, Queen |\n| 3 | 7 Colored Fish |\n| 1 | Olaf |",
        "- 4× Elsa, Queen\n* ３ 7 Colored Fish\n\x1b[32m1 Ol\u200baf\x1b[0m",
        "4 [M10#1] Elsa, Queen\n3 7 Colored Fish [M10]\n1 Olaf|M10|1",
    ],
)
def test_other_ways_to_write_a_line(text):
    assert counts(parse_deck(text).cards) == {"Elsa, Queen": 4, "7 Colored Fish": 3, "Olaf": 1}


def test_every_line_that_gives_no_card_is_recorded():
    deck = parse_deck("Burn\n4 Bolt\nSol Ring\n// 4 Shock\n0 Opt\n-1 Zap\n2.5 Ox\nTotal: 60")
    assert [line.line for line in deck.skipped] == [1, 3, 4, 5, 6, 7, 8]
    assert (deck.size, deck.title) == (4, "Burn")


def test_an_unknown_header_ends_the_type_above_it():
    assert cards(parse_deck("Lands\n20 Island\nRemoval\n4 Bolt"))["Bolt"].types is None


def test_one_line_stays_a_sketch_with_its_names_untouched():
    deck = parse_deck("2 Fire // Ice (MH2) 290, 2 Mew ex MEW 151, 20 Island")
    assert list(cards(deck)) == ["Fire // Ice (MH2) 290", "Mew ex MEW 151", "Island"]
    assert (deck.sketch, deck.game) == (True, None)
    assert counts(find_deck("Elsa, Queen x4, Olaf x2", files=True).cards) == {
        "Elsa, Queen": 4,
        "Olaf": 2,
    }


def test_a_link_stands_for_a_deck_even_when_wrapped():
    link = (LISTS / "ydke.txt").read_text().strip()
    assert find_deck(link, files=True) == parse_deck(f"{link[:30]}\n{link[30:]}")
    assert find_deck(link, files=True).size == 6


def test_deck_shows_the_format_game_and_zones(run):
    shown = run("deck", LISTS / "yugioh.ydk", "--json").json
    assert list(shown["tables"]) == ["cards", "extra_deck", "sideboard"]
    assumed = {assumption["key"]: assumption["value"] for assumption in shown["assumptions"]}
    assert (assumed["format"], assumed["game"]) == ("Yu-Gi-Oh! .ydk", "yugioh")


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ('<!DOCTYPE Deck [<!ENTITY a "Rat">]><Deck><Cards Quantity="1" Name="&a;"/></Deck>', "ent"),
        ('<!DOCTYPE Deck [<!ENTITY a SYSTEM "mtgo.txt">]><Deck>&a;</Deck>', "entities"),
        ('<?xml version="1.0"?>\n<recipes>\n4 eggs\n</recipes>', "<recipes>"),
        ('\n<Deck>\n<Cards Quantity="1" Name="A & B"/></Deck>', "line 3"),
        ('<Deck><Cards Quantity="-1" Name="Rat"/></Deck>', "Rat"),
        ('format = 1\ndeck = """\n4 Bolt\n# 2x (1) Wisp\n"""', "study"),
        ('{"deck": "\n4 Bolt\n"}', "JSON"),
        ('{"deck": [{"name": "Bolt", "count": "n/a"}]}', "has the count n/a"),
        ("https://decks.example/burn", "not opened"),
        ("2 Buzzard; 2 Unleash", "semicolons"),
        ("ydke://AAAA!!!", "damaged"),
        ("ydke://AQAAAA==!!!\nydke://AQAAAA==!!!", "line 1 and on line 2"),
        ("name,age\nAda,40", "no column of counts"),
        ("Qty\tType\n4\tLand", "no column of names"),
        ("4,Bolt,M10\n2,Shock,M11", "no header row"),
        ("count,name\n4,Elsa, Queen", "line 2 has more cells"),
        ("count;name\n4;Bolt\n2,5;Shock", 'line 3 has the count "2,5"'),
        ("count,name\n1.000,Bolt", "line 2 has the count"),
        ('count,name\n4,"Bolt\n3,Shock', "line 2 opens a quote"),
        ("count,name,makes\n4,Lair,lots", 'line 2 makes "lots"'),
        ("count,name,zone\n4,Bolt,binder", 'line 2 has the zone "binder"'),
        ("Sideboard\n4 Bolt", "all are under sideboard"),
    ],
)
def test_an_error_names_its_cause(text, says):
    with pytest.raises(InputError, match=says):
        parse_deck(text)


def test_a_workbook_is_told_how_to_be_saved(tmp_path):
    (tmp_path / "deck.xlsx").write_bytes(b"PK\x03\x04\x14\x00")
    with pytest.raises(InputError, match="CSV"):
        load_deck(tmp_path / "deck.xlsx")


@pytest.mark.parametrize(
    "text",
    [
        "4 Bolt\n999999999999 Swamp",
        "4 Bolt\nSideboard\n999999999999 Swamp",
        "count,name\n999999999999,Swamp",
        '<Deck><Cards Quantity="999999999999" Name="Swamp"/></Deck>',
        "ydke://" + "AAAA" * 20_000 + "!!!",
        "#main\n" + "1\n" * 10_001,
        "a\n" * 30_001,
    ],
    ids=lambda text: text[:30],
)
def test_a_huge_list_meets_the_limit(text):
    with pytest.raises(LimitError):
        parse_deck(text)


@pytest.mark.parametrize("piece", [" ", "1", ", ", " [", " (a) 1", " x", "#", "/ "])
def test_a_megabyte_line_is_skipped_whole(piece):
    deck = parse_deck("4 Bolt\n4 Shock\n4 Opt\nz" + piece * (900_000 // len(piece)) + "z")
    assert (deck.size, [line.line for line in deck.skipped]) == (12, [4])


def test_a_table_with_only_its_header_says_so():
    with pytest.raises(InputError, match="header row, but no cards"):
        parse_deck("Count,Name,Edition\n")


def test_a_pokemon_list_may_give_sets_for_its_pokemon_alone():
    deck = parse_deck("4 Charcadet SSP 32\n4 Nest Ball\n4 Iono\n48 Basic Fire Energy")
    assert [card.name for card, _ in deck.cards] == [
        "Charcadet",
        "Nest Ball",
        "Iono",
        "Fire Energy",
    ]
