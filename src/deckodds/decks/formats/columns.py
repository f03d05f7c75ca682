"""Columns pasted from a sheet or a page, with no header row to say what they hold."""

import csv
import re
from collections import Counter
from itertools import pairwise

from deckodds.core.cards import Deck
from deckodds.decks.formats import cells
from deckodds.decks.formats.kinds import kind_called
from deckodds.decks.formats.lines import tidy
from deckodds.decks.formats.markup import PRICE

_CARD = re.compile(r"[0-9]{1,3}[x×]? [^\W\d].*", re.I)
_NAME = re.compile(r"[^\W\d].*")
_PRICE = re.compile(PRICE, re.I)
_WIDE_GAP = re.compile(r" {3,}(?=[0-9]{1,3}[x×]? +[^\W\d]|side ?board|extra deck)", re.I)
_MOST_ROWS, _LONGEST = 300, 1000
_ENOUGH_ROWS = 5


def unfolded(lines: list[str]) -> list[tuple[int, str]] | None:
    """Each column below the one before, with the lines' own numbers. None for one column."""
    if len(lines) > _MOST_ROWS or any(len(line) > _LONGEST for line in lines):
        return None
    if by_tabs := _whole_cells(_rows(lines, "\t")):
        return by_tabs
    for rows in (*(_rows(lines, separator) for separator in "\t;,"), _spaced(lines)):
        starts = _starts(rows)
        if len(starts) < 2:
            continue
        edges = pairwise([0, *starts[1:], max(map(len, rows))])
        columns = [[[cell for cell in row[a:b] if cell] for row in rows] for a, b in edges]
        if _are_lists(columns, rows, starts):
            return [
                (number, " ".join(parts))
                for column in columns
                for number, parts in (*enumerate(column, 1), (0, []))
            ]
    return None


def _whole_cells(rows: list[list[str]]) -> list[tuple[int, str]] | None:
    """Where a row has two cells such as "4 Name", each column that has one is a list."""
    cards = [[at for at, cell in enumerate(row) if _CARD.fullmatch(cell)] for row in rows]
    has_bare_counts = any(row and cells.whole(row[0]) is not None for row in rows)
    if has_bare_counts or all(len(places) < 2 for places in cards):
        return None
    return [
        (number, "".join(row[at : at + 1]))
        for at in sorted({at for places in cards for at in places})
        for number, row in (*enumerate(rows, 1), (0, []))
    ]


def count_and_name(lines: list[str]) -> list[tuple[int, str]] | None:
    """For a table that says more of each card, such as its set: its lines with those two alone."""
    if len(lines) > _MOST_ROWS or any(len(line) > _LONGEST for line in lines):
        return None
    rows = [[cell for cell in row if cell] for row in _rows(lines, "\t")]
    cards = [row for row in rows if _count_and_name(row)]
    wide = [row for row in cards if len(row) > 2]
    if 2 * len(wide) <= len(cards):
        return None
    # Tabs may just stand for spaces, but then no cell has a space, and rows differ in length.
    is_even = len(wide) >= _ENOUGH_ROWS and len(set(map(len, cards))) == 1
    if not is_even and not any(" " in cell for row in wide for cell in row):
        return None
    return [(n, _count_and_name(row) or " ".join(row)) for n, row in enumerate(rows, 1)]


def _count_and_name(row: list[str]) -> str | None:
    for count, name in (row[:2], row[1::-1]) if len(row) > 1 else ():
        if cells.whole(count) is not None and cells.whole(name) is None:
            return f"{cells.whole(count)} {name}"
    return None


def has_names_in_cells(deck: Deck, lines: list[str]) -> bool:
    """Whether the deck's names are single cells, as when the others were read as a printing."""
    written = {tidy(cell) for line in lines for cell in line.split("\t")}
    named = [card for card, _ in deck.cards if written & {card.name, *card.aliases}]
    return 2 * len(named) > len(deck.cards)


def _rows(lines: list[str], separator: str) -> list[list[str]]:
    rows = (next(csv.reader([line], delimiter=separator), []) for line in lines)
    return [["" if _PRICE.fullmatch(cell) else cell for cell in map(tidy, row)] for row in rows]


def _spaced(lines: list[str]) -> list[list[str]]:
    return [[tidy(cell) for cell in _WIDE_GAP.split(line)] for line in lines]


def _starts(rows: list[list[str]]) -> list[int]:
    """The columns in which cards begin: as "4 Name", or as "4" beside "Name"."""
    cards = Counter(
        place
        for row in rows
        for place, (cell, beside) in enumerate(pairwise([*row, ""]))
        if _CARD.fullmatch(cell) or (cells.whole(cell) is not None and _NAME.fullmatch(beside))
    )
    return sorted(place for place, count in cards.items() if count > 1)


def _are_lists(columns: list[list[list[str]]], rows: list[list[str]], starts: list[int]) -> bool:
    for column in columns:
        for parts in column:
            if len(parts) > 2 or (len(parts) == 2 and _CARD.fullmatch(parts[0])):
                return False
    pairs = [parts[1] for parts in columns[1] if len(parts) == 2]
    if not pairs or not any("".join(row[starts[1] - 1 : starts[1]]) for row in rows):
        return True
    # With no empty column between them, a count and a name could be a cost and a type.
    is_type = any(kind_called(word) for cell in pairs for word in cell.lower().split()[-1:])
    return len(set(pairs)) == len(pairs) >= _ENOUGH_ROWS and not is_type
