"""A result as the page shows it. Numbers are worded here, by the code that the terminal uses."""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any, TypeAlias

from deckodds.commands import registry
from deckodds.commands.command import Context, pairs
from deckodds.commands.shared.deck import DeckRequest, read_setting, sized, tagged_index
from deckodds.core.errors import DeckOddsError
from deckodds.core.number import Number
from deckodds.core.result import Cell, Result, Table
from deckodds.decks.load import find_deck
from deckodds.game.bind.changes import aligned, swapped
from deckodds.game.bind.index import CardIndex
from deckodds.page.fields import Fields, command_line, fault, request_from
from deckodds.page.names import in_full
from deckodds.page.quick import read_quick
from deckodds.page.studies import as_solved, as_text
from deckodds.page.wording import mentioned, tag_wanted, worded
from deckodds.report import cells
from deckodds.report.assumptions import leading
from deckodds.report.chart import chart_spec
from deckodds.report.data import as_csv

Progress: TypeAlias = Callable[[int, int], None]

_NO_FILES = Context(files=False)
# The share of the usual work that a first estimate gets.
_HURRIED_BUDGET = 0.05
# A phone has no room for these columns.
_MINOR = ("", "Odds", "Fraction")
# These notes tell the player what to do, so they come first.
_ADVICE = ("advice", "ask")
# The other notes are sums and formulas, which keep their columns.
_PROSE = ("not_advised", "last_pack")
# A chart that leaves the page must still say what it is about.
_CAPTION = ("deck_size", "game", "second", "mulligan", "tossed", "preset", "system")


def answer(
    name: str, fields: Fields, *, hurried: bool = False, progress: Progress | None = None
) -> dict[str, Any]:
    """A `hurried` reply comes quickly, and says whether it is only `rough`."""
    try:
        if name == "quick":
            return _quick_answer(fields)
        command, request = request_from(name, fields)
        asked = _with_less_work(request) if hurried else request
        # A question that asks for little work anyway has no closer answer to wait for.
        hurried = asked != request
        result = registry.answer(command, asked, Context(files=False, progress=progress))
    except DeckOddsError as error:
        return {"error": fault(error, fields), "rough": hurried and _short_of(error)}
    if isinstance(request, DeckRequest) and "deck" in fields:
        request, context = as_solved(name, fields)
        fields = in_full(name, fields, _every_card(request), context.goals)
    if "simulate" in fields and result.answer.seed is not None:
        # A link or a command line must give the same figures again.
        fields = fields | {"seed": str(result.answer.seed)}
    rough = hurried and (name == "report" or _is_rough(result))
    if rough:
        # The player set no such limit, and need not raise it.
        result = replace(result, warnings=tuple(w for w in result.warnings if "budget" not in w))
    return _shown(result, fields) | {
        "fields": fields,
        "command_line": command_line(name, fields),
        "rough": rough,
    }


def _with_less_work(request: Any) -> Any:
    if hasattr(request, "quick"):
        return replace(request, quick=True)
    if hasattr(request, "budget"):
        return replace(request, budget=min(request.budget or 1, _HURRIED_BUDGET))
    return request


def _quick_answer(fields: Fields) -> dict[str, Any]:
    quick = read_quick(fields)
    result = registry.answer(*request_from("odds", quick.as_odds()), _NO_FILES)
    shown = _shown(quick.in_words(result), fields)
    return shown | {"fields": fields, "command_line": command_line("odds", quick.as_odds())}


def _short_of(error: DeckOddsError) -> bool:
    return error.kind == "limit" or "--budget" in str(error)


def _is_rough(result: Result) -> bool:
    """Whether more work could change any part of the result."""
    said = [*result.warnings, *(assumption.text for assumption in result.assumptions)]
    inexact = any(number.method != "exact" or number.bound for number in _numbers(result))
    return inexact or any("budget" in text for text in said)


def _numbers(result: Result) -> Iterator[Number]:
    yield result.answer
    yield from result.figures.values()
    for table in result.tables.values():
        for row in table:
            yield from (cell for cell in row.values() if isinstance(cell, Number))


def _every_card(request: DeckRequest) -> CardIndex:
    """Names are matched against a second deck too, where there is one."""
    deck, game, _, _ = read_setting(request, _NO_FILES)
    if swaps := pairs(getattr(request, "swap", None)):
        deck, _ = aligned(deck, swapped(deck, swaps, pairs(request.tag))[0])
    elif versus := getattr(request, "versus", None):
        deck, _ = aligned(deck, sized(find_deck(versus, files=False), None, game))
    return tagged_index(deck, request)


def _shown(result: Result, fields: Fields) -> dict[str, Any]:
    said = result.assumptions
    matches = [each.value for each in said if each.key == "match"]
    leads = leading(result)
    first_table = next(iter(result.tables.values()), None)
    return {
        "title": cells.safe(result.title),
        "answer": _number(result.answer),
        "figures": [_number(figure) for figure in result.figures.values()],
        "tables": [_table(key, table) for key, table in result.tables.items()],
        "findings": [_finding(row, fields) for row in result.tables.get("findings", ())],
        "changes": [
            _change(row, fields) for row in result.tables.get("advice", ()) if "swap" in row
        ],
        "charts": [chart_spec(result, n) for n in range(len(result.charts))],
        "caption": [worded(each.text) for each in said if each.key in _CAPTION],
        "notes": [
            {
                "title": note.title,
                "text": "\n".join(map(worded, note.text.split("\n"))),
                "leads": key in _ADVICE,
                "algebra": key not in _PROSE,
                "tag": tag_wanted(note.text),
            }
            for key, note in result.notes.items()
        ],
        "assumptions": [{"text": worded(each.text), "leads": each in leads} for each in said],
        "warnings": [
            {"text": worded(text), "mentions": mentioned(text)} for text in result.warnings
        ],
        "matched": [name for names in matches if isinstance(names, tuple) for name in names],
        "advice": [row.get("action") for row in result.tables.get("advice", ())],
        "seen": next((each.value for each in said if each.key == "seen"), None),
        "axis": first_table.columns[0].key if first_table else None,
        "csv": as_csv(result),
    }


def _finding(row: Mapping[str, Cell], fields: Fields) -> dict[str, Any]:
    value = row["value"]
    is_chance = isinstance(value, Number) and value.quantity == "chance"
    return {
        "topic": cells.cell_text(row["topic"]),
        "text": worded(str(row["text"])),
        "value": cells.cell_text(value),
        "share": value.value if isinstance(value, Number) and is_chance else None,
        "weak": row["weak"],
        "question": _question(row, fields),
    }


def _change(row: Mapping[str, Cell], fields: Fields) -> dict[str, Any]:
    text = worded(str(row["text"]))
    return {"text": text, "swap": row["swap"], "question": _question(row, fields)}


def _question(row: Mapping[str, Cell], fields: Fields) -> dict[str, Any]:
    """The question that a report's row answers, about the deck as the player gave it."""
    question = json.loads(str(row["question"]))
    command = question.pop("command")
    asked = {"deck": fields["deck"]} | {key: as_text(key, each) for key, each in question.items()}
    return {"command": command, "fields": asked, "made_up": "deck" in question}


def _number(number: Number) -> dict[str, Any]:
    value = str(number)
    detail = cells.in_full(number).removeprefix(value).strip().removeprefix("(").removesuffix(")")
    return {
        "label": worded(number.label),
        "value": value,
        "details": detail.split(", ") if detail else [],
    }


def _table(key: str, table: Table) -> dict[str, Any]:
    keys = {column.heading: column.key for column in table.columns}
    columns = [
        column._asdict() | {"key": keys.get(column.heading), "minor": column.heading in _MINOR}
        for column in cells.columns(table)
    ]
    return {"key": key, "title": worded(table.title), "rows": len(table), "columns": columns}
