"""`--both-seats`: each seat's own answer, side by side, and their mean."""

from fractions import Fraction
from math import comb

import pytest

import deckodds

AXE = {"deck": "2 Axe", "goal": "Axe", "game": "hearthstone", "both_seats": True}


def drawn(seen):
    return 1 - Fraction(comb(28, seen), comb(30, seen))


def test_each_row_has_both_seats_and_their_mean():
    found = deckodds.odds(**AXE, turn="1-2")
    assert [
        [row[key].exact for key in ("first", "second", "chance")] for row in found.tables["by_turn"]
    ] == [[drawn(n), drawn(n + 1), (drawn(n) + drawn(n + 1)) / 2] for n in (4, 5)]
    assert found.answer.exact == (drawn(5) + drawn(6)) / 2
    assert [each.value for each in found.assumptions if each.key == "second"] == ["both"]


def test_a_simulated_mean_has_an_interval_round_the_truth():
    found = deckodds.odds(**AXE, turn=1, simulate=20_000, seed=1).answer
    assert found.low < (drawn(4) + drawn(5)) / 2 < found.high < found.low + 0.02


def test_each_seat_keeps_its_own_policy():
    found = deckodds.mulligan(**AXE, turn=0)
    assert {"policy_first", "policy_second"} <= set(found.tables)
    assert found.answer.exact == (drawn(6) + drawn(8)) / 2


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ({"second": True}, "exclude each other"),
        ({"hand": "Axe"}, "only one seat"),
        ({"game": None, "seen": 1}, "--both-seats needs a game"),
    ],
)
def test_bad_input(more, message):
    with pytest.raises(deckodds.InputError, match=message):
        deckodds.odds(**AXE | more)
