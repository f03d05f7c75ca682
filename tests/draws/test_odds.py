"""Known answers, each with its derivation, and what `odds` shows beside them."""

import pickle
from dataclasses import FrozenInstanceError
from fractions import Fraction
from math import comb, prod
from pathlib import Path

import pytest

import deckodds
from deckodds import odds

HUNTER = Path(__file__).parents[2] / "examples" / "hunter.txt"


def missing(size, copies, seen):
    return Fraction(comb(size - copies, seen), comb(size, seen))


def test_two_two_ofs_follow_inclusion_exclusion():
    result = odds(HUNTER, "Buzzard and Unleash", turn="1-10", formula=True)
    for turn, row in enumerate(result.tables["by_turn"], 1):
        assert (row["turn"], row["seen"]) == (turn, 3 + turn)
        assert row["chance"].exact == 1 - 2 * missing(30, 2, 3 + turn) + missing(30, 4, 3 + turn)
    assert result.answer == result.tables["by_turn"][-1]["chance"]
    assert result.notes["formula"].text == "x(x-1)(x^2-113x+3246)/657720"
    # The first of k copies lies at 31/(k+1) on average, and max = a + b - min.
    assert result.figures["mean_cards"].exact == 2 * Fraction(31, 3) - Fraction(31, 5)
    both = [1 - 2 * missing(30, 2, 3 + t) + missing(30, 4, 3 + t) for t in range(28)]
    for name, mark in (("median_turn", 0.5), ("p90_turn", 0.9)):
        assert result.figures[name].exact == next(t for t in range(28) if both[t] >= mark)


def test_the_long_form_for_one_card_stands_beside_the_binomial():
    result = odds("4 Key", "Key", size=60, seen=4, explain=True)
    rows = result.tables["long_form"]
    assert [str(row["chance"]) for row in rows] == ["6.67%", "12.99%", "18.99%", "24.68%"]
    assert rows[-1]["binomial"].exact == 1 - Fraction(56, 60) ** 4
    working = result.notes["working"].text
    assert f"C(60, 4) = {comb(60, 4):,}" in working
    assert f"{comb(60, 4) - comb(56, 4):,} meet the goal" in working
    assert "60!" in working


@pytest.mark.parametrize(
    ("method", "share"), [("first", "25.8"), ("redraw", "44.5"), ("swap", "51.7")]
)
def test_pockets_sure_basic_by_each_method(method, share, tmp_path):
    """With 6 Basics in 20: C(14,4)/C(19,4); P(1)/(1 - P(0)); P(0) + P(1)."""
    path = tmp_path / "pocket.toml"
    path.write_text(
        'format = 1\nname = "Pocket"\ndeck_size = 20\nopening_hand = 5\n'
        f'mulligan = "forced"\nsure_basic = "{method}"'
    )
    answer = odds("6 basic", "exactly 1 basic", game=path, turn=0).answer
    assert f"{answer.value * 100:.1f}" == share


def test_large_decks_and_high_thresholds():
    wanted = sum(comb(2400, n) * comb(3600, 1000 - n) for n in range(420, 1001))
    answer = odds("2400 land", "420 land", size=6000, seen=1000).answer
    assert answer.exact == Fraction(wanted, comb(6000, 1000))


def test_cost_follows_the_goal_and_not_the_deck():
    """200 lines over 600 cards, none shared: each term of the sum takes k whole lines."""
    deck = ", ".join(f"1 c{n}" for n in range(600))
    goal = " or ".join(f"c{n} and c{n + 200} and c{n + 400}" for n in range(200))
    ways = sum((-1) ** (k + 1) * comb(200, k) * comb(600 - 3 * k, 30 - 3 * k) for k in range(1, 11))
    assert odds(deck, goal, seen=30).answer.exact == Fraction(ways, comb(600, 30))


def test_a_chain_of_deadlines():
    """One copy each, due by cards 4, 5 and 6: 4 places for each in turn."""
    answer = odds(
        "1 A, 1 B, 1 C", "A by turn 1 and B by turn 2 and C by turn 3", game="hearthstone"
    )
    assert answer.answer.exact == Fraction(4**3, prod(range(28, 31)))
    assert [row["turn"] for row in answer.tables["by_turn"]] == [3]


@pytest.mark.parametrize(
    ("swap", "copies"),
    [("Tracking=Buzzard", 4), ("1 Tracking=Buzzard", 3), ("Buzzard=Flare", 0), ("Wolf=other", 2)],
)
def test_swap(swap, copies):
    result = odds(HUNTER, "Buzzard", turn="1-3", swap=swap)
    for row in result.tables["by_turn"]:
        assert row["chance"].exact == 1 - missing(30, 2, row["seen"])
        assert row["versus"].exact == 1 - missing(30, copies, row["seen"])
        assert row["difference"].exact == row["versus"].exact - row["chance"].exact


def test_a_goal_may_name_a_card_that_only_one_deck_has():
    result = odds(HUNTER, "Flare or cost:0", turn=1, swap={"Tracking": "(2) Flare"})
    assert result.answer.exact == 1 - missing(30, 2, 4)
    assert result.figures["versus"].exact == 1 - missing(30, 4, 4)


def test_versus_a_deck_of_another_size():
    result = odds("2 A", "A", game="hearthstone", turn=2, versus="3 A, 37 B")
    assert result.figures["versus"].exact == 1 - missing(40, 3, 5)


def test_figures_are_left_out_for_a_goal_that_can_be_undone():
    assert "median_turn" not in odds("24 land", "2 to 4 land", game="magic").figures


def test_results_are_immutable_and_picklable():
    result = odds(HUNTER, "2 cost:1", explain=True)
    assert pickle.loads(pickle.dumps(result)) == result
    assert pickle.loads(pickle.dumps(odds)) is odds
    with pytest.raises(FrozenInstanceError):
        result.answer = None
    with pytest.raises(TypeError):
        result.tables["by_turn"][0]["chance"] = None


def test_errors_survive_pickling():
    with pytest.raises(deckodds.InputError) as caught:
        odds(HUNTER, "Unleash and Buzard")
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (copy.span, copy.hint) == ((12, 18), 'closest match: "Starving Buzzard"')


@pytest.mark.parametrize("options", [{"size": "30"}, {"second": 1}, {"seen": 2.5}, {"tag": 3}])
def test_wrong_types_from_python_are_input_errors(options):
    with pytest.raises(deckodds.InputError):
        odds("2 A", "A", game="magic", **options)


@pytest.mark.parametrize(
    ("goal", "label"),
    [
        ("A by turn 5", "Chance by turn 5"),
        ("A by turn 5 and B", "Chance by turn 3, with parts due by turn 5"),
        ("A by turn 2 and B", "Chance by turn 3"),
    ],
)
def test_the_headline_says_when_a_late_deadline_falls(goal, label):
    assert deckodds.odds("4 A, 4 B", goal, game="vs", turn=3).answer.label == label


def test_pokemon_states_its_redraws_and_draws_no_prize_for_a_mean():
    result = deckodds.odds("12 basic, 1 Water", "Water", game="pokemon", turn=1)
    assert "mean_cards" not in result.figures
    # C(48, 7) / C(60, 7)
    assert any("19.06% of first hands" in a.text for a in result.assumptions)
