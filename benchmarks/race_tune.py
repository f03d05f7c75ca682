"""Searches for the best counts. Each tries every split, exactly, or the race fails."""

import deckodds
from race import beside_combos_40


def tuning(deck, goal, **question):
    def prepare():
        deckodds.tune("3 warm, 2 up", "warm and 2 up", size=20, seen=5, vary="warm=1-2")

        def ask():
            answer = deckodds.tune(deck, goal, exact=True, **question).answer
            assert answer.bound is None
            return answer.exact

        return ask

    return beside_combos_40(prepare)


RACES = {
    "tune-lands-21": tuning(
        "24 land", "3 to 5 land", game="magic", turn=4, mulligan="lands", vary="land=15-35"
    ),
    "tune-three-cards-1000": tuning(
        "9 starter, 6 extender, 9 handtrap",
        "starter and extender and 1 to 2 handtrap",
        game="yugioh",
        turn=0,
        vary={"starter": "6-15", "extender": "4-13", "handtrap": "3-12"},
    ),
}
