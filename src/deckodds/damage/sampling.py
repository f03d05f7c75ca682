"""Fires the volley many times, a batch of games at once, for boards past the budget."""

from collections import Counter
from collections.abc import Callable
from math import lcm

import numpy as np

from deckodds.damage.board import Board
from deckodds.damage.exact import Outcome

# A question that falls back on trials must still answer alike each time.
SEED = 0
# As many trials as about a second's work allows, within these.
_FEWEST_TRIALS, _MOST_TRIALS = 50_000, 1_000_000
_HITS_IN_ALL = 40_000_000
_BATCH = 10_000


def affordable(hits: int) -> int:
    """A number of trials for volleys this long: whole batches."""
    return max(_FEWEST_TRIALS, min(_MOST_TRIALS, _HITS_IN_ALL // (hits + 1) // _BATCH * _BATCH))


def sample(
    board: Board, met: bytes, hits: int, trials: int, progress: Callable[[int, int], None] | None
) -> Outcome:
    """`hits` must all land. A longer volley begins as a shorter one does, so their rows agree."""
    size, needs = len(board.targets), np.array(board.needs(hits), np.int16)
    # For each dead set: how many targets can be picked, and those targets first in a row.
    gone = (np.arange(1 << size)[:, None] & ~board.lingering) >> np.arange(size) & 1
    choices = (size - gone.sum(1)).astype(np.uint32)
    picks = np.argsort(gone, axis=1, kind="stable").astype(np.uint8).ravel()
    # Every number of choices divides this, so a remainder is an even pick.
    even = lcm(*range(1, size + 1))
    goal = np.frombuffer(met, bool)
    starts = np.arange(_BATCH) * size
    reached = [trials * met[0]] + [0] * hits
    dead_sets: Counter[int] = Counter()
    hero_hits: Counter[int] = Counter()
    for done in range(0, trials, _BATCH):
        rng = np.random.default_rng((SEED, done))
        left, dead = np.tile(needs, _BATCH), np.zeros(_BATCH, np.int64)
        for hit in range(1, hits + 1):
            pick = rng.integers(even, size=_BATCH, dtype=np.uint32) % choices[dead]
            target = picks[dead * size + pick]
            cell = starts + target
            left[cell] = after = left[cell] - 1
            dead |= (after == 0).astype(np.int64) << target
            reached[hit] += int(np.count_nonzero(goal[dead]))
        dead_sets.update(dead.tolist())
        if board.hero is not None:
            hero_hits.update((needs[board.hero] - left[board.hero :: size].clip(0)).tolist())
        if progress:
            progress(done + _BATCH, trials)
    return Outcome(trials, dead_sets, hero_hits, {n: (m, trials) for n, m in enumerate(reached)})
