"""Games are shuffled in sets whose luck partly cancels. The intervals must still be true."""

from math import comb, sqrt

from deckodds.core.sampled import difference, played
from deckodds.draws.simulate.shuffler import Shuffler
from deckodds.game import counts

GAMES, RUNS = 2560, 60


def chance(lands):
    """Of at least two lands in four cards of twenty."""
    return sum(comb(lands, n) * comb(20 - lands, 4 - n) for n in (2, 3, 4)) / comb(20, 4)


def run(lands, seed):
    shuffler, games = Shuffler([0] * lands + [1] * (20 - lands)), []
    for number in range(GAMES):
        shuffler.seed((seed << 32) + number)
        games.append(counts.held(shuffler.cards(counts.pack([lands, 20 - lands]), 4), 0) >= 2)
    return played(bytes(games), seed)


def test_intervals_are_narrower_and_still_hold_the_truth():
    pairs = [(run(8, seed), run(9, seed)) for seed in range(RUNS)]
    eight, gain = chance(8), chance(9) - chance(8)
    independent = sqrt(eight * (1 - eight) / GAMES)
    assert sum(ours.low <= eight <= ours.high for ours, _ in pairs) >= 0.88 * RUNS
    assert (
        sum(d.low <= gain <= d.high for d in (difference(*pair) for pair in pairs)) >= 0.88 * RUNS
    )
    assert abs(sum(ours.value for ours, _ in pairs) / RUNS - eight) < 3 * independent / sqrt(RUNS)
    assert sum(ours.high - ours.low for ours, _ in pairs) / RUNS < 0.85 * 3.92 * independent


def test_sets_that_differ_as_independent_games_do_get_no_narrower_interval():
    uneven = (b"\1" * 80 + b"\0" * 48 + b"\1" * 48 + b"\0" * 80) * 10
    found = played(uneven, 0)
    assert abs(found.high - found.low - 1.96 / sqrt(len(uneven))) < 1e-4
