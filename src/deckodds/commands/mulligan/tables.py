"""The best mulligan policy, in lines that a player can learn."""

from collections import defaultdict
from fractions import Fraction

from deckodds.commands.shared.question import DrawQuestion
from deckodds.core.number import exactly
from deckodds.core.result import Cell, Column, Table
from deckodds.draws.evaluate import Evaluator
from deckodds.draws.mulligan.advice import (
    Action,
    Box,
    Learner,
    Line,
    chance_of,
    limits_tosses,
    sent_back,
)
from deckodds.draws.mulligan.best import Weighed
from deckodds.game import counts
from deckodds.game.classes import OTHER
from deckodds.game.mulligan import Round
from deckodds.game.plan import Plan

_OFTEN, _CHANCE = Column("often", "How often"), Column("chance", "Chance then")
_MOST_KEPT = 12


def class_labels(question: DrawQuestion) -> list[str]:
    classes = enumerate(question.planner.classes.cards)
    return ["other" if which == OTHER else question.goal.label(cards) for which, cards in classes]


def policy_tables(question: DrawQuestion, evaluator: Evaluator, plan: Plan) -> dict[str, Table]:
    assert plan.mulligan is not None
    labels, rounds = class_labels(question), plan.mulligan.rounds
    rows: list[tuple[Cell, ...]] = []
    tables = {}
    reached = Fraction(1)
    for number, weighed in sorted(evaluator.best_mulligan.solve(plan).rounds.items()):
        current, going_on = rounds[number], Fraction(0)
        lines = Learner(weighed, current, plan.classes, evaluator.effort.budget).lines()
        for line in lines:
            often, chance = chance_of(weighed, line.hands)
            going_on += often * (line.action is False and not current.refill)
            hand = " or ".join(_box(box, labels) for box in line.boxes)
            rows.append(
                (
                    number if len(rounds) > 1 else None,
                    exactly(reached * often),
                    exactly(chance),
                    _action(line.action, current, labels, plan.classes.copies),
                    hand or ("any other hand" if len(lines) > 1 else "any hand"),
                )
            )
        if current.by_card:
            tables["kept"] = _kept(lines, weighed, current, labels)
        if not (reached := reached * going_on):
            break
    columns = (
        Column("mulligans_taken", "Mulligans"),
        _OFTEN,
        _CHANCE,
        Column("action", "Do"),
        Column("hand", "With"),
    )
    title = f"Best policy {question.when()}: follow the first line that fits"
    return {"policy": Table.of(title, columns, rows), **tables}


def _kept(lines: list[Line], weighed: Weighed, current: Round, labels: list[str]) -> Table:
    hands = defaultdict(list)
    for line in lines:
        for hand in line.hands:
            back = sent_back(current, line.action, counts.unpack(hand, len(labels)))
            hands[hand - back].append(hand)
    found = sorted(
        ((*chance_of(weighed, some), kept) for kept, some in hands.items()), reverse=True
    )
    rows = []
    for often, chance, kept in found[:_MOST_KEPT]:
        held = zip(labels, counts.unpack(kept, len(labels)), strict=True)
        text = ", ".join(f"{n} {label}" for label, n in held if n)
        rows.append((exactly(often), exactly(chance), text or "nothing"))
    title = "What that keeps" + f": the {_MOST_KEPT} commonest" * (len(found) > _MOST_KEPT)
    return Table.of(title, (_OFTEN, _CHANCE, Column("kept", "Kept")), rows)


def _box(box: Box, labels: list[str]) -> str:
    parts = []
    for label, (low, high) in zip(labels, box, strict=True):
        if high is None:
            parts += [label if low == 1 else f"{low} {label}"] * bool(low)
        elif low == high:
            parts.append(f"exactly {low} {label}" if low else f"no {label}")
        else:
            parts.append(f"{low} to {high} {label}" if low else f"at most {high} {label}")
    return " and ".join(parts) or "any hand"


def _action(action: Action, current: Round, labels: list[str], copies: tuple[int, ...]) -> str:
    if isinstance(action, bool):
        going = current.deal - current.kept
        return ("keep" + f", put back {going}" * bool(going)) if action else "mulligan"
    cards = ", ".join(
        f"{'every' if cap >= min(held, current.deal) and held > 1 else cap} {label}"
        for label, cap, held in zip(labels, action, copies, strict=True)
        if cap
    )
    if limits_tosses(current):
        return f"toss {cards}; keep the rest" if cards else "keep"
    return f"keep {cards}; toss the rest" if cards else "toss everything"
