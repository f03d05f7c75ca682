"""The figures and tables that answers about packs share."""

from dataclasses import replace
from fractions import Fraction

from deckodds.core.chart import Chart
from deckodds.core.digits import round_step
from deckodds.core.number import Number, exactly
from deckodds.core.result import Cell, Column, Table
from deckodds.packs.pack import Finish, Pack
from deckodds.packs.spread import Spread

ROWS = 25
_PERCENTILES = (10, 25, 50, 75, 90, 95, 99)


def finish_name(pack: Pack, finish: Finish) -> str:
    name = pack.names[finish.rarity]
    return f"golden {name}" if finish.golden else name


def spread_figures(deviation: Number, spread: Spread, unit: str, of: str = "") -> dict[str, Number]:
    return {
        "standard_deviation": replace(deviation, label=f"Standard deviation{of}"),
        "median": replace(spread.quantile(Fraction(1, 2), unit), label=f"Median{of}"),
    }


def packs_needed(spread: Spread, price: Fraction | None = None) -> Table:
    columns = [Column("percentile", "Percentile"), Column("packs", "Packs")]
    rows: list[list[Cell]] = []
    for share in _PERCENTILES:
        packs = spread.quantile(Fraction(share, 100), None)
        rows.append([share, packs, *([money(packs, price)] if price else [])])
    if price:
        columns.append(Column("money", "Money"))
    return Table.of("Packs that are enough, so many times in 100", columns, rows)


def done_by(spread: Spread, title: str) -> tuple[Table, Chart]:
    """The chance of being done by each number of packs, from where it starts to where it ends."""
    low, high = (spread.lowest_with(Fraction(share, 1000)) for share in (1, 995))
    if spread.most <= min(1.5 * high, spread.outcomes[-1]):
        high = int(spread.most)
    # A usual pity timer is worth seeing pack by pack.
    step = 1 if high - low <= 40 else round_step(high - low, ROWS)
    high = min(-(-high // step) * step, int(spread.outcomes[-1]))
    stops = [*range(max(step, low // step * step), high, step), high]
    rows = [(packs, spread.between(0, packs)) for packs in stops]
    table = Table.of(title, (Column("packs", "Packs"), Column("chance", "Chance")), rows)
    return table, Chart(title, "line", "by_packs", "packs", ("chance",))


def money(packs: Number, price: Fraction, label: str = "") -> Number:
    if packs.exact is not None:
        return exactly(packs.exact * price, "mean", label=label)

    def cost(part: float | None) -> float | None:
        return None if part is None else float(Fraction(part) * price)

    priced = replace(packs, low=cost(packs.low), high=cost(packs.high), error=cost(packs.error))
    return replace(priced, value=cost(packs.value) or 0, quantity="mean", unit=None, label=label)
