"""Tournaments: Swiss fields of every kind, drawing in, and lineups of five decks."""

from collections import Counter
from random import Random

import deckodds
from race import beside_combos_40

FIVE_DECKS = """60%, 45%, 55%, 30%, 52%; 35%, 70%, 50%, 55%, 41%; 50%, 40%, 65%, 45%, 58%;
55%, 50%, 35%, 60%, 47%; 43%, 57%, 48%, 53%, 62%""".replace("\n", " ")


def standings(players, rounds):
    """Everybody's points after these rounds, with one match in twenty drawn."""
    pick, points = Random(0), Counter(dict.fromkeys(range(players), 0))
    for _ in range(rounds):
        listed = [player for player, _ in points.most_common()]
        for one, other in zip(listed[::2], listed[1::2], strict=True):
            if pick.random() < 0.05:
                points.update([one, other])
            else:
                points[pick.choice([one, other])] += 3
    return "\n".join(f"{n}. P{n} {total}" for n, (_, total) in enumerate(points.most_common(), 1))


def asking(call, **question):
    """Small questions go first, to load what the timed one needs."""

    def prepare():
        deckodds.swiss(players=9, simulate=100)
        deckodds.swiss(standings="6, 3, 3, 0", me="3 points", top=2)
        deckodds.lineup(matchups="60%, 45%; 35%, 70%")
        function = getattr(deckodds, call)
        return lambda: function(**question).answer.value

    return beside_combos_40(prepare)


RACES = {
    "swiss-128": asking("swiss", players=128, rounds=7, win_rate="55%", exact=True),
    "swiss-117": asking("swiss", players=117, rounds=7, win_rate="55%", exact=True),
    "swiss-2000": asking("swiss", players=2000, win_rate="55%", exact=True),
    "swiss-1999-15": asking("swiss", players=1999, rounds=15, win_rate="55%"),
    "swiss-2000-draws": asking("swiss", players=2000, win_rate="55%", draw_rate="5%"),
    "draw-in-400": asking("swiss", standings=standings(400, 7), me="3rd", rounds_left=2),
    "conquest-5": asking("lineup", matchups=FIVE_DECKS, bans=1, exact=True),
    "last-hero-5": asking("lineup", matchups=FIVE_DECKS, format="last-hero", bans=1, exact=True),
}
