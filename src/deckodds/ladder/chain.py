"""A climb as a Markov chain: every standing that can occur, and where a win and a loss lead."""

from itertools import accumulate
from typing import NamedTuple

from deckodds.core.budget import Budget
from deckodds.rules.ladder import Ladder


class Standing(NamedTuple):
    """`streak` is wins in a row so far, and `safe` the games of protection left."""

    rank: int
    stars: int = 0
    streak: int = 0
    safe: int = 0


class Climb(NamedTuple):
    """From a standing with its star bonus, to first entry into the rank `finish`."""

    ladder: Ladder
    start: Standing
    bonus: int
    finish: int

    def bonuses(self) -> list[int]:
        """The star bonus in each rank. No one falls through a floor, so the rank decides it."""
        floors = (rank.floor and at > self.start.rank for at, rank in enumerate(self.ladder.ranks))
        return [max(1, self.bonus - passed) for passed in accumulate(map(int, floors))]


class Chain(NamedTuple):
    """States are numbered from the bottom of the ladder up. The finish is state `size`."""

    win: tuple[int, ...]
    loss: tuple[int, ...]
    start: int
    fewest: int

    @property
    def size(self) -> int:
        return len(self.win)

    def unbeaten(self) -> int:
        """The games it takes with no loss."""
        state, games = self.start, 0
        while state < self.size:
            state, games = self.win[state], games + 1
        return games


def chain_of(climb: Climb, budget: Budget) -> Chain:
    rules = _Rules(climb)
    start = rules.plain(*climb.start)
    moves: dict[Standing, tuple[Standing | None, Standing]] = {}
    fresh, games, fewest = {start}, 0, 0
    while fresh:
        budget.spend(8 * len(fresh))
        games += 1
        moves |= {standing: (rules.won(standing), rules.lost(standing)) for standing in fresh}
        following = {after for standing in fresh for after in moves[standing]}
        if None in following and not fewest:
            fewest = games
        fresh = {after for after in following if after is not None and after not in moves}
    order = sorted(moves)
    number = {standing: n for n, standing in enumerate([*order, None])}
    win, loss = (tuple(number[moves[standing][side]] for standing in order) for side in (0, 1))
    return Chain(win, loss, number[start], fewest)


class _Rules:
    def __init__(self, climb: Climb) -> None:
        self.ladder, self.ranks, self.finish = climb.ladder, climb.ladder.ranks, climb.finish
        self.bonuses = climb.bonuses()
        # A streak only climbs, so it matters only if it pays here or higher up.
        streaks = (max(0, rank.league.streak - 1) for rank in reversed(self.ranks[: self.finish]))
        self.longest = list(accumulate(streaks, max))[::-1]

    def won(self, standing: Standing) -> Standing | None:
        rank, stars, streak, safe = standing
        league = self.ranks[rank].league
        doubled = 0 < league.streak <= streak + 1
        stars += league.win * self.bonuses[rank] * (2 if doubled else 1)
        safe -= 1
        while stars > self.ladder.most_stars(rank):
            stars -= self.ranks[rank].league.stars
            rank, safe = rank + 1, self.ladder.protection
            if rank == self.finish:
                return None
        return self.plain(rank, stars, streak + 1, safe)

    def lost(self, standing: Standing) -> Standing:
        rank, stars, _, safe = standing
        stars -= self.ranks[rank].league.loss
        while stars < 0 and rank and not safe and not self.ranks[rank].floor:
            rank -= 1
            stars += self.ranks[rank].league.stars
        return self.plain(rank, max(0, stars), 0, safe - 1)

    def plain(self, rank: int, stars: int, streak: int, safe: int) -> Standing:
        """Forget what can make no difference, so that equal standings meet."""
        here = self.ranks[rank]
        if here.floor or stars >= safe * here.league.loss:
            safe = 0
        return Standing(rank, stars, min(streak, self.longest[rank]), safe)
