"""One Piece's lists: `4xOP01-016`, `4 OP01-016 Name` or `4 Name (OP01-016)`."""

import re

from deckodds.core.cards import Deck
from deckodds.core.names import words
from deckodds.decks.formats.listing import Listing, take_numbers, tell_namesakes_apart

# A suffix such as _p1 marks other art for the same card.
NUMBER = re.compile(r"[(\[]?\b((?:(?:OP|ST|EB|PRB)[0-9]{2}|P)-[0-9]{3})(?:_\w+)?\b[)\]]?", re.I)
_WITH_LEADER = 51


def read(listing: Listing) -> Deck | None:
    numbers = [found for row in listing.rows if (found := NUMBER.search(row.card.name))]
    if 2 * len(numbers) <= len(listing.rows):
        return None
    leader_last = all(found.start() == 0 and found[0] != found.string for found in numbers)
    numbered = take_numbers(listing.rows, NUMBER)
    for row in listing.rows:
        if words(row.card.name) == ("don",):
            listing.skip(row.line, f"{row.copies} {row.card.name}", "DON!! cards are not shuffled")
    listing.rows = [row for row in listing.rows if words(row.card.name) != ("don",)]
    _find_leader(listing, last=leader_last)
    tell_namesakes_apart(numbered)
    return listing.deck("One Piece", "onepiece")


def _find_leader(listing: Listing, *, last: bool) -> None:
    main = listing.zone()
    if listing.zone("leader") or listing.size() != _WITH_LEADER:
        return
    for row in (main[-1], main[0]) if last else (main[0], main[-1]):
        if row.copies == 1:
            listing.set_aside(
                [row],
                "leader",
                f'Taken to be the Leader, and not shuffled: "{row.card.name}" on line {row.line}. '
                'Put the Leader under "Leader" to say which it is.',
            )
            return
