"""`deckodds tune`: how many copies to play."""

from dataclasses import replace
from typing import Any

from deckodds.commands.command import Context
from deckodds.commands.shared.seats import BOTH, each_seat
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
    _check_flags(request, candidates)
    search: Search[Any]
    if candidates.slots or candidates.sizes:
        counts = Counts(candidates, context, target)
        result, search = counts_result(counts, title), counts.search
    elif target is None:
        ranking = Ranking(candidates, context)
        result, search = ranking.result(title), ranking.search
    else:
        raise InputError("--chance needs a card to vary", 'add one, as in --vary "land=20-28"')
    result = replace(result, assumptions=(*candidates.assumptions(), *result.assumptions))
    for warning in (*candidates.warnings(), *candidates.index.warnings):
        search.effort.warn(warning)
    result = search.question().finished(result, candidates.setting, search.effort)
    if not request.both_seats:
        return result
    assumed = [BOTH if each.key == "second" else each for each in result.assumptions]
    return replace(result, assumptions=tuple(each for each in assumed if each.key != "seen"))


def _check_flags(request: TuneRequest, candidates: Candidates) -> None:
    each_seat(request)
    if request.both_seats and candidates.setting.game is None:
        raise InputError("--both-seats needs a game", "add --game NAME")
    if candidates.sizes and candidates.slots and request.chance is not None:
        raise InputError(
            "--chance finds the fewest copies or the largest deck, not both", "vary one of them"
        )
    if request.slots is None:
        return
    if len(candidates.slots) < 2 or candidates.sizes:
        raise InputError(
            "--slots shares places among two or more cards, in a deck of one size",
            "name the cards, as in --vary A --vary B --slots 8",
        )
    if request.chance is not None:
        raise InputError("--slots fixes the copies that --chance would look for", "drop one")
