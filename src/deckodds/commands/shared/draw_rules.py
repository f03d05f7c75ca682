"""Pokémon's sure Basic, as evidence about the hand that is dealt."""

from fractions import Fraction
from math import comb

from deckodds.core.digits import counted, percent
from deckodds.core.errors import InputError
from deckodds.core.result import Assumption
from deckodds.game import mulligan
from deckodds.game.bind.index import CardIndex
from deckodds.game.goal import Observe
from deckodds.rules.game import Game


def bind_sure_basic(index: CardIndex, game: Game, second: bool) -> tuple[Observe, Assumption]:
    cards = index.kind("basic")
    if not (count := index.size(cards)):
        raise InputError(
            f"{game.name} needs a Basic in the opening hand, and this deck has none",
            'name them with --tag "basic=A, B"',
        )
    size, hand = index.deck.size, game.hand(second)
    seen = mulligan.sure_basic(game.sure_basic, cards, count, size, hand)
    names = ", ".join(index.names(cards))
    none = Fraction(comb(size - count, hand), comb(size, hand) or 1)
    text = f"{mulligan.METHODS[game.sure_basic]} ({percent(none)} of first hands have none); "
    text += f"{counted(count, 'Basic')}: {names}"
    return seen, Assumption("mulligan", "forced", text)
