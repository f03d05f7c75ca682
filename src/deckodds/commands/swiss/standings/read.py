"""The players in pasted standings, whichever way they are laid out."""

from itertools import pairwise

from deckodds.commands.shared.pasted import written_lines
from deckodds.commands.swiss.flags import record_in
from deckodds.commands.swiss.standings.entries import Entry, Line, points_in
from deckodds.commands.swiss.standings.printout import read_printout
from deckodds.commands.swiss.standings.table import read_table
from deckodds.commands.swiss.standings.tally import read_tally
from deckodds.core.errors import InputError, LimitError

MOST_ROWS = 10_000

_HOW = 'paste the table with its header, or write "2 on 12 points, 8 on 9 points" and so on'


def read_standings(text: str) -> list[Entry]:
    """
    >>> [(e.rank, e.name, int(e.points)) for e in read_standings("1. Ann Lee 12\\n2. Bo 9")]
    [(1, 'Ann Lee', 12), (2, 'Bo', 9)]
    """
    lines = [Line(*line) for line in written_lines(text)]
    if len(lines) == 1:
        lines = [Line(lines[0].number, item) for item in _items(lines[0].text)]
    # A browser may give each cell a line of its own.
    _check_size(len(lines) // 10)
    tally = read_tally(lines)
    _check_size(sum(count for _, count in tally))
    entries = [entry for entry, count in tally for _ in range(count)]
    entries = entries or read_table(lines) or read_printout(lines)
    if len(entries) < 2:
        raise InputError("--standings holds no list of players with points or records", _HOW)
    _check_size(len(entries))
    _check_ranks(entries)
    return entries


def _check_size(players: int) -> None:
    if players > MOST_ROWS:
        raise LimitError(f"the standings have more than {MOST_ROWS:,} players")


def _items(line: str) -> list[str]:
    """A list on one line: "15, 12, 12", "5-0 4-1 4-1" or "Ann 15; Bo 12"."""
    for separator in ";,":
        if separator in line:
            return [item for item in line.split(separator) if item.strip()]
    parts = line.split()
    bare = all(points_in(part) is not None or record_in(part) for part in parts)
    return parts if bare else [line]


def _check_ranks(entries: list[Entry]) -> None:
    """Ranks show whether rows are missing or repeated. Tied players may share one."""
    ranked = [(entry.rank, entry) for entry in entries if entry.rank]
    if len(ranked) < len(entries):
        return
    if ranked[0][0] == 1:
        for (above, _), (rank, entry) in pairwise(ranked):
            if rank == 1 < above:
                raise InputError(
                    f"the ranks start again at {entry.place.label}",
                    "paste the standings of one division after one round",
                    entry.place,
                )
    seen = set()
    for expected, (rank, entry) in enumerate(sorted(ranked, key=lambda pair: pair[0]), 1):
        if rank > expected:
            raise InputError(
                f"the standings have no player ranked {expected}",
                "paste every row from the top; those far below the cut may be left off",
                entry.place,
            )
        if entry.name and (rank, entry.name) in seen:
            raise InputError(f"{entry.place.label} repeats a player", "remove it", entry.place)
        seen.add((rank, entry.name))
