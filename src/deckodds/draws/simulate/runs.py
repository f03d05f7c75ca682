"""Runs of simulated games: which player plays them, for how long, and on how many cores."""

from collections.abc import Callable, Generator, Iterator, Mapping
from itertools import chain, repeat
from math import sqrt
from typing import NamedTuple, TypeAlias

from deckodds.core.budget import STATES, Budget
from deckodds.draws.best_play.search import collector_paused
from deckodds.draws.simulate.games import MISSED, Games, Shuffler
from deckodds.draws.simulate.judging import Judging
from deckodds.draws.simulate.planner import Planner
from deckodds.draws.simulate.player import Chooser
from deckodds.game.formulas import Formulas
from deckodds.game.plan import Plan
from deckodds.game.turn import Rules

# The class of the card at each place of the deck, or None for no card.
Places: TypeAlias = tuple[int | None, ...]

# Half the interval that a run stops at, for the planner and for the player that judges positions.
_PLANNED, _JUDGED = 0.003, 0.005
# A run also stops after this many times the usual budget of work.
_WORK = 4
# A step of a game, and a position judged, as so many states of the budget.
_STEP, _POSITION = 5, 22
_FIRST_BATCHES, _BATCH = (100, 400, 1000), 2000
_NO_LIMIT = 1_000_000


class Run(NamedTuple):
    """For each game, a turn by which the goal was met, or MISSED."""

    turns: bytes
    interrupted: bool = False

    def met(self, by: int = MISSED - 1) -> bytes:
        return self.turns.translate(bytes(turn <= by for turn in range(256)))


class Batch(NamedTuple):
    """All that another process needs, to play some games as this one would."""

    plan: Plan
    places: Places
    early: tuple[int, ...]
    mulligans: Mapping[int, float]
    seeds: range


class Simulation:
    """A player for one plan, which can also play plans that differ only in a mulligan choice.

    If it `plans`, making it and running it raise OverBudget where the planner's game is too large.
    `scale` multiplies the work allowed, and `early` lists turns to aim for besides the last.
    """

    def __init__(
        self, plan: Plan, places: Places, scale: float, plans: bool, early: tuple[int, ...] = ()
    ) -> None:
        self.plans = plans
        self.plan = plan
        self._places = places
        self.scale = scale
        self._early = early
        self.shuffler = Shuffler(places)
        budget = Budget(min(2 * scale, _NO_LIMIT) if plans else _NO_LIMIT)
        self.rules = Rules(Formulas(plan.classes, budget), plan, simulated=True, few=not plans)
        self.player: Chooser = (
            Planner(self.rules, self.shuffler, 3)
            if plans
            else Judging(self.rules, self.shuffler, early)
        )
        self.player.hands = max(30, int(self.player.hands * min(1, sqrt(scale))))
        with collector_paused():
            self.player.learn_mulligans()

    def run(
        self,
        plan: Plan,
        seed: int,
        games: int | None,
        progress: Callable[[int, int], None] | None = None,
    ) -> Run:
        """With no number of `games`, until the interval is narrow enough or the work is used up."""
        width = (_PLANNED if self.plans else _JUDGED) / sqrt(self.scale)
        turns, work = b"", 0
        batches = self._batches(plan, _seeds(seed, games))
        try:
            for more, more_work in batches:
                turns, work = turns + more, work + more_work
                share = (len(turns) - turns.count(MISSED) + 2) / (len(turns) + 4)
                needed = min(
                    int(share * (1 - share) * (1.96 / width) ** 2),
                    int(len(turns) * _WORK * STATES * self.scale / work),
                )
                if progress:
                    progress(len(turns), games or max(needed, len(turns)))
                if games is None and len(turns) >= needed:
                    break
        except KeyboardInterrupt:
            if not turns:
                raise
            return Run(turns, interrupted=True)
        finally:
            batches.close()
        return Run(turns)

    def _batches(
        self, plan: Plan, seeds: Iterator[range]
    ) -> Generator[tuple[bytes, int], None, None]:
        if self.plans:
            games = Games(self.rules, self.player, self.shuffler, plan)
            for some in seeds:
                before = games.work
                with collector_paused():
                    turns = bytes(map(games.play, some))
                yield turns, _STEP * (len(some) + games.work - before)
            return
        from deckodds.core.workers import Pool, cores

        batches = (Batch(plan, self._places, self._early, self.player.mulligans, s) for s in seeds)
        # Starting a process takes longer than these first games.
        for _, batch in zip(_FIRST_BATCHES, batches, strict=False):
            yield _judged(batch)
        with Pool(cores()) as pool:
            yield from pool.map(_judged, batches)


def _judged(batch: Batch) -> tuple[bytes, int]:
    """Each batch starts afresh, so that no game depends on which process plays it."""
    plan, shuffler = batch.plan, Shuffler(batch.places)
    rules = Rules(Formulas(plan.classes, Budget(_NO_LIMIT)), plan, simulated=True, few=True)
    player = Judging(rules, shuffler, batch.early)
    player.mulligans = dict(batch.mulligans)
    games = Games(rules, player, shuffler, plan)
    with collector_paused():
        turns = bytes(map(games.play, batch.seeds))
    return turns, _STEP * (len(turns) + games.work) + _POSITION * player.work


def _seeds(seed: int, games: int | None) -> Iterator[range]:
    """Each game has a seed of its own, in batches that are the same whatever their number."""
    first, done = seed << 32, 0
    for size in chain(_FIRST_BATCHES, repeat(_BATCH)):
        size = size if games is None else min(size, games - done)
        if not size:
            return
        yield range(first + done, first + done + size)
        done += size
