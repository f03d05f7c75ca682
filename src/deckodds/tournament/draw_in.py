"""The last round or two of a Swiss tournament, where players may agree to draw.

Tables draw from the top down, as many as can with every player at them then sure of the cut on
points, however the played matches go. They know whether my own table draws.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cache
from itertools import islice
from typing import Literal, NamedTuple, TypeAlias

from deckodds.core.budget import Budget
from deckodds.tournament.pairing import (
    Field,
    Pairings,
    Table,
    field_of,
    pair,
    share_of_places,
    table_of,
)

# An "unseen draw" is one that the other tables do not know of when they decide.
Action: TypeAlias = Literal["play", "draw", "unseen draw"]

# Stands for the points of everybody who can no longer make the cut.
_OUT = -1000


class CutChances(NamedTuple):
    """My chances to be in on points, to be tied across the cut, and to make the cut in all."""

    on_points: Fraction = Fraction(0)
    tied: Fraction = Fraction(0)
    cut: Fraction = Fraction(0)


class Rules(NamedTuple):
    """The places in the cut, and the points for a win and for a draw."""

    top: int
    win: int
    draw: int


class Round(NamedTuple):
    """The players whose points after this round are settled, and the tables still to play."""

    settled: Counter[int]
    tables: Counter[Table]

    def ending(self, table: Table, *points: int) -> "Round":
        """The round once one such table's players are known to end on these points."""
        return Round(self.settled + Counter(points), self.tables - Counter([table]))


def mixed(cases: Iterable[tuple[Fraction, CutChances]]) -> CutChances:
    """The chances over several cases, each given with its chance."""
    on_points = tied = cut = Fraction(0)
    for chance, case in cases:
        on_points += chance * case.on_points
        tied += chance * case.tied
        cut += chance * case.cut
    return CutChances(on_points, tied, cut)


class LastRounds:
    """The field holds everybody, me included, with one or two rounds left."""

    def __init__(
        self, field: Field, rounds: int, rules: Rules, win_rate: Fraction, budget: Budget
    ) -> None:
        self.field = field
        self.rounds = rounds
        self.rules = rules
        self.win_rate = win_rate
        self.budget = budget
        self.lowest_cut = lowest_cut(field, rules.top)
        self._usual_last_round = cache(self._last_round)

    def chances(
        self, points: int, opponent: int | None, action: Action, *, draw_again: bool = False
    ) -> CutChances:
        """An opponent of None is the bye.

        In a round after this one I draw where the others would, unless I `draw_again` regardless.
        """
        cases = self._my_match(self.field, points, opponent, action, self.rounds)
        if self.rounds == 1:
            return self._at_the_end(cases)
        return mixed(
            (chance * share, self._in_last_round(field, mine, draw_again))
            for chance, mine, round_ in cases
            for field, share in self._fields_after(round_).items()
        )

    def draw_is_safe_for(self, player: int, opponent: int) -> bool:
        """Whether a draw at this table leaves the first player sure of the cut."""
        [(_, after, round_)] = self._my_match(self.field, player, opponent, "draw", self.rounds)
        return self._is_sure(after, round_, self.rounds)

    def worst_place(self, points: int, opponent: int, *, drawn: bool) -> int:
        """After a draw or a loss in the last round, with all results and tiebreakers against me."""
        mine, theirs = points, opponent + self.rules.win
        if drawn:
            mine, theirs = points + self.rules.draw, opponent + self.rules.draw
        start = self._start(self.field, points, opponent)
        round_ = start.ending(table_of(points, opponent), mine, theirs)
        return self._most_reaching(mine, round_, draws=True)

    def _my_match(
        self, field: Field, points: int, opponent: int | None, action: Action, rounds: int
    ) -> list[tuple[Fraction, int, Round]]:
        """For each result of mine: its chance, my points, and the round with its draws agreed."""
        start = self._start(field, points, opponent)
        if opponent is None:
            return [(Fraction(1), points + self.rules.win, self._agreed(start, rounds))]
        table = table_of(points, opponent)
        if action == "draw":
            round_ = self._agreed(self._drawn(start, table), rounds)
        else:
            round_ = self._agreed(start, rounds, playing=table)
            if action == "play":
                return self._played(round_, points, opponent)
            round_ = self._drawn(round_, table)
        return [(Fraction(1), points + self.rules.draw, round_)]

    def _played(
        self, round_: Round, points: int, opponent: int
    ) -> list[tuple[Fraction, int, Round]]:
        table, win = table_of(points, opponent), self.rules.win
        return [
            (self.win_rate, points + win, round_.ending(table, points + win, opponent)),
            (1 - self.win_rate, points, round_.ending(table, points, opponent + win)),
        ]

    def _in_last_round(self, field: Field, points: int, must_draw: bool) -> CutChances:
        if self._is_out(points):
            return CutChances()
        pairings, usual = self._usual_last_round(field)
        opponents = pairings.opponents(points)
        cases = []
        for opponent, seats in opponents.items():
            if opponent is None or must_draw:
                results = self._my_match(field, points, opponent, "draw", 1)
            else:
                table = table_of(points, opponent)
                plays = Fraction(usual.tables[table], pairings.tables[table])
                results = [(1 - plays, points + self.rules.draw, usual)]
                for chance, mine, round_ in self._played(usual, points, opponent):
                    results.append((plays * chance, mine, round_))
            cases.append((Fraction(seats, sum(opponents.values())), self._at_the_end(results)))
        return mixed(cases)

    def _at_the_end(self, cases: list[tuple[Fraction, int, Round]]) -> CutChances:
        ends = []
        for chance, mine, round_ in cases:
            for (above, tied), share in self._places(mine, round_).items() if chance else ():
                cut = share_of_places(self.rules.top - above, tied)
                ends.append(
                    (chance * share, CutChances(Fraction(cut == 1), Fraction(0 < cut < 1), cut))
                )
        return mixed(ends)

    def _places(self, mine: int, round_: Round) -> dict[tuple[int, int], Fraction]:
        """The chance of each number of players above my final points, and on them."""
        certain, tosses = self._certain_and_tosses(round_)
        above = sum(players for points, players in certain.items() if points > mine)
        ways = Counter({(above, certain[mine]): 1})
        for endings in tosses:
            self.budget.spend(2 * len(ways))
            following: Counter[tuple[int, int]] = Counter()
            for ending in endings:
                higher = sum(points > mine for points in ending)
                for (above, tied), count in ways.items():
                    following[above + higher, tied + ending.count(mine)] += count
            ways = following
        self.budget.spend(10 * len(ways))
        return {place: Fraction(count, 2 ** len(tosses)) for place, count in ways.items()}

    def _fields_after(self, round_: Round) -> dict[Field, Fraction]:
        """The fields that the last round can start from, with those who are out counted as one."""
        certain, tosses = self._certain_and_tosses(round_)
        fields = {self._with(certain.items()): Fraction(1)}
        for endings in tosses:
            self.budget.spend(15 * len(fields))
            following: dict[Field, Fraction] = defaultdict(Fraction)
            for field, chance in fields.items():
                for one, other in endings:
                    following[self._with([*field, (one, 1), (other, 1)])] += chance / 2
            fields = following
        return fields

    def _with(self, players: Iterable[tuple[int, int]]) -> Field:
        field: Counter[int] = Counter()
        for points, count in players:
            field[_OUT if self._is_out(points) else points] += count
        return field_of(field)

    def _is_out(self, points: int) -> bool:
        return points + self.rules.win < self.lowest_cut

    def _certain_and_tosses(self, round_: Round) -> tuple[Counter[int], list[list[Table]]]:
        """Between equals, either result leaves the same points. Other tables can end two ways."""
        certain, tosses = round_.settled.copy(), []
        for (high, low), count in round_.tables.items():
            if high == low:
                certain[high + self.rules.win] += count
                certain[low] += count
            else:
                tosses += [self._wins((high, low))] * count
        return certain, tosses

    def _wins(self, table: Table) -> list[Table]:
        high, low = table
        return [(high + self.rules.win, low), (high, low + self.rules.win)]

    def _start(self, field: Field, points: int, opponent: int | None) -> Round:
        """My table or my bye, with everybody else paired down the list."""
        others = Counter(dict(field)) - Counter(
            [points] if opponent is None else [points, opponent]
        )
        settled, tables = self._round_of(pair(field_of(others)))
        if opponent is None:
            settled[points + self.rules.win] += 1
        else:
            tables[table_of(points, opponent)] += 1
        return Round(settled, tables)

    def _round_of(self, pairings: Pairings) -> Round:
        byes = [] if pairings.bye is None else [pairings.bye + self.rules.win]
        return Round(Counter(byes), Counter(pairings.tables))

    def _last_round(self, field: Field) -> tuple[Pairings, Round]:
        pairings = pair(field)
        return pairings, self._agreed(self._round_of(pairings), 1)

    def _drawn(self, round_: Round, table: Table) -> Round:
        return round_.ending(table, *(points + self.rules.draw for points in table))

    def _agreed(self, round_: Round, rounds: int, playing: Table | None = None) -> Round:
        """The round once the top tables have drawn. `playing` is one table that will not."""
        free = round_.tables - Counter([playing] if playing else [])
        from_top = Counter({table: free[table] for table in sorted(free, reverse=True)})
        drawing: Counter[Table] = Counter(islice(from_top.elements(), self.rules.top // 2))
        while drawing:
            self.budget.spend(5 + len(round_.tables))
            drawn: Counter[int] = Counter()
            for table, count in drawing.items():
                for points in table:
                    drawn[points + self.rules.draw] += count
            trial = Round(round_.settled + drawn, round_.tables - drawing)
            if all(self._is_sure(points, trial, rounds) for points in sorted(drawn)):
                return trial
            drawing -= Counter([min(drawing)])
        return round_

    def _is_sure(self, points: int, round_: Round, rounds: int) -> bool:
        """Whether a player who is settled on these points makes the cut, whatever is played."""
        if rounds == 1:
            return self._most_reaching(points, round_) <= self.rules.top
        # If a whole cut can be a win ahead of this player, there is no need to look further.
        if self._most_reaching(points + self.rules.win, round_) >= self.rules.top:
            return False
        return all(all(self._sure_by_seat(field, points)) for field in self._fields_after(round_))

    def _sure_by_seat(self, field: Field, points: int) -> Iterator[bool]:
        """For each table that a player on these points may play at, whether a loss is safe."""
        if self._is_out(points):
            yield False
        pairings, usual = self._usual_last_round(field)
        for opponent in pairings.opponents(points):
            self.budget.spend(10)
            if opponent is None:
                yield self._is_sure(points + self.rules.win, usual, 1)
            elif usual.tables[table_of(points, opponent)]:
                lost = usual.ending(table_of(points, opponent), points, opponent + self.rules.win)
                yield self._is_sure(points, lost, 1)

    def _most_reaching(self, line: int, round_: Round, *, draws: bool = False) -> int:
        """The most players who can end the round on these points or more."""
        most = sum(count for points, count in round_.settled.items() if points >= line)
        for (high, low), count in round_.tables.items():
            endings = self._wins((high, low))
            if draws:
                endings.append((high + self.rules.draw, low + self.rules.draw))
            most += count * max((one >= line) + (other >= line) for one, other in endings)
        return most


def lowest_cut(field: Field, top: int) -> int:
    """The points of the last player in the cut now. It can only rise."""
    for points, players in field:
        top -= players
        if top <= 0:
            return points
    return 0
