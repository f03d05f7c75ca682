"""`--both-seats`: a question answered for going first and for going second, and their mean."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from deckodds.commands.command import Context
from deckodds.core.chart import Chart
from deckodds.core.errors import InputError
from deckodds.core.number import Number, exactly
from deckodds.core.result import Assumption, Cell, Column, Result, Table

SEATS = {"first": "Going first", "second": "Going second"}
BOTH = Assumption("second", "both", "Going first and going second equally often")


def each_seat(request: Any) -> list[Any]:
    """The request once for each seat that it asks about."""
    if not request.both_seats:
        return [request]
    if request.second:
        raise InputError("--second and --both-seats exclude each other", "choose one")
    if any(getattr(request, name, None) is not None for name in ("hand", "gone", "draws")):
        raise InputError("a game under way has only one seat", "drop --both-seats")
    return [replace(request, both_seats=False, second=second) for second in (False, True)]


def for_both_seats(
    solve: Callable[[Any, Context], Result], request: Any, context: Context
) -> Result:
    first, second = (_seated(solve, seated, context) for seated in each_seat(request))
    alike = first.answer.label == second.answer.label
    label = f"{first.answer.label}, mean of both seats" if alike else "Mean of both seats"
    figures = {
        key: replace(result.answer, label=seat if alike else f"{seat}: {result.answer.label}")
        for (key, seat), result in zip(SEATS.items(), (first, second), strict=True)
    }
    for key, figure in first.figures.items():
        other = second.figures.get(key)
        if other and other.label == figure.label and figure.quantity != "count":
            figures[key] = replace(mean(figure, other), label=figure.label)
    tables, charts = _tables(first, second)
    return Result(
        first.title,
        replace(mean(first.answer, second.answer), label=label),
        figures,
        tables,
        {
            f"{key}_{seat}": note._replace(title=f"{note.title}, {SEATS[seat].lower()}")
            for seat, result in zip(SEATS, (first, second), strict=True)
            for key, note in result.notes.items()
        },
        tuple(charts),
        both_assumptions(first.assumptions, second.assumptions),
        tuple(dict.fromkeys([*first.warnings, *second.warnings])),
    )


def mean(first: Number, second: Number) -> Number:
    """The seats may share their shuffles, so the ends of two intervals are averaged as they are."""
    bounds = {first.bound, second.bound} - {None}
    if len(bounds) > 1:
        raise InputError("one seat has a lower bound and the other an upper", "ask for each alone")
    bound = bounds.pop() if bounds else None
    if first.exact is not None and second.exact is not None:
        middle = exactly((first.exact + second.exact) / 2, first.quantity, first.unit)
        return replace(middle, bound=bound)
    inexact = first if first.exact is None else second
    middle = replace(inexact, value=(first.value + second.value) / 2, bound=bound)
    games = first._games and second._games and first._games + second._games
    middle = replace(middle, _games=games)
    if inexact.low is None:
        return middle
    return replace(
        middle,
        low=sum(n.value if n.low is None else n.low for n in (first, second)) / 2,
        high=sum(n.value if n.high is None else n.high for n in (first, second)) / 2,
        trials=(first.trials or 0) + (second.trials or 0),
    )


def both_assumptions(
    first: tuple[Assumption, ...], second: tuple[Assumption, ...]
) -> tuple[Assumption, ...]:
    """One that holds for a single seat says which."""
    found = []
    for seat, ours, theirs in zip(SEATS.values(), (first, second), (second, first), strict=True):
        for each in ours:
            if each.key == "second":
                found.append(BOTH)
            else:
                found.append(each if each in theirs else each._replace(text=f"{seat}: {each.text}"))
    return tuple(dict.fromkeys(found))


def _seated(solve: Callable[[Any, Context], Result], request: Any, context: Context) -> Result:
    try:
        return solve(request, context)
    except InputError as error:
        if not request.second:
            raise
        message = error.message.replace("--second", "--both-seats")
        if message == error.message:
            message = f"going second, {message}"
        raise InputError(message, error.hint, error.place) from None


def _tables(first: Result, second: Result) -> tuple[dict[str, Table], list[Chart]]:
    """Tables with the same rows are joined. Others, such as two policies, stay apart."""
    tables, charts = {}, []
    for key in dict.fromkeys([*first.tables, *second.tables]):
        ours, theirs = first.tables.get(key), second.tables.get(key)
        joined = _joined(ours, theirs) if ours and theirs and key != "policy" else None
        if ours and ours == theirs and not joined:
            tables[key] = ours
            charts += [chart for chart in first.charts if chart.table == key]
            continue
        if joined:
            tables[key] = joined
            charts += [
                chart._replace(y=tuple(SEATS), names=(), looks=())
                for chart in first.charts
                if chart.table == key
            ]
            continue
        for seat, result in zip(SEATS, (first, second), strict=True):
            if table := result.tables.get(key):
                ending = f", {SEATS[seat].lower()}"
                tables[f"{key}_{seat}"] = replace(table, title=table.title + ending)
                charts += [
                    chart._replace(title=chart.title + ending, table=f"{key}_{seat}")
                    for chart in result.charts
                    if chart.table == key
                ]
    return tables, charts


def _joined(first: Table, second: Table) -> Table | None:
    """Each figure becomes its mean, and the main one is also given for each seat."""
    figures = [c.key for c in first.columns if any(isinstance(r[c.key], Number) for r in first)]
    # The seats have seen different numbers of cards by the same turn.
    columns = [c for c in first.columns if c.key != "seen" or c is first.columns[0]]
    names = [column.key for column in columns if column.key not in figures]

    def name(row: Mapping[str, Cell]) -> tuple[Cell, ...]:
        return tuple(row[key] for key in names)

    if not figures or first.columns != second.columns:
        return None
    theirs = {name(row): row for row in second}
    if len(theirs) != len(second) or set(theirs) != set(map(name, first)):
        return None
    main = "chance" if "chance" in figures else figures[0]
    at = [column.key for column in columns].index(main)
    rows = []
    for ours in first:
        other = theirs[name(ours)]
        cells = [_mean_cell(ours[column.key], other[column.key]) for column in columns]
        rows.append((*cells[:at], ours[main], other[main], *cells[at:]))
    columns = [Column(c.key, f"{c.heading}, mean" if c.key == main else c.heading) for c in columns]
    seats = [Column(*seat) for seat in SEATS.items()]
    return Table.of(first.title, (*columns[:at], *seats, *columns[at:]), rows)


def _mean_cell(first: Cell, second: Cell) -> Cell:
    if isinstance(first, Number) and isinstance(second, Number):
        return mean(first, second)
    return first if first == second else None
