"""Standings in which spaces may be all that parts the columns: a printout, or a typed list.

A name can hold spaces and numbers, so a row's figures are counted from its end.
"""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from deckodds.commands.swiss.flags import record_in
from deckodds.commands.swiss.standings.entries import (
    DROPPED,
    HEADER_LINES,
    RECORD,
    Entry,
    Line,
    points_in,
    rank_in,
    unbroken,
    unread,
)
from deckodds.core.errors import InputError
from deckodds.decks.formats.lines import tidy
from deckodds.tournament.pairing import Record

_FIGURE = re.compile(r"[-+<>]?[0-9][0-9.,]*%?")
_UNIT = re.compile(r"(?<=[0-9]) ?(?:pts?\.?|points?)(?!\w)|(?<=[0-9]) (?=%)", re.I)
_COMMA_AS_SEPARATOR = re.compile(r"[^\W\d],[0-9]|[0-9],[^\W\d]")
_TITLE = re.compile(r"\b(?:rounds?|standings|page|event|total|players|top)\b", re.I)
_POINTS_HEADINGS = ("points", "pts", "mp", "score", "punkte", "puntos")
_NAME_HEADINGS = ("name", "player", "participant", "spieler", "joueur", "jugador")


class _Row(NamedTuple):
    """`words` are those after the rank."""

    line: Line
    rank: int | None
    words: list[str]

    @property
    def figures(self) -> list[int]:
        """Where the numbers stand among the words, the last first."""
        return [at for at, word in enumerate(self.words) if _FIGURE.fullmatch(word)][::-1]

    @property
    def record(self) -> Record | None:
        """The first one, as the record of matches stands before that of games."""
        return next(filter(None, map(record_in, self.words)), None)


def read_printout(lines: list[Line]) -> list[Entry]:
    commas = 2 * sum(bool(_COMMA_AS_SEPARATOR.search(line.text)) for line in lines) > len(lines)
    rows = [_Row(line, None, _words(line.text, commas)) for line in lines]
    header: list[str] = []
    for at, row in enumerate(rows[:HEADER_LINES]):
        headings = [word.lower() for word in row.words]
        if set(headings) & set(_POINTS_HEADINGS) and set(headings) & set(_NAME_HEADINGS):
            header, rows = headings, [below for below in rows[at:] if below.words != row.words]
            break
    rows = [row for row in rows if row.words]
    players = _ranked(rows) or unbroken([(row.line, _unranked(row)) for row in rows])
    for row in players:
        if not row.figures and not row.record:
            raise unread(row.line)
    if len(players) < 2:
        return []
    column = _points_column(players, header)
    return [_entry(row, column, _columns_before_points(header)) for row in players]


def _words(text: str, commas: bool) -> list[str]:
    text = tidy(re.sub("[;|,]" if commas else "[;|]", " ", text))
    text = RECORD.sub(lambda found: f" {found[0].replace(' ', '')} ", _UNIT.sub("", text))
    words = (word.strip(',:"()') for word in text.split())
    return [word for word in words if word.strip("-–—=")]


def _is_text(word: str) -> bool:
    return not _FIGURE.fullmatch(word) and record_in(word) is None


def _ranked(rows: list[_Row]) -> list[_Row]:
    """The players, if their lines begin with rising ranks."""
    starts = list(_starts(rows))
    rising = sum(one <= other for (_, one), (_, other) in pairwise(starts))
    if len(starts) < 2 or 2 * rising < len(starts) or starts[-1][1] <= starts[0][1]:
        return []
    # A browser may put each cell on a line of its own. Otherwise lines between rows are footers.
    heights = [below - above for (above, _), (below, _) in pairwise(starts)]
    broken = 2 * heights.count(1) < len(heights)
    players = []
    for (at, rank), height in zip(starts, [*heights, max(heights)], strict=True):
        parts = rows[at : at + height] if broken else [rows[at]]
        players.append(_Row(rows[at].line, rank, [w for part in parts for w in part.words][1:]))
    return players


def _starts(rows: list[_Row]) -> Iterator[tuple[int, int]]:
    """Each line that begins a player, with the rank."""
    last = 0
    for at, row in enumerate(rows):
        rank = rank_in(row.words[0])
        if rank is None:
            continue
        if len(row.words) > 1:
            named = _is_text(row.words[1]) and (row.record or len(row.figures) > 1)
            begins = rank == last + 1 or named
        else:
            following = rows[at + 1].words[0] if at + 1 < len(rows) else "0"
            begins = rank == last + 1 and _is_text(following)
        if begins:
            last = rank
            yield at, rank


def _unranked(row: _Row) -> _Row | None:
    """The row if it is a player's: a name, if any, and then points or a record, or points first."""
    words = [word for word in row.words if not DROPPED.fullmatch(word)]
    if not words or _TITLE.search(row.line.text):
        return None
    scored = row.record or points_in(words[0]) is not None or not _is_text(words[-1])
    return row if scored else None


def _points_column(rows: list[_Row], header: list[str]) -> int | None:
    """Which figure from the end holds the points, or None to go by the records."""
    figures = [[row.words[at] for at in row.figures] for row in rows]
    columns: dict[int, list[Fraction]] = {}
    for column, cells in enumerate(zip(*figures, strict=False)):
        points = [found for found in map(points_in, cells) if found is not None]
        if len(points) == len(rows):
            columns[column] = points
    falling = [
        column
        for column, points in columns.items()
        if points == sorted(points, reverse=True) and points[0] > points[-1]
    ]
    if header and _figures_after_points(header) in falling:
        return _figures_after_points(header)
    if all(row.record for row in rows):
        return None
    if len(falling) == 1:
        return falling[0]
    if len(columns) == 1 and min(map(len, figures)) == 1:
        return 0
    for row in rows:
        if all(points_in(word) is None for word in row.words):
            raise unread(row.line)
    raise InputError(
        "it is not clear which numbers in the standings are the points",
        'paste the table with its header, or write a line for each player: "Name 12"',
        rows[0].line.place,
    )


def _heading_at(header: list[str], names: tuple[str, ...]) -> int:
    return next(at for at, heading in enumerate(header) if heading in names)


def _figures_after_points(header: list[str]) -> int:
    """Tiebreakers' headings may run to several words, but each has one per cent sign."""
    after = header[_heading_at(header, _POINTS_HEADINGS) + 1 :]
    return "".join(after).count("%") or len(after)


def _columns_before_points(header: list[str]) -> int:
    """How many stand between the name and the points, such as a draft's pod."""
    if not header:
        return 0
    between = header[_heading_at(header, _NAME_HEADINGS) : _heading_at(header, _POINTS_HEADINGS)]
    return sum(heading not in (*_NAME_HEADINGS, "match") for heading in between)


def _entry(row: _Row, column: int | None, before_points: int) -> Entry:
    words, record, points = row.words, row.record, None
    end = next((at for at, word in enumerate(words) if record_in(word)), len(words))
    if column is not None:
        at = row.figures[column]
        points = points_in(words[at])
        if at < end:
            end = at - sum(not _is_text(word) for word in words[max(at - before_points, 1) : at])
    elif record and end > 1 and words[end - 1] == str(record.points):
        end -= 1
    name = words[:end] or list(filter(_is_text, words))
    dropped = any(DROPPED.fullmatch(word) for word in words)
    return Entry(row.line.place, row.rank, " ".join(name), points, record, dropped)
