"""`deckodds packs open`: open packs, and watch their mean and their shares settle."""

from dataclasses import replace
from fractions import Fraction
from math import sqrt

from deckodds.commands.command import Context
from deckodds.commands.packs_open.request import OpenRequest
from deckodds.commands.shared.pack_flags import about_timers, read_product
from deckodds.commands.shared.pack_tables import ROWS, finish_name
from deckodds.core import digits
from deckodds.core.budget import Effort
from deckodds.core.chart import Chart
from deckodds.core.errors import LimitError
from deckodds.core.number import exactly
from deckodds.core.result import Assumption, Cell, Column, Note, Result, Table
from deckodds.core.sampled import estimate
from deckodds.packs.opening import open_packs
from deckodds.packs.pack import Pack, bounded
from deckodds.packs.worth import pack_variance

_MOST_PACKS = 10_000_000
_MOST_CARDS = 60_000_000


def solve(request: OpenRequest, context: Context) -> Result:
    product = read_product(request, context)
    pack, unit = product.pack, product.currency
    packs = bounded(request.packs, "--packs", 1, _MOST_PACKS)
    if packs * pack.most_cards > _MOST_CARDS:
        raise LimitError(f"at most {_MOST_CARDS:,} cards can be opened", "open fewer packs")
    seed = Effort(simulate=packs, seed=request.seed).seed
    stops = _stops(packs)
    opened = open_packs(pack, stops, seed, context.progress)
    dust = [
        sum(cards * finish.dust for cards, finish in zip(counts, pack.finishes, strict=True))
        for counts in opened.counts
    ]
    deviation, expected = sqrt(pack_variance(pack)), exactly(pack.mean_dust, "mean")
    means = [
        estimate(total / n, deviation, n, seed, None) for total, n in zip(dust, stops, strict=True)
    ]
    columns = (
        Column("packs", "Packs"),
        Column("mean", "Mean so far"),
        Column("expected", "Expected"),
    )
    heading = f"{unit[:1].upper()}{unit[1:]} a pack"
    rows = [(n, mean, expected) for n, mean in zip(stops, means, strict=True)]
    counts = [_by_rarity(pack, found) for found in opened.counts]
    shares = _shares(pack, stops, counts)
    last = ", ".join(finish_name(pack, pack.finishes[card]) for card in opened.last)
    worth = sum(pack.finishes[card].dust for card in opened.last)
    assumed = [*product.assumptions, *about_timers(pack)]
    if pack.timers:
        text = "Timers start at zero, so short runs fall a little below the long run's mean"
        assumed.append(Assumption("timers_start", "zero", text))
        text = "Intervals treat packs as independent, which the timers make a little too wide"
        assumed.append(Assumption("interval", None, text))
    assumed.append(Assumption("seed", seed, f"Seed {seed}: more packs with it begin with these"))
    return Result(
        f"{product.title}: {packs:,} opened",
        replace(means[-1], unit=unit, label="Mean for a pack opened"),
        {
            "expected": replace(expected, unit=unit, label="Expected"),
            "total": exactly(dust[-1], "count", unit, f"In {digits.counted(packs, 'pack')}"),
        },
        {
            "running": Table.of(heading, columns, rows),
            "rarities": _rarities(pack, counts[-1]),
            "shares": shares,
        },
        {"last_pack": Note("The last pack", f"{last}: {worth:,} {unit}")},
        (
            Chart("The running mean", "line", "running", "packs", ("mean", "expected"), heading),
            Chart(
                "Each rarity's share comes closer to its rate",
                "line",
                "shares",
                "packs",
                tuple(column.key for column in shares.columns[1:]),
                "Share so far ÷ rate",
            ),
            Chart(
                "Shares and rates", "bar", "rarities", "rarity", ("share", "rate"), "Of all cards"
            ),
        ),
        tuple(assumed),
    )


def _stops(packs: int) -> list[int]:
    """Where to look at the running figures: closer together early, when they move the most.

    >>> _stops(3), _stops(10_000)[:4]
    ([1, 2, 3], [16, 64, 144, 256])
    """
    return sorted({max(min(n, packs), packs * n * n // ROWS**2) for n in range(1, ROWS + 1)})


def _by_rarity(pack: Pack, counts: list[int]) -> list[int]:
    found = [0] * len(pack.rarities)
    for finish, cards in zip(pack.finishes, counts, strict=True):
        found[finish.rarity] += cards
    return found


def _rarities(pack: Pack, counts: list[int]) -> Table:
    columns = (
        Column("rarity", "Rarity"),
        Column("cards", "Cards"),
        Column("share", "Share opened"),
        Column("rate", "Rate"),
    )
    rows = [
        (name, cards, exactly(Fraction(cards, sum(counts))), exactly(mean / pack.size))
        for name, cards, mean in zip(pack.names, counts, pack.per_pack, strict=True)
    ]
    return Table.of("The cards opened", columns, rows)


def _shares(pack: Pack, stops: list[int], counts: list[list[int]]) -> Table:
    """As multiples of the rates, or a legendary's 1% would be lost beside a common's 70%."""
    rates = {n: mean / pack.size for n, mean in enumerate(pack.per_pack) if mean}
    columns = [Column("packs", "Packs")]
    columns += [Column(f"{pack.names[n]}_ratio", pack.names[n]) for n in rates]
    rows: list[list[Cell]] = [
        [
            stop,
            *(exactly(Fraction(cards[n], sum(cards)) / rate, "mean") for n, rate in rates.items()),
        ]
        for stop, cards in zip(stops, counts, strict=True)
    ]
    return Table.of("Each rarity's share so far, divided by its rate", columns, rows)
