"""The quick calculator, which needs no deck: its boxes become a question for `odds`."""

from dataclasses import replace
from string import ascii_uppercase
from typing import NamedTuple

from deckodds.core.digits import counted
from deckodds.core.errors import InputError, LimitError, Place
from deckodds.core.result import Assumption, Result
from deckodds.language.numbers import parse_number
from deckodds.page.fields import Fields

FIELDS = {"size": "int", "seen": "int", "group": "list", "any": "bool"}

_HOWS = ("at least", "exactly", "at most")
_MOST_ROWS = 40


class Group(NamedTuple):
    letter: str
    copies: int
    how: str
    wanted: int


class Quick(NamedTuple):
    size: int
    seen: int
    groups: list[Group]
    joint: str

    def as_odds(self) -> Fields:
        cards = [f"{group.copies} Group {group.letter}" for group in self.groups]
        counts = [f"{group.how} {group.wanted} Group {group.letter}" for group in self.groups]
        return {
            "deck": ", ".join(cards),
            "size": str(self.size),
            "goal": f" {self.joint} ".join(counts),
            "seen": f"{max(1, self.seen - _MOST_ROWS)}-{self.seen}",
        }

    def in_words(self, result: Result) -> Result:
        """The result, without the names of the deck that was made up for it."""
        wants = [f"{g.how} {g.wanted} of {counted(g.copies, 'card')}" for g in self.groups]
        title = f" {self.joint} ".join(wants).capitalize()
        said = [
            Assumption("deck_size", self.size, f"{counted(self.size, 'card')}, fairly shuffled"),
            Assumption("seen", self.seen, f"{counted(self.seen, 'card')} drawn, with no mulligan"),
        ]
        if len(self.groups) > 1:
            said.append(Assumption("groups", None, "No card is in two groups"))
        charts = (result.charts[0]._replace(title=title), *result.charts[1:])
        return replace(result, title=title, charts=charts, assumptions=tuple(said))


def read_quick(fields: Fields) -> Quick:
    """A group is its copies, how to count and the number wanted: "4; at least; 1"."""
    size = _whole(fields.get("size", ""), "size", "the deck size", 1)
    seen = _whole(fields.get("seen", ""), "seen", "the number of cards drawn", 1)
    lines = [line for line in fields.get("group", "").split("\n") if line.strip()]
    if not 0 < len(lines) <= len(ascii_uppercase):
        raise LimitError(f"the calculator takes 1 to {len(ascii_uppercase)} groups of cards")
    groups = [_group(letter, line) for letter, line in zip(ascii_uppercase, lines, strict=False)]
    if seen > size:
        message = f"you cannot draw {seen:,} cards from a deck of {size:,}"
        raise InputError(message, place=Place.whole("", "seen"))
    if (listed := sum(group.copies for group in groups)) > size:
        message = f"there are {listed:,} copies in all, and the deck has only {size:,} cards"
        raise InputError(message, place=Place.whole("", "group"))
    return Quick(size, seen, groups, "or" if fields.get("any") == "true" else "and")


def _group(letter: str, line: str) -> Group:
    parts = [part.strip() for part in line.split(";")]
    if len(parts) != 3 or parts[1] not in _HOWS:
        raise InputError(f"group {letter} cannot be read", place=Place.whole("", "group"))
    copies = _whole(parts[0], "group", "the number of copies", 1)
    return Group(letter, copies, parts[1], _whole(parts[2], "group", "the number wanted", 0))


def _whole(text: str, field: str, what: str, least: int) -> int:
    try:
        number = int(parse_number(Place.whole(text), int))
    except InputError:
        number = -1
    if number < least:
        message = f"{what} must be a whole number, {least} or more"
        raise InputError(message, place=Place.whole("", field))
    return number
