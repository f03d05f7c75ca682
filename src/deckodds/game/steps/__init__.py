"""The steps that effects are made of. language/effects.py says how each is written."""

from deckodds.game.state import Step
from deckodds.game.steps import board, deck, hand, top

# Each class under its name, which is the one that the grammar gives it.
STEPS: dict[str, type[Step]] = {
    name: step
    for module in (top, deck, hand, board)
    for name, step in vars(module).items()
    if isinstance(step, type) and issubclass(step, Step) and step.__module__ == module.__name__
}
