"""The chance of the cut or of a record, counted if the budget allows and simulated if not."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from deckodds.commands.command import Context
from deckodds.commands.shared.win_rates import rate_text
from deckodds.commands.swiss import flags
from deckodds.commands.swiss.finishes import (
    Finishes,
    Row,
    counted_finishes,
    own_finishes,
    simulated_finishes,
)
from deckodds.commands.swiss.need import Need, read_need
from deckodds.commands.swiss.request import SwissRequest
from deckodds.core import digits
from deckodds.core.budget import Effort, OverBudget
from deckodds.core.chart import Chart
from deckodds.core.digits import counted
from deckodds.core.errors import InputError
from deckodds.core.number import Number
from deckodds.core.result import Assumption, Column, Result, Table
from deckodds.language.numbers import parse_rate
from deckodds.tournament.pairing import WIN, Record, usual_rounds
from deckodds.tournament.swiss import Swiss

# A simulation is quick and close, so it takes over before the whole budget is gone.
_SHARE_FOR_COUNTING = 0.35


def chance_of_cut(request: SwissRequest, context: Context) -> Result:
    need = None if request.need is None else read_need(request.need)
    swiss, effort = _swiss(request, need), request.effort(context)
    finishes = own_finishes(swiss) if request.players is None else _finishes(swiss, effort)
    figures = {}
    if swiss.top and finishes.cut:
        figures["cut"] = replace(finishes.cut, label=f"Chance of the top {swiss.top}")
    if need is None:
        answer = figures.pop("cut")
    else:
        answer = replace(
            finishes.at_least(need.points(swiss.rounds)), label=f"Chance of {need.text} or better"
        )
    charts = [Chart("The chance of each record", "bar", "by_record", "record", ("chance",))]
    if swiss.top:
        title = f"The chance of the top {swiss.top} with each record"
        charts.append(Chart(title, "bar", "by_record", "record", ("cut",)))
    return Result(
        _title(swiss),
        answer,
        figures,
        {"by_record": _by_record(swiss, finishes.rows)},
        charts=tuple(charts),
        assumptions=tuple(_assumptions(swiss, request, need)),
        warnings=tuple(effort.warnings),
    )


def _swiss(request: SwissRequest, need: Need | None) -> Swiss:
    """A question about a record alone may have no players and no cut, which stand as 0."""
    flags.check_sizes(request)
    players, top = request.players or 0, 0
    if need is None or request.top is not None:
        if not players:
            raise InputError(
                "the chance of the cut needs --players",
                "or ask for a record with --need 6-3, or paste --standings",
            )
        top = flags.read_top(request.top, players)
    rounds = _rounds(request, need)
    record = Record() if request.record is None else flags.read_record(request.record, "--record")
    if record.rounds > rounds:
        raise InputError(
            f"a record of {record} takes {record.rounds} rounds, and there are only {rounds}",
            "check --need" if need else "check --record, or give --rounds",
        )
    draw_rate = parse_rate(0 if request.draw_rate is None else request.draw_rate, "--draw-rate")
    if draw_rate == 1:
        raise InputError("--draw-rate must be below 100%")
    return Swiss(players, rounds, top, flags.read_win_rate(request), record, draw_rate)


def _rounds(request: SwissRequest, need: Need | None) -> int:
    if need and need.rounds:
        if request.rounds not in (None, need.rounds):
            raise InputError(
                f"--need {need.text} is a record of {counted(need.rounds, 'round')}, "
                f"not of {request.rounds}",
                f"leave out --rounds to ask about your record after round {need.rounds}",
            )
        return need.rounds
    if request.rounds:
        return request.rounds
    if not request.players:
        raise InputError(f"--need {request.need} needs --rounds", "or write a record such as 6-3")
    return usual_rounds(request.players)


def _finishes(swiss: Swiss, effort: Effort) -> Finishes:
    if swiss.draw_rate and effort.exact:
        raise InputError("--draw-rate is simulated, so it does not go with --exact")
    if swiss.draw_rate or effort.simulate:
        return simulated_finishes(swiss, effort)
    try:
        with effort.budget.share(1 if effort.exact else _SHARE_FOR_COUNTING):
            return counted_finishes(swiss, effort.budget)
    except OverBudget:
        if effort.exact:
            raise
    effort.warn("Figures marked ~ are simulated: exact ones need a larger --budget.")
    return simulated_finishes(swiss, effort)


def _title(swiss: Swiss) -> str:
    parts = [counted(swiss.players, "player")] if swiss.players else []
    parts += [counted(swiss.rounds, "round"), f"winning {rate_text(swiss.win_rate)}"]
    return ", ".join(parts) + (f", from {swiss.record}" if swiss.record.rounds else "")


def _by_record(swiss: Swiss, rows: list[Row]) -> Table:
    columns = (
        Column("record", "Record"),
        Column("points", "Points"),
        Column("chance", "Chance"),
        Column("players", "Players"),
        Column("cut", f"Top {swiss.top}"),
        Column("status", "Status"),
    )
    cells = []
    for row in rows:
        cut = row.cut if swiss.top else None
        record = str(_record_on(row.points, swiss))
        cells.append((record, row.points, row.chance, row.players, cut, _status(cut)))
    return Table.of("By final record", columns, cells)


def _record_on(points: int, swiss: Swiss) -> Record:
    """Of the records that I can end on with these points, the one with the fewest draws."""
    wins, draws = divmod(points - swiss.record.points, WIN)
    wins, draws = wins + swiss.record.wins, draws + swiss.record.draws
    return Record(wins, swiss.rounds - wins - draws, draws)


def _status(cut: Number | None) -> str | None:
    if cut is None:
        return None
    if 0 < cut.value < 1:
        return "bubble"
    status = "safe" if cut.value else "out"
    return status if cut.method == "exact" else f"likely {status}"


def _assumptions(swiss: Swiss, request: SwissRequest, need: Need | None) -> Iterator[Assumption]:
    matches = "each match that is not drawn" if swiss.draw_rate else "each match"
    yours = f"You win {matches} with a chance of {rate_text(swiss.win_rate)}"
    if swiss.players:
        yours += ", and all other matches are even"
    yield Assumption("win_rate", digits.fraction(swiss.win_rate), yours)
    yield _about_draws(swiss.draw_rate, swiss.record, bool(swiss.top))
    if not swiss.players:
        yield Assumption("bye", False, "You get no bye")
        return
    if request.rounds is None and (need is None or need.rounds is None):
        text = f"{counted(swiss.rounds, 'round')}, the usual number for this field"
        yield Assumption("rounds", swiss.rounds, text)
    yield flags.PAIRING
    if swiss.top:
        yield flags.TIES
    yield Assumption("drops", False, "Nobody drops out, and nobody starts with a bye")


def _about_draws(rate: Fraction, record: Record, cut: bool) -> Assumption:
    text = "No other match is drawn" if record.draws else "No match is drawn"
    if rate:
        text = (
            f"{rate_text(rate)} of matches are drawn, for 1 point against a win's 3; "
            "a row holds every record with its points"
        )
    if cut:
        text += ". Agreed draws in the last rounds move the bubble: ask with --standings then"
    return Assumption("draw_rate", digits.fraction(rate), text)
