"""`--explain`: the working behind an answer."""

from fractions import Fraction
from math import comb, factorial

from deckodds.commands.shared.question import DrawQuestion
from deckodds.core import digits
from deckodds.core.number import Number, exactly
from deckodds.core.result import Cell, Column, Note, Table
from deckodds.draws.fixed_play import FixedPlay
from deckodds.game.goal import AtLeast, Zone
from deckodds.game.plan import Arrange, Plan

# Longer counts are shown rounded, as nobody reads their digits.
_LONGEST = 10**40
_EFFECTS = (
    "Each position is worth the best of its plays, and each play the mean over the cards that it\n"
    "may show. From the deal, that comes to {answer}."
)
_MULLIGAN = (
    "Each opening hand is counted with the ways to be dealt it, and played by the policy.\n"
    "What follows it is counted over the cards then left in the deck. Together: {answer}.\n"
    "`deckodds mulligan` gives the best policy line by line."
)


def working(question: DrawQuestion, fixed_play: FixedPlay, answer: Number) -> Note:
    """The answer as a count of hands, where it is one, and of the deck's orders."""
    plan = question.plans()[-1]
    if plan.casting:
        return Note("Working", _EFFECTS.format(answer=answer))
    if plan.mulligan:
        return Note("Working", _MULLIGAN.format(answer=answer))
    met, possible = fixed_play.by_cards_seen(plan), fixed_play.evidence(plan)
    both, base = met.chance(plan.draws, plan.draws), possible.chance(plan.draws, plan.draws)
    size, drawn = _shuffled(plan)
    lines = []
    if any(chance != 1 for seen in plan.evidence for _, chance in seen.cases):
        lines.append(
            "The sure Basic makes some hands likelier than others, so each is counted at its "
            f"weight: {_ratio(both)} of the orders meet the goal, out of {_ratio(base)} in all."
        )
        return Note("Working", "\n".join([*lines, f"Dividing gives {answer}."]))
    if all(isinstance(step, Arrange) for step in plan.steps):
        hands = comb(size, drawn)
        lines.append(
            f"{drawn} cards from {size} can come in C({size}, {drawn}) = {_count(hands)} ways, "
            "all equally likely."
        )
        lines.append(_share(hands, both, base, answer))
    else:
        lines.append("It matters which cards come when, so orders are counted and not hands.")
    orders = factorial(size)
    lines.append(f"The {size} shuffled cards have {size}! = {_count(orders)} orders.")
    lines.append(_share(orders, both, base, answer))
    return Note("Working", "\n".join(lines))


def long_form(question: DrawQuestion) -> Table | None:
    """For one card: the chance draw by draw, beside what a binomial would wrongly say."""
    goal = question.goal.condition
    if not isinstance(goal, AtLeast) or (goal.need, goal.zone) != (1, Zone.HAND):
        return None
    plan = question.plans()[-1]
    if plan.evidence or plan.steps:
        return None
    size, copies = question.index.deck.size, question.index.size(goal.cards)
    rows: list[tuple[Cell, ...]] = []
    missed = binomial = Fraction(1)
    for card in range(1, plan.draws + 1):
        left = size - card + 1
        first_here = missed * copies / left
        step = f"{digits.percent(missed)} x {copies}/{left}" if missed else "already drawn"
        missed -= first_here
        binomial *= 1 - Fraction(copies, size)
        rows.append((card, step, exactly(first_here), exactly(1 - missed), exactly(1 - binomial)))
    columns = (
        Column("card", "Card"),
        Column("step", "Missed so far x hit"),
        Column("first", "First here"),
        Column("chance", "By now"),
        Column("binomial", "Binomial (wrong)"),
    )
    title = "Draw by draw. A binomial is wrong because it puts each card back"
    return Table.of(title, columns, rows)


def _shuffled(plan: Plan) -> tuple[int, int]:
    """How many cards are in unknown order, and how many of those the last run draws."""
    size, drawn = sum(plan.classes.copies), plan.draws
    for step in plan.steps:
        if isinstance(step, Arrange):
            size -= sum(map(len, step))
            drawn = min(size, max(0, drawn - len(step.top)))
    return size, drawn


def _share(ways: int, both: Fraction, base: Fraction, answer: Number) -> str:
    good, allowed = _count(int(ways * both)), _count(int(ways * base))
    if base == 1:
        return f"Of those, {good} meet the goal, which is {answer}."
    return f"Of those, {allowed} meet the condition and {good} the goal too, which is {answer}."


def _count(number: int) -> str:
    if number < _LONGEST:
        return digits.whole(number, commas=True)
    return "about " + digits.rounded(Fraction(number))


def _ratio(chance: Fraction) -> str:
    return f"{digits.fraction(chance)} ({digits.percent(chance)})"
