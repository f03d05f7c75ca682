"""Lays a goal's turns out as the steps of a plan."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from deckodds.core import limits
from deckodds.core.errors import LimitError
from deckodds.game.casting import Casting
from deckodds.game.classes import Classes
from deckodds.game.goal import DEAL, ROW, Condition, Observe, Zone, atoms
from deckodds.game.mulligan import Mulligan
from deckodds.game.plan import Arrange, Check, Draw, Plan, Play, Step
from deckodds.game.rows import Clock


class Planner(NamedTuple):
    """All of a question but its goal and its row. `start` is how the game begins, if not fresh."""

    classes: Classes
    clock: Clock
    evidence: tuple[Observe, ...] = ()
    start: Arrange | Mulligan | None = None
    casting: Casting | None = None

    def plans(
        self, goal: Condition, rows: tuple[int, ...], row_turns: Sequence[int] | None = None
    ) -> list[Plan]:
        """A plan for each number of cards seen. Effects also need to know the rows' turns."""
        conditions = [goal, *(case for seen in self.evidence for case, _ in seen.cases)]
        asked = {(atom.zone, atom.turn) for part in conditions for atom, _ in atoms(part)}
        turns = {turn for _, turn in asked}
        opening, dealt = self._opening({zone for zone, _ in asked}, DEAL in turns)
        if self.casting:
            moments = zip_longest(rows, row_turns or ())
            playing = any(zone >= Zone.HELD for zone, _ in asked)
            games = (self._turn_by_turn(self.casting, turns, playing, *row) for row in moments)
            return [
                Plan(self.classes, goal, self.evidence, (*opening, *steps), 0)
                if steps
                else self._replace(casting=None).plans(goal, (row,))[0]
                for row, steps in zip(rows, games, strict=True)
            ]
        deadlines = [(self.clock.at_turn(turn), turn) for turn in turns if turn >= 0]
        if not deadlines and ROW in turns:
            return [Plan(self.classes, goal, self.evidence, opening, row - dealt) for row in rows]
        plans = []
        for row in rows:
            due: dict[int, set[int]] = defaultdict(set)
            for seen, turn in [*deadlines, (row, ROW)] if ROW in turns or not turns else deadlines:
                due[seen].add(turn)
            *earlier, last = sorted(due) or [dealt]
            steps, drawn = opening, dealt
            for seen in earlier:
                steps += (Draw(seen - drawn), Check(frozenset(due[seen])))
                drawn = seen
            plans.append(Plan(self.classes, goal, self.evidence, steps, last - drawn))
        return plans

    def _turn_by_turn(
        self, casting: Casting, asked: set[int], playing: bool, seen: int, row_turn: int | None
    ) -> list[Step]:
        """The steps after turn 0. With no turns, all is drawn and then played.

        There are none for a row that needs no game to be played, as a goal that is `playing` does.
        """
        if casting.under_way and casting.under_way.turn:
            # Each draw starts a turn. With no draw to come, the turn is this one.
            first = casting.under_way.turn
            _check_length(seen)
            turns = [(Draw(1), Play(casting, first + 1 + n)) for n in range(seen)]
            return [step for turn in turns for step in turn] or [Play(casting, first)]
        if self.clock.game is None:
            # It is no first turn, on which some cards are barred.
            return [Draw(seen), Play(casting, 2)]
        row_turn = self.clock.turn_with(seen) if row_turn is None else row_turn
        due: dict[int, set[int]] = defaultdict(set)
        for turn in asked - {DEAL} or {ROW}:
            due[row_turn if turn == ROW else turn].add(turn)
        _check_length(max(due))
        if not max(due):
            return [Play(casting, 0)] if casting.starting or casting.redraw or playing else []
        steps: list[Step] = []
        for turn in range(max(due) + 1):
            if turn:
                drawn = self.clock.at_turn(turn) - self.clock.at_turn(turn - 1)
                steps += [Draw(drawn), Play(casting, turn)]
            if turn in due and turn < max(due):
                steps.append(Check(frozenset(due[turn])))
        return steps

    def _opening(self, zones: set[Zone], judged: bool) -> tuple[tuple[Step, ...], int]:
        """The steps up to turn 0, and the cards seen by then."""
        game, start = self.clock.game, self.start
        if isinstance(start, Arrange):
            return (start,), 0
        if game is None:
            return (), 0
        # Cards set aside unseen change no draw's odds unless they bring a known bottom nearer.
        buried = start is not None and any(r.to_bottom or r.scry for r in start.rounds)
        set_aside = game.set_aside and (buried or self.casting or zones - {Zone.HAND})
        if not (start or set_aside or judged or self.casting):
            return (), 0
        hand = game.hand(self.clock.second)
        steps: list[Step] = [start or Draw(hand)]
        if set_aside:
            aside = Draw(game.prizes, Zone.PRIZES), Draw(game.life_cards, Zone.OUT)
            steps += [draw for draw in aside if draw.cards]
        if set_aside or judged:
            steps.append(Check(frozenset([DEAL])))
        return tuple(steps), hand


def _check_length(turns: int) -> None:
    if turns > limits.PLAYED_TURNS:
        raise LimitError(
            f"cards are played for at most {limits.PLAYED_TURNS} turns", "ask for an earlier turn"
        )
