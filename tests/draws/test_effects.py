"""Effects: known answers, the well-known cards, and mistakes."""

from fractions import Fraction
from functools import partial
from math import comb
from pathlib import Path

import pytest

from deckodds import InputError, LimitError, curve, odds

HUNTER = Path(__file__).parents[2] / "examples" / "hunter.txt"


def none_of(copies, size, cards):
    return Fraction(comb(size - copies, cards), comb(size, cards))


def test_free_cyclers_shrink_the_deck():
    found = odds("3 Hollow, 3 Wraith", "3 Hollow", size=50, seen=3, effect="Wraith: draw 1")
    assert found.answer.exact == Fraction(1, comb(47, 3))


def test_a_once_per_turn_dig_and_what_each_effect_adds():
    """The goal is missed with no Key among the five, and no Pot or no Key in the six after."""
    effects = ["Pot: once per turn, look 6, take 1, bottom rest", "Tutor: search Key"]
    result = odds("3 Key, 3 Pot, 1 Tutor", "Key", game="yugioh", turn=1, effect=effects)
    no_key, neither = none_of(3, 40, 5), none_of(6, 40, 5)
    with_pot = 1 - neither - (no_key - neither) * none_of(3, 35, 6)
    no_key, neither = none_of(4, 40, 5), none_of(7, 40, 5)
    both = 1 - neither - (no_key - neither) * none_of(4, 35, 6)
    assert result.answer.exact == both
    plain = 1 - none_of(3, 40, 5)
    assert [row["adds"].exact for row in result.tables["effects"]] == [
        with_pot - plain,
        both - with_pot,
    ]
    assert result.charts[0].y == ("chance", "no_effects", "with_1")


def test_mana_the_coin_and_turn_0():
    def chance(turn, second):
        ask = {"game": "hearthstone", "turn": turn, "second": second}
        result = odds("2 Key, 2 Dig", "Key", effect="Dig: cost 3, draw 2", **ask)
        return result.figures["effects_add"].exact

    assert [chance(turn, False) > 0 for turn in range(4)] == [False, False, False, True]
    assert [chance(turn, True) > 0 for turn in range(4)] == [False, False, True, True]


def test_a_known_card_is_defined_in_the_answer_and_named_when_off():
    on = odds(HUNTER, "Buzzard", turn=3, effect="tracking")
    written = odds(
        HUNTER, "Buzzard", turn=3, effect="Tracking: cost 1, look 3, take 1, discard rest"
    )
    assert on.answer == written.answer
    assumed = {a.key: a.value for a in on.assumptions}
    assert "look 3, take 1, discard rest" in assumed["effect"]
    assert "Tracking" not in assumed["effects_off"]
    off = {a.key: a.value for a in odds(HUNTER, "Buzzard", turn=3).assumptions}
    assert "Tracking" in off["effects_off"]


@pytest.mark.parametrize(
    ("game", "card"),
    [
        *(("magic", card) for card in ("Opt", "Preordain", "Street Wraith", "Demonic Tutor")),
        *(("yugioh", card) for card in ("Upstart Goblin", "Pot of Duality", "Pot of Greed")),
        *(("hearthstone", card) for card in ("Tracking", "Arcane Intellect")),
    ],
)
def test_a_known_card_helps(game, card):
    lands = ", 6 Island, 6 Swamp" if game == "magic" else ""
    ask = {"game": game, "size": 30, "turn": 3, "effect": card, "mulligan": "none"}
    result = odds(f"2 Key, 2 {card}{lands}", "Key", **ask)
    assert result.figures["effects_add"].exact > 0


def test_a_card_known_only_by_its_passcode():
    result = odds("3 Key, 3 70368879", "Key", game="yugioh", turn=1, effect="Upstart Goblin")
    assert result.answer.exact == 1 - none_of(3, 37, 5)


def test_the_curve_plays_effects():
    goal = "cost:2 by turn 2 and cost:3 by turn 3"
    assert (
        curve(HUNTER, costs="2-3", effect="Tracking").answer
        == odds(HUNTER, goal, effect="Tracking").answer
    )


def test_past_the_budget_a_rule_gives_a_lower_bound():
    """With one piece wanted, playing every effect at once is also the best play."""
    ask = {"game": "yugioh", "turn": 1, "effect": "Pot: once per turn, look 6, take 1, bottom rest"}
    exact = odds("3 Key, 3 Pot", "Key", **ask).answer.exact
    result = odds("3 Key, 3 Pot", "Key", simulate=20_000, seed=1, **ask)
    assert (result.answer.method, result.answer.bound) == ("simulated", "lower")
    assert abs(result.answer.value - exact) < result.answer.high - result.answer.low
    assert "simulated player" in result.warnings[0]


def test_an_endless_chain_is_past_a_limit():
    with pytest.raises(LimitError):
        odds("1 Key, 5000 Wraith", "Key", seen=1, effect="Wraith: draw 1", exact=True)


@pytest.mark.parametrize(
    ("effect", "under", "says"),
    [
        ("Dig: look 2, take 3, discard rest", "take 3", "cannot take 3"),
        ("Dig: lok 3", "lok 3", 'closest match: "look"'),
        ("Dig: cost 1, draw", "draw", "draw 2"),
        ("Dig: look 3, draw 1", "draw 1", '"take 1"'),
        ("Dig: look 3, take 1, keep rest", "keep rest", "bottom rest"),
        ("Dig: take 1", "take 1", "look 3"),
        ("Dig: cost 1, cost 2, draw 1", "cost 2", "twice"),
        ("Dig: search Kay", "Kay", 'closest match: "Key"'),
        ("Dog: draw 1", "Dog", 'closest match: "Dig"'),
        ("Dig", "Dig", "write it out"),
    ],
)
def test_a_caret_under_the_mistake(run, effect, under, says):
    ran = run("odds", "2 Key, 2 Dig", "Key", "--size", 30, "--seen", 5, "--effect", effect)
    _, source, carets, _ = ran.err.splitlines()
    assert (ran.code, source[carets.index("^") : len(carets)]) == (2, under)
    assert says in ran.err


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"game": "digimon"}, "what mana"),
        ({"game": "magic"}, '"land"'),
        ({"game": "vs", "seen": 7}, "--turn"),
        ({"game": "hearthstone", "given": "Dig"}, "--given"),
    ],
)
def test_what_cannot_be_played(options, says):
    with pytest.raises(InputError, match=says):
        odds("2 Key, 2 Dig", "Key", effect="Dig: cost 1, draw 1", **options)


@pytest.mark.parametrize("game", ["hearthstone", "magic-vancouver"])
def test_past_the_budget_an_effect_never_seems_to_hurt(game):
    """The effect adds so little that a few games will often fall short of the figure without it."""

    def ask(**flags):
        return odds("3 A, 1 Dig", "A", game=game, turn=1, mulligan="best", **flags).answer

    plain = ask()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("deckodds.draws.evaluate.least_work", lambda plan: 10**12)
        bounds = [ask(effect="Dig: scry 1", seed=seed, budget=0.02) for seed in range(4)]
    assert {bound.bound for bound in bounds} == {"lower"}
    assert all(plain.value <= bound.value < plain.value + 0.05 for bound in bounds)


@pytest.mark.parametrize(
    ("in_play", "hand"), [("2 Forest, Rite", "Looter"), ("4 Forest", "Looter, Rite")]
)
def test_a_creature_with_a_tap_ability_waits_a_turn_for_granted_mana(in_play, hand):
    effects = [
        "Rite: cost 2, Looter also make any",
        "Looter: cost 2, each turn from next turn, tap this, draw 1",
    ]
    ask = partial(odds, "4 Rite, 4 Looter, 20 Forest", "cast {U}", game="magic", size=60, draws=0)
    assert ask(in_play=in_play, hand=hand, effect=effects).answer.exact == 0
    assert ask(in_play=f"{in_play}, Looter", hand=hand, effect=effects).answer.exact == 1
