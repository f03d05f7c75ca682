"""The line that most formats share: `4 Name`, `4x Name`, `Name x4` or `4 (2) Name`."""

import re
from dataclasses import dataclass

from deckodds.core.cards import Card, Entry
from deckodds.core.errors import Place
from deckodds.decks.formats.headers import Header
from deckodds.decks.formats.zones import Zone
from deckodds.language.numbers import whole_number

# No card's line is longer, and the patterns that read one are then never slow.
LONGEST = 400
_COUNT_FIRST = re.compile(r"([0-9]+)(?: ?[x×] |[x×]| )(?:\(([0-9]+)\) ?)?(\S.*)", re.I)
_COUNT_LAST = re.compile(r"(?:\(([0-9]+)\) ?)?(\S.*) \(?[x×] ?([0-9]+)\)?", re.I)
# A terminal's colours, control codes, and the marks of no width that come along from web pages.
_UNSEEN = re.compile(
    "\x1b\\[[0-9;]{0,20}m|"
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]"
)
_WIDE_DIGITS = str.maketrans("０１２３４５６７８９", "0123456789")


@dataclass(slots=True)
class Line:
    """A line of a text list. `gap` says that a blank line came before it.

    `zone` is from a prefix such as `SB:`. An `uncounted` line is a name alone, taken as one copy.
    """

    number: int
    text: str
    gap: bool
    entries: tuple[Entry, ...] = ()
    header: Header | None = None
    zone: Zone | None = None
    uncounted: bool = False

    @property
    def is_comment(self) -> bool:
        return self.text.startswith(("//", "#"))


def tidy(text: str) -> str:
    """The text with single plain spaces, which also keeps the patterns here from backtracking."""
    return " ".join(_UNSEEN.sub("", text).translate(_WIDE_DIGITS).split())


def line_place(number: int, text: str) -> Place:
    return Place.whole(text, f"line {number}")


def card_line(text: str, place: Place, *, count_last: bool = False) -> Entry | None:
    """`count_last` settles a line with a number at both ends, such as "7 Colored Fish x3".

    >>> card_line("4x (2) Alfred", Place.whole("")).card.cost
    2
    >>> card_line("Alfred x4", Place.whole("")).copies
    4
    """
    text = tidy(text)
    first, last = _COUNT_FIRST.fullmatch(text), _COUNT_LAST.fullmatch(text)
    if last and (count_last or not first):
        cost, name, copies = last.groups()
    elif first and first[3] != "×":
        copies, cost, name = first.groups()
    else:
        return None
    card = Card(name, whole_number(cost, place) if cost else None)
    return Entry(card, whole_number(copies, place))


def has_count_last(text: str) -> bool:
    """Whether a tidy line can only be read as `Name x4`."""
    return not _COUNT_FIRST.match(text) and bool(_COUNT_LAST.fullmatch(text))
