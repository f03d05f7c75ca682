"""Decks as JSON: each zone is a key, and holds names, numbers or objects with a count."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from deckodds.core.cards import Card
from deckodds.core.errors import InputError
from deckodds.core.names import words
from deckodds.decks.formats import cells, yugioh
from deckodds.decks.formats.kinds import kind_called
from deckodds.decks.formats.lines import tidy
from deckodds.decks.formats.listing import Listing, Row
from deckodds.decks.formats.zones import MAIN, zone_called

_START = re.compile(r'\s*(?:\[\s*)?\{\s*"|\s*\[\s*"')
# Lines that come along when JSON is copied from a chat or a page.
_AROUND = re.compile(r"^[ \t]{0,40}(?:```|//).*", re.M)
_NEW_WORD = re.compile(r"(?<=[a-z])(?=[A-Z0-9])")
# Keys, the surest first.
_NAMES = ("name", "card name", "title", "card", "card digest", "card def id", "id", "card id")
_COUNTS = ("count", "quantity", "qty", "copies", "amount")
_WRAPPERS = ("deck", "data", "entries", "boards", "sections", "cards")
_SCRYFALL_ZONES = {"nonlands": MAIN, "outside": "sideboard"}
_EXPORT = "export the deck as plain text"


def looks_like(text: str) -> bool:
    return bool(_START.match(_AROUND.sub("", text)))


def read(text: str) -> Listing:
    listing = Listing(format="JSON")
    try:
        data = json.loads(_AROUND.sub("", text), parse_float=_number)
        for zone, held in _zones(data):
            # Some formats give each copy an entry of its own.
            counts: Counter[str] = Counter()
            for name, copies in _cards(held):
                counts[name] += copies
            for name, copies in counts.items():
                listing.add(Row(0, Card(name), copies, zone))
    except json.JSONDecodeError as error:
        raise InputError(f"the JSON is damaged at line {error.lineno}", _EXPORT) from None
    except InputError:
        raise
    except (ValueError, RecursionError):
        raise InputError("this JSON is nested too deep, or holds a huge number", _EXPORT) from None
    if not listing.rows:
        raise InputError('this JSON has no cards under "deck", "main" or "cards"', _EXPORT)
    listing.title = _title(data)
    if '"carddefid"' in text.lower():
        for row in listing.rows:
            name = _NEW_WORD.sub(" ", row.card.name)
            row.card = Card(name, aliases=frozenset({row.card.name} - {name}))
        listing.games.add("snap")
    elif all(row.card.name.isdecimal() for row in listing.rows) and "main" in _keyed(data):
        for row in listing.rows:
            row.card = yugioh.by_passcode(row.card.name)
        listing.games.add("yugioh")
        listing.stated_size = listing.size()  # The format marks every zone.
    return listing


def _number(text: str) -> int | float:
    """Some programs write 12 as 12.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _keyed(data: Any) -> dict[str, Any]:
    """An object's values by the words of their keys, so that mainBoard is "main board"."""
    if not isinstance(data, dict):
        return {}
    return {" ".join(words(_NEW_WORD.sub(" ", key))): value for key, value in data.items()}


def _zones(data: Any) -> list[tuple[str, Any]]:
    if isinstance(data, list):
        return [(MAIN, data)]
    keyed = _keyed(data)
    for key in _WRAPPERS:
        if MAIN in map(_zone, _keyed(keyed.get(key))) or (key == "data" and key in keyed):
            return _zones(keyed[key])
    zones = [(zone, held) for key, held in keyed.items() if (zone := _zone(key))]
    if all(zone != MAIN for zone, _ in zones):
        zones.append((MAIN, keyed.get("cards")))
    return zones


def _zone(key: str) -> str | None:
    """A deck may also come in parts, by type."""
    return zone_called(key) or _SCRYFALL_ZONES.get(key) or (MAIN if kind_called(key) else None)


def _cards(held: Any) -> Iterator[tuple[str, int]]:
    keyed = _keyed(held)
    if isinstance(held, list):
        for item in held:
            if _is_card(item):
                yield _name(item), _copies(item)
    elif "cards" in keyed:
        yield from _cards(keyed["cards"])
    elif (isinstance(held, str) and held.strip()) or any(key in keyed for key in _NAMES):
        yield _name(held), _copies(held)
    elif keyed:
        for name, item in held.items():
            named = any(key in _keyed(item) for key in _NAMES)
            count = item if isinstance(item, dict) else {"count": item}
            yield _name(item if named else name), _copies(count)


def _is_card(item: Any) -> bool:
    """Tabletop Simulator's lists begin with where they are from, and Scryfall's keep empty rows."""
    if isinstance(item, dict):
        return item.get("card_digest", True) is not None
    return item is not None and not str(item).lower().startswith("exported from")


def _name(item: Any) -> str:
    if type(item) in (str, int) and (name := tidy(str(item))):
        return name
    keyed = _keyed(item)
    for key in _NAMES:
        if keyed.get(key):
            return _name(keyed[key])
    raise InputError("a card in this JSON has no name or id", _EXPORT)


def _copies(item: Any) -> int:
    keyed = _keyed(item)
    count = next((keyed[key] for key in _COUNTS if key in keyed), 1)
    copies = cells.whole(str(count))
    if copies is None:
        raise InputError(f"a card in this JSON has the count {str(count)[:40]}", _EXPORT)
    return copies


def _title(data: Any) -> str | None:
    keyed = _keyed(data)
    for holder in (keyed, _keyed(keyed.get("metadata")), _keyed(keyed.get("data"))):
        if isinstance(holder.get("name"), str):
            return tidy(holder["name"]) or None
    return None
