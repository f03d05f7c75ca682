"""Reading an opponent who went second, tossed two cards and has played eight."""

from pathlib import Path

from race import asking, beside_combos_40

SEEN = {
    "deck": Path(__file__).parent.parent / "examples" / "hunter.txt",
    "second": True,
    "turn": 8,
    "tossed": 2,
    "played": "Wolf by turn 1, Hyena by turn 2, Companion by turn 3, Houndmaster by turn 4, "
    "Bow by turn 5, Freezing by turn 5, Highmane by turn 6, Kill Command by turn 7",
}
EVERY_RATE = (
    "Mark=31%, Shot=55%, Wolf=62%, Tracking=74%, Explosive=48%, Freezing=44%, Hyena=81%, "
    "Buzzard=58%, Companion=88%, Bow=66%, Kill Command=19%, Unleash=52%, Houndmaster=35%, "
    "Leeroy=4%, Rhino=7%, Highmane=12%"
)
DUG = SEEN | {"played": "Tracking by turn 1, " + SEEN["played"], "effect": "Tracking"}

RACES = {
    "opponent-ranking": beside_combos_40(asking("opponent", **SEEN)),
    "opponent-ranking-16-rates": beside_combos_40(asking("opponent", **SEEN, keeps=EVERY_RATE)),
    "opponent-combo": beside_combos_40(
        asking("opponent", goal="Buzzard and Unleash", passed="Unleash on turn 5: 70%", **DUG)
    ),
}
