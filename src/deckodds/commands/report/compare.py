"""`--swap` and `--versus`: two decks' reports side by side."""

from collections.abc import Mapping

from deckodds.commands.report.findings import Finding, Report
from deckodds.core.errors import DeckOddsError
from deckodds.core.names import identity
from deckodds.core.number import Number
from deckodds.core.result import Cell, Column, Table
from deckodds.core.sampled import difference


def counterpart(finding: Finding, other: Report) -> Number | None:
    """The other report's finding of the same name, or else the same question's answer there."""
    for theirs in other.findings:
        if theirs.label == finding.label:
            return theirs.value
    try:
        return other.chance(finding.question) if finding.question.is_about_the_deck else None
    except DeckOddsError:
        return None


def side_by_side(ours: Report, theirs: Report, findings: list[Finding], heading: str) -> Table:
    """A row for each finding of either deck."""
    pairs = {f.label: (f.value, counterpart(f, theirs)) for f in findings}
    only_theirs = [f for f in theirs.findings if f.label not in pairs]
    rows: list[tuple[Cell, ...]] = [
        (label, first, second, difference(first, second))
        for label, (first, second) in (
            *pairs.items(),
            *((f.label, (counterpart(f, ours), f.value)) for f in only_theirs),
        )
    ]
    columns = Column("finding", "Finding"), Column("value", "This deck"), Column("versus", heading)
    return Table.of("Side by side", (*columns, Column("difference", "Difference")), rows)


def cards_that_differ(ours: Report, theirs: Report, heading: str) -> Table:
    first, second = _copies(ours), _copies(theirs)
    names = {key: name for key, (name, _) in {**second, **first}.items()}
    rows: list[tuple[Cell, ...]] = [
        (name, *(each[key][1] if key in each else 0 for each in (first, second)))
        for key, name in names.items()
    ]
    columns = Column("card", "Card"), Column("copies", "This deck"), Column("versus", heading)
    differing = sorted((row for row in rows if row[1] != row[2]), key=lambda row: str(row[0]))
    return Table.of("The cards that differ", columns, differing)


def _copies(report: Report) -> Mapping[str, tuple[str, int]]:
    deck = report.index.deck
    entries = (*deck.zones.get("commander", ()), *report.entries())
    found = {identity(card.name): (card.name, copies) for card, copies in entries}
    return found | {"": ("other", deck.blanks)}
