"""`deckodds packs collect`: the packs and the money that finish a set."""

from dataclasses import replace

from deckodds.commands.command import Context
from deckodds.commands.packs_collect.question import about_collection, read_collection
from deckodds.commands.packs_collect.request import CollectRequest
from deckodds.commands.shared import pack_tables
from deckodds.commands.shared.pack_flags import read_price, read_product
from deckodds.core.budget import Effort, OverBudget
from deckodds.core.errors import LimitError
from deckodds.core.number import exactly
from deckodds.core.result import Assumption, Cell, Column, Result, Table
from deckodds.packs.collect_sampled import collect_by_trials
from deckodds.packs.collection import Collection
from deckodds.packs.spread import Summary


def solve(request: CollectRequest, context: Context) -> Result:
    product = read_product(request, context, needs_dust=False)
    collection = read_collection(request, product.pack)
    price = product.price if request.price is None else read_price(request.price, "--price")
    effort = request.effort(context)
    assumed = [*product.assumptions, *about_collection(collection, product.currency)]
    title, label = f"{product.title}: finishing a set", "Mean packs to finish"
    tables = {"set": _set(collection)}
    if collection.shortfall <= 0:
        text = "The dust in hand crafts all that is missing"
        missing = any(holding.missing for holding in collection.holdings)
        return Result(
            title,
            exactly(0, "mean", "packs", label),
            tables=tables,
            assumptions=tuple(assumed),
            warnings=(f"{text}." if missing else "Nothing is missing.",),
        )
    found = _packs(collection, effort)
    figures = pack_tables.spread_figures(found.deviation, found.spread, "packs")
    if price:
        each = f"{float(price):,.10g} a pack"
        figures = {"money": pack_tables.money(found.mean, price, f"Money, at {each}"), **figures}
        whose = "" if request.price else " (the preset's price; --price sets yours)"
        assumed.append(Assumption("price", str(price), f"Every pack is bought, at {each}{whose}"))
    table, chart = pack_tables.done_by(found.spread, "The chance of being done by each pack")
    return Result(
        title,
        replace(found.mean, label=label),
        figures,
        {"by_packs": table, "percentiles": pack_tables.packs_needed(found.spread, price), **tables},
        charts=(chart,),
        assumptions=tuple(assumed),
        warnings=tuple(effort.warnings),
    )


def _packs(collection: Collection, effort: Effort) -> Summary:
    collection.rough_packs()
    if collection.pack.timers and effort.exact:
        raise LimitError("a set is not worked out exactly with pity timers", "add --pity none")
    if effort.simulate is None and not collection.pack.timers:
        from deckodds.packs.collect_exact import collect_exactly

        try:
            with effort.budget.share(1 if effort.exact else 0.4):
                return collect_exactly(collection, effort.budget)
        except OverBudget:
            if effort.exact:
                raise
    return collect_by_trials(
        collection,
        trials=effort.simulate,
        seed=effort.seed,
        budget=effort.budget.scale,
        progress=effort.progress,
    )


def _set(collection: Collection) -> Table:
    columns = (
        Column("rarity", "Rarity"),
        Column("cards", "Cards"),
        Column("copies", "Copies of each"),
        Column("missing", "Missing"),
        Column("craft", "To craft them"),
    )
    rows: list[tuple[Cell, ...]] = []
    for n, holding in enumerate(collection.holdings):
        cost = holding.missing * collection.gain(n) if collection.craft else None
        rows.append(
            (collection.pack.names[n], len(holding.owned), holding.wanted, holding.missing, cost)
        )
    return Table.of("The set", columns, rows)
