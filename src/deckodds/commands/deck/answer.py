"""`deckodds deck`: how a list was read."""

from collections import Counter

from deckodds.commands.command import Context
from deckodds.commands.deck.request import ReadRequest
from deckodds.commands.shared.deck import read_setting, tagged_index
from deckodds.core.cards import Entry, total
from deckodds.core.chart import Chart
from deckodds.core.number import exactly
from deckodds.core.result import Assumption, Cell, Column, Result, Table
from deckodds.game.bind.index import CardIndex

_COLUMNS = (
    Column("copies", "Copies"),
    Column("name", "Name"),
    Column("cost", "Cost"),
    Column("types", "Types"),
    Column("makes", "Makes"),
    Column("tags", "Tags"),
    Column("aliases", "Also called"),
)


def solve(request: ReadRequest, context: Context) -> Result:
    deck, game, assumptions, warnings = read_setting(request, context)
    index = tagged_index(deck, request)
    rows = [_row(entry, _tags(index, number)) for number, entry in enumerate(deck.cards)]
    if deck.blanks:
        rows.append((deck.blanks, "other", *[None] * (len(_COLUMNS) - 2)))
    tables = {"cards": Table.of("Shuffled", _COLUMNS, rows)}
    for zone, entries in deck.zones.items():
        tables[zone.replace(" ", "_")] = Table.of(
            f"{zone.capitalize()}: {total(entries)}, not shuffled",
            _COLUMNS,
            (_row(entry, sorted(entry.card.tags)) for entry in entries),
        )
    if deck.skipped:
        columns = Column("line", "Line"), Column("text", "Text"), Column("reason", "Reason")
        tables["skipped"] = Table.of("Lines skipped", columns, deck.skipped)
    chart = Chart("Copies of each card", "bar", "cards", "name", ("copies",), "Copies")
    if all(card.cost is not None for card, _ in deck.cards):
        costs = Counter(card.cost or 0 for card, copies in deck.cards for _ in range(copies))
        by_cost = Column("cost", "Cost"), Column("cards", "Cards")
        tables["by_cost"] = Table.of("By cost", by_cost, sorted(costs.items()))
        chart = Chart("Cards by cost", "bar", "by_cost", "cost", ("cards",), "Cards")
    if not game:
        assumptions += (Assumption("game", None, "No game: the list shows none, so give --game"),)
    return Result(
        deck.title or "Deck",
        exactly(deck.size, "count", "cards", "Shuffled"),
        tables=tables,
        charts=(chart,),
        assumptions=(Assumption("format", deck.format, f"Read as: {deck.format}"), *assumptions),
        warnings=(*warnings, *index.warnings),
    )


def _tags(index: CardIndex, number: int) -> list[str]:
    return sorted(tag for tag, cards in index.tags.items() if cards >> number & 1)


def _row(entry: Entry, tags: list[str]) -> tuple[Cell, ...]:
    card, copies = entry
    types = ", ".join(sorted(card.types or ())) or None
    aliases = "; ".join(sorted(card.aliases)) or None
    return copies, card.name, card.cost, types, card.makes, ", ".join(tags) or None, aliases
