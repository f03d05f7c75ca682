"""A match of several games, in which the loser of each game starts the next."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple


class Score(NamedTuple):
    won: int
    lost: int


class Match(NamedTuple):
    """Each list has my win rate for game 1, game 2 and so on. Its last rate repeats."""

    best_of: int
    on_play: Sequence[Fraction]
    on_draw: Sequence[Fraction]

    def scores(self, starts: Fraction) -> dict[Score, Fraction]:
        """The chance of each final score, best first. `starts` is my chance to start game 1.

        >>> rate = [Fraction(3, 5)]
        >>> [str(chance) for chance in Match(3, rate, rate).scores(Fraction(1)).values()]
        ['9/25', '36/125', '24/125', '4/25']
        """
        needed = self.best_of // 2 + 1
        final: dict[Score, Fraction] = defaultdict(Fraction)
        playing = {(Score(0, 0), True): starts, (Score(0, 0), False): 1 - starts}
        for game in range(self.best_of):
            following: dict[tuple[Score, bool], Fraction] = defaultdict(Fraction)
            for (score, on_play), chance in playing.items():
                rates = self.on_play if on_play else self.on_draw
                rate = rates[min(game, len(rates) - 1)]
                following[Score(score.won + 1, score.lost), False] += chance * rate
                following[Score(score.won, score.lost + 1), True] += chance * (1 - rate)
            playing = {}
            for (score, on_play), chance in following.items():
                if needed in score:
                    final[score] += chance
                else:
                    playing[score, on_play] = chance
        return {score: final[score] for score in sorted(final, key=lambda s: s.lost - s.won)}


def chance_to_win(scores: dict[Score, Fraction]) -> Fraction:
    return sum((chance for score, chance in scores.items() if score.won > score.lost), Fraction(0))
