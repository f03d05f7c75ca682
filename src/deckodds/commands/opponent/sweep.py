"""`--sweep`: the chance by cards seen, for each number of cards tossed."""

from dataclasses import replace
from typing import NamedTuple

from deckodds.commands.opponent.question import MOST_SEEN
from deckodds.commands.opponent.tables import Reader
from deckodds.core.chart import Chart
from deckodds.core.number import exactly
from deckodds.core.result import Assumption, Cell, Column, Result, Table
from deckodds.draws.opponent.replay import Replay


class Line(NamedTuple):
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
            if (replay := Replay(story, reader.budget)).possible:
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
    said = Assumption("sweep", None, "The sweep reads the mulligan alone, and no other evidence")
    return replace(
        result,
        tables={"sweep": table, **result.tables},
        charts=(chart, *result.charts),
        assumptions=(*result.assumptions, said),
    )
