"""A rough forecast of a later turn's mana, from the lands and ramp in hand and those to come."""

from functools import lru_cache
from math import comb
from typing import NamedTuple

from deckodds.draws.simulate.uses import Land, Ramp

_DRAWN = Land(True, 1, 0)


class Forecast(NamedTuple):
    """`mana[n]` is that turn's, if n more lands are drawn. Each earlier turn has some `spare`,
    which counts on one more land, and some that is `sure`."""

    mana: tuple[int, ...]
    spare: tuple[int, ...]
    sure: tuple[int, ...]


@lru_cache(maxsize=200_000)
def forecast(
    lands: tuple[Land, ...],
    ramp: tuple[tuple[Ramp, bool], ...],
    ready: int,
    drops: int,
    income: int,
    given: tuple[int, ...],
    draws_now: bool,
) -> Forecast:
    """This turn has `ready` mana and so many land `drops` left, and each ramp card says whether it
    can be paid for now. Each later turn has the `income` and what the game has `given`.
    """
    missing = max(0, drops + len(given) - len(lands))
    now = drops if draws_now or not given else min(drops, len(lands))
    found = [
        _played([*lands, *[_DRAWN] * more], list(ramp), ready, now, income, given)
        for more in range(missing + 1)
    ]
    return Forecast(tuple(mana for mana, _ in found), found[min(1, missing)][1], found[0][1])


def _played(
    lands: list[Land],
    ramp: list[tuple[Ramp, bool]],
    mana: int,
    drops: int,
    income: int,
    given: tuple[int, ...],
) -> tuple[int, tuple[int, ...]]:
    """Ramp is played as soon as it can be, and tapped lands when their mana is not missed."""
    spare: tuple[int, ...] = ()
    for turn in range(len(given) + 1):
        if turn:
            mana, drops = income + given[turn - 1], 1
        is_last = turn == len(given)
        for _ in range(min(drops, len(lands))):
            ready = [land for land in lands if land.is_ready]
            helps = is_last or any(mana < card.price <= mana + 1 for card, _ in ramp)
            land = max(ready, key=lambda land: land.mana) if ready and helps else lands[0]
            lands.remove(land)
            mana, income = mana + land.mana * land.is_ready, income + land.mana
        for entry in list(ramp):
            (price, now, more), payable = entry
            if price <= mana and (turn or payable) and (now > price if is_last else more):
                ramp.remove(entry)
                mana, income = mana + now - price, income + more
        spare += () if is_last else (mana,)
    return mana, spare


@lru_cache(maxsize=200_000)
def at_least(need: int, draws: float, share: float) -> float:
    """The chance of so many hits, where a part of a draw counts for that part."""
    if need <= 0:
        return 1.0
    whole = int(draws)
    if draws != whole:
        low, high = at_least(need, whole, share), at_least(need, whole + 1, share)
        return low + (high - low) * (draws - whole)
    hits = range(need, whole + 1)
    return sum(comb(whole, n) * share**n * (1 - share) ** (whole - n) for n in hits)


@lru_cache(maxsize=200_000)
def payable(
    mana: tuple[int, ...], cost: int, draws: float, early: float, lands: float, ramp: float
) -> float:
    """The chance of that much mana. Only ramp among the `early` draws is in time."""
    chance = 0.0
    for more, then in enumerate(mana):
        exactly = at_least(more, draws, lands)
        if more < len(mana) - 1:
            exactly -= at_least(more + 1, draws, lands)
        # A hand's plan can go wrong in ways that are not foreseen, so mana to spare is of use.
        sure = 1 - 0.04 / 2 ** (then - cost) if then >= cost else 0.96
        chance += exactly * sure * at_least(cost - then, early, ramp)
    return chance
