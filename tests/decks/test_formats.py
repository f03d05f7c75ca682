"""A small list in each format: what it holds, however it was saved or damaged."""

import contextlib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deckodds import InputError, LimitError, load_deck, parse_deck
from deckodds.core.names import identity

LISTS = Path(__file__).parent / "lists"
YUGIOH = {
    "main": {"46986414": 3, "5318639": 2, "14558127": 1},
    "extra deck": {"84013237": 1},
    "sideboard": {"83764718": 2},
}
RIFTBOUND = {
    "main": {"Get Excited!": 3, "Flame Chompers": 36},
    "legend": {"Jinx, Loose Cannon": 1},
    "champion": {"Jinx, Rebel": 1},
    "battlefields": {"Zaun Warrens": 1, "Void Gate": 1, "Reaver Row": 1},
    "runes": {"Fury Rune": 7, "Chaos Rune": 5},
}
# Each file's format, game and cards, counted from its lines.
HOLDS = {
    "arena.txt": ("MTG Arena or Moxfield", "magic", {
        "main": {"Lightning Strike": 4, "Opt": 4, "Fire // Ice": 4, "Island": 28, "Mountain": 20},
        "companion": {"Jegantha, the Wellspring": 1},
        "sideboard": {"Jegantha, the Wellspring": 1, "Negate": 2},
    }),
    "mtgo.txt": ("plain list", "magic", {
        "main": {
            "Lightning Bolt": 4, "Urza's Bauble": 4, "Lim-Dûl's Vault": 4,
            "Island": 28, "Mountain": 20,
        },
        "sideboard": {"Pyroblast": 3, "Negate": 2},
    }),
    "moxfield.txt": ("MTG Arena or Moxfield", "commander", {
        "main": {
            "Sol Ring": 1, "Mountain": 97,
            "Shatterskull Smashing / Shatterskull, the Hammer Pass": 1,
        },
        "commander": {"Krenko, Mob Boss": 1},
        "sideboard": {"Blood Moon": 1},
    }),
    "archidekt.txt": ("Archidekt", "commander", {
        "main": {"Sol Ring": 1, "Krenko's Command": 1, "Mountain": 97},
        "commander": {"Krenko, Mob Boss": 1},
        "sideboard": {"Blood Moon": 1},
        "maybeboard": {"Goblin Guide": 2},
    }),
    "grouped.txt": ("list grouped by type", "magic", {
        "main": {
            "Delver of Secrets": 4, "Ætherling": 4, "Sphinx’s Revelation": 24, "Wear/Tear": 4,
            "Island": 20, "Steam Vents": 4,
        },
        "sideboard": {"Negate": 3},
    }),
    "mtgo.dek": ("MTGO .dek", "magic", {
        "main": {"Lim-Dûl's Vault": 4, "Island": 56}, "sideboard": {"Negate": 2},
    }),
    "cockatrice.cod": ("Cockatrice", "magic", {
        "main": {"Minsc & Boo, Timeless Heroes": 4, "Mountain": 56},
        "sideboard": {"Pyroblast": 2},
        "tokens": {"Boo": 1},
    }),
    "yugioh.ydk": ("Yu-Gi-Oh! .ydk", "yugioh", YUGIOH),
    "ydke.txt": ("ydke:// link", "yugioh", YUGIOH),
    "live.txt": ("Pokémon TCG", "pokemon", {"main": {
        "Charmander MEW 4": 3, "Charmander OBF 26": 1, "Porygon2": 2, "Boss's Orders": 3,
        "Pokégear 3.0": 4, "Fire Energy": 46, "Jet Energy": 1,
    }}),
    "limitless.txt": ("Pokémon TCG", "pokemon", {
        "main": {"Pikachu": 4, "Mew ex": 2, "Ultra Ball": 4, "Lightning Energy": 50},
    }),
    "online.txt": ("Pokémon TCG", "pokemon", {
        "main": {"Zacian V": 4, "Quick Ball": 4, "Metal Energy": 52},
    }),
    "pocket.txt": ("Pokémon TCG Pocket", "pocket", {
        "main": {"Pikachu ex": 2, "A1A 27": 2, "Poké Ball": 16},
    }),
    "lorcana.txt": ("Lorcana", "lorcana", {"main": {
        "Stitch - Rock Star": 4, "Maui - Hero to All": 4,
        "Dalmatian Puppy - Tail Wagger": 48, "Be Prepared": 4,
    }}),
    "optcgsim.txt": ("One Piece", "onepiece", {
        "main": {"OP01-025": 4, "OP01-075": 45, "P-001": 1}, "leader": {"OP01-001": 1},
    }),
    "onepiece.txt": ("One Piece", "onepiece", {
        "main": {"Nami OP01-016": 4, "Nami ST01-007": 4, "Pacifista": 42},
        "leader": {"Roronoa Zoro": 1},
    }),
    "sheet.csv": ("CSV", "magic", {"main": {
        "Thalia, Guardian of Thraben": 4, "Lim-Dûl's Vault": 4, "Hallowed Fountain": 4,
        "Plains": 48,
    }}),
    "sheet.tsv": ("TSV", "pokemon", {
        "main": {"Pikachu": 4, "Raichu": 3, "Mew": 1, "Lightning Energy": 52},
    }),
    "riftbound.txt": ("Riftbound", "riftbound", RIFTBOUND | {"sideboard": {"Flash": 2}}),
    "piltover.txt": ("Riftbound", "riftbound", RIFTBOUND),
    "digimon.txt": ("Digimon", "digimon", {
        "main": {"Agumon BT5-007": 4, "Agumon ST1-03": 4, "Tai Kamiya": 42},
        "egg deck": {"Koromon": 4},
    }),
    "netrunner.txt": ("Netrunner", "netrunner", {
        "main": {"Nisei MK II": 3, "Enigma": 46}, "identity": {"Jinteki: Personal Evolution": 1},
    }),
    "melee.txt": ("Star Wars Unlimited", "swu", {
        "main": {"Luke Skywalker | Jedi Knight": 3, "Battlefield Marine": 47},
        "leader": {"Leia Organa | Alliance General": 1},
        "base": {"Echo Base": 1},
        "sideboard": {"Waylay": 2},
    }),
    "swudb.json": ("JSON", "swu", {
        "main": {"SOR_100": 3, "SOR_101": 47},
        "leader": {"SOR_009": 1}, "base": {"SOR_024": 1}, "sideboard": {"SOR_222": 2},
    }),
    "snap.txt": ("Marvel Snap clipboard", "snap", {
        "main": {"Iceman": 1, "Armor": 1, "Iron Man": 1},
    }),
    "unmarked.txt": ("plain list", "magic", {
        "main": {"Opt": 4, "Island": 56, "Negate": 4, "Dispel": 4, "Annul": 4, "Hydroblast": 3},
    }),
    "untap.txt": ("plain list", "commander", {
        "main": {"Sol Ring": 1, "Swamp": 98},
        "commander": {"Kokusho, the Evening Star": 1},
        "second deck": {"Ferris Wheel": 1},
        "sideboard": {"Duress": 1},
    }),
}  # fmt: skip
NESTED = ("mtgo.dek", "cockatrice.cod", "swudb.json")


def text_of(name):
    return (LISTS / name).read_text(encoding="utf-8")


def zones(deck):
    return {"main": deck.cards, **deck.zones}


def meaning(deck):
    return deck.game, {
        zone: {
            identity(card.name): (copies, card.cost, card.types, set(map(identity, card.tags)))
            for card, copies in entries
        }
        for zone, entries in zones(deck).items()
    }


@pytest.mark.parametrize("name", sorted(path.name for path in LISTS.iterdir()))
def test_each_format_is_known_by_its_content(name):
    deck = parse_deck(text_of(name))
    held = {zone: {card.name: n for card, n in entries} for zone, entries in zones(deck).items()}
    assert (deck.format, deck.game, held) == HOLDS[name]
    assert [line.line for line in deck.skipped] == ([1] if name == "online.txt" else [])


SAVED = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "Windows-1252": lambda text: text.replace("★", "").encode("cp1252"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "curly quotes": lambda text: text.replace("'", "’").encode(),
    "padded": lambda text: ("\n\n" + text.replace("\n", "  \n") + "\n\n").encode(),
}
TYPED = {
    "tabs": lambda text: text.replace(" ", "\t"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "upper case": str.upper,
    "lower case": str.lower,
    "title": lambda text: "My best deck, take 2\n" + text,
    "year in the title": lambda text: "2024 Worlds\n\n" + text,
    "blank rows": lambda text: text.replace("\n", "\n\n"),
}


@pytest.mark.parametrize("name", HOLDS)
@pytest.mark.parametrize("way", SAVED)
def test_however_it_was_saved(tmp_path, name, way):
    (tmp_path / "deck").write_bytes(SAVED[way](text_of(name)))
    assert meaning(load_deck(tmp_path / "deck")) == meaning(parse_deck(text_of(name)))


@pytest.mark.parametrize(
    ("name", "way"),
    [
        (name, way)
        for name in HOLDS
        for way in TYPED
        if name not in NESTED
        and not (name == "ydke.txt" and "case" in way)
        and (name, way) not in [("sheet.tsv", "tabs"), ("unmarked.txt", "blank rows")]
    ],
)
def test_however_it_was_typed(name, way):
    assert meaning(parse_deck(TYPED[way](text_of(name)))) == meaning(parse_deck(text_of(name)))


PIECES = st.one_of(
    st.text(max_size=3),
    st.sampled_from([*"\n\t\0\r\ud800²٣ ,;:\"'<>&()[]{}#!/|^*x0-", "9" * 40, "9" * 5000, "\n\n"]),
    st.sampled_from(["Sideboard\n", "Commander: ", "SB:", "ydke://", "count,name\n", "4 Lands\n"]),
)
EDITS = st.lists(st.tuples(st.integers(0, 600), st.integers(0, 30), PIECES), min_size=1, max_size=5)


def deck_or_clear_error(text):
    with contextlib.suppress(InputError, LimitError):
        deck = parse_deck(text)
        assert 0 <= deck.size <= 10_000
        assert all(card.name.strip() for entries in zones(deck).values() for card, _ in entries)


@pytest.mark.parametrize("name", HOLDS)
@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(edits=EDITS)
def test_a_mutated_list_gives_a_deck_or_a_clear_error(name, edits):
    text = text_of(name)
    for place, cut, piece in edits:
        place %= len(text) + 1
        text = text[:place] + piece + text[place + cut :]
    deck_or_clear_error(text)


@pytest.mark.parametrize("name", HOLDS)
def test_a_truncated_list_gives_a_deck_or_a_clear_error(name):
    text = text_of(name)
    for end in range(len(text)):
        deck_or_clear_error(text[:end])


@pytest.mark.parametrize("name", [*NESTED, "ydke.txt"])
def test_a_format_with_an_ending_is_refused_without_it(name):
    text = text_of(name).strip()
    for end in range(len(text)):
        with pytest.raises(InputError):
            parse_deck(text[:end])
