"""Counts a volley if the budget allows, else simulates it, and finds the hits for `--chance`."""

from collections.abc import Collection
from dataclasses import replace
from fractions import Fraction

from deckodds.commands.command import Context
from deckodds.commands.damage.question import DamageQuestion
from deckodds.commands.damage.request import DamageRequest
from deckodds.commands.damage.tables import Summary, share
from deckodds.core import limits
from deckodds.core.budget import Budget, OverBudget
from deckodds.core.chart import Chart
from deckodds.core.digits import counted
from deckodds.core.errors import InputError, LimitError
from deckodds.core.number import Number, exactly
from deckodds.core.result import Column, Result, Table
from deckodds.damage.exact import Outcome, count, count_until, wiped_out
from deckodds.language.numbers import parse_rate

_MOST_ROWS = 40
_STEPS = (1, 2, 5, 10, 20, 25)
# The usual goals, each as a title and in short.
_NAMED = {
    "clear": ("Every enemy minion dies", "Full clear"),
    "hero": ("The enemy hero dies", "Lethal"),
}


class _Solver:
    """One question's work. It gathers the goal's chance by number of hits as it goes."""

    def __init__(self, question: DamageQuestion, context: Context) -> None:
        self.question = question
        self.context = context
        self.budget = Budget(question.request.budget)
        self._by_hits: dict[int, tuple[int, int, int | None]] = {}

    def chance(self, hits: int) -> Number:
        return share(*self._by_hits[self.question.board.landing(hits)])

    def rows(self, *marks: int) -> list[int]:
        """Every number of hits up to the last mark or, where they are many, round numbers."""
        last = self.question.board.landing(max(marks))
        step = next((step for step in _STEPS if last <= step * _MOST_ROWS), _STEPS[-1])
        return sorted({*range(step, last, step), last, *marks})

    def fire(self, hits: int) -> Summary:
        board, met = self.question.board, self.question.want.met
        landing, seed = board.landing(hits), None
        try:
            outcome = count(board, met, landing, self._rows_to_check(hits), self.budget)
        except OverBudget as refusal:
            outcome, seed = self._simulated(landing, refusal)
            if sure := wiped_out(board, met, landing):
                # Only the rows on the way there need the trials.
                self._keep(outcome.by_hits, seed)
                outcome, seed = sure, None
        self._keep(outcome.by_hits, seed)
        return Summary(board, landing, outcome, seed)

    def fewest(self, chance: Fraction) -> Number | None:
        """The first number of hits that has this chance. More hits may have less."""
        board, seed = self.question.board, None
        try:
            found = dict(enumerate(count_until(board, self.question.want.met, chance, self.budget)))
        except OverBudget as refusal:
            outcome, seed = self._simulated(board.landing(limits.HITS), refusal)
            found = outcome.by_hits
        self._keep(found, seed)
        top, bottom = chance.as_integer_ratio()
        hits = next((n for n, (part, of) in found.items() if part * bottom >= of * top), None)
        if hits is None or seed is None:
            return None if hits is None else exactly(hits, "count", "hits")
        runs = [share(*pair, seed) for pair in found.values()]
        low = next(n for n, run in enumerate(runs) if (run.high or 0) >= chance)
        high = next((n for n, run in enumerate(runs) if (run.low or 0) >= chance), len(runs) - 1)
        return Number(
            hits, None, "simulated", "count", "hits", None, None, low, high, runs[0].trials, seed
        )

    def out_of_reach(self, rate: str) -> InputError | LimitError:
        hits = max(self._by_hits, key=lambda n: Fraction(*self._by_hits[n][:2]))
        best = f"the best is {self.chance(hits)}"
        if hits:
            best += f", with {counted(hits, 'hit')}"
        if self.question.board.landing(limits.HITS) < limits.HITS:
            return InputError(f"no number of hits gives the goal a chance of {rate}", best)
        return LimitError(f"no number of hits up to {limits.HITS:,} gives a chance of {rate}", best)

    def _rows_to_check(self, hits: int) -> Collection[int]:
        return set(map(self.question.board.landing, self.rows(hits)))

    def _keep(self, found: dict[int, tuple[int, int]], seed: int | None) -> None:
        """An exact chance is never given up for a simulated one."""
        fresh = {hits: (*pair, seed) for hits, pair in found.items()}
        self._by_hits = self._by_hits | fresh if seed is None else fresh | self._by_hits

    def _simulated(self, hits: int, refusal: OverBudget) -> tuple[Outcome, int]:
        if self.question.request.exact:
            raise refusal
        from deckodds.damage.sampling import SEED, affordable, sample

        text = "Figures marked ~ are simulated: exact ones need a larger --budget."
        if text not in self.question.warnings:
            self.question.warnings.append(text)
        # The search for --chance must play the same games as the answer, or they could disagree.
        board, searching = self.question.board, self.question.request.chance is not None
        trials = affordable(board.landing(limits.HITS) if searching else hits)
        return sample(board, self.question.want.met, hits, trials, self.context.progress), SEED


def solve(request: DamageRequest, context: Context) -> Result:
    question = DamageQuestion(request, files=context.files)
    solver = _Solver(question, context)
    wanted = None if request.chance is None else parse_rate(request.chance, "--chance")
    summary = None if question.hits is None else solver.fire(question.hits)
    marks = [] if question.hits is None else [question.hits]
    fewest = None
    if wanted is not None:
        rate = f"{float(wanted * 100):.12g}%"
        if fewest := solver.fewest(wanted):
            fewest = replace(fewest, label=f"Fewest hits for a chance of {rate}")
            marks.append(int(fewest.value))
        elif summary is None:
            raise solver.out_of_reach(rate)
        else:
            missed = solver.out_of_reach(rate)
            question.warnings.append(f"{missed.message.capitalize()}: {missed.hint}.")
    hits = marks[0]
    summary = summary or solver.fire(hits)
    goal = question.goal.strip()
    title, short = _NAMED.get(goal.lower(), (f"Dead: {goal}", "The goal"))
    chance = replace(solver.chance(hits), label=f"{short} with {counted(hits, 'hit')}")
    if question.hits is None and fewest:
        headline, figures = fewest, {"chance": chance}
    else:
        headline, figures = chance, {"fewest_hits": fewest} if fewest else {}
    by_hits = Table.of(
        "By number of hits",
        (Column("hits", "Hits"), Column("chance", "Chance", detail=True)),
        ((row, solver.chance(row)) for row in solver.rows(*marks)),
    )
    return Result(
        title,
        headline,
        figures | summary.figures(),
        summary.tables() | {"by_hits": by_hits},
        charts=(Chart(title, "line", "by_hits", "hits", ("chance",)), *summary.charts()),
        assumptions=tuple(question.assumptions),
        warnings=tuple(question.warnings),
    )
