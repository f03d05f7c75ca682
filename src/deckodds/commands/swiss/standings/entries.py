"""A player's row in the standings, and how ranks, points and records are written."""

import re
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple, Protocol, TypeVar

from deckodds.commands.swiss.flags import record_in
from deckodds.core.errors import InputError, Place
from deckodds.decks.formats.lines import line_place, tidy
from deckodds.tournament.pairing import Record

# A header is looked for in this many lines from the top.
HEADER_LINES = 60
RECORD = re.compile(r"(?<![\w./-])[0-9]{1,2}(?: ?[-–—/] ?[0-9]{1,2}){1,2}(?![0-9./%-])")
# It stands alone, or straight after a record.
DROPPED = re.compile(r"(?:^|(?<=[0-9)]) ?)[(\[]?(?:drop|dropped|dq|disqualified)[)\]]?$", re.I)

_RANK = re.compile(r"'?[#T=+]?([0-9]{1,5})(?:[.,]00?|\.|\)|st|nd|rd|th)?", re.I)
_POINTS = re.compile(r"'?\+?([0-9]{1,3}(?:[.,][05]0?)?) ?(?:pts?\.?|points?)?", re.I)


class Entry(NamedTuple):
    """One player's row. It has points, a record or both."""

    place: Place
    rank: int | None
    name: str
    points: Fraction | None
    record: Record | None
    dropped: bool = False


class Line(NamedTuple):
    number: int
    text: str

    @property
    def place(self) -> Place:
        return line_place(self.number, tidy(self.text))


class _Ranked(Protocol):
    @property
    def rank(self) -> int | None: ...


Player = TypeVar("Player", bound=_Ranked)


def points_in(text: str) -> Fraction | None:
    found = _POINTS.fullmatch(text)
    return Fraction(found[1].replace(",", ".")) if found else None


def rank_in(text: str) -> int | None:
    found = _RANK.fullmatch(text)
    return int(found[1]) if found else None


def record_within(text: str) -> Record | None:
    found = RECORD.search(text)
    return record_in(found[0]) if found else None


def unbroken(rows: list[tuple[Line, Player | None]]) -> list[Player]:
    """The players. Other lines may stand around them, or between ranks that follow each other."""
    read = [(at, player) for at, (_, player) in enumerate(rows) if player]
    for (above, one), (below, other) in pairwise(read):
        if below > above + 1 and not (one.rank and other.rank in (one.rank + 1, 1)):
            raise unread(rows[above + 1][0])
    return [player for _, player in read]


def unread(line: Line) -> InputError:
    message = f"line {line.number} has no points or record that can be read"
    return InputError(message, "correct the line, or remove it", line.place)
