"""Answers the rows of a table, or the choices for a hand, by the simulated player."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from deckodds.core import limits
from deckodds.core.budget import Effort, OverBudget
from deckodds.draws.simulate.runs import Places, Simulation
from deckodds.draws.size import hands_seen
from deckodds.game.plan import Plan

# With more different hands than this, the planner's game would be too large.
_MOST_HANDS = 100_000
# The part of the work that a row before the last gets, and that all of them get together.
_EARLY_ROW, _EARLY_ROWS = 0.15, 0.6
# The part of the usual budget that the planner may use for such a row.
_EARLY_PLANNING = 0.4


class Played(NamedTuple):
    """A byte for each game, which is 1 if it met the goal; and whether the planner played."""

    met: bytes
    planned: bool


class PlayedRows:
    """`scale` multiplies the work that is allowed, and only a `part` of the games are played.

    Each number of `shuffles` gives other games.
    """

    def __init__(
        self, places: Places, effort: Effort, scale: float, shuffles: int, part: float = 1
    ) -> None:
        self._seed = effort.seed + (shuffles << 64)
        self._places = places
        self._effort = effort
        self._planning = scale
        self._playing = scale * part
        # The player of the last row that was answered.
        self.simulation: Simulation | None = None

    def rows(self, plans: Sequence[Plan], like: Sequence[Played | None]) -> list[Played]:
        """Each row is played for itself. One that is `like` another deck's gets the same games."""
        last = self._row(plans[-1], like[-1], self._planning, self._playing)
        simulation, found = self.simulation, []
        planning = self._planning * (1 if last.planned else _EARLY_PLANNING)
        for plan, other in zip(plans[:-1], like, strict=False):
            part = min(_EARLY_ROW, _EARLY_ROWS / len(plans[:-1]))
            found.append(self._row(plan, other, planning, self._playing * part))
            # Each turn makes the planner's game larger.
            planning *= found[-1].planned
        self.simulation = simulation
        return [*found, last]

    def choices(self, hand: Plan, plans: Sequence[Plan], most: int) -> list[Played | None]:
        """The few choices for an opening `hand` that the player likes best, shuffled alike."""
        if self._fits(hand, self._planning):
            with suppress(OverBudget, RecursionError):
                self.simulation = self._planner(hand, self._planning)
                return self._best_of(self.simulation, plans, most)
        self.simulation = Simulation(hand, self._places, self._playing, False)
        return self._best_of(self.simulation, plans, most)

    def player(self, plan: Plan) -> Simulation:
        """A player that has been tried on a few games."""
        if self._fits(plan, self._planning):
            with suppress(OverBudget, RecursionError):
                self._run(simulation := self._planner(plan, self._planning), plan, 100)
                return simulation
        return Simulation(plan, self._places, self._playing / 16, False)

    def _row(self, plan: Plan, like: Played | None, planning: float, playing: float) -> Played:
        games = like and len(like.met)
        if like.planned if like else self._fits(plan, planning):
            with suppress(OverBudget, RecursionError):
                # Two decks are compared fairly only by one player, so it gets more room.
                self.simulation = self._planner(plan, 3 * self._planning if like else planning)
                self.simulation.scale = playing
                return self._run(self.simulation, plan, games)
        self.simulation = Simulation(plan, self._places, playing, False)
        return self._run(self.simulation, plan, games)

    def _best_of(
        self, simulation: Simulation, plans: Sequence[Plan], most: int
    ) -> list[Played | None]:
        values = [simulation.player.opening(plan) for plan in plans]
        tried = sorted(range(len(plans)), key=lambda n: -values[n])[:most]
        # The last choice is to give up the whole hand, which a player always wants to see.
        found: list[Played | None] = [None] * len(plans)
        simulation.scale, simulation.least_share = self._playing / most, 0.2
        games = None
        for number in dict.fromkeys([*tried, len(plans) - 1]):
            found[number] = played = self._run(simulation, plans[number], games)
            games = len(played.met)
        return found

    def _planner(self, plan: Plan, planning: float) -> Simulation:
        # No time has gone on an exact answer if the user asked for games.
        patience = 1 if self._effort.simulate is None else 4
        return Simulation(plan, self._places, planning, True, patience)

    def _fits(self, plan: Plan, planning: float) -> bool:
        return planning > 0 and (not plan.casting or hands_seen(plan) <= _MOST_HANDS * planning)

    def _run(self, simulation: Simulation, plan: Plan, games: int | None) -> Played:
        effort = self._effort
        games = 100 if effort.stopped else games or effort.simulate
        games = games and min(games, limits.EFFECT_TRIALS)
        run = simulation.run(plan, self._seed, games, effort.progress)
        if run.interrupted:
            effort.stopped = True
            effort.warn(f"Stopped after {len(run.met):,} games.")
        return Played(run.met, simulation.plans)
