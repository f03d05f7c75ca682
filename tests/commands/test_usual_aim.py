"""`mulligan --opening` with no goal."""

from fractions import Fraction
from math import comb

import pytest

import deckodds

RED = "24 Mountain\n36 Lightning Bolt"
TWO_COLOURS = "12 Mountain\n12 Island\n18 Lightning Bolt\n18 Counterspell"
CURVE = "6 (1) One, 6 (2) Two, 6 (3) Three, 12 (7) Seven"


def chances(deck, opening, game="magic", **flags):
    result = deckodds.mulligan(deck, opening=opening, game=game, **flags)
    return {row["choice"]: row["chance"].exact for row in result.tables["choices"]}


@pytest.mark.parametrize("second", [False, True])
def test_magic_keeps_two_to_five_lands_as_players_do(second):
    kept = []
    for lands in range(8):
        hand = ["Mountain"] * lands + ["Lightning Bolt"] * (7 - lands)
        found = chances(RED, hand, second=second)
        kept += [lands] * (found["keep"] > found["mulligan"])
    assert kept == [2, 3, 4, 5]


def test_a_two_lander_needs_one_land_in_its_four_draws():
    found = chances(RED, "2 Mountain, 5 Lightning Bolt")
    assert found["keep"] == 1 - Fraction(comb(31, 4), comb(53, 4))


def test_lands_of_the_wrong_colour_are_worth_less():
    right = chances(TWO_COLOURS, "3 Mountain, 4 Lightning Bolt")
    wrong = chances(TWO_COLOURS, "3 Island, 4 Lightning Bolt")
    assert right["keep"] == 1
    # Three draws with no Mountain and no Counterspell.
    assert wrong["keep"] == 1 - Fraction(comb(23, 3), comb(53, 3))


def test_hearthstone_keeps_the_curve_and_names_the_aim():
    result = deckodds.mulligan(CURVE, opening="One, Two, Seven", game="hearthstone")
    assert [row["action"] for row in result.tables["advice"]] == ["keep", "keep", "toss"]
    (aim,) = (each for each in result.assumptions if each.key == "aim")
    assert "turns 1 to 3" in aim.text


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ({"game": "yugioh"}, "no mulligan"),
        ({"game": "hearthstone"}, "cost is not known"),
        ({"game": "hearthstone", "turn": 3}, "its own turns"),
        ({"size": 30}, "usual aim"),
    ],
)
def test_where_there_is_no_aim_the_error_says_why(flags, cause):
    with pytest.raises(deckodds.InputError, match=cause):
        deckodds.mulligan("4 Qwerty, 4 Asdfg", opening="3 Qwerty", **flags)
