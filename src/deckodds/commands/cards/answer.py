"""`deckodds cards`: the card data that is indexed."""

from deckodds.cards import places, table
from deckodds.commands.cards.request import CardsRequest
from deckodds.commands.command import Context
from deckodds.core.chart import Chart
from deckodds.core.number import exactly
from deckodds.core.result import Assumption, Column, Result, Table

_COLUMNS = (
    Column("game", "Game"),
    Column("source", "Source"),
    Column("cards", "Cards"),
    Column("added", "Added"),
)
_BUILT_IN = Column("game", "Game"), Column("cards", "Cards"), Column("date", "As of")


def solve(request: CardsRequest, context: Context) -> Result:
    return indexed()


def indexed() -> Result:
    from deckodds.cards import store

    found = {name: store.sources(places.index_path(name)) for name in (places.EXTRA, *places.GAMES)}
    rows = [
        (places.data_game(name), *source) for name, sources in found.items() for source in sources
    ]
    looked_up = {game: table.load(places.looked_up_path(game)) for game in places.GAMES}
    rows += [(game, *cards.source) for game, cards in looked_up.items() if cards]
    built_in = [(game, *table.built_in(game).source[1:]) for game in places.GAMES]
    folder = str(places.index_folder())
    assumptions = [Assumption("folder", folder, f"Kept in {folder}")]
    if not places.extra_file():
        text = f"The hearthstone extra is not installed: {places.INSTALL_EXTRA}"
        assumptions.append(Assumption("extra", False, text))
    elif not found[places.EXTRA]:
        assumptions.append(
            Assumption("extra", True, "The hearthstone extra is indexed on first use")
        )
    return Result(
        "Card data",
        exactly(sum(row[2] for row in rows), "count", "cards", "Indexed"),
        tables={
            "sources": Table.of("Added", _COLUMNS, rows),
            "built_in": Table.of("Built in", _BUILT_IN, built_in),
        },
        charts=(Chart("Cards indexed", "bar", "sources", "source", ("cards",), "Cards"),),
        assumptions=tuple(assumptions),
    )
