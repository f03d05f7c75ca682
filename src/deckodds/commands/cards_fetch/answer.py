"""`deckodds cards fetch`: download a game's bulk file of cards, and index it."""

from deckodds.cards.places import BULK_GAMES, data_game
from deckodds.commands.cards_add.answer import outcome
from deckodds.commands.cards_fetch.request import FetchRequest
from deckodds.commands.command import Context
from deckodds.core.errors import InputError, suggest
from deckodds.core.result import Result
from deckodds.rules.loader import resolve


def solve(request: FetchRequest, context: Context) -> Result:
    from deckodds.cards.fetch import fetch

    if not context.files:
        raise InputError("card data cannot be fetched here", "run `deckodds cards fetch GAME`")
    game = data_game(resolve("game", request.game))
    if game not in BULK_GAMES:
        raise InputError(
            f'there is no card data to fetch for "{request.game}"',
            suggest(request.game, BULK_GAMES),
        )
    return outcome(fetch(game, context.progress))
