"""A deck as the page lists it: cards and tags to click, and the game's opening hand."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from deckodds.commands.shared.deck import read_setting, size_in_words, tagged_index
from deckodds.core.cards import Card, Deck
from deckodds.core.errors import DeckOddsError
from deckodds.core.names import identity
from deckodds.decks.copy_limit import copy_limit
from deckodds.game.bind.card_effects import with_effect
from deckodds.game.bind.index import KINDS, CardIndex
from deckodds.game.bind.lands import add_makes
from deckodds.language.in_words import written
from deckodds.page.effect_words import effect_in_words
from deckodds.page.fields import Fields, fault
from deckodds.page.names import in_full
from deckodds.page.studies import as_solved, unpacked
from deckodds.page.wording import worded
from deckodds.rules.game import Game

_TURNS = 200


def cards(fields: Fields) -> dict[str, Any]:
    """A mistake in a tag is reported with the cards, which the player needs to mend it."""
    reply: dict[str, Any] = {}
    makes = fields.pop("makes", "")
    try:
        reply["study"] = unpacked(fields.get("deck", ""))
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
    # "4 A, 24 land" names no real card, and card data takes a while to load.
    is_real = any(len(card.name) > 2 and card.name.lower() not in KINDS for card, _ in deck.cards)
    if is_real:
        # Indexing the hearthstone extra takes seconds, and is left to an answer that needs it.
        index.consult(quick=True)
    sets = dict(index.tags)
    if is_real and (kind := _kind_that_matters(game)):
        with suppress(DeckOddsError):
            sets[kind] = index.kind(kind)
    # A tag that is just one card's own name would be listed twice.
    sets = {
        tag: held for tag, held in sets.items() if list(map(identity, index.names(held))) != [tag]
    }
    commanders = [card for card, _ in index.deck.zones.get("commander", ())]
    listed = [
        _entry(card.name, copies)
        | _facts(with_effect(index, n) if is_real else card, deck, game)
        | {"tags": sorted(tag for tag, held in sets.items() if held >> n & 1)}
        for n, (card, copies) in enumerate(deck.cards)
    ]
    if deck.blanks:
        listed.append(_entry("other", deck.blanks) | {"blank": True, "tags": []})
    unknown = [each.value for each in index.matches.values() if each.key == "unknown_cards"]
    typed = fields.get("tag", "")
    return reply | {
        "title": deck.title or " and ".join(card.name for card in commanders) or None,
        "read": worded(size_in_words(replace(deck, data=None))),
        "size": deck.size,
        "unknown": unknown[0] if unknown and not deck.sketch else (),
        "cards": listed,
        "commanders": [
            _entry(card.name, 1) | _facts(card, deck, game) | {"tags": [], "commander": True}
            for card in commanders
        ],
        "tags": [_entry(tag, index.size(held)) for tag, held in sets.items() if held],
        "tag": {"typed": typed, "full": in_full("deck", {"tag": typed}, index, ())["tag"]},
        "goals": [{"name": name, "written": written(name)} for name in context.goals],
        "game": game and _rules(game),
    }


def _kind_that_matters(game: Game | None) -> str | None:
    if game and game.mulligan == "forced":
        return "basic"
    return "land" if game and game.mana == "lands" else None


def _entry(name: str, copies: int) -> dict[str, Any]:
    return {"name": name, "written": written(name), "copies": copies}


def _facts(card: Card, deck: Deck, game: Game | None) -> dict[str, Any]:
    names = [each.name for each, _ in deck.cards]
    return {
        "cost": card.cost,
        "land": "land" in (card.types or ()),
        "effect": effect_in_words(card.effect or "", names) or None,
        "partly": card.reading == "part",
        "most": copy_limit(card, deck, game),
    }


def _rules(game: Game) -> dict[str, Any]:
    return {
        "name": game.name,
        "hands": (game.hand(second=False), game.hand(second=True)),
        "seen": [[game.seen(turn, second) for turn in range(_TURNS)] for second in (False, True)],
        "set_aside": game.set_aside,
        "mulligan": game.mulligan,
        "free_mulligans": game.free_mulligans,
    }
