"""Simulates a plan that has no choices to make, many games at once."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from deckodds.draws.count.arrays import Counts, Flags, Sets, holds
from deckodds.draws.mulligan.keep_rules import decide
from deckodds.game.classes import Classes
from deckodds.game.goal import AtLeast, Zone, atoms
from deckodds.game.mulligan import Mulligan
from deckodds.game.plan import Arrange, Check, Draw, Plan

# A batch stays this small so that it fits the processor's cache, whatever the number of trials.
_BATCH = 1 << 15
_BATCH_CELLS = 1 << 21


class Sample(NamedTuple):
    """For each plan, the games that met the evidence and those that met the goal too."""

    possible: list[int]
    met: list[int]
    trials: int
    interrupted: bool = False


class Games:
    """Games whose piles have the same sizes. A pile holds running totals over the classes."""

    def __init__(self, rng: np.random.Generator, hand: Counts, piles: list[Counts]) -> None:
        self.rng = rng
        self.zones = {Zone.HAND: hand, Zone.OUT: hand.copy(), Zone.PRIZES: np.zeros_like(hand)}
        self.piles = [np.cumsum(pile, 0, dtype=hand.dtype) for pile in piles]
        self.count = hand.shape[1]

    def take(self, cards: int) -> Counts:
        """Remove cards from the top, and count them by class."""
        totals = np.zeros_like(self.zones[Zone.HAND])
        for pile in self.piles:
            size = int(pile[-1, 0])
            if not (taken := min(cards, size)):
                continue
            cards -= taken
            totals += pile
            for left in range(size, size - taken, -1):
                pile -= (
                    self.rng.integers(left, size=self.count, dtype=np.uint16).astype(pile.dtype)
                    < pile
                )
            totals -= pile
        return _by_class(totals)

    def draw(self, cards: int, to: Zone = Zone.HAND) -> None:
        drawn = self.take(cards)
        for zone, held in self.zones.items():
            if zone.counts(to):
                held += drawn


def _by_class(totals: Counts) -> Counts:
    totals[1:] -= totals[:-1].copy()
    return totals


def sample(
    plans: Sequence[Plan],
    trials: int,
    seed: tuple[int, int],
    progress: Callable[[int, int], None] | None = None,
) -> Sample:
    """On Ctrl-C it returns the batches that it has finished."""
    rng, sets = np.random.default_rng(seed), Sets(plans[0].classes)
    runs = [list(run) for _, run in groupby(plans, key=lambda plan: plan[:-1])]
    rows = len(sets.classes.copies) + sum(1 for _ in atoms(plans[0].goal)) // 4
    batch = max(64, min(_BATCH, _BATCH_CELLS // rows))
    tally, done = np.zeros((len(plans), 2), np.int64), 0
    try:
        while done < trials:
            count = min(batch, trials - done)
            found = [_play(run, count, rng, sets) for run in runs]
            tally, done = tally + np.concatenate(found), done + count
            if progress:
                progress(done, trials)
    except KeyboardInterrupt:
        if not done:
            raise
        return Sample(tally[:, 0].tolist(), tally[:, 1].tolist(), done, interrupted=True)
    return Sample(tally[:, 0].tolist(), tally[:, 1].tolist(), done)


def _play(plans: list[Plan], count: int, rng: np.random.Generator, sets: Sets) -> Counts:
    """Plans that differ only in their last draws share their games."""
    plan = plans[0]
    conditions = [plan.goal, *(case for seen in plan.evidence for case, _ in seen.cases)]
    every = {atom for condition in conditions for atom, _ in atoms(condition)}
    tally = np.zeros((len(plans), 2), np.int64)
    for games in _dealt(plan, count, rng, sets):
        settled: dict[AtLeast, Flags] = {}
        for step in plan.steps:
            if isinstance(step, Draw):
                games.draw(step.cards, step.to)
            elif isinstance(step, Check):
                due = (atom for atom in every if atom.turn in step.turns)
                settled |= {atom: sets.has(games.zones[atom.zone], atom) for atom in due}
        drawn = 0
        for number, row in sorted(enumerate(plans), key=lambda item: item[1].draws):
            games.draw(row.draws - drawn)
            drawn = row.draws
            judged = settled | {a: sets.has(games.zones[a.zone], a) for a in every - set(settled)}
            possible = _likely(plan, judged.__getitem__, games)
            met = holds(plan.goal, judged.__getitem__, games.count)
            tally[number] += np.count_nonzero(possible), np.count_nonzero(possible & met)
    return tally


def _likely(plan: Plan, judge: Callable[[AtLeast], Flags], games: Games) -> Flags:
    """Keeps each game with the chance that the evidence has in it."""
    kept = np.ones(games.count, bool)
    for seen in plan.evidence:
        likelihood = sum(
            float(chance) * holds(case, judge, games.count) for case, chance in seen.cases
        )
        kept &= games.rng.random(games.count) < likelihood
    return kept


def _dealt(plan: Plan, count: int, rng: np.random.Generator, sets: Sets) -> Iterator[Games]:
    classes = sets.classes
    deck = _repeated(classes.copies, count, classes)
    if plan.mulligan:
        yield from _mulliganed(plan.mulligan, deck, rng, sets)
    elif plan.steps and isinstance(known := plan.steps[0], Arrange):

        def pile(cards: Sequence[int]) -> Counts:
            return _repeated([cards.count(n) for n in range(len(deck))], count, classes)

        shuffled = deck - pile([card for cards in known for card in cards])
        piles = [*(pile([c]) for c in known.top), shuffled, *(pile([c]) for c in known.bottom)]
        games = Games(rng, pile(known.hand), piles)
        games.zones[Zone.OUT] += pile(known.gone)
        yield games
    else:
        yield Games(rng, np.zeros_like(deck), [deck])


def _repeated(cards: Sequence[int], count: int, classes: Classes) -> Counts:
    small = np.int8 if sum(classes.copies) < 127 else np.int16
    return np.repeat(np.array(cards, small)[:, None], count, axis=1)


def _mulliganed(
    step: Mulligan, deck: Counts, rng: np.random.Generator, sets: Sets
) -> Iterator[Games]:
    for number in range(step.taken, len(step.rounds)):
        current = step.rounds[number]
        if step.opening is not None and number == step.taken:
            hands = _repeated(step.opening, deck.shape[1], sets.classes)
        else:
            hands = Games(rng, np.zeros_like(deck), [deck]).take(current.deal)
        again, back, _ = decide(step, number, hands, sets)
        back = back.astype(deck.dtype)
        going = back.sum(0)
        for size in np.unique(going[~again]).tolist():
            these = ~again & (going == size)
            kept, rest, under = (a.compress(these, 1) for a in (hands - back, deck - hands, back))
            draws, shuffle, scry = current.after(size)
            if scry:
                yield from _scried(kept, rest, rng, sets.count, step.wanted)
                continue
            games = Games(rng, kept, [rest, under])
            games.draw(draws)
            if shuffle:
                games.piles = [games.piles[0] + games.piles[1]]
            yield games
        if not again.any():
            return
        deck = deck.compress(again, 1)


def _scried(
    hands: Counts,
    rest: Counts,
    rng: np.random.Generator,
    count: Callable[[Counts, int], Counts],
    wanted: int,
) -> Iterator[Games]:
    """A card that the goal wants stays on top, and any other goes to the bottom."""
    top = Games(rng, hands, [rest]).take(1)
    stays = count(top, wanted) > 0
    for these, piles in ((stays, (top, rest - top)), (~stays, (rest - top, top))):
        if these.any():
            yield Games(rng, hands.compress(these, 1), [pile.compress(these, 1) for pile in piles])
