"""Puts each card of a text list in the zone and the group that its headers give it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import accumulate

from deckodds.core.digits import counted
from deckodds.core.names import is_basic_land
from deckodds.decks.formats.headers import Header
from deckodds.decks.formats.kinds import typed
from deckodds.decks.formats.lines import LONGEST, Line
from deckodds.decks.formats.listing import (
    COMMENT,
    TITLE,
    WHOLE_DECKS,
    Listing,
    Row,
    blocks_of,
    copies_in,
)
from deckodds.decks.formats.scanning import scan
from deckodds.decks.formats.zones import MAIN

_NAMED = re.compile(r"[/# ]*(?:(?:deck ?)?name ?[:= ]|(?:deck|title) ?:) ?(.+)", re.I)
_PREAMBLE = ("about", "[metadata]")
_COLOURS = re.compile(r"colou?rs?\b", re.I)
_USUAL_COPIES = 4


@dataclass
class _Part:
    """A header, and what has come under it so far."""

    line: Line
    header: Header
    copies: int = 0
    lines: int = 0

    @property
    def is_full(self) -> bool:
        if self.header.kind in ("pokemon", "trainer", "energy"):
            return False  # Their headers may count lines.
        return self.header.stated is not None and self.copies >= self.header.stated


def read(lines: Iterable[tuple[int, str]]) -> Listing:
    listing = Listing()
    scanned = scan(lines, listing)
    _Reader(listing).read(scanned)
    _find_numbered_title(listing, scanned)
    _warn_of_uncounted(listing, scanned)
    return listing


def _find_numbered_title(listing: Listing, lines: list[Line]) -> None:
    """A first line such as "8 Rack" is a title, if the deck is whole without it and not with it."""
    rows = listing.zone()
    if len(rows) < 3 or rows[0] is not listing.rows[0] or listing.title:
        return
    first, line = rows[0], lines[0]
    if first.line != line.number or len(line.entries) != 1 or is_basic_land(first.card.name):
        return
    is_headed = first.copies > 1 and lines[1].header
    if not (is_headed or first.copies > _USUAL_COPIES or _COLOURS.match(first.card.name)):
        return
    # A blank line may start a sideboard, so the deck could end at any of them.
    sizes = [size for size in accumulate(map(copies_in, blocks_of(rows[1:]))) if size >= 40]
    with_it = [size + first.copies for size in sizes]
    if set(sizes) & set(WHOLE_DECKS) and not set(with_it) & set(WHOLE_DECKS):
        del listing.rows[0]
        listing.title = line.text
        listing.skip(line.number, line.text, TITLE)
        listing.warnings.append(f'Line {line.number}, "{line.text}", is taken to be the title.')


def _warn_of_uncounted(listing: Listing, lines: list[Line]) -> None:
    names = [line for line in lines if line.uncounted]
    if names and listing.size() not in WHOLE_DECKS:
        listing.warnings.append(
            f"Each of the {len(names):,} lines with no count is taken to be one card, "
            f'first line {names[0].number}: "{names[0].text[:60]}".'
        )


class _Reader:
    def __init__(self, listing: Listing) -> None:
        self.listing = listing
        self._zone: _Part | None = None
        self._group: _Part | None = None
        self._nested = False
        self._gap = False
        self._headed = False
        self._totals: list[Line] = []

    def read(self, lines: list[Line]) -> None:
        groups = [line for line in lines if line.header and line.header.tag]
        if len(groups) == 1 and groups[0].header and not groups[0].header.kind:
            groups[0].header = None  # "Burn (60)" on its own is a title or a note.
        for line in lines:
            self._gap |= line.gap
            if line.entries:
                self._cards(line)
            elif not line.header:
                self._text(line)
            elif line.header.is_total:
                self._totals.append(line)
            else:
                self._header(line, line.header)
        self._close_group()
        self._close_zone()
        self._check_totals()

    @property
    def _zone_name(self) -> str:
        zone = self._zone and self._zone.header.zone
        return zone.name if zone else MAIN

    @property
    def _zone_most(self) -> int | None:
        zone = self._zone and self._zone.header.zone
        return zone.most if zone else None

    def _cards(self, line: Line) -> None:
        gap = self._gap and not self._headed
        if gap and self._group and self._group.is_full:
            self._close_group()
        if self._zone and self._zone.copies and (most := self._zone_most):
            over = self._zone.copies + line.entries[0].copies > most
            # A blank line ends a zone of a card or two, but a larger one only once it is full.
            if (gap and most <= 2) or self._zone.is_full or over:
                if not (gap or self._zone.is_full or most == 1):
                    self._guessed_return(line)
                self._close_zone()
        doubt = None
        if gap and self._group and self._group.header.stated is None:
            doubt = (
                f"The cards after the blank line before line {line.number} were taken to be still "
                f'under "{self._group.line.text}". If they are not, give them a header.'
            )
        elif len(line.entries) > 1:
            doubt = f"Line {line.number} was taken to list {len(line.entries)} different cards."
        for card, copies in line.entries:
            if self._group and not line.zone:
                _, kind, tag, _ = self._group.header
                card = typed(card, [kind]) if kind else card
                card = replace(card, tags=card.tags | {tag or ""})
            zone = line.zone.name if line.zone else self._zone_name
            self.listing.add(Row(line.number, card, copies, zone, gap, doubt, self._headed))
            for part in (self._zone, self._group):
                if part and zone == self._zone_name:
                    part.copies += copies
                    part.lines += 1
        self._gap = self._headed = False

    def _header(self, line: Line, header: Header) -> None:
        self._close_group()
        self._headed = True
        if header.zone:
            self._close_zone()
            self._zone = _Part(line, header)
            return
        self._group = _Part(line, header)
        if header.kind:
            self.listing.kinds.add(header.kind)
        if not self._zone or self._zone_name == MAIN:
            return
        # A group straight under "Sideboard" is a part of it. One after its cards is the deck again.
        self._nested |= not self._zone.copies and self._zone.header.stated != 0
        if self._zone.is_full or (self._zone.copies and self._zone_most):
            self._close_zone()
        elif not self._nested and self._zone.header.stated is None:
            self._guessed_return(line)
            self._close_zone()

    def _guessed_return(self, line: Line) -> None:
        self.listing.warnings.append(
            f"The {self._zone_name} was taken to end before line {line.number}, and the cards from "
            'there on are shuffled. Write "Deck" above them to say so.'
        )

    def _text(self, line: Line) -> None:
        listing = self.listing
        at_top = not listing.rows and len(line.text) <= LONGEST
        if at_top and line.text.lower() in _PREAMBLE:
            return
        if at_top and (title := _NAMED.fullmatch(line.text)):
            listing.title = title[1]
            return
        reason = COMMENT if line.is_comment else "no count and name"
        if len(line.text) > LONGEST:
            reason = "too long for a card's line"
        elif at_top and not (listing.title or self._zone or self._group):
            listing.title, reason = line.text.strip("/#*= "), TITLE
        # It may be a header that is not known here, so the cards below it are of no known type.
        group = self._group
        if group and group.copies and (group.is_full or group.header.stated is None):
            reason += f'; it ends "{group.line.text}"'
            self._close_group()
        listing.skip(line.number, line.text, reason)

    def _close_group(self) -> None:
        if group := self._group:
            if not group.lines and not group.header.kind:
                self.listing.skip(group.line.number, group.line.text, "a header with no cards")
            else:
                self._check(group)
        self._group = None

    def _close_zone(self) -> None:
        if self._zone:
            self._check(self._zone)
            if self._zone_name == MAIN and self._zone.header.stated:
                self.listing.stated_size = self._zone.header.stated
        self._zone, self._nested = None, False

    def _check(self, part: _Part) -> None:
        # Pokémon TCG Live counts the lines, where others count the cards.
        is_main = part.header.zone and part.header.zone.name == MAIN
        if part.header.stated not in (None, part.copies, part.lines) and (
            part.lines or not is_main
        ):
            self._differs(part.line, f"{counted(part.copies, 'card')} came under it")

    def _check_totals(self) -> None:
        rows = self.listing.rows
        sizes = {self.listing.size(zone) for zone in {row.zone for row in rows}} | {copies_in(rows)}
        for line in self._totals:
            if line.header and line.header.stated not in sizes:
                self.listing.skip(line.number, line.text, "a total that the list does not match")

    def _differs(self, line: Line, found: str) -> None:
        if len(self.listing.warnings) < 5:
            self.listing.warnings.append(f'Line {line.number} says "{line.text}", but {found}.')
