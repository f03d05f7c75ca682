"""Whether a cost's colours will all be there, when each source pays for only one of them."""

from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from deckodds.draws.simulate.uses import either


class Source(NamedTuple):
    colours: int
    is_ready: bool


class Short(NamedTuple):
    """So many sources are still to be `drawn`, each one of the `outs`, a share of the deck.

    The `tapped_outs` help only if they come before the last turn. For `no_drop` of the missing
    sources there is no land drop left.
    """

    drawn: int
    no_drop: int
    outs: float
    tapped_outs: float


@lru_cache(maxsize=100_000)
def unpaid(symbols: tuple[int, ...], sources: tuple[int, ...]) -> int:
    """The symbols that are left over when the sources are spent at their best (Hall's theorem)."""
    return max(
        needed - sum([bool(source & colours) for source in sources])
        for colours, needed in _groups(symbols)
    )


@lru_cache(maxsize=100_000)
def short(
    symbols: tuple[int, ...],
    sure: tuple[int, ...],
    lands: tuple[Source, ...],
    drops: int,
    early_drops: int,
    deck: tuple[tuple[Source, float], ...],
) -> Short:
    """The `sure` sources need no land drop. A land that enters tapped needs an early one."""

    def missing(lands: tuple[Source, ...]) -> int:
        every = sorted([*sure, *[land.colours for land in lands]])
        ready = sorted([*sure, *[land.colours for land in lands if land.is_ready]])
        return max(unpaid(symbols, tuple(every)), unpaid(symbols, tuple(ready)) - early_drops)

    drawn, no_drop = missing(lands), max(0, unpaid(symbols, sure) - drops)
    outs = {True: 0.0, False: 0.0}
    for source, share in deck if drawn else ():
        outs[source.is_ready] += share * (missing((*lands, source)) < drawn)
    return Short(drawn, no_drop, outs[True], outs[False])


@lru_cache(maxsize=1024)
def _groups(symbols: tuple[int, ...]) -> list[tuple[int, int]]:
    """For each choice among the different symbols, its colours and how many mana it asks for."""
    different = sorted(set(symbols))
    chosen = (some for size in range(len(different) + 1) for some in combinations(different, size))
    return [(either(some), sum(map(symbols.count, some))) for some in chosen]
