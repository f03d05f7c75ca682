"""A deck as the page lists it: cards and tags to click, and the game's opening hand."""

from contextlib import suppress
from typing import Any

from deckodds.commands.shared.deck import read_setting, size_in_words, tagged_index
from deckodds.core.errors import DeckOddsError
from deckodds.core.names import identity
from deckodds.game.bind.index import KINDS, CardIndex
from deckodds.game.bind.lands import add_makes
from deckodds.language.in_words import written
from deckodds.page.fields import Fields, as_solved, fault, from_study
from deckodds.page.names import in_full
from deckodds.rules.game import Game


def cards(fields: Fields) -> dict[str, Any]:
    """A mistake in a tag is reported with the cards, which the player needs to mend it."""
    reply: dict[str, Any] = {}
    makes = fields.pop("makes", "")
    try:
        reply["study"] = from_study(fields.get("deck", ""))
        request, context = as_solved("deck", fields)
        deck, game, _, _ = read_setting(request, context)
    except DeckOddsError as error:
        return reply | {"error": fault(error, fields)}
    try:
        index = tagged_index(deck, request)
    except DeckOddsError as error:
        index = CardIndex(deck)
        reply["error"] = fault(error, fields)
    # A mistake here is reported with the answer, by the views that use it.
    with suppress(DeckOddsError):
        add_makes(index, filter(str.strip, makes.split("\n")))
    sets = dict(index.tags)
    for kind in KINDS:
        # Asking for a kind that the deck shows no sign of could index card data for nothing.
        known = any(kind in (card.types or ()) for card, _ in deck.cards)
        if known and (kind == "land" or (game and game.mulligan == "forced")):
            with suppress(DeckOddsError):
                sets[kind] = index.kind(kind)
    # A tag that is just one card's own name would be listed twice.
    sets = {
        tag: held for tag, held in sets.items() if list(map(identity, index.names(held))) != [tag]
    }
    listed = [
        _entry(card.name, copies)
        | {"cost": card.cost, "tags": sorted(t for t, held in sets.items() if held >> n & 1)}
        | {"effect": index.cards[n].effect}
        for n, (card, copies) in enumerate(deck.cards)
    ]
    if deck.blanks:
        listed.append(_entry("other", deck.blanks) | {"blank": True, "tags": []})
    typed = fields.get("tag", "")
    return reply | {
        "title": deck.title,
        "read": f"Read as {deck.format}: {size_in_words(deck)}",
        "cards": listed,
        "tags": [_entry(tag, index.size(held)) for tag, held in sets.items() if held],
        "tag": {"typed": typed, "full": in_full("deck", {"tag": typed}, index, ())["tag"]},
        "goals": [{"name": name, "written": written(name)} for name in context.goals],
        "game": game and _rules(game),
    }


def _entry(name: str, copies: int) -> dict[str, Any]:
    return {"name": name, "written": written(name), "copies": copies}


def _rules(game: Game) -> dict[str, Any]:
    return {
        "name": game.name,
        "hands": (game.hand(second=False), game.hand(second=True)),
        "mulligan": game.mulligan,
        "free_mulligans": game.free_mulligans,
    }
