"""A list while it is being read: what every reader fills in, and makes a Deck of."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from deckodds.core import limits
from deckodds.core.cards import Card, Deck, Entry, ListLine, Skipped, merged
from deckodds.core.errors import LimitError
from deckodds.core.names import identity
from deckodds.decks.formats.zones import MAIN

# The sizes of whole decks, in one game or another.
WHOLE_DECKS = (30, 40, 50, 60, 80, 99, 100)
# Reasons to skip a line that need no warning once the deck is whole.
TITLE, COMMENT = "taken as the title", "a comment"


@dataclass(slots=True)
class Row:
    """One line's card. `after_gap` says that a blank line and no header came before it.

    `doubt` is a warning that matters only if the card ends up in the shuffle. `guess` is the
    warning that took it out of there.
    """

    line: int
    card: Card
    copies: int
    zone: str = MAIN
    after_gap: bool = False
    doubt: str | None = None
    after_header: bool = False
    guess: str | None = None


@dataclass
class Listing:
    """`kinds` are the types of card that its headers name, and `games` those that it shows.

    `format` is set where the file's shape tells it, whatever the game.
    """

    rows: list[Row] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    kinds: set[str] = field(default_factory=set)
    games: set[str] = field(default_factory=set)
    format: str | None = None
    title: str | None = None
    stated_size: int | None = None
    _listed: int = 0

    def add(self, row: Row) -> None:
        self._listed += row.copies
        if self._listed > limits.DECK_CARDS:
            where = f" at line {row.line:,}" if row.line else ""
            raise LimitError(
                f"a list holds at most {limits.DECK_CARDS:,} cards, and this passes that{where}",
                f'check the count of "{row.card.name[:60]}", which is {row.copies:,}',
            )
        if row.copies:
            self.rows.append(row)
        elif row.line:
            self.skip(row.line, f"0 {row.card.name}", "no copies")

    def skip(self, line: int, text: str, reason: str) -> None:
        self.skipped.append(Skipped(line, text, reason))

    def zone(self, zone: str = MAIN) -> list[Row]:
        return [row for row in self.rows if row.zone == zone]

    def size(self, zone: str = MAIN) -> int:
        return copies_in(self.zone(zone))

    def set_aside(self, rows: Iterable[Row], zone: str, warning: str) -> None:
        """Take cards out of the shuffle on a guess, which the user is always told of."""
        for row in rows:
            row.zone, row.guess = zone, warning
        self.warnings.append(warning)

    def deck(self, format: str, game: str | None) -> Deck:
        zones: dict[str, list[Entry]] = defaultdict(list)
        for row in self.rows:
            zones[row.zone].append(Entry(row.card, row.copies))
        doubts = [row.doubt for row in self.zone() if row.doubt]
        return Deck(
            merged(zones.pop(MAIN, ())),
            zones={zone: merged(entries) for zone, entries in zones.items()},
            format=self.format or format,
            game=game,
            title=self.title,
            skipped=tuple(sorted(self.skipped)),
            warnings=(*self.warnings, *doubts[:1]),
            lines=tuple(_line(row) for row in self.rows if row.line),
            stated_size=self.stated_size,
        )


def _line(row: Row) -> ListLine:
    starts_group = row.after_gap or row.after_header
    return ListLine(row.line, row.card.name, row.copies, row.zone, starts_group, row.guess)


def copies_in(rows: Iterable[Row]) -> int:
    return sum(row.copies for row in rows)


def blocks_of(rows: list[Row]) -> list[list[Row]]:
    """The rows, parted at the blank lines."""
    blocks: list[list[Row]] = []
    for row in rows:
        if row.after_gap or not blocks:
            blocks.append([])
        blocks[-1].append(row)
    return blocks


def take_numbers(rows: list[Row], pattern: re.Pattern[str]) -> list[tuple[Row, str]]:
    """Make each card's number, the pattern's first group, an alias and no part of its name."""
    numbered = []
    for row in rows:
        if found := pattern.search(row.card.name):
            number = found[1].upper()
            name = " ".join(found.string.replace(found[0], " ").split()).strip("-:| ")
            aliases = frozenset([number] if name else [])
            row.card = replace(row.card, name=name or number, aliases=aliases)
            numbered.append((row, number))
    return numbered


def tell_namesakes_apart(numbered: list[tuple[Row, str]]) -> None:
    """Where different cards may share a name, each takes its number into its name.

    The bare name becomes a tag, so that it still stands for all of them.
    """
    numbers = defaultdict(set)
    for row, number in numbered:
        numbers[row.zone, identity(row.card.name)].add(number)
    for row, number in numbered:
        card = row.card
        if len(numbers[row.zone, identity(card.name)]) > 1:
            row.card = replace(
                card,
                name=f"{card.name} {number}",
                tags=card.tags | {card.name},
                aliases=card.aliases | {card.name},
            )
