"""The best mixed strategies when two players choose at once and one's gain is the other's loss."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from flint import fmpq, fmpz

from deckodds.core.budget import Budget


class Solution(NamedTuple):
    """`mine` is how often I take each row, and `theirs` how often they take each column."""

    value: fmpq
    mine: list[fmpq]
    theirs: list[fmpq]


class MatrixGame:
    """I pick a row and they pick a column. The cell is my chance to win.

    With 1 added to every cell, their best mix is in proportion to the y >= 0 of greatest sum for
    which no row times y passes 1, and mine is the dual. The simplex method finds both. It works
    in whole numbers: each entry of the tableau stands for itself over the last pivot.

    >>> game = MatrixGame([[fmpq(1), fmpq(0)], [fmpq(0), fmpq(1, 2)]], Budget())
    >>> game.solution()
    Solution(value=1/3, mine=[1/3, 2/3], theirs=[1/3, 2/3])
    """

    def __init__(self, chances: Sequence[Sequence[fmpq]], budget: Budget) -> None:
        height, width = len(chances), len(chances[0])
        self._scales = [reduce(fmpz.lcm, (chance.q for chance in row)) for row in chances]
        self._tableau = [
            [(chance.p + chance.q) * (scale // chance.q) for chance in row] + [scale]
            for row, scale in zip(chances, self._scales, strict=True)
        ]
        self._tableau.append([fmpz(-1)] * width + [fmpz(0)])
        self._divisor = fmpz(1)
        # Variables are numbered: first their choices, then the slack in each of mine.
        self._in_column = list(range(width))
        self._in_row = list(range(width, width + height))
        while gaining := [column for column in range(width) if self._tableau[-1][column] < 0]:
            # The lowest number goes first (Bland's rule), so that ties cannot lead in a circle.
            column = min(gaining, key=self._in_column.__getitem__)
            row = self._tightest_row(column)
            budget.spend((height + 1) * (width + 1) * _work(self._tableau[row][column]))
            self._pivot(row, column)

    def value(self) -> fmpq:
        return fmpq(self._divisor, self._tableau[-1][-1]) - 1

    def solution(self) -> Solution:
        *rows, gains = self._tableau
        width, total = len(self._in_column), gains[-1]
        mine, theirs = [fmpq(0)] * len(rows), [fmpq(0)] * width
        for variable, row in zip(self._in_row, rows, strict=True):
            if variable < width:
                theirs[variable] = fmpq(row[-1], total)
        for variable, gain in zip(self._in_column, gains, strict=False):
            if variable >= width:
                mine[variable - width] = fmpq(gain * self._scales[variable - width], total)
        return Solution(self.value(), mine, theirs)

    def _tightest_row(self, column: int) -> int:
        """The row with the least ratio of its last entry to this column's."""
        rows = self._tableau
        best, *others = sorted(
            (row for row in range(len(self._in_row)) if rows[row][column] > 0),
            key=self._in_row.__getitem__,
        )
        for row in others:
            if rows[row][-1] * rows[best][column] < rows[best][-1] * rows[row][column]:
                best = row
        return best

    def _pivot(self, row: int, column: int) -> None:
        pivot_row = self._tableau[row]
        pivot = pivot_row[column]
        for entries in self._tableau:
            if entries is not pivot_row:
                factor = entries[column]
                entries[:] = [
                    (entry * pivot - factor * other) // self._divisor
                    for entry, other in zip(entries, pivot_row, strict=True)
                ]
                entries[column] = -factor
        pivot_row[column], self._divisor = self._divisor, pivot
        self._in_column[column], self._in_row[row] = self._in_row[row], self._in_column[column]


def _work(number: fmpz) -> int:
    """What one entry of this size costs to update, in the budget's states."""
    return 1 + int((number.bit_length() / 800) ** 1.4)
