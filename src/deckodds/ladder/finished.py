"""The chance of having finished a climb: game by game, by squaring, or in blocks of games."""

import math
from bisect import bisect_left
from fractions import Fraction
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from deckodds.core.budget import Budget, OverBudget
from deckodds.ladder.chain import Chain

ROUNDING = 2.0**-53
_BATCH = 32
Matrix: TypeAlias = NDArray[np.float64]

# Smaller chances are dropped, since products that underflow are slow. All of them together
# come to less than _DROPPED.
_TINY, _DROPPED = 1e-150, 1e-120
_MOST_SQUARES = 56
_TILE = 48
BLOCK_SQUARES = 34
# Past this, the chance that a block ends comes too close to the smallest float.
LONGEST_CLIMB = 10**200
# From _FEWEST blocks on, their games stray by _SPREAD standard deviations with a chance below
# _STRAY (Janson, "Tail bounds for sums of geometric and exponential variables", 2018).
_FEWEST, _SPREAD, _STRAY = 5000, 7, 1e-9


def exact_work(chain: Chain, rate: Fraction, games: int) -> int:
    return games * (chain.size + 30) * (1000 + games * rate.denominator.bit_length()) // 15_000


def exact_chance(chain: Chain, rate: Fraction, games: int, budget: Budget) -> Fraction:
    budget.spend(exact_work(chain, rate, games))
    wins, total = rate.as_integer_ratio()
    losses = total - wins
    moves = [*zip(chain.win, chain.loss, strict=True), (chain.size, chain.size)]
    ways = [0] * chain.size + [1]
    for _ in range(games):
        ways = [wins * ways[up] + losses * ways[down] for up, down in moves]
    return Fraction(ways[chain.start], total**games)


class Stepping:
    """Each game rounds three times and subtracts nothing, so a tiny chance keeps its digits."""

    def __init__(self, chain: Chain, rate: Fraction, budget: Budget) -> None:
        self.chain, self.budget = chain, budget
        self.odds = float(rate), float(1 - rate)
        self.moves = np.array([*chain.win, chain.size]), np.array([*chain.loss, chain.size])
        self.from_each = np.zeros(chain.size + 1)
        self.from_each[-1] = 1
        self.chances = [0.0]

    @staticmethod
    def work(chain: Chain, games: int) -> int:
        return games * (2000 + chain.size * 3 // 2) // 1000

    def chance(self, games: int) -> tuple[float, float]:
        """The chance of finishing within this many games, and its greatest error."""
        self._play(games + 1 - len(self.chances))
        value = self.chances[games]
        return value, value * math.expm1(4 * ROUNDING * games) + 1e-300

    def reach(self, share: float) -> tuple[int, int]:
        """The fewest and the most games that it can take for the chance to reach `share`."""
        while True:
            slip = math.expm1(5 * ROUNDING * (len(self.chances) + 2))
            if self.chances[-1] >= share + slip:
                low, high = (bisect_left(self.chances, share + off) for off in (-slip, slip))
                return low, high
            self._play(_BATCH)

    def _play(self, games: int) -> None:
        if games <= 0:
            return
        self.budget.spend(self.work(self.chain, games))
        (wins, losses), (up, down), chances = self.odds, self.moves, self.from_each
        for _ in range(games):
            chances = wins * chances[up] + losses * chances[down]
            self.chances.append(chances.item(self.chain.start))
        self.from_each = chances


def matrix_of(chain: Chain, rate: Fraction, budget: Budget) -> Matrix:
    budget.spend((chain.size + 1) ** 2 // 25)
    matrix = np.zeros((chain.size + 1, chain.size + 1))
    states = np.arange(chain.size)
    matrix[states, chain.win] = float(rate)
    matrix[states, chain.loss] = float(1 - rate)
    matrix[-1, -1] = 1
    return matrix


class Squaring:
    """For a long climb. `slip` is the relative error that the matrix's entries already have.

    Every square is scaled so that its rows add up to 1 again. Two chains whose chances differ by
    a factor of 1 ± e then differ after t steps by at most e√t (by their Hellinger distance), where
    plain rounding would allow e·t.
    """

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


class RandomBlocks:
    """For a climb too long for squaring: 10^25 games are played in about 2^BLOCK_SQUARES blocks.

    A block is a random number of games: before each, it ends with a small fixed chance. Where a
    block ends is a linear system that needs no subtraction, so it keeps its digits however long
    the block is. Billions of blocks then add up to a number of games that hardly varies.
    """

    def __init__(self, chain: Chain, rate: Fraction, games: int, budget: Budget) -> None:
        self.length = 1 << max(1, games.bit_length() - BLOCK_SQUARES)
        landing, slip = _block_ends(matrix_of(chain, rate, budget), 1 / self.length, budget)
        self.blocks = Squaring(chain, landing, budget, slip)

    def reach(self, share: float) -> tuple[int, int]:
        """The fewest and the most games that it can take for the chance to reach `share`."""
        low, high = self.blocks.reach(share, _STRAY)
        return self._games(low - 1, -1) if low > _FEWEST else 1, self._games(max(high, _FEWEST), 1)

    def _games(self, blocks: int, side: int) -> int:
        return (blocks + side * _SPREAD * (math.isqrt(blocks) + 1)) * self.length - blocks


def _block_ends(matrix: Matrix, ending: float, budget: Budget) -> tuple[Matrix, float]:
    """Where a block from each state ends, and the relative error of those chances."""
    size = len(matrix)
    budget.spend(size * size // 8)
    moves, lands = matrix * (1 - ending), np.eye(size) * ending
    roundings = size
    for state in reversed(range(size)):
        # Higher states are gone, and staying put is left out of the total rather than taken off.
        lower = np.flatnonzero(moves[state, :state])
        out = math.fsum([*moves[state, lower].tolist(), *lands[state, state:].tolist()])
        moves[state, lower] /= out
        lands[state] /= out
        earlier = np.flatnonzero(moves[:state, state])
        shares = moves[earlier, state, np.newaxis]
        budget.spend(10 + size * (len(earlier) + len(lower) + 20) // 1000)
        moves[np.ix_(earlier, lower)] += shares * moves[state, lower]
        lands[earlier] += shares * lands[state]
        roundings += len(earlier) + len(lower) + 1
    for state in range(size):
        lower = np.flatnonzero(moves[state, :state])
        lands[state] += moves[state, lower] @ lands[lower]
    # Each row changed is rounded at most four times, and moves any result by twice that.
    return lands, 10 * roundings * ROUNDING
