"""What a chart shows, taken from its table: the points, their layout and what to say of them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from textwrap import wrap
from typing import Any, Literal, TypeAlias

from deckodds.core.chart import Chart
from deckodds.core.number import Number
from deckodds.core.result import Cell, Column, Result, Table
from deckodds.report.cells import cell_text, interval, safe

# Columns stand on a row of labels, and spikes on a number line. Bars lie flat, beside names.
Layout: TypeAlias = Literal["line", "columns", "spikes", "bars"]
Row: TypeAlias = Mapping[str, Cell]

_MOST_BARS = 40
_MOST_COLUMNS = 60
_MOST_POINTS = 1000
_SHORT_LABEL = 4
# Vega fails on a title or series named as something that every JavaScript object has.
_INHERITED = re.compile(
    r"constructor|to(Locale)?String|valueOf|hasOwnProperty|isPrototypeOf|propertyIsEnumerable|__\w+__"
)


@dataclass(frozen=True)
class Points:
    """Users' text is only ever a value in `values`, never a field's name or an expression."""

    title: list[str]
    remarks: list[str]
    layout: Layout
    x_label: str
    y_label: str
    series: list[str]
    places: list[Any]
    values: list[dict[str, Any]]
    x_share: bool
    y_share: bool
    looks: tuple[tuple[int, bool], ...]

    @property
    def grouped(self) -> bool:
        """Whether several series share each place, so that only a legend tells them apart."""
        return len(self.series) > 1 and self.places != self.series


def points_of(result: Result, index: int) -> Points:
    chart, table = _source(result, index)
    rows = _drawable(chart, table)
    headings = {column.key: brief(column.heading, 60) for column in table.columns}
    x_label = brief(chart.x_label or headings[chart.x], 60)
    layout = _layout(chart, rows)
    remarks = [f"{result.answer.label}: {result.answer}"] if index == 0 else []
    most = max(1, _MOST_BARS // len(chart.y))
    if layout == "bars" and len(rows) > most:
        remarks.append(f"Only the {most} highest of {len(rows):,} rows are drawn")
        highest = sorted(range(len(rows)), key=lambda n: -(_amount(rows[n][chart.y[0]]) or 0))
        rows = [rows[n] for n in sorted(highest[:most])]
    elif len(rows) > _MOST_POINTS:
        rows = _thinned(rows, chart.y)
    xs, places = _places([row[chart.x] for row in rows], layout)
    alone = len(rows) == 1 and _amount(rows[0][chart.x]) is not None
    if alone:
        # "Turn 4" reads better than an axis that holds one number.
        xs = places = [f"{x_label} {xs[0]}"]
    series = _distinct([brief(n, 60) for n in chart.names or map(headings.__getitem__, chart.y)])
    values = [
        {"x": x, "series": name}
        | _point(row[key], f"{x_label} {brief(cell_text(row[chart.x]))}, {name}")
        for key, name in zip(chart.y, series, strict=True)
        for x, row in zip(xs, rows, strict=True)
    ]
    if alone and len(series) > 1:
        # Each bar gets its name beside it, which saves a look at a legend.
        values = [value | {"x": value["series"]} for value in values]
        x_label, places = places[0], series
    elif alone:
        x_label = ""
    cautioned = defaultdict(list)
    for key, name in zip(chart.y, series, strict=True):
        for caution in _cautions([row[key] for row in rows]):
            cautioned[caution].append(name)
    for caution, names in cautioned.items():
        whose = brief(", ".join(names), 40)
        remarks.append(caution.capitalize() if names == series else f"{whose}: {caution}")
    return Points(
        [brief(line) for line in wrap(brief(chart.title), 64, max_lines=2, placeholder=" …")],
        [brief(remark, 90) for remark in remarks],
        layout,
        x_label,
        brief(chart.y_label, 60),
        series,
        places,
        values,
        _shares([row[chart.x] for row in rows]),
        _shares([row[key] for row in rows for key in chart.y]),
        chart.looks,
    )


def brief(text: str, longest: int = 200) -> str:
    # The last two code points are not allowed in XML, so not in SVG.
    text = safe(text).replace("\ufffe", "?").replace("\uffff", "?")
    if _INHERITED.fullmatch(text):
        return text + " "
    return text if len(text) <= longest else text[: longest - 1] + "…"


def _source(result: Result, index: int) -> tuple[Chart, Table]:
    """The chart asked for or, where there is nothing else to draw, one of the answer alone."""
    if result.charts or index:
        chart = result.charts[index]
        if _drawable(chart, result.tables[chart.table]):
            return chart, result.tables[chart.table]
    answer = result.answer
    label = (answer.unit or answer.quantity).capitalize()
    table = Table.of("", (Column("x", ""), Column("y", label)), [("Answer", answer)])
    return Chart(result.title, "bar", "", "x", ("y",), label), table


def _drawable(chart: Chart, table: Table) -> list[Row]:
    rows = [row for row in table if row[chart.x] is not None]
    return rows if any(_amount(row[key]) is not None for row in rows for key in chart.y) else []


def _amount(cell: Cell) -> float | None:
    return None if cell is None or isinstance(cell, str | bool) else float(cell)


def _layout(chart: Chart, rows: Sequence[Row]) -> Layout:
    cells = [row[chart.x] for row in rows]
    numbers = [x for x in map(_amount, cells) if x is not None]
    if len(rows) == 1:
        return "bars"
    if len(set(numbers)) < len(cells):
        short = all(len(cell_text(cell)) <= _SHORT_LABEL for cell in cells)
        return "columns" if short and len(cells) <= 12 else "bars"
    if chart.kind == "line":
        return "line"
    if all(isinstance(cell, int) for cell in cells):
        return "columns" if max(numbers) - min(numbers) < _MOST_COLUMNS else "spikes"
    return "columns" if len(cells) <= 12 else "spikes"


def _places(cells: list[Cell], layout: Layout) -> tuple[list[Any], list[Any]]:
    """Each row's place on the axis, and all the places that the axis has."""
    if layout in ("line", "spikes"):
        amounts = list(map(_amount, cells))
        return amounts, amounts
    whole = {cell for cell in cells if type(cell) is int}
    if layout == "columns" and len(whole) == len(cells):
        # A cost that no card has is a gap in the curve, so it keeps its place.
        return list(map(str, cells)), list(map(str, range(min(whole), max(whole) + 1)))
    names = _distinct([brief(cell_text(cell)) for cell in cells])
    return names, names


def _distinct(names: list[str]) -> list[str]:
    """Rows of one name would be drawn on top of each other."""
    seen: Counter[str] = Counter()
    found = []
    for name in names:
        seen[name] += 1
        found.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return found


def _thinned(rows: list[Row], keys: tuple[str, ...]) -> list[Row]:
    """The ends, and the highest and lowest of each stretch of a pixel or so."""
    kept = {0, len(rows) - 1}
    step = -(-2 * len(rows) // _MOST_POINTS)
    for key in keys:
        heights = [_amount(row[key]) or 0 for row in rows]
        for start in range(0, len(rows), step):
            stretch = range(start, min(start + step, len(rows)))
            kept |= {pick(stretch, key=heights.__getitem__) for pick in (min, max)}
    return [rows[n] for n in sorted(kept)]


def _point(cell: Cell, where: str) -> dict[str, Any]:
    shown = brief(cell_text(cell), 40)
    point = {"y": _amount(cell), "shown": shown, "tip": f"{where.strip()}: {shown or 'none'}"}
    if isinstance(cell, Number) and interval(cell):
        tip = f"{point['tip']} (95% interval {interval(cell)})"
        point |= {"low": cell.low, "high": cell.high, "tip": tip}
    return point


def _shares(cells: list[Cell]) -> bool:
    numbers = [cell for cell in cells if cell is not None]
    return all(isinstance(n, Number) and n.quantity in ("chance", "difference") for n in numbers)


def _cautions(cells: list[Cell]) -> Iterator[str]:
    numbers = [cell for cell in cells if isinstance(cell, Number)]
    if any(number.method == "simulated" for number in numbers):
        yield "simulated, with 95% intervals" if any(map(interval, numbers)) else "simulated"
    for bound, truth in (("lower", "higher"), ("upper", "lower")):
        if marked := sum(number.bound == bound for number in numbers):
            some = "some are " if marked < len(numbers) else ""
            yield f"{some}{bound} bounds; the true figures may be {truth}"
