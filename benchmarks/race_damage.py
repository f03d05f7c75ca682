"""Random damage. Each answer has every chance to die, the distributions and the chart's rows."""

import deckodds
from peers import WORKLOADS
from race import Race, beside_combos_40, icepool_on

ONE_TO_SEVEN = [1, 2, 3, 4, 5, 6, 7]
FULL_BOARD = {"minions": ONE_TO_SEVEN, "friendly": [1, 2, 2, 3, 4, 5, 8], "hero": 12, "me": 15}


def firing(hits, **board):
    """Another board goes first, to load modules and the grammar. Past the budget a race fails."""

    def prepare():
        deckodds.damage(min(hits, 200), minions=[2], hero="1i")
        return lambda: deckodds.damage(hits, exact=True, **board).answer.exact

    return prepare


question, _ = WORKLOADS["missiles-30"]
missiles = firing(question["hits"], minions=question["minions"], hero=question["hero"])

RACES = {
    "missiles-30": Race(missiles, icepool_on("missiles-30"), "icepool", True),
    "full-board-20": beside_combos_40(firing(20, want="3 minion and no me", **FULL_BOARD)),
    "full-board-60": beside_combos_40(firing(60, want="clear and no me", **FULL_BOARD)),
    "missiles-1000": beside_combos_40(firing(1000, minions=range(113, 132, 3), hero=160)),
}
