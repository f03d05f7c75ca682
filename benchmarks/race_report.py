"""Whole reports on the example lists, and their quick parts."""

from pathlib import Path

import deckodds
from race import in_yardsticks

DECKS = Path(__file__).parent.parent / "examples" / "decks"


def reporting(name, quick=False):
    def prepare():
        deckodds.odds("3 warm", "warm", seen=1)
        return lambda: deckodds.report(DECKS / name, quick=quick).answer

    return prepare


RACES = {
    "report-magic": in_yardsticks(reporting("magic.txt")),
    "report-magic-quick": in_yardsticks(reporting("magic.txt", quick=True)),
    "report-pokemon": in_yardsticks(reporting("pokemon.txt")),
    "report-commander": in_yardsticks(reporting("commander.txt")),
    "report-commander-quick": in_yardsticks(reporting("commander.txt", quick=True)),
}
