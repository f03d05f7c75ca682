"""Users' files as text, however they were saved."""

import math
import os
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from deckodds.core import limits
from deckodds.core.errors import InputError, LimitError

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

# Of the encodings that fit, the lowest number wins. A list is too short and too full of odd names
# for the library's own ranking, which takes some good UTF-8 for another encoding.
_ENCODINGS = {"utf_32": 0, "utf_16": 0, "utf_8": 1, "cp1252": 2, "utf_16_le": 3, "utf_16_be": 3}
_OFFICE = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_file(path: str | PathLike[str]) -> str:
    try:
        with open(path, "rb") as file:
            return read_stream(file, str(path))
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror or error}") from None


def read_stream(stream: BinaryIO, name: str) -> str:
    data = stream.read(limits.LIST_BYTES + 1)
    if len(data) > limits.LIST_BYTES:
        raise LimitError(f"{name} is larger than the limit of {limits.LIST_BYTES:,} bytes")
    if data.startswith(_OFFICE):
        raise InputError(
            f"cannot read {name}: it is a workbook, a document or an archive, not a text file",
            "save it as CSV or as plain text",
        )
    text = decoded(data)
    if text is None:
        before, nul, _ = data.partition(b"\0")
        line = before.count(b"\n") + 1
        why = f"line {line} has a NUL byte, so it is damaged or " if nul else "it is "
        raise InputError(
            f"cannot read {name}: {why}not a text file", "save it as plain text (UTF-8)"
        )
    return text.replace("\r\n", "\n").replace("\r", "\n")


def write_file(path: Path, content: bytes) -> None:
    """Write beside the file and then rename, so that a failure leaves the earlier one whole."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".deckodds-{os.urandom(6).hex()}")
    try:
        draft.write_bytes(content)
        if target.exists():
            target.open("ab").close()  # A file that may not be written is not replaced either.
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror or error}") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def decoded(data: bytes) -> str | None:
    """The text, or None if the bytes are no text."""
    reading = _reading(data)
    return None if reading is None else str(reading)


def stream_encoding(start: bytes) -> str:
    """The encoding of JSON that is read as it comes: UTF-8, unless its first bytes are a mark."""
    reading = _reading(start[:4])
    if reading is not None and reading.encoding in ("utf_16", "utf_32"):
        return reading.encoding
    return "utf_8_sig"


def _reading(data: bytes) -> "CharsetMatch | None":
    from charset_normalizer import from_bytes

    # Nearly any bytes pass for UTF-16 with no mark, but in a real list each space and each line's
    # end has a zero byte. Fewer are strays, in text of another encoding.
    is_wide = data.count(b"\0") >= max(data.count(b" "), data.count(b"\n"), 2)
    allowed = [name for name in _ENCODINGS if is_wide or not name.startswith("utf_16_")]
    readings = from_bytes(
        data, threshold=math.inf, cp_isolation=allowed, preemptive_behaviour=False
    )
    texts = [reading for reading in readings if "\0" not in str(reading)]
    return min(texts, key=lambda reading: _ENCODINGS[reading.encoding], default=None)


def cache_folder() -> Path:
    """$DECKODDS_CACHE, else the platform's own. It may not exist yet."""
    if chosen := os.environ.get("DECKODDS_CACHE"):
        return Path(chosen)
    from platformdirs import user_cache_path

    return user_cache_path("deckodds", appauthor=False)
