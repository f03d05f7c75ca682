"""From the hands dealt and the choices made with them, to the game's first states."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple, TypeAlias

from deckodds.draws.count.deal import Group, State
from deckodds.game import counts, hands
from deckodds.game.formulas import Formulas
from deckodds.game.goal import Zone
from deckodds.game.hands import Alike
from deckodds.game.mulligan import Ask, Mulligan, Round
from deckodds.game.plan import Arrange

# The piles of a deck, top first.
Piles: TypeAlias = tuple[int, ...]


class Played(NamedTuple):
    """One round under some policy: the ways to each hand, and what goes back from those kept.

    `scried` holds the hands, each with a class, for which that top card goes to the bottom.
    """

    dealt: Mapping[int, int]
    back: Mapping[int, int]
    scried: frozenset[tuple[int, int]] = frozenset()


class Holding(dict[int, int]):
    """Maps a hand to what it leaves of a formula. Each builds on a hand with one card fewer."""

    def __init__(self, formulas: Formulas, formula: int) -> None:
        super().__init__({0: formula})
        self._formulas = formulas

    def __missing__(self, hand: int) -> int:
        which = (hand.bit_length() - 1) // counts.BITS
        rest = hand & counts.one(which) - 1
        self[hand] = left = self._formulas.move(hand - rest, Zone.HAND)[self[rest]]
        return left


class Dealing:
    """Deals a mulligan's rounds, and plays them where the policy is fixed."""

    def __init__(self, formulas: Formulas) -> None:
        self.formulas = formulas
        self._hands: dict[tuple[int, int, Alike], dict[int, int]] = {}
        self._played: dict[Mulligan, dict[int, Played]] = {}

    def dealt(self, step: Mulligan, number: int, alike: Alike = ()) -> dict[int, int]:
        if step.opening is not None and number == step.taken:
            return {counts.pack(step.opening): 1}
        cards = step.rounds[number].deal
        if (key := (cards, step.starting, alike)) not in self._hands:
            formulas = self.formulas
            first = formulas.deck & formulas.mask(step.starting)
            dealt = hands.deal(
                formulas.deck - first, cards - counts.size(first), formulas.budget, alike
            )
            self._hands[key] = {hand + first: n for hand, n in dealt.items()} if first else dealt
        return self._hands[key]

    def decided(self, step: Mulligan, number: int) -> Iterator[tuple[int, tuple[bool, int, bool]]]:
        """Each hand, with whether it is given up, what goes back, and whether that is open."""
        from deckodds.draws.count.arrays import Sets
        from deckodds.draws.mulligan.keep_rules import decide_packed

        dealt, classes = self.dealt(step, number), self.formulas.classes
        effort = 8 if isinstance(step.policy, Ask) else 1
        self.formulas.budget.spend(len(dealt) * (effort + len(classes.copies) // 10))
        return zip(dealt, decide_packed(step, number, dealt, Sets(classes)), strict=True)

    def played(self, step: Mulligan) -> dict[int, Played]:
        """Each round that a fixed policy can reach."""
        if step not in self._played:
            rounds = {}
            wanted = self.formulas.mask(step.wanted)
            unwanted = counts.present(self.formulas.deck & ~wanted)
            for number in range(step.taken, len(step.rounds)):
                kept = {
                    hand: back for hand, (again, back, _) in self.decided(step, number) if not again
                }
                scried = (
                    [(h, n) for h in kept for n in unwanted] if step.rounds[number].scry else []
                )
                rounds[number] = Played(self.dealt(step, number), kept, frozenset(scried))
                if len(kept) == len(rounds[number].dealt):
                    break
            self._played[step] = rounds
        return self._played[step]

    def groups(self, step: Mulligan, rounds: Mapping[int, Played], formula: int) -> list[Group]:
        """Where these choices lead, with the formula holding the hand kept."""
        formulas, holding = self.formulas, Holding(self.formulas, formula)
        groups, reached = [], Fraction(1)
        for number, (dealt, kept, scried) in sorted(rounds.items()):
            current, total = step.rounds[number], sum(dealt.values())
            shapes: dict[tuple[int, ...], dict[State, int]] = defaultdict(lambda: defaultdict(int))
            formulas.budget.spend(len(kept) * (2 + current.scry * 2 * len(formulas.classes.copies)))
            for hand, back in kept.items():
                left = holding[hand - back]
                reads, rest = formulas.reads(left), formulas.deck - hand
                decks: list[tuple[Piles, int]] = [((rest, back) if back else (rest,), 1)]
                if current.scry:
                    decks = [
                        (both[(hand, which) in scried], ways) for which, ways, both in scries(rest)
                    ]
                for piles, ways in decks:
                    state = left, piles[0] & reads, tuple([pile & reads for pile in piles[1:]])
                    shapes[tuple(map(counts.size, piles))][state] += dealt[hand] * ways
            tops = counts.size(formulas.deck) - current.deal if current.scry else 1
            for sizes, states in shapes.items():
                groups.append(
                    refilled(formulas, current, Group(sizes, states, reached / total / tops))
                )
            reached *= 1 - Fraction(sum(dealt[hand] for hand in kept), total)
        return groups


def arranged(known: Arrange, deck: int) -> tuple[int, int, Piles]:
    """A game under way: the hand, the cards gone, and the deck."""
    hand, gone, top, bottom = (sum(map(counts.one, cards)) for cards in known)
    shuffled = deck - hand - gone - top - bottom
    return hand, gone, (*_in_order(known.top), shuffled, *_in_order(known.bottom))


def _in_order(cards: tuple[int, ...]) -> Iterator[int]:
    """A pile for each card. A long run of one class is one pile, as thousands would be slow."""
    for which, run in groupby(cards):
        length = len(list(run))
        yield from [length * counts.one(which)] if length > 100 else [counts.one(which)] * length


def scries(pile: int) -> Iterator[tuple[int, int, tuple[Piles, Piles]]]:
    """Each class that may be on top, its copies, and the deck with it left there or bottomed."""
    for which in counts.present(pile):
        top = counts.one(which)
        yield which, counts.held(pile, which), ((top, pile - top), (pile - top, top))


def refilled(formulas: Formulas, current: Round, group: Group) -> Group:
    """Replace tossed cards, which lie under the deck meanwhile and so cannot come straight back."""
    draws, shuffle, _ = current.after(sum(group.sizes[1:]))
    group = group.draw(formulas, draws)
    return group.shuffled() if shuffle else group
