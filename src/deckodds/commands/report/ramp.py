"""Magic: the mana that the deck makes when it is played, the commander, and a land for a rock."""

from deckodds.commands.report.advice import Measure, advise, measured
from deckodds.commands.report.asking import Question
from deckodds.commands.report.findings import Finding, Report, is_above, joined, quoted, spoken
from deckodds.commands.report.lands import Lands
from deckodds.core.cards import Card
from deckodds.core.digits import counted
from deckodds.core.number import Number
from deckodds.core.result import Cell
from deckodds.game.bind.castable import faces

# What a sound deck reaches, a turn after the commander's cost, but by turn 6.
_SOUND_COMMANDER = {1: 0.85, 2: 0.85, 3: 0.85, 4: 0.8, 5: 0.7, 6: 0.45}
_LAST_TURN = 6
# Fewer cards than this change the mana by less than the noise of a simulation.
_FEWEST_HELPERS = 3
# The ramp that Commander decks usually play, at the least.
_USUAL_RAMP = 8
_ROCK = "rock: cost 2, makes {C}"


class Ramp:
    def __init__(self, report: Report, lands: Lands) -> None:
        self.report = report
        self.lands = lands
        effects = report.effects
        self.ramp = effects.cheaper_than(effects.ramp & ~lands.lands, 5)
        self.count_of_ramp = report.index.size(self.ramp)
        self._helpers = effects.ramp | effects.draw | effects.searchers(lands.lands)
        self._commanders: dict[Card, tuple[int, Finding]] = {}

    def helps_by(self, turn: int) -> bool:
        """Whether spells that are cast before this turn do much for its mana."""
        early = self.report.effects.cheaper_than(self._helpers & ~self.lands.lands, turn)
        return self.report.index.size(early) >= _FEWEST_HELPERS

    def paying(self, cost: object, turn: int) -> Question:
        return self.report.played(self.lands.kept(f"cast {cost}", turn))

    def count(self) -> None:
        for card, _ in self.report.index.deck.zones.get("commander", ()):
            for name, cost in list(faces(card).items())[:1]:
                turn = min(max(1, cost.cheapest.lands), self.lands.count_of_lands)
                finding = self.report.find(
                    "Commander",
                    f"{card.name} on turn {turn}, from lands alone",
                    self.lands.paying(name, cost, turn),
                    f"Your lands alone pay for {card.name} on turn {turn} in {{}} of games.",
                )
                self._commanders[card] = turn, finding

    def play(self) -> None:
        self._find_mana()
        for number, (card, (turn, counted_only)) in enumerate(self._commanders.items()):
            self._find_commander(card, turn, counted_only, f"commander_{number + 1}")

    def advise(self) -> None:
        """Measured exactly, in a deck of as many lands, and a two-mana rock for each ramp card."""
        report, lands, usual = self.report, self.lands.count_of_lands, self.lands.usual
        rocks = report.index.size(self.ramp & report.effects.lasting_ramp)
        if not usual or not (self._commanders or rocks >= _FEWEST_HELPERS):
            return
        mana = min(6, max([self._top_mana(), 4, *(t for t, _ in self._commanders.values())]))
        cards = f"{lands} land, {self.count_of_ramp} rock"

        def measure(label: str, goal: str, turn: int, **flags: object) -> Measure:
            asked = report.sketch(cards, goal, turn=turn, second=report.second, mulligan="lands")
            return Measure(label, asked.but(**flags))

        early = measure(
            f"{mana} mana on turn {mana - 1} (taking all your ramp for such rocks)",
            f"cast {{{mana}}}",
            mana - 1,
            effect=[_ROCK],
        )
        drops = measure("Making four land drops", "4 land", 4)
        has = f"you have {lands} lands and {counted(self.count_of_ramp, 'ramp card')}"
        text = f"Play a two-mana rock, for a land: {has}"
        swaps = ["1 land=rock"]
        if lands > usual and advise(report, text, swaps, early, [drops], must_outweigh=True):
            return
        if self._commanders and self.count_of_ramp < _USUAL_RAMP:
            text = f"Play a two-mana rock, for a spell: {has}"
            if advise(report, text, ["1 other=rock"], early, (), "the spell that you cut"):
                return
        gain, cost = (measured(report, swaps, each) for each in (early, drops))
        if gain and cost:
            why = "the trade is too close" if lands > usual else "you have no land to spare"
            text = f"A two-mana rock for a land: {why}. With it, {gain}, and {cost}."
            report.not_advised.append(text)

    def _find_mana(self) -> None:
        report = self.report
        top = self._top_mana()
        asked = self.paying(f"{{{top}}}", top)
        if not self.helps_by(top):
            return
        if not self.ramp and not is_above(report.chance(asked), self._from_lands(top)):
            return
        amounts = range(max(3, top - 1), top + 1)
        rows: list[tuple[Cell, ...]] = []
        for mana in filter(self.helps_by, amounts):
            turns = range(mana - bool(self.ramp), mana + 1)
            chances = report.by_turn(self.paying(f"{{{mana}}}", mana), turns)
            rows.append((mana, *chances.values(), self._from_lands(mana)))
        columns = {"mana": "Mana"} | ({"early": "A turn early"} if self.ramp else {})
        columns |= {"on_time": "On its turn", "lands": "That many lands drawn"}
        title = "Mana by turn, with ramp and draw played"
        report.table("mana", title, columns, rows, bars=list(columns)[1:])
        sooner = report.chance(asked.but(turn=top - 1)) if self.ramp else None
        ramp = f" With {counted(self.count_of_ramp, 'ramp card')}, you have it a turn early in"
        report.find(
            "Mana",
            f"{top} mana by turn {top}, played",
            asked,
            f"With ramp and draw played, you have {top} mana by turn {top} in {{}} of games. "
            f"Your draws alone bring {top} lands in {self._from_lands(top)}."
            + (f"{ramp} {spoken(sooner)}." if sooner and sooner.value else ""),
        )

    def _top_mana(self) -> int:
        """What pays for most of the deck's spells, from 3 to 5."""
        costs = sorted(card.cost or 0 for card, n in self.lands.spells for _ in range(n))
        return max(3, min(5, costs[len(costs) * 9 // 10] if costs else 0))

    def _from_lands(self, mana: int) -> Number:
        return self.report.chance(self.lands.kept(f"{mana} land", mana))

    def _find_commander(self, card: Card, turn: int, counted_only: Finding, key: str) -> None:
        report = self.report
        last = max(turn, min(turn + 1, _LAST_TURN))
        if not report.can_reach(last):
            return
        first = max(1, last - 2) if self.ramp else turn
        asked = self.lands.kept(f"cast {quoted(card)}", last)
        asked = report.played(asked, 1 / len(self._commanders))
        chances = report.by_turn(asked, range(first, last + 1))
        sooner = [
            f"by turn {each} in {spoken(chances[each])}"
            for each in (last - 1, last - 2)
            if each in chances and chances[each].value
        ]
        unread = " Its own text is left out." if card.reading == "none" else ""
        report.find(
            "Commander",
            f"Casting {card.name} by turn {last}",
            asked,
            f"You cast {card.name} ({turn} mana) by turn {last} in {{}} of games"
            f"{'; ' if sooner else ''}{joined(sooner)}.{unread}",
            at_least=None if unread else _SOUND_COMMANDER.get(turn),
            instead_of=counted_only,
        )
        columns = {"turn": "Turn", "chance": "Chance"}
        report.table(key, f"{card.name} by turn", columns, chances.items(), lines=["chance"])
