"""A question with `castable`: each row has its own formula, and may be only a bound."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Literal

from deckodds.core.errors import InputError, LimitError
from deckodds.core.number import Number
from deckodds.core.result import Assumption, Cell, Result, Table
from deckodds.game.bind.castable import HINDSIGHT, Due, doubt_in_words, doubted_lands, order_matters
from deckodds.game.bind.goals import BoundGoal
from deckodds.game.goal import ROW, Observe, atoms
from deckodds.game.plan import Plan
from deckodds.game.planner import Planner
from deckodds.game.rows import Rows
from deckodds.language import syntax
from deckodds.rules.game import Game

# Every row is counted afresh, and its formula is written out before any budget is spent.
_MOST_ROWS, _MOST_COUNTS = 100, 200_000


class LandDrops:
    def __init__(
        self,
        goal: BoundGoal,
        given: BoundGoal | None,
        planner: Planner,
        rows: Rows,
        game: Game | None,
    ) -> None:
        self._goal = goal
        self._given = given
        self._rows = rows
        self._clock = planner.clock
        self._effects = planner.casting is not None
        casts = [*goal.casts.items(), *(given.casts.items() if given else ())]
        self._place = casts[0][0][0].place
        if game and game.mana in ("turn", "none"):
            hint = "ask about cost:2 and the like, or use --game magic"
            raise InputError(f"lands do not pay for spells in {game.name}", hint, self._place)
        self._turns = [self._turn(row) for row in range(len(rows.seen))]
        self._check_size()
        remarks = sorted({remark for _, cast in casts for remark in cast.cost.remarks()})
        self.assumptions = [self._in_words(remarks)]
        self.warnings: list[str] = []
        self._bound: Literal["lower", "upper"] | None = None
        self._index = casts[0][1].base.index
        self._doubted, self._by_order = 0, False
        self._open = [self._is_bound(goal, turn) for turn in self._turns]
        signs = set(_signs(goal.tree, True))
        doubted = given and sum(self._is_bound(given, turn) for turn in self._turns)
        reasons = [HINDSIGHT] * self._by_order
        reasons += [doubt_in_words(self._index, self._doubted)] if self._doubted else []
        why = " ".join(reasons)
        if doubted or (any(self._open) and len(signs) > 1):
            self.warnings.append(f"{why} A player's chance may be higher or lower.")
        elif any(self._open):
            self._bound = "upper" if signs.pop() else "lower"
            side = "lower" if self._bound == "upper" else "higher"
            self.warnings.append(f"{why} A player's chance may be {side}.")

    def at_last_row(self, planner: Planner) -> Planner:
        """Settle the goal, and the planner's evidence, for whatever reads only the last row."""
        self._goal.condition = self._goal.on_turn(last := self._turns[-1])
        if last is not None:
            # It now holds for that turn alone, so no summary may stretch it over other turns.
            self._goal.deadlines.setdefault(last, self._place)
        return self._observing(planner, last)

    def plans(self, planner: Planner) -> list[Plan]:
        return [
            self._observing(planner, turn).plans(
                self._goal.on_turn(turn), (seen,), (value,) if self._rows.axis == "turn" else None
            )[0]
            for turn, seen, value in zip(
                self._turns, self._rows.seen, self._rows.values, strict=True
            )
        ]

    def marked(self, chances: list[Number | None]) -> list[Number | None]:
        rows = zip(chances, self._open, strict=True)
        return [self._marked(chance) if chance and is_open else chance for chance, is_open in rows]

    def finished(self, result: Result) -> Result:
        """Mark an answer that was worked out from the plans, and the chances that it heads."""
        answer = result.answer
        if not (self._bound and self._open[-1]) or answer.quantity != "chance":
            return result
        tables = dict(result.tables)
        if not answer.bound:
            for key, table in list(tables.items())[:1]:
                rows = ([self._cell(*cell) for cell in row.items()] for row in table)
                tables[key] = Table.of(table.title, table.columns, rows)
        return replace(result, answer=self._marked(answer), tables=tables)

    def _check_size(self) -> None:
        bound = [goal.on_turn(self._turns[-1]) for goal in (self._goal, self._given) if goal]
        counts = sum(1 for condition in bound for _ in atoms(condition))
        if len(self._turns) > (most := min(_MOST_ROWS, _MOST_COUNTS // max(1, counts))):
            raise LimitError(
                f"with these castables a table has at most {most} rows",
                f"ask for a shorter range of --{self._rows.axis}, or for simpler costs",
            )

    def _cell(self, key: str, cell: Cell) -> Cell:
        return self._marked(cell) if key == "chance" and isinstance(cell, Number) else cell

    def _marked(self, number: Number) -> Number:
        if self._bound and number.bound not in (None, self._bound):
            raise LimitError(
                "the best choices could not be worked out, which would give too low a chance, "
                "and the lands are counted at their best, which gives too high a one",
                "write `cast` for `castable`; or raise --budget and drop --simulate; "
                "or use --mulligan lands and no effects",
            )
        return replace(number, bound=self._bound or number.bound)

    def _observing(self, planner: Planner, turn: int | None) -> Planner:
        if not self._given or not self._given.casts:
            return planner
        seen = Observe(((self._given.on_turn(turn), Fraction(1)),))
        return planner._replace(evidence=(seen, *planner.evidence[1:]))

    def _turn(self, row: int) -> int | None:
        """With --seen, it is the first turn to have seen so many cards."""
        game, second, seen = self._clock.game, self._clock.second, self._rows.seen[row]
        if game is None:
            return None
        if self._rows.axis == "turn":
            return self._rows.values[row]
        if seen < game.seen(1, second):
            return 0
        return bisect_left(range(seen + 1), seen, 1, key=lambda turn: game.seen(turn, second))

    def _is_bound(self, goal: BoundGoal, row_turn: int | None) -> bool:
        dues = [Due(cast, row_turn if at == ROW else at) for (_, at), cast in goal.casts.items()]
        doubted, by_order = doubted_lands(dues), self._order_matters(dues)
        self._doubted |= doubted
        self._by_order |= by_order
        return bool(doubted) or by_order

    def _order_matters(self, dues: list[Due]) -> bool:
        game, second = self._clock.game, self._clock.second
        # Extra cards can bring two lands in one turn, and effects use up the lands' mana.
        crowded = game and (self._effects or game.seen(2, second) - game.seen(1, second) > 1)
        if crowded and any(0 < cast.cost.cheapest.lands <= (turn or 0) for cast, turn in dues):
            return True
        return order_matters(dues)

    def _in_words(self, remarks: list[str]) -> Assumption:
        if (turn := self._turns[-1]) is None:
            text = "with no turns to count, every land drawn or in hand is taken to be in play"
        else:
            text = "one land is played a turn, and one that enters tapped pays from the next"
            text += f"; {self._rows.seen[-1]} cards seen is turn {turn}" * (
                self._rows.axis == "seen"
            )
        text += "; only lands pay, and the spell need not be in hand"
        text += f"; with {' and '.join(remarks)}" * bool(remarks)
        return Assumption("castable", turn is not None, f"Castable: {text}")


def _signs(node: syntax.Goal, wanted: bool) -> Iterator[bool]:
    """For each `castable`, whether it helps the goal."""
    if isinstance(node, syntax.Castable):
        yield wanted
    elif isinstance(node, syntax.Not | syntax.Deadline):
        yield from _signs(node.part, wanted != isinstance(node, syntax.Not))
    elif isinstance(node, syntax.All | syntax.Any):
        for part in node.parts:
            yield from _signs(part, wanted)
