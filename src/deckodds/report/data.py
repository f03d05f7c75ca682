"""A result or an error as JSON or CSV, for programs and spreadsheets."""

import csv
import io
import json
from typing import Any

from deckodds.core import digits
from deckodds.core.errors import DeckOddsError
from deckodds.core.number import Number
from deckodds.core.result import Cell, Result
from deckodds.report.cells import safe

FORMAT = 1
_EXTRA_FIELDS = {"exact": (), "numeric": ("error",), "simulated": ("low", "high", "trials", "seed")}


def result_data(result: Result) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "answer": number_data(result.answer),
        "figures": {key: number_data(number) for key, number in result.figures.items()},
        "tables": {
            key: [{name: _cell_data(cell) for name, cell in row.items()} for row in table]
            for key, table in result.tables.items()
        },
        "notes": {key: note._asdict() for key, note in result.notes.items()},
        "assumptions": [each._asdict() for each in result.assumptions],
        "warnings": list(result.warnings),
    }


def number_data(number: Number) -> dict[str, Any]:
    return {
        "value": number.value,
        "exact": None if number.exact is None else digits.fraction(number.exact),
        "method": number.method,
        "quantity": number.quantity,
        "unit": number.unit,
        "bound": number.bound,
        **{name: getattr(number, name) for name in _EXTRA_FIELDS[number.method]},
    }


def error_data(error: DeckOddsError) -> dict[str, Any]:
    return {"error": {name: getattr(error, name) for name in ("kind", "message", "span", "hint")}}


def as_json(result: Result) -> str:
    return json.dumps(result_data(result), allow_nan=False) + "\n"


def as_csv(result: Result) -> str:
    """The main table. Beside a number's column stand its fraction and its method."""
    main = next(iter(result.tables.values()), None)
    rows = [_flat(dict(row)) for row in main] if main else [_flat({"answer": result.answer})]
    keys = dict.fromkeys(key for row in sorted(rows, key=len, reverse=True) for key in row)
    text = io.StringIO()
    writer = csv.DictWriter(text, list(keys), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def _cell_data(cell: Cell) -> object:
    return number_data(cell) if isinstance(cell, Number) else cell


def _flat(row: dict[str, Cell]) -> dict[str, object]:
    flat: dict[str, object] = {}
    for key, cell in row.items():
        if not isinstance(cell, Number):
            flat[_inert(key)] = _inert(cell) if isinstance(cell, str) else cell
            continue
        data = number_data(cell)
        flat[_inert(key)] = data["value"]
        for name in ("exact", "method", *_EXTRA_FIELDS[cell.method]):
            flat[_inert(f"{key}_{name}")] = data[name]
        if cell.bound:
            flat[_inert(f"{key}_bound")] = cell.bound
    return flat


def _inert(text: str) -> str:
    """A spreadsheet would run a name that begins like a formula."""
    text = safe(text)
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text
