"""Simulated chances and means, with their 95% intervals."""

from dataclasses import replace
from math import inf, sqrt
from operator import mul
from statistics import NormalDist

from deckodds.core.number import Number, exactly

Z = NormalDist().inv_cdf(0.975)
# The simulated player's games are shuffled in sets of this many. Only the sets are independent.
SET_OF_GAMES = 128
# With fewer sets, their spread tells too little. No game is trusted to be worth more than so many.
_FEWEST_SETS, _MOST_WORTH = 20, 4


def sampled(hits: int, trials: int, seed: int, worth: float = 1) -> Number:
    """The share of hits with Wilson's interval, which stays honest near 0 and 1.

    Each trial is `worth` so many independent ones.

    >>> found = sampled(81, 263, seed=1)  # the first example in Newcombe (1998)
    >>> round(found.low, 4), round(found.high, 4)
    (0.2553, 0.3662)
    """
    met, tried = hits * worth, trials * worth
    centre = met + Z**2 / 2
    reach = Z * sqrt(met * (tried - met) / tried + Z**2 / 4)
    low = (centre - reach) / (tried + Z**2) if hits else 0.0
    high = (centre + reach) / (tried + Z**2) if hits < trials else 1.0
    return Number(hits / trials, None, "simulated", low=low, high=high, trials=trials, seed=seed)


def estimate(
    value: float, deviation: float, trials: int, seed: int, unit: str | None, most: float = inf
) -> Number:
    """A simulated mean of outcomes from 0 to `most`.

    A handful of trials is too few for the normal interval, and gets none.
    """
    number = Number(value, None, "simulated", "mean", unit, trials=trials, seed=seed)
    if trials < 30:
        return number
    # Trials that all agree may have missed this share of games (Wilson's bound for no hits).
    # Those could lie anywhere in the range or, where it has no end, are taken to be 1 away.
    missed = Z**2 / (trials + Z**2)
    reach = max(Z * deviation / sqrt(trials), missed * (1 if most == inf else most))
    return replace(number, low=max(0.0, value - reach), high=min(most, value + reach))


def played(games: bytes, seed: int) -> Number:
    """The simulated player's share of games, which best play may better."""
    share = sampled(games.count(1), len(games), seed, worth_of_a_game(games))
    return replace(share, bound="lower", _games=games)


def worth_of_a_game(games: bytes) -> float:
    """How many independent games would tell as much, by how little the sets' scores differ."""
    sets = len(games) // SET_OF_GAMES
    if sets < _FEWEST_SETS:
        return 1
    share, scores = games.count(1) / len(games), _scores(games, SET_OF_GAMES)
    # The spread is itself an estimate, so it is widened about as Student's t would widen it.
    variance = sum([score**2 for score in scores]) / (sets - 1) * (1 + 2.5 / sets)
    independent = SET_OF_GAMES * share * (1 - share)
    return min(max(1, independent / variance), _MOST_WORTH) if variance else 1


def _scores(games: bytes, size: int) -> list[float]:
    """The games that met the goal in each whole set of this size, less the mean set's."""
    met = [games.count(1, end - size, end) for end in range(size, len(games) + 1, size)]
    mean = sum(met) / len(met)
    return [each - mean for each in met]


def difference(before: Number | None, after: Number | None) -> Number | None:
    """`after` less `before`, or None if one is only a bound.

    Two of the simulated player's chances are compared game by game. Other runs must be independent.
    """
    if before is None or after is None:
        return None
    if any(number.bound and not number._games for number in (before, after)):
        return None
    if before.exact is not None and after.exact is not None:
        return exactly(after.exact - before.exact, "difference")
    (down, up), (fall, rise) = (
        (0.0, 0.0) if n.low is None or n.high is None else (n.value - n.low, n.high - n.value)
        for n in (before, after)
    )
    alike = _correlation(before._games, after._games)
    run, gain = after if after.trials else before, after.value - before.value
    # Newcombe's interval (1998) for paired shares.
    low = gain - sqrt(fall**2 + up**2 - 2 * alike * fall * up)
    high = gain + sqrt(rise**2 + down**2 - 2 * alike * rise * down)
    number = Number(
        gain, None, "simulated", "difference", low=low, high=high, trials=run.trials, seed=run.seed
    )
    if before.bound == after.bound:
        return number
    return replace(number, bound="lower" if after.bound else "upper")


def _correlation(ours: bytes, theirs: bytes) -> float:
    """Of two runs' shares, from the games that both played.

    Two games more of each disagreement keep runs that never differed from seeming certain.
    """
    games = min(len(ours), len(theirs))
    if not games:
        return 0
    size = SET_OF_GAMES if games // SET_OF_GAMES >= _FEWEST_SETS else 1
    first, second = _scores(ours[:games], size), _scores(theirs[:games], size)
    a, b = sum(map(mul, first, first)) + 2, sum(map(mul, second, second)) + 2
    phi = sum(map(mul, first, second)) / sqrt(a * b)
    return max(0, phi) * sqrt(games / max(len(ours), len(theirs)))
