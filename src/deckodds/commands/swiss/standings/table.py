"""Standings with a header, and with tabs, commas or the like between their cells."""

import re

from deckodds.commands.shared.pasted import SEPARATORS, cells_of
from deckodds.commands.swiss.standings.entries import (
    DROPPED,
    HEADER_LINES,
    Entry,
    Line,
    points_in,
    rank_in,
    record_within,
    unbroken,
    unread,
)
from deckodds.core.errors import InputError
from deckodds.core.names import words
from deckodds.tournament.pairing import Record

# The headings that each column goes by, the surest first.
_HEADINGS = {
    "rank": "rank, ranking, place, placing, standing, position, pos, rang, platz, #, no",
    "name": "name, player, player name, players, participant, user name, username, full name, "
    "display name, last name, team, spieler, joueur, nom, jugador, nombre",
    "first": "first name",
    "points": "match points, points, win points, total points, mp, pts, score, punkte, puntos",
    "record": "match record, record, match w l t, match w l d, w l d, w l t, w l, "
    "win loss tie record, win loss tie",
    "wins": "match wins, wins, won, w",
    "losses": "match losses, losses, lost, l",
    "draws": "match draws, draws, ties, drawn, d, t",
    "byes": "byes",
    "drop": "drop round, dropped, drop",
}
_NOT_DROPPED = ("", "-", "0", "no", "n", "false", "n/a")
_REMARK = re.compile(r"\([^()]*\)")


def read_table(lines: list[Line]) -> list[Entry]:
    """The rows under a header, if tabs or marks part the cells and every player has one line."""
    for at, line in enumerate(lines[:HEADER_LINES]):
        for separator in SEPARATORS:
            header = cells_of(line.text, separator)
            columns = _columns(header)
            scored = columns.keys() & {"points", "record"} or columns.keys() >= {"wins", "losses"}
            if len(header) > 1 and scored:
                return _table_rows(lines[at + 1 :], separator, header, columns)
    return []


def _heading(cell: str) -> str:
    return " ".join(words(_REMARK.sub("", cell)))


def _columns(cells: list[str]) -> dict[str, int]:
    headings = list(map(_heading, cells))
    columns = {}
    for column, names in _HEADINGS.items():
        known = [name for name in names.split(", ") if name in headings]
        if known:
            columns[column] = headings.index(known[0])
    return columns


def _table_rows(
    lines: list[Line], separator: str, header: list[str], columns: dict[str, int]
) -> list[Entry]:
    rows: list[tuple[Line, Entry | None]] = []
    for line in lines:
        cells = cells_of(line.text, separator)
        if cells == header:
            continue
        if any(cells[len(header) :]) and separator == ",":
            message = f"line {line.number} has more cells than the header"
            raise InputError(message, "put a name that has a comma in quotes", line.place)
        cell = {column: "".join(cells[at : at + 1]) for column, at in columns.items()}
        if _heading(cell.get("name") or cells[0]) not in ("total", "totals", "sum", "average"):
            rows.append((line, _table_entry(line, cell, cells)))
    read = sum(entry is not None for _, entry in rows)
    if separator == "\t" and 2 * read <= len(rows):
        # A browser breaks the lines of some tables' cells.
        return []
    for line, entry in rows:
        # Even below the last player that was read, a rank and a name are not a footer.
        cells = [cell for cell in cells_of(line.text, separator) if cell]
        if entry is None and len(cells) > 1 and rank_in(cells[0]):
            raise unread(line)
    return unbroken(rows)


def _table_entry(line: Line, cell: dict[str, str], cells: list[str]) -> Entry | None:
    points, record = points_in(cell.get("points", "")), record_within(cell.get("record", ""))
    parts = [points_in(cell.get(column, "")) for column in ("wins", "losses", "draws", "byes")]
    wins, losses, draws, byes = (int(part or 0) for part in parts)
    if record is None and parts[0] is not None and parts[1] is not None:
        record = Record(wins, losses, draws)
    if record is not None:
        record = record._replace(wins=record.wins + byes)
    if points is None and record is None:
        return None
    name = f"{cell.get('first', '')} {cell.get('name', '')}".strip()
    marked = any(DROPPED.search(text) for text in cells if text != name)
    dropped = marked or cell.get("drop", "").lower() not in _NOT_DROPPED
    return Entry(line.place, rank_in(cell.get("rank", "")), name, points, record, dropped)
