"""`--show-games`: sample games, a table each."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Protocol

from deckodds.commands.shared.question import DrawQuestion
from deckodds.core import limits
from deckodds.core.errors import InputError, LimitError
from deckodds.core.names import grouped
from deckodds.core.result import Assumption, Column, Result, Table
from deckodds.draws.evaluate import Evaluator
from deckodds.game.casting import Casting
from deckodds.game.goal import members
from deckodds.game.planner import Planner

if TYPE_CHECKING:
    from deckodds.draws.simulate.game_log import Line

_COLUMNS = (
    Column("turn", "Turn"),
    Column("drawn", "Drawn"),
    Column("plays", "Plays"),
    Column("mana", "Mana used"),
    Column("hand", "Hand after"),
)
_CHOSEN = (
    "The games shown are the simulated player's. They are picked to show both outcomes, "
    "so their share says nothing about the chance"
)


class GamesRequest(Protocol):
    @property
    def show_games(self) -> int | None: ...


def with_games(
    result: Result,
    request: GamesRequest,
    question: DrawQuestion,
    evaluator: Evaluator,
    planner: Planner | None = None,
    hand: Sequence[str] = (),
) -> Result:
    """The games are those of the last row. `hand` names the cards that `planner` starts with."""
    wanted = request.show_games
    if not wanted:
        return result
    from deckodds.draws.simulate.game_log import GameLog
    from deckodds.draws.simulate.samples import samples

    check_games(wanted, question)
    planner = planner or question.planner
    # With no effects there is nothing to play, but the draws still come turn by turn.
    casting = planner.casting or Casting((), under_way=question.playing.under_way)
    plan = question.plans(planner._replace(casting=casting))[-1]
    simulation = evaluator.player_of(plan)
    tables = {}
    found = samples(simulation, plan, evaluator.effort.seed, wanted)
    for number, sample in enumerate(found, 1):
        lines = GameLog(simulation.rules, sample, _names(question), hand or question.known).lines
        title = f"Game {number}: the goal is {'met' if sample.met else 'missed'}"
        tables[f"game_{number}"] = Table.of(title, _COLUMNS, _rows(lines, question))
    assumptions = (*result.assumptions, Assumption("show_games", len(found), _CHOSEN))
    return replace(result, tables={**result.tables, **tables}, assumptions=assumptions)


def check_games(wanted: int, question: DrawQuestion) -> None:
    if wanted < 0:
        raise InputError(f"--show-games takes a number from 1 up, not {wanted}")
    if wanted > limits.SHOWN_GAMES:
        raise LimitError(f"--show-games shows at most {limits.SHOWN_GAMES} games")
    if question.given:
        raise InputError("--show-games cannot deal only games that meet --given", "drop one")


def _names(question: DrawQuestion) -> dict[int, list[str]]:
    """For each class, a name for each copy."""
    cards, copies = question.cards, (*question.index.copies, *question.cards.outside)
    return {
        which: [cards.card(n).name for n in members(own) for _ in range(copies[n])]
        for which, own in enumerate(question.planner.classes.cards)
    }


def _rows(lines: "list[Line]", question: DrawQuestion) -> list[tuple[str, ...]]:
    has_turns = question.game and not question.playing.under_way
    rows: list[tuple[str, ...]] = []
    for number, line in enumerate(lines):
        if line.turn is None:
            when = "Now" if question.playing.under_way else "Dealt"
        else:
            when = str(line.turn) if has_turns else f"+{number}" * bool(lines[2:]) or "Then"
        mana = line.spent + line.unspent
        if line.drawn or line.plays or line.turn is not None:
            plays = "; ".join(line.plays)
            spent = f"{line.spent} of {mana}" * bool(mana)
            rows.append((when, grouped(line.drawn), plays, spent, grouped(line.hand)))
    return rows
