"""Tells early whether a plan is too large to be solved, by counting its different hands."""

from deckodds.game.mulligan import Mulligan
from deckodds.game.plan import Draw, Plan

# The states that each opening hand costs at the least, and with a choice of what to put back.
_A_HAND, _WITH_CHOICES = 15, 120


def different_hands(copies: tuple[int, ...], cards: int) -> int:
    """
    >>> different_hands((2, 1), 2), different_hands((4, 4, 52), 7)
    (2, 24)
    """
    ways = [1] + [0] * cards
    for held in copies:
        ways = [sum(ways[max(0, size - held) : size + 1]) for size in range(cards + 1)]
    return ways[cards]


def hands_seen(plan: Plan) -> int:
    """The different sets of cards that the deal and the turns' draws can show."""
    cards = sum(step.cards for step in plan.steps if isinstance(step, Draw) and not step.to)
    cards += plan.mulligan.rounds[0].deal if plan.mulligan else 0
    return different_hands(plan.classes.copies, min(cards, sum(plan.classes.copies) // 2, 60))


def least_work(plan: Plan) -> int:
    """The exact answer of a played game is not known to have taken fewer states."""
    first = plan.steps[0]
    if isinstance(first, Mulligan) and not (first.choice and not first.choice.again):
        has_choices = first.open_choices and any(r.back != (0,) for r in first.rounds)
        each = _WITH_CHOICES if has_choices else _A_HAND
        return each * different_hands(plan.classes.copies, first.rounds[0].deal)
    if isinstance(first, Draw) and first.cards <= 60:
        return _A_HAND * different_hands(plan.classes.copies, first.cards)
    return 0
