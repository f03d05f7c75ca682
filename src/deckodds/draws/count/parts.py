"""The parts of an "or" that can still come true, as the bits of an integer."""

from collections import defaultdict
from typing import TypeAlias

from deckodds.game.formulas import FALSE, TRUE, Formulas, Move
from deckodds.game.goal import members

# The bits that a part becomes (-1 if it is true), and those that they make needless.
Fate: TypeAlias = tuple[int, int]


class LiveParts:
    """Gives each part a bit, from bit `first` up, and knows which make others needless."""

    def __init__(self, formulas: Formulas, first: int) -> None:
        self._formulas = formulas
        self._bit_of: dict[int, int] = {}
        # For each bit, its part and the formulas that must all hold for it.
        self._parts: dict[int, tuple[int, list[int]]] = {}
        self._free: list[int] = []
        self._next = first
        self._needing: dict[int, int] = defaultdict(int)

    def __len__(self) -> int:
        return len(self._parts)

    def cost(self) -> int:
        """What a state's bits add to the work and memory of keeping it."""
        return self._next // 1500

    def bits(self, formula: int) -> int:
        node = self._formulas.nodes[formula >> 1]
        bits = 0
        for part in node if isinstance(node, frozenset) and not formula & 1 else (formula,):
            bits |= 1 << (self._bit_of[part] if part in self._bit_of else self._add(part))
        return bits

    def reading(self, field: int) -> int:
        masks = self._formulas.masks
        return sum([1 << bit for part, bit in self._bit_of.items() if masks[part >> 1] & field])

    def fates(self, bit: int, field: int, moves: list[Move]) -> list[Fate]:
        """What becomes of a part under each of these moves, which settle the class `field`."""
        part, needs = self._parts[bit]
        masks = self._formulas.masks
        touched = [need for need in needs if masks[need >> 1] & field]
        known: dict[int, Fate] = {FALSE: (0, 0)}
        fates = []
        for move in moves:
            # Mostly a single count reads the class, and then it alone decides the part's fate.
            key = move[touched[0] if len(touched) == 1 else part]
            if key not in known:
                known[key] = self._fate(move[part])
            fates.append(known[key])
        return fates

    def release(self, bits: int) -> None:
        for bit in members(bits):
            part, needs = self._parts.pop(bit)
            del self._bit_of[part]
            self._free.append(bit)
            for need in needs:
                self._needing[need] ^= 1 << bit

    def _fate(self, left: int) -> Fate:
        if left == TRUE:
            return -1, 0
        bits, needless = self.bits(left), 0
        for bit in members(bits):
            # The parts that ask for all that this one does, and more.
            stricter = ~(1 << bit)
            for need in self._parts[bit][1]:
                stricter &= self._needing[need]
            needless |= stricter
        return bits, needless

    def _add(self, part: int) -> int:
        if not self._free:
            self._free.append(self._next)
            self._next += 1
        self._bit_of[part] = bit = self._free.pop()
        node = self._formulas.nodes[part >> 1]
        needs = [inner ^ 1 for inner in node] if isinstance(node, frozenset) else [part]
        self._parts[bit] = part, needs
        for need in needs:
            self._needing[need] |= 1 << bit
        return bit
