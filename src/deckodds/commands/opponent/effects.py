"""What a card that the opponent played did to their deck and hand."""

from deckodds.core.errors import InputError, LimitError, Place
from deckodds.game.bind.all_cards import AllCards
from deckodds.game.bind.effects import Effect
from deckodds.game.bind.once import Limits
from deckodds.game.bind.ways import WayBinder
from deckodds.game.goal import members
from deckodds.game.state import Step
from deckodds.game.steps.deck import DrawFrom

_MOST_DUG = 60


def digging_steps(effect: Effect, cards: AllCards, place: Place) -> tuple[Step, ...]:
    """The steps of its first way that move cards. It was played, so its cost is no matter."""
    parts = tuple(part for part in effect.ways[0] if part.name != "its cost")
    binder = WayBinder(cards, members(effect.cards)[0], Limits(cards, [effect], None, False), None)
    way = binder.ways(effect, parts)[0]
    steps = tuple(step for step in way.steps if step.sees or step.shuffles or step.uses_hand)
    if any(step.uses_hand for step in steps):
        raise InputError(
            f"{effect.name} discards, and which cards went is something that you saw",
            "drop that step, and list those cards after it in --played, or in --discarded "
            "if they went at random",
            place,
        )
    unsure = [s for s in steps if s.prefers_library and not isinstance(s, DrawFrom)]
    if unsure or any(
        step not in way.ability.steps or getattr(step, "each", None) for step in steps
    ):
        raise InputError(
            f"what {effect.name} did cannot be told from its being played",
            f'write what happened, as in --effect "{effect.name}: draw 1"',
            place,
        )
    if any(step.sees > _MOST_DUG for step in steps):
        raise LimitError(f"a step here moves at most {_MOST_DUG} cards", place=place)
    return steps
