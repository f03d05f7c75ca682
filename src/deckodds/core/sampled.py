"""Simulated chances and means, with their 95% intervals."""

from dataclasses import replace
from math import inf, sqrt
from statistics import NormalDist

from deckodds.core.number import Number, exactly

Z = NormalDist().inv_cdf(0.975)


def sampled(hits: int, trials: int, seed: int) -> Number:
    """The share of hits with Wilson's interval, which stays honest near 0 and 1.

    >>> found = sampled(81, 263, seed=1)  # the first example in Newcombe (1998)
    >>> round(found.low, 4), round(found.high, 4)
    (0.2553, 0.3662)
    """
    centre = hits + Z**2 / 2
    reach = Z * sqrt(hits * (trials - hits) / trials + Z**2 / 4)
    low = (centre - reach) / (trials + Z**2) if hits else 0.0
    high = (centre + reach) / (trials + Z**2) if hits < trials else 1.0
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
    return replace(sampled(sum(games), len(games), seed), bound="lower", _games=games)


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
    first, second = int.from_bytes(ours[:games]), int.from_bytes(theirs[:games])
    both, total = (first & second).bit_count(), games + 4
    a, b = first.bit_count() + 2, second.bit_count() + 2
    phi = (both * total - a * b) / sqrt(a * (total - a) * b * (total - b))
    return max(0, phi) * sqrt(games / max(len(ours), len(theirs)))
