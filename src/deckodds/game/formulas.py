"""What remains of a goal as cards are drawn, interned so that equal remainders meet.

A formula is an integer: twice its node's number, plus one if negated. There is no "and" node,
since that is the negation of an "or".
"""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from deckodds.core.budget import Budget
from deckodds.game import counts
from deckodds.game.classes import Classes
from deckodds.game.goal import AtLeast, Condition, Not, Zone

FALSE, TRUE = 0, 1


class Atom(NamedTuple):
    """At least `need` more cards of the classes in `mask`."""

    need: int
    mask: int
    zone: Zone
    turn: int


class Threshold(NamedTuple):
    need: int
    parts: tuple[int, ...]


# A frozenset is the "or" of its formulas.
Node: TypeAlias = Atom | Threshold | frozenset[int]


class Formulas:
    """The table of every formula met while answering one question."""

    def __init__(self, classes: Classes, budget: Budget) -> None:
        self.classes = classes
        self.budget = budget
        self.deck = counts.pack(classes.copies)
        self.outside = counts.pack(classes.outside)
        self._all_cards = self.deck + self.outside
        self.nodes: list[Node] = [frozenset()]
        self.masks = [0]
        self._numbers: dict[Node, int] = {frozenset(): FALSE}
        self._set_masks: dict[int, int] = {}
        self._judged: dict[int, int] = {}
        self._moves: dict[tuple[object, ...], Move] = {}
        self._upkeep = 2 + len(classes.copies) // 50

    def reads(self, formula: int) -> int:
        """The mask of the classes that can still change this formula."""
        return self.masks[formula >> 1]

    def mask(self, cards: int) -> int:
        """One of the question's sets of cards, as a mask of classes."""
        if cards not in self._set_masks:
            fields = map(counts.field, self.classes.within(cards))
            self._set_masks[cards] = sum(field for field in fields if self._all_cards & field)
        return self._set_masks[cards]

    def of(self, condition: Condition) -> int:
        if isinstance(condition, AtLeast):
            need, cards, zone, turn = condition
            return self.atom(need, self.mask(cards), zone, turn)
        if isinstance(condition, Not):
            return self.of(condition.part) ^ 1
        return self.some(condition.need, [self.of(part) for part in condition.parts])

    def atom(self, need: int, mask: int, zone: Zone, turn: int) -> int:
        if need <= 0:
            return TRUE
        if need > counts.size(self._all_cards & mask):
            return FALSE
        node = Atom(need, mask, zone, turn)
        self._judged[turn] = self._judged.get(turn, 0) | mask
        return self._numbers.get(node) or self._add(node, mask, 0)

    def due(self, turns: Iterable[int]) -> int:
        """The mask of the classes that any count reads at one of these turns."""
        mask = 0
        for turn in turns:
            mask |= self._judged.get(turn, 0)
        return mask

    def any_of(self, parts: Iterable[int]) -> int:
        flat: set[int] = set()
        for part in parts:
            if part == TRUE:
                return TRUE
            if not part & 1 and isinstance(inner := self.nodes[part >> 1], frozenset):
                flat |= inner
            else:
                flat.add(part)
        if len(flat) < 2:
            return flat.pop() if flat else FALSE
        node = frozenset(flat)
        return self._numbers.get(node) or self._add(node, self._read_by(flat), len(flat))

    def all_of(self, parts: Iterable[int]) -> int:
        return self.any_of([part ^ 1 for part in parts]) ^ 1

    def some(self, need: int, parts: list[int]) -> int:
        need -= parts.count(TRUE)
        parts = [part for part in parts if part > TRUE]
        if not 0 < need <= len(parts):
            return TRUE if need <= 0 else FALSE
        if need == 1:
            return self.any_of(parts)
        if need == len(parts):
            return self.all_of(parts)
        node = Threshold(need, tuple(sorted(parts)))
        return self._numbers.get(node) or self._add(node, self._read_by(parts), len(parts))

    def move(
        self, cards: int, to: Zone, done: int = 0, turns: frozenset[int] | None = None
    ) -> "Move":
        """What these cards, going to a zone, make of any formula.

        `done` masks the classes that get no further card before the counts due at `turns` (all of
        them, if None) are settled.
        """
        key = (cards, to, done, turns)
        if (move := self._moves.get(key)) is None:
            move = self._moves[key] = Move(self, cards, to, done, turns)
        return move

    def settle(self, turns: frozenset[int] | None) -> "Move":
        return self.move(0, Zone.HAND, -1 if turns is None else self.due(turns), turns)

    def reachable(self, formulas: Iterable[int]) -> list[int]:
        """The numbers of all the nodes in these formulas."""
        found = list(dict.fromkeys(formula >> 1 for formula in formulas))
        seen = set(found)
        for number in found:
            node = self.nodes[number]
            if not isinstance(node, Atom):
                for part in node if isinstance(node, frozenset) else node.parts:
                    if part >> 1 not in seen:
                        seen.add(part >> 1)
                        found.append(part >> 1)
        self.budget.spend(len(found))
        return found

    def _read_by(self, parts: Iterable[int]) -> int:
        mask = 0
        for part in parts:
            mask |= self.masks[part >> 1]
        return mask

    def _add(self, node: Node, mask: int, width: int) -> int:
        self.budget.spend(self._upkeep + width // 3)
        self._numbers[node] = formula = 2 * len(self.nodes)
        self.nodes.append(node)
        self.masks.append(mask)
        return formula


class Move(dict[int, int]):
    """A mapping from each formula to what a move leaves of it, filled in as it is read."""

    def __init__(
        self, formulas: Formulas, cards: int, to: Zone, done: int, turns: frozenset[int] | None
    ) -> None:
        self._formulas = formulas
        self._cards = cards
        self._to = to
        self._done = done
        self._turns = turns
        self._touched = cards | done

    def __missing__(self, formula: int) -> int:
        formulas = self._formulas
        node, masks, touched = formulas.nodes[formula >> 1], formulas.masks, self._touched
        if not masks[formula >> 1] & touched:
            left = formula & ~1
        elif isinstance(node, Atom):
            need, mask, zone, turn = node
            if zone.counts(self._to):
                need -= counts.size(self._cards & mask)
            if self._turns is None or turn in self._turns:
                mask &= ~self._done
            left = formulas.atom(need, mask, zone, turn)
        elif isinstance(node, frozenset):
            formulas.budget.spend(1 + len(node) // 8)
            left = formulas.any_of([self[p] if masks[p >> 1] & touched else p for p in node])
        else:
            formulas.budget.spend(1 + len(node.parts) // 4)
            left = formulas.some(node.need, [self[part] for part in node.parts])
        self[formula] = left = left ^ (formula & 1)
        return left
