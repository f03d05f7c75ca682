"""Two reports side by side: two decks', or one deck's going first and going second."""

from collections.abc import Mapping
from dataclasses import replace

from deckodds.commands.report.findings import Finding, Report
from deckodds.commands.report.tables import as_result, in_order
from deckodds.commands.shared.deck import Setting
from deckodds.commands.shared.seats import SEATS, both_assumptions, mean
from deckodds.core.chart import Chart
from deckodds.core.errors import DeckOddsError
from deckodds.core.names import identity
from deckodds.core.number import Number
from deckodds.core.result import Cell, Column, Result, Table
from deckodds.core.sampled import difference


def two_decks(ours: Report, theirs: Report, setting: Setting, heading: str) -> Result:
    result, findings = as_result(ours, setting), in_order(ours.findings)
    figures = {}
    if versus := counterpart(findings[0], theirs):
        figures["versus"] = replace(versus, label=heading)
        if gain := difference(findings[0].value, versus):
            figures["difference"] = replace(gain, label="Difference")
    other = as_result(theirs, setting).tables["findings"]
    # The other deck of a swap is in no file, so no command line could name it.
    kept = tuple(column for column in other.columns if column.key not in ("command", "question"))
    rows = ([row[column.key] for column in kept] for row in other)
    other = replace(other.of(f"Findings: {heading.lower()}", kept, rows), folded=other.folded)
    tables = {
        "side_by_side": side_by_side(ours, theirs, findings, heading),
        "cards_that_differ": cards_that_differ(ours, theirs, heading),
        "findings": result.tables["findings"],
        "versus_findings": other,
    }
    chart = Chart("Side by side", "bar", "side_by_side", "finding", ("value", "versus"))
    more = (f"{heading}: {text}" for text in theirs.warnings if text not in ours.warnings)
    warnings = (*result.warnings, *more)
    return replace(result, figures=figures, tables=tables, charts=(chart,), warnings=warnings)


def two_seats(first: Report, second: Report, setting: Setting) -> Result:
    """The answer is the mean of the first finding that both seats have."""
    ours, theirs = as_result(first, setting), as_result(second, setting)
    later = {finding.label: finding.value for finding in second.findings}
    rows = [
        (each.label, each.value, later[each.label], mean(each.value, later[each.label]))
        for each in in_order(first.findings)
        if each.label in later
    ]
    label, *seats, middle = rows[0]
    columns = Column("finding", "Finding"), *(Column(*seat) for seat in SEATS.items())
    tables = {"side_by_side": Table.of("Side by side", (*columns, Column("mean", "Mean")), rows)}
    tables["findings"] = replace(ours.tables["findings"], title="Findings, going first")
    tables["findings_second"] = replace(theirs.tables["findings"], title="Findings, going second")
    return Result(
        ours.title,
        replace(middle, label=f"{label}, mean of both seats"),
        {key: replace(n, label=SEATS[key]) for key, n in zip(SEATS, seats, strict=True)},
        tables,
        charts=(Chart("Side by side", "bar", "side_by_side", "finding", tuple(SEATS)),),
        assumptions=both_assumptions(ours.assumptions, theirs.assumptions),
        warnings=tuple(dict.fromkeys([*ours.warnings, *theirs.warnings])),
    )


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
