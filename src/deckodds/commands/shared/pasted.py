"""A table that is typed, pasted or kept in a file."""

import csv
import os
import re
import sys
from os import PathLike

from deckodds.core import limits
from deckodds.core.errors import InputError, LimitError
from deckodds.core.files import read_file, read_stream
from deckodds.decks.formats.lines import tidy

SEPARATORS = "\t;|,"

_LONGEST_LINE = 100_000
_FILE_NAME = re.compile(r"[^\n,;]*\.[a-z]{3,4}", re.I)


def pasted_text(source: str | PathLike[str], flag: str, *, files: bool) -> str:
    """The flag's text, or that of the file it names. Without `files`, it never names one."""
    if files and source == "-":
        return read_stream(sys.stdin.buffer, "standard input")
    if files and (isinstance(source, PathLike) or os.path.exists(source)):
        return read_file(source)
    if not isinstance(source, str):
        raise InputError(f"{flag} cannot be given as a file here", "send the table's text")
    if len(source.encode(errors="replace")) > limits.LIST_BYTES:
        raise LimitError(f"{flag} is larger than the limit of {limits.LIST_BYTES:,} bytes")
    if source.strip().lower().startswith(("http://", "https://")):
        raise InputError("web pages are not opened", "copy the table there, and give its text")
    if len(source) < 1000 and _FILE_NAME.fullmatch(source):
        if files:
            raise InputError(f'there is no file "{source}"', f"give {flag} a file, - or a table")
        raise InputError(f"{flag} cannot be given as a file here", "send the table's text")
    return source


def written_lines(text: str) -> list[tuple[int, str]]:
    """Each line that holds more than separators or a rule, with its number."""
    lines = list(enumerate(text.splitlines(), 1))
    for number, line in lines:
        if len(line) > _LONGEST_LINE:
            raise LimitError(f"line {number} has more than {_LONGEST_LINE:,} characters")
    return [(number, line) for number, line in lines if tidy(line).strip(' ,;|"-=:+_')]


def cells_of(line: str, separator: str) -> list[str]:
    """
    >>> cells_of('1, "Lee, Ann" ,12', ",")
    ['1', 'Lee, Ann', '12']
    """
    # A lone quotation mark is part of a name, and would swallow the rest of the line.
    quote = None if line.count('"') % 2 else '"'
    row = next(csv.reader([line], delimiter=separator, skipinitialspace=True, quotechar=quote), [])
    return [tidy(cell) for cell in row]
