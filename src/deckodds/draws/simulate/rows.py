"""Answers the rows of a table by the simulated player, sharing games among them where it can."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from deckodds.core import limits
from deckodds.core.budget import Effort, OverBudget
from deckodds.draws.simulate.runs import Places, Run, Simulation
from deckodds.draws.size import hands_seen
from deckodds.game.goal import ROW, Zone, atoms
from deckodds.game.plan import Plan

# With more different hands than this, the planner's game would be too large.
_MOST_HANDS = 100_000
# The part of the work that each row but the last gets.
_EARLY_ROW = 0.1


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
        self._room = scale
        self._scale = scale * part
        # The player of the last row that was answered.
        self.simulation: Simulation | None = None

    def rows(self, plans: Sequence[Plan], like: Sequence[Played | None]) -> list[Played]:
        """A row that is `like` another deck's gets the same player and number of games."""
        last = self._planned(plans[-1], like[-1], self._scale)
        if last is None and _share_games(plans):
            early = tuple(plan.turns[-1] for plan in plans[:-1])
            run = self._judged(plans[-1], like[-1], self._scale, early)
            return [*(Played(run.met(turn), False) for turn in early), Played(run.met(), False)]
        last = last or Played(self._judged(plans[-1], like[-1], self._scale).met(), False)
        simulation, scale = self.simulation, self._scale * _EARLY_ROW
        found = [
            self._planned(plan, other, scale)
            or Played(self._judged(plan, other, scale).met(), False)
            for plan, other in zip(plans[:-1], like, strict=False)
        ]
        self.simulation = simulation
        return [*found, last]

    def choices(self, hand: Plan, plans: Sequence[Plan], most: int) -> list[Played | None]:
        """The few choices for an opening `hand` that the player likes best, shuffled alike."""
        if self._fits(hand):
            with suppress(OverBudget, RecursionError):
                self.simulation = self._planner(hand, self._room)
                return self._best_of(self.simulation, plans, most)
        self.simulation = Simulation(hand, self._places, self._scale, False)
        return self._best_of(self.simulation, plans, most)

    def player(self, plan: Plan) -> Simulation:
        """A player that has been tried on a few games."""
        if self._planned(plan, None, self._scale, games=100):
            assert self.simulation is not None
            return self.simulation
        return Simulation(plan, self._places, self._scale / 16, False)

    def _best_of(
        self, simulation: Simulation, plans: Sequence[Plan], most: int
    ) -> list[Played | None]:
        values = [simulation.player.opening(plan) for plan in plans]
        tried = sorted(range(len(plans)), key=lambda n: -values[n])[:most]
        # The last choice is to give up the whole hand, which a player always wants to see.
        found: list[Played | None] = [None] * len(plans)
        simulation.scale = self._scale / most
        games = None
        for number in dict.fromkeys([*tried, len(plans) - 1]):
            run = self._run(simulation, plans[number], games)
            found[number], games = Played(run.met(), simulation.plans), len(run.turns)
        return found

    def _planner(self, plan: Plan, room: float) -> Simulation:
        # No time has gone on an exact answer if the user asked for games.
        patience = 1 if self._effort.simulate is None else 4
        return Simulation(plan, self._places, room, True, patience=patience)

    def _fits(self, plan: Plan) -> bool:
        return not plan.casting or hands_seen(plan) <= _MOST_HANDS * self._room

    def _planned(
        self, plan: Plan, like: Played | None, scale: float, games: int | None = None
    ) -> Played | None:
        if not (like.planned if like else self._fits(plan)):
            return None
        with suppress(OverBudget, RecursionError):
            self.simulation = self._planner(plan, self._room * (3 if like else 1))
            self.simulation.scale = scale
            return Played(
                self._run(self.simulation, plan, len(like.met) if like else games).met(), True
            )
        return None

    def _judged(
        self, plan: Plan, like: Played | None, scale: float, early: tuple[int, ...] = ()
    ) -> Run:
        self.simulation = Simulation(plan, self._places, scale, False, early)
        return self._run(self.simulation, plan, like and len(like.met))

    def _run(self, simulation: Simulation, plan: Plan, games: int | None) -> Run:
        effort = self._effort
        games = 100 if effort.stopped else games or effort.simulate
        games = games and min(games, limits.EFFECT_TRIALS)
        run = simulation.run(plan, self._seed, games, effort.progress)
        if run.interrupted:
            effort.stopped = True
            effort.warn(f"Stopped after {len(run.turns):,} games.")
        return run


def _share_games(plans: Sequence[Plan]) -> bool:
    """Whether a game that meets the last row's goal early meets the earlier rows' too."""
    last = plans[-1]
    lasts = all(
        helps and atom.turn == ROW and atom.zone not in (Zone.OUT, Zone.PRIZES)
        for atom, helps in atoms(last.goal)
    )
    return lasts and all(
        plan.goal == last.goal and any(plan.turns) and plan.steps == last.steps[: len(plan.steps)]
        for plan in plans
    )
