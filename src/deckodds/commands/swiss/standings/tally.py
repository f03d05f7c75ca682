"""Standings as a player sums them up: so many players on each total, or on each record."""

import re

from deckodds.commands.swiss.flags import record_in
from deckodds.commands.swiss.standings.entries import Entry, Line, points_in, unread
from deckodds.decks.formats.lines import tidy

_RECORD = r"(?P<score>[0-9]{1,2}(?: ?[-–/] ?[0-9]{1,2}){1,2})"
_POINTS = r"(?P<score>[0-9]{1,3}(?:\.5)?)"
_UNIT = r" ?(?:pts?\.?|points?)"
_COUNT = r"(?P<count>[0-9]{1,5})"
_PLAYERS = r" (?:players?|people)"
_FORMS = [
    re.compile(form, re.I)
    for form in (
        # 8 on 9 points, 8 players at 3-1
        rf"{_COUNT}(?:{_PLAYERS})? (?:on|at|with|have|has) {_POINTS}(?:{_UNIT})?",
        rf"{_COUNT}(?:{_PLAYERS})? (?:on|at|with|are|is) {_RECORD}",
        # 8x 3-1, 8 x 9 points. In 8x9, either number could be the points.
        rf"{_COUNT} ?[x×] ?{_RECORD}",
        rf"{_COUNT} ?[x×] ?{_POINTS}{_UNIT}",
        # 3-1: 8, 9 points: 8 players, 9 x8
        rf"{_RECORD}(?: ?[:=] ?| ?[x×] ?){_COUNT}(?:{_PLAYERS})?",
        rf"{_POINTS}{_UNIT} ?[-:=x×] ?{_COUNT}(?:{_PLAYERS})?",
        rf"{_POINTS}(?: [x×]|: ?(?=.* p)){_COUNT}(?:{_PLAYERS})?",
    )
]
_HEADER = re.compile(r"(?:points|pts|record)\W+(?:players|count)", re.I)
_UNDER_HEADER = [re.compile(rf"{score}[ ,;|]+{_COUNT}") for score in (_POINTS, _RECORD)]


def read_tally(lines: list[Line]) -> list[tuple[Entry, int]]:
    """Each total with its number of players, or nothing if the lines are no such summary.

    >>> lines = [Line(1, "2 on 12 points"), Line(2, "9 points: 8")]
    >>> [(int(entry.points), count) for entry, count in read_tally(lines)]
    [(12, 2), (9, 8)]
    """
    forms = _FORMS
    if lines and _HEADER.fullmatch(tidy(lines[0].text).strip("| ")):
        forms, lines = _UNDER_HEADER, lines[1:]
    rows = [(line, _counted(line, forms)) for line in lines]
    tally = [row for _, row in rows if row]
    for line, row in rows:
        is_title = line is lines[0] and line.text.strip()[0].isalpha()
        if tally and not row and not is_title:
            raise unread(line)
    return tally


def _counted(line: Line, forms: list[re.Pattern[str]]) -> tuple[Entry, int] | None:
    text = tidy(line.text).strip("| ")
    for form in forms:
        if found := form.fullmatch(text):
            score = found["score"]
            entry = Entry(line.place, None, "", points_in(score), record_in(score))
            return entry, int(found["count"])
    return None
