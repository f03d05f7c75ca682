"""`deckodds opponent`: what the opponent holds, given what they were seen to do."""

from dataclasses import replace

from deckodds.commands.command import Context
from deckodds.commands.opponent import tables
from deckodds.commands.opponent.question import OpponentQuestion
from deckodds.commands.opponent.request import OpponentRequest
from deckodds.core.errors import InputError
from deckodds.core.result import Result


def solve(request: OpponentRequest, context: Context) -> Result:
    if request.goal is None and (request.sweep or request.formula or request.compare):
        raise InputError(
            "--sweep, --formula and --compare need a GOAL", 'give one, as in "A and B"'
        )
    question = OpponentQuestion(request, context)
    reader = tables.Reader(question)
    if question.goal is None:
        result = tables.ranking(reader)
    else:
        result = tables.for_goal(reader)
        lines = tables.lines_of(reader) if request.sweep else []
        if lines:
            result = tables.with_sweep(reader, result, lines)
        if request.formula or request.compare:
            from deckodds.commands.opponent.shortcuts import with_formulas, with_shortcuts

            result = with_formulas(reader, result, lines) if request.formula else result
            result = with_shortcuts(reader, result) if request.compare else result
        result = reader.with_extras(result, *tables.BREAKDOWNS)
    warnings = [*question.setting.warnings, *question.index.warnings, *result.warnings]
    return replace(
        result,
        assumptions=(*question.assumptions(), *result.assumptions),
        warnings=tuple(dict.fromkeys(warnings)),
    )
