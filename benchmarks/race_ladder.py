"""Ladders: the mean alone, whole answers, hopeless win rates, and a ladder of 1,500 stars."""

import math
import tempfile
from fractions import Fraction
from pathlib import Path

import deckodds
from race import beside_combos_40


def ladder_of(stars):
    return f"""format = 1
name = "{stars} stars"
top = "Top"
[[leagues]]
name = "Rank"
ranks = [{stars // 3}, 1]
stars = 3
streak = 3
"""


def mean_alone():
    from deckodds.core.budget import Budget
    from deckodds.ladder.chain import Climb, Standing, chain_of
    from deckodds.ladder.mean import mean_games
    from deckodds.rules.ladder import load_ladder

    def ask():
        ladder, budget = load_ladder("hearthstone-2020"), Budget()
        chain = chain_of(Climb(ladder, Standing(0), 1, len(ladder.ranks)), budget)
        return mean_games(chain, Fraction(11, 20), budget, math.inf).exact

    return ask


def climbing(system, win_rate, **flags):
    """`system` is a name, or the text of a file."""

    def prepare():
        ladder, folder = deckodds.ladder, tempfile.TemporaryDirectory()
        path = Path(folder.name, "ladder.toml")
        path.write_text(ladder_of(30))
        ladder(system=path, win_rate="90%", finish="rank 9")
        path.write_text(system)

        def ask():
            with folder:
                result = ladder(
                    system=path if "\n" in system else system, win_rate=win_rate, **flags
                )
            return result.answer.value

        return ask

    return prepare


RACES = {
    "ladder-mean": beside_combos_40(mean_alone),
    "ladder-whole": beside_combos_40(climbing("hearthstone-2020", "55%", minutes=8)),
    "ladder-within": beside_combos_40(climbing("hearthstone-2020", "55%", minutes=8, within=500)),
    "ladder-30": beside_combos_40(climbing("hearthstone-2020", "30%")),
    "ladder-2014-30": beside_combos_40(climbing("hearthstone-2014", "30%")),
    "ladder-1500-30": beside_combos_40(climbing(ladder_of(1500), "30%")),
}
