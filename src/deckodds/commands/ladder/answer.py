"""`deckodds ladder`: how many games a ranked climb takes."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from os import PathLike

from deckodds.commands.command import Context
from deckodds.commands.ladder.request import LadderRequest
from deckodds.commands.ladder.tables import ClimbAnswer, formulas, per_game
from deckodds.commands.shared.assumptions import about_rules
from deckodds.commands.shared.win_rates import read_win_rates
from deckodds.core.digits import counted
from deckodds.core.errors import InputError, LimitError
from deckodds.core.result import Assumption, Result
from deckodds.ladder.chain import Climb, Standing
from deckodds.rules import loader
from deckodds.rules.ladder import Ladder, find_rank, load_ladder

MOST_GAMES = 1_000_000


def solve(request: LadderRequest, context: Context) -> Result:
    if not isinstance(request.system, str | PathLike):
        raise InputError(f"system must be a name or a path, not {type(request.system).__name__}")
    ladder = load_ladder(request.system, files=context.files)
    climb = _climb(request, ladder)
    rates = read_win_rates(request.win_rate, range(50, 71, 2))
    start, finish = ladder.names[climb.start.rank], ladder.names[climb.finish]
    if request.per_game:
        if request.within is not None or request.minutes is not None:
            raise InputError("--per-game takes no --within or --minutes", "ask for each apart")
        result = per_game(climb, rates)
    else:
        if rates.asked == 0:
            raise InputError(f"with no wins, {finish} is never reached", "give a win rate above 0%")
        answer = ClimbAnswer(climb, rates, _within(request), _minutes(request), request.budget)
        result = answer.result(f"{start} to {finish}, winning {rates.text}")
    if request.formula:
        result = replace(result, notes={"formula": formulas(climb)})
    system, *others = _assumptions(request, climb)
    return replace(
        result,
        assumptions=(system, rates.assumption, *result.assumptions, *others),
        warnings=(*result.warnings, *_bonus_warnings(climb)),
    )


def _bonus_warnings(climb: Climb) -> Iterator[str]:
    """Players tend to give the bonus that their season began with."""
    ladder = climb.ladder
    passed = sum(rank.floor for rank in ladder.ranks[1 : climb.start.rank + 1])
    most = max(1, ladder.max_bonus - passed)
    if climb.bonus > most:
        yield (
            f"Nobody has a bonus above x{most} at {ladder.names[climb.start.rank]}, as it drops "
            f"at each floor. If your season began at x{climb.bonus}, give "
            f"--bonus {max(1, climb.bonus - passed)}."
        )


def _climb(request: LadderRequest, ladder: Ladder) -> Climb:
    names, top = ladder.names, len(ladder.ranks)
    start = 0 if request.start is None else find_rank(ladder, request.start, "--start")
    finish = top if request.finish is None else find_rank(ladder, request.finish, "--finish")
    if finish <= start:
        raise InputError(
            f"the finish, {names[finish]}, is not above the start, {names[start]}",
            f"the ladder climbs from {names[0]} to {ladder.top}",
        )
    most = ladder.most_stars(start)
    if not 0 <= request.stars <= most:
        raise InputError(
            f"--stars {request.stars} does not fit {names[start]}",
            f"give 0 to {most}: the {ladder.unit} in that rank alone",
        )
    if request.streak < 0:
        raise InputError("--streak cannot be negative", "it counts wins in a row: 0 after a loss")
    if request.bonus != 1 and ladder.max_bonus == 1:
        raise InputError(f"{ladder.name} has no star bonus", "leave --bonus out")
    if not 1 <= request.bonus <= ladder.max_bonus:
        raise InputError(
            f"--bonus must lie between 1 and {ladder.max_bonus}, not at {request.bonus}",
            "1 is no bonus",
        )
    return Climb(ladder, Standing(start, request.stars, request.streak), request.bonus, finish)


def _within(request: LadderRequest) -> int | None:
    if request.within is not None and request.within < 0:
        raise InputError("--within cannot be negative", "it counts games")
    if request.within is not None and request.within > MOST_GAMES:
        raise LimitError(f"--within is at most {MOST_GAMES:,} games", "ask about fewer")
    return request.within


def _minutes(request: LadderRequest) -> Fraction | None:
    if request.minutes is None:
        return None
    if not 0 < request.minutes <= 1440:
        raise InputError(
            f"--minutes must be above 0 and at most 1440, not {request.minutes:g}",
            "it is the length of one game",
        )
    return Fraction(str(request.minutes))


def _assumptions(request: LadderRequest, climb: Climb) -> Iterator[Assumption]:
    ladder, system = climb.ladder, request.system
    system = loader.resolve("ladder", system) if isinstance(system, str) else str(system)
    yield Assumption("system", system, f"{ladder.name} ({system})")
    if not request.per_game:
        start, finish = ladder.names[climb.start.rank], ladder.names[climb.finish]
        has = [counted(request.stars, ladder.unit.removesuffix("s"), ladder.unit)]
        if any(league.streak for league in ladder.leagues):
            has.append(f"a streak of {request.streak:,}" if request.streak else "no streak")
        elif request.streak:
            has.append("a streak that this ladder does not reward")
        if ladder.protection:
            has.append("no protection")
        yield Assumption("start", start, f"Starts in {start} with {' and '.join(has)}")
        yield Assumption("finish", finish, f"Ends on first reaching {finish}, with no season reset")
    if ladder.max_bonus > 1:
        text = f"A star bonus of x{climb.bonus}, which drops by 1 at each floor reached"
        none = "No star bonus (--bonus gives yours)"
        yield Assumption("bonus", climb.bonus, text if climb.bonus > 1 else none)
    if request.minutes is not None:
        minutes = f"{request.minutes:g}"
        yield Assumption("minutes", minutes, f"Minutes a game: {minutes}")
    yield from about_rules(ladder.notes, ladder.unconfirmed)
