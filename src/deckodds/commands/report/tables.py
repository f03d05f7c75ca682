"""A report as a result, with the weakest point on top."""

from dataclasses import replace

from deckodds.commands.report.findings import Finding, Report
from deckodds.commands.shared.deck import Setting
from deckodds.core.result import Column, Note, Result, Table

_FINDINGS = (
    Column("topic", "Topic"),
    Column("verdict", ""),
    Column("text", "Finding"),
    Column("value", "Value"),
    Column("weak", "Weak"),
    Column("label", "Chance of"),
    Column("command", "Command"),
    Column("question", "Question"),
)
_ADVICE = (
    Column("text", "Change"),
    Column("gain", "Gain"),
    Column("cost", "Cost"),
    Column("swap", "Swap"),
    Column("command", "Command"),
    Column("question", "Question"),
)
_MOST_ADVICE = 4
_LAST_TABLES = ("by_tag", "by_copies", "not_understood")
# What says least about this deck in particular comes last.
_PLACES = {"Commander": -1, "Evolution": -1, "Card types": 1, "Copies": 2}


def in_order(findings: list[Finding]) -> list[Finding]:
    """The weak ones, worst first, or else the nearest to being weak. Then the rest as found."""
    topics = [finding.topic for finding in findings]
    findings = sorted(findings, key=lambda f: (_PLACES.get(f.topic, 0), topics.index(f.topic)))
    judged = [finding for finding in findings if finding.shortfall is not None]
    weak = sorted((each for each in judged if each.is_weak), key=lambda f: -(f.shortfall or 0))
    telling = [finding for finding in judged if _PLACES.get(finding.topic, 0) <= 0]
    first = weak or sorted(telling, key=lambda finding: -finding.nearness)[:1]
    return first + [finding for finding in findings if finding not in first]


def as_result(report: Report, setting: Setting) -> Result:
    findings, asker = in_order(report.findings), report.asker
    rows = [
        (
            *(each.topic, "weak" if each.is_weak else None, each.text),
            *(each.value, each.is_weak, each.label),
            *(asker.command_line(each.question), asker.as_json(each.question)),
        )
        for each in findings
    ]
    table = Table.of("Findings", _FINDINGS, rows)
    tables = {"findings": replace(table, folded=tuple(column.key for column in _FINDINGS[3:]))}
    if report.advice:
        tables["advice"] = _advice(report)
    notes = {}
    if report.asks:
        notes["ask"] = Note("Tell the report more", "\n".join(report.asks))
    if report.not_advised:
        notes["not_advised"] = Note("Tried, and not advised", "\n".join(report.not_advised))
    about_cards = (each for each in report.index.matches.values() if each.key != "match")
    return Result(
        f"Report on {setting.deck.title}" if setting.deck.title else "Report",
        replace(findings[0].value, label=_headline(findings[0])),
        tables=tables | {key: report.tables[key] for key in sorted(report.tables, key=_place)},
        notes=notes,
        charts=tuple(sorted(report.charts, key=lambda chart: _place(chart.table))),
        assumptions=tuple(dict.fromkeys([*setting.assumptions, *report.assumptions, *about_cards])),
        warnings=tuple(dict.fromkeys([*setting.warnings, *report.warnings])),
    )


def _place(table: str) -> int:
    """The tables that every game has come after a game's own."""
    return _LAST_TABLES.index(table) if table in _LAST_TABLES else -1


def _headline(first: Finding) -> str:
    if first.is_weak:
        return f"Weakest point. {first.label}"
    return (
        first.label
        if first.shortfall is None
        else f"No weak point found. Nearest to one: {first.label[0].lower()}{first.label[1:]}"
    )


def _advice(report: Report) -> Table:
    best = sorted(report.advice, key=lambda advice: -abs(advice.gain.value))[:_MOST_ADVICE]
    rows = [
        (
            *(each.text, each.gain, each.cost, "\n".join(each.swaps) or None),
            *(report.asker.command_line(each.question), report.asker.as_json(each.question)),
        )
        for each in best
    ]
    table = Table.of("What to change", _ADVICE, rows)
    return replace(table, folded=tuple(column.key for column in _ADVICE[1:]))
