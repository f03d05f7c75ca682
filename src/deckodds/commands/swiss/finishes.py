"""Where I can finish, as numbers that say whether they were counted or simulated."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from math import sqrt
from typing import NamedTuple

from deckodds.core.budget import Budget, Effort
from deckodds.core.errors import InputError
from deckodds.core.number import Number, exactly
from deckodds.core.sampled import estimate, sampled
from deckodds.tournament.swiss import Swiss, count, own_points


class Row(NamedTuple):
    """`players` is the mean number who end on these points, and `cut` my chance if I do."""

    points: int
    chance: Number
    players: Number | None = None
    cut: Number | None = None


class Finishes(NamedTuple):
    """`at_least` gives my chance of so many points or more."""

    rows: list[Row]
    at_least: Callable[[int], Number]
    cut: Number | None = None


def own_finishes(swiss: Swiss) -> Finishes:
    """My own record, with no field and so no bye."""
    chances = own_points(swiss)
    return Finishes([Row(p, exactly(chance)) for p, chance in chances.items()], _at_least(chances))


def counted_finishes(swiss: Swiss, budget: Budget) -> Finishes:
    finishes = count(swiss, budget)
    if not finishes:
        raise InputError(
            f"nobody can be {swiss.record} in a field of {swiss.players}",
            "the last player gets a bye, which counts as a win",
        )
    rows = [
        Row(points, exactly(chance), exactly(players, "mean"), exactly(cut))
        for points, (chance, cut, players) in finishes.items()
    ]
    chances = {points: finish.chance for points, finish in finishes.items()}
    made = sum(finish.chance * finish.cut for finish in finishes.values())
    return Finishes(rows, _at_least(chances), exactly(made))


def simulated_finishes(swiss: Swiss, effort: Effort) -> Finishes:
    from deckodds.tournament.swiss_sampled import sample, usual_trials

    trials = effort.simulate or usual_trials(swiss)
    tally = sample(swiss, trials, effort.seed, effort.progress)
    total, squares = tally.weight.sum(), tally.weight_squared.sum()
    if not total:
        raise InputError(
            f"in no trial could you be {swiss.record} in a field of {swiss.players}",
            "the last player gets a bye, which counts as a win",
        )

    def share(part: float, whole: float = total, whole_squares: float = squares) -> Number:
        # Trials of unequal weight tell as much as this many equal ones (Kish's formula).
        worth = round(whole**2 / whole_squares)
        value = min(float(part / whole), 1.0)
        interval = sampled(round(value * worth), worth, effort.seed)
        return replace(interval, value=value, trials=trials)

    def row(points: int, chance: Number) -> Row:
        mean = float(tally.players[points] / total)
        deviation = sqrt(max(0, tally.players_squared[points] / total - mean**2))
        players = estimate(mean, deviation, round(total**2 / squares), effort.seed, None)
        cut = None
        if tally.weight[points]:
            cut = share(tally.cut[points], tally.weight[points], tally.weight_squared[points])
        return Row(points, chance, replace(players, trials=trials), cut)

    def at_least(points: int) -> Number:
        return share(tally.weight[points:].sum())

    cut = share(tally.cut.sum())
    if swiss.players % 2 == 0 and not effort.simulate:
        # An even field has no byes, so my own record needs no trials.
        own = own_finishes(swiss)
        return Finishes([row(each.points, each.chance) for each in own.rows], own.at_least, cut)
    reached = map(int, tally.weight.nonzero()[0][::-1])
    return Finishes([row(points, share(tally.weight[points])) for points in reached], at_least, cut)


def _at_least(chances: dict[int, Fraction]) -> Callable[[int], Number]:
    return lambda least: exactly(sum(chances[points] for points in chances if points >= least))
