"""The flags of `deckodds mulligan`."""

from dataclasses import dataclass

from deckodds.commands.command import Command
from deckodds.commands.shared.draw_flags import GoalRequest, OpeningFlag, ShowGamesFlag, TakenFlag


@dataclass(frozen=True, kw_only=True)
class MulliganRequest(GoalRequest):
    """The best mulligan for a goal, or for one hand. The answer is the goal's chance with it.
    With --opening and no goal, the hand is judged by the game's usual aim.
    """

    opening: OpeningFlag = None
    mulligans_taken: TakenFlag = None
    show_games: ShowGamesFlag = None


COMMAND = Command(
    "mulligan",
    MulliganRequest,
    (
        'deckodds mulligan examples/hunter.txt "Buzzard and Unleash" --turn 5',
        'deckodds mulligan examples/hunter.txt Unleash --turn 5 --opening "Buzzard, 2 other"',
    ),
)
