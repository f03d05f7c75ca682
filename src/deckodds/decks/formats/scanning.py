"""Sorts the lines of a text list into cards, headers and the rest."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice, pairwise

from deckodds.core import limits
from deckodds.core.cards import Card, Entry, total
from deckodds.core.errors import LimitError, Place
from deckodds.core.names import is_basic_land, words
from deckodds.decks.formats import inline, uncounted
from deckodds.decks.formats.headers import Header, comment_header, header, own_header
from deckodds.decks.formats.lines import LONGEST, Line, card_line, has_count_last, line_place, tidy
from deckodds.decks.formats.listing import Listing
from deckodds.decks.formats.markup import unbulleted, unmarked
from deckodds.decks.formats.site_lines import site_line
from deckodds.decks.formats.zones import is_borne_out, zone_headed

_MOST_LINES = 3 * limits.DECK_CARDS
_YEARS = range(1993, 2100)
_TWO_CELLS = re.compile(r'"?[0-9]+"? *[,;]|.*[,;\t] *"?[0-9]+"?$')
# Other ways to set a count before a name: `4 - Name`, `4 | Name`, `4: Name`, `x4 Name`, `[4] Name`.
_COUNT_APART = re.compile(
    r"^(?:([0-9]+[x×]?) [-–—|]|([0-9]{1,2}[x×]?):|[x×]([0-9]+)|\[([0-9]+)\]) (?=\S)", re.I
)
# A count beside a card's number, in the middle of a line: `Name 4 BT5-001`, `BT5-001 4 Name`.
_CARD_NUMBER = r"[A-Z]{1,3}[0-9]{0,2}-[0-9]{2,3}(?:_\w+)?"
_COUNT_INSIDE = (
    re.compile(rf"(\D.*) [x×]?([0-9]{{1,2}})[x×]? (\(?{_CARD_NUMBER}\)?)", re.I),
    re.compile(rf"({_CARD_NUMBER}) [x×]?([0-9]{{1,2}})[x×]? (\D.*)", re.I),
)
_DASHES = " -–—|"


def scan(lines: Iterable[tuple[int, str]], listing: Listing) -> list[Line]:
    """What a site's own lines say goes into the listing, and they are not among those returned."""
    written = list(islice(_written(lines, listing), _MOST_LINES + 1))
    count_last = 2 * sum(_ends_in_count(line, raw) for line, raw in written) > len(written)
    found = [line for line, _ in written]
    listed = 0
    for place, (line, raw) in enumerate(written):
        if len(line.text) <= LONGEST:
            _sort(line, raw, count_last)
        listed += total(line.entries)
        if listed > 2 * limits.DECK_CARDS:
            return found[: place + 1]  # Far enough for the limit to refuse it.
    if len(found) > _MOST_LINES:
        raise LimitError(f"a list has at most {_MOST_LINES:,} lines that are not blank")
    # "2024 Worlds" is a title, where the rest is a list of the usual size.
    if len(found) > 2 and (year := total(found[0].entries)) in _YEARS and listed - year < 300:
        found[0].entries = ()
    _drop_vague_zones(found)
    _find_named_leaders(found)
    uncounted.find_cards(found)
    _find_comment_headers(found)
    _find_counted_headers(found)
    return found


def _written(lines: Iterable[tuple[int, str]], listing: Listing) -> Iterator[tuple[Line, str]]:
    gap = False
    for number, raw in lines:
        # A spreadsheet pads its rows with separators, and quotes a cell that holds one.
        text = tidy(raw).strip(",; ")
        if text[:1] == text[-1:] == '"' and '"' not in text[1:-1].replace('""', ""):
            text = text[1:-1].replace('""', '"').strip()
        if len(text) <= LONGEST:
            text = unmarked(text)
        if not text.strip("-=_*~`#/ "):
            gap = True
        elif said := site_line(text):
            game, size = said
            listing.games.update([game] if game else [])
            listing.stated_size = size or listing.stated_size
        else:
            yield Line(number, text, gap), raw
            gap = False


def _ends_in_count(line: Line, raw: str) -> bool:
    text = unbulleted(line.text[:LONGEST])
    return has_count_last(text) or (not text.lstrip('"')[:1].isdigit() and bool(_two_cells(raw)))


def _sort(line: Line, raw: str, count_last: bool) -> None:
    text = unbulleted(line.text)
    place = line_place(line.number, line.text)
    prefix, colon, rest = text.partition(":")
    zone = zone_headed(words(prefix)) if colon and not line.is_comment else None
    if zone and (zone.most or zone.name == "sideboard") and not header(text):
        line.zone, text = zone, rest.strip()
        if not card_line(text, place) and zone.most:
            text = f"1 {text}"
    text = _COUNT_APART.sub(r"\1\2\3\4 ", text)
    for pattern in _COUNT_INSIDE:
        if inside := pattern.fullmatch(text):
            text = inside.expand(r"\2 \1 \3")
    if line.is_comment:
        line.header = header(text)
    elif "[" not in text and inline.holds_several(text):
        line.entries = tuple(inline.entries(text, place.label))
    elif entry := _entry(text, raw, place, count_last):
        # "15 Sideboard" and "60 cards" look like cards.
        found = header(text) if len(text) < 30 else None
        if found and (found.is_total or (found.zone and found.zone.name == "sideboard")):
            line.header = found
        else:
            line.entries = (entry,)
    else:
        line.header = header(text)


def _entry(text: str, raw: str, place: Place, count_last: bool) -> Entry | None:
    if count_last:
        entry = _two_cells(raw) or card_line(text, place, count_last=True)
    else:
        entry = card_line(text, place) or _two_cells(raw)
    if entry and (name := entry.card.name.strip(_DASHES)) and name != entry.card.name:
        return Entry(replace(entry.card, name=name), entry.copies)
    return entry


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


def _drop_vague_zones(lines: list[Line]) -> None:
    """Headings such as "Legends" are the user's own groups, unless the list bears them out."""
    zones = {line.zone or (line.header and line.header.zone) for line in lines}
    is_magic = any(is_basic_land(card.name) for line in lines for card, _ in line.entries)
    others = [] if is_magic else [zone for zone in zones if zone]
    for line in lines:
        if line.zone and not is_borne_out(line.zone, others):
            line.zone, line.entries = None, ()
        elif line.header and line.header.zone and not is_borne_out(line.header.zone, others):
            line.header = own_header(line.text, line.header.stated)


def _find_named_leaders(lines: list[Line]) -> None:
    """Under "Commander" and the like, a name needs no count."""
    room, first = 0, False
    for line in lines:
        if line.header:
            most = (line.header.zone and line.header.zone.most) or 0
            room, first = (most if most <= 3 else 0), True
            continue
        is_text = not (line.entries or line.is_comment or len(line.text) > LONGEST)
        if room and is_text and (first or not line.gap):
            line.entries = (Entry(Card(unbulleted(line.text)), 1),)
            room, first = room - 1, False
        else:
            room = 0


def _find_comment_headers(lines: list[Line]) -> None:
    """A short comment heads the cards below it, if a blank line comes before it."""
    for line, below in pairwise(lines):
        stands_apart = line.gap or (line is lines[0] and not below.gap)
        if line.is_comment and not line.header and below.entries and stands_apart:
            line.header = comment_header(line.text)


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
