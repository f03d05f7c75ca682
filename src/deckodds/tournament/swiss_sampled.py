"""A Swiss tournament played many times, a batch at once, for draws and for the longest events."""

from collections.abc import Callable
from typing import NamedTuple, SupportsFloat, TypeAlias

import numpy as np
from numpy.typing import NDArray

from deckodds.tournament.pairing import DRAW, WIN
from deckodds.tournament.swiss import Swiss

# A field has a row for each total of points, a column for each trial, and holds players.
Whole: TypeAlias = NDArray[np.int64]
Real: TypeAlias = NDArray[np.float64]

_BATCH = 10_000
_GAINS = np.array([WIN, 0, DRAW])
_THEIR_GAINS = np.array([0, WIN, DRAW])
_WON = 0


class Tally(NamedTuple):
    """Sums over the trials, with an entry for each total of points.

    A trial has a weight, which is 1 unless a bye fell in the rounds of my record so far.
    `weight`, its square and `cut` go by my own total, and `players` by everybody's.
    """

    weight: Real
    weight_squared: Real
    cut: Real
    players: Real
    players_squared: Real


def usual_trials(swiss: Swiss) -> int:
    """As many as take a second or two. A round takes longer the more totals there are."""
    work = swiss.rounds**2 * (5 if swiss.draw_rate else 1)
    return _BATCH * max(2, min(20, 3000 // work))


def sample(
    swiss: Swiss, trials: int, seed: int, progress: Callable[[int, int], None] | None
) -> Tally:
    totals = WIN * swiss.rounds + 1
    sums = np.zeros((len(Tally._fields), totals))
    for done in range(0, trials, _BATCH):
        size = min(_BATCH, trials - done)
        batch = _Batch(swiss, size, np.random.default_rng((seed, done)))
        for played in range(swiss.rounds):
            batch.play_round(played)
        weights, field = batch.weights, batch.field
        sums += [
            np.bincount(batch.mine, weights, totals),
            np.bincount(batch.mine, weights**2, totals),
            np.bincount(batch.mine, weights * (batch.my_place() < swiss.top), totals),
            (field * weights).sum(axis=1),
            (field**2 * weights).sum(axis=1),
        ]
        if progress:
            progress(done + size, trials)
    return Tally(*sums)


class _Batch:
    def __init__(self, swiss: Swiss, size: int, rng: np.random.Generator) -> None:
        self.swiss = swiss
        self.rng = rng
        self.trials = np.arange(size)
        self.field: Whole = np.full((1, size), swiss.players, np.int64)
        self.mine: Whole = np.zeros(size, np.int64)
        self.weights: Real = np.ones(size)
        # The results in my record, in an order of their own for each trial.
        past = np.repeat(np.arange(len(_GAINS)), swiss.record)
        self.past = rng.permuted(np.tile(past[:, None], size), axis=0)

    def my_place(self) -> Whole:
        """From 0 at the top of the list, at random among those on my points."""
        tied = self.field[self.mine, self.trials]
        above = self.swiss.players - self.field.cumsum(axis=0)[self.mine, self.trials]
        place: Whole = above + self.rng.integers(tied)
        return place

    def play_round(self, played: int) -> None:
        # Places 0 and 1 meet, then 2 and 3. Counted from the bottom, a bye's opponent is at -1.
        from_bottom = self.swiss.players - 1 - (self.my_place() ^ 1)
        opponent = (self.field.cumsum(axis=0) <= from_bottom).sum(axis=0)
        has_match = from_bottom >= 0
        result = self._my_results(played, has_match)
        # Taking out two neighbours leaves everybody else paired as they were.
        self.field[self.mine, self.trials] -= 1
        self.field[opponent, self.trials] -= has_match
        self.field = self._others_play()
        self.mine += _GAINS[result]
        self.field[self.mine, self.trials] += 1
        self.field[opponent + _THEIR_GAINS[result], self.trials] += has_match

    def _my_results(self, played: int, has_match: NDArray[np.bool_]) -> Whole:
        if played >= len(self.past):
            return np.where(has_match, self._results(self.swiss.win_rate, len(self.trials)), _WON)
        # A bye is a win that took no luck, so it fits a win better, and no other result.
        result: Whole = self.past[played]
        wins = float(self.swiss.past_win_rate * (1 - self.swiss.draw_rate))
        self.weights *= np.where(has_match, 1, (result == _WON) / wins)
        return result

    def _results(self, win_rate: SupportsFloat, size: int) -> Whole:
        """Each is 0 for a win, 1 for a loss or 2 for a draw."""
        decided = 1 - float(self.swiss.draw_rate)
        luck = self.rng.random(size)
        return (luck >= decided * float(win_rate)).astype(np.int64) + (luck >= decided)

    def _others_play(self) -> Whole:
        after = np.zeros((len(self.field) + WIN, len(self.trials)), np.int64)
        # The points of the player who is left over from above, or -1.
        waiting = np.full(len(self.trials), -1)
        for points in np.flatnonzero(self.field.any(axis=1))[::-1]:
            players = self.field[points]
            meets = (waiting >= 0) & (players > 0)
            paired_down = np.flatnonzero(meets)
            result = self._results(0.5, len(paired_down))
            after[waiting[paired_down] + _GAINS[result], paired_down] += 1
            after[points + _THEIR_GAINS[result], paired_down] += 1
            waiting[paired_down] = -1
            players = players - meets
            decided = players >> 1
            if self.swiss.draw_rate:
                drawn = self.rng.binomial(decided, float(self.swiss.draw_rate))
                after[points + DRAW] += 2 * drawn
                decided -= drawn
            after[points + WIN] += decided
            after[points] += decided
            waiting = np.where(players & 1, points, waiting)
        byes = np.flatnonzero(waiting >= 0)
        after[waiting[byes] + WIN, byes] += 1
        return after
