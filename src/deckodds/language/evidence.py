"""What was seen of an opponent, as `--played`, `--keeps` and `--passed` write it."""

import re
from fractions import Fraction
from typing import NamedTuple

from deckodds.core.errors import InputError, Place
from deckodds.language.goals import checked_length, parse_goal
from deckodds.language.lists import Item, parse_item, pieces
from deckodds.language.numbers import parse_rate, whole_number
from deckodds.language.syntax import Goal

_DATE = re.compile(
    r"(?<=\s)(?:(?:by|on)\s+turn\s+(?P<turn>[0-9]+)|with\s+(?P<seen>[0-9]+)\s+cards?\s+seen)\s*$",
    re.I,
)
_KEEP_RATE = re.compile(r'=([^="“”]*)$')
_PASS_RATE = re.compile(r":\s*([0-9.][0-9./%\s]*)$")


class Dated(NamedTuple):
    """Cards that left the hand. They are dated by `turn` or by cards `seen`, or not at all."""

    item: Item
    turn: int | None
    seen: int | None
    place: Place


class Kept(NamedTuple):
    item: Item
    rate: Fraction


class PassedUp(NamedTuple):
    goal: Goal
    turn: int | None
    seen: int | None
    rate: Fraction
    place: Place


def parse_dated(text: str, label: str) -> list[Dated]:
    """
    >>> [(d.item.copies, d.turn) for d in parse_dated("Wolf, 6 other by turn 4", "--played")]
    [(None, None), (6, 4)]
    """
    found = []
    for part in pieces(text, label, 0):
        cards, turn, seen = _less_date(part)
        found.append(Dated(parse_item(cards), turn, seen, part))
    return found


def parse_keeps(text: str) -> list[Kept]:
    """
    >>> [(kept.item.cards.text, str(kept.rate)) for kept in parse_keeps("A, B=60%")]
    [('A', '1'), ('B', '3/5')]
    """
    found = []
    for part in pieces(text, "--keeps", 0):
        written = _KEEP_RATE.search(text, part.start, part.end)
        item = parse_item(_up_to(part, written.start()) if written else part)
        if item.copies is not None or not item.place.text:
            raise InputError(
                "--keeps gives each card a rate, the same for all of its copies",
                'write "A, B=60%"; to keep just one copy, use --mulligan "keep 1 A"',
                part,
            )
        found.append(Kept(item, parse_rate(written[1], "--keeps") if written else Fraction(1)))
    return found


def parse_passed(text: str) -> PassedUp:
    """
    >>> passed = parse_passed("cost:2 on turn 2: 90%")
    >>> passed.goal.place.text, passed.turn, str(passed.rate)
    ('cost:2', 2, '9/10')
    """
    place = Place.whole(checked_length(text, "--passed"), "--passed")
    written = _PASS_RATE.search(text)
    if not written or text[: written.start()].rstrip().lower().split()[-1:] in ([], ["cost"]):
        raise InputError(
            "--passed needs a goal, and the chance that they would have acted on it",
            'write it as in "Unleash on turn 3: 70%"',
            place,
        )
    goal, turn, seen = _less_date(_up_to(place, written.start()))
    rate = parse_rate(written[1].strip(), "--passed")
    return PassedUp(parse_goal(text[: goal.end], "--passed"), turn, seen, rate, place)


def _up_to(place: Place, end: int) -> Place:
    return place._replace(end=place.start + len(place.source[place.start : end].rstrip()))


def _less_date(place: Place) -> tuple[Place, int | None, int | None]:
    """The text before its date, and the date's turn or cards seen."""
    written = _DATE.search(place.source, place.start + 1, place.end)
    if not written:
        return place, None, None
    turn, seen = (whole_number(digits, place) if digits else None for digits in written.groups())
    return _up_to(place, written.start()), turn, seen
