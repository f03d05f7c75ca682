"""A few whole games of the simulated player, some that meet the goal and some that miss it."""

from contextlib import suppress
from typing import NamedTuple

from deckodds.core.budget import OverBudget
from deckodds.draws.simulate.games import Games
from deckodds.draws.simulate.runs import Simulation
from deckodds.game.plan import Plan
from deckodds.game.state import State

# A rare outcome is looked for in this many games.
_MOST_TRIED = 150


class Sample(NamedTuple):
    """`states` are all that the game passed through, from before the deal."""

    seed: int
    states: list[State]
    met: bool


def samples(simulation: Simulation, plan: Plan, seed: int, wanted: int) -> list[Sample]:
    """Games that meet and that miss take turns, as far as both kinds were found."""
    states: list[State] = []
    games = Games(simulation.rules, simulation.player, simulation.shuffler, plan, states.append)
    found: dict[bool, list[Sample]] = {True: [], False: []}
    for number in range(_MOST_TRIED):
        states.clear()
        # The planner may have used up its budget, and can then play only what it has seen.
        with suppress(OverBudget):
            met = bool(games.play((seed << 32) + number))
            found[met].append(Sample((seed << 32) + number, list(states), met))
        if len(found[True]) >= (wanted + 1) // 2 and len(found[False]) >= wanted // 2:
            break
    ranked = [(rank, not met, each) for met in found for rank, each in enumerate(found[met])]
    return [sample for *_, sample in sorted(ranked, key=lambda entry: entry[:2])[:wanted]]
