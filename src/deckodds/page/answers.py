"""A result as the page shows it. Numbers are worded here, by the code that the terminal uses."""

from typing import Any

from deckodds.commands import registry
from deckodds.commands.command import Context, pairs
from deckodds.commands.shared.deck import DeckRequest, read_setting, sized, tagged_index
from deckodds.core.errors import DeckOddsError
from deckodds.core.number import Number
from deckodds.core.result import Result, Table
from deckodds.decks.load import find_deck
from deckodds.game.bind.changes import aligned, swapped
from deckodds.game.bind.index import CardIndex
from deckodds.page.fields import Fields, as_solved, command_line, fault, request_from
from deckodds.page.names import in_full
from deckodds.report import cells
from deckodds.report.chart import chart_spec
from deckodds.report.data import as_csv

_NO_FILES = Context(files=False)
# A phone has no room for these columns.
_MINOR = ("", "Odds")


def answer(name: str, fields: Fields) -> dict[str, Any]:
    try:
        command, request = request_from(name, fields)
        result = registry.answer(command, request, _NO_FILES)
    except DeckOddsError as error:
        return {"error": fault(error, fields)}
    if isinstance(request, DeckRequest) and "deck" in fields:
        request, context = as_solved(name, fields)
        fields = in_full(name, fields, _every_card(request), context.goals)
    if "simulate" in fields and result.answer.seed is not None:
        # A link or a command line must give the same figures again.
        fields = fields | {"seed": str(result.answer.seed)}
    return _shown(result) | {
        "fields": fields,
        "command_line": command_line(name, fields),
        "csv": as_csv(result),
    }


def _every_card(request: DeckRequest) -> CardIndex:
    """Names are matched against a second deck too, where there is one."""
    deck, game, _, _ = read_setting(request, _NO_FILES)
    if swaps := pairs(getattr(request, "swap", None)):
        deck, _ = aligned(deck, swapped(deck, swaps, pairs(request.tag))[0])
    elif versus := getattr(request, "versus", None):
        deck, _ = aligned(deck, sized(find_deck(versus, files=False), None, game))
    return tagged_index(deck, request)


def _shown(result: Result) -> dict[str, Any]:
    matches = [each.value for each in result.assumptions if each.key == "match"]
    return {
        "answer": _number(result.answer),
        "figures": [_number(figure) for figure in result.figures.values()],
        "tables": [_table(key, table) for key, table in result.tables.items()],
        "charts": [chart_spec(result, n) for n in range(len(result.charts))],
        "notes": [note._asdict() for note in result.notes.values()],
        "assumptions": [cells.safe(each.text) for each in result.assumptions],
        "warnings": [cells.safe(text) for text in result.warnings],
        "matched": [name for names in matches if isinstance(names, tuple) for name in names],
        "advice": [row.get("action") for row in result.tables.get("advice", ())],
    }


def _number(number: Number) -> dict[str, str]:
    value = str(number)
    detail = cells.in_full(number).removeprefix(value).strip().removeprefix("(").removesuffix(")")
    return {"label": cells.safe(number.label), "value": value, "detail": detail}


def _table(key: str, table: Table) -> dict[str, Any]:
    columns = [c._asdict() | {"minor": c.heading in _MINOR} for c in cells.columns(table)]
    return {"key": key, "title": cells.safe(table.title), "rows": len(table), "columns": columns}
