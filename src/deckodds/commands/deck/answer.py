"""`deckodds deck`: how a list was read."""

from collections import Counter

from deckodds.commands.command import Context
from deckodds.commands.deck.request import ReadRequest
from deckodds.commands.shared.deck import read_setting, tagged_index
from deckodds.core.cards import Card, Entry, total
from deckodds.core.chart import Chart
from deckodds.core.number import exactly
from deckodds.core.result import Assumption, Cell, Column, Result, Table
from deckodds.game.bind.attributes import is_kind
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
_EFFECT_COLUMNS = (
    Column("name", "Name"),
    Column("reading", "Read"),
    Column("effect", "Effect"),
    Column("unlike", "Unlike the card"),
)
_READINGS = {"whole": "whole", "part": "in part", "none": "not at all"}


def solve(request: ReadRequest, context: Context) -> Result:
    deck, game, assumptions, warnings = read_setting(request, context)
    index = tagged_index(deck, request)
    index.consult()
    entries = list(map(Entry, index.cards, index.copies))
    rows = [_row(entry, _tags(index, number)) for number, entry in enumerate(entries)]
    if deck.blanks:
        rows.append((deck.blanks, "other", *[None] * (len(_COLUMNS) - 2)))
    tables = {"cards": Table.of("Shuffled", _COLUMNS, rows)}
    for zone, beside in index.deck.zones.items():
        tables[zone.replace(" ", "_")] = Table.of(
            f"{zone.capitalize()}: {total(beside)}, not shuffled",
            _COLUMNS,
            (_row(entry, sorted(entry.card.tags)) for entry in beside),
        )
    commanders = [card for card, _ in index.deck.zones.get("commander", ())]
    if effects := [_effect_row(card) for card in (*index.cards, *commanders) if card.reading]:
        tables["effects"] = Table.of("What the cards do", _EFFECT_COLUMNS, effects)
    if deck.skipped:
        columns = Column("line", "Line"), Column("text", "Text"), Column("reason", "Reason")
        tables["skipped"] = Table.of("Lines skipped", columns, deck.skipped)
    chart = Chart("Copies of each card", "bar", "cards", "name", ("copies",), "Copies")
    spells = [entry for entry in entries if not is_kind(entry.card, "land")]
    if spells and all(card.cost is not None for card, _ in spells):
        costs = Counter(card.cost or 0 for card, copies in spells for _ in range(copies))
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
        assumptions=(
            Assumption("format", deck.format, f"Read as: {deck.format}"),
            *assumptions,
            *(said for said in index.matches.values() if said.key != "match"),
        ),
        warnings=(*warnings, *index.warnings),
    )


def _tags(index: CardIndex, number: int) -> list[str]:
    return sorted(tag for tag, cards in index.tags.items() if cards >> number & 1)


def _row(entry: Entry, tags: list[str]) -> tuple[Cell, ...]:
    card, copies = entry
    types = ", ".join(sorted(card.types or ())) or None
    aliases = "; ".join(sorted(card.aliases)) or None
    return copies, card.name, card.cost, types, card.makes, ", ".join(tags) or None, aliases


def _effect_row(card: Card) -> tuple[Cell, ...]:
    return card.name, _READINGS[card.reading or "none"], card.effect, card.unlike
