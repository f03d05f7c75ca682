"""Pokémon and Pocket: the opening Basic, the prizes, and setting up on the first two turns."""

from typing import NamedTuple

from deckodds.commands.report.advice import Measure, advise
from deckodds.commands.report.any_game import printings
from deckodds.commands.report.asking import Question, odds
from deckodds.commands.report.evolution import find_evolution
from deckodds.commands.report.findings import Finding, Report, joined, quoted, spoken
from deckodds.commands.report.searchers import find_what_draw_adds
from deckodds.core.cards import TRAINERS
from deckodds.core.digits import counted
from deckodds.core.errors import InputError
from deckodds.core.result import Cell
from deckodds.game.goal import members
from deckodds.language.goals import parse_set

# What a sound deck stays within.
_SOUND_MULLIGANS, _SOUND_LONE = 0.35, {"redraw": 0.6, "swap": 0.7, "first": 0.6}


class Need(NamedTuple):
    """So many of some cards. By turn 2, a sound deck has them with a chance of `sound`."""

    what: str
    copies: int
    cards: str
    sound: float

    @property
    def goal(self) -> str:
        return f"{self.copies} {self.cards}".removeprefix("1 ")


_NEEDS = (
    Need("a Supporter", 1, "type:supporter", 0.75),
    Need("an Energy", 1, "type:energy", 0.75),
    Need("a second Basic", 2, "basic", 0.8),
)
_ASK = (
    "Which cards are Supporters? That is not known for all of these. Name them with "
    '--tag "supporter=A, B" to learn how often you have one.'
)


class Pokemon:
    def __init__(self, report: Report) -> None:
        self.report = report
        self.basics = report.index.kind("basic")
        self.count_of_basics = report.index.size(self.basics)
        # Raises if the deck has no Basic.
        report.ask(odds("basic", turn=0))
        self.needs = [need for need in map(self._known, _NEEDS) if need and report.can_reach(2)]
        self.digs = bool(report.effects.draw | report.effects.search)
        self.drawn: dict[Need, Finding] = {}
        self.to_fix: list[tuple[str, str, Measure]] = []

    def count(self) -> None:
        self._find_opening()
        self._find_starters()
        self._find_setup()
        if self.report.game.prizes:
            self._find_prizes()

    def play(self) -> None:
        if self.digs:
            self._play_setup()
        find_evolution(self.report, self.basics)
        find_what_draw_adds(self.report, 2, self._cards("type:trainer"))

    def advise(self) -> None:
        """An Item makes room, as the one kind of card that no finding here counts."""
        report = self.report
        items = report.entries(self._cards("type:item"))
        if not items:
            return
        cut, copies = max(items, key=lambda entry: (entry.copies, not entry.card.effect))
        hurts = Measure("Drawing that Item by turn 2", self._by_turn(quoted(cut), 2))
        for what, cards, helps in self.to_fix:
            like = report.entries(self._cards(cards))[0].card
            swaps = [f"1 {quoted(cut)}={quoted(like)}"]
            text = f"Play one more {what}, for one of an Item's {copies} copies"
            advise(report, text, swaps, helps, [hurts])

    def _cards(self, text: str) -> int:
        """No cards, if it is not known which these are."""
        try:
            cards = self.report.index.find(parse_set(text, "the list"), note=False)
        except InputError:
            return 0
        return cards if self.report.index.size(cards) else 0

    def _known(self, need: Need) -> Need | None:
        """A tag stands in for a type that the card data lacks."""
        if self._cards(need.cards):
            return need
        tag = need.cards.removeprefix("type:")
        if tag in self.report.index.tags:
            return need._replace(cards=f'"{tag}"')
        if tag == "supporter" and not self._knows_every_kind():
            self.report.asks.append(_ASK)
        return None

    def _knows_every_kind(self) -> bool:
        kinds = TRAINERS | {"pokemon", "energy"}
        return all(kinds & (card.types or set()) for card, _ in self.report.entries())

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
            # Where cards can fetch a second Basic, that is judged instead.
            at_most=None if self.digs else _SOUND_LONE[game.sure_basic],
        )
        if first.is_weak or lone.is_weak:
            self.to_fix.append(("Basic", "basic", Measure(lone.label, lone.question, is_bad=True)))

    def _find_starters(self) -> None:
        report, size = self.report, self.report.index.size
        starters = sorted(self._starters().items(), key=lambda each: -size(each[1]))
        rows: list[tuple[Cell, ...]] = [
            (
                name,
                size(cards),
                report.chance(self._forced(cards)),
                report.chance(self._by_turn(report.any_of(cards), 0)),
            )
            for name, cards in starters
        ]
        columns = {"card": "Basic", "copies": "Copies", "forced": "Forced", "able": "In the hand"}
        report.table("starters", "Each starter", columns, rows, bars=("forced", "able"))
        # A single copy is most often one that the player wants on the Bench, not in front.
        counts = [size(cards) for _, cards in starters]
        for copies in sorted({counts[0], counts[-1]}) if counts[1:] else ():
            (name, cards), *alike = (each for each in starters if size(each[1]) == copies)
            same = f" The same goes for {joined(other for other, _ in alike)}." if alike else ""
            report.find(
                "Starters",
                f"Forced to start {name}",
                self._forced(cards),
                f"You are forced to start {name} in {{}} of games.{same}",
            )

    def _starters(self) -> dict[str, int]:
        """Each Basic, with its printings together."""
        index, left, found = self.report.index, self.basics, {}
        for name, cards in printings(self.report).items():
            if cards & left == cards:
                found[name], left = cards, left & ~cards
        return found | {index.cards[n].name: 1 << n for n in members(left) if index.copies[n]}

    def _forced(self, cards: int) -> Question:
        report, others = self.report, self.basics & ~cards
        is_alone = not report.index.size(others)
        return self._by_turn(report.any_of(cards) if is_alone else f"no {report.any_of(others)}", 0)

    def _find_setup(self) -> None:
        """A deck that can draw or search is judged only once it has been played."""
        report = self.report
        rows: list[tuple[Cell, ...]] = []
        for need in self.needs:
            first = report.chance(self._by_turn(need.goal, 1))
            self.drawn[need] = finding = report.find(
                "Setup",
                f"Drawing {need.what} by turn 2",
                self._by_turn(need.goal, 2),
                f"You draw {need.what} by turn 2 in {{}} of games, and by turn 1 in {first}, "
                f"before any search. The deck has {report.index.size(self._cards(need.cards))}.",
                at_least=None if self.digs else need.sound,
            )
            self._fix_if_weak(need, finding)
            rows.append((need.what, first, finding.value))
        if rows:
            columns = {"need": "Drawn", "turn_1": "By turn 1", "turn_2": "By turn 2"}
            report.table("setup", "Setting up", columns, rows, bars=("turn_1", "turn_2"))

    def _play_setup(self) -> None:
        report = self.report
        rows: list[tuple[Cell, ...]] = []
        for need, drawn in self.drawn.items():
            asked = report.played(drawn.question)
            chances = report.by_turn(asked, (1, 2))
            finding = report.find(
                "Setup",
                f"Having {need.what} by turn 2, played",
                asked,
                f"With draw and search played, you have {need.what} by turn 2 in {{}} of games, "
                f"and on turn 1 in {spoken(chances[1])}. Your draws alone bring one of the "
                f"{report.index.size(self._cards(need.cards))} by turn 2 in {drawn.value}.",
                at_least=need.sound,
                instead_of=drawn,
            )
            self._fix_if_weak(need, finding)
            rows.append((need.what, *chances.values(), drawn.value))
        if rows:
            columns = {"need": "You have", "turn_1": "By turn 1", "turn_2": "By turn 2"}
            columns["drawn"] = "By turn 2, from draws alone"
            title = "Setting up, with draw and search played"
            report.table("setup", title, columns, rows, bars=list(columns)[1:])

    def _fix_if_weak(self, need: Need, finding: Finding) -> None:
        what = need.what.split()[-1]
        if finding.is_weak and all(what != other for other, _, _ in self.to_fix):
            self.to_fix.append((what, need.cards, Measure.of(self.drawn[need])))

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
