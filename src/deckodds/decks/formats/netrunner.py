"""NetrunnerDB's lists: the identity, then `3x Name (Pack) ●●` under `Type (N)`."""

import re
from dataclasses import replace

from deckodds.core.cards import Card, Deck
from deckodds.core.names import identity
from deckodds.decks.formats.listing import Listing, Row

_PACK_AND_INFLUENCE = re.compile(r"(?: \([^()]*\))?[ ●•○·★☆✪🦄]*$")
_CORP = {
    "agenda": {"agenda"},
    "asset": {"asset"},
    "operation": {"operation"},
    "upgrade": {"upgrade"},
    "ice": {"ice"},
    "barrier": {"ice", "barrier"},
    "code gate": {"ice", "code gate"},
    "sentry": {"ice", "sentry"},
    "multi": {"ice"},
    "other": {"ice"},
}
_RUNNER = {
    "event": {"event"},
    "hardware": {"hardware"},
    "resource": {"resource"},
    "program": {"program"},
    "icebreaker": {"program", "icebreaker"},
}
_TYPES = _CORP | _RUNNER
# Two of these headings show the game, and so does either of the cards that most decks play.
_OWN_TYPES = {"agenda", "operation", "barrier", "code gate", "sentry", "hardware", "program"}
_OWN_TYPES |= {"icebreaker"}
_OWN_CARDS = {"hedge fund", "sure gamble"}


def read(listing: Listing) -> Deck | None:
    headings = {tag.removesuffix("s") for row in listing.rows for tag in row.card.tags}
    if not (
        "netrunner" in listing.games
        or listing.zone("identity")
        or len(headings & _OWN_TYPES) > 1
        or any(identity(_bare(row.card.name)) in _OWN_CARDS for row in listing.rows)
    ):
        return None
    for row in listing.rows:
        types = [_TYPES.get(tag.removesuffix("s"), set()) for tag in row.card.tags]
        known = frozenset().union(*types) or row.card.types
        row.card = replace(row.card, name=_bare(row.card.name), types=known)
    if not listing.zone("identity"):
        _find_identity(listing)
    if headings & _RUNNER.keys() and not headings & _CORP.keys():
        listing.warnings.append(
            "This is a Runner's deck, and only the Corp draws each turn: use --second or --seen."
        )
    return listing.deck("Netrunner", "netrunner")


def _bare(name: str) -> str:
    return _PACK_AND_INFLUENCE.sub("", name) or name


def _find_identity(listing: Listing) -> None:
    """It is the last line above the cards with a name such as "Jinteki: Personal Evolution"."""
    first = listing.rows[0] if listing.rows else None
    above = [line for line in listing.skipped if first and line.line < first.line]
    for line in reversed(above):
        if ": " in line.text:
            listing.skipped.remove(line)
            listing.title = None if listing.title == line.text else listing.title
            listing.add(Row(line.line, Card(_bare(line.text.strip("# "))), 1, "identity"))
            return
    if first and first.copies == 1 and ": " in first.card.name and not first.card.types:
        warning = f"Taken to be the identity, and not shuffled: {first.card.name}."
        listing.set_aside([first], "identity", warning)
