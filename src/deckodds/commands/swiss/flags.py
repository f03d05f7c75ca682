"""The flags that both kinds of Swiss question read: sizes, records and the win rate."""

import re
from fractions import Fraction

from deckodds.commands.swiss.request import SwissRequest
from deckodds.core.digits import counted
from deckodds.core.errors import InputError, LimitError, Place
from deckodds.core.result import Assumption
from deckodds.language.numbers import parse_rate
from deckodds.tournament.pairing import Record

MOST_PLAYERS = 100_000
MOST_ROUNDS = 20
USUAL_TOP = 8

PAIRING = Assumption(
    "pairing",
    "down the list",
    "Each round, players are sorted by points, ties at random, and paired down the list; "
    "an odd last player gets a bye; rematches are not avoided",
)
TIES = Assumption("ties", "random", "Ties at the cut fall at random, not by tiebreakers")

_RECORD = re.compile(r"([0-9]{1,2}) ?[-–—/] ?([0-9]{1,2})(?: ?[-–—/] ?([0-9]{1,2}))?")


def record_in(text: str) -> Record | None:
    """
    >>> [str(record_in(text)) for text in ("4-1", "3 - 1 - 1", "4/0/1", "12")]
    ['4-1', '3-1-1', '4-0-1', 'None']
    """
    found = _RECORD.fullmatch(text.strip())
    return Record(*(int(part or 0) for part in found.groups())) if found else None


def read_record(text: str, flag: str) -> Record:
    record = record_in(text)
    if record is None:
        raise InputError(
            f'{flag} takes a record, not "{text[:40]}"',
            "write wins, losses and any draws: 4-1 or 3-1-1",
            Place.whole(text, flag),
        )
    return record


def check_sizes(request: SwissRequest) -> None:
    for flag, value, least, most in (
        ("--players", request.players, 2, MOST_PLAYERS),
        ("--rounds", request.rounds, 1, MOST_ROUNDS),
        ("--top", request.top, 1, MOST_PLAYERS),
    ):
        if value is not None and value < least:
            raise InputError(f"{flag} must be at least {least}, not {value}")
        if value is not None and value > most:
            raise LimitError(f"{flag} is at most {most:,}")


def read_top(top: int | None, players: int) -> int:
    field = counted(players, "player")
    if top is None and players <= USUAL_TOP:
        raise InputError(f"a field of {field} needs --top", "for first place, write --top 1")
    if top is not None and top > players:
        raise InputError(f"--top {top} is more than the {field} in the field")
    return top or USUAL_TOP


def read_win_rate(request: SwissRequest) -> Fraction:
    if request.win_rate is None:
        return Fraction(1, 2)
    return parse_rate(request.win_rate, "--win-rate")
