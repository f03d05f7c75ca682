"""A result as Markdown, for posts and articles."""

import re

from deckodds.core.result import Result, Table
from deckodds.report.assumptions import leading
from deckodds.report.cells import columns, in_full, safe

_MARKUP = re.compile(r"[\\`*_\[\]<>|&#~$@^]|(?<=\w):(?=//)|(?<=www)\.", re.I)
_LIST_MARK = re.compile(r"^(\d*)([-+.)])(?=\s)")


def as_markdown(result: Result, details: bool = False) -> str:
    blocks = [
        f"## {_text(result.title)}",
        f"**{_text(result.answer.label)}: {_text(in_full(result.answer))}**",
        _bullets([f"{number.label}: {in_full(number)}" for number in result.figures.values()]),
        *(f"> **Warning:** {_text(warning)}" for warning in result.warnings),
    ]
    if shown := result.assumptions if details else leading(result):
        blocks += ["### Assumptions", _bullets([each.text for each in shown])]
    for table in result.tables.values():
        blocks += [f"### {_text(table.title)}", _table(table, details)]
    for note in result.notes.values():
        blocks += [f"### {_text(note.title)}", *map(_text, note.text.splitlines())]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _table(table: Table, details: bool) -> str:
    shown = [column for column in columns(table, details) if column.shares is None]
    rows = [
        [_text(column.heading) for column in shown],
        ["--:" if column.right else ":--" for column in shown],
        *([_text(column.cells[row]) for column in shown] for row in range(len(table))),
    ]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _bullets(lines: list[str]) -> str:
    return "\n".join(f"- {_text(line)}" for line in lines)


def _text(text: str) -> str:
    return _LIST_MARK.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", safe(text)))
