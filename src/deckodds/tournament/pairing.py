"""A Swiss field as its numbers of players on each total of points, and how a round is paired."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple, TypeAlias

# Each total of points with its number of players, highest first.
Field: TypeAlias = tuple[tuple[int, int], ...]
# The points of the two players at a table, higher first.
Table: TypeAlias = tuple[int, int]

WIN, DRAW = 3, 1


class Record(NamedTuple):
    wins: int = 0
    losses: int = 0
    draws: int = 0

    @property
    def rounds(self) -> int:
        return self.wins + self.losses + self.draws

    @property
    def points(self) -> int:
        return WIN * self.wins + DRAW * self.draws

    def __str__(self) -> str:
        return f"{self.wins}-{self.losses}" + (f"-{self.draws}" if self.draws else "")


class Pairings(NamedTuple):
    """How many tables there are of each kind, from the top, and the points of who has the bye."""

    tables: dict[Table, int]
    bye: int | None

    def opponents(self, points: int) -> dict[int | None, int]:
        """How many of the players on these points meet each total. None stands for the bye."""
        found: dict[int | None, int] = {}
        for (high, low), count in self.tables.items():
            if high == low == points:
                found[points] = 2 * count
            elif points in (high, low):
                found[high + low - points] = count
        if self.bye == points:
            found[None] = 1
        return found

    def without(self, points: int, opponent: int | None) -> "Pairings":
        """Everybody but one player on these points and their opponent."""
        if opponent is None:
            return Pairings(self.tables, None)
        tables, table = dict(self.tables), table_of(points, opponent)
        tables[table] -= 1
        if not tables[table]:
            del tables[table]
        return Pairings(tables, self.bye)


def table_of(points: int, opponent: int) -> Table:
    return max(points, opponent), min(points, opponent)


def field_of(players: Mapping[int, int]) -> Field:
    return tuple(sorted(((points, n) for points, n in players.items() if n), reverse=True))


def pair(field: Field) -> Pairings:
    """Pair the players down the list.

    >>> pair(((6, 3), (3, 6), (0, 2)))
    Pairings(tables={(6, 6): 1, (6, 3): 1, (3, 3): 2, (3, 0): 1}, bye=0)
    """
    tables: dict[Table, int] = {}
    waiting = None
    for points, players in field:
        if waiting is not None:
            tables[waiting, points] = 1
            players -= 1
        if players > 1:
            tables[points, points] = players // 2
        waiting = points if players % 2 else None
    return Pairings(tables, waiting)


def share_of_places(places: int, tied: int) -> Fraction:
    """One player's chance when so many are tied for the places that are left, which may be none."""
    return Fraction(min(max(places, 0), tied), tied)


def usual_rounds(players: int) -> int:
    """As in Appendix E of the Magic Tournament Rules, which allows 4 or 5 for 9 to 16 players.

    >>> [usual_rounds(players) for players in (8, 9, 64, 65, 226, 227, 409, 410, 2000)]
    [3, 4, 6, 7, 8, 9, 9, 10, 10]
    """
    largest_fields = (2, 4, 8, 16, 32, 64, 128, 226, 409)
    return 1 + sum(players > largest for largest in largest_fields)
