"""`deckodds mulligan`: the best policy for a goal, or the best choice for one hand."""

from deckodds.commands.command import Context
from deckodds.commands.mulligan.request import MulliganRequest
from deckodds.commands.mulligan.tables import policy_tables
from deckodds.commands.mulligan.usual_aim import plainly, usual_aim
from deckodds.commands.shared.deck import read_setting, tagged_index
from deckodds.commands.shared.effect_gains import effect_gains
from deckodds.commands.shared.opening_hand import advice_for
from deckodds.commands.shared.question import DrawQuestion
from deckodds.commands.shared.shown_games import with_games
from deckodds.commands.shared.tables import last, row_chart, row_table
from deckodds.core.budget import OverBudget
from deckodds.core.result import Assumption, Column, Result
from deckodds.draws.evaluate import Evaluator
from deckodds.game.classes import OTHER
from deckodds.game.mulligan import Mulligan

_OTHER = 'Only this goal is weighed, so "other" is every card that it does not name'


def solve(request: MulliganRequest, context: Context) -> Result:
    setting = read_setting(request, context)
    index = tagged_index(setting.deck, request)
    title, sets = str(request.goal), None
    if request.goal is None and request.opening is not None and not context.goals:
        title, request, sets, said = usual_aim(request, index, setting.game)
        setting = setting._replace(assumptions=(*setting.assumptions, *said))
    asked = request.as_draws(mulligan="best")
    question = DrawQuestion(asked, index, setting.game, context.goals, sets)
    evaluator = question.evaluator(request.effort(context))
    result = advice_for(title, question, evaluator, request) or with_games(
        _policy(title, question, evaluator), request, question, evaluator
    )
    return question.finished(result if sets is None else plainly(result), setting, evaluator.effort)


def _policy(title: str, question: DrawQuestion, evaluator: Evaluator) -> Result:
    planner, rows = question.planner, question.rows
    assert isinstance(planner.start, Mulligan)
    best = question.answer(evaluator)
    with evaluator.briefly():
        none = question.chances(evaluator, planner._replace(start=None))
        thumb = question.chances(evaluator, planner._replace(start=planner.start.keeping_wanted()))
    rule = "Keep the goal's cards" if planner.start.rounds[0].by_card else "Keep with any of them"
    columns = {
        Column("no_mulligan", "No mulligan"): none,
        Column("keep_goal_cards", rule): thumb,
        Column("chance", "Best"): best,
    }
    answer, tables = last(best, f"Chance {question.when()} with the best mulligan"), {}
    if not answer.bound and not (question.casting and question.casting.redraw):
        try:
            tables = policy_tables(question, evaluator, question.plans()[-1])
        except OverBudget:
            evaluator.effort.warn(
                "The policy is too long to list: ask about a hand with --opening."
            )
    thumb_label = (
        "Keeping the goal's cards"
        if planner.start.rounds[0].by_card
        else ("Keeping any hand that has one of the goal's cards")
    )
    figures = {
        "no_mulligan": last(none, "With no mulligan"),
        "keep_goal_cards": last(thumb, thumb_label),
    }
    others = question.index.names(planner.classes.cards[OTHER])
    if question.has_effects:
        without, added, gains_table = effect_gains(question, evaluator, best)
        columns, figures, tables = columns | without, figures | added, tables | gains_table
    return Result(
        title,
        answer,
        figures,
        tables | row_table(rows, columns),
        charts=(row_chart(title, rows, columns),),
        assumptions=(Assumption("other", tuple(others), _OTHER),),
    )
