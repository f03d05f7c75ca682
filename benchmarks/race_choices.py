"""Mulligans, effects and the simulator."""

import random
from pathlib import Path

from peers import WORKLOADS
from race import Race, against_icepool, asking, beside_combos_40

HUNTER = Path(__file__).parent.parent / "examples" / "hunter.txt"
TRIALS = 300_000
# The curve of a Pirate Warrior.
PIRATES = "7 (1) one, 6 (2) two, 6 (3) three, 8 (4) four, 3 (5) five"


def with_libraries(prepare):
    """NumPy and python-flint load on first use, and imports are not what is timed."""

    def prepared():
        import deckodds

        deckodds.odds("3 warm, 2 up", "warm", size=20, seen=3, effect="up: draw 1")
        deckodds.odds("3 warm", "warm", game="lorcana", turn=1, mulligan="keep warm", simulate=10)
        return prepare()

    return prepared


def plain_loop():
    """eight-cards, as most people would simulate it."""
    deck = [card for card in range(8) for _ in range(4)] + [-1] * 28

    def run():
        hits = 0
        for _ in range(TRIALS):
            hand = random.sample(deck, 15)
            hits += (
                (0 in hand and 1 in hand and 2 in hand)
                or (hand.count(3) >= 2 and 4 in hand)
                or (5 in hand and 6 in hand and 7 in hand and 0 not in hand)
            )
        return hits / TRIALS

    return run


RACES = {
    "london-5": against_icepool("london-5"),
    "best-curve": beside_combos_40(
        asking(
            "curve",
            deck=PIRATES,
            game="hearthstone",
            second=True,
            costs="1-4",
            mulligan="best",
            exact=True,
        )
    ),
    "simulator": Race(
        with_libraries(asking(**WORKLOADS["eight-cards"][0], simulate=TRIALS, seed=1)),
        plain_loop,
        "`random.sample` loop",
        False,
    ),
    "yugioh-effects": beside_combos_40(
        with_libraries(
            asking(
                "odds",
                deck="3 A, 3 B, 3 C, 3 D, 2 Tutor, 3 Pot, 3 Upstart",
                goal="A and B or C and D or A and 2 C",
                game="yugioh",
                turn=1,
                effect=[
                    "Tutor: search A + B",
                    "Pot: once per turn, look 6, take 1, bottom rest",
                    "Upstart: draw 1",
                ],
                exact=True,
            )
        )
    ),
    "hunter-tracking": beside_combos_40(
        with_libraries(
            asking(
                "odds",
                deck=HUNTER,
                goal="Buzzard and Unleash",
                turn="1-10",
                effect="Tracking",
                mulligan="best",
                exact=True,
            )
        )
    ),
}
