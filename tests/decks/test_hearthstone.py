"""Deck codes and clipboard text. The codes come from the hearthstone package's writer."""

import base64

import pytest
from hearthstone.deckstrings import write_deckstring
from hypothesis import given, settings
from hypothesis import strategies as st

from deckodds import DeckOddsError, InputError, LimitError, parse_deck
from deckodds.decks.formats.hearthstone import is_clipboard, read_clipboard

CODE = write_deckstring([(11, 2), (22, 1), (33, 1)], [7], 2, [(44, 1, 22), (55, 2, 22)])
TEXT = f"""### Band
# Class: Mage
# Format: Standard
#
# 2x (1) Spark (Rank 1)
# 1x (4) E.T.C., Band Manager
#   1x (1) Encore
#   2x (2) Drum Solo
# 1x (5) Roadie
#
{CODE}
#
# To use this deck, copy it to your clipboard and create a new deck in Hearthstone
"""
MAIN = {"Spark (Rank 1)": 2, "E.T.C., Band Manager": 1, "Roadie": 1}
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)


def counts(entries):
    return {card.name: copies for card, copies in entries}


def raw(*numbers):
    return base64.b64encode(bytes([0, 1, 2, 1, 7, *numbers])).decode()


some_cards = st.dictionaries(st.integers(1, 300_000), st.integers(1, 9), max_size=30)


@seeded
@given(some_cards.filter(bool), some_cards, st.integers(0, 4))
def test_reads_what_the_hearthstone_package_writes(main, side, format):
    owned = [(card, copies, min(main)) for card, copies in side.items()]
    deck = parse_deck(write_deckstring(list(main.items()), [274], format, owned))
    assert counts(deck.cards) == {str(card): copies for card, copies in main.items()}
    assert counts(deck.zones.get("sideboard", ())) == {str(c): n for c, n in side.items()}
    assert (deck.game, deck.format) == ("hearthstone", "Hearthstone deck code")


def test_an_old_code_has_no_sideboard_flag():
    assert counts(parse_deck(raw(1, 9, 1, 5, 0)).cards) == {"9": 1, "5": 2}


@pytest.mark.parametrize(
    "text",
    [
        CODE.rstrip("="),
        f"  {CODE}\u200b \n",
        f"```\n{CODE}\n```",
        f"My deck\nDeck code: {CODE}",
        f"{CODE[:14]}\n{CODE[14:]}",
    ],
)
def test_a_code_as_people_paste_it(text):
    deck = parse_deck(text)
    assert (counts(deck.cards), deck.skipped) == ({"11": 2, "22": 1, "33": 1}, ())


BILLIONS = (255, 255, 255, 255, 15)


@pytest.mark.parametrize("code", [raw(*BILLIONS), raw(0, 0, 1, 9, *BILLIONS, 0)])
def test_a_code_that_claims_billions_of_cards_hits_the_limit(code):
    with pytest.raises(LimitError, match="claims 4,294,967,295"):
        parse_deck(code)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (CODE[:16], "cut short"),
        (CODE[:9] + "*" + CODE[10:], "character"),
        (raw(1, *[255] * 50_000), "damaged"),
        (raw(1, 9, 0, 0, 0, 5, 5), "damaged"),
        (f"{CODE}\n\n{raw(1, 9, 0, 0)}", "2 deck codes"),
    ],
    ids=range(5),
)
def test_a_bad_code_says_why(text, says):
    with pytest.raises(InputError, match=says):
        parse_deck(text)


@seeded
@given(st.sampled_from([CODE, TEXT]), st.data())
def test_any_mutation_gives_a_deck_or_a_clear_error(text, data):
    start = data.draw(st.integers(0, len(text)))
    end = data.draw(st.sampled_from([start, start + 1, start + 4, len(text)]))
    patch = data.draw(st.text("Az9+/=#x() \n\té", max_size=4))
    try:
        assert parse_deck(text[:start] + patch + text[end:]).size > 0
    except DeckOddsError as error:
        assert error.message


SAVED = {
    "as exported": TEXT,
    "tabs": TEXT.replace("#   ", "#\t").replace("x (", "x\t("),
    "a tab for each space": TEXT.replace(" ", "\t"),
    "no-break spaces": TEXT.replace(" ", "\xa0"),
    "collapsed": TEXT.replace("#   ", "# "),
    "indented": TEXT.replace("\n", "\n    "),
    "a title above": "From the forum\n\n" + TEXT,
    "escaped": TEXT.replace("\n#", "\n\\#"),
    "no marks": TEXT[TEXT.index("# 2x") : TEXT.index("\n#\n# To")].replace("#", ""),
    "one line": " ".join(TEXT.split()),
    "Chinese": TEXT.replace("Class: Mage", "职业：法师").replace("(1)", "（1）"),
}


@pytest.mark.parametrize("how", SAVED)
def test_clipboard_text_however_it_was_saved(how):
    deck = parse_deck(SAVED[how])
    assert counts(deck.cards) == MAIN
    assert counts(deck.zones["sideboard"]) == {"Encore": 1, "Drum Solo": 2}
    assert [card.cost for card, _ in deck.cards] == [1, 4, 5]
    assert (deck.warnings, deck.skipped) == ((), ())


def test_a_sideboard_that_could_be_in_two_places_is_taken_from_the_code():
    code = write_deckstring([(22, 1), (33, 1)], [7], 2, [(44, 1, 22)])
    deck = parse_deck(f"# 1x (4) Manager\n# 1x (5) Encore\n# 1x (6) Roadie\n{code}")
    assert counts(deck.cards) == {"22": 1, "33": 1}
    assert "the deck code is used" in deck.warnings[0]


def test_lines_that_disagree_with_the_code_win_and_say_so():
    deck = parse_deck(TEXT.replace("1x (5)", "2x (5)"))
    assert deck.size == 5
    assert "lines give 5 cards (3 different) and the code 4" in deck.warnings[0]


def test_a_damaged_code_does_not_lose_the_lines():
    deck = parse_deck(TEXT.replace(CODE, CODE[:16]))
    assert counts(deck.cards) == MAIN
    assert "cut short" in deck.warnings[0]


def test_a_card_line_with_no_cost_is_not_dropped_silently():
    deck = read_clipboard(["# 2x (1) Spark", "# 2x Roadie"])
    assert [line.line for line in deck.skipped] == [2]


@pytest.mark.parametrize("line", ["2x (1) Spark", "ydke://AAEBAQ==!!!", f'deck = "{CODE}"'])
def test_other_formats_are_left_alone(line):
    assert not is_clipboard([line])
