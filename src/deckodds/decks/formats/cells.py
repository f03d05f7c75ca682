"""What a spreadsheet's cells say about a card: its count, cost, types and mana."""

import re

from deckodds.core.names import words
from deckodds.decks.formats.kinds import kind_called

# Spreadsheets write 4 as 4.0 or 4,00. Three zeros could be thousands, so they are not read.
_WHOLE = re.compile(r"'?[x×+]? ?([0-9]{1,30})(?:[.,]00?)? ?[x×]?", re.I)
_EXPONENT = re.compile(r"[0-9](?:\.[0-9]{1,15})?E\+0?[0-9]", re.I)
_MANA_COST = re.compile(r"(?:\{[0-9A-Z/]{1,5}\} ?)+|X*[0-9]{0,2}[WUBRGC]+", re.I)
_SYMBOL = re.compile(r"\{([^}]*)\}|([0-9]+|[A-Z])")
_MANA = "WUBRGC"
_COLOURS = {"white": "W", "blue": "U", "black": "B", "red": "R", "green": "G", "any": "WUBRG"}
_COLOURS |= {"colorless": "C", "colourless": "C", "none": "", "or": "", "and": ""}


def whole(cell: str) -> int | None:
    if _EXPONENT.fullmatch(cell) and float(cell).is_integer():
        return int(float(cell))
    found = _WHOLE.fullmatch(cell)
    return int(found[1]) if found else None


def cost(cell: str) -> int | None:
    """
    >>> [cost(cell) for cell in ("3", "3.0", "{X}{2/W}{U}", "1WW", "?")]
    [3, 3, 3, 3, None]
    """
    if not _MANA_COST.fullmatch(cell):
        return whole(cell)
    symbols = [(braced or bare).partition("/")[0] for braced, bare in _SYMBOL.findall(cell.upper())]
    return sum(int(symbol) if symbol.isdigit() else symbol != "X" for symbol in symbols)


def mana_cost(cell: str) -> str | None:
    """
    >>> mana_cost("1ww"), mana_cost("3")
    ('1WW', None)
    """
    return cell.upper() if _MANA_COST.fullmatch(cell) else None


def types(cell: str) -> set[str]:
    """
    >>> sorted(types("Basic Land — Forest")), types("Sorceries"), types("Non-basic land")
    (['basic', 'forest', 'land'], {'sorcery'}, {'land'})
    """
    parts = words(re.sub(r"\bnon[- ]?\w+", "", cell, flags=re.I))
    found = {kind_called(word) or word for word in parts if word.isalnum() and not word.isdigit()}
    return found - {"na", "n", "a", "unknown", "null"}


def makes(cell: str) -> str | None:
    """
    >>> [makes(cell) for cell in ("uw", "{W}{U}", "white, blue", "lots")]
    ['WU', 'WU', 'WU', None]
    """
    letters = set("".join(_COLOURS.get(word, word.upper()) for word in words(cell)))
    return "".join(sorted(letters, key=_MANA.index)) if letters <= set(_MANA) else None
