"""Draws the rarities of many packs at once, for the simulations."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from deckodds.core.errors import LimitError
from deckodds.packs.pack import Pack, Slot, Timer
from deckodds.packs.spread import Floats, Ints
from deckodds.packs.waiting import Wait, chances_of

# Cards that a simulation may draw on the usual budget, and on its own choice of trials.
MOST_CARDS = 200_000_000
USUAL_CARDS = 20_000_000
_CELLS = 1024


def check_work(cards: float, budget: float) -> None:
    if cards > MOST_CARDS * budget:
        raise LimitError(
            f"this simulation would open more than {int(MOST_CARDS * budget):,} cards",
            f"ask for fewer trials with --simulate, or allow more with --budget {budget * 10:g}",
        )


def flat_rate(timer: Timer) -> Fraction:
    """How often the timer hits before it runs out."""
    never = Wait(Fraction(0), timer.pity)
    return never.with_mean(timer.mean).rate if timer.mean else never.rate


class Opener:
    """A card is a number into the pack's finishes. The number after the last is no card."""

    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.slots = pack.most_cards
        self.nothing = len(pack.finishes)
        self.rarity = np.array([*(f.rarity for f in pack.finishes), len(pack.rarities)])
        self.dust = np.array([*(finish.dust for finish in pack.finishes), 0])
        self.flat = [flat_rate(timer) for timer in pack.timers]
        self._shares = np.array([float(s) for s in accumulate(s for s, _ in pack.layouts)][:-1])
        # One sorted array for all slots: the marks of the distinct slot n lie from n to n + 1.
        rows: dict[Slot | None, int] = {}
        padded = [[*slots, *[None] * (self.slots - len(slots))] for _, slots in pack.layouts]
        numbers = [[rows.setdefault(s, len(rows)) for s in slots] for slots in padded]
        self._starts = np.array(numbers, np.float64).T * _CELLS
        marks, cards = [], []
        for slot, row in rows.items():
            below = Fraction(row)
            chances = [slot[f.rarity] * f.share for f in pack.finishes] if slot else []
            for card, chance in (
                enumerate(chances) if any(chances) else [(self.nothing, Fraction(1))]
            ):
                if chance:
                    marks.append(float(below))
                    cards.append(card)
                    below += chance
        self._marks, self._cards = np.array(marks[1:]) * _CELLS, np.array(cards)
        # Searching is slow, so each narrow cell that no mark cuts has its card written down.
        at = np.searchsorted(self._marks, np.arange(len(rows) * _CELLS + 1), side="right")
        self._known = np.where(at[:-1] == at[1:], self._cards[at[:-1]], -1)

    def layouts(self, luck: Floats) -> Ints:
        """With no timers, each pack's layout."""
        return np.searchsorted(self._shares, luck, side="right")

    def cards(self, layouts: Ints, luck: Floats) -> Ints:
        """A row for each slot and a column for each pack, as in `luck`."""
        # Shrunk by a hair, or rounding could carry a draw into the next slot's marks.
        points = np.multiply(luck, _CELLS * (1 - 1e-12), order="C")
        points += self._starts.take(layouts, axis=1)
        found: Ints = self._known.take(points.astype(np.int64))
        cut = np.flatnonzero(found < 0)
        found.put(cut, self._cards[np.searchsorted(self._marks, points.take(cut), side="right")])
        return found

    def open(self, random: np.random.Generator, waited: Ints) -> Ints:
        """One pack for each player. `waited` has a row for each timer, and is moved on."""
        players: int = waited.shape[1]
        layouts = np.zeros(players, np.int64)
        if not self.pack.timers and len(self._shares):
            layouts = self.layouts(random.random(players))
        waited += 1
        for n, timer in enumerate(self.pack.timers):
            hit = (waited[n] >= timer.pity) | (random.random(players) < float(self.flat[n]))
            layouts += hit * (1 << n)
        cards = self.cards(layouts, random.random((self.slots, players)))
        for n, timer in enumerate(self.pack.timers):
            if timer.mean:
                waited[n] *= 1 - (layouts >> n & 1)
            else:
                waited[n] *= (self.rarity[cards] != timer.rarity).all(axis=0)
        return cards

    def waits(self, number: int) -> Floats:
        """The chance that this timer's hits are 0, 1, 2 and so on packs apart."""
        pity = self.pack.timers[number].pity
        return chances_of(Wait(self.flat[number], pity).rates(), pity + 1)

    def settled(self, random: np.random.Generator, players: int) -> Ints:
        """Timers as they stand at a moment picked from a long run of packs."""
        waited = np.zeros((len(self.pack.timers), players), np.int64)
        for n, timer in enumerate(self.pack.timers):
            longer = np.cumsum(self.waits(n)[::-1])[::-1][1:]
            waited[n] = random.choice(timer.pity, players, p=longer / longer.sum())
        return waited


_BATCH_CARDS = 250_000


class Opened(NamedTuple):
    """`counts` has, for each stop, the cards of each finish so far. `last` is the last pack."""

    counts: list[list[int]]
    last: list[int]


def open_packs(
    pack: Pack, stops: Sequence[int], seed: int, progress: Callable[[int, int], None] | None
) -> Opened:
    """Opens packs up to the last of the rising `stops`. Timers start at zero."""
    opener = Opener(pack)
    random, *streams = np.random.default_rng(seed).spawn(1 + len(pack.timers))
    timed = np.zeros(stops[-1], np.int8)
    for n, stream in enumerate(streams):
        timed[_hits(opener, n, stream, stops[-1])] += 1 << n
    counts, done, found = np.zeros(opener.nothing + 1, np.int64), 0, []
    for stop in stops:
        while done < stop:
            size = min(stop - done, _BATCH_CARDS // opener.slots)
            luck = random.random((size, 1 + opener.slots)).T
            layouts = (
                timed[done : done + size].astype(np.int64) if streams else opener.layouts(luck[0])
            )
            cards = opener.cards(layouts, luck[1:])
            counts += np.bincount(cards.ravel(), minlength=len(counts))
            done += size
            if progress:
                progress(done, stops[-1])
        found.append(counts[:-1].tolist())
    return Opened(found, sorted(card for card in cards[:, -1].tolist() if card != opener.nothing))


def _hits(opener: Opener, timer: int, random: np.random.Generator, packs: int) -> Ints:
    """The packs in which a timer hits, counted from 0."""
    marks = np.cumsum(opener.waits(timer))[:-1]
    found, last = [], -1
    while last < packs:
        gaps = np.searchsorted(marks, random.random(min(packs, 100_000)), side="right")
        hits = last + np.cumsum(gaps)
        found.append(hits[hits < packs])
        last = int(hits[-1])
    return np.concatenate(found)
