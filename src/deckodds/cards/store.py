"""One game's index: an SQLite file of cards, and of the names and numbers that find them."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import date
from pathlib import Path

from deckodds.cards.table import Found, Record, Source, key
from deckodds.core.cards import Card
from deckodds.core.errors import InputError

_WAIT_SECONDS = 120
_TABLES = {
    "cards": "(id TEXT PRIMARY KEY, name TEXT, cost INTEGER, types TEXT, aliases TEXT, makes TEXT,"
    " source TEXT) WITHOUT ROWID",
    "keys": "(key TEXT, id TEXT, rank INTEGER, PRIMARY KEY (key, id)) WITHOUT ROWID",
    "mana": "(id TEXT PRIMARY KEY, cost TEXT, tapped TEXT, fetches TEXT) WITHOUT ROWID",
    "play": "(id TEXT PRIMARY KEY, traits TEXT, effect TEXT, reading TEXT, unlike TEXT)"
    " WITHOUT ROWID",
    "sources": "(name TEXT PRIMARY KEY, added TEXT)",
}


def add(path: Path, source: str, records: Iterable[Record], *, alone: bool = False) -> int:
    """Index the records over what is there, or with `alone` in its place. Returns how many.

    They are gathered in a scratch database and join the index in one short transaction. So an
    interrupted run changes nothing, and other processes wait only for that moment.
    """
    try:
        with closing(sqlite3.connect("", timeout=_WAIT_SECONDS, isolation_level=None)) as db:
            db.execute("BEGIN")
            for table, columns in _TABLES.items():
                db.execute(f"CREATE TABLE {table} {columns}")
            db.execute("INSERT INTO sources VALUES (?, ?)", (source, date.today().isoformat()))
            for record in records:
                _insert(db, record, source)
            db.execute("COMMIT")
            count: int = db.execute("SELECT count(*) FROM cards").fetchone()[0]
            if count:
                path.parent.mkdir(parents=True, exist_ok=True)
                _join(db, path, alone)
            return count
    except (OSError, sqlite3.Error) as error:
        raise _trouble("write", path, error) from None


def _insert(db: sqlite3.Connection, record: Record, source: str) -> None:
    card = record.card
    lists = json.dumps(sorted(card.types or ())), json.dumps(sorted(card.aliases))
    db.execute(
        "INSERT OR REPLACE INTO cards VALUES (?, ?, ?, ?, ?, ?, ?)",
        (record.id, card.name, card.cost, *lists, card.makes, source),
    )
    if card.mana_cost is not None:
        mana = record.id, card.mana_cost, card.tapped, json.dumps(sorted(card.fetches or ()))
        db.execute("INSERT OR REPLACE INTO mana VALUES (?, ?, ?, ?)", mana)
    traits = json.dumps(None if card.traits is None else sorted(card.traits))
    play = record.id, traits, card.effect, card.reading, card.unlike
    db.execute("INSERT OR REPLACE INTO play VALUES (?, ?, ?, ?, ?)", play)
    db.executemany(
        "INSERT INTO keys VALUES (?, ?, ?)"
        " ON CONFLICT (key, id) DO UPDATE SET rank = min(rank, excluded.rank)",
        [(key(text), record.id, rank) for text, rank in record.keys.items()],
    )


def _join(db: sqlite3.Connection, path: Path, alone: bool) -> None:
    db.execute("ATTACH ? AS kept", (str(path),))
    db.execute("BEGIN IMMEDIATE")
    for table, columns in _TABLES.items():
        db.execute(f"CREATE TABLE IF NOT EXISTS kept.{table} {columns}")
        if alone:
            db.execute(f"DELETE FROM kept.{table}")
        db.execute(f"INSERT OR REPLACE INTO kept.{table} SELECT * FROM main.{table}")
    db.execute("DELETE FROM kept.sources WHERE name NOT IN (SELECT source FROM kept.cards)")
    db.execute("COMMIT")


def find(path: Path, texts: Iterable[str]) -> dict[str, list[Found]]:
    """The cards that each name or number could stand for. Unknown ones are left out."""
    found: dict[str, list[Found]] = {}
    with _reading(path) as db:
        # An index may be older than some of its tables.
        tables = {name for (name,) in db.execute("SELECT name FROM sqlite_master")} if db else set()
        for text in texts if db else ():
            assert db
            for id, name, cost, types, aliases, makes, source, rank in db.execute(
                "SELECT cards.*, rank FROM keys JOIN cards USING (id) WHERE key = ?", (key(text),)
            ):
                kinds, faces = frozenset(json.loads(types)), frozenset(json.loads(aliases))
                card = Card(name, cost, kinds or None, aliases=faces, makes=makes)
                card = _with_mana(db, id, card) if "mana" in tables else card
                card = _with_play(db, id, card) if "play" in tables else card
                found.setdefault(text, []).append(Found(id, card, rank, source))
    return found


def _with_mana(db: sqlite3.Connection, id: str, card: Card) -> Card:
    for _, cost, tapped, fetches in db.execute("SELECT * FROM mana WHERE id = ?", (id,)).fetchall():
        card = replace(card, mana_cost=cost, tapped=tapped, fetches=frozenset(json.loads(fetches)))
    return card


def _with_play(db: sqlite3.Connection, id: str, card: Card) -> Card:
    for _, traits, effect, reading, unlike in db.execute("SELECT * FROM play WHERE id = ?", (id,)):
        known = json.loads(traits)
        traits = None if known is None else frozenset(known)
        card = replace(card, traits=traits, effect=effect, reading=reading, unlike=unlike)
    return card


def holds(path: Path, source: str) -> bool:
    with _reading(path) as db:
        return bool(db and db.execute("SELECT 1 FROM sources WHERE name = ?", (source,)).fetchall())


def sources(path: Path) -> list[Source]:
    query = (
        "SELECT source, count(*), added FROM cards JOIN sources ON source = sources.name"
        " GROUP BY source ORDER BY source"
    )
    with _reading(path) as db:
        return [Source(*row) for row in db.execute(query)] if db else []


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection | None]:
    """The index as it stands at one moment, or None if nothing has been indexed."""
    try:
        if not path.exists():
            yield None
            return
        with closing(sqlite3.connect(path, timeout=_WAIT_SECONDS, isolation_level=None)) as db:
            db.execute("BEGIN")
            yield db if db.execute("SELECT 1 FROM sqlite_master").fetchall() else None
    except (OSError, sqlite3.Error) as error:
        raise _trouble("read", path, error) from None


def _trouble(doing: str, path: Path, error: Exception) -> InputError:
    damaged = type(error) is sqlite3.DatabaseError
    return InputError(
        f"cannot {doing} the card index {path}: {getattr(error, 'strerror', None) or error}",
        "delete that file and add the data again"
        if damaged
        else "set DECKODDS_CACHE to a folder that you can write to",
    )
