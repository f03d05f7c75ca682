"""`deckodds match`: the chance to win a best-of-N, and of each score."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from deckodds.commands.command import Context
from deckodds.commands.match.request import MatchRequest, Rates
from deckodds.commands.shared.win_rates import RATE_COLUMN, WinRates, rate_text, read_win_rates
from deckodds.core import digits
from deckodds.core.chart import Chart
from deckodds.core.errors import InputError, LimitError
from deckodds.core.number import exactly
from deckodds.core.result import Assumption, Column, Result, Table
from deckodds.language.numbers import parse_rate
from deckodds.tournament.match import Match, Score, chance_to_win

MOST_GAMES = 51
_TOSS = Fraction(1, 2)


def solve(request: MatchRequest, context: Context) -> Result:
    _check(request)
    if request.win_rate is None:
        return _by_seat(request)
    given = _listed(request.win_rate, "--win-rate", request.best_of)
    if len(given) == 1:
        return _at_one_rate(request.best_of, read_win_rates(given[0], range(30, 71, 5)))
    rates = [parse_rate(rate, "--win-rate") for rate in given]
    assumptions = [_assumption("win_rate", "You win a game with a chance of", rates)]
    return _result(Match(request.best_of, rates, rates), _TOSS, _in_short(rates), assumptions)


def _check(request: MatchRequest) -> None:
    games = request.best_of
    if games < 1 or games % 2 == 0:
        raise InputError(
            f"--best-of takes an odd number of games from 1 up, not {games}",
            "first to 2 wins is --best-of 3, and first to 3 is --best-of 5",
        )
    if games > MOST_GAMES:
        raise LimitError(f"--best-of is at most {MOST_GAMES}")
    if request.first and request.second:
        raise InputError("--first and --second exclude each other", "leave both out for a toss")
    if request.win_rate is None:
        return
    if request.on_play is not None or request.on_draw is not None:
        raise InputError("--win-rate does not go with --on-play and --on-draw", "choose one way")
    if request.first or request.second:
        raise InputError(
            "who starts makes no difference to a single --win-rate",
            "give --on-play and --on-draw instead",
        )


def _listed(value: Rates, flag: str, games: int) -> Sequence[str | float | Fraction]:
    given: Sequence[str | float | Fraction]
    if isinstance(value, str):
        given = [rate.strip() for rate in value.split(",")]
    else:
        given = value if isinstance(value, Sequence) else [value]
    if not 1 <= len(given) <= games:
        raise InputError(
            f"{flag} lists {digits.counted(len(given), 'rate')} for a best of {games}",
            "give one rate, or one for each game; write 55.5% with a point",
        )
    return given


def _at_one_rate(best_of: int, rates: WinRates) -> Result:
    match = Match(best_of, [rates.asked], [rates.asked])
    result = _result(match, _TOSS, rates.text, [rates.assumption])
    rows = (
        (exactly(rate), exactly(chance_to_win(Match(best_of, [rate], [rate]).scores(_TOSS))))
        for rate in rates.rows
    )
    table = Table.of("By win rate", (RATE_COLUMN, Column("chance", "Match won")), rows)
    chart = Chart("The match by win rate in a game", "line", "by_win_rate", "win_rate", ("chance",))
    tables = {**result.tables, "by_win_rate": table}
    return replace(result, tables=tables, charts=(*result.charts, chart))


def _by_seat(request: MatchRequest) -> Result:
    if request.on_play is None or request.on_draw is None:
        raise InputError(
            "a match needs --win-rate, or both --on-play and --on-draw", "such as --win-rate 55%"
        )
    on_play, on_draw = (
        [parse_rate(rate, flag) for rate in _listed(value, flag, request.best_of)]
        for flag, value in (("--on-play", request.on_play), ("--on-draw", request.on_draw))
    )
    if request.first:
        starts, start = Fraction(1), Assumption("start", "first", "You start game 1")
    elif request.second:
        starts, start = Fraction(0), Assumption("start", "second", "They start game 1")
    else:
        starts, start = _TOSS, Assumption("start", "toss", "A toss decides who starts game 1")
    assumptions = [
        start,
        Assumption("next_start", "loser", "The loser of a game starts the next"),
        _assumption("on_play", "On the play you win with a chance of", on_play),
        _assumption("on_draw", "On the draw you win with a chance of", on_draw),
    ]
    match = Match(request.best_of, on_play, on_draw)
    winning = f"{_in_short(on_play)} on the play and {_in_short(on_draw)} on the draw"
    result = _result(match, starts, winning, assumptions)
    figures = {
        "if_first": exactly(chance_to_win(match.scores(Fraction(1))), label="If you start"),
        "if_second": exactly(chance_to_win(match.scores(Fraction(0))), label="If they start"),
    }
    return replace(result, figures={**figures, **result.figures})


def _result(match: Match, starts: Fraction, winning: str, assumptions: list[Assumption]) -> Result:
    scores = match.scores(starts)
    games = sum(chance * (score.won + score.lost) for score, chance in scores.items())
    title = f"Best of {match.best_of}, winning {winning}"
    return Result(
        title,
        exactly(chance_to_win(scores), label="Chance to win the match"),
        {"mean_games": exactly(games, "mean", "games", "Mean length")},
        {"by_score": _by_score(scores)},
        charts=(Chart(title, "bar", "by_score", "score", ("chance",)),),
        assumptions=(
            *assumptions,
            Assumption("drawn_games", False, "No game is drawn or left unfinished"),
        ),
    )


def _by_score(scores: dict[Score, Fraction]) -> Table:
    columns = Column("score", "Score"), Column("chance", "Chance", detail=True)
    rows = ((f"{score.won}-{score.lost}", exactly(chance)) for score, chance in scores.items())
    return Table.of("By score", columns, rows)


def _in_short(rates: list[Fraction]) -> str:
    return " then ".join(map(rate_text, rates))


def _assumption(key: str, opening: str, rates: list[Fraction]) -> Assumption:
    text = rate_text(rates[-1])
    if len(rates) > 1:
        early = [f"{rate_text(rate)} in game {game}" for game, rate in enumerate(rates[:-1], 1)]
        text = f"{', '.join(early)} and {text} from game {len(rates)}"
    return Assumption(key, tuple(map(digits.fraction, rates)), f"{opening} {text}")
