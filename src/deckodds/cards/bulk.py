"""Indexes a bulk file of cards, one card in memory at a time."""

import codecs
import gzip
import os
import zipfile
import zlib
from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import chain, islice
from pathlib import Path
from types import SimpleNamespace
from typing import IO, Any, NamedTuple, TypeAlias, cast

import ijson  # type: ignore[import-untyped]

from deckodds.cards import store
from deckodds.cards.places import Progress, index_path
from deckodds.cards.records import FORMATS, UNREADABLE, Format, format_of
from deckodds.cards.table import Record
from deckodds.core.errors import InputError
from deckodds.core.files import stream_encoding

_Folder: TypeAlias = Path | zipfile.Path
_WANTED = f"give a bulk file of {', '.join(format.name for format in FORMATS)}"
# No single card has this many parts, so a longer first object is something else.
_CARD_EVENTS = 20_000
_BROKEN = (ijson.JSONError, UnicodeError, EOFError, zlib.error, zipfile.BadZipFile)


class Added(NamedTuple):
    game: str
    source: str
    cards: int
    unreadable: int


def add_file(
    path: Path, progress: Progress = None, *, name: str | None = None, game: str | None = None
) -> Added:
    """`name` is what to call the file, and `game` the only one that its cards may be of."""
    name = name or path.resolve().name.encode(errors="replace").decode()
    unreadable = 0

    def records(format: Format, cards: Iterator[Any]) -> Iterator[Record]:
        nonlocal unreadable
        for card in cards:
            try:
                record = format.read(card)
            except UNREADABLE:
                unreadable += 1
            else:
                yield from [record] if record else []

    with closing(file_cards(path, name, progress)) as cards:
        first = list(islice(cards, 20))
        format = format_of(first)
        if format and game in (None, format.game):
            source = f"{format.name} ({name})"
            every = records(format, chain(first, cards))
            if count := store.add(index_path(format.game), source, every):
                return Added(format.game, source, count, unreadable)
    raise InputError(f"{name} holds no card data that deckodds knows", _WANTED)


def file_cards(path: Path, name: str, progress: Progress) -> Generator[Any, None, None]:
    """Each card of a bulk file, as its service writes it."""
    try:
        if path.is_dir():
            yield from _pokemon_sets(path, progress)
        elif zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                yield from _pokemon_sets(zipfile.Path(archive), progress)
        else:
            codes = _set_codes(path.resolve().parent.parent.parent)
            with open(path, "rb") as file:
                size = os.fstat(file.fileno()).st_size
                for number, card in enumerate(_objects(file)):
                    if progress and not number % 200:
                        progress(file.tell(), size)
                    yield _with_set(card, codes)
    except (*_BROKEN, gzip.BadGzipFile):
        raise InputError(
            f"{name} is cut short, damaged or not JSON, so nothing was indexed",
            f"download it again, or {_WANTED}",
        ) from None
    except (OSError, RuntimeError) as error:  # zipfile's word for a password or a strange method
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"cannot read {path}: {reason}") from None


def _objects(file: IO[bytes]) -> Iterator[Any]:
    """The objects of an array, of the array under "data", or of JSON Lines; gzipped or not."""
    if file.read(2) == b"\x1f\x8b":
        file.seek(0)
        file = cast(IO[bytes], gzip.GzipFile(fileobj=file))
    prefix = None
    for at, event, _ in islice(ijson.parse(_utf8(file), multiple_values=True), _CARD_EVENTS):
        if (at, event) in (("", "start_array"), ("data", "start_array"), ("", "end_map")):
            prefix = f"{at}.item".lstrip(".") if event == "start_array" else ""
            break
    if prefix is not None:
        yield from ijson.items(_utf8(file), prefix, multiple_values=True, use_float=True)


def _utf8(file: IO[bytes]) -> Any:
    """The file from its start, past any byte-order mark. PowerShell saves downloads as UTF-16."""
    file.seek(0)
    encoding = stream_encoding(file.read(4))
    file.seek(0)
    # Only `read` recodes, and ijson would use the raw `readinto` if it saw one.
    return SimpleNamespace(read=codecs.EncodedFile(cast(Any, file), "utf-8", encoding).read)


def _pokemon_sets(root: _Folder, progress: Progress) -> Iterator[Any]:
    """A copy of pokemon-tcg-data has a file for each set. An archive of it adds a top folder."""
    for folder in (root, *root.iterdir()):
        if (sets := folder / "cards" / "en").exists() and sets.is_dir():
            codes = _set_codes(folder)
            files = [file for file in sets.iterdir() if file.name.endswith(".json")]
            for number, file in enumerate(files):
                if progress:
                    progress(number, len(files))
                with file.open("rb") as stream:
                    yield from (_with_set(card, codes) for card in _objects(stream))
            return


def _set_codes(root: _Folder) -> dict[str, Any]:
    """Lists call a Pokémon set by a code that only the file of sets gives."""
    if not (sets := root / "sets" / "en.json").is_file():
        return {}
    with sets.open("rb") as file:
        return {str(one.get("id")): one for one in _objects(file) if isinstance(one, dict)}


def _with_set(card: Any, codes: dict[str, Any]) -> Any:
    if codes and isinstance(card, dict) and "supertype" in card:
        card.setdefault("set", codes.get(str(card.get("id")).rpartition("-")[0], {}))
    return card
