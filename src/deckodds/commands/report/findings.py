"""A report in the making: what is known of the deck, and what has been found so far."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from deckodds.commands.report.asking import Asker, Question, odds
from deckodds.commands.shared.effect_kinds import Effects
from deckodds.core.cards import Card, Entry
from deckodds.core.chart import Chart
from deckodds.core.number import Number
from deckodds.core.result import Assumption, Cell, Column, Result, Table
from deckodds.game.bind.index import CardIndex
from deckodds.game.goal import members
from deckodds.rules.game import Game

# The budget of one played question. A commander brings more and slower questions.
_BUDGET, _WITH_COMMANDER = 0.025, 0.015
# So many times the work, for a chance that is too near its mark to judge.
_TO_BE_SURE = 3


class Finding(NamedTuple):
    """`label` says what `value` is the chance of, alike in every deck's report.

    A sound deck has a chance of `at_least` or more, or of `at_most` or less.
    """

    topic: str
    label: str
    text: str
    question: Question
    value: Number
    at_least: float | None = None
    at_most: float | None = None

    @property
    def shortfall(self) -> float | None:
        """How far it falls short of a sound deck, beyond the noise of a simulation."""
        number = self.value
        if self.at_least is not None:
            return self.at_least - (number.value if number.high is None else number.high)
        if self.at_most is not None:
            return (number.value if number.low is None else number.low) - self.at_most
        return None

    @property
    def nearness(self) -> float:
        """Its misses, as a share of those that a sound deck may have."""
        if self.at_least is not None:
            return (1 - self.value.value) / (1 - self.at_least)
        return self.value.value / self.at_most if self.at_most else 0

    @property
    def is_weak(self) -> bool:
        return (self.shortfall or 0) > 0


class Advice(NamedTuple):
    """A change, with what it gains and costs. `question` measures the gain."""

    text: str
    swaps: tuple[str, ...]
    gain: Number
    cost: Number | None
    question: Question


class Report:
    def __init__(
        self,
        asker: Asker,
        index: CardIndex,
        game: Game,
        game_flag: str,
        second: bool,
        effects: Sequence[str],
    ) -> None:
        self.asker = asker
        self.index = index
        self.game = game
        self.game_flag = game_flag
        self.second = second
        self.effects = Effects(index, effects)
        self.size = index.deck.size
        self.findings: list[Finding] = []
        self.advice: list[Advice] = []
        self.not_advised: list[str] = []
        self.tables: dict[str, Table] = {}
        self.charts: list[Chart] = []
        self.assumptions: list[Assumption] = []
        self.warnings: list[str] = []
        self.asks: list[str] = []

    def ask(self, asked: Question) -> Result:
        return self.asker.ask(asked)

    def chance(self, asked: Question) -> Number:
        return self.ask(asked).answer

    def by_turn(self, asked: Question, turns: Iterable[int]) -> dict[int, Number]:
        """Each turn is asked alone, since a player who aims for several serves none best."""
        return {turn: self.chance(asked.but(turn=turn)) for turn in turns}

    def played(self, asked: Question, share: float = 1) -> Question:
        """The question with every known effect played, and this `share` of the usual work."""
        budget = _WITH_COMMANDER if self.index.deck.zones.get("commander") else _BUDGET
        return asked.but(effect=self.effects.all, budget=round(budget * share, 3))

    def _surer(self, asked: Question, at_least: float | None) -> Question:
        """With more games, if the chance seems to miss its mark but luck could be why."""
        found = self.chance(asked)
        if at_least and "budget" in asked.flags and found.value < at_least <= (found.high or 0):
            return asked.but(budget=round(asked.flags["budget"] * _TO_BE_SURE, 3))
        return asked

    def sketch(self, cards: str, goal: str, **flags: Any) -> Question:
        """A question about an inline list, filled up to the size of this deck."""
        return odds(goal, deck=cards, size=self.size, game=self.game_flag, **flags)

    def find(
        self,
        topic: str,
        label: str,
        asked: Question,
        sentence: str,
        at_least: float | None = None,
        at_most: float | None = None,
        instead_of: Finding | None = None,
    ) -> Finding:
        """The first "{}" of the sentence is replaced by the answer."""
        asked = self._surer(asked, at_least)
        value = self.chance(asked)
        text = sentence.replace("{}", spoken(value), 1)
        finding = Finding(topic, label, text[0].upper() + text[1:], asked, value, at_least, at_most)
        if finding.is_weak:
            mark = f"{at_least:.0%} or more" if at_least else f"{at_most:.0%} or less"
            finding = finding._replace(text=f"{finding.text} Aim for {mark}.")
        if instead_of:
            self.findings[self.findings.index(instead_of)] = finding
        else:
            self.findings.append(finding)
        return finding

    def table(
        self,
        key: str,
        title: str,
        columns: Mapping[str, str],
        rows: Iterable[Iterable[Cell]],
        *,
        lines: Sequence[str] = (),
        bars: Sequence[str] = (),
    ) -> None:
        """`lines` or `bars` are the columns to chart against the first."""
        self.tables[key] = Table.of(title, (Column(*each) for each in columns.items()), rows)
        self.charts = [chart for chart in self.charts if chart.table != key]
        if lines or bars:
            first = next(iter(columns))
            self.charts.append(
                Chart(title, "line" if lines else "bar", key, first, (*lines, *bars))
            )

    def assume(self, key: str, text: str) -> None:
        self.assumptions.append(Assumption(key, None, text))

    def entries(self, cards: int = -1) -> list[Entry]:
        """The cards of this set that the deck holds. By default, all."""
        index = self.index
        numbers = members(cards & (index.blanks - 1))
        return [Entry(index.cards[n], index.copies[n]) for n in numbers if index.copies[n]]

    def any_of(self, cards: int) -> str:
        """These cards, as a goal writes them."""
        names = [quoted(card) for card, _ in self.entries(cards)]
        return f"({' + '.join(names)})" if names[1:] else names[0]

    def can_reach(self, turn: int) -> bool:
        """Whether the game and the deck last until this turn."""
        cards = self.size - self.game.set_aside
        seen = max(self.game.seen(turn, second) for second in (False, True))
        return turn <= self.game.turns and seen <= cards


def spoken(number: Number) -> str:
    """For a sentence. A simulated chance loses the digits that are only noise."""
    if number.low is None or number.high is None or number.high - number.low < 0.002:
        return str(number)
    if not 0.01 < number.value < 0.99:
        return "about 99% or more" if number.value > 0.5 else "about 1% or less"
    bound = {"lower": "at least ", "upper": "at most ", None: ""}[number.bound]
    return f"{bound}~{number.value:.0%}"


def is_above(number: Number, other: Number) -> bool:
    """Beyond the noise of a simulation."""
    low = number.value if number.low is None else number.low
    return low > (other.value if other.high is None else other.high)


def quoted(card: Card | str) -> str:
    """Its name as a goal or a list must write it. Names match whatever their punctuation."""
    name = card if isinstance(card, str) else card.name
    return '"' + "".join(letter for letter in name if letter not in '"“”„') + '"'


def joined(names: Iterable[str], most: int = 3, word: str = "and") -> str:
    """
    >>> joined("AB"), joined("ABCDE")
    ('A and B', 'A, B, C and 2 more')
    """
    names = list(names)
    if len(names) > most:
        names = [*names[:most], f"{len(names) - most} more"]
    return f"{', '.join(names[:-1])} {word} {names[-1]}" if len(names) > 1 else "".join(names)
