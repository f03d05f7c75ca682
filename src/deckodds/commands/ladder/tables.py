"""The answer to "how many games?": the mean, percentiles, and the chance within N games."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction

from deckodds.commands.shared.win_rates import RATE_COLUMN, WinRates
from deckodds.core.algebra import expanded
from deckodds.core.budget import Budget
from deckodds.core.chart import Chart
from deckodds.core.digits import counted, round_step
from deckodds.core.errors import LimitError
from deckodds.core.number import Number, exactly
from deckodds.core.result import Assumption, Cell, Column, Note, Result, Table
from deckodds.ladder.chain import Climb, chain_of
from deckodds.ladder.mean import Stretch, mean_games, stretches
from deckodds.ladder.numeric import between, crossing, ends
from deckodds.ladder.timing import LONGEST_SQUARED, Timing, rate_needed

_PERCENTILES = (
    ("percentile_10", Fraction(1, 10), "10th percentile (lucky)"),
    ("median_games", Fraction(1, 2), "Median"),
    ("percentile_90", Fraction(9, 10), "90th percentile (unlucky)"),
)
# Floats give the same digits at once, so fractions get only these parts of the budget.
_EXACT_ANSWER, _EXACT_TABLE = 1 / 10, 1 / 40
_MOST_ROWS = 16


class ClimbAnswer:
    """Only the answer itself can be refused. Other figures give way to a warning."""

    def __init__(
        self,
        climb: Climb,
        rates: WinRates,
        within: int | None,
        minutes: Fraction | None,
        scale: float,
    ) -> None:
        self.rates, self.within, self.minutes = rates, within, minutes
        self.budget = budget = Budget(scale)
        self.allowance = budget.left
        self.chain = chain_of(climb, budget)
        self.timing = Timing(self.chain, rates.asked, budget)
        work = self.allowance * _EXACT_ANSWER
        self.mean = mean_games(self.chain, rates.asked, budget, work)
        self.chance = None if within is None else self.timing.within(within, work)
        self.left_out: dict[str, list[str]] = {}

    def result(self, title: str) -> Result:
        figures = {"mean_games": replace(self.mean, label="Mean")}
        for key, share, label in _PERCENTILES:
            with self._if_possible(f"the {label.partition(' (')[0].lower()}"):
                figures[key] = replace(self.timing.percentile(share, self.mean), label=label)
        figures["fewest_games"] = exactly(self.chain.fewest, "count", "games", "Fewest possible")
        if hours := self._hours(self.mean):
            figures["mean_hours"] = replace(hours, label="Mean time")
        tables = {}
        with self._if_possible("the table of win rates"):
            tables["by_win_rate"] = self._by_win_rate()
        last = figures.get("percentile_90")
        if last and last.value < LONGEST_SQUARED:
            with self._if_possible("the table of games"):
                tables["by_games"] = self._by_games(int(last.value))
        answer, warnings = figures["mean_games"], []
        if self.chance and self.within is not None:
            limit = counted(self.within, "game")
            answer = replace(self.chance, label=f"Chance within {limit}")
            with self._if_possible("the win rate needed"):
                if needed := rate_needed(self.chain, self.within, Fraction(1, 2), self.budget):
                    label = f"Win rate needed for an even chance within {limit}"
                    figures["win_rate_needed"] = replace(needed, label=label)
                else:
                    unbeaten = counted(self.chain.unbeaten(), "game")
                    warnings.append(f"Even with no loss, the climb takes {unbeaten}.")
        warnings += [f"Left out {', '.join(parts)}: {why}." for why, parts in self.left_out.items()]
        if self.within is None:
            del figures["mean_games"]
        charts = tuple(chart for chart in self._charts() if chart.table in tables)
        return Result(title, answer, figures, tables, charts=charts, warnings=tuple(warnings))

    def _by_win_rate(self) -> Table:
        work = self.allowance * _EXACT_TABLE / len(self.rates.rows)
        rows: list[tuple[Cell, ...]] = []
        for rate in self.rates.rows:
            mean: Number | None = self.mean
            chance = self.chance
            if rate == 0:
                mean, chance = None, chance and exactly(0)
            elif rate != self.rates.asked:
                mean = mean_games(self.chain, rate, self.budget, work)
                if self.within is not None:
                    chance = Timing(self.chain, rate, self.budget).within(self.within, work)
            rows.append((exactly(rate), mean, mean and self._hours(mean), chance))
        columns = (
            RATE_COLUMN,
            Column("mean_games", "Mean"),
            Column("mean_hours", "Mean time"),
            Column("chance", f"Within {counted(self.within or 0, 'game')}"),
        )
        return Table.of("By win rate", columns, rows)

    def _by_games(self, unlucky: int) -> Table:
        """Round numbers of games, from the last that is too few to a little past the unlucky."""
        first = self.chain.fewest - 1
        last = unlucky + (unlucky - first) // 5
        step = round_step(last - first, _MOST_ROWS)
        games = range(first - first % step, last + step, step)
        columns = Column("games", "Games"), Column("chance", "Finished")
        rows = [(n, self.timing.within(n)) for n in games]
        return Table.of(f"Chance of having finished, winning {self.rates.text}", columns, rows)

    def _charts(self) -> Iterator[Chart]:
        title = f"Chance of having finished, winning {self.rates.text}"
        yield Chart(title, "line", "by_games", "games", ("chance",))
        if self.within is None:
            title = "Mean games by win rate"
            yield Chart(title, "line", "by_win_rate", "win_rate", ("mean_games",), "Games")
        else:
            title = f"Chance within {counted(self.within, 'game')}, by win rate"
            yield Chart(title, "line", "by_win_rate", "win_rate", ("chance",))

    def _hours(self, games: Number) -> Number | None:
        if self.minutes is None or games.bound:
            return None
        low, high = (end * self.minutes / 60 for end in ends(games))
        return between(low, high, "mean", "hours")

    @contextmanager
    def _if_possible(self, part: str) -> Iterator[None]:
        try:
            with self.budget.share(1):
                yield
        except LimitError as error:
            more = f"--budget {self.budget.scale * 10:g} allows ten times as much"
            why = f"too much work for the budget ({more})" if error.hint else error.message
            self.left_out.setdefault(why, []).append(part)


def per_game(climb: Climb, rates: WinRates) -> Result:
    unit, every = climb.ladder.unit, stretches(climb)
    # Ranks where a loss is free are one long floor.
    main = next((stretch for stretch in every if stretch.loss), every[0])
    heading = f"{unit.capitalize()} a game"
    gain = main.gain(rates.asked)
    figures = {}
    if gain > 0:
        label = f"Games a {unit.removesuffix('s')}"
        figures["games_per_star"] = exactly(1 / gain, "mean", "games", label)
    if main.loss:
        label = "Win rate that breaks even"
        figures["break_even"] = replace(crossing(main.polynomial), label=label)
    column = Column("per_game", heading)
    by_rate = [(exactly(rate), exactly(main.gain(rate), "mean")) for rate in rates.rows]
    by_ranks = [
        (
            _ranks(stretch),
            exactly(stretch.gain(rates.asked), "mean"),
            crossing(stretch.polynomial) if stretch.loss else None,
        )
        for stretch in every
    ]
    columns = Column("ranks", "Ranks"), column, Column("break_even", "Breaks even at")
    text = f"The long run under the rules of {_ranks(main)}, with no floor or protection near"
    return Result(
        f"{heading} in the long run, winning {rates.text}",
        exactly(gain, "mean", unit, _ranks(main)),
        figures,
        {
            "by_win_rate": Table.of(f"By win rate, {_ranks(main)}", (RATE_COLUMN, column), by_rate),
            "by_ranks": Table.of(f"By rank, winning {rates.text}", columns, by_ranks),
        },
        charts=(
            Chart(
                f"{heading} by win rate", "line", "by_win_rate", "win_rate", ("per_game",), heading
            ),
        ),
        assumptions=(Assumption("per_game", _ranks(main), text),),
    )


def formulas(climb: Climb) -> Note:
    lines = (
        f"{_ranks(stretch)}: "
        + expanded(stretch.polynomial.numer(), "p").replace("+", " + ").replace("-", " - ")
        for stretch in stretches(climb)
    )
    return Note(f"{climb.ladder.unit.capitalize()} a game, at win rate p", "\n".join(lines))


def _ranks(stretch: Stretch) -> str:
    return stretch.first if stretch.first == stretch.last else f"{stretch.first} to {stretch.last}"
