"""Who is still playing in the standings, on how many points, and which of them a flag means."""

import re
from fractions import Fraction
from typing import NamedTuple

from deckodds.commands.swiss.flags import record_in
from deckodds.commands.swiss.standings.entries import Entry, points_in
from deckodds.core.digits import counted
from deckodds.core.errors import InputError, Place, listed, suggest
from deckodds.core.names import words
from deckodds.tournament.pairing import Record

_RANK = re.compile(r"(?:#|rank )([0-9]{1,5})|([0-9]{1,5})(?:st|nd|rd|th)", re.I)


class Scoring(NamedTuple):
    win: Fraction = Fraction(3)
    draw: Fraction = Fraction(1)

    def points(self, record: Record) -> Fraction:
        return self.win * record.wins + self.draw * record.draws

    def __str__(self) -> str:
        return f"{in_points(self.win)} for a win and {float(self.draw):g} for a draw"


class Player(NamedTuple):
    """A player who is known by points alone has no rank and no name."""

    points: Fraction
    rank: int | None = None
    name: str = ""


def in_points(points: Fraction) -> str:
    return "1 point" if points == 1 else f"{float(points):g} points"


def read_scoring(text: str | None) -> Scoring:
    if text is None:
        return Scoring()
    parts = [points_in(part.strip()) for part in re.split("[,/-]", text)]
    match parts:
        case [Fraction() as win, Fraction() as draw] | [Fraction() as win, Fraction() as draw, 0]:
            if draw < win:
                return Scoring(win, draw)
    raise InputError(
        "--scoring takes the points for a win, and then the fewer for a draw",
        "write 3,1 or 1,0.5 or 1,0",
        Place.whole(text, "--scoring"),
    )


class Standings:
    """`players` are those still in, best first. `played` is known if the rows have records."""

    def __init__(self, entries: list[Entry], scoring: Scoring) -> None:
        _check_scoring(entries, scoring)
        self.scoring = scoring
        self.rows = len(entries)
        self.played = max((entry.record.rounds for entry in entries if entry.record), default=None)
        self.players: list[Player] = []
        self.dropped: list[Player] = []
        # These are not marked as dropped, but their records are a round short, or more.
        self.behind: list[Player] = []
        for entry in sorted(entries, key=lambda entry: (-self._points(entry), entry.rank or 0)):
            player = Player(self._points(entry), entry.rank, entry.name)
            if entry.dropped:
                self.dropped.append(player)
            elif self._is_behind(entry):
                self.behind.append(player)
            else:
                self.players.append(player)

    def find(self, who: str, flag: str) -> Player:
        """The player with this name or rank, or any who has these points or this record."""
        who, place = " ".join(who.split()), Place.whole(who, flag)
        everybody = [*self.players, *self.dropped, *self.behind]
        found = [player for player in everybody if who and words(player.name) == words(who)]
        if not found:
            points = self._points_meant(who, place)
            if points is not None:
                if all(player.points != points for player in self.players):
                    message = f"nobody in the standings is playing on {in_points(points)}"
                    raise InputError(message, "are they those of the latest round?", place)
                return Player(points)
            found = _by_rank_or_part(who, everybody)
        if not found:
            names = [player.name for player in self.players if player.name]
            hint = suggest(who, names) if names else 'they have no names: write "12 points" or 4-1'
            raise InputError(f'the standings have no player "{who[:60]}"', hint, place)
        if len({player.points for player in found}) > 1 or (
            len(found) > 1 and not _RANK.fullmatch(who)
        ):
            names = [player.name for player in found]
            hint = 'give the whole name, a rank such as 5th, or "12 points"'
            raise InputError(f"{flag} could be any of {listed(names, 5)}", hint, place)
        if found[0] not in self.players:
            why = "is marked so" if found[0] in self.dropped else "has played fewer rounds"
            raise InputError(
                f'"{who[:60]}" is taken to have dropped, as that row {why}', None, place
            )
        return found[0] if len(found) == 1 else Player(found[0].points)

    def _points_meant(self, who: str, place: Place) -> Fraction | None:
        record = record_in(who)
        if record is None:
            if who.isdecimal():
                raise InputError(
                    f"{place.label} {who[:9]} could be a rank or points",
                    f'write "rank {who[:9]}" or "{who[:9]} points"',
                    place,
                )
            return points_in(who)
        if self.played not in (None, record.rounds):
            raise InputError(
                f"{record} is a record of {counted(record.rounds, 'round')}, "
                f"but the standings are after {self.played}",
                "write wins, losses and draws",
                place,
            )
        return self.scoring.points(record)

    def _points(self, entry: Entry) -> Fraction:
        if entry.points is not None:
            return entry.points
        assert entry.record is not None
        return self.scoring.points(entry.record)

    def _is_behind(self, entry: Entry) -> bool:
        """Extra points show a bye that the record leaves out."""
        if entry.record is None or self.played is None:
            return False
        byes = (self._points(entry) - self.scoring.points(entry.record)) // self.scoring.win
        return entry.record.rounds + max(byes, 0) < self.played


def _by_rank_or_part(who: str, players: list[Player]) -> list[Player]:
    rank = _RANK.fullmatch(who)
    if rank:
        return [player for player in players if player.rank == int(rank[1] or rank[2])]
    wanted = set(words(who))
    return [player for player in players if who and wanted <= set(words(player.name))]


def _check_scoring(entries: list[Entry], scoring: Scoring) -> None:
    """A bye or a penalty may set a few rows apart. Where most differ, the scoring is another."""
    both = [(entry, entry.record) for entry in entries if entry.record and entry.points is not None]
    won = [(entry, record) for entry, record in both if record.wins]
    drew = [(entry, record) for entry, record in both if record.draws]
    for rows in (won, drew):
        odd = [(entry, record) for entry, record in rows if entry.points != scoring.points(record)]
        if 2 * len(odd) > len(rows):
            entry, record = odd[0]
            raise InputError(
                f"{record} has {in_points(entry.points or Fraction(0))} here, "
                f"which does not fit {scoring}",
                "give this event's points for a win and a draw, such as --scoring 1,0.5",
                entry.place,
            )
