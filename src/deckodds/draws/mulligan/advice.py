"""The best policy for one round as a few lines: a usual action, after its exceptions.

Sets of hands are integers with a bit for each hand. Every line is checked against every hand that
it covers, so playing by the lines is exactly as good as the policy that they sum up.
"""

from fractions import Fraction
from typing import NamedTuple, TypeAlias

from deckodds.core.budget import Budget
from deckodds.draws.mulligan.best import Weighed
from deckodds.game import counts
from deckodds.game.classes import Classes
from deckodds.game.goal import members
from deckodds.game.mulligan import Round

# For each class, the fewest and the most cards of it; None for no most.
Box: TypeAlias = tuple[tuple[int, int | None], ...]
# Keep the whole hand or not; or, by class, the most to keep (to toss, where tosses are limited).
Action: TypeAlias = bool | tuple[int, ...]


class Line(NamedTuple):
    """Act so on a hand that fits a box and no earlier line. With no boxes it takes any hand."""

    boxes: list[Box]
    action: Action
    hands: list[int]


def limits_tosses(current: Round) -> bool:
    return current.by_card and current.deal not in current.back


def sent_back(current: Round, action: Action, hand: tuple[int, ...]) -> int:
    """What an action tosses, in a game that replaces tossed cards."""
    if isinstance(action, bool):
        return 0 if action else counts.pack(hand)
    capped = counts.pack(map(min, hand, action))
    return capped if limits_tosses(current) else counts.pack(hand) - capped


def chance_of(weighed: Weighed, hands: list[int]) -> tuple[Fraction, Fraction]:
    """How often one of these hands is dealt, and the goal's chance with it."""
    kept = [hand for hand in hands if weighed.keeps(hand)]
    ways, kept_ways = (sum(weighed.dealt[hand] for hand in some) for some in (hands, kept))
    worth = Fraction(sum(weighed.dealt[h] * weighed.keeping[h] for h in kept), weighed.scale)
    worth += (ways - kept_ways) * (weighed.again or 0)
    return Fraction(ways, sum(weighed.dealt.values())), worth / ways


class Learner:
    def __init__(self, weighed: Weighed, current: Round, classes: Classes, budget: Budget) -> None:
        self._weighed = weighed
        self._round = current
        self._budget = budget
        self._hands = sorted(weighed.dealt, key=weighed.dealt.__getitem__)
        self._most = [min(copies, current.deal) for copies in classes.copies]
        budget.spend(len(self._hands) * (2 + sum(self._most) // 8))
        self._held = [counts.unpack(hand, len(self._most)) for hand in self._hands]
        self._at_least = [
            [_bits([held[which] >= n for held in self._held]) for n in range(most + 2)]
            for which, most in enumerate(self._most)
        ]
        self._every = (1 << len(self._hands)) - 1
        self._best = [set(weighed.best_backs(hand)) for hand in self._hands]
        self._suits: dict[Action, int] = {}

    def lines(self) -> list[Line]:
        usual: list[Action] = [self._usual_caps()] if self._round.by_card else [False, True]
        if not self._round.refill and self._weighed.again is None:
            usual = [True]
        tries = [self._with_exceptions(action) for action in usual]
        return min(tries, key=lambda lines: sum(len(line.boxes) for line in lines))

    def _suited(self, action: Action) -> int:
        """The hands for which an action is as good as any."""
        if action not in self._suits:
            weighed = self._weighed
            self._budget.spend(len(self._hands) * (1 + len(self._most) // 4))
            if self._round.refill:
                backs = (sent_back(self._round, action, held) for held in self._held)
                good = [back in best for back, best in zip(backs, self._best, strict=True)]
            else:
                again = (weighed.again or 0) * weighed.scale
                good = [
                    weighed.keeping[hand] == again or weighed.keeps(hand) == action
                    for hand in self._hands
                ]
            self._suits[action] = _bits(good)
        return self._suits[action]

    def _usual_caps(self) -> tuple[int, ...]:
        """Improve one class's limit at a time, to suit as many deals as can be."""

        def deals(caps: tuple[int, ...]) -> int:
            flags = bin(self._suited(caps))[:1:-1]
            pairs = zip(self._hands, flags, strict=False)
            return sum(self._weighed.dealt[hand] for hand, flag in pairs if flag == "1")

        caps = (0,) * len(self._most)
        for _ in range(3):
            for which, most in enumerate(self._most):
                # Of equally good limits, take the one that keeps the goal's cards and no other.
                rising = (which == 0) != limits_tosses(self._round)
                tried = [(*caps[:which], n, *caps[which + 1 :]) for n in range(most + 1)]
                caps = max(tried if rising else tried[::-1], key=deals)
        return caps

    def _with_exceptions(self, usual: Action) -> list[Line]:
        found: list[tuple[Box, Action, int]] = []
        left = self._every
        while wrong := left & ~self._suited(usual):
            likeliest = wrong.bit_length() - 1
            action = self._mended(usual, likeliest)
            box = self._widest(self._held[likeliest], left & ~self._suited(action))
            found.append((box, action, self._inside(box)))
            left &= ~found[-1][2]
        lines: list[Line] = []
        left = self._every
        for box, action, inside in self._needed(found, usual):
            if not lines or lines[-1].action != action:
                lines.append(Line([], action, []))
            lines[-1].boxes.append(box)
            lines[-1].hands.extend(self._hands[n] for n in members(left & inside))
            left &= ~inside
        return lines + [Line([], usual, [self._hands[n] for n in members(left)])] * bool(left)

    def _needed(
        self, found: list[tuple[Box, Action, int]], usual: Action
    ) -> list[tuple[Box, Action, int]]:
        """Drop each exception that those after it have made needless."""
        self._budget.spend(len(found) * (2 + len(self._hands) // 2000))
        reaching = [self._every]
        for _, _, inside in found:
            reaching.append(reaching[-1] & ~inside)
        needed, right = [], self._suited(usual)
        for (box, action, inside), reached in zip(found[::-1], reaching[-2::-1], strict=True):
            if inside & reached & ~right:
                needed.append((box, action, inside))
                right = right & ~inside | self._suited(action) & inside
        return needed[::-1]

    def _mended(self, usual: Action, number: int) -> Action:
        """The usual action, changed as little as will suit this hand."""
        if isinstance(usual, bool):
            return not usual
        held, tries = self._held[number], []
        for back in sorted(self._best[number]):
            capped = back if limits_tosses(self._round) else self._hands[number] - back
            wanted = counts.unpack(capped, len(held))
            both = zip(usual, held, wanted, strict=True)
            tries.append(tuple(cap if min(cap, n) == want else want for cap, n, want in both))
        return min(tries, key=lambda caps: sum(a != b for a, b in zip(caps, usual, strict=True)))

    def _widest(self, held: tuple[int, ...], unsuited: int) -> Box:
        """Grow a box from one hand, for as long as it takes in no hand that it must not."""
        box: list[tuple[int, int | None]] = [(n, n) for n in held]

        def widen(which: int, low: int, high: int | None) -> bool:
            before, box[which] = box[which], (low, high)
            if self._inside(box) & unsuited:
                box[which] = before
            return box[which] != before

        widen(0, 0, None)
        for which in range(len(box)):
            widen(which, box[which][0], None)
        for which, most in enumerate(self._most):
            while box[which][0] and widen(which, box[which][0] - 1, box[which][1]):
                pass
            while (high := box[which][1]) is not None and high < most:
                if not widen(which, box[which][0], high + 1):
                    break
        return tuple(box)

    def _inside(self, box: Box | list[tuple[int, int | None]]) -> int:
        self._budget.spend(1 + len(box) * len(self._hands) // 100_000)
        hands = self._every
        for at_least, (low, high) in zip(self._at_least, box, strict=True):
            hands &= at_least[low] if high is None else at_least[low] & ~at_least[high + 1]
        return hands


def _bits(flags: list[bool]) -> int:
    return int("".join(["1" if flag else "0" for flag in reversed(flags)]), 2)
