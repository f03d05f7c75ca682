"""Roles that no card may fill twice, as plain counts."""

from deckodds.core import limits
from deckodds.core.errors import LimitError, Place
from deckodds.game.goal import AtLeast, Condition, Zone, all_of


def each_card_once(roles: list[tuple[int, int]], turn: int, place: Place) -> Condition:
    """Roles, each a set and a count, that no card may fill twice.

    By Hall's theorem they can be filled if every group of them has, among its cards, as many as
    it needs. A group that falls into parts with no card in common adds nothing to its parts.
    """
    unions = {cards for cards, _ in roles}
    sets = list(unions)
    waiting = list(unions)
    while waiting:
        union = waiting.pop()
        grown = {union | cards for cards in sets if union & cards} - unions
        unions |= grown
        waiting += grown
        if len(unions) > limits.ROLE_UNIONS:
            raise LimitError(
                f"these roles overlap in more than {limits.ROLE_UNIONS:,} ways",
                "use fewer roles that share cards",
                place,
            )
    return all_of(
        AtLeast(sum(need for cards, need in roles if not cards & ~union), union, Zone.HAND, turn)
        for union in sorted(unions)
    )
