"""`deckodds mana`: casting spells on curve, and the sources that it takes."""

from deckodds.commands.command import Context
from deckodds.commands.mana import of_deck, sources
from deckodds.commands.mana.request import ManaRequest
from deckodds.core.errors import InputError
from deckodds.core.result import Result


def solve(request: ManaRequest, context: Context) -> Result:
    if request.deck is None:
        if request.effect:
            raise InputError("--effect plays a deck's cards, and there is no deck", "give one")
        return sources.answer(request, context)
    return of_deck.answer(request, context)
