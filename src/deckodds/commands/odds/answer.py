"""`deckodds odds`: the chance of a goal, turn by turn."""

from dataclasses import replace

from deckodds.commands.command import Context, pairs
from deckodds.commands.odds import explain
from deckodds.commands.odds.request import OddsRequest
from deckodds.commands.odds.tables import SHARE, spread, waiting
from deckodds.commands.shared.compare import other_chances, with_differences, with_other_deck
from deckodds.commands.shared.deck import read_setting, tagged_index
from deckodds.commands.shared.effect_gains import effect_gains
from deckodds.commands.shared.question import DrawQuestion
from deckodds.commands.shared.shown_games import with_games
from deckodds.commands.shared.tables import last, row_chart, row_table
from deckodds.core.budget import OverBudget
from deckodds.core.chart import Chart
from deckodds.core.errors import InputError
from deckodds.core.number import Number
from deckodds.core.result import Column, Result, Table
from deckodds.draws.evaluate import Evaluator


def solve(request: OddsRequest, context: Context) -> Result:
    setting, other_deck = with_other_deck(
        read_setting(request, context),
        pairs(request.swap),
        request.versus,
        request.size,
        context,
        pairs(request.tag),
    )
    if request.goal is None and context.goals:
        from deckodds.commands.odds.side_by_side import side_by_side

        if request.explain or request.formula:
            raise InputError("--explain and --formula need one GOAL", "name one of the study's")
        if request.show_games is not None:
            raise InputError("--show-games needs one GOAL", "name one of the study's")
        return side_by_side(request, context, setting, other_deck)
    if request.simulate is not None and (request.explain or request.formula):
        raise InputError("--explain and --formula show exact working", "drop them, or --simulate")
    effort = request.effort(context)
    question = DrawQuestion(
        request, tagged_index(setting.deck, request), setting.game, context.goals
    )
    evaluator, rows = question.evaluator(effort), question.rows
    chances = question.answer(evaluator)
    columns = {Column("chance", "Chance", detail=other_deck is None): chances}
    figures: dict[str, Number] = {}
    if other_deck:
        from deckodds.core.sampled import difference

        changed = DrawQuestion(
            request, tagged_index(other_deck, request), setting.game, context.goals
        )
        theirs = other_chances(question, evaluator, changed)
        setting = with_differences(setting, question.index, changed.index, bool(request.tag))
        gains = list(map(difference, chances, theirs))
        heading = "Swapped" if request.versus is None else "Versus"
        columns |= {Column("versus", heading): theirs, Column("difference", "Difference"): gains}
        label = "After the swap" if request.versus is None else "The other deck"
        figures["versus"] = last(theirs, label)
        if gains[-1]:
            figures["difference"] = last(gains, "Difference")
    gains_table: dict[str, Table] = {}
    if question.has_effects:
        without, added, gains_table = effect_gains(question, evaluator, chances)
        columns, figures = (
            {c._replace(detail=False): n for c, n in columns.items()} | without,
            figures | added,
        )
    if None in chances:
        effort.warn("Rows in which the --given condition is never met are left empty.")
    title = str(request.goal)
    result = Result(
        title,
        last(chances, f"Chance {question.when()}"),
        figures,
        row_table(rows, columns) | gains_table,
        charts=(row_chart(title, rows, columns),),
    )
    if result.answer.exact is not None and not result.answer.bound:
        result = _with_summary(
            _with_working(result, request, question, evaluator), question, evaluator
        )
    elif request.explain or request.formula:
        effort.warn("The working is left out, as the answer is not exact.")
    result = with_games(result, request, question, evaluator)
    return question.finished(result, setting, effort)


def _with_working(
    result: Result, request: OddsRequest, question: DrawQuestion, evaluator: Evaluator
) -> Result:
    notes, tables = {}, dict(result.tables)
    if request.formula:
        from deckodds.commands.shared.closed_form import closed_form

        notes["formula"] = closed_form(question, evaluator.fixed_play)
    if request.explain:
        notes["working"] = explain.working(question, evaluator.fixed_play, result.answer)
        if long_form := explain.long_form(question):
            tables["long_form"] = long_form
    return replace(result, notes=notes, tables=tables) if notes else result


def _with_summary(result: Result, question: DrawQuestion, evaluator: Evaluator) -> Result:
    figures, tables, charts = dict(result.figures), dict(result.tables), result.charts
    try:
        with evaluator.effort.budget.share(SHARE):
            figures |= waiting(question, evaluator.fixed_play)
            if counts := spread(question, evaluator):
                figures["mean_count"], tables["count"] = counts
                charts += (Chart(tables["count"].title, "bar", "count", "count", ("chance",)),)
    except OverBudget:
        evaluator.effort.warn("Some summary figures are left out: they need a larger --budget.")
    return replace(result, figures=figures, tables=tables, charts=charts)
