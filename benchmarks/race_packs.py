"""Questions about packs."""

from race import asking, beside_combos_40

RACES = {
    # 10,000 collections of 145 cards, with golden cards, both timers, protection and crafting.
    "collect-145": beside_combos_40(
        asking("packs_collect", preset="hearthstone-2020", simulate=10_000, seed=1)
    ),
    "open-million": beside_combos_40(
        asking("packs_open", preset="hearthstone-2020", packs=1_000_000, seed=1)
    ),
}
