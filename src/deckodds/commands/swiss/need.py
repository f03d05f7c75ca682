"""`--need`: a whole record, one such as X-2 that counts the losses, or a number of points."""

import re
from typing import NamedTuple

from deckodds.commands.swiss import flags
from deckodds.core.digits import counted
from deckodds.core.errors import InputError, LimitError, Place
from deckodds.tournament.pairing import DRAW, WIN

_POINTS = re.compile(r"([0-9]{1,3}) ?(?:pts?|points?)", re.I)


class Need(NamedTuple):
    """Either the `least` points, or the most that may be `dropped` from a perfect record."""

    text: str
    rounds: int | None = None
    least: int | None = None
    dropped: int = 0

    def points(self, rounds: int) -> int:
        points = WIN * rounds - self.dropped if self.least is None else self.least
        if not 0 <= points <= WIN * rounds:
            raise InputError(f"--need {self.text} does not fit {counted(rounds, 'round')}")
        return points


def read_need(text: str) -> Need:
    """
    >>> [read_need(text).points(9) for text in ("6-2-1", "x-2-1", "19 points")]
    [19, 19, 19]
    """
    text = text.strip()
    if found := _POINTS.fullmatch(text):
        return Need(counted(int(found[1]), "point"), least=int(found[1]))
    any_wins = text.startswith(("X", "x"))
    record = flags.record_in("0" + text[1:] if any_wins else text)
    if record is None or (any_wins and record.wins) or not (any_wins or record.rounds):
        raise InputError(
            f'--need takes a record or points, not "{text[:40]}"',
            'write 6-3, X-2 or "18 points"',
            Place.whole(text, "--need"),
        )
    if any_wins:
        dropped = WIN * record.losses + (WIN - DRAW) * record.draws
        return Need("X" + str(record)[1:], dropped=dropped)
    if record.rounds > flags.MOST_ROUNDS:
        raise LimitError(f"--need takes a record of at most {flags.MOST_ROUNDS} rounds")
    return Need(str(record), record.rounds, record.points)
