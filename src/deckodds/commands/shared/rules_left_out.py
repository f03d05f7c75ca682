"""The rules of each game that a played figure leaves out, where they could change it."""

from deckodds.core.cards import Card
from deckodds.core.errors import listed
from deckodds.game.bind.all_cards import AllCards
from deckodds.game.casting import Casting
from deckodds.game.goal import members
from deckodds.rules.game import Game


def rules_left_out(
    cards: AllCards, casting: Casting, game: Game, goal_is_played: bool
) -> list[str]:
    """A warning for each. `goal_is_played` is set for a goal such as `cast A` or `A in play`."""
    index, found = cards.index, []
    numbers = [n for p in casting.playable if p.ways for n in members(p.cards & index.blanks - 1)]
    played = [index.cards[number] for number in numbers]
    legends = [index.cards[n].name for n in _lasting(casting) if _is_repeated_legend(cards, n)]
    if legends and game.mana == "lands":
        found.append(f"The legend rule is left out, so several copies act: {listed(legends)}.")
    if game.mulligan == "forced" and (casting.effects or goal_is_played):
        found.append(
            "Setting up is left out: the Active Pokémon stays in hand until turn 1. "
            "A lone Basic can therefore be discarded, or played for its Ability."
        )
    if goal_is_played and any(_has(card, "monster") for card in played):
        found.append(
            "Tributes and other conditions of a Summon are left out, unless an effect has them."
        )
    if game.ink and any(_has(card, "song") or _has(card, "shift") for card in played):
        found.append("Songs and Shift are left out: each card is paid for with its ink.")
    return found


def _lasting(casting: Casting) -> list[int]:
    """The cards that do something for as long as they are in play."""
    return [
        number
        for playable in casting.playable
        if any(way.lasting and not way.does_nothing for way in playable.ways)
        for number in members(playable.cards)
    ]


def _is_repeated_legend(cards: AllCards, number: int) -> bool:
    index = cards.index
    is_repeated = number < len(index.cards) and index.copies[number] > 1
    return is_repeated and _has(index.cards[number], "legendary")


def _has(card: Card, word: str) -> bool:
    return word in (card.types or ()) or word in (card.traits or ())
