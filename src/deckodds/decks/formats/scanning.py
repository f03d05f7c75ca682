"""Sorts the lines of a text list into cards, headers and the rest."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from deckodds.core import limits
from deckodds.core.cards import Card, Entry, total
from deckodds.core.errors import LimitError, Place
from deckodds.decks.formats import inline
from deckodds.decks.formats.headers import Header, header, zone_called
from deckodds.decks.formats.lines import card_line, has_count_last, line_place, tidy

# No card's line is longer, and the patterns that read one are then never slow.
LONGEST = 400
_MOST_LINES = 3 * limits.DECK_CARDS
_YEARS = range(1993, 2100)
_BULLETS = ("* ", "- ", "• ")
_COMMENTS = ("//", "#")
_TWO_CELLS = re.compile(r'"?[0-9]+"? *[,;]|.*[,;\t] *"?[0-9]+"?$')
_ZONE_PREFIXES = ("sideboard", "commander", "companion", "leader")


@dataclass(slots=True)
class Line:
    """`gap` says that a blank line came before it, and `zone` is from a prefix such as `SB:`."""

    number: int
    text: str
    gap: bool
    entries: tuple[Entry, ...] = ()
    header: Header | None = None
    zone: str | None = None

    @property
    def is_comment(self) -> bool:
        return self.text.startswith(_COMMENTS)


def scan(lines: list[str]) -> list[Line]:
    written = list(islice(_written(lines), _MOST_LINES + 1))
    count_last = 2 * sum(_ends_in_count(lines[line.number - 1]) for line in written) > len(written)
    listed = 0
    for place, line in enumerate(written):
        if len(line.text) <= LONGEST:
            _sort(line, lines[line.number - 1], count_last)
        listed += total(line.entries)
        if listed > 2 * limits.DECK_CARDS:
            return written[: place + 1]  # Far enough for the limit to refuse it.
    if len(written) > _MOST_LINES:
        raise LimitError(f"a list has at most {_MOST_LINES:,} lines that are not blank")
    # "2024 Worlds" is a title, where the rest is a list of the usual size.
    if len(written) > 2 and (year := total(written[0].entries)) in _YEARS and listed - year < 300:
        written[0].entries = ()
    _find_counted_headers(written)
    return written


def _written(lines: list[str]) -> Iterator[Line]:
    gap = False
    for number, raw in enumerate(lines, 1):
        # A spreadsheet pads its rows with separators, and quotes a cell that holds one.
        text = tidy(raw).strip(",; ")
        if text[:1] == text[-1:] == '"' and '"' not in text[1:-1].replace('""', ""):
            text = text[1:-1].replace('""', '"').strip()
        if text.strip("-=_*~`#/ "):
            yield Line(number, text, gap)
            gap = False
        else:
            gap = True


def _ends_in_count(raw: str) -> bool:
    text = tidy(raw[:LONGEST])
    return has_count_last(text) or (not text.lstrip('"')[:1].isdigit() and bool(_two_cells(raw)))


def _sort(line: Line, raw: str, count_last: bool) -> None:
    text = line.text[2:] if line.text.startswith(_BULLETS) else line.text
    place = line_place(line.number, line.text)
    prefix, colon, rest = text.partition(":")
    if colon and not line.is_comment and not header(text) and zone_called(prefix) in _ZONE_PREFIXES:
        line.zone, text = zone_called(prefix), rest.strip()
        if not card_line(text, place) and line.zone != "sideboard":
            text = f"1 {text}"
    if line.is_comment:
        line.header = header(text)
    elif "[" not in text and inline.holds_several(text):
        line.entries = tuple(inline.entries(text, place.label))
    elif entry := _entry(text, raw, place, count_last):
        # "15 Sideboard" and "60 cards" look like cards.
        found = header(text) if len(text) < 30 else None
        if found and (found.is_total or found.zone == "sideboard"):
            line.header = found
        else:
            line.entries = (entry,)
    else:
        line.header = header(text)


def _entry(text: str, raw: str, place: Place, count_last: bool) -> Entry | None:
    if count_last:
        return _two_cells(raw) or card_line(text, place, count_last=True)
    return card_line(text, place) or _two_cells(raw)


def _two_cells(raw: str) -> Entry | None:
    """A spreadsheet's row among ordinary lines: `4,Name` or `Name;4`."""
    raw = raw.strip().strip(",;")
    if len(raw) > LONGEST or not _TWO_CELLS.match(raw):
        return None
    for separator in "\t;,":
        cells = [tidy(cell) for cell in next(csv.reader([raw], delimiter=separator))]
        if len(cells) == 2:
            for count, name in (cells, cells[::-1]):
                if count.isascii() and count.isdigit() and name and not name.endswith(":"):
                    return Entry(Card(name), int(count))
    return None


def _find_counted_headers(lines: list[Line]) -> None:
    """`24 Lands` is a card of a sketch, unless each such line is the sum of the lines beside it."""
    heads = {
        place: found
        for place, line in enumerate(lines)
        if len(line.entries) == 1
        and (found := header(line.entries[0].card.name))
        and found.kind
        and found.stated is None
    }
    if len(heads) < 2:
        return
    for step in (1, -1):
        runs = {place: _run(lines, place, step, heads) for place in heads}
        sums = {place: sum(total(line.entries) for line in run) for place, run in runs.items()}
        if all(sums[place] == total(lines[place].entries) for place in heads):
            for place, found in heads.items():
                line = lines[place]
                line.entries, line.header = (), found._replace(stated=sums[place])
                if step < 0:  # A footer: move it above its cards.
                    lines[place - len(runs[place]) : place + 1] = [line, *runs[place][::-1]]
                    for card in runs[place]:
                        card.gap = False
            return


def _run(lines: list[Line], place: int, step: int, heads: dict[int, Header]) -> list[Line]:
    """The card lines next to a place, up to a blank line or a header."""
    run: list[Line] = []
    place += step
    while 0 <= place < len(lines) and lines[place].entries and place not in heads:
        if run and (lines[place] if step > 0 else run[-1]).gap:
            break
        run.append(lines[place])
        place += step
    return run
