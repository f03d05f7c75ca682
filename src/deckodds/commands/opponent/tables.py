"""The chance, and the tables that show what it rests on."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from deckodds.commands.opponent.question import MOST_SEEN, OpponentQuestion
from deckodds.commands.shared.tables import row_chart, row_table
from deckodds.core.budget import Budget, OverBudget
from deckodds.core.chart import Chart
from deckodds.core.errors import InputError
from deckodds.core.number import Number, exactly
from deckodds.core.result import Assumption, Cell, Column, Result, Table
from deckodds.draws.opponent.asking import Asker
from deckodds.draws.opponent.belief import Belief
from deckodds.draws.opponent.replay import Replay
from deckodds.draws.opponent.story import Leave, Story, Style, Swap
from deckodds.game import counts
from deckodds.game.goal import AtLeast, Condition

_KEEP_RATES = tuple(Fraction(n, 100) for n in (0, 25, 50, 75, 99))
_STYLES: tuple[Style, ...] = ("holding", "random")
# Each breakdown may use this part of the budget that is left, so that the next one has some.
_SHARE = 0.3
_CHANCE = Column("chance", "Chance")


class Reader:
    """Answers one question, and the same question about other opponents."""

    def __init__(self, question: OpponentQuestion) -> None:
        self.question = question
        self.story = question.story
        self.budget = Budget(question.request.budget)
        self.asker = Asker(self.story.classes, self.budget)
        self.replay = Replay(self.story, self.budget)
        if not self.replay.possible:
            raise question.mulligan.impossible()
        self.belief = self.replay.at(question.now.seen)

    def chance(self, belief: Belief) -> Fraction:
        return self.asker.chances(belief, [self.story.goal])[0]

    @cached_property
    def before(self) -> Belief:
        """Now, had nothing been seen of them."""
        plain = self.story._replace(opening=self.question.mulligan.plain, events=())
        if plain == self.story:
            return self.belief
        return Replay(plain, self.budget).at(self.question.now.seen)

    def of_another(self, story: Story) -> Number | None:
        """None where such an opponent cannot have done what was seen."""
        replay = self.replay if story == self.story else Replay(story, self.budget)
        return self.after(replay) if replay.possible else None

    def after(self, replay: Replay, events: int | None = None) -> Number | None:
        try:
            return exactly(self.chance(replay.at(self.question.now.seen, events)))
        except InputError:
            return None

    def with_extras(self, result: Result, *extras: Callable[["Reader", Result], Result]) -> Result:
        for extra in extras:
            try:
                with self.budget.share(_SHARE):
                    result = extra(self, result)
            except OverBudget:
                warning = "Some tables are left out: they need a larger --budget."
                result = replace(result, warnings=(*result.warnings, warning))
        return result


def for_goal(reader: Reader) -> Result:
    question = reader.question
    title = str(question.request.goal)
    label = f"Chance that they hold it {question.when}"
    result = Result(title, exactly(reader.chance(reader.belief), label=label))
    if len(question.moments) > 1:
        chances = []
        for moment in question.moments:
            due = sum(moment.reaches(event.when) for event in reader.story.events)
            chances.append(exactly(reader.chance(reader.replay.at(moment.seen, due))))
        columns = {Column("chance", "Chance", detail=True): chances}
        chart = row_chart(title, question.rows, columns)
        result = replace(result, tables=row_table(question.rows, columns), charts=(chart,))
    return result


def with_table(result: Result, key: str, table: Table, chart: Chart | None = None) -> Result:
    charts = (*result.charts, chart) if chart else result.charts
    return replace(result, tables={**result.tables, key: table}, charts=charts)


def _by_evidence(reader: Reader, result: Result) -> Result:
    mulligan, events = reader.question.mulligan, reader.story.events
    # With no evidence the table has one row, which is worth showing only for want of any other.
    if not (mulligan.label or events) and (result.charts or len(reader.question.pieces) > 1):
        return result
    before = exactly(reader.chance(reader.before), label="Before any evidence")
    steps: list[tuple[str, Number | None]] = [(before.label, before)]
    if mulligan.label:
        steps.append((mulligan.label, reader.after(reader.replay, 0)))
    steps += [(event.label, reader.after(reader.replay, n)) for n, event in enumerate(events, 1)]
    rows: list[tuple[Cell, ...]] = []
    earlier = None
    for label, chance in steps:
        now = chance.exact if chance else None
        moved = None if now is None or earlier is None else exactly(now - earlier, "difference")
        rows.append((label, chance, moved))
        earlier = now
    columns = (Column("evidence", "Evidence"), _CHANCE, Column("change", "Change"))
    table = Table.of("How each piece of evidence moved it", columns, rows)
    chart = Chart(result.title, "bar", "by_evidence", "evidence", ("chance",))
    result = replace(result, figures={**result.figures, "before_evidence": before})
    return with_table(result, "by_evidence", table, chart)


def _next_draw(reader: Reader, result: Result) -> Result:
    if not reader.belief.room():
        return result
    chance = exactly(reader.chance(reader.belief.draw(1)), label="After their next draw")
    return replace(result, figures={**result.figures, "next_draw": chance})


def _by_piece(reader: Reader, result: Result) -> Result:
    pieces = reader.question.pieces
    if len(pieces) < 2:
        return result
    chances = map(exactly, reader.asker.chances(reader.belief, list(pieces.values())))
    rows = zip(pieces, chances, strict=True)
    table = Table.of("Each piece on its own", (Column("piece", "Piece"), _CHANCE), rows)
    chart = Chart(table.title, "bar", "by_piece", "piece", ("chance",))
    return with_table(result, "by_piece", table, None if result.charts else chart)


def _by_play_style(reader: Reader, result: Result) -> Result:
    story = reader.story
    if not any(isinstance(event, Leave) and event.chosen for event in story.events):
        return result
    rows = [(style, reader.of_another(story._replace(style=style))) for style in _STYLES]
    table = Table.of("By play style", (Column("play_style", "Style"), _CHANCE), rows)
    return with_table(result, "by_play_style", table)


def _by_keep_rate(reader: Reader, result: Result) -> Result:
    story, opening = reader.story, reader.story.opening
    if not isinstance(opening, Swap):
        return result
    rows = [
        (exactly(rate), reader.of_another(story._replace(opening=opening._replace(other=rate))))
        for rate in sorted({*_KEEP_RATES, opening.other})
    ]
    columns = (Column("keeps_other", "Other cards kept"), _CHANCE)
    table = Table.of("By how often they keep their other cards", columns, rows)
    return with_table(result, "by_keep_rate", table)


BREAKDOWNS = (_by_evidence, _next_draw, _by_piece, _by_play_style, _by_keep_rate)


def ranking(reader: Reader) -> Result:
    question, belief = reader.question, reader.belief
    index, classes = question.index, reader.story.classes
    numbers = [number for number in range(len(index.cards)) if index.copies[number]]
    if not numbers:
        raise InputError("the list names no card to rank", "list their cards")
    held: list[Condition] = [AtLeast(1, 1 << number) for number in numbers]
    now, before = (reader.asker.chances(view, held) for view in (belief, reader.before))
    rows = [
        (
            index.cards[numbers[n]].name,
            counts.held(belief.left, classes.of_card[numbers[n]]),
            exactly(now[n]),
            exactly(before[n]),
        )
        for n in sorted(range(len(numbers)), key=lambda n: -now[n])
    ]
    columns = (
        Column("card", "Card"),
        Column("unseen", "Copies unseen"),
        Column("chance", "In hand"),
        Column("before_evidence", "Before any evidence"),
    )
    title = f"Their hand {question.when}" if question.now.turn != 0 else "Their opening hand"
    tied = now.count(max(now)) - 1
    label = f"Likeliest, {rows[0][0]}"
    if tied:
        label += f" (and {tied} more as likely)"
    return Result(
        title,
        exactly(max(now), label=label),
        tables={"by_card": Table.of("Every card, the likeliest first", columns, rows)},
        charts=(Chart(title, "bar", "by_card", "card", ("chance",), "Chance that it is in hand"),),
    )


class Line(NamedTuple):
    """One line of `--sweep`: the chance by cards seen, for one number of cards tossed."""

    seat: str
    tossed: int
    replay: Replay

    @property
    def name(self) -> str:
        return f"{self.tossed} tossed, going {self.seat}"


def lines_of(reader: Reader) -> list[Line]:
    """Every toss that this opponent can make. Seats that are dealt alike need only one set."""
    mulligan = reader.question.mulligan
    differ = mulligan.rounds(False) != mulligan.rounds(True)
    lines = []
    for second in (False, True) if differ else (reader.question.request.second,):
        for tossed in mulligan.rounds(second)[0].back:
            story = reader.story._replace(opening=mulligan.tossing(tossed, second), events=())
            replay = Replay(story, reader.budget)
            if replay.possible:
                lines.append(Line("second" if second else "first", tossed, replay))
    return lines


def with_sweep(reader: Reader, result: Result, lines: list[Line]) -> Result:
    spans = []
    for line in lines:
        dealt = line.replay.story.dealt
        spans.append(range(dealt, min(MOST_SEEN, dealt + line.replay.at(dealt).room()) + 1))
    rows: list[list[Cell]] = [
        [seen]
        + [
            exactly(reader.chance(line.replay.at(seen))) if seen in span else None
            for line, span in zip(lines, spans, strict=True)
        ]
        for seen in range(min(span.start for span in spans), max(span.stop for span in spans))
    ]
    columns = [Column(f"{s}_{tossed}", f"{s.capitalize()}, {tossed}") for s, tossed, _ in lines]
    title = "By cards seen, for each seat and number tossed"
    table = Table.of(title, (Column("seen", "Cards seen"), *columns), rows)
    chart = Chart(
        result.title,
        "line",
        "sweep",
        "seen",
        tuple(column.key for column in columns),
        names=tuple(line.name for line in lines),
        looks=tuple((line.tossed, line.seat == "first") for line in lines),
    )
    assumption = Assumption(
        "sweep", None, "The sweep reads the mulligan alone, and no other evidence"
    )
    return replace(
        result,
        tables={"sweep": table, **result.tables},
        charts=(chart, *result.charts),
        assumptions=(*result.assumptions, assumption),
    )
