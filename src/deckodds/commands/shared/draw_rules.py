"""The parts of a question about draws that only some have: effects, and Pokémon's sure Basic."""

from collections.abc import Mapping
from fractions import Fraction
from math import comb

from deckodds.commands.command import pairs
from deckodds.commands.shared.draw_flags import DrawRequest
from deckodds.core.digits import counted, percent
from deckodds.core.errors import InputError, Place, listed
from deckodds.core.result import Assumption
from deckodds.game import mulligan
from deckodds.game.bind.effects import bind_effects, switched_off
from deckodds.game.bind.index import CardIndex
from deckodds.game.bind.mana import Casting, casting
from deckodds.game.goal import Observe
from deckodds.game.steps import Exile
from deckodds.rules.game import Game


def bind_casting(
    request: DrawRequest,
    index: CardIndex,
    game: Game | None,
    zones: Mapping[str, Place],
    under_way: bool,
) -> tuple[Casting | None, list[Assumption]]:
    """`zones` are those that the goals read."""
    paid = game is not None and game.mana in ("turn", "lands") and not under_way
    effects, about_each = bind_effects(pairs(request.effect, ": "), index, paid=paid)
    assumptions = []
    if off := switched_off(index, effects):
        text = f"Not played, though it draws or digs: {listed(off)}. --effect NAME plays one"
        assumptions.append(Assumption("effects_off", tuple(off), text))
    if not effects:
        return None, assumptions
    if request.given is not None:
        raise InputError(
            "--given cannot be used with effects, which are played to suit the goal",
            "drop one of them; a game under way can be set up with --hand",
        )
    exiles = any(isinstance(step, Exile) for effect in effects for step in effect.steps)
    if game and "prizes" in zones and (exiles or game.life_cards):
        raise InputError(
            "with effects, prizes cannot be told from other cards that left the deck unseen",
            'ask "in deck" instead, or drop the effect that exiles',
            zones["prizes"],
        )
    if game and game.set_aside and under_way:
        raise InputError(
            "effects in a game under way need to know how many cards still lie face down",
            "ask by --turn from the start of the game",
        )
    found = casting(effects, index, game, request.second, under_way)
    when = "after each turn's draw" if game and not under_way else "in one turn, after the draws"
    return found, [
        *assumptions,
        *about_each,
        Assumption("mana", game.mana if found.game and game else "none", found.in_words()),
        Assumption("play", "best", f"Effects are played {when}, or not, as best suits the goal"),
    ]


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
    text = f"{mulligan.METHODS[game.sure_basic]} ({percent(none)} of plain deals have none); "
    text += f"{counted(count, 'Basic')}: {names}"
    return seen, Assumption("mulligan", "forced", text)
