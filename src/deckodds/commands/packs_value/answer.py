"""`deckodds packs value`: the dust in a card, a pack or many packs."""

from fractions import Fraction
from math import inf, sqrt

from deckodds.commands.command import Context
from deckodds.commands.packs_value.request import ValueRequest
from deckodds.commands.shared import pack_tables
from deckodds.commands.shared.pack_flags import about_timers, read_product
from deckodds.core import digits
from deckodds.core.budget import Effort
from deckodds.core.chart import Chart
from deckodds.core.errors import LimitError
from deckodds.core.number import Number, exactly
from deckodds.core.result import Assumption, Cell, Column, Note, Result, Table
from deckodds.packs import worth
from deckodds.packs.building import in_percent
from deckodds.packs.pack import Pack, bounded
from deckodds.packs.spread import Spread, roughly

_MOST_PACKS = 10_000
_MOST_ROWS = 5_000
# Past this a table's fractions would run to megabytes.
_MOST_BITS = 2_000_000


def solve(request: ValueRequest, context: Context) -> Result:
    product = read_product(request, context)
    pack, unit = product.pack, product.currency
    packs = bounded(request.packs, "--packs", 1, _MOST_PACKS)
    if request.bin_width is not None:
        bounded(request.bin_width, "--bin-width", 1, 10**15)
    effort = Effort(request.budget, simulate=request.simulate, seed=request.seed)
    linked = bool(pack.timers) and packs > 1
    found = None if linked or request.simulate else worth.computed_worth(pack, packs, unit)
    if found is None:
        if request.simulate is None:
            why = (
                "Pity timers tie packs together" if linked else "There are too many totals to list"
            )
            effort.warn(f"{why}, so the spread is simulated. The means are exact.")
        found = worth.simulated_worth(
            pack,
            packs,
            unit,
            trials=request.simulate,
            seed=effort.seed,
            budget=request.budget,
            progress=context.progress,
        )
    these = "a pack" if packs == 1 else f"{packs:,} packs"
    card = worth.card_dust(pack, pack.per_pack)
    figures = {
        "mean": exactly(pack.mean_dust * packs, "mean", unit, f"Mean for {these}"),
        **pack_tables.spread_figures(found.deviation, found.spread, unit, f" for {these}"),
        "card_mean": exactly(card.mean(), "mean", unit, "Mean for a card"),
        "card_standard_deviation": roughly(
            sqrt(card.variance()), "mean", unit, "Standard deviation for a card"
        ),
    }
    if packs == 1:
        del figures["mean"]
    heading = unit[:1].upper() + unit[1:]
    tables = {
        "distribution": _distribution(found.spread, request.bin_width, f"{heading} in {these}"),
        "cards": _cards(pack, heading),
        "rarities": _rarities(pack, found.any_of, these),
    }
    assumed = [*product.assumptions, *about_timers(pack)]
    if pack.timers:
        text = "You have opened many packs before, so the pity timers may stand anywhere"
        assumed.append(Assumption("timers_start", "long run", text))
    assumed.append(
        Assumption("valued", "all", "Every card counts at its full value, needed or not")
    )
    rows = tables["distribution"]
    # A few rows are drawn as bars beside their ranges, and many along a number line.
    across = "range" if len(rows) <= 40 else "from"
    return Result(
        product.title,
        exactly(pack.mean_dust, "mean", unit, "Mean for a pack"),
        figures,
        tables,
        {"explain": _weighted_sum(pack, unit)} if request.explain else {},
        (
            Chart(rows.title, "bar", "distribution", across, ("chance",), x_label=heading),
            Chart("Where a pack's value comes from", "bar", "cards", "card", ("adds",), heading),
        ),
        tuple(assumed),
        tuple(effort.warnings),
    )


def _distribution(spread: Spread, width: int | None, title: str) -> Table:
    """Every total is in one row. The first and the last take in the tails."""
    fits = _MOST_ROWS if width == 1 else 0 if width else pack_tables.ROWS
    if spread.method == "exact" and len(spread.outcomes) <= fits:
        bins = [(total, total) for total in spread.outcomes]
    else:
        low, high = spread.least, int(spread.most)
        if width is None:
            low, high = (spread.lowest_with(Fraction(share, 1000)) for share in (1, 995))
            width = digits.round_step(high - low, pack_tables.ROWS)
        if (high - low) // width >= _MOST_ROWS:
            hint = f"try --bin-width {(high - low) // _MOST_ROWS + 1}"
            raise LimitError(f"the distribution has at most {_MOST_ROWS:,} rows", hint)
        edges = range((low // width + 1) * width, high + 1, width)
        ends = [*(edge - 1 for edge in edges), int(spread.most)]
        bins = list(zip([spread.least, *edges], ends, strict=True))
    if spread.method == "exact" and len(bins) * spread.total.bit_length() > _MOST_BITS:
        spread = spread.in_floats()
    rows = [
        (
            f"{low:,}" if low == high else f"{low:,} to {high:,}",
            spread.between(low, high),
            low,
            spread.between(low, inf),
        )
        for low, high in bins
    ]
    columns = (
        Column("range", "Total"),
        Column("chance", "Chance"),
        Column("from", "At least"),
        Column("at_least", "Chance of that"),
    )
    return Table.of(title, columns, rows)


def _cards(pack: Pack, heading: str) -> Table:
    rows: list[tuple[Cell, ...]] = []
    for finish in pack.finishes:
        mean = pack.per_pack[finish.rarity] * finish.share
        name = pack_tables.finish_name(pack, finish)
        rows.append(
            (name, finish.dust, exactly(mean / pack.size), exactly(mean * finish.dust, "mean"))
        )
    columns = (
        Column("card", "Card"),
        Column("dust", heading),
        Column("chance", "Of all cards"),
        Column("adds", "Adds to a pack"),
    )
    return Table.of("One card", columns, rows)


def _rarities(pack: Pack, any_of: list[Number], these: str) -> Table:
    columns = (
        Column("rarity", "Rarity"),
        Column("rate", "Of all cards"),
        Column("per_pack", "Cards a pack"),
        Column("at_least_one", f"Any in {these}"),
    )
    rows = [
        (name, exactly(mean / pack.size), exactly(mean, "mean"), chance)
        for name, mean, chance in zip(pack.names, pack.per_pack, any_of, strict=True)
    ]
    return Table.of("Each rarity", columns, rows)


def _weighted_sum(pack: Pack, unit: str) -> Note:
    def plain(number: Fraction) -> str:
        return (
            digits.rounded(number, 4).rstrip("0").rstrip(".")
            if number >= 1e-4
            else f"{float(number):g}"
        )

    lines: list[str] = []
    for finish in pack.finishes:
        rate = pack.per_pack[finish.rarity] * finish.share / pack.size
        term = f"{in_percent(rate)} x {finish.dust:,} = {plain(rate * finish.dust)}"
        lines.append(f"{'+' if lines else ' '} {term} ({pack_tables.finish_name(pack, finish)})")
    lines.append(f"= {plain(pack.mean_dust / pack.size)} {unit} a card")
    lines.append(f"x {plain(pack.size)} = {plain(pack.mean_dust)} {unit} a pack")
    return Note("The weighted sum", "\n".join(lines))
