"""The dust in a card, a pack or many packs."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import accumulate
from math import gcd, lcm, nextafter, prod, sqrt
from typing import NamedTuple

import numpy as np

from deckodds.core.distribution import Distribution
from deckodds.core.number import Number, exactly
from deckodds.core.sampled import sampled
from deckodds.packs.opening import USUAL_CARDS, Opener, check_work
from deckodds.packs.pack import Pack, Slot
from deckodds.packs.spread import Spread, Tally, roughly

# Sizes of the table of totals: in bits for an exact one, in entries for floating point.
_EXACT_BITS = 60_000_000
_EXACT_ENTRIES = 1_000_000
_FLOAT_ENTRIES = 1 << 22
_LONGEST_FRACTION = 20_000
_BATCH = 20_000


class Worth(NamedTuple):
    """`any_of` is each rarity's chance of turning up at least once."""

    deviation: Number
    spread: Spread
    any_of: list[Number]


def card_dust(pack: Pack, slot: Iterable[Fraction]) -> Distribution:
    """The dust of one card whose rarities have these weights."""
    weights = list(slot)
    ways: dict[int, Fraction] = defaultdict(Fraction)
    for finish in pack.finishes:
        ways[finish.dust] += weights[finish.rarity] * finish.share
    return Distribution(ways)


def pack_variance(pack: Pack) -> Fraction:
    squares = Fraction(0)
    for share, slots in _counted(pack):
        mean = sum(card.mean() * times for card, times in slots)
        squares += share * (sum(card.variance() * times for card, times in slots) + mean**2)
    return squares - pack.mean_dust**2


def computed_worth(pack: Pack, packs: int, unit: str) -> Worth | None:
    """The worth of independent packs, or None where there are too many totals to list."""
    layouts = _counted(pack)
    cards = {card for _, slots in layouts for card, _ in slots}
    step = gcd(*(int(dust) for card in cards for dust, _ in card.items())) or 1
    least, most = dust_range(pack, packs)
    entries = most // step + 1
    bits = max(
        share.denominator.bit_length()
        + sum(_scale(card).bit_length() * times for card, times in slots)
        for share, slots in layouts
    )
    if entries <= _EXACT_ENTRIES and entries * bits * packs * len(layouts) <= _EXACT_BITS:
        from flint import fmpq_poly

        from deckodds.core.algebra import to_flint

        def polynomial(card: Distribution) -> fmpq_poly:
            ways = [0] * (int(card.quantile(1)) // step + 1)
            for dust, chance in card.items():
                ways[int(dust) // step] = int(chance * _scale(card))
            return fmpq_poly(ways, _scale(card))

        one = fmpq_poly([0])
        for share, slots in layouts:
            weight = fmpq_poly([to_flint(share)])
            one += prod((polynomial(card) ** times for card, times in slots), start=weight)
        total = one**packs
        ways = {n * step: int(count) for n, count in enumerate(total.numer().coeffs()) if count}
        running = list(accumulate(ways.values()))
        spread = Spread(list(ways), running, int(total.denom()), "exact", least, most)
    elif entries * len(cards) <= 4 * _FLOAT_ENTRIES and entries <= _FLOAT_ENTRIES:
        size = 1 << max(1, (entries - 1).bit_length())
        waves = np.zeros(size // 2 + 1, np.complex128)
        for share, slots in layouts:
            wave = np.full_like(waves, float(share))
            for card, times in slots:
                chances = np.zeros(size)
                for dust, chance in card.items():
                    chances[int(dust) // step] = chance
                wave *= np.fft.rfft(chances) ** times
            waves += wave
        spread = Spread.of_chances(np.fft.irfft(waves**packs)[:entries], least, most, step)
    else:
        return None
    deviation = roughly(sqrt(pack_variance(pack) * packs), "mean", unit)
    return Worth(deviation, spread, [_any_in(pack, n, packs) for n in range(len(pack.rarities))])


def simulated_worth(
    pack: Pack,
    packs: int,
    unit: str,
    *,
    trials: int | None,
    seed: int,
    budget: float,
    progress: Callable[[int, int], None] | None,
) -> Worth:
    """Opens runs of packs. Timers start where a long run of earlier packs left them."""
    cards = packs * pack.most_cards
    trials = trials or max(100, min(100_000, USUAL_CARDS // cards // 100 * 100))
    check_work(trials * cards, budget)
    opener, random, tally = Opener(pack), np.random.default_rng(seed), Tally()
    bit, found = 1 << opener.rarity, np.zeros(len(pack.rarities), np.int64)
    for done in range(0, trials, _BATCH):
        players = min(_BATCH, trials - done)
        waited = opener.settled(random, players)
        dust, seen = np.zeros((2, players), np.int64)
        for opened in range(packs):
            cards_opened = opener.open(random, waited)
            dust += opener.dust[cards_opened].sum(axis=0)
            seen |= np.bitwise_or.reduce(bit[cards_opened])
            if progress and opened % 50 == 0:
                progress(done + players * opened // packs, trials)
        tally.add(dust)
        found += [np.count_nonzero(seen >> n & 1) for n in range(len(found))]
    summary = tally.summary(unit, seed, *dust_range(pack, packs))
    any_of = []
    for n, count in enumerate(found):
        timer, chance = pack.timer_of(n), pack.chance_of(n)
        if timer and packs >= timer.pity:
            any_of.append(exactly(1))
        elif chance in (0, 1):
            any_of.append(exactly(chance))
        else:
            any_of.append(sampled(int(count), trials, seed))
    return Worth(summary.deviation, summary.spread, any_of)


def dust_range(pack: Pack, packs: int) -> tuple[int, int]:
    least, most = (
        [
            sum(int(card.quantile(end)) * times for card, times in slots)
            for _, slots in _counted(pack)
        ]
        for end in (0, 1)
    )
    return min(least) * packs, max(most) * packs


def _counted(pack: Pack) -> list[tuple[Fraction, list[tuple[Distribution, int]]]]:
    """Each layout that can come up, with its like slots taken together."""

    def cards(slots: tuple[Slot, ...]) -> list[tuple[Distribution, int]]:
        return [(card_dust(pack, slot), times) for slot, times in Counter(slots).items()]

    return [(share, cards(slots)) for share, slots in pack.layouts if share]


def _scale(card: Distribution) -> int:
    return lcm(*(chance.denominator for _, chance in card.items()))


def _any_in(pack: Pack, rarity: int, packs: int) -> Number:
    missed = 1 - pack.chance_of(rarity)
    if packs == 1 or missed.denominator.bit_length() * packs <= _LONGEST_FRACTION:
        return exactly(1 - missed**packs)
    chance = -np.expm1(packs * np.log1p(-min(float(1 - missed), nextafter(1, 0))))
    return roughly(min(float(chance), nextafter(1, 0)), "chance")
