"""Lines with no count in front: a name alone, or a name with a bare number after it."""

import re

from deckodds.core.cards import Card, Entry, total
from deckodds.core.names import is_basic_land
from deckodds.decks.formats.lines import LONGEST, Line
from deckodds.decks.formats.listing import WHOLE_DECKS
from deckodds.decks.formats.markup import unbulleted

_COUNT_LAST = re.compile(r"(.*?[^\W\d].*?)(?: [-–—|=]|:)? \(?([0-9]{1,2})\)?")
_NUMBERED = re.compile(r"([0-9]{1,3})[.)] (.+)")
_PROSE = re.compile(r".*://.*|.{100,}|(?:\S+ ){7,}\S+[.:]|[-+]?[0-9].*|[\W_]*|about|\[.*\]", re.I)
_TITLE = re.compile(r"(?:deck ?)?name ?[:= ].*|(?:deck|title) ?:.*", re.I)
_FEWEST_NAMES = 5
_USUAL_COPIES = 4


def find_cards(lines: list[Line]) -> None:
    """Give these lines their cards, where the list as a whole is written that way."""
    _drop_numbering(lines)
    if not _read_counts_last(lines):
        _read_names(lines)


def _is_free(line: Line) -> bool:
    known = line.header and (line.header.zone or line.header.kind or line.header.is_total)
    return not (line.entries or known or line.is_comment or len(line.text) > LONGEST)


def _drop_numbering(lines: list[Line]) -> None:
    """In "1. Opt", "2. Shock" the numbers count lines, and so they are bullets."""
    found = [(line, item) for line in lines if (item := _NUMBERED.fullmatch(line.text))]
    numbers = [int(item[1]) for _, item in found]
    in_order = all(n in (1, before + 1) for before, n in zip([0, *numbers], numbers, strict=False))
    if in_order and max(numbers, default=0) >= _FEWEST_NAMES:
        for line, item in found:
            line.text = f"- {item[2]}"


def _read_counts_last(lines: list[Line]) -> bool:
    """`Name 4`, `Name (4)` or `Name: 4`. Most lines must agree, since names end in numbers too."""
    free = [line for line in lines if _is_free(line)]
    found = [
        (line, last) for line in free if (last := _COUNT_LAST.fullmatch(unbulleted(line.text)))
    ]
    usual = sum(0 < int(last[2]) <= _USUAL_COPIES for _, last in found)
    others = len(free) - len(found) + sum(bool(line.entries) for line in lines)
    if usual < 2 or 2 * usual < len(found) or len(found) <= 2 * others:
        return False
    for line, last in found:
        line.entries, line.header = (Entry(Card(last[1]), int(last[2])),), None
    return True


def _read_names(lines: list[Line]) -> None:
    names = [line for line in lines if _could_be_name(line)]
    bulleted = [line for line in names if unbulleted(line.text) != line.text]
    if 2 * len(bulleted) > len(names):
        names = bulleted
    counts = [total(line.entries) for line in lines if line.entries]
    if len(names) >= max(_FEWEST_NAMES, len(counts) + 1):
        _read_basic_lands(lines)
        names = [line for line in names if not line.entries]
    elif counts and 1 not in counts and sum(counts) not in WHOLE_DECKS:
        # Some players write a count only where it is more than 1. A line that opens a group is
        # more likely its heading.
        names = [line for line in names if not line.gap and line is not lines[0]]
        if len(names) < 3:
            return
    else:
        return
    if names and names[0] is lines[0] and _is_title(lines, len(names)):
        del names[0]
    for line in names:
        line.entries, line.uncounted = (Entry(Card(unbulleted(line.text)), 1),), True


def _could_be_name(line: Line) -> bool:
    text = unbulleted(line.text)
    if not _is_free(line) or line.header or _TITLE.fullmatch(text):
        return False
    return not _PROSE.fullmatch(text)


def _read_basic_lands(lines: list[Line]) -> None:
    """Among names alone, "Island (7)" is seven cards and no heading."""
    for line in filter(_is_free, lines):
        last = _COUNT_LAST.fullmatch(unbulleted(line.text))
        if last and is_basic_land(last[1]):
            line.entries, line.header = (Entry(Card(last[1]), int(last[2])),), None


def _is_title(lines: list[Line], names: int) -> bool:
    """A first line that stands apart is a title, unless the deck needs it to be whole."""
    apart = lines[1].gap or lines[1].header or lines[1].is_comment
    return bool(apart) and names + sum(total(line.entries) for line in lines) not in WHOLE_DECKS
