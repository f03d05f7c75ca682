"""A list that looks misread says so first, and --leave-out or --commander settles it."""

from fractions import Fraction

import pytest

import deckodds
from deckodds import InputError

SIXTY = "4 Zap\n4 Rat\n52 Swamp\n"
SEVENTY_FIVE = SIXTY + "4 Ox\n4 Elk\n4 Cat\n3 Owl\n"
HUNDRED = "".join(f"1 {a}{b}ling\n" for a in "ABCDEF" for b in "aeiou") + "70 Forest\n"


@pytest.mark.parametrize(
    ("text", "game", "says"),
    [
        (SEVENTY_FIVE, None, "lines 4-7 (15 cards, Ox to Owl)"),
        (SIXTY + "18 mythic rares\n4 Ox\nSideboard\n2 Elk", None, "82 cards"),
        (SIXTY + "23 tickets to buy", None, "line 4 (23 tickets to buy)"),
        ("4 Zap\n53 Swamp\n\n4 Rat", None, "last group is shuffled in: check line 4"),
        (HUNDRED, None, "--commander"),
        ("42 Kuriboh\n\n15 Ox\n\n15 Elk", "yugioh", "Extra Deck"),
        ("50 Agumon\n4 Koromon", "digimon", "line 2 (4 Koromon), which could be the Egg Deck"),
        ("50 Agumon\n4 Koromon", None, "no game's usual size"),
        ("4 Zap\nSol Ring\n55 Swamp", None, 'line 2 ("Sol Ring")'),
        ("2 Zap {M21}\n2 Zap\n56 Swamp", None, '"Zap {M21}" (line 1) and "Zap" (line 2)'),
        ("2 Zap - Tempest\n2 Zap - Alpha\n56 Swamp", None, "look like one card"),
    ],
)
def test_the_first_warning_names_the_likely_lines(text, game, says):
    assert says in deckodds.deck(text, game=game).warnings[0]


@pytest.mark.parametrize(
    "line", ["odds Zap --turn 1", "mulligan Zap --turn 0", "opponent Zap --turn 1", "deck"]
)
def test_every_answer_has_the_warning_above_its_tables(run, line):
    command, *rest = line.split()
    shown = run(command, SEVENTY_FIVE, *rest).out
    assert 0 < shown.index("Warning: The deck has 75 cards") < shown.index("Assumptions")
    assert shown.index("Warning") == shown.index("Warning: The deck has 75 cards")


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        ("Burn\n" + SIXTY, {}),
        (SIXTY + "1 Ox", {"size": 61}),
        ("Deck (61)\n" + SIXTY + "1 Ox", {}),
        ("Monsters\n42 Kuriboh\nExtra Deck\n3 Ox", {}),
        ("30 Sink Below (red)\n30 Sink Below (blue)", {}),
    ],
)
def test_a_deck_that_is_whole_has_no_warning(text, flags):
    assert deckodds.deck(text, **flags).warnings == ()


@pytest.mark.parametrize(
    ("text", "flags", "chance"),
    [
        (SEVENTY_FIVE, {"leave_out": "lines 4-7"}, Fraction(4, 60)),
        (SEVENTY_FIVE, {"leave_out": ["Ox", "Elk", "Cat", "line 7"]}, Fraction(4, 60)),
        (SEVENTY_FIVE, {"leave_out": "side", "tag": "side=Ox, Elk, Cat, Owl"}, Fraction(4, 60)),
        (SIXTY + "1 Ox", {"leave_out": "1 Zap"}, Fraction(3, 60)),
        (SIXTY + "1 Jinx, Rebel", {"leave_out": "Jinx, Rebel"}, Fraction(4, 60)),
        (SIXTY + "\n2 Zap", {"leave_out": "line 5"}, Fraction(4, 60)),
        ("1 Zap\n" + HUNDRED.replace("70", "69"), {"commander": "Baling"}, Fraction(1, 99)),
        ("1 Zap\n" + HUNDRED.replace("70", "68"), {"commander": "Omnath"}, Fraction(1, 99)),
        ("3 Zap", {"commander": ["Tymna", "Thrasios"]}, Fraction(3, 98)),
    ],
)
def test_a_flag_settles_it(text, flags, chance):
    result = deckodds.odds(text, "Zap", seen=1, **flags)
    assert (result.answer.exact, result.warnings) == (chance, ())


def test_a_line_is_left_out_after_card_data_has_named_its_passcode():
    ydk = "#main\n" + "46986414\n" * 40 + "14558127\n"
    assert deckodds.deck(ydk, leave_out="line 42").answer.exact == 40


def test_a_named_commander_replaces_the_one_that_was_guessed():
    text = "1 Zap\n" + HUNDRED.replace("70", "69")
    assert deckodds.parse_deck(text).zones["commander"][0].card.name == "Zap"
    rows = deckodds.deck(text, commander="Faling").tables["commander"].rows
    assert [row["name"] for row in rows] == ["Faling"]


def test_a_misspelt_commander_is_not_taken_in_silence():
    warnings = deckodds.deck(HUNDRED, commander="Balling").warnings
    assert any('Did you mean "Baling"' in warning for warning in warnings)


def test_the_other_deck_loses_the_same_cards():
    other = SEVENTY_FIVE.replace("4 Zap\n4 Rat", "2 Zap\n6 Rat")
    result = deckodds.odds(SEVENTY_FIVE, "Zap", seen=1, leave_out="lines 4-7", versus=other)
    assert result.figures["versus"].exact == Fraction(2, 60)


def test_the_other_decks_study_names_its_own_commander():
    study = f'format = 1\ncommander = "Faling"\ndeck = """\n{HUNDRED}"""'
    result = deckodds.odds(HUNDRED, "Forest", seen=1, commander="Baling", versus=study)
    assert (result.figures["versus"].exact, result.warnings) == (Fraction(70, 99), ())


def test_mana_takes_the_flags_too():
    flags = {"cost": "B", "leave_out": "lines 4-7", "tag": "land=Swamp"}
    assert deckodds.mana(SEVENTY_FIVE, **flags).assumptions[0].value == 60


@pytest.mark.parametrize(
    ("flags", "says"),
    [
        ({"leave_out": "Yak"}, "no card or tag"),
        ({"leave_out": "5 Zap"}, "only 4 copies"),
        ({"leave_out": "line 9"}, "no card of line 9"),
        ({"leave_out": "lines 1-3"}, "no card to shuffle"),
        ({"commander": ["A", "B", "C"]}, "at most 2"),
    ],
)
def test_a_flag_that_does_not_fit_the_list(flags, says):
    with pytest.raises(InputError, match=says):
        deckodds.deck(SIXTY, **flags)
