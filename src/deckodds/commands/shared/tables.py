"""Chances set side by side, a row for each turn."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from deckodds.core.chart import Chart
from deckodds.core.number import Number
from deckodds.core.result import Cell, Column, Table
from deckodds.game.rows import Rows

Columns = Mapping[Column, Sequence[Number | None]]
_AXES = {"turn": "Turn", "seen": "Cards seen", "draws": "Draws"}


def row_table(rows: Rows, columns: Columns) -> dict[str, Table]:
    """The table, under its key."""
    leading: dict[Column, list[Cell]] = {Column(rows.axis, _AXES[rows.axis]): list(rows.values)}
    if rows.axis == "turn":
        leading[Column("seen", _AXES["seen"])] = list(rows.seen)
    cells = zip(*leading.values(), *columns.values(), strict=True)
    title = f"By {_AXES[rows.axis].lower()}"
    return {f"by_{rows.axis}": Table.of(title, (*leading, *columns), cells)}


def row_chart(title: str, rows: Rows, columns: Columns) -> Chart:
    lines = [c for c, cells in columns.items() if cells[-1] and cells[-1].quantity == "chance"]
    keys = tuple(column.key for column in lines)
    # Beside other chances, the heading "Chance" would tell nothing apart.
    names = tuple("As asked" if c.heading == "Chance" and lines[1:] else c.heading for c in lines)
    return Chart(title, "line", f"by_{rows.axis}", rows.axis, keys, names=names)


def last(column: Sequence[Number | None], label: str) -> Number:
    assert column[-1] is not None
    return replace(column[-1], label=label)
