"""`deckodds tune`: how many copies to play."""

from dataclasses import replace
from typing import Any

from deckodds.commands.command import Context
from deckodds.commands.tune.candidates import Candidates
from deckodds.commands.tune.counts import Counts
from deckodds.commands.tune.ranking import Ranking
from deckodds.commands.tune.request import TuneRequest
from deckodds.commands.tune.search import Search
from deckodds.commands.tune.tables import counts_result
from deckodds.core.errors import InputError
from deckodds.core.result import Result
from deckodds.language.numbers import parse_rate


def solve(request: TuneRequest, context: Context) -> Result:
    target = None if request.chance is None else parse_rate(request.chance, "--chance")
    candidates, title = Candidates(request, context), str(request.goal)
    search: Search[Any]
    if candidates.slots:
        counts = Counts(candidates, context, target)
        result, search = counts_result(counts, title), counts.search
    elif target is None:
        ranking = Ranking(candidates, context)
        result, search = ranking.result(title), ranking.search
    else:
        raise InputError("--chance needs a card to vary", 'add one, as in --vary "land=20-28"')
    result = replace(result, assumptions=(*candidates.assumptions(), *result.assumptions))
    for warning in candidates.index.warnings:
        search.effort.warn(warning)
    return search.question().finished(result, candidates.setting, search.effort)
