"""Magic: whether the deck has the right number of lands."""

import re
from statistics import fmean

from deckodds.commands.report.advice import Measure, advise, measured
from deckodds.commands.report.asking import Question, odds
from deckodds.commands.report.findings import Finding, Report, quoted
from deckodds.core.cards import Card, Entry, total
from deckodds.core.names import is_basic_land
from deckodds.core.result import Cell

_SOUND_KEEPS = 0.7
# Winning decks stray this far from the usual lands, in 60 cards. More lands often have other uses.
_FEWER, _MORE = -2, 3
# So many lands, and the turn: fewer is screw, and as many or more is flood.
_SCREW, _FLOOD = (3, 4), (8, 7)
_LAST_DROP, _GAMES = 6, 20_000
_DRAWS_OR_RAMPS = re.compile(
    r"\b(?:draw|look|cycling|makes?|add|fetch|treasure|extra land|search (?:\S*land|basic))\b"
)


class Lands:
    """`lands` is their set. A card with a land on its back counts as one."""

    def __init__(self, report: Report, lands: int) -> None:
        self.report = report
        self.lands = lands
        self.count_of_lands = report.index.size(lands)
        self.spells = report.entries(~lands)
        self.usual = usual_lands(report, self.spells)
        self.screw: Finding | None = None
        self.flood: Finding | None = None

    def kept(self, goal: str, turn: int) -> Question:
        """A question about games that begin with the usual mulligan."""
        return odds(goal, turn=turn, second=self.report.second, mulligan="lands")

    def paying(self, spell: str, cost: object, turn: int) -> Question:
        """Lands alone pay for it. Counting every mix of three colours would take too long."""
        asked = self.kept(f"castable {quoted(spell)}", turn)
        return (
            asked.but(simulate=_GAMES, seed=1) if len(set(str(cost)) & set("WUBRG")) > 2 else asked
        )

    def count(self) -> None:
        report, lands = self.report, self.count_of_lands
        fewest = 3 if report.game.free_mulligans else 2
        free = " The first mulligan is free." if report.game.free_mulligans else ""
        keeps = odds(f"{fewest} to 5 land", turn=0)
        # A deck that is built for few lands keeps one-landers too.
        sound = min(_SOUND_KEEPS, self._in_a_usual_deck(keeps, _FEWER) or 1)
        report.find(
            "Keepable hands",
            f"{fewest} to 5 lands in seven cards",
            keeps,
            f"Of your seven-card hands, {{}} have {fewest} to 5 lands.{free}",
            at_least=None if free else sound,
        )
        usual = f" Decks with this curve play about {self.usual}." if self.usual else ""
        need, turn = _SCREW
        asked = self.kept(f"at most {need - 1} land", turn)
        self.screw = report.find(
            "Screw",
            f"Screw (under {need} lands by turn {turn})",
            asked,
            f"In {{}} of games you have fewer than {need} lands by turn {turn}. "
            f"You play {lands} lands.{usual}",
            at_most=self._in_a_usual_deck(asked, _FEWER),
        )
        need, turn = _FLOOD
        asked = self.kept(f"{need} land", turn)
        many = f" You play {lands}.{usual}" if self.usual and lands > self.usual + 1 else ""
        self.flood = report.find(
            "Flood",
            f"Flood ({need} lands by turn {turn})",
            asked,
            f"In {{}} of games you draw {need} lands or more by turn {turn}.{many}",
            at_most=self._in_a_usual_deck(asked, _MORE),
        )
        self._find_drops()

    def advise(self) -> None:
        report, lands = self.report, self.count_of_lands
        basics = [entry for entry in report.entries(self.lands) if is_basic_land(entry.card.name)]
        if not (self.screw and self.flood and self.usual and self.spells):
            return
        land = max(basics or report.entries(self.lands), key=lambda entry: entry.copies).card
        # To these chances all spells are alike, and so are all lands.
        spell = max(self.spells, key=lambda entry: entry.card.cost or 0).card
        more, fewer = [f"1 {quoted(spell)}={quoted(land)}"], [f"1 {quoted(land)}={quoted(spell)}"]
        screw, flood = Measure.of(self.screw), Measure.of(self.flood)
        why = f"you have {lands}, and decks with this curve about {self.usual}"
        text = f"Play a land {'more' if self.screw.is_weak else 'fewer'}, for a spell: {why}"
        if self.screw.is_weak and advise(report, text, more, screw, [flood]):
            return
        if self.flood.is_weak and advise(report, text, fewer, flood, [screw]):
            return
        gain, cost = measured(report, more, screw), measured(report, more, flood)
        report.not_advised.append(
            f"A land more or fewer: {why}. With one more, {gain}, and {cost}."
        )

    def _in_a_usual_deck(self, asked: Question, margin: int) -> float | None:
        """The chance with the usual number of lands, give or take the margin."""
        margin = round(margin * self.report.size / 60)
        if not self.usual or not 0 < self.usual + margin < self.report.size:
            return None
        flags = {name: value for name, value in asked.flags.items() if name != "goal"}
        sketch = self.report.sketch(f"{self.usual + margin} land", asked.flags["goal"], **flags)
        return self.report.chance(sketch).value

    def _find_drops(self) -> None:
        report = self.report
        seats = {"first": False, "second": True}
        if report.game.seen(1, False) == report.game.seen(1, True):
            seats = {"chance": report.second}
        rows: list[tuple[Cell, ...]] = [
            (
                turn,
                *(
                    report.chance(self.kept(f"{turn} land", turn).but(second=second))
                    for second in seats.values()
                ),
            )
            for turn in range(2, _LAST_DROP + 1)
        ]
        headings = {"first": "On the play", "second": "On the draw", "chance": "Chance"}
        columns = {"turn": "Turn"} | {key: headings[key] for key in seats}
        report.table("land_drops", "Every land drop so far", columns, rows, lines=list(seats))
        third = report.chance(self.kept("3 land", 3))
        report.find(
            "Land drops",
            "The first four land drops",
            self.kept("4 land", 4),
            f"You make your first four land drops in {{}} of games, and three in {third}.",
        )


def usual_lands(report: Report, spells: list[Entry]) -> int | None:
    """Frank Karsten's fit of 2022 to winning decks. None if a spell's cost is not known."""
    costs = [card.cost for card, copies in spells for _ in range(copies) if card.cost is not None]
    if not costs or len(costs) < total(spells) or report.index.deck.blanks:
        return None
    zones = report.index.deck.zones
    beside = total(zones.get("commander", ())) + total(zones.get("companion", ()))
    cheap = sum(copies for card, copies in spells if _is_cheap_draw_or_ramp(card))
    lands = report.size / 60 * (19.59 + 1.9 * fmean(costs) + 0.27 * beside) - 0.28 * cheap
    return round(lands - 1.35 if report.game.free_mulligans else lands)


def _is_cheap_draw_or_ramp(card: Card) -> bool:
    effect = card.effect or ""
    return "cycling {1}" in effect or (
        (card.cost or 0) <= 2 and bool(_DRAWS_OR_RAMPS.search(effect))
    )
