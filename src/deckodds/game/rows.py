"""The rows of a table: the turns, cards seen or further draws that a question asks about."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from deckodds.core.digits import counted
from deckodds.core.errors import InputError, Place
from deckodds.rules.game import Game

_USUAL_DRAWS = 10
_USUAL_SEEN = 15


class Clock(NamedTuple):
    """One player's turns. `most` cards can be drawn in all, and `fewest` are dealt whole."""

    game: Game | None
    second: bool
    size: int
    fewest: int
    most: int

    def at_turn(self, turn: int, place: Place | None = None) -> int:
        """Cards seen by this turn."""
        if self.game is None:
            raise InputError(
                "turns need a game, which says how many cards each turn draws",
                "add --game NAME (deckodds games lists them), or count cards with --seen",
                place,
            )
        seen = self.game.seen(turn, self.second)
        if seen > self.most:
            last = self.last_turn()
            raise InputError(
                f"turn {turn} needs {seen} cards, but {self._supply()}",
                "fill the deck up with --size" if last < 0 else f"ask for turn {last} or earlier",
                place,
            )
        return seen

    def turn_with(self, seen: int) -> int:
        """The first turn that has seen exactly this many cards; turn 0 only if turn 1 has more."""
        for turn in (*range(1, self.last_turn() + 1), 0):
            if self.at_turn(turn) == seen:
                return turn
        raise InputError(
            f"effects are played turn by turn, and no turn has seen exactly {seen} cards",
            "use --turn",
        )

    def last_turn(self) -> int:
        """The last turn that the deck can supply, or -1. Nothing changes after it."""
        turn = -1
        while (
            self.game and turn <= self.most and self.game.seen(turn + 1, self.second) <= self.most
        ):
            turn += 1
        return turn

    def check_seen(self, seen: range) -> None:
        if seen[-1] > self.most:
            raise InputError(
                f"{seen[-1]} cards cannot be seen: {self._supply()}",
                f"ask for {self.most} or fewer, or fill the deck up with --size",
            )
        if seen[0] < self.fewest:
            raise InputError(
                f"--seen {seen[0]} is less than the opening hand, which is judged whole here",
                f"ask for {self.fewest} or more",
            )

    def _supply(self) -> str:
        if self.most == self.size:
            return f"the deck has only {self.size}"
        return f"only {self.most} of the deck's {self.size} can be drawn"


class Rows(NamedTuple):
    """`values` are what the user counts in; `seen` is the cards drawn from the deck for each."""

    axis: Literal["turn", "seen", "draws"]
    values: range
    seen: tuple[int, ...]

    def when(self, row: int = -1) -> str:
        value = self.values[row]
        if self.axis == "turn":
            return f"by turn {value}" if value else "in the opening hand"
        return f"in {counted(value, 'card' if self.axis == 'seen' else 'draw')}"


def choose_rows(
    clock: Clock, turn: range | None, seen: range | None, deadlines: Mapping[int, Place]
) -> Rows:
    if turn is not None and seen is not None:
        raise InputError("--turn and --seen both say when", "give only one of them")
    if turn is None and seen is None:
        if deadlines:
            turn = range(max(deadlines), max(deadlines) + 1)
        elif clock.game:
            turn = range(max(0, min(clock.game.turns, clock.last_turn())) + 1)
    if turn is not None:
        clock.at_turn(turn[-1])
        return Rows("turn", turn, tuple(map(clock.at_turn, turn)))
    seen = seen or range(min(1, clock.most), min(_USUAL_SEEN, clock.most) + 1)
    clock.check_seen(seen)
    return Rows("seen", seen, tuple(seen))


def draw_rows(draws: range | None, left: int) -> Rows:
    """Rows for a game under way, with `left` cards still in the deck."""
    draws = draws or range(min(_USUAL_DRAWS, left) + 1)
    if draws[-1] > left:
        raise InputError(
            f"{draws[-1]} cards cannot be drawn: the deck has {left} left",
            f"ask for {left} or fewer",
        )
    return Rows("draws", draws, tuple(draws))
