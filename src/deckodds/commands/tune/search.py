"""Scores many decks under one budget. What it finds does not depend on the number of cores."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import islice, tee
from typing import Generic, TypeVar

from deckodds.commands.command import Context
from deckodds.commands.shared.question import DrawQuestion
from deckodds.commands.shared.seats import SEATS
from deckodds.commands.tune.candidates import Candidates
from deckodds.commands.tune.scoring import Copies, Method, Score, cost_of_one
from deckodds.core.errors import InputError, LimitError
from deckodds.core.number import Number
from deckodds.core.workers import Pool, cores

K = TypeVar("K", bound=Hashable)

# A search may do the work of this many questions, and one deck a tenth of that if there are many.
_QUESTIONS, _FEWEST_DECKS = 3, 10
# Half of it is for trials, shared by at most this many decks, since few trials rank nothing.
_MOST_SIMULATED = 200
# A fault in this many decks running is the question's own.
_MOST_FAULTS = 1_000
# In states: the work that repays starting processes, and the work sent to one at a time.
_LONG, _CHUNK = 1_000_000, 30_000


class _OutOfBudget(Exception):
    """The search has used up its budget."""


class Search(Generic[K]):
    """`build` gives the deck for each of `count` candidates."""

    def __init__(
        self, candidates: Candidates, context: Context, build: Callable[[K], Copies], count: int
    ) -> None:
        self.effort = effort = candidates.request.effort(context)
        self.count = count
        self.scores: dict[K, Score] = {}
        self.chances: dict[K, Number] = {}
        self.total = self.left = _QUESTIONS * effort.budget.left
        self._candidates, self._build, self._context = candidates, build, context
        self._pool: Pool | None = None
        # A function may not be picklable, and a shared machine has its own workers.
        self._alone = not context.files or callable(candidates.request.mulligan)
        self._each, self._measured = 1, 0
        share = _QUESTIONS if effort.exact else max(_QUESTIONS, min(count, _FEWEST_DECKS))
        sampling = self.total // 2 // min(count + 2, _MOST_SIMULATED)
        self._method = Method(self.total // share, sampling, effort.seed)
        trials = effort.simulate
        if trials and 2 * trials * cost_of_one(candidates.question.plans()[-1]) > self.total:
            raise LimitError(
                f"{trials:,} trials for each deck need more work than the budget allows",
                "lower --simulate, or raise --budget",
            )

    @contextmanager
    def running(self) -> Iterator[None]:
        """Its block ends early when the budget does, or on Ctrl-C, and what was found is kept."""
        try:
            yield
        except _OutOfBudget:
            pass
        except KeyboardInterrupt:
            if not self.chances:
                raise
            self.effort.stopped = True
        finally:
            if self._pool:
                self._pool.stop()
        if not self.chances:
            raise next(score.fault for score in self.scores.values() if score.fault)

    def begin(self, keys: Iterable[K]) -> None:
        """The first deck that has a chance shows what one costs, and how all can be scored."""
        for key in islice(keys, _MOST_FAULTS):
            self.score_each([key], 1)
            chance = self.chances.get(key)
            if chance:
                break
        else:
            raise _OutOfBudget
        self._each, self._measured = self.scores[key].cost, 0
        if chance.trials and not self.effort.simulate:
            self._method = self._method._replace(skip="all")
            self._each = max(1, self._method.sampling)
        elif chance.bound == "lower" and not chance.trials:
            self._method = self._method._replace(skip="choices")
            self._each = max(1, self._each - self._method.states * 4 // 5)

    def affords(self, count: float) -> bool:
        return count * self._each <= self.left

    def score_each(self, keys: Iterable[K], count: int) -> None:
        """Score those not scored yet, which are about `count`."""
        fresh = (key for key in keys if key not in self.scores)
        pool = self._pool_for(count)
        size = max(1, min(_CHUNK // self._each, count // 8)) if pool else 1
        chunks, copies = tee(iter(lambda: list(islice(fresh, size)), []))
        decks = ([self._build(key) for key in chunk] for chunk in copies)
        work = partial(self._candidates.scorer.scores, method=self._method, left=self.left)
        found = pool.map(work, decks) if pool else map(work, decks)
        for chunk in chunks:
            self._check()
            for key, score in zip(chunk, next(found), strict=False):
                self._check()
                self._record(key, score)

    def question(self) -> DrawQuestion:
        """The question about the deck as it stands, or failing that about one that it suits."""
        try:
            return self._candidates.scorer.question(self._candidates.copies)
        except InputError:
            return self._candidates.scorer.question(self._build(next(iter(self.chances))))

    def score_again(self, copies: Copies) -> Number | None:
        """One more deck's chance, from other games than the search's if it is simulated."""
        if self.effort.stopped:
            return None
        try:
            score = self._candidates.scorer.score(copies, self._method._replace(run=1))
        except LimitError:
            return None
        self._warn(score)
        return score.chance

    def seats(self, copies: Copies) -> dict[str, Number]:
        """With --both-seats, one deck's chance in each."""
        if not self._candidates.request.both_seats or self.effort.stopped:
            return {}
        scores = self._candidates.scorer.by_seat(copies, self._method._replace(run=1))
        return {
            key: replace(score.chance, label=label)
            for (key, label), score in zip(SEATS.items(), scores, strict=True)
            if score.chance
        }

    def _check(self) -> None:
        if self.left <= 0 and self.scores:
            raise _OutOfBudget

    def _record(self, key: K, score: Score) -> None:
        self.scores[key] = score
        self.left -= score.cost
        self._measured += 1
        self._each = max(1, self._each + (score.cost - self._each) // min(self._measured, 50))
        if score.chance:
            self.chances[key] = score.chance
        self._warn(score)
        if score.stopped:
            raise KeyboardInterrupt
        if report := self._context.progress:
            tried = len(self.scores) * self.total // self.count
            report(min(self.total, max(tried, self.total - self.left)), self.total)

    def _warn(self, score: Score) -> None:
        for warning in score.warnings:
            self.effort.warn(warning)

    def _pool_for(self, count: int) -> Pool | None:
        if self._alone or count < 2:
            return None
        ahead = min(self.left, (self.count - len(self.scores)) * self._each)
        if self._pool is None and ahead >= _LONG and cores() > 1:
            self._pool = Pool(cores())
        return self._pool
