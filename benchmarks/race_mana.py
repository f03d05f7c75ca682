"""Mana bases. A deck here lists its lands, and its spells are given as costs."""

import random

import deckodds
from race import Race, beside_combos_40

GAMES = 100_000
# Ten kinds of land, four of which enter tapped.
THREE_COLOURS = {"W": 2, "U": 3, "B": 2, "WU": 4, "UB": 4, "WB": 3}
THREE_COLOURS |= {"WUBt": 4, "WUt": 1, "UBt": 1, "Ct": 2}
THREE_SPELLS = ["W", "B", "1U", "1B", "WU", "1UU", "WUB", "2WW", "2BB", "3WU"]
PAIRS = ["WU", "UB", "BR", "RG", "WG", "WB", "UR", "BG", "WR", "UG"]
FIVE_COLOURS = dict.fromkeys("WUBRG", 2) | dict.fromkeys(PAIRS, 1) | {"WUBRG": 5, "C": 2}
FIVE_COLOURS |= dict.fromkeys(["WUBt", "UBRt", "BRGt", "WRGt", "WUGt"], 2)
FIVE_SPELLS = [f"{generic}{colour}" for colour in "WUBRG" for generic in ("", 1, 2, f"2{colour}")]
FIVE_SPELLS += [f"{generic}{pair}" for pair in PAIRS for generic in ("", 2)]
FIVE_SPELLS += ["WUB", "1BRG", "2WUG", "3UBR", "WUBG", "WUBRG", "2WUBRG"]


def asking(**question):
    def prepare():
        deckodds.mana(cost="C", size=20, lands=3)
        deckodds.odds("3 warm", "warm", seen=1)
        return lambda: deckodds.mana(**question).answer

    return prepare


def with_lands(lands, **question):
    return asking(
        deck=", ".join(f"{copies} Land {kind}" for kind, copies in lands.items()),
        makes={f"Land {kind}": kind.rstrip("t") for kind in lands},
        tapped=[f"Land {kind}" for kind in lands if kind.endswith("t")],
        **question,
    )


def one_cell():
    """1WW with 18 sources in 25 lands. Only the nine cards that a game needs are dealt."""
    deck, rng = "W" * 18 + "L" * 7 + "-" * 35, random.Random(1)
    cast = enough = 0
    for _ in range(GAMES):
        for size in (7, 6, 5, 4):
            cards = rng.sample(deck, 9)
            spells = cards[:7].count("-")
            lands_back = 7 - size - min(max(spells - size + 3, 0), 7 - size)
            lands = 7 - spells - lands_back
            if 2 <= lands <= (5 if size == 7 else 4):
                break
        if lands + 2 - cards[7:].count("-") >= 3:
            enough += 1
            cast += min(cards[:7].count("W"), lands) + cards[7:].count("W") >= 2
    return cast / enough


RACES = {
    "sources-table": Race(asking(size=60, lands=25), lambda: one_cell, "100,000 games", False),
    "three-colours": beside_combos_40(with_lands(THREE_COLOURS, cost=THREE_SPELLS, exact=True)),
    "five-colours": beside_combos_40(with_lands(FIVE_COLOURS, cost=FIVE_SPELLS, game="commander")),
}
