"""Asks each game's service for single cards. Only `deckodds cards lookup` comes here.

Where there are no sockets, as in a browser, assign other functions to `send` and `pause`.
"""

import json
import os
import re
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple
from urllib.parse import quote, urlencode

from deckodds.cards import places, table
from deckodds.cards.records import UNREADABLE
from deckodds.cards.records.lorcana import lorcast
from deckodds.cards.records.magic import scryfall
from deckodds.cards.records.pokemon import tcgdex
from deckodds.cards.records.yugioh import ygoprodeck
from deckodds.cards.search import PRINTING
from deckodds.cards.table import Record, key
from deckodds.core.cards import Card
from deckodds.core.errors import InputError, LimitError
from deckodds.core.version import __version__

# Scryfall turns away a request that lacks either of these, or names only an HTTP library.
HEADERS = {"User-Agent": f"deckodds/{__version__}", "Accept": "application/json;q=0.9,*/*;q=0.8"}
MOST_CARDS = 300
_TIMEOUT_SECONDS = 20
_MOST_BYTES = 20_000_000
_SCRYFALL_BATCH, _YGOPRODECK_BATCH = 75, 20
# Of a Pokémon card that is listed with no set, or whose number several sets share.
_MOST_PRINTINGS = 8


def send(
    method: str, url: str, headers: Mapping[str, str], body: bytes | None
) -> tuple[int, bytes]:
    """The status and body of the reply. It raises OSError if there is none."""
    import httpx

    reply = bytearray()
    deadline = time.monotonic() + _TIMEOUT_SECONDS
    try:
        with httpx.stream(
            method, url, headers=headers, content=body, timeout=_TIMEOUT_SECONDS
        ) as response:
            for chunk in response.iter_bytes():
                reply += chunk
                if len(reply) > _MOST_BYTES or time.monotonic() > deadline:
                    raise OSError("its answer does not end")
            return response.status_code, bytes(reply)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise OSError(str(error) or type(error).__name__) from None


pause: Callable[[float], None] = time.sleep


class Service(NamedTuple):
    """`gap` is the seconds between requests, and `ban` how long it refuses after too many."""

    address: str
    gap: float
    ban: str
    records: Callable[["Client", Sequence[Card]], Iterator[Record | None]]


class Client:
    """Sends one request at a time, and never repeats one."""

    def __init__(self, name: str, service: Service, progress: places.Progress) -> None:
        self._name = name
        self._service = service
        self._address = os.environ.get(f"DECKODDS_{name.upper()}") or service.address
        self._progress = progress
        self._sent = 0

    def ask(self, path: str, *, body: object = None, none: int | None = None) -> Any:
        """The reply's JSON, or None if its status is `none`: this service's word for no match."""
        if self._sent:
            pause(self._service.gap)
        self._sent += 1
        if self._progress:
            self._progress(self._sent, 0)
        url = self._address.rstrip("/") + path
        try:
            if body is None:
                status, reply = send("GET", url, HEADERS, None)
            else:
                headers = HEADERS | {"Content-Type": "application/json"}
                status, reply = send("POST", url, headers, json.dumps(body).encode())
        except OSError as error:
            raise InputError(
                f"cannot reach {self._name} at {self._address}: {error}",
                "check your connection, and try again",
            ) from None
        if status == none:
            return None
        if status == 429:
            raise InputError(f"{self._name} asks you to slow down", f"wait {self._service.ban}")
        if status != 200:
            raise InputError(f"{self._name} answered with status {status}", "try again later")
        return json.loads(reply)


def look_up(game: str, cards: Sequence[Card], progress: places.Progress = None) -> None:
    """Add what the service knows of these cards to the cache. A failure adds nothing."""
    if len(cards) > MOST_CARDS:
        raise LimitError(
            f"at most {MOST_CARDS} cards are looked up at once, and {len(cards):,} are unknown",
            "check the list's --game, or get every card with `deckodds cards fetch GAME`",
        )
    name, service, path = places.SERVICES[game], _SERVICES[game], places.looked_up_path(game)
    table.load(path)  # A damaged cache is reported before anything is sent.
    try:
        found = list(filter(None, service.records(Client(name, service, progress), cards)))
    except InputError:
        raise
    except (*UNREADABLE, RecursionError):
        raise InputError(f"{name}'s answer is not card data", "try again later") from None
    if found:
        before = table.load(path)
        fresh = {record.id for record in found}
        kept = [record for record in before.records() if record.id not in fresh] if before else []
        table.save(path, f"{name} (looked up)", date.today().isoformat(), [*kept, *found])


def _batches(items: Sequence[Any], size: int) -> Iterator[Sequence[Any]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def _scryfall(client: Client, cards: Sequence[Card]) -> Iterator[Record | None]:
    # It finds a card by one face's name.
    names = dict.fromkeys(card.name.partition(" // ")[0] for card in cards)
    asked = [{"mtgo_id": int(name)} if name.isdecimal() else {"name": name} for name in names]
    for batch in _batches(asked, _SCRYFALL_BATCH):
        yield from map(
            scryfall, client.ask("/cards/collection", body={"identifiers": batch})["data"]
        )


def _ygoprodeck(client: Client, cards: Sequence[Card]) -> Iterator[Record | None]:
    def ask(**query: str) -> list[Record]:
        reply = client.ask(f"/api/v7/cardinfo.php?{urlencode(query, quote_via=quote)}", none=400)
        return list(filter(None, map(ygoprodeck, reply["data"]))) if reply else []

    names = [card.name for card in cards if not card.name.isdecimal()]
    for batch in _batches(names, _YGOPRODECK_BATCH):
        yield from ask(name="|".join(batch))
    passcodes = [key(card.name) for card in cards if card.name.isdecimal()]
    for batch in _batches(passcodes, _YGOPRODECK_BATCH):
        records = ask(id=",".join(batch))
        yield from records
        # A card may come back under another of its passcodes. Asking singly tells which it is.
        if any(record.keys.keys().isdisjoint(batch) for record in records):
            for passcode in batch:
                if not any(passcode in record.keys for record in records):
                    for record in ask(id=passcode):
                        yield record._replace(keys={**record.keys, passcode: 1})


def _lorcast(client: Client, cards: Sequence[Card]) -> Iterator[Record | None]:
    for card in cards:
        # Its search has operators, such as a leading "-", so only plain words are sent.
        words = " ".join(re.findall(r"\w[\w'’]*", card.name))
        query = urlencode({"q": words}, quote_via=quote)
        reply = client.ask(f"/v0/cards/search?{query}", none=404)
        for record in map(lorcast, reply["results"] if reply else ()):
            if record and key(record.card.name) == key(card.name):
                yield record


def _tcgdex(client: Client, cards: Sequence[Card]) -> Iterator[Record | None]:
    codes: dict[str, str | None] = {}

    def code_of(set_id: str) -> str | None:
        """What lists call the set, such as PAR for sv04."""
        if set_id not in codes:
            about = client.ask(f"/v2/en/sets/{quote(set_id, safe='')}", none=404) or {}
            codes[set_id] = about.get("abbreviation", {}).get("official") or about.get("tcgOnline")
        return codes[set_id]

    for card in cards:
        query = urlencode({"name": f"eq:{card.name}"}, quote_via=quote)
        briefs = client.ask(f"/v2/en/cards?{query}", none=404) or []
        # The ids of Pocket's sets begin with a capital.
        printed = [brief["id"].rpartition("-")[::2] for brief in briefs if brief["id"][0].islower()]
        wanted = [alias.split() for alias in sorted(card.aliases) if PRINTING.fullmatch(alias)]
        chosen: list[tuple[str, str, str | None]] = []
        if not wanted:
            chosen = [(set_id, n, None) for set_id, n in printed[-_MOST_PRINTINGS:]]
        for code, number in wanted:
            alike = [one for one in printed if key(one[1]) == key(number)][-_MOST_PRINTINGS:]
            allowed = (code, None) if len(alike) == 1 else (code,)
            chosen += [(set_id, n, code) for set_id, n in alike if code_of(set_id) in allowed]
        for set_id, in_set, listed_code in chosen:
            path = f"/v2/en/sets/{quote(set_id, safe='')}/{quote(in_set, safe='')}"
            if reply := client.ask(path, none=404):
                yield tcgdex(reply, listed_code)


_SERVICES = {
    "magic": Service("https://api.scryfall.com", 0.5, "a minute", _scryfall),
    "yugioh": Service("https://db.ygoprodeck.com", 0.1, "an hour", _ygoprodeck),
    "pokemon": Service("https://api.tcgdex.net", 0.1, "a few minutes", _tcgdex),
    "lorcana": Service("https://api.lorcast.com", 0.1, "a few minutes", _lorcast),
}
