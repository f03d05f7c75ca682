"""`deckodds event`: a run to so many wins or losses, and what it pays."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate

from deckodds.commands.command import Context
from deckodds.commands.event.request import EventRequest
from deckodds.commands.shared.win_rates import RATE_COLUMN, WinRates, read_win_rates
from deckodds.core import digits, limits
from deckodds.core.chart import Chart
from deckodds.core.errors import InputError, LimitError, Place
from deckodds.core.number import Number, exactly
from deckodds.core.result import Assumption, Column, Result, Table
from deckodds.ladder.event import Event
from deckodds.language.numbers import check_no_thousands

MOST = 100
_AMOUNT = re.compile(r"[0-9]+\.?[0-9]*|\.[0-9]+")


def solve(request: EventRequest, context: Context) -> Result:
    event, rule = _event(request)
    rates = read_win_rates(request.win_rate, range(40, 76, 5))
    rate, counts = rates.asked, range(event.most_wins + 1)
    prizes = _prizes(request, len(counts))
    entry = Fraction(0) if request.entry is None else _amount(request.entry, "--entry")
    gains = [prize - entry for prize in prizes]
    answer = exactly(event.mean(rate, counts), "mean", "wins", "Mean")
    figures = {"mean_games": exactly(event.mean_games(rate), "mean", "games", "Mean length")}
    assumptions = [Assumption("event", rule, f"The run ends at {rule}"), rates.assumption]
    warnings: list[str] = []
    if prizes:
        profit = event.mean(rate, [Fraction(gain > 0) for gain in gains])
        figures = {
            "mean_wins": replace(answer, label="Mean wins", unit=None),
            **figures,
            "mean_prize": exactly(event.mean(rate, prizes), "mean", label="Mean prize"),
            "chance_of_profit": exactly(profit, label="Chance of a profit"),
        }
        if even := event.break_even(gains):
            figures["break_even"] = replace(even, label="Win rate that breaks even")
        elif entry:
            warnings.append(_no_break_even(gains))
        answer = exactly(event.mean(rate, gains), "mean", label="Mean net gain")
        fee = f"Entry costs {_count(entry)}" if entry else "Entry is free"
        assumptions.append(
            Assumption("entry", digits.fraction(entry), f"{fee}; only the prizes count")
        )
    return Result(
        f"A run to {rule}, winning {rates.text}",
        answer,
        figures,
        {
            "by_wins": _by_wins(event, rate, prizes, gains),
            "by_win_rate": _by_win_rate(event, rates, gains),
        },
        charts=tuple(_charts(rates, bool(prizes))),
        assumptions=tuple(assumptions),
        warnings=tuple(warnings),
    )


def _event(request: EventRequest) -> tuple[Event, str]:
    """The event, and its rule in words."""
    wins, losses, games = request.wins, request.losses, request.games
    if games is None and (wins is None or losses is None):
        raise InputError(
            "an event needs both --wins and --losses, or --games",
            "a draft is --wins 7 --losses 3; three matches whatever happens is --games 3",
        )
    parts = []
    for one, many, count in (
        ("win", "wins", wins),
        ("loss", "losses", losses),
        ("game", "games", games),
    ):
        if count is None:
            continue
        if count < 1:
            raise InputError(f"--{many} must be at least 1, not {count}")
        if count > MOST:
            raise LimitError(
                f"--{many} is at most {MOST}", "for a long climb, use `deckodds ladder`"
            )
        parts.append(digits.counted(count, one, many))
    return Event(wins or MOST, losses or MOST, games or 2 * MOST), " or ".join(parts)


def _prizes(request: EventRequest, wanted: int) -> list[Fraction]:
    given = request.prizes
    if given is None:
        if request.entry is not None:
            raise InputError("--entry needs --prizes", "list a prize for each number of wins")
        return []
    if isinstance(given, str):
        given = given.replace(",", " ").split()
    if not isinstance(given, Sequence):
        raise InputError(f"prizes must be text or a sequence, not {type(given).__name__}")
    if len(given) != wanted:
        raise InputError(
            f"--prizes lists {digits.counted(len(given), 'prize')}, and this event needs {wanted}",
            f"give one for each of 0 to {wanted - 1} wins, and write 1000 with no comma",
        )
    check_no_thousands(",".join(map(str, given)), "--prizes")
    return [_amount(prize, "--prizes") for prize in given]


def _amount(value: object, flag: str) -> Fraction:
    text = str(value).strip()
    if len(text) > limits.NUMBER_DIGITS:
        raise LimitError(f"an amount has at most {limits.NUMBER_DIGITS} digits")
    if not (isinstance(value, Fraction) and value >= 0) and not _AMOUNT.fullmatch(text):
        raise InputError(
            f'{flag} takes amounts from 0 up, not "{text}"',
            "write 1500 or 7.50, with no unit",
            Place.whole(text, flag),
        )
    return Fraction(text)


def _no_break_even(gains: list[Fraction]) -> str:
    if max(gains) <= 0:
        return "No win rate makes a profit: no prize is above the entry fee."
    if min(gains) >= 0:
        return "No win rate makes a loss: every prize covers the entry fee."
    return "No one win rate is given as breaking even, as more wins can turn a profit into a loss."


def _count(amount: Fraction) -> Number:
    return exactly(amount, "count")


def _by_wins(event: Event, rate: Fraction, prizes: list[Fraction], gains: list[Fraction]) -> Table:
    chances = event.chances(rate)
    at_least = list(accumulate(reversed(chances)))[::-1]
    columns = (
        Column("wins", "Wins"),
        Column("prize", "Prize"),
        Column("net_gain", "Net gain"),
        Column("at_least", "This or more"),
        Column("chance", "Chance", detail=True),
    )
    rows = (
        (
            wins,
            _count(prizes[wins]) if prizes else None,
            _count(gains[wins]) if prizes else None,
            exactly(at_least[wins]),
            exactly(chance),
        )
        for wins, chance in enumerate(chances)
    )
    return Table.of("How the run ends", columns, rows)


def _by_win_rate(event: Event, rates: WinRates, gains: list[Fraction]) -> Table:
    counts = range(event.most_wins + 1)
    columns = RATE_COLUMN, Column("mean_wins", "Mean wins"), Column("net_gain", "Mean net gain")
    rows = (
        (
            exactly(rate),
            exactly(event.mean(rate, counts), "mean"),
            exactly(event.mean(rate, gains), "mean") if gains else None,
        )
        for rate in rates.rows
    )
    return Table.of("By win rate", columns, rows)


def _charts(rates: WinRates, prizes: bool) -> Iterator[Chart]:
    yield Chart(f"How the run ends, winning {rates.text}", "bar", "by_wins", "wins", ("chance",))
    key, label = ("net_gain", "Mean net gain") if prizes else ("mean_wins", "Mean wins")
    yield Chart(f"{label} by win rate", "line", "by_win_rate", "win_rate", (key,), label)
