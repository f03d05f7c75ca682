"""The simulated player against best play, from both sides.

In each question one step decides much of the chance, so a step that did nothing would fail.
"""

import pytest

from deckodds import odds

GAMES = 4_000
YUGIOH = {"game": "yugioh", "turn": 2}
# The deck, the goal, the effect of X, the same without the step, and the other flags.
QUESTIONS = {
    "draw": ("3 A, 8 X", "A", "once per turn, draw 3", None, YUGIOH),
    "search": ("3 A, 3 B, 6 X", "A and B", "search A + B", None, YUGIOH),
    "scry": ("4 A, 12 X", "A", "once per turn, scry 3", None, YUGIOH),
    "look, bottom": ("3 A, 8 X", "A", "once per turn, look 4, take 1, bottom rest", None, YUGIOH),
    "look, shuffle": ("3 A, 8 X", "A", "once per turn, look 4, take 1, shuffle rest", None, YUGIOH),
    "look, discard": ("3 A, 8 X", "A", "once per turn, look 4, take 1, discard rest", None, YUGIOH),
    "exile": ("1 A, 12 X", "A", "once per turn, exile 20, search A", "search A", YUGIOH),
    "discard": ("10 A, 12 X", "no A", "discard 1", None, YUGIOH),
    "lands": (
        "14 land, 4 A, 20 X",
        "A",
        "cost 2, search A",
        "search A",
        {"game": "magic", "turn": 2},
    ),
    "the Coin": (
        "2 A, 10 X",
        "A",
        "cost 2, search A",
        "cost 3, search A",
        {"game": "hearthstone", "turn": 1, "second": True},
    ),
}


@pytest.mark.parametrize("name", QUESTIONS)
def test_each_step_is_played(name):
    deck, goal, effect, without, flags = QUESTIONS[name]
    best = odds(deck, goal, effect=f"X: {effect}", exact=True, **flags).answer.value
    other = odds(deck, goal, effect=without and f"X: {without}", exact=True, **flags).answer.value
    played = odds(deck, goal, effect=f"X: {effect}", simulate=GAMES, seed=1, **flags).answer
    noise = played.high - played.low
    assert abs(played.value - best) < noise < abs(best - other) / 2


@pytest.mark.parametrize("game", ["hearthstone", "vs", "onepiece", "magic", "magic-vancouver"])
def test_each_mulligan_is_played(game):
    ask = {"game": game, "turn": 1, "effect": "X: once per turn, draw 1"}
    best = odds("3 A, 3 X", "A", mulligan="best", exact=True, **ask).answer.value
    none = odds("3 A, 3 X", "A", exact=True, **ask).answer.value
    played = odds("3 A, 3 X", "A", mulligan="best", simulate=GAMES, seed=1, **ask).answer
    noise = played.high - played.low
    assert abs(played.value - best) < noise < (best - none) / 2
