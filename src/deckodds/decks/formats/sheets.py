"""CSV and TSV from a spreadsheet or a collection manager."""

import csv
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from deckodds.core.cards import Card
from deckodds.core.errors import InputError
from deckodds.core.names import words
from deckodds.decks.formats import cells, digimon, magic, onepiece
from deckodds.decks.formats.headers import header
from deckodds.decks.formats.kinds import typed
from deckodds.decks.formats.lines import line_place, tidy
from deckodds.decks.formats.listing import Listing, Row
from deckodds.decks.formats.zones import MAIN, zone_called

# The headings that each column goes by, the surest first.
_HEADINGS = {
    "count": "count, quantity, qty, copies, amount, quantityx, card count, number of copies, "
    "main qty, main count, anzahl, quantite, cantidad, number, num, no, n, #",
    "name": "name, card name, cardname, card, cards, karte, nom, carte, nombre, carta, title",
    "cost": "mana value, manavalue, mv, cmc, cost, mana cost, manacost, mana",
    "type": "type, types, type line, card type, card types, supertype",
    "stage": "stage",
    "tags": "tags, tag",
    "category": "category, categories, role, roles",
    "makes": "makes, produces, produced mana",
    "id": "card number, card no, card id, card code, code, id, number",
    "zone": "zone, board, section",
}
# Columns that mark the cards of a zone. Each heading may also begin with "is" or "in".
_MARKS = {
    "sideboard": "sideboard, sideboarded, side board, side, side deck, sb, sideboard qty, sb qty",
    "maybeboard": "maybeboard, maybe",
    "commander": "commander",
    "companion": "companion",
    "extra deck": "extra deck",
}
_HEADINGS |= {
    zone: ", ".join(
        start + name for name in names.split(", ") for start in ("", "is ", "is", "in ")
    )
    for zone, names in _MARKS.items()
}
_UNHEADED = ("count", "name", "cost", "type", "tags", "makes")
_MAGIC_HEADINGS = {"scryfall id", "tradelist count", "multiverse id", "mana value", "cmc"}
_SEPARATORS = "\t;,|"
_TOP = 40
_YES = ("true", "t", "yes", "y", "x", "1", "1.0", "✓", "✔", "wahr", "ja", "vrai", "oui", "sí")
_TOTALS = (("total",), ("totals",), ("sum",), ("subtotal",), ("total", "cards"))
_TAG_BREAK = re.compile("[,;|]")


class Layout(NamedTuple):
    """`line` is the header's line, or 0 if there is none."""

    separator: str
    line: int
    headings: list[str]
    columns: dict[str, int]


def layout(lines: list[str]) -> Layout | None:
    """How the table is laid out, if these lines are one."""
    written = ((number, line) for number, line in enumerate(lines, 1) if line.strip(" \t,;"))
    top = [(number, line[:4000]) for number, line in islice(written, _TOP)]
    lacking = None
    for number, line in top:
        for separator in filter(line.__contains__, _SEPARATORS):
            headings = _headings(_cells(line, separator))
            columns = _columns(headings)
            if "name" in columns and "count" in columns:
                return Layout(separator, number, headings, columns)
            # With one heading, a line of tabs could be a title: "Name", a tab and the deck's name.
            headed = len(columns) > 1 or ("name" in columns and separator != "\t")
            if number == top[0][0] and headed and columns.keys() & {"name", "count"}:
                lacking = "count" if "name" in columns else "name"
    if lacking:
        raise InputError(
            f"the table has no column of {lacking}s",
            f'head one with "{lacking}"',
            line_place(*top[0]),
        )
    return _unheaded([line for _, line in top])


def _cells(line: str, separator: str) -> list[str]:
    return [tidy(cell) for cell in next(csv.reader([line], delimiter=separator), [])]


def _headings(row: list[str]) -> list[str]:
    return [" ".join(words(cell)) for cell in row]


def _columns(headings: list[str]) -> dict[str, int]:
    columns = {}
    for column, names in _HEADINGS.items():
        if name := next((name for name in names.split(", ") if name in headings), None):
            columns[column] = headings.index(name)
    return columns


def _unheaded(lines: list[str]) -> Layout | None:
    """With no header, more than two columns are read only in the usual order."""
    for separator in "\t;,":
        rows = [_cells(line.rstrip(separator), separator) for line in lines]
        counted = [row for row in rows if len(row) > 1 and cells.whole(row[0]) is not None]
        wide = [row for row in counted if len(row) > 2]
        if not wide or 2 * len(counted) <= len(rows):
            continue
        if all(not row[2] or cells.whole(row[2]) is not None for row in wide) and not any(
            row[1].isdigit() for row in counted
        ):
            columns = {column: place for place, column in enumerate(_UNHEADED)}
            return Layout(separator, 0, list(_UNHEADED), columns)
        if separator != "\t":  # Tabs may just stand for spaces.
            raise InputError(
                "this table has no header row, so it is not clear what its columns hold",
                f'add one, such as "{separator.join(_UNHEADED)}"',
            )
    return None


def read(lines: list[str], layout: Layout) -> Listing:
    listing = Listing(format="TSV" if layout.separator == "\t" else "CSV")
    if not _MAGIC_HEADINGS.isdisjoint(layout.headings):
        listing.games.add("magic")
    for number, line in enumerate(lines[: max(layout.line - 1, 0)], 1):
        if (text := tidy(line).strip(',;" ')) and not text.lower().startswith("sep="):
            listing.skip(number, text, "above the header")
            listing.title = listing.title or text
    _warn_of_doubt(listing, layout)
    zone = MAIN
    rows = list(_rows(lines, layout))
    side_counts = _counts_sideboard(rows, layout)
    for number, row in rows:
        text = ", ".join(filter(None, row))
        cell = {column: "".join(row[at : at + 1]) for column, at in layout.columns.items()}
        side = cells.whole(cell.pop("sideboard")) if side_counts else None
        if side and cell["name"] and words(cell["name"]) not in _TOTALS:
            listing.add(_placed(_row(cell, side, lines, number), "sideboard", cell, lines))
            if not cell["count"].strip("0"):
                continue
        copies = cells.whole(cell["count"])
        if not text.strip("-:, ") or (copies is None and _headings(row) == layout.headings):
            continue
        # A row that holds only a zone's name heads the rows below it.
        if (found := header(text[:100])) and found.zone and not (copies and cell["name"]):
            zone = found.zone.name
        elif words(cell["count"]) in _TOTALS or words(cell["name"]) in _TOTALS:
            listing.skip(number, text, "a total")
        elif not cell["name"] or not cell["count"]:
            listing.skip(number, text, "no count" if cell["name"] else "no name")
        elif any(row[len(layout.headings) :]):
            raise _bad(lines, number, "has more cells than the header", "put the name in quotes")
        elif copies is None:
            cause = f'has the count "{cell["count"][:40]}"'
            raise _bad(lines, number, cause, "write a whole number, such as 4")
        else:
            listing.add(_placed(_row(cell, copies, lines, number), zone, cell, lines))
            listing.kinds |= cells.types(cell.get("type", ""))
    return listing


def _counts_sideboard(rows: list[tuple[int, list[str]]], layout: Layout) -> bool:
    """Whether the sideboard's column holds numbers of copies, and not yes or no."""
    at = layout.columns.get("sideboard")
    if at is None:
        return False
    return any((cells.whole("".join(row[at : at + 1])) or 0) > 1 for _, row in rows)


def _warn_of_doubt(listing: Listing, layout: Layout) -> None:
    heading = layout.headings[layout.columns["count"]]
    if heading in ("number", "num", "no", "n", "#"):
        listing.warnings.append(
            f'The column "{heading}" was taken to count copies. Head it "count" to say so.'
        )
    if layout.headings.count(heading) > 1:
        raise InputError(
            f'line {layout.line} has two columns called "{heading}"', "rename or remove one"
        )


def _rows(lines: list[str], layout: Layout) -> Iterator[tuple[int, list[str]]]:
    """Each row with the number of its first line. A quoted cell may run over several."""
    reader = csv.reader(
        (line.strip(" ") + "\n" for line in lines[layout.line :]),
        delimiter=layout.separator,
        skipinitialspace=True,
    )
    number = layout.line + 1
    try:
        for row in reader:
            # A quote left open swallows the rows below it.
            if any(_has_row(cell, layout) for cell in row if "\n" in cell):
                raise csv.Error
            yield number, [tidy(cell) for cell in row]
            number = layout.line + reader.line_num + 1
    except csv.Error:
        raise _bad(lines, number, "opens a quote that it does not close", "close it") from None


def _has_row(cell: str, layout: Layout) -> bool:
    at = layout.columns["count"]
    rows = (line.split(layout.separator) for line in cell.split("\n")[1:])
    return any(len(row) > 1 and "".join(row[at : at + 1]).strip().isdigit() for row in rows)


def _row(cell: dict[str, str], copies: int, lines: list[str], number: int) -> Row:
    cost = cell.get("cost", "")
    # In Digimon and One Piece, only its number tells a card from another of the same name.
    name, printed = cell["name"], cell.get("id", "")
    if printed not in name and (digimon.NUMBER.match(printed) or onepiece.NUMBER.match(printed)):
        name += f" {printed}"
    card = Card(name, cells.cost(cost), mana_cost=cells.mana_cost(cost))
    if made := cell.get("makes", "").strip("-–"):
        if (makes := cells.makes(made)) is None:
            raise _bad(lines, number, f'makes "{made[:40]}"', "write letters from WUBRGC")
        card = replace(card, makes=makes)
    card = typed(card, cells.types(f"{cell.get('type', '')} {cell.get('stage', '')}"))
    row = Row(number, card, copies)
    if card.cost is None and any(map(str.isdigit, cost)):
        text = cost[:40]
        row.doubt = f'The cost "{text}" on line {number} is no whole number, so it is left unknown.'
    return row


def _placed(row: Row, zone: str, cell: dict[str, str], lines: list[str]) -> Row:
    row.zone = zone
    if name := cell.get("zone"):
        if not (named := zone_called(name)):
            cause = f'has the zone "{name[:40]}"'
            raise _bad(lines, row.line, cause, "write main, sideboard, commander or maybeboard")
        row.zone = named
    for flag in _MARKS:
        if cell.get(flag, "").lower() in (*_YES, flag):
            row.zone = flag
    magic.categorise(row, _TAG_BREAK.split(f"{cell.get('tags', '')},{cell.get('category', '')}"))
    return row


def _bad(lines: list[str], number: int, cause: str, hint: str) -> InputError:
    return InputError(f"line {number} {cause}", hint, line_place(number, lines[number - 1]))
