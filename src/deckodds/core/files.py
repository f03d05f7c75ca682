"""Users' files as text, however they were saved."""

import codecs
import os
from os import PathLike
from pathlib import Path
from typing import BinaryIO

from deckodds.core import limits
from deckodds.core.errors import InputError, LimitError

# UTF-32's little-endian mark begins with UTF-16's, so it goes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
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
    for encoding in _encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise InputError(f"cannot read {name}: it is not a text file", "save it as plain text (UTF-8)")


def _encodings(data: bytes) -> list[str]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return [encoding]
    if b"\0" in data:
        # UTF-16 with no mark: the zero halves of digits and spaces show the byte order.
        even, odd = data[0::2].count(0), data[1::2].count(0)
        if min(even, odd) * 10 > max(even, odd) or max(even, odd) * 20 < len(data):
            return []
        return ["utf-16-be" if even > odd else "utf-16-le"]
    return ["utf-8-sig", "cp1252"]


def cache_folder() -> Path:
    """$DECKODDS_CACHE, else the platform's own. It may not exist yet."""
    if chosen := os.environ.get("DECKODDS_CACHE"):
        return Path(chosen)
    from platformdirs import user_cache_path

    return user_cache_path("deckodds", appauthor=False)
