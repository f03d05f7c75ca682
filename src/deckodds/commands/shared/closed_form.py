"""`--formula`: a goal's chance as a factored polynomial in the cards seen."""

from flint import fmpq_poly

from deckodds.commands.shared.question import DrawQuestion
from deckodds.core import limits
from deckodds.core.algebra import factored, to_flint
from deckodds.core.errors import InputError, LimitError
from deckodds.core.result import Note
from deckodds.draws.count.by_cards_seen import Stretch
from deckodds.draws.fixed_play import FixedPlay


def closed_form(question: DrawQuestion, fixed_play: FixedPlay) -> Note:
    for goal in (question.goal, question.given):
        if goal and goal.deadlines:
            raise InputError(
                "a goal with a deadline has no closed form in one number of cards",
                "drop the deadline, or --formula",
                next(iter(goal.deadlines.values())),
            )
    clock = question.planner.clock
    (plan,) = question.planner._replace(casting=None).plans(question.goal.condition, (clock.most,))
    if plan.open_choices or question.casting:
        raise InputError(
            "the best choices change with the cards seen, so no one formula gives their chance",
            "use a fixed policy and no effects, or drop --formula",
        )
    dealt = clock.most - plan.draws
    met = fixed_play.by_cards_seen(plan).shuffled_stretches()
    possible = fixed_play.evidence(plan).shuffled_stretches()
    fewest = dealt + max(stretch.skipped for stretch in met + possible)
    most = min(clock.most, *(dealt + s.skipped + s.size for s in met + possible))
    top, bottom = (
        sum((in_cards_seen(stretch, dealt) for stretch in side), fmpq_poly([]))
        for side in (met, possible)
    )
    counting = "draws" if question.rows.axis == "draws" else "cards seen"
    span = f"from {fewest} to {most}" if plan.draws else "any number of them"
    where = ", where the condition can happen" if question.given else ""
    return Note(f"Closed form in x {counting}, {span}{where}", factored(top, bottom))


def in_cards_seen(stretch: Stretch, dealt: int) -> fmpq_poly:
    """Put the chance that m cards all stay in the deck in the place of each q^m."""
    degree = max(stretch.polynomial, default=0)
    if degree > limits.DEGREE:
        raise LimitError(
            f"the closed form has degree {degree}, past the limit of {limits.DEGREE}",
            "ask about fewer cards, or drop --formula",
        )
    total, stay = fmpq_poly([]), fmpq_poly([1])
    for m in range(degree + 1):
        total += stay * stretch.polynomial.get(m, 0)
        if m < degree:
            stay *= fmpq_poly([stretch.size + dealt + stretch.skipped - m, -1]) / (stretch.size - m)
    return total * to_flint(stretch.scale)
