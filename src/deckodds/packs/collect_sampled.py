"""Packs to finish a set, by letting thousands of collectors open their packs side by side."""

from collections.abc import Callable
from math import ceil

import numpy as np

from deckodds.packs.collection import Collection
from deckodds.packs.opening import USUAL_CARDS, Opener, check_work
from deckodds.packs.spread import Ints, Summary, Tally

_USUAL_TRIALS, _FEWEST_TRIALS = 10_000, 200
_BATCH, _BATCH_CELLS = 10_000, 20_000_000
# However few collectors are left, a slot costs as much as this many cards.
_OVERHEAD = 500


def collect_by_trials(
    collection: Collection,
    *,
    trials: int | None,
    seed: int,
    budget: float,
    progress: Callable[[int, int], None] | None,
) -> Summary:
    pack = collection.pack
    cards = collection.rough_packs() * pack.most_cards
    affordable = int(3 * USUAL_CARDS / cards) // 100 * 100
    trials = trials or max(_FEWEST_TRIALS, min(_USUAL_TRIALS, affordable))
    width = sum(len(holding.owned) + 1 for holding in collection.holdings)
    batch = min(_BATCH, _BATCH_CELLS // width)
    check_work(cards * (trials + _OVERHEAD * ceil(trials / batch)) + trials * width / 20, budget)
    opener, random, tally, work = Opener(pack), np.random.default_rng(seed), Tally(), 0
    for done in range(0, trials, batch):
        players = min(batch, trials - done)
        collectors = _Collectors(collection, opener, players)
        packs, finished = 0, []
        while len(collectors.who):
            left = len(collectors.who)
            collectors.open_pack(random)
            packs += 1
            finished += [packs] * (left - len(collectors.who))
            # The estimate above is only rough.
            work += (left + _OVERHEAD // 4) * opener.slots
            check_work(work / 2, budget)
            if progress and packs % 8 == 0:
                progress(done + len(finished), trials)
        tally.add(np.array(finished))
    most_gain = max(max(collection.gain(f.rarity), collection.spare(f)) for f in pack.finishes)
    return tally.summary("packs", seed, -(-collection.shortfall // (most_gain * opener.slots)))


class _Collectors:
    """Each has a row of cells, one for each card of the set, in a run for each rarity.

    Cards that protection still favours are kept at the front of their run, so that a draw among
    them is one random number. A rarity with no cards, and an empty slot, get one unwanted cell.
    """

    def __init__(self, collection: Collection, opener: Opener, players: int) -> None:
        self.opener = opener
        holdings, finishes = collection.holdings, collection.pack.finishes
        runs = [sorted(holding.owned) or [0] for holding in holdings] + [[0]]
        self.sizes = np.array([len(run) for run in runs])
        self.starts = np.cumsum(self.sizes) - self.sizes
        self.width = int(self.sizes.sum())
        self.kept = np.tile(np.concatenate(runs).astype(np.int8), players)
        self.limit = np.array([*(s.protected if s.owned else 0 for s in holdings), 0])
        self.seen = self.kept.copy() if self.limit.any() else None
        favoured = [sum(n < s.protected for n in s.owned) for s in holdings]
        self.favoured = np.tile([*favoured, 0], players)
        self.missing = np.tile([*(holding.missing for holding in holdings), 0], players)
        # By finish.
        wanted = [s.wanted if s.owned else 0 for s in holdings]
        self.wanted = np.array([*(wanted[f.rarity] * collection.keeps(f) for f in finishes), 0])
        self.gain = np.array([*(collection.gain(finish.rarity) for finish in finishes), 0])
        self.spare = np.array([*map(collection.spare, finishes), 0])
        # By collector who is still going.
        self.who = np.arange(players)
        self.shortfall = np.full(players, collection.shortfall)
        self.waited = np.repeat(np.array(collection.waited, np.int64)[:, None], players, axis=1)

    def open_pack(self, random: np.random.Generator) -> None:
        cards = self.opener.open(random, self.waited)
        self.shortfall -= self.spare[cards].sum(axis=0)
        holdings = self.opener.rarity[cards] + self.who * len(self.sizes)
        # Most cards are of a rarity already complete, and need no more thought.
        matters = self.missing[holdings] > 0
        for slot in np.flatnonzero(matters.any(axis=1)):
            at = np.flatnonzero(matters[slot])
            self._take(at, cards[slot, at], holdings[slot, at], random)
        going = self.shortfall > 0
        if not going.all():
            self.who, self.shortfall = self.who[going], self.shortfall[going]
            self.waited = self.waited[:, going]

    def _take(self, at: Ints, cards: Ints, holdings: Ints, random: np.random.Generator) -> None:
        rarity = self.opener.rarity[cards]
        first, pool = self.who[at] * self.width + self.starts[rarity], self.sizes[rarity]
        if self.seen is not None:
            favoured = self.favoured[holdings]
            pool = np.where(favoured, favoured, pool)
        cell = first + (random.random(len(at)) * pool).astype(np.int64)
        new = np.flatnonzero(self.kept[cell] < self.wanted[cards])
        self.kept[cell[new]] += 1
        self.missing[holdings[new]] -= 1
        self.shortfall[at[new]] -= (self.gain - self.spare)[cards[new]]
        if self.seen is not None:
            guarded = np.flatnonzero(favoured)
            self.seen[cell[guarded]] += 1
            full = guarded[self.seen[cell[guarded]] >= self.limit[rarity[guarded]]]
            self.favoured[holdings[full]] -= 1
            here, last = cell[full], first[full] + favoured[full] - 1
            for cells in (self.kept, self.seen):
                cells[here], cells[last] = cells[last], cells[here]
