"""A table of win rates, typed on one line or saved from a spreadsheet, with or without names."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import takewhile
from os import PathLike
from typing import NamedTuple

from deckodds.commands.lineup.request import Rows
from deckodds.commands.shared.pasted import SEPARATORS, cells_of, pasted_text, written_lines
from deckodds.core.digits import counted
from deckodds.core.errors import DeckOddsError, InputError, LimitError, Place
from deckodds.core.names import words
from deckodds.decks.formats.lines import tidy
from deckodds.language.numbers import as_written, parse_rate

MOST_DECKS = 5

_FLAG = "--matchups"
_EXAMPLE = 'write a row for each of your decks, such as "60%, 45%; 35%, 70%"'
_MOST_LINES = 200
_NUMBER = re.compile(r"'?[-+−]?[.,]?[0-9][0-9.,]*(?:[eE][-+]?[0-9]+| ?/ ?[0-9]+)? ?%?")
_NAME_AND_COLON = re.compile(r"([^:]+): ?(.+)")
_GAMES_PLAYED = re.compile(r"(?<=%) ?\([^()]*\)$")
# The words that head a row or a column which is no deck's.
_SUMMARIES = {
    *("average", "avg", "mean", "total", "totals", "overall", "sum", "win", "rate", "winrate"),
    *("games", "matches", "played", "note", "notes", "comment", "comments", "remark", "remarks"),
}
_BLANKS = ("", "-", "–", "—", "x", "X", "n/a", "N/A")


class Matchups(NamedTuple):
    """`rates[mine][theirs]` is my chance in one game. `notes` say how the table was read."""

    mine: list[str]
    theirs: list[str]
    rates: list[list[Fraction]]
    notes: list[str]


class _Row(NamedTuple):
    """`label` says where it stands: "line 3" in a file, "row 2" on one line."""

    label: str
    cells: list[str]

    @property
    def place(self) -> Place:
        return Place.whole(", ".join(self.cells).strip(", "), self.label)


def read_matchups(source: str | PathLike[str] | Rows, *, files: bool) -> Matchups:
    """
    >>> read_matchups(", Aggro, Combo; Mage, 60, 45; Rogue, 35, 70", files=False)[:2]
    (['Mage', 'Rogue'], ['Aggro', 'Combo'])
    """
    if isinstance(source, str | PathLike):
        rows = _split(pasted_text(source, _FLAG, files=files))
    else:
        rows = _given_apart(source)
    notes: list[str] = []
    header, body = _header_and_body(rows, notes)
    mine, body = _named_rows(body)
    theirs = _column_names(header, body)
    kept = [column for column, name in enumerate(theirs) if not _is_summary(name)]
    notes += [f'The column "{name}" is left out' for name in theirs if _is_summary(name)]
    if not kept:
        raise InputError(f"{_FLAG} holds no win rates", _EXAMPLE)
    if max(len(mine), len(kept)) > MOST_DECKS:
        raise LimitError(
            f"a lineup has at most {MOST_DECKS} decks: this table is {len(mine)} by {len(kept)}",
            "keep only the decks that each of you brings",
        )
    body = [_Row(row.label, [row.cells[column] for column in kept]) for row in body]
    theirs = [theirs[column] for column in kept]
    return Matchups(mine, theirs, _rates(body, mine, theirs, notes), notes)


def _split(text: str) -> list[_Row]:
    lines = [(f"line {number}", line) for number, line in written_lines(text)]
    if len(lines) == 1:
        parts = written_lines(lines[0][1].replace(";", "\n"))
        lines = [(f"row {number}", part) for number, part in parts]
    _check_size(len(lines))
    lines = [(label, line.rstrip("; ")) for label, line in lines]
    readings = [
        [_Row(label, _cells(line, separator)) for label, line in lines]
        for separator in (*SEPARATORS, " ")
    ]
    # The right separator is the one that leaves the most numbers whole.
    return max(readings, key=lambda rows: sum(_count_rates(row) for row in rows))


def _cells(line: str, separator: str) -> list[str]:
    """A site may put the number of games after a rate: 60% (120)."""
    return [_GAMES_PLAYED.sub("", cell) for cell in cells_of(line, separator)]


def _given_apart(source: Rows) -> list[_Row]:
    if not isinstance(source, Sequence) or not all(
        isinstance(row, Sequence) and not isinstance(row, str) for row in source
    ):
        raise InputError("matchups must be text, a path, or a list of rows that are lists")
    _check_size(max([len(source), *map(len, source)]))
    return [_Row(f"row {n}", list(map(_as_text, row))) for n, row in enumerate(source, 1)]


def _as_text(cell: object) -> str:
    return str(as_written(cell)) if isinstance(cell, float) and 0 < cell < 1 else tidy(str(cell))


def _check_size(lines: int) -> None:
    if lines > _MOST_LINES:
        raise LimitError(f"a lineup has at most {MOST_DECKS} decks, and this table is far larger")


def _is_rate(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def _is_name(cell: str) -> bool:
    return cell not in _BLANKS and not _is_rate(cell)


def _count_rates(row: _Row) -> int:
    """A number with a comma in it counts for less, as it may be two: 60,45."""
    cells = [cell.rpartition(":")[2].strip() for cell in row.cells]
    return sum(_is_rate(cell) and cell.count(",") <= 1 and cell[-1] != "," for cell in cells)


def _is_summary(name: str) -> bool:
    return bool(words(name)) and set(words(name)) <= _SUMMARIES


def _header_and_body(rows: list[_Row], notes: list[str]) -> tuple[_Row | None, list[_Row]]:
    """The body runs from the first row of rates to the last. The header is the line above it."""
    with_rates = [n for n, row in enumerate(rows) if _count_rates(row)]
    if not with_rates:
        raise InputError(f"{_FLAG} holds no win rates", _EXAMPLE)
    first, last = with_rates[0], with_rates[-1]
    header = rows[first - 1] if first else None
    body, left_out = [], [*rows[: max(first - 1, 0)], *rows[last + 1 :]]
    if header and sum(map(bool, header.cells)) == 1 and _count_rates(rows[first]) > 1:
        left_out, header = [*left_out, header], None
    for row in rows[first : last + 1]:
        if _is_summary(next(filter(None, row.cells), "")) or (header and row.cells == header.cells):
            left_out.append(row)
        else:
            body.append(row)
    for row in rows[last + 1 :]:
        # A line of several cells is more likely a deck whose rates are missing than a footnote.
        if sum(map(bool, row.cells)) > 1 and len(row.cells) == len(rows[last].cells):
            raise InputError(f"{row.label} holds no win rates", _EXAMPLE, row.place)
    notes += [f'{row.label.capitalize()} is left out: "{row.place.text[:40]}"' for row in left_out]
    if not body:
        raise InputError(f"{_FLAG} holds no win rates", _EXAMPLE)
    return header, body


def _named_rows(body: list[_Row]) -> tuple[list[str], list[_Row]]:
    """My decks' names, and their rows with nothing but rates."""
    margin = min(len(list(takewhile(lambda cell: not cell, row.cells))) for row in body)
    width = max(n for row in body for n, cell in enumerate(row.cells, 1) if cell)
    # Among names, a first cell such as "X" is a name too, and not a blank.
    has_names = any(_is_name(row.cells[margin]) for row in body if row.cells[margin:])
    names, rows = [], []
    for number, row in enumerate(body, 1):
        name, cells = f"My deck {number}", row.cells[margin:width]
        # Spaces as separators cut a name of several words into cells.
        leading = list(takewhile(_is_name, cells))
        if has_names and cells[:1] in (["X"], ["x"]):
            leading = cells[:1]
        cells = cells[len(leading) :]
        if leading:
            name = " ".join(leading).removesuffix(":")
            found = _NAME_AND_COLON.fullmatch(name)
            if found and _is_rate(found[2]):
                name, cells = found[1], [found[2], *cells]
        names.append(name)
        rows.append(_Row(row.label, cells))
    for row, whole in zip(rows, body, strict=True):
        if len(row.cells) != len(rows[0].cells) or not row.cells:
            raise InputError(
                f"{row.label} has {counted(len(row.cells), 'rate')}, "
                f"but {rows[0].label} has {len(rows[0].cells)}",
                "give every row a rate against each of their decks",
                whole.place,
            )
    return names, rows


def _column_names(header: _Row | None, body: list[_Row]) -> list[str]:
    width = len(body[0].cells)
    if header is None:
        return [f"Their deck {number}" for number in range(1, width + 1)]
    names = [name for name in header.cells if name]
    # One more is the corner, which heads my decks' names. It is the table's first column.
    has_corner = len(names) == width + 1 and header.cells[0] == names[0]
    if len(names) != width and not has_corner:
        raise InputError(
            f"{header.label} names {counted(len(names), 'deck')}, "
            f"but the rows below it have {counted(width, 'rate')}",
            "name each of their decks once, with commas between the names",
            header.place,
        )
    return names[-width:]


def _rates(
    body: list[_Row], mine: list[str], theirs: list[str], notes: list[str]
) -> list[list[Fraction]]:
    written = [cell.lstrip("'+").replace(",", ".") for row in body for cell in row.cells]
    in_per_cent = _are_per_cents([cell for cell in written if cell not in _BLANKS])
    if in_per_cent:
        notes.append("The numbers are read as per cents")
    rates = []
    for row, my_deck in zip(body, mine, strict=True):
        found = []
        for cell, their_deck in zip(row.cells, theirs, strict=True):
            if cell not in _BLANKS:
                text = cell.lstrip("'+").replace(",", ".") + ("%" if in_per_cent else "")
                found.append(_rate(text, f"{my_deck} against {their_deck}", row))
            elif words(my_deck) == words(their_deck):
                notes.append(f"The mirror of {my_deck} is blank, and is taken as 50%")
                found.append(Fraction(1, 2))
            else:
                message = f"{my_deck} against {their_deck} has no win rate"
                raise InputError(message, "write 50% for an even matchup", row.place)
        rates.append(found)
    return rates


def _are_per_cents(cells: list[str]) -> bool:
    """Whether all are bare numbers that cannot be chances, such as 60 and 45."""
    try:
        numbers = [float(cell) for cell in cells]
    except ValueError:
        return False
    return any(numbers) and not any(0 < number < 2 for number in numbers)


def _rate(text: str, matchup: str, row: _Row) -> Fraction:
    try:
        return parse_rate(text, "the rate")
    except DeckOddsError as error:
        message = f"{matchup}: {error.message.replace('the rate takes a rate', 'a rate is needed')}"
        raise type(error)(message, error.hint, row.place) from None
