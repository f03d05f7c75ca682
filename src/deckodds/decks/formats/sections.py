"""Puts each card of a text list in the zone and the group that its headers give it."""

import re
from dataclasses import dataclass, replace

from deckodds.core.digits import counted
from deckodds.decks.formats.headers import Header
from deckodds.decks.formats.kinds import typed
from deckodds.decks.formats.listing import MAIN, Listing, Row, copies_in
from deckodds.decks.formats.scanning import LONGEST, Line, scan

_TITLE = re.compile(r"[/# ]*(?:(?:deck ?)?name ?[:= ]|(?:deck|title) ?:) ?(.+)", re.I)
_PREAMBLE = ("about", "[metadata]")
# Zones of a card or two, which lists often leave without saying that the deck begins.
_SMALL_ZONES = {"commander": 2, "companion": 1, "leader": 1}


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


def read(lines: list[str]) -> Listing:
    return _Reader(scan(lines)).listing


class _Reader:
    def __init__(self, lines: list[Line]) -> None:
        self.listing = Listing()
        self._zone: _Part | None = None
        self._group: _Part | None = None
        self._nested = False
        self._gap = False
        self._headed = False
        self._totals: list[Line] = []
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
        return (self._zone and self._zone.header.zone) or MAIN

    def _cards(self, line: Line) -> None:
        gap = self._gap and not self._headed
        if gap and self._group and self._group.is_full:
            self._close_group()
        if self._zone and self._zone.copies and (most := _SMALL_ZONES.get(self._zone_name)):
            over = self._zone.copies + line.entries[0].copies > most
            if gap or self._zone.is_full or over:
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
            zone = line.zone or self._zone_name
            self.listing.add(Row(line.number, card, copies, zone, gap, doubt))
            for part in (self._zone, self._group):
                if part and line.zone in (None, self._zone_name):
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
        if self._zone.is_full or (self._zone.copies and self._zone_name in _SMALL_ZONES):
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
        if at_top and (title := _TITLE.fullmatch(line.text)):
            listing.title = title[1]
            return
        reason = "a comment" if line.is_comment else "no count and name"
        if len(line.text) > LONGEST:
            reason = "too long for a card's line"
        elif at_top and not (listing.title or self._zone or self._group):
            listing.title, reason = line.text.strip("/#*= "), "taken as the title"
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
        self._zone, self._nested = None, False

    def _check(self, part: _Part) -> None:
        # Pokémon TCG Live counts the lines, where others count the cards.
        if part.header.stated not in (None, part.copies, part.lines) and (
            part.lines or part.header.zone != MAIN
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
