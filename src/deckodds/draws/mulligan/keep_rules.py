"""What a fixed mulligan policy does with each of many hands."""

import inspect
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from deckodds.core.errors import InputError
from deckodds.draws.count.arrays import Counts, Flags, Sets, holds
from deckodds.game import counts
from deckodds.game.classes import Classes
from deckodds.game.mulligan import Ask, Best, KeepCards, KeepIf, KeepLands, Mulligan, Round
from deckodds.game.plan import Plan


class Decisions(NamedTuple):
    """For each hand: whether it is given up, what goes back if not, and whether that is open."""

    again: Flags
    back: Counts
    unsettled: Flags


def decide(step: Mulligan, number: int, hands: Counts, sets: Sets) -> Decisions:
    """Play round `number`. Under `best` every hand is kept, for the caller to weigh."""
    current, policy = step.rounds[number], step.policy
    no, nothing = np.zeros(hands.shape[1], bool), np.zeros_like(hands)
    if step.choice is not None and number == step.taken:
        back = nothing + np.array(step.choice.back, hands.dtype)[:, None]
        return Decisions(no | step.choice.again, back, no)
    if isinstance(policy, KeepCards):
        return Decisions(no, _tossed(policy, step, hands, sets), no)
    if isinstance(policy, KeepLands):
        return _by_lands(policy, step, number, hands, sets)
    keep, back, unsettled = ~no, nothing, ~no
    if isinstance(policy, KeepIf):
        keep = holds(policy.condition, lambda atom: sets.has(hands, atom), len(no))
    elif isinstance(policy, Ask):
        keep, back, unsettled = _asked(policy, current, number, hands)
    if current.refill:
        return Decisions(no, np.where(keep, back, hands), no)
    by_rule = _first(hands, current.back[0], _going_order(step, sets))
    return Decisions(
        no if number == len(step.rounds) - 1 else ~keep,
        np.where(unsettled, by_rule, back),
        unsettled & (step.put_back is None),
    )


def decide_packed(
    step: Mulligan, number: int, hands: Iterable[int], sets: Sets
) -> list[tuple[bool, int, bool]]:
    """The same for packed hands, whose bytes are the array's columns."""
    width = len(sets.classes.copies) * counts.BITS // 8
    data = b"".join([hand.to_bytes(width, "little") for hand in hands])
    array = np.frombuffer(data, "<i2").reshape(-1, width // 2).T
    again, back, unsettled = decide(step, number, array, sets)
    data = back.T.astype("<i2").tobytes()
    backs = [int.from_bytes(data[at : at + width], "little") for at in range(0, len(data), width)]
    return list(zip(again.tolist(), backs, unsettled.tolist(), strict=True))


class KeepRules:
    """A plan's fixed policy, asked about one hand at a time."""

    def __init__(self, step: Mulligan, classes: Classes) -> None:
        self._step = step
        self._sets = Sets(classes)
        self._known: dict[tuple[int, int], tuple[bool, int, bool]] = {}

    @classmethod
    def of(cls, plan: Plan) -> "KeepRules | None":
        return cls(plan.mulligan, plan.classes) if plan.mulligan else None

    def __call__(self, number: int, hand: int) -> tuple[bool, int, bool] | None:
        """None where the whole choice is the player's."""
        step = self._step
        if isinstance(step.policy, Best) and (step.choice is None or number != step.taken):
            return None
        if (number, hand) not in self._known:
            (self._known[number, hand],) = decide_packed(step, number, [hand], self._sets)
        return self._known[number, hand]


def _going_order(step: Mulligan, sets: Sets) -> Counts:
    """A rank for each class, the highest first to go: as `put_back` says, then the unwanted."""
    rank = (~sets.flags(step.wanted)).astype(np.int32)
    for place, cards in enumerate(reversed(step.put_back or ()), 1):
        rank[sets[cards]] = 2 * place + rank[sets[cards]] % 2
    return rank


def _first(hands: Counts, cards: Counts | int, rank: Counts) -> Counts:
    """Take cards by rank; among equals, from the class held most, then the later in the list."""
    left = hands.copy()
    columns = np.arange(hands.shape[1])
    for taken in range(int(np.max(cards))):
        score = np.where(left > 0, rank.astype(np.int64) * counts.FULL + left, -1)
        which = len(left) - 1 - score[::-1].argmax(0)
        left[which, columns] -= (left[which, columns] > 0) & (taken < cards)
    taken_cards: Counts = hands - left
    return taken_cards


def _tossed(policy: KeepCards, step: Mulligan, hands: Counts, sets: Sets) -> Counts:
    current, rank = step.rounds[0], _going_order(step, sets)
    kept = np.zeros_like(hands)
    for cards, most in policy.limits:
        held = hands * sets.flags(cards)
        if most is not None and most < current.deal:
            held = held - _first(held, sets.count(hands, cards) - most, rank)
        kept = np.maximum(kept, held)
    tossed: Counts = hands - kept
    return tossed if current.deal in current.back else _first(tossed, current.back[-1], rank)


def _by_lands(
    policy: KeepLands, step: Mulligan, number: int, hands: Counts, sets: Sets
) -> Decisions:
    current, rank = step.rounds[number], _going_order(step, sets)
    is_land, lands = sets.flags(policy.lands), sets.count(hands, policy.lands)
    going = current.back[0]
    spare_spells = np.clip(current.deal - lands - max(0, current.kept - 3), 0, going)
    back = _first(hands * ~is_land, spare_spells, rank)
    # Colours count for less than --put-back does, and for more than being wanted.
    by_colour = rank // 2 * (len(policy.going) + 1)
    for place, cards in enumerate(reversed(policy.going), 1):
        by_colour[sets[cards]] += place
    back = back + _first(hands * is_land, going - spare_spells, 2 * by_colour + rank % 2)
    lands = lands - (going - spare_spells)
    no = np.zeros(hands.shape[1], bool)
    if current.kept <= 4 or number == len(step.rounds) - 1:
        return Decisions(no, back, no)
    fewest = 3 if step.rounds[number + 1].kept == current.kept else 2
    return Decisions((lands < fewest) | (lands > (5 if current.kept == 7 else 4)), back, no)


def _asked(policy: Ask, current: Round, number: int, hands: Counts) -> tuple[Flags, Counts, Flags]:
    """Put each different hand to the user's function, once."""
    try:
        inspect.signature(policy.function).bind((), 0)
    except TypeError:
        raise InputError("a policy function takes the hand and the mulligans taken") from None
    different, where = np.unique(hands, axis=1, return_inverse=True)
    keep, unsettled = np.ones((2, different.shape[1]), bool)
    back = np.zeros_like(different)
    for column, held in enumerate(different.T.tolist()):
        hand = tuple(name for name, n in zip(policy.names, held, strict=True) for _ in range(n))
        said = policy.function(hand, number)
        if isinstance(said, bool | np.bool_):
            keep[column] = said
            going = current.deal if current.refill and not said else None
        else:
            gone = _left_over(hand, said)
            back[:, column] = [
                gone.pop(name, 0) if n else 0 for name, n in zip(policy.names, held, strict=True)
            ]
            unsettled[column] = False
            going = int(back[:, column].sum())
        if going is not None and going not in current.back:
            allowed = " or ".join(str(current.deal - n) for n in current.back)
            raise InputError(
                f"the policy keeps {current.deal - going} cards of {hand}, "
                f"and the game allows {allowed} here"
            )
    where = where.ravel()
    return keep[where], back[:, where], unsettled[where]


def _left_over(hand: tuple[str, ...], kept: object) -> Counter[str]:
    if isinstance(kept, str) or not isinstance(kept, Iterable):
        raise InputError(f"a policy returns True, False or a list of cards to keep, not {kept!r}")
    left = Counter(hand)
    left.subtract(kept)
    if missing := list(-left):
        raise InputError(f"the policy keeps {missing[0]!r} more often than {hand} holds it")
    return left
