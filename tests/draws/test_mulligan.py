"""Mulligans, the curve and the simulator: known answers, and what happens past the budget."""

import json
import random
import shlex
from fractions import Fraction
from math import comb
from pathlib import Path

import pytest

from deckodds import InputError, curve, mulligan, odds
from deckodds.commands import registry
from deckodds.commands.command import Context
from deckodds.commands.odds.request import COMMAND, OddsRequest
from deckodds.report.assumptions import leading

HUNTER = Path(__file__).parents[2] / "examples" / "hunter.txt"
SEALED = "4 (2) two, 4 (3) three, 4 (4) four, 4 (5) five, 3 (6) six, 2 (7) seven"


def none_of(copies, size, cards):
    return Fraction(comb(size - copies, cards), comb(size, cards))


def test_tossed_cards_cannot_come_straight_back_but_can_be_drawn_later():
    rows = odds("2 Axe", "Axe", game="hearthstone", turn="0-1", mulligan="keep Axe").tables[
        "by_turn"
    ]
    missed = none_of(2, 30, 6)
    assert [row["chance"].exact for row in rows] == [1 - missed, 1 - missed * Fraction(25, 27)]


def test_london_sees_seven_hands_of_seven_and_paris_ever_smaller_ones():
    ask = {"turn": 0, "mulligan": "keep if Bazaar"}
    assert (
        odds("4 Bazaar", "Bazaar", game="magic", **ask).answer.exact == 1 - none_of(4, 60, 7) ** 7
    )
    missed = 1
    for cards in range(1, 8):
        missed *= none_of(4, 60, cards)
    assert odds("4 Bazaar", "Bazaar", game="magic-paris", **ask).answer.exact == 1 - missed


def test_a_long_game_of_vs_reaches_the_hand_on_the_bottom():
    """The Key is always buried when dealt, and then lies among the last four cards."""
    ask = {"game": "vs", "size": 30, "mulligan": "keep if no Key", "given": "no Key by turn 11"}
    rows = odds("1 Key", "Key", turn="12-13", **ask).tables["by_turn"]
    assert [row["chance"].exact for row in rows] == [Fraction(1, 2), 1]


def test_riftbound_tosses_two_cards_at_most():
    found = odds("3 Key", "Key", game="riftbound", turn=0, mulligan="keep Key")
    assert found.answer.exact == 1 - none_of(3, 39, 6)


def test_the_policy_for_two_two_ofs_tosses_a_second_copy():
    (line,) = mulligan(HUNTER, "Buzzard and Unleash", turn=5).tables["policy"]
    assert line["action"] == "keep 1 Starving Buzzard, 1 Unleash the Hounds; toss the rest"


def test_the_four_questions():
    """Burying a five-drop and three others leaves 26 cards, with 3 fives and 4 twos."""
    goal = "two by turn 2 and five by turn 5"
    tables = mulligan(SEALED, goal, size=30, game="vs", opening="five, 3 other").tables

    def chances(table, choice, cards):
        row = next(r for r in tables[table] if (r["choice"], r["cards"]) == (choice, cards))
        return 1 - row["in_new_hand"].exact, 1 - row["in_time"].exact

    assert chances("giving_away", "mulligan", "1 five") == (none_of(3, 26, 4), none_of(3, 26, 14))
    assert chances("looking_for", "mulligan", "1 two") == (none_of(4, 26, 4), none_of(4, 26, 8))
    assert chances("looking_for", "keep", "1 two") == (1, none_of(4, 26, 4))


def test_the_curve():
    result = curve(SEALED, size=30, game="vs", costs="2-4")
    goal = "two by turn 2 and three by turn 3 and four by turn 4"
    assert result.answer == odds(SEALED, goal, size=30, game="vs").answer
    assert result.figures["best_mulligan"] == mulligan(SEALED, goal, size=30, game="vs").answer
    two = result.tables["by_cost"][0]
    assert two["no_mulligan"].exact == 1 - none_of(4, 30, 8)
    assert two["with_mulligan"].exact == 1 - none_of(4, 30, 12)
    assert two["one_more_copy"].exact == none_of(4, 30, 8) - none_of(5, 30, 8)
    assert result.figures["weakest_drop"].exact == 2
    richer = odds(SEALED.replace("4 (2)", "5 (2)"), goal, size=30, game="vs").answer
    assert result.figures["one_more_copy"].exact == richer.exact - result.answer.exact


def test_the_curve_says_when_it_leaves_out_the_lands():
    def said(game):
        return " ".join(each.text for each in leading(curve("4 (1) A, 4 (2) B", game=game)))

    assert "not the lands to pay" in said("magic")
    assert "not the ink to pay" in said("lorcana")
    assert "to pay" not in said("hearthstone")


def test_the_curve_of_some_cards_and_for_one_hand():
    beasts = {"tag": "beast=Wolf, Hyena, Buzzard", "of": "beast"}
    assert [row["copies"] for row in curve(HUNTER, **beasts).tables["by_cost"]] == [2, 4]
    advice = curve(HUNTER, opening="Wolf, Tracking, Hyena", **beasts)
    assert advice.answer.exact == 1
    assert [row["card"] for row in advice.tables["advice"]][1] == "Tracking"


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ('odds "4 A" A --game magic --mulligan "keep A"', "whole hand"),
        ('odds "4 A" A --game vs --mulligan "keep A"', "whole hand"),
        ('odds "3 A" A --game riftbound --mulligan "keep if A"', "at most 2"),
        ('odds "3 A" A --game yugioh --mulligan best', "no mulligan"),
        ('odds "4 basic" basic --game pokemon --mulligan best', "forced redraw"),
        ('odds "9 land" land --game lorcana --mulligan lands', "Magic"),
        ('odds "2 A" A --game hearthstone --mulligan best --down-to 2', "never shrinks"),
        ('odds "4 A" A --game magic --mulligan best --down-to 8', "0 to 7"),
        ('odds "4 A" A --game magic --down-to 5', "--mulligan best"),
        ('odds "4 A" A --game magic --mulligan maybe', "no mulligan policy"),
        ('odds "4 A" A --game magic --mulligan "keep if A by turn 2"', "hand alone"),
        ('odds "4 A" A --game magic --mulligan best --given A', "--given"),
        ('odds "4 A" A --game magic --mulligan "keep if A" --given A', "put back"),
        ('odds "4 A" A --game magic --mulligan best --seen 5', "opening hand"),
        ('odds "4 A" A --size 60 --mulligan best', "needs a game"),
        ('odds "4 A" A --game magic --simulate 0', "1 trial"),
        ('odds "0 A" A', "no cards"),
        ('mulligan "2 A" A --game hearthstone --opening "3 A"', '2 copies of "A"'),
        ('mulligan "2 A" A --game hearthstone --opening A', '"2 other"'),
        (
            'mulligan "2 A" A --game hearthstone --opening "3 other" --mulligans-taken 1',
            "at most 0",
        ),
        ('mulligan "2 A" --game hearthstone', "GOAL"),
        ('curve "2 A" --game vs', 'cost is not known for "A"'),
        ('curve "2 (2) A" --size 30', "--game"),
    ],
)
def test_bad_input(run, line, says):
    ran = run(*shlex.split(line))
    assert ran.code == 2
    assert says in ran.err


@pytest.mark.parametrize(
    "policy",
    [lambda hand: True, lambda hand, taken: ["Z"], lambda hand, taken: None, lambda h, t: h[:1]],
)
def test_a_faulty_policy_function(policy):
    with pytest.raises(InputError, match="policy"):
        odds("4 A", "A", game="vs", turn=1, mulligan=policy)


def hard_question():
    rng = random.Random(1)
    goal = " or ".join(" and ".join(f"c{n}" for n in rng.sample(range(20), 3)) for _ in range(40))
    return ", ".join(f"3 c{n}" for n in range(20)), goal


def test_past_the_budget_every_output_says_simulated(run):
    ask = ("odds", *hard_question(), "--seen", "15")
    exact = run(*ask, "--json").json["answer"]["value"]
    found = run(*ask, "--budget", "0.0001", "--json").json
    assert (found["answer"]["method"], found["answer"]["exact"]) == ("simulated", None)
    assert abs(found["answer"]["value"] - exact) < found["answer"]["high"] - found["answer"]["low"]
    assert "--budget" in json.dumps(found["warnings"])
    for form in ([], ["--csv"], ["--markdown"]):
        assert "simulated" in run(*ask, "--budget", "0.0001", *form).out
    assert run(*ask, "--budget", "0.0001", "--exact").code == 3


def test_a_best_policy_past_the_budget_is_a_lower_bound():
    ask = {"game": "hearthstone", "turn": 5, "simulate": 20_000, "seed": 1}
    found = odds(HUNTER, "Buzzard and Unleash", mulligan="best", **ask).answer
    named = odds(HUNTER, "Buzzard and Unleash", mulligan="keep Buzzard, Unleash", **ask).answer
    assert (found.bound, named.bound) == ("lower", None)
    assert found.high > named.low
    assert str(found).startswith("at least ~")
    result = mulligan(*hard_question(), game="magic", turn=5, budget=0.001)
    assert (result.answer.bound, "policy" in result.tables) == ("lower", False)


def test_ctrl_c_gives_what_there_is_so_far():
    def impatient(done, total):
        raise KeyboardInterrupt

    request = OddsRequest("4 A", "A", game="magic", turn=1, simulate=10**8, seed=1)
    result = registry.answer(COMMAND, request, Context(progress=impatient))
    assert 1000 < result.answer.trials < 10**6
    assert abs(result.answer.value - (1 - none_of(4, 60, 7))) < 0.02
    assert "Stopped after" in result.warnings[0]
