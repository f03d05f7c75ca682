"""Runs of simulated games: which player plays them, for how long, and on how many cores."""

from collections.abc import Callable, Generator, Iterator, Mapping
from itertools import chain, islice, repeat
from math import sqrt
from typing import NamedTuple, TypeAlias

from deckodds.core.budget import STATES, Budget
from deckodds.core.sampled import worth_of_a_game
from deckodds.draws.best_play.search import collector_paused
from deckodds.draws.simulate.games import Games
from deckodds.draws.simulate.judging import Judging
from deckodds.draws.simulate.planner import Planner
from deckodds.draws.simulate.player import LEARNING, Chooser
from deckodds.draws.simulate.shuffler import Shuffler
from deckodds.draws.size import hands_seen
from deckodds.game.formulas import Formulas
from deckodds.game.plan import Plan
from deckodds.game.turn import Rules

# The class of the card at each place of the deck, or None for no card.
Places: TypeAlias = tuple[int | None, ...]

# Half the interval that a run stops at, for the planner and for the player that judges positions.
_PLANNED, _JUDGED = 0.003, 0.005
# A run also stops after this many times the usual budget of work.
_PLANNED_WORK, _JUDGED_WORK = 4, 3
# A step of a game, and a position judged, as so many states of the budget.
_STEP, _POSITION = 5, 22
# So many small batches are played in this process, since starting another would take longer.
_SMALL_BATCHES, _SMALL, _LARGE = 12, 50, 500
# With less of the usual budget than this, no other process is started at all.
_LEAST_FOR_WORKERS = 0.3
_NO_LIMIT = 1_000_000
# The planner is given up early: the part of the budget that its first games may have used.
_TRIAL_GAMES = ((1, 0.07), (3, 0.1), (30, 0.25))
# With more different hands than this, the planner looks ahead with only so many spells in hand.
_FEW_HANDS, _MOST_SPELLS = 3_000, 3


class Run(NamedTuple):
    """A byte for each game, which is 1 if it met the goal."""

    met: bytes
    interrupted: bool = False


class Batch(NamedTuple):
    """All that another process needs, to play some games as this one would."""

    plan: Plan
    places: Places
    mulligans: Mapping[int, float]
    seeds: range


class Simulation:
    """A player for one plan, which can also play plans that differ only in a mulligan choice.

    If it `plans`, making it and running it raise OverBudget where the planner's game is too large.
    With `patience` above 1, that is judged later. `scale` multiplies the work allowed.
    """

    def __init__(
        self,
        plan: Plan,
        places: Places,
        scale: float,
        plans: bool,
        patience: int = 1,
    ) -> None:
        self.plans = plans
        self.plan = plan
        self._places = places
        self.scale = scale
        # Where other runs are to have as many games, a sure thing must not end this one early.
        self.least_share = 0.0
        self.shuffler = Shuffler(places)
        budget = Budget(min(1.5 * scale * sqrt(patience), _NO_LIMIT) if plans else _NO_LIMIT)
        self.rules = Rules(Formulas(plan.classes, budget), plan, simulated=True, few=not plans)
        self.player: Chooser
        with collector_paused():
            if plans:
                most_spells = _MOST_SPELLS if hands_seen(plan) > _FEW_HANDS else None
                self.player = Planner(self.rules, self.shuffler, most_spells)
                if plan.casting:
                    self._try_out(budget, int(STATES * scale * patience))
            else:
                self.player = Judging(self.rules, self.shuffler)
            self.player.hands = max(30, int(self.player.hands * min(1, sqrt(scale))))
            self.player.learn_mulligans()

    def _try_out(self, budget: Budget, states: int) -> None:
        games, whole = Games(self.rules, self.player, self.shuffler, self.plan), budget.left
        for count, part in _TRIAL_GAMES:
            with budget.share(min(1, (states * part - whole + budget.left) / budget.left)):
                for number in range(count):
                    games.play(LEARNING - 1 - number)

    def run(
        self,
        plan: Plan,
        seed: int,
        games: int | None,
        progress: Callable[[int, int], None] | None = None,
    ) -> Run:
        """With no number of `games`, until the interval is narrow enough or the work is used up."""
        width = (_PLANNED if self.plans else _JUDGED) / sqrt(self.scale)
        allowed = (_PLANNED_WORK if self.plans else _JUDGED_WORK) * STATES * self.scale
        met, work = b"", 0
        large = _SMALL if self.scale < _LEAST_FOR_WORKERS else _LARGE
        batches = self._batches(plan, _seeds(seed, games, large))
        try:
            for more, more_work in batches:
                met, work = met + more, work + more_work
                share = (met.count(1) + 2) / (len(met) + 4)
                share = min(max(share, self.least_share), 1 - self.least_share)
                needed = min(
                    int(share * (1 - share) * (1.96 / width) ** 2 / worth_of_a_game(met)),
                    int(len(met) * allowed / work),
                )
                if progress:
                    progress(len(met), games or max(needed, len(met)))
                if games is None and len(met) >= needed:
                    break
        except KeyboardInterrupt:
            if not met:
                raise
            return Run(met, interrupted=True)
        finally:
            batches.close()
        return Run(met)

    def _batches(
        self, plan: Plan, seeds: Iterator[range]
    ) -> Generator[tuple[bytes, int], None, None]:
        games = Games(self.rules, self.player, self.shuffler, plan)
        alone = self.plans or self.scale < _LEAST_FOR_WORKERS
        with collector_paused():
            for some in seeds if alone else islice(seeds, _SMALL_BATCHES):
                yield _played(games, self.player, some)
        from deckodds.core.workers import Pool, cores

        batches = (Batch(plan, self._places, self.player.mulligans, s) for s in seeds)
        with Pool(cores()) as pool:
            yield from pool.map(_judged, batches)


@collector_paused()
def _judged(batch: Batch) -> tuple[bytes, int]:
    """Each batch starts afresh, so that no game depends on which process plays it."""
    plan, shuffler = batch.plan, Shuffler(batch.places)
    rules = Rules(Formulas(plan.classes, Budget(_NO_LIMIT)), plan, simulated=True, few=True)
    player = Judging(rules, shuffler)
    player.mulligans = dict(batch.mulligans)
    return _played(Games(rules, player, shuffler, plan), player, batch.seeds)


def _played(games: Games, player: Chooser, seeds: range) -> tuple[bytes, int]:
    """The games, and the work that they took."""
    before = _STEP * games.work + _POSITION * player.work
    met = bytes(map(games.play, seeds))
    return met, _STEP * (len(seeds) + games.work) + _POSITION * player.work - before


def _seeds(seed: int, games: int | None, large: int) -> Iterator[range]:
    """Each game has a seed of its own, in batches that are the same whatever their number."""
    first, done = seed << 32, 0
    for size in chain(repeat(_SMALL, _SMALL_BATCHES), repeat(large)):
        size = size if games is None else min(size, games - done)
        if not size:
            return
        yield range(first + done, first + done + size)
        done += size
