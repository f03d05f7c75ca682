"""`deckodds games`: the games that come with deckodds."""

from deckodds.commands.command import Context
from deckodds.commands.games.request import GamesRequest
from deckodds.core.chart import Chart
from deckodds.core.number import exactly
from deckodds.core.result import Cell, Column, Result, Table
from deckodds.rules.game import Game, load_game
from deckodds.rules.loader import shipped

_COLUMNS = (
    Column("game", "--game"),
    Column("name", "Name"),
    Column("deck_size", "Deck"),
    Column("opening_hand", "Hand"),
    Column("first_turn_draws", "Turn 1"),
    Column("draws_per_turn", "Later"),
    Column("mulligan", "Mulligan"),
)


def solve(request: GamesRequest, context: Context) -> Result:
    games = {key: load_game(key) for key in shipped("game")}
    doubts = [(key, rule) for key, game in games.items() for rule in game.unconfirmed]
    return Result(
        "Games",
        exactly(len(games), "count", "games", "Built in"),
        tables={
            "games": Table.of("Going first", _COLUMNS, (_row(*item) for item in games.items())),
            "unconfirmed": Table.of(
                "Rules that no source confirms", (_COLUMNS[0], Column("rule", "Rule")), doubts
            ),
        },
        charts=(Chart("Usual deck size", "bar", "games", "game", ("deck_size",), "Cards", "Game"),),
    )


def _row(key: str, game: Game) -> tuple[Cell, ...]:
    hand, first, second = (game.seen(turn, second=False) for turn in range(3))
    return key, game.name, game.deck_size, hand, first - hand, second - first, game.mulligan
