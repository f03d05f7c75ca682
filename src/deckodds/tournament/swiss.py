"""A whole Swiss tournament, counted exactly.

Between equals, who wins changes nothing in the field: one goes up and one stays. Only the few
tables where a player is paired down have two outcomes, so even a large field has few ways to go.
"""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from math import lcm
from typing import NamedTuple, TypeAlias

from deckodds.core.budget import Budget
from deckodds.tournament.pairing import DRAW, WIN, Field, Pairings, Record, pair, share_of_places

# A field as one number, with a run of bits for the players on each total of points.
Packed: TypeAlias = int
# For each record of mine, the weight of each field that goes with it. I am one of the field.
Weights: TypeAlias = dict[Record, dict[Packed, int]]


class Swiss(NamedTuple):
    """`win_rate` is my share of the matches that are not drawn. `record` is mine so far."""

    players: int
    rounds: int
    top: int
    win_rate: Fraction
    record: Record = Record()
    draw_rate: Fraction = Fraction(0)

    @property
    def past_win_rate(self) -> Fraction:
        """This only weighs whether my record holds a bye. 0 or 1 would rule most records out."""
        return self.win_rate if 0 < self.win_rate < 1 else Fraction(1, 2)


class Finish(NamedTuple):
    """One total that I can end on. `cut` is my chance of the cut if I do."""

    chance: Fraction
    cut: Fraction
    mean_players: Fraction


def own_points(swiss: Swiss) -> dict[int, Fraction]:
    """The chance of each total that I can end on if nobody has a bye, whatever the field does.

    >>> own_points(Swiss(8, 3, 4, Fraction(3, 5), Record(2, 0)))
    {9: Fraction(3, 5), 6: Fraction(2, 5)}
    """
    decided = 1 - swiss.draw_rate
    gains = {
        WIN: decided * swiss.win_rate,
        DRAW: swiss.draw_rate,
        0: decided * (1 - swiss.win_rate),
    }
    chances = {swiss.record.points: Fraction(1)}
    for _ in range(swiss.rounds - swiss.record.rounds):
        following: dict[int, Fraction] = defaultdict(Fraction)
        for points, chance in chances.items():
            for gain, rate in gains.items():
                following[points + gain] += chance * rate
        chances = following
    return {points: chances[points] for points in sorted(chances, reverse=True) if chances[points]}


def count(swiss: Swiss, budget: Budget) -> dict[int, Finish]:
    """Each total that I can end on, highest first, or none if my record cannot happen.

    No match is drawn but those in my record.
    """
    return _Counting(swiss, budget).finishes()


class _Counting:
    def __init__(self, swiss: Swiss, budget: Budget) -> None:
        self.swiss = swiss
        self.budget = budget
        self.bits = swiss.players.bit_length()
        # Adding one of these to a packed field adds a player on so many points.
        self.player_on = [1 << self.bits * points for points in range(WIN * swiss.rounds + 1)]

    def finishes(self) -> dict[int, Finish]:
        weights: Weights = {Record(): {self.swiss.players: 1}}
        for played in range(self.swiss.rounds):
            weights = self._play_round(weights, played)
        by_field: dict[Packed, int] = defaultdict(int)
        for fields in weights.values():
            for packed, weight in fields.items():
                by_field[packed] += weight
        total = sum(by_field.values())
        finishes = {}
        for record in sorted(weights, reverse=True):
            shift, mask = self.bits * record.points, (1 << self.bits) - 1
            players = sum(weight * (packed >> shift & mask) for packed, weight in by_field.items())
            finishes[record.points] = Finish(
                Fraction(sum(weights[record].values()), total),
                self._cut(record.points, weights[record]),
                Fraction(players, total),
            )
        return finishes

    def _cut(self, points: int, fields: dict[Packed, int]) -> Fraction:
        """My chance of the cut on these points. Those below me play no part."""
        by_top: dict[Packed, int] = defaultdict(int)
        for packed, weight in fields.items():
            by_top[packed >> self.bits * points] += weight
        by_tie: dict[tuple[int, int], int] = defaultdict(int)
        for packed, weight in by_top.items():
            *above, tied = (players for _, players in self._unpacked(packed))
            by_tie[self.swiss.top - sum(above), tied] += weight
        made = sum(weight * share_of_places(*tie) for tie, weight in by_tie.items())
        return Fraction(made, sum(fields.values()))

    def _play_round(self, weights: Weights, played: int) -> Weights:
        """Weights stay whole numbers, as each round multiplies all of them alike."""
        fields = {packed: self._unpacked(packed) for packed in set().union(*weights.values())}
        pairings = {packed: pair(field) for packed, field in fields.items()}
        tosses = {packed: _paired_down(paired) for packed, paired in pairings.items()}
        self._spend(weights, tosses, played)
        sizes = {players for field in fields.values() for _, players in field}
        scale = lcm(*sizes) << max(tosses.values(), default=0)
        following: Weights = defaultdict(lambda: defaultdict(int))
        for record, weighted in weights.items():
            points = record.points
            results = {bye: list(self._my_results(record, bye)) for bye in (False, True)}
            for packed, weight in weighted.items():
                opponents = pairings[packed].opponents(points)
                per_seat = weight * (scale // sum(opponents.values()))
                for opponent, seats in opponents.items():
                    others = self._outcomes(pairings[packed].without(points, opponent))
                    for after, their_gain, ways in results[opponent is None]:
                        mine = self.player_on[after.points]
                        if opponent is not None:
                            mine += self.player_on[opponent + their_gain]
                        reached, each = following[after], per_seat * seats * ways // len(others)
                        for other in others:
                            reached[other + mine] += each
        return following

    def _spend(self, weights: Weights, tosses: dict[Packed, int], played: int) -> None:
        work = sum(12 + (1 << tosses[packed]) // 2 for each in weights.values() for packed in each)
        # A count that is near the budget more than doubles with each round, so give it up early.
        to_come = work * (2 * (self.swiss.rounds - played) - 1)
        self.budget.spend(to_come if to_come > self.budget.left else work)

    def _my_results(self, record: Record, bye: bool) -> Iterator[tuple[Record, int, int]]:
        """Each record that I can have next, my opponent's gain, and its weight."""
        known = self.swiss.record
        in_past = record.rounds < known.rounds
        top, bottom = (
            self.swiss.past_win_rate if in_past else self.swiss.win_rate
        ).as_integer_ratio()
        wins, losses, draws = record
        results = [(Record(wins + 1, losses, draws), 0, bottom if bye else top)]
        if not bye:
            results.append((Record(wins, losses + 1, draws), WIN, bottom - top))
            # Every way to my record has the same number of draws, so any weight would do.
            results.append((Record(wins, losses, draws + 1), DRAW, 1 if in_past else 0))
        for after, their_gain, ways in results:
            leads_to_known = all(part <= most for part, most in zip(after, known, strict=True))
            if ways and (leads_to_known or not in_past):
                yield after, their_gain, ways

    def _outcomes(self, pairings: Pairings) -> list[Packed]:
        """The equally likely ways in which these players can stand after the round."""
        on = self.player_on
        certain = 0 if pairings.bye is None else on[pairings.bye + WIN]
        outcomes = [0]
        for (high, low), tables in pairings.tables.items():
            if high == low:
                certain += tables * (on[high + WIN] + on[low])
            else:
                results = on[high + WIN] + on[low], on[high] + on[low + WIN]
                outcomes = [outcome + result for result in results for outcome in outcomes]
        return [certain + outcome for outcome in outcomes]

    def _unpacked(self, packed: Packed) -> Field:
        field = []
        while packed:
            points = (packed.bit_length() - 1) // self.bits
            players, packed = divmod(packed, self.player_on[points])
            field.append((points, players))
        return tuple(field)


def _paired_down(pairings: Pairings) -> int:
    return sum(high != low for high, low in pairings.tables)
