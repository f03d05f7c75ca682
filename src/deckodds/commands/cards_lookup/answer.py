"""`deckodds cards lookup`: ask a game's service for the cards that are unknown."""

from deckodds.cards import places, services
from deckodds.cards.lookup import data_for
from deckodds.commands.cards_lookup.request import LookupRequest
from deckodds.commands.command import Context
from deckodds.core.cards import unshuffled
from deckodds.core.chart import Chart
from deckodds.core.errors import InputError, listed
from deckodds.core.number import exactly
from deckodds.core.result import Assumption, Column, Result, Table
from deckodds.decks.load import find_deck
from deckodds.rules.game import load_game

_FOUND = Column("name", "Name"), Column("cost", "Cost"), Column("effect", "Effect")
_COUNTS = Column("cards", "Cards"), Column("count", "Count")


def solve(request: LookupRequest, context: Context) -> Result:
    deck = find_deck(request.deck, files=context.files)
    wanted = request.game or deck.game
    game = None if wanted is None else load_game(wanted, files=context.files)
    data = data_for(deck, game)
    if data.game not in places.SERVICES:
        if game is None:
            raise InputError("the list does not show its game", "add --game")
        raise InputError(f"there is no service to ask about cards of {game.name}", data.remedy)
    service = places.SERVICES[data.game]
    cards = [card for card, _ in (*deck.cards, *unshuffled(deck))]
    unknown = data.unknown(cards)
    services.look_up(data.game, unknown, context.progress)
    missing = data.unknown(unknown)
    found = data.consult([card for card in unknown if card not in missing]).cards
    counts = [
        ("Known before", len(cards) - len(unknown)),
        ("Found", len(found)),
        ("Not found", len(missing)),
    ]
    tables = {"counts": Table.of("The deck's cards", _COUNTS, counts)}
    if found:
        rows = [(_name(card.name, card.aliases), card.cost, card.effect) for card in found]
        tables = {"found": Table.of("Found", _FOUND, rows), **tables}
    names = listed((card.name for card in missing), len(missing))
    asked = f"Asked {service}" if unknown else "Every card is known, so nothing was asked"
    return Result(
        f"Cards from {service}",
        exactly(len(found), "count", "cards", "Found"),
        tables=tables,
        charts=(Chart("The deck's cards", "bar", "counts", "cards", ("count",), "Cards"),),
        assumptions=(Assumption("service", service, asked),),
        warnings=(f"{service} does not know {names}. Check the spelling.",) if missing else (),
    )


def _name(listed_as: str, aliases: frozenset[str]) -> str:
    return f"{min(aliases)} ({listed_as})" if listed_as.isdecimal() and aliases else listed_as
