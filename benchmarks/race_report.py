"""Whole reports on the example lists, and their quick parts."""

from pathlib import Path

import deckodds
from race import beside_combos_40

DECKS = Path(__file__).parent.parent / "examples" / "decks"


def reporting(name, quick=False):
    def prepare():
        deckodds.odds("3 warm", "warm", seen=1)
        return lambda: deckodds.report(DECKS / name, quick=quick).answer

    return prepare


RACES = {
    "report-magic": beside_combos_40(reporting("magic.txt")),
    "report-magic-quick": beside_combos_40(reporting("magic.txt", quick=True)),
    "report-pokemon": beside_combos_40(reporting("pokemon.txt")),
    "report-commander": beside_combos_40(reporting("commander.txt")),
    "report-commander-quick": beside_combos_40(reporting("commander.txt", quick=True)),
}
