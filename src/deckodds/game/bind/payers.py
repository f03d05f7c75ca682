"""The lands that can pay one cost on one turn, as sets of cards and a formula over their counts."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from itertools import combinations
from operator import or_

from deckodds.core.cards import Card
from deckodds.core.errors import LimitError, Place
from deckodds.game.bind.land_uses import LATE, Moment, Use
from deckodds.game.bind.lands import ManaBase
from deckodds.game.bind.roles import each_card_once
from deckodds.game.goal import NEVER, AtLeast, Condition, Some, all_of, any_of, atoms, members
from deckodds.language.costs import Payment

_MOST_COUNTS = 10_000
# With more kinds of symbol than this, only each alone and all together are counted.
_MOST_KINDS = 5


class Payers:
    """`roles` are sets of lands, and how many of each it takes. `turn` is None if there are none.

    `tapped` holds the lands that are of no help on the turn that they are played.
    """

    def __init__(
        self, base: ManaBase, payment: Payment, spell: Card | None, turn: int | None, place: Place
    ) -> None:
        self._base, self._payment, self._place = base, payment, place
        self.turn, self.mana = turn, payment.lands
        self._needs = [*payment.symbols, *[("", payment.generic)] * bool(payment.generic)]
        for letters, _ in payment.symbols:
            base.check_known(letters, place)
        now = _moment(payment, turn, spell)
        self._uses = self._affordable(base.uses(now))
        every = [use for uses in self._uses.values() for use in uses]
        letters = "".join(own for own, _ in payment.symbols)
        # A filter land turns other mana into several of these symbols, so any mana is of use.
        self._has_filter = self.mana - payment.generic > 1 and any(
            use.price and use.pays(letters) > 1 for use in every
        )
        self._groups = list(self._weighted())
        self.is_plain = all(not any(levels[1:]) for levels, _ in self._groups)
        if not self.is_plain:
            # Fewer lands may then do, and a land's text may ask how many are in play.
            self._uses = self._affordable(base.uses(now._replace(fewest=1)))
            self._groups = list(self._weighted())
        self.roles = [(self.making(letters), count) for letters, count in self._needs]
        self._useful = reduce(or_, (levels[0] for levels, _ in self._groups), 0)
        self.tapped = self._useful & ~self._having(lambda u: not u.tapped and self._helps(u))

    def _affordable(self, uses: dict[int, list[Use]]) -> dict[int, list[Use]]:
        """A use that only changes mana takes a land to spare, which there may not be."""
        ramps = any(use.shared or use.net > use.drops for own in uses.values() for use in own)
        if self.turn is None or ramps:
            return uses
        spare = max(0, self.turn - self.mana)
        return {n: [use for use in own if 1 - use.net <= spare] for n, own in uses.items()}

    def making(self, letters: str) -> int:
        return self._having(lambda use: bool(use.pays(letters)))

    @property
    def sets(self) -> list[int]:
        if self.is_plain:
            return [*(cards for cards, _ in self.roles), self.tapped]
        every = (cards for levels, _ in self._groups for cards in levels)
        return [*every, *self._ramp, self.tapped]

    @property
    def is_possible(self) -> bool:
        index = self._base.index
        in_time = self.turn is None or self.mana <= self.turn * (1 + len(self._ramp))
        return in_time and all(index.size(cards) for cards, _ in self.roles)

    def doubted(self, letters: str) -> int:
        """The lands that may pay less than they are counted for. `letters` are all that are due."""
        if not self.is_possible:
            return 0
        doubted = reduce(or_, (cards for levels, _ in self._groups for cards in levels[1:]), 0)
        for number, uses in self._uses.items():
            if self.turn == 1 and self.tapped >> number & 1:
                continue
            is_slow = self.turn is None or self.tapped >> number & 1
            sure = [use for use in uses if use.sure and (is_slow or use.tapped is False)]
            for need, _ in self._needs:
                if any(u.pays(need) for u in uses) and not any(u.pays(need) for u in sure):
                    doubted |= 1 << number
            if sure and self._useful >> number & 1 and _must_choose(sure, letters):
                doubted |= 1 << number
        return doubted

    def condition(self, judged: int) -> Condition:
        """Where a turn draws one card, any `turn` of the lands drawn can be played in time."""
        if not self.is_plain:
            return self._at_best(judged)
        roles, turn = self.roles, self.turn
        if turn is not None and self.mana > turn:
            return NEVER
        if turn == 1:
            roles = [(cards & ~self.tapped, count) for cards, count in roles]
        enough = each_card_once(roles, judged, self._place)
        if turn is None or turn == 1 or not self.tapped:
            return enough
        self._check_size(sum(atom.need for atom, _ in atoms(enough)))
        parts = [self._in_time(atom, turn) for atom, _ in atoms(enough)]
        if self.mana == turn:
            # Today's land must pay too. Any land with a role can be swapped into a full payment.
            parts.append(AtLeast(1, self._useful & ~self.tapped, turn=judged))
        return all_of(parts)

    def _in_time(self, atom: AtLeast, turn: int) -> Condition:
        """The count, less any tapped land that was drawn this turn."""
        slow, quick = atom.cards & self.tapped, atom.cards & ~self.tapped
        ways = []
        for early in range(min(atom.need, self._base.index.size(slow)) + 1):
            before = AtLeast(early, slow, turn=turn - 1)
            now = atom._replace(need=atom.need - early, cards=quick)
            ways.append(all_of(part for part in (before, now) if part.need))
        return any_of(ways)

    def _at_best(self, judged: int) -> Condition:
        """With lands that pay several mana, each group of symbols must have enough of that."""
        if not self.is_possible:
            return NEVER
        self._check_size(sum(len(levels) * need for levels, need in self._groups))
        parts = [self._enough(levels, need, judged) for levels, need in self._groups]
        if self.turn is not None and self.mana > self.turn:
            parts.append(self._enough(self._ramp, self.mana - self.turn, judged))
        elif self.mana == self.turn and self.tapped:
            parts.append(AtLeast(1, self._useful & ~self.tapped | sum(self._ramp[:1]), turn=judged))
        return all_of(parts)

    def _enough(self, levels: Sequence[int], need: int, judged: int) -> Condition:
        """A land counts once for each of the `levels` that it is in."""
        parts = []
        for cards in levels:
            piles = [(cards, judged)]
            if self.turn is not None:
                early = cards & self.tapped if self.turn > 1 else 0
                piles = [(cards & ~self.tapped, judged), (early, self.turn - 1)]
            for pile, turn in piles:
                most = min(need, self._base.index.size(pile))
                parts += [AtLeast(count + 1, pile, turn=turn) for count in range(most)]
        return Some(need, tuple(parts)) if len(parts) >= need else NEVER

    def _weighted(self) -> Iterator[tuple[list[int], int]]:
        """For each group of symbols: the lands that can pay 1 of them, 2 and so on; its size."""
        symbols = self._payment.symbols
        kinds = len(symbols)
        for size in range(1, kinds + 1) if kinds <= _MOST_KINDS else (1, kinds):
            for group in combinations(symbols, size):
                yield self._for_symbols(group)
        if self._payment.generic or self._has_filter:
            yield self._levels(self._in_all, self.mana), self.mana

    def _for_symbols(self, group: Sequence[tuple[str, int]]) -> tuple[list[int], int]:
        letters, need = "".join(own for own, _ in group), sum(count for _, count in group)

        def worth(use: Use) -> int:
            payable = sum(count for own, count in group if use.pays(own))
            return payable if use.shared else min(payable, use.pays(letters))

        return self._levels(worth, need), need

    def _in_all(self, use: Use) -> int:
        """What it adds to the whole payment. A land that only changes mana is counted as one."""
        if use.shared:
            # The lands that make nothing of their own then pay too.
            return 1 + self._base.index.size(self._base.playable & ~self._having(lambda _: True))
        payable = sum(count for letters, count in self._needs if use.pays(letters))
        return max(1, min(use.net, self.mana if self._has_filter else payable))

    @property
    def _ramp(self) -> list[int]:
        """The lands that pay 1 mana more than the land drops that they take, 2 more and so on."""
        if self.is_plain:
            return []
        return list(filter(None, self._levels(lambda u: self._in_all(u) - u.drops, self.mana)))

    def _helps(self, use: Use) -> bool:
        return any(use.pays(letters) for letters, _ in self._needs) or self._has_filter

    def _levels(self, worth: Callable[[Use], int], most: int) -> list[int]:
        best = {number: max(map(worth, uses), default=0) for number, uses in self._uses.items()}
        top = max(1, min(most, max(best.values(), default=0)))
        return [sum(1 << n for n, own in best.items() if own > level) for level in range(top)]

    def _having(self, wanted: Callable[[Use], bool]) -> int:
        return sum(1 << number for number, uses in self._uses.items() if any(map(wanted, uses)))

    def _check_size(self, counts: int) -> None:
        if counts > _MOST_COUNTS:
            raise LimitError(
                "this cost can be paid in too many ways to count with these lands",
                "use fewer kinds of symbol",
                self._place,
            )

    def lacks_targets(self) -> bool:
        """Whether a fetch land may have too few lands to find for some of this cost."""
        base = self._base
        for number in members(self._useful):
            finds = base.finds(number)
            served = [(cards & finds, count) for cards, count in self.roles if cards & finds]
            if served and self.turn is None:
                return True
            for size in range(1, len(served) + 1):
                for some in combinations(served, size):
                    targets = reduce(or_, (cards for cards, _ in some))
                    if base.index.size(targets) < sum(count for _, count in some):
                        return True
        return False


def _must_choose(uses: Sequence[Use], letters: str) -> bool:
    """Whether it is played in one of several ways, of which none gives all that it is good for."""
    wanted = {letter for letter in letters if any(use.pays(letter) for use in uses)}
    return not any(
        all(any(use.pays(letter) for use in uses if use.way == way) for letter in wanted)
        for way in {use.way for use in uses}
    )


def _moment(payment: Payment, turn: int | None, spell: Card | None) -> Moment:
    if turn is None:
        return Moment(max(LATE, payment.lands), 1, spell)
    return Moment(min(turn, max(LATE, payment.lands)), max(1, min(turn, payment.lands)), spell)
