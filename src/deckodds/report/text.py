"""A result as plain text, and its parts with their styles for a terminal."""

from collections.abc import Iterator
from textwrap import wrap
from typing import TypeAlias

from rich.cells import cell_len

from deckodds.core.errors import DeckOddsError
from deckodds.core.result import Result
from deckodds.report.assumptions import leading
from deckodds.report.cells import Shown, columns, in_full, safe

# A line is a list of pieces, each with the name of its style.
Line: TypeAlias = list[tuple[str, str]]

_BAR = 20
_EIGHTHS = " ▏▎▍▌▋▊▉"
_SHOWN_SOURCE = 72
_LONGEST_TITLE = 200
_NARROWEST_TEXT = 30


def as_text(result: Result, details: bool = False) -> str:
    return plain(result_lines(result, details=details))


def plain(lines: Iterator[Line]) -> str:
    return "".join("".join(text for text, _ in line).rstrip() + "\n" for line in lines)


def result_lines(result: Result, width: int | None = None, details: bool = False) -> Iterator[Line]:
    """`width` is the terminal's; without one, bars are drawn in ASCII and nothing is dropped."""
    title = result.title
    yield [
        (safe(title if len(title) <= _LONGEST_TITLE else title[:_LONGEST_TITLE] + "..."), "bold")
    ]
    yield [(f"{safe(result.answer.label)}: ", ""), (in_full(result.answer), "bold green")]
    for figure in result.figures.values():
        if figure.value == result.answer.value and result.answer.label.startswith(figure.label):
            continue  # The answer has just said it.
        yield [(f"{safe(figure.label)}: {in_full(figure)}", "")]
    if result.warnings:
        yield []
        yield from warning_lines(result)
    if result.assumptions:
        shown = result.assumptions if details else leading(result)
        more = "" if tuple(shown) == result.assumptions else " (--details shows them all)"
        yield from ([], [("Assumptions", "bold"), (more, "dim")])
        yield from ([(f"  - {safe(each.text)}", "dim")] for each in shown)
    for table in result.tables.values():
        yield from ([], [(safe(table.title), "bold")])
        yield from _table_lines(columns(table, details), len(table), width)
    for note in result.notes.values():
        yield from ([], [(safe(note.title), "bold")])
        yield from ([(f"  {safe(line)}", "")] for line in note.text.splitlines())


def warning_lines(result: Result) -> Iterator[Line]:
    return ([("Warning: ", "bold yellow"), (safe(text), "")] for text in result.warnings)


def error_lines(error: DeckOddsError) -> Iterator[Line]:
    """The cause, a caret under its place, and the remedy."""
    yield [("error: ", "bold red"), (safe(error.message), "")]
    if place := error.place:
        start = max(0, place.start - _SHOWN_SOURCE // 2) if place.end > _SHOWN_SOURCE else 0
        end = start + _SHOWN_SOURCE
        lead = f"  {place.label}: " if place.label else "  "
        lead += "..." if start else ""
        source = safe(place.source[start:end]) + ("..." if end < len(place.source) else "")
        before = cell_len(lead + safe(place.source[start : place.start]))
        under = cell_len(safe(place.source[place.start : min(place.end, end)]))
        yield [(lead, "dim"), (source, "")]
        yield [(" " * before + "^" * max(1, under), "bold red")]
    if error.hint:
        yield [(f"  {safe(error.hint)}", "")]


def _table_lines(shown: list[Shown], rows: int, width: int | None) -> Iterator[Line]:
    if width is not None and sum(_width(column) + 2 for column in shown) > width:
        # On a narrow screen the bars shrink first; then the fractions go, which --json has too.
        if sum(_width(column, 5) + 2 for column in shown) > width:
            shown = [column for column in shown if column.heading != "Fraction"]
        spare = width - sum(_width(column, 0) + 2 for column in shown)
        bar = max(0, min(_BAR, spare))
    else:
        bar = _BAR
    widths = [_width(column, bar) for column in shown]
    yield [(_padded(c.heading, c, n), "dim") for c, n in zip(shown, widths, strict=True)]
    for row in range(rows):
        line = [
            (_padded(c.cells[row], c, n), "")
            if c.shares is None
            else (_padded(_bar(c.shares[row], n, width is not None), c, n), "cyan")
            for c, n in zip(shown, widths, strict=True)
        ]
        yield from _wrapped(line, width) if shown and not shown[-1].right else [line]


def _wrapped(line: Line, width: int | None) -> Iterator[Line]:
    """A sentence in the last column goes on under itself, where the screen leaves it room."""
    *before, (text, style) = line
    indent = sum(cell_len(piece) for piece, _ in before) + 2
    if width is None or width - indent < _NARROWEST_TEXT or not text.strip():
        yield line
        return
    first, *rest = wrap(text.strip(), width - indent, break_on_hyphens=False)
    yield [*before, ("  " + first, style)]
    yield from ([(" " * indent + part, style)] for part in rest)


def _width(column: Shown, bar: int = _BAR) -> int:
    return bar if column.shares is not None else max(map(cell_len, [column.heading, *column.cells]))


def _padded(text: str, column: Shown, width: int) -> str:
    space = " " * (width - cell_len(text))
    return "  " + (space + text if column.right else text + space)


def _bar(share: float, width: int, blocks: bool) -> str:
    if not blocks:
        return "#" * round(share * width)
    full, eighths = divmod(int(share * width * 8), 8)
    return "█" * full + _EIGHTHS[eighths].strip()
