"""Figures that sum a goal up: how long it takes, and how its one count is spread."""

from bisect import bisect_left
from fractions import Fraction
from itertools import accumulate, pairwise

from deckodds.commands.shared.question import DrawQuestion
from deckodds.core.distribution import Distribution
from deckodds.core.number import Number, exactly
from deckodds.core.result import Column, Table
from deckodds.draws.evaluate import Evaluator
from deckodds.draws.fixed_play import FixedPlay
from deckodds.game.goal import ROW, atoms, members, stays_met
from deckodds.language.in_words import set_in_words

# Nobody asked for these figures, so they may not keep the answer waiting for long.
SHARE = 0.2
_MARKS = {"median": 50, "p90": 90}
_AXES = {"turn": (None, "by turn"), "seen": ("cards", "in"), "draws": ("draws", "in")}


def waiting(question: DrawQuestion, fixed_play: FixedPlay) -> dict[str, Number]:
    """When the goal is 50% and 90% likely, and the mean cards needed, if it stays met once met."""
    goal, clock, axis = question.goal.condition, question.planner.clock, question.rows.axis
    if question.given or question.casting or question.goal.deadlines or not stays_met(goal):
        return {}
    if all(atom.turn != ROW for atom, _ in atoms(goal)):
        return {}
    (plan,) = question.planner.plans(goal, (clock.most,))
    if plan.open_choices:
        return {}
    dealt = clock.most - plan.draws
    met = fixed_play.by_cards_seen(plan)
    base = fixed_play.evidence(plan).chance(0) if plan.evidence else 1

    def percent(value: int) -> int:
        """Rounded down, so that it reaches a mark just when the chance does."""
        ways, total = met.ratio((clock.at_turn(value) if axis == "turn" else value) - dealt)
        return 100 * ways * base.denominator // (total * base.numerator)

    values = range(clock.last_turn() + 1) if axis == "turn" else range(dealt, clock.most + 1)
    unit, when = _AXES[axis]
    figures = {}
    for name, mark in _MARKS.items():
        if (first := bisect_left(values, mark, key=percent)) < len(values):
            label = f"{mark}% likely {when}"
            figures[f"{name}_{axis}"] = exactly(values[first], "count", unit, label)
    if plan.mulligan is None and met.chance(plan.draws) == base:
        mean = clock.most + 1 - met.summed(plan.draws) / base
        label = "Mean needed" + (", with the whole opening hand" if dealt else "")
        figures["mean_cards"] = exactly(mean, "mean", unit or "cards", label)
    return figures


def spread(question: DrawQuestion, evaluator: Evaluator) -> tuple[Number, Table] | None:
    """For a goal about one set: the mean and the whole distribution of its count."""
    if len(question.goal.tallies) != 1 or question.casting:
        return None
    ((tally, written),) = question.goal.tallies.items()
    index, rows = question.index, question.rows
    highest = len(members(tally.cards)) if tally.different else index.size(tally.cards)
    plan, fixed_play = question.plans()[-1], evaluator.fixed_play
    # The choices stay those that suit the goal, whatever count is being asked about.
    played = evaluator.best_mulligan.played(plan) if plan.open_choices else None
    at_least = [Fraction(1)]
    while at_least[-1]:
        need = len(at_least)
        (plan,) = question.planner.plans(tally.at_least(need, index), rows.seen[-1:])
        if need > highest:
            at_least.append(Fraction(0))
        else:
            chance = fixed_play.replay(plan, played) if played else fixed_play.chances([plan])[0]
            at_least.append(chance or Fraction(0))
    counts = Distribution({n: more - fewer for n, (more, fewer) in enumerate(pairwise(at_least))})
    chances = counts.items()
    what = ("different " if tally.different else "") + set_in_words(written.cards)
    where = "" if tally.zone == "hand" else f" in {tally.zone}"
    when = rows.when() if tally.turn == ROW else f"by turn {tally.turn}"
    title = f"Count of {what}{where}" + ("" if tally.zone == "prizes" else f" {when}")
    columns = (
        Column("count", "Count"),
        Column("chance", "Exactly", detail=True),
        Column("at_least", "Or more"),
        Column("at_most", "Or fewer"),
    )
    cells = (
        (int(n), exactly(chance), exactly(at_least[int(n)]), exactly(at_most))
        for (n, chance), at_most in zip(chances, accumulate(c for _, c in chances), strict=True)
    )
    return exactly(counts.mean(), "mean", label="Mean count"), Table.of(title, columns, cells)
