"""A question about pasted standings: who I am in them, and how many rounds are left."""

from collections import Counter
from fractions import Fraction
from math import ceil

from deckodds.commands.command import Context
from deckodds.commands.swiss import flags
from deckodds.commands.swiss.request import SwissRequest
from deckodds.commands.swiss.standings.players import Player, Standings, in_points, read_scoring
from deckodds.commands.swiss.standings.read import read_standings
from deckodds.core.digits import counted
from deckodds.core.errors import InputError, LimitError, listed
from deckodds.tournament.draw_in import LastRounds, Rules
from deckodds.tournament.pairing import WIN, field_of, usual_rounds

# A draw may be worth half a point, and the solver takes whole numbers.
HALVES = 2


class Question:
    """The request, read and checked against its standings."""

    def __init__(self, request: SwissRequest, text: str, context: Context) -> None:
        flags.check_sizes(request)
        self.request = request
        self.warnings: list[str] = []
        self.standings = standings = Standings(read_standings(text), read_scoring(request.scoring))
        if len(standings.players) < 2:
            raise InputError("fewer than two players in the standings have not dropped")
        if request.scoring is None:
            self._check_usual_scoring()
        self.top = flags.read_top(request.top, len(standings.players))
        self.win_rate = flags.read_win_rate(request)
        self.me = self._me()
        self.opponent = self._opponent()
        self.rounds = self._rounds_left()
        self.last = LastRounds(
            field_of(Counter(halves(player.points) for player in standings.players)),
            self.rounds,
            Rules(self.top, *map(halves, standings.scoring)),
            self.win_rate,
            request.effort(context).budget,
        )
        self._check_whole()

    def _check_usual_scoring(self) -> None:
        """With no records to check them by, wins must not be taken for points."""
        if self.standings.played is not None:
            return
        totals = [player.points for player in self.standings.players if player.points]
        has_halves = any(points.denominator > 1 for points in totals)
        most_drew = 2 * sum(points % WIN != 0 for points in totals) > len(totals)
        # No more than 2 points a win would give before the last round.
        leader_is_low = max(totals, default=0) <= 2 * (usual_rounds(self.standings.rows) - 1)
        if has_halves or (most_drew and leader_is_low):
            raise InputError(
                "these totals do not look like 3 points for a win and 1 for a draw",
                "give --scoring 1,0 if they are wins, 1,0.5 or 2,1 if so scored, or 3,1 to confirm",
            )

    def _me(self) -> Player:
        me, record = self.request.me, self.request.record
        by_record = None
        if record is not None:
            by_record = self.standings.find(str(flags.read_record(record, "--record")), "--record")
        found = by_record if me is None else self.standings.find(me, "--me")
        if found is None:
            raise InputError(
                "--standings needs to know which player you are",
                'add --me "Your Name", --me 5th or --record 4-1',
            )
        if by_record and by_record.points != found.points:
            raise InputError(f"--record {record} does not fit your {in_points(found.points)}")
        return found

    def _opponent(self) -> Player | None:
        if self.request.opponent is None:
            return None
        found = self.standings.find(self.request.opponent, "--opponent")
        level = sum(player.points == self.me.points for player in self.standings.players)
        is_me = found == self.me and (found.name or found.rank)
        if is_me or (found.points == self.me.points and level == 1):
            raise InputError("--opponent must be another player than you")
        return found

    def _rounds_left(self) -> int:
        request, played = self.request, self.standings.played
        if played is None and request.record is not None:
            played = flags.read_record(request.record, "--record").rounds
        left = request.rounds_left
        if request.rounds is not None and played is not None:
            if left not in (None, request.rounds - played):
                raise InputError(f"--rounds-left {left} does not fit {played} of {request.rounds}")
            left = request.rounds - played
        if left is None:
            left = self._likely_rounds_left(played)
        if left < 1:
            raise InputError("no round is left after these standings", "check --rounds")
        if left > 2:
            raise LimitError(
                f"--standings looks at most 2 rounds ahead, and {left} are left",
                "until then, ask with --players and --record",
            )
        return left

    def _likely_rounds_left(self, played: int | None) -> int:
        if played is None:
            played = ceil(self.standings.players[0].points / self.standings.scoring.win)
        if self.request.rounds is not None:
            self.warnings.append(
                f"By the leader's points, {counted(played, 'round')} are taken as played. "
                "If that is wrong, give --rounds-left."
            )
            return self.request.rounds - played
        usual = usual_rounds(self.request.players or self.standings.rows)
        if usual - played > 2:
            self.warnings.append(
                f"A field of this size usually plays {usual} rounds, and these standings seem to "
                f"be after {played}. They are taken as those before the last: check --rounds-left, "
                "and that a win is worth what --scoring says."
            )
        return 2 if usual - played == 2 else 1

    def _check_whole(self) -> None:
        """Rows that are missing, or taken for dropped, matter only if they can reach the cut."""
        standings, players = self.standings, self.request.players
        reach = Fraction(self.last.lowest_cut, HALVES) - self.rounds * standings.scoring.win
        lowest = standings.players[-1].points
        if players is not None and players < len(standings.players):
            message = f"the standings list {len(standings.players)} players, more than --players"
            raise InputError(message, "leave out --players")
        if lowest >= reach and players is not None and players > standings.rows:
            raise InputError(
                f"the standings list {standings.rows} of the {players} players, "
                "and the others may still make the cut",
                f"paste more rows, to below {in_points(max(reach, Fraction(0)))}",
            )
        if lowest >= reach and players is None and lowest > standings.scoring.win:
            self.warnings.append(
                f"The last player listed has {in_points(lowest)} and can still make the cut. "
                "If the standings go on, paste more of them: the answer may change."
            )
        in_reach = [player for player in standings.behind if player.points >= reach]
        if in_reach:
            names = listed((player.name or in_points(player.points) for player in in_reach), 5)
            self.warnings.append(
                f"These could still make the cut, but have played fewer rounds and are taken to "
                f"have dropped: {names}. If a round is under way, paste the standings after it."
            )


def halves(points: Fraction) -> int:
    return int(points * HALVES)
