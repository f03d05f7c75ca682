"""Pokémon and Pocket: the opening Basic, the prizes, and setting up on the first two turns."""

from deckodds.commands.report.advice import Measure, advise
from deckodds.commands.report.asking import Question, odds
from deckodds.commands.report.findings import Finding, Report, joined, quoted
from deckodds.core.cards import Card
from deckodds.core.digits import counted
from deckodds.core.errors import InputError
from deckodds.core.result import Cell
from deckodds.language.goals import parse_set

# What a sound deck stays within.
_SOUND_MULLIGANS, _SOUND_LONE = 0.25, {"redraw": 0.5, "swap": 0.7, "first": 0.5}
# What to draw, its goal, its cards, and the chance by turn 2 that a sound deck reaches.
_NEEDS = (
    ("a Supporter", "type:supporter", "type:supporter", 0.7),
    ("an Energy", "type:energy", "type:energy", 0.7),
    ("a second Basic", "2 basic", "basic", None),
)


class Pokemon:
    def __init__(self, report: Report) -> None:
        self.report = report
        self.basics = report.index.kind("basic")
        self.count_of_basics = report.index.size(self.basics)
        # Raises if the deck has no Basic.
        report.ask(odds("basic", turn=0))
        self.needs = [need for need in _NEEDS if self._cards(need[2]) and report.can_reach(2)]
        self.to_fix: list[tuple[str, str, Finding]] = []

    def count(self) -> None:
        self._find_opening()
        self._find_starters()
        self._find_setup()
        if self.report.game.prizes:
            self._find_prizes()

    def play(self) -> None:
        pass

    def advise(self) -> None:
        """An Item makes room, as the one kind of card that no finding here counts."""
        report = self.report
        items = report.entries(self._cards("type:item"))
        if not items:
            return
        cut, copies = max(items, key=lambda entry: (entry.copies, not entry.card.effect))
        hurts = Measure("Drawing that Item by turn 2", self._by_turn(quoted(cut), 2))
        for what, cards, finding in self.to_fix:
            like = report.entries(self._cards(cards))[0].card
            swaps = [f"1 {quoted(cut)}={quoted(like)}"]
            advise(
                report,
                f"Play one more {what}, for one of an Item's {copies} copies",
                swaps,
                Measure.of(finding),
                [hurts],
            )

    def _cards(self, text: str) -> int:
        """No cards, if it is not known which these are."""
        try:
            cards = self.report.index.find(parse_set(text, "the list"), note=False)
        except InputError:
            return 0
        return cards if self.report.index.size(cards) else 0

    def _by_turn(self, goal: str, turn: int) -> Question:
        return odds(goal, turn=turn, second=self.report.second)

    def _find_opening(self) -> None:
        report, game, basics = self.report, self.report.game, self.count_of_basics
        hand = game.hand(report.second)
        none = odds("no basic", deck=f"{basics} basic", size=report.size, seen=hand)
        with_so_many = f"With {counted(basics, 'Basic')}"
        if game.sure_basic == "redraw":
            text = f"{with_so_many}, {{}} of hands have none, and must be shuffled back."
            first = report.find("Mulligans", "A mulligan", none, text, at_most=_SOUND_MULLIGANS)
        else:
            text = f"{with_so_many}, {{}} of deals have none, and the game puts one in for you."
            first = report.find("Mulligans", "A deal with no Basic", none, text)
        lone = report.find(
            "Lone Basic",
            "A lone Basic",
            self._by_turn("exactly 1 basic", 0),
            "You start with only one Basic in {} of games.",
            at_most=_SOUND_LONE[game.sure_basic],
        )
        if first.is_weak or lone.is_weak:
            self.to_fix.append(("Basic", "basic", lone))

    def _find_starters(self) -> None:
        report = self.report
        entries = sorted(report.entries(self.basics), key=lambda entry: -entry.copies)
        forced = {card: self._forced(card) for card, _ in entries}
        rows: list[tuple[Cell, ...]] = [
            (
                card.name,
                copies,
                report.chance(forced[card]),
                report.chance(self._by_turn(quoted(card), 0)),
            )
            for card, copies in entries
        ]
        columns = {"card": "Basic", "copies": "Copies", "forced": "Forced", "able": "In the hand"}
        report.table("starters", "Each starter", columns, rows, bars=("forced", "able"))
        # A single copy is most often one that the player wants on the Bench, not in front.
        for copies in sorted({entries[0].copies, entries[-1].copies}) if entries[1:] else ():
            cards = [card for card, held in entries if held == copies]
            same = (
                f" The same goes for {joined(card.name for card in cards[1:])}."
                if cards[1:]
                else ""
            )
            report.find(
                "Starters",
                f"Forced to start {cards[0].name}",
                forced[cards[0]],
                f"You are forced to start {cards[0].name} in {{}} of games.{same}",
            )

    def _forced(self, card: Card) -> Question:
        others = [quoted(other) for other, _ in self.report.entries(self.basics) if other != card]
        return self._by_turn(f"no ({' + '.join(others)})" if others else quoted(card), 0)

    def _find_setup(self) -> None:
        report = self.report
        rows: list[tuple[Cell, ...]] = []
        for what, goal, cards, sound in self.needs:
            first = report.chance(self._by_turn(goal, 1))
            size = report.index.size(self._cards(cards))
            finding = report.find(
                "Setup",
                f"Drawing {what} by turn 2",
                self._by_turn(goal, 2),
                f"You draw {what} by turn 2 in {{}} of games, and by turn 1 in {first}, "
                f"before any search. The deck has {size}.",
                at_least=sound if report.game.prizes else None,
            )
            if finding.is_weak:
                self.to_fix.append((what.split()[-1], cards, finding))
            rows.append((what, first, finding.value))
        if rows:
            columns = {"need": "Drawn", "turn_1": "By turn 1", "turn_2": "By turn 2"}
            report.table("setup", "Setting up", columns, rows, bars=("turn_1", "turn_2"))

    def _find_prizes(self) -> None:
        report = self.report
        rows: list[tuple[Cell, ...]] = []
        for copies in range(1, min(5, report.size - self.count_of_basics)):
            cards = f"{copies} wanted, {self.count_of_basics} basic"
            some = report.sketch(cards, "wanted in prizes", turn=0)
            every = some.but(goal=f"{copies} wanted in prizes")
            rows.append((copies, report.chance(some), report.chance(every)))
            held = sum(entry.copies == copies for entry in report.entries())
            if held and copies <= 2:
                what = "A single copy is" if copies == 1 else "Both copies of a two-of are"
                text = f"{what} prized in {{}} of games. The list has {counted(held, 'such card')}."
                report.find("Prizes", f"{what} prized", every, text)
        columns = {"copies": "Copies", "some": "One or more", "every": "All of them"}
        title = "Prized, for a card that is no Basic"
        report.table("prizes", title, columns, rows, bars=("some", "every"))
