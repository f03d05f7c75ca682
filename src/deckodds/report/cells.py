"""A table as rows of text, for the faces that people read."""

import re
from fractions import Fraction
from typing import NamedTuple

from deckodds.core import digits
from deckodds.core.number import Number, shown
from deckodds.core.result import Cell, Table

# Control and direction characters in a name could rewrite the screen around it.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_LONGEST_FRACTION = 31


class Shown(NamedTuple):
    """One column. `shares` holds a chance for each row where the column is a bar."""

    heading: str
    cells: list[str]
    right: bool
    shares: list[float] | None = None


def safe(text: str) -> str:
    return _UNSAFE.sub(lambda found: " " if found[0].isspace() else "?", text)


def columns(table: Table, details: bool = False) -> list[Shown]:
    """The columns that hold anything, with a detailed chance spread over several."""
    found = []
    for column in table.columns:
        if column.key in table.folded and not details:
            continue
        cells = [row[column.key] for row in table]
        if cells and all(cell is None for cell in cells):
            continue
        right = not any(isinstance(cell, str) for cell in cells)
        found.append(Shown(safe(column.heading), list(map(cell_text, cells)), right))
        numbers = [cell if isinstance(cell, Number) else None for cell in cells]
        if any(n and n.method == "simulated" for n in numbers):
            found.append(Shown("95% interval", [interval(n) if n else "" for n in numbers], True))
        if column.detail:
            exact = [n.exact if n else None for n in numbers]
            fractions = list(map(_short_fraction, exact))
            odds = ["" if x is None else digits.one_in(x) for x in exact]
            for heading, texts in (("Fraction", fractions), ("Odds", odds)):
                if any(texts):
                    found.append(Shown(heading, texts, True))
            found.append(Shown("", [], False, [n.value if n else 0 for n in numbers]))
    return found


def interval(number: Number) -> str:
    if number.low is None or number.high is None:
        return ""
    return f"{shown(number, number.low)} to {shown(number, number.high)}"


def in_full(number: Number) -> str:
    """A headline number with its fraction, or with why it has none."""
    if number.method == "simulated":
        spread = f"95% interval {interval(number)}, " if interval(number) else ""
        return f"{number} (simulated: {spread}{number.trials:,} trials, seed {number.seed})"
    if number.exact is None:
        return f"{number} (numeric" + (f", within {number.error:.1g})" if number.error else ")")
    if number.exact.denominator == 1:
        return str(number)
    details = [_short_fraction(number.exact, 40) or "exact"]
    if number.quantity == "chance":
        details.append(digits.one_in(number.exact))
    return f"{number} ({', '.join(details)})"


def _short_fraction(exact: Fraction | None, longest: int = _LONGEST_FRACTION) -> str:
    if exact is None or exact.denominator.bit_length() > 4 * longest:
        return ""
    text = digits.fraction(exact)
    return text if len(text) <= longest else ""


def cell_text(cell: Cell) -> str:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    return "" if cell is None else safe(str(cell))
