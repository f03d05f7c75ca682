"""All of a study's goals in one table."""

from dataclasses import replace

from deckodds.commands.command import Context
from deckodds.commands.shared.compare import other_chances, with_differences
from deckodds.commands.shared.deck import Setting, tagged_index
from deckodds.commands.shared.draw_flags import DrawRequest
from deckodds.commands.shared.question import DrawQuestion
from deckodds.commands.shared.tables import last, row_chart, row_table
from deckodds.core.cards import Deck
from deckodds.core.number import Number
from deckodds.core.result import Assumption, Column, Result
from deckodds.core.sampled import difference


def side_by_side(
    request: DrawRequest, context: Context, setting: Setting, other_deck: Deck | None
) -> Result:
    """The answer is the first goal's."""
    effort = request.effort(context)
    indexes = [tagged_index(deck, request) for deck in (setting.deck, other_deck) if deck]

    def bound(name: str, deck: int = 0) -> DrawQuestion:
        asked = replace(request, goal=f'"{name}"')
        return DrawQuestion(asked, indexes[deck], setting.game, context.goals)

    questions = {name: bound(name) for name in context.goals}
    tables = [question.rows for question in questions.values()]
    if any(rows != tables[0] for rows in tables):
        # Left to themselves, goals with deadlines would each have rows of their own.
        turns = [turn for rows in tables for turn in rows.values]
        request = replace(request, turn=range(min(turns), max(turns) + 1))
        questions = {name: bound(name) for name in context.goals}
    rows = next(iter(questions.values())).rows
    columns: dict[Column, list[Number | None]] = {}
    figures, assumptions = {}, []
    for name, question in questions.items():
        chances = question.chances(evaluator := question.evaluator(effort))
        columns[Column(name, name)] = chances
        figures[name] = last(chances, f"{name}, {question.when()}")
        if other_deck:
            theirs = other_chances(question, evaluator, bound(name, 1))
            columns[Column(f"{name}_difference", "Change")] = list(map(difference, chances, theirs))
        reading = question.assumptions()[0].text.removeprefix("Goal: ")
        assumptions.append(Assumption("goal", context.goals[name], f"{name}: {reading}"))
    assumptions += [a for question in questions.values() for a in question.assumptions()[1:]]
    if other_deck:
        setting = with_differences(setting, indexes[0], indexes[1], bool(request.tag))
    title = setting.deck.title or "Goals"
    return Result(
        title,
        figures.pop(next(iter(figures))),
        figures,
        row_table(rows, columns),
        charts=(row_chart(title, rows, columns),),
        assumptions=tuple(dict.fromkeys([*setting.assumptions, *assumptions])),
        warnings=tuple(dict.fromkeys([*setting.warnings, *indexes[0].warnings, *effort.warnings])),
    )
