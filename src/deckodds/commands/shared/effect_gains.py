"""What each effect adds to a goal's chance."""

from dataclasses import replace

from deckodds.commands.shared.question import DrawQuestion
from deckodds.commands.shared.tables import last
from deckodds.core.number import Number
from deckodds.core.result import Cell, Column, Table
from deckodds.draws.evaluate import Evaluator

_COLUMNS = Column("effect", "Effect"), Column("adds", "Adds"), Column("chance", "Making")


def effect_gains(
    question: DrawQuestion, evaluator: Evaluator, chances: list[Number | None]
) -> tuple[dict[Column, list[Number | None]], dict[str, Number], dict[str, Table]]:
    """Columns, figures and a table. The effects are switched on one by one, in the order given."""
    from deckodds.core.sampled import difference

    planner, names = question.planner, question.playing.one_by_one
    plain = question.with_no_effects(evaluator)
    columns = {Column("no_effects", "No effects"): plain}
    figures = {"no_effects": last(plain, "With no effects")}
    if gain := difference(plain[-1], chances[-1]):
        figures["effects_add"] = replace(gain, label="Effects add")
    rows: list[tuple[Cell, ...]] = []
    before = plain
    # Once the whole is only a bound, no part's share of it can be told.
    is_bound = any(chance and chance.bound for chance in chances[-1:])
    for number, name in enumerate(() if is_bound or not gain else names, 1):
        found = chances
        if number < len(names):
            some = planner._replace(casting=question.playing.only(names[:number]))
            with evaluator.briefly():
                found = question.chances(evaluator, some)
            columns[Column(f"with_{number}", "With " + ", ".join(names[:number]))] = found
        rows.append((name, difference(before[-1], found[-1]), found[-1]))
        before = found
    title = f"What each effect adds to those above it, {question.when()}"
    return columns, figures, {"effects": Table.of(title, _COLUMNS, rows)} if rows else {}
