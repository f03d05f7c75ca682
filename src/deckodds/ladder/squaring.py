"""The chance of having finished a long climb, by squaring the chain's matrix.

Every square is scaled so that its rows add up to 1 again. Two chains whose chances differ by a
factor of 1 ± e then differ after t steps by at most e√t (by their Hellinger distance), where
plain rounding would allow e·t.
"""

import math
from fractions import Fraction
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from deckodds.core.budget import Budget, OverBudget
from deckodds.ladder.chain import Chain
from deckodds.ladder.stepping import ROUNDING

Matrix: TypeAlias = NDArray[np.float64]

# Smaller chances are dropped, since products that underflow are slow. All of them together
# come to less than _DROPPED.
_TINY, _DROPPED = 1e-150, 1e-120
_MOST_SQUARES = 56
_TILE = 48


def matrix_of(chain: Chain, rate: Fraction, budget: Budget) -> Matrix:
    budget.spend((chain.size + 1) ** 2 // 25)
    matrix = np.zeros((chain.size + 1, chain.size + 1))
    states = np.arange(chain.size)
    matrix[states, chain.win] = float(rate)
    matrix[states, chain.loss] = float(1 - rate)
    matrix[-1, -1] = 1
    return matrix


class Squaring:
    """`slip` is the relative error that the matrix's entries already have."""

    def __init__(self, chain: Chain, matrix: Matrix, budget: Budget, slip: float = 0) -> None:
        self.chain, self.budget = chain, budget
        self.powers = [_tidied(matrix)]
        self.slip = 8 * (chain.size + 3) * ROUNDING + 2 * slip

    @staticmethod
    def work(chain: Chain, squares: int) -> int:
        """Time or memory, whichever runs out first."""
        return squares * (20 + max(chain.size**3 // 25_000, chain.size**2 // 25))

    def chance(self, steps: int) -> tuple[float, float]:
        """The chance of finishing within this many steps, and its greatest error."""
        where = self._at_start()
        for level in range(steps.bit_length()):
            if self._power(level)[self.chain.start, -1] > 1 - 1e-15:
                return 1.0, self._error(2**level) + 1e-15
            if steps >> level & 1:
                where = _after(where, self.powers[level])
        value = float(where[-1])
        relative = math.expm1(min(1, 4 * self.slip * steps))
        error = self._error(steps)
        return value, (min(error, value * relative) if relative < 1 else error) + _DROPPED

    def reach(self, share: float, slack: float = 0) -> tuple[int, int]:
        """The fewest and the most steps that it can take for the chance to reach `share`."""
        for top in range(_MOST_SQUARES):
            error = self._error(2**top) + slack
            if self._power(top)[self.chain.start, -1] >= share + error:
                return self._first(share - error, top), self._first(share + error, top)
        raise OverBudget("the chance of finishing stays too close to a percentile to place it")

    def _first(self, share: float, top: int) -> int:
        where, steps = self._at_start(), 0
        for level in reversed(range(top)):
            later = _after(where, self.powers[level])
            if later[-1] < share:
                where, steps = later, steps + 2**level
        return steps + 1

    def _error(self, steps: int) -> float:
        # The square of level k is used steps / 2^k times, and these roots add up to under 3.5.
        return self.slip * (3.5 * math.sqrt(steps) + steps.bit_length())

    def _at_start(self) -> Matrix:
        where = np.zeros(self.chain.size + 1)
        where[self.chain.start] = 1
        return where

    def _power(self, level: int) -> Matrix:
        while len(self.powers) <= level:
            self.budget.spend(self.work(self.chain, 1))
            self.powers.append(_tidied(_squared(self.powers[-1])))
        return self.powers[level]


def _squared(matrix: Matrix) -> Matrix:
    """Tile by tile. Floors leave most tiles empty, and BLAS starts no threads for one so small:
    on a busy machine its threads cost ten times the sums themselves.
    """
    size = len(matrix)
    count = -(-size // _TILE)
    padded = np.pad(matrix, (0, count * _TILE - size))
    tiles = padded.reshape(count, _TILE, count, _TILE).swapaxes(1, 2).copy()
    used = [np.flatnonzero(row.any(axis=(1, 2))) for row in tiles]
    square = np.zeros_like(tiles)
    for row in range(count):
        for through in used[row]:
            columns = slice(used[through][0], used[through][-1] + 1)
            square[row, columns] += tiles[row, through] @ tiles[through, columns]
    return square.swapaxes(1, 2).reshape(padded.shape)[:size, :size]


def _after(where: Matrix, matrix: Matrix) -> Matrix:
    """`where @ matrix`, again with no threads."""
    later: Matrix = np.einsum("i,ij->j", where, matrix)
    return later


def _tidied(matrix: Matrix) -> Matrix:
    matrix[matrix < _TINY] = 0
    matrix /= matrix.sum(axis=1, keepdims=True)
    return matrix
