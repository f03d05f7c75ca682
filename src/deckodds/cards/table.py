"""A small file of cards that needs no database: the built-in facts, and those looked up.

It is gzipped text. The first line is JSON that names the source. Then come the sorted keys, each
as `key<tab>rank<tab>row`, an empty line, and a row of JSON for each card.
"""

import json
import os
import zlib
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from deckodds.cards.places import built_in_path
from deckodds.core.cards import Card
from deckodds.core.errors import InputError
from deckodds.core.names import words

_GZIP = 31  # zlib's word for a gzip header.
# A row holds the card's id and then these, less any empty ones at its end.
_FIELDS = (
    "name", "types", "traits", "cost", "mana_cost", "reading", "effect",
    "aliases", "makes", "tapped", "fetches", "unlike",
)  # fmt: skip


class Record(NamedTuple):
    """A card of a bulk file. `keys` are what lists call it; the lowest rank wins a shared key."""

    id: str
    card: Card
    keys: Mapping[str, int]


class Found(NamedTuple):
    id: str
    card: Card
    rank: int
    source: str


class Source(NamedTuple):
    name: str
    cards: int
    added: str


def key(text: str) -> str:
    """
    >>> key("Turn/Burn") == key("Turn // Burn"), key("SVI 007"), key("04031928")
    (True, 'svi 7', '4031928')
    """
    return " ".join(word.lstrip("0") or "0" if word.isdigit() else word for word in words(text))


class Table:
    """Only the rows that are asked for are parsed, which keeps a whole game quick to open."""

    def __init__(self, data: bytes) -> None:
        keys, _, rows = zlib.decompress(data, _GZIP).partition(b"\n\n")
        header, *self._keys = keys.split(b"\n")
        self._rows = rows.split(b"\n")
        self.source = Source(**json.loads(header))

    def find(self, texts: Iterable[str]) -> dict[str, list[Found]]:
        """The cards that each name or number could stand for. Unknown ones are left out."""
        found = {text: list(self._with_key(key(text))) for text in texts}
        return {text: options for text, options in found.items() if options}

    def records(self) -> Iterator[Record]:
        keys: dict[int, dict[str, int]] = {}
        for line in self._keys:
            text, rank, row = line.decode().split("\t")
            keys.setdefault(int(row), {})[text] = int(rank)
        for number, own in keys.items():
            yield Record(*_card(self._rows[number]), own)

    def _with_key(self, text: str) -> Iterator[Found]:
        start = text.encode(errors="replace") + b"\t"
        at = bisect_left(self._keys, start)
        while at < len(self._keys) and self._keys[at].startswith(start):
            rank, row = self._keys[at][len(start) :].split(b"\t")
            yield Found(*_card(self._rows[int(row)]), int(rank), self.source.name)
            at += 1


@cache
def built_in(game: str) -> Table:
    return Table(built_in_path(game).read_bytes())


def load(path: Path) -> Table | None:
    """None if there is no such file."""
    try:
        status = path.stat()
        return _loaded(path, status.st_mtime_ns, status.st_size)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, TypeError, ValueError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or "it is damaged"
        raise InputError(f"cannot read the cards in {path}: {reason}", "delete that file") from None


@lru_cache(maxsize=12)
def _loaded(path: Path, changed: int, size: int) -> Table:
    """`changed` and `size` only tell the cache when the file is a new one."""
    return Table(path.read_bytes())


def save(path: Path, source: str, date: str, records: Iterable[Record]) -> None:
    """Records that are alike share a row. The file is replaced at once, or not at all."""
    rows: dict[str, int] = {}
    ranks: dict[tuple[str, int], int] = {}
    for record in sorted(records, key=lambda record: (key(record.card.name), _row(record))):
        number = rows.setdefault(_row(record), len(rows))
        for text, rank in record.keys.items():
            ranks[key(text), number] = min(rank, ranks.get((key(text), number), rank))
    header = json.dumps(Source(source, len(rows), date)._asdict())
    keys = sorted(f"{text}\t{rank}\t{number}" for (text, number), rank in ranks.items())
    data = zlib.compress("\n".join([header, *keys, "", *rows]).encode(), 9, _GZIP)
    draft = path.with_name(f"{path.name}.{os.urandom(4).hex()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(data)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(
            f"cannot write {path}: {error.strerror or error}",
            "set DECKODDS_CACHE to a folder that you can write to",
        ) from None


def _row(record: Record) -> str:
    card = record.card
    values: list[Any] = [record.id]
    for field in _FIELDS:
        value = getattr(card, field)
        values.append(sorted(value) if isinstance(value, frozenset) else value)
    if not card.aliases:
        values[1 + _FIELDS.index("aliases")] = None
    while values[-1] is None:
        values.pop()
    return json.dumps(values, ensure_ascii=False, separators=(",", ":"))


def _card(row: bytes) -> tuple[str, Card]:
    id, *values = json.loads(row)
    fields: dict[str, Any] = {
        field: frozenset(value) if isinstance(value, list) else value
        for field, value in zip(_FIELDS, values, strict=False)
        if value is not None
    }
    return id, Card(**fields)
