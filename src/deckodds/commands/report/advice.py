"""Measures a change to the deck, and advises it only if the gain is real."""

from collections.abc import Sequence
from typing import NamedTuple

from deckodds.commands.report.asking import Question, question
from deckodds.commands.report.findings import Advice, Finding, Report, spoken
from deckodds.core.number import Number

# A smaller gain is not worth a change, even where it is exact.
_SMALLEST_GAIN = 0.005
# Of the gain, where the two are chances of a kind. A closer trade is a matter of taste.
_LARGEST_COST = 2 / 3
# A deck this much larger than the usual one is so on purpose, as with Yorion or Renathal.
_LARGE_ON_PURPOSE = 9


class Measure(NamedTuple):
    """A chance that a change may move. `is_bad` says that less of it is better."""

    label: str
    question: Question
    is_bad: bool = False

    @classmethod
    def of(cls, finding: Finding) -> "Measure":
        return cls(finding.label, finding.question, finding.at_most is not None)


class Change(NamedTuple):
    """What a swap does to one measure."""

    measure: Measure
    before: Number
    after: Number
    difference: Number

    @property
    def gain(self) -> float:
        return -self.difference.value if self.measure.is_bad else self.difference.value

    @property
    def is_beyond_noise(self) -> bool:
        low, high = self.difference.low, self.difference.high
        return bool(self.difference.value) if low is None or high is None else low * high > 0

    @property
    def is_worth_it(self) -> bool:
        return self.is_beyond_noise and self.gain >= _SMALLEST_GAIN

    def __str__(self) -> str:
        before, after = (spoken(n).removeprefix("at least ") for n in (self.before, self.after))
        return (
            f"{self.measure.label[0].lower()}{self.measure.label[1:]} goes from {before} to {after}"
        )


def measured(report: Report, swaps: Sequence[str], measure: Measure) -> Change | None:
    """None where the two chances are only bounds, which have no difference."""
    result = report.ask(measure.question.but(swap=list(swaps)))
    if "difference" not in result.figures:
        return None
    return Change(measure, result.answer, result.figures["versus"], result.figures["difference"])


def advise(
    report: Report,
    text: str,
    swaps: Sequence[str],
    helps: Measure,
    hurts: Sequence[Measure] = (),
    unmeasured: str = "",
    *,
    must_outweigh: bool = False,
) -> bool:
    """Advise a swap if it helps. `unmeasured` is a cost that no chance can show.

    Where the gain and the cost are chances of a kind, the gain `must_outweigh` the cost.
    """
    gain = measured(report, swaps, helps)
    if gain is None or not gain.is_worth_it:
        return False
    changes = [change for each in hurts if (change := measured(report, swaps, each))]
    losses = [change for change in changes if change.gain < 0]
    cost = min(losses, key=lambda change: change.gain, default=None)
    if must_outweigh and cost and -cost.gain > _LARGEST_COST * gain.gain:
        return False
    costs = [str(cost)] if cost else []
    costs += [unmeasured] if unmeasured else []
    report.advice.append(
        Advice(
            f"{text}. Gain: {gain}. Cost: {'; '.join(costs) or 'none was found'}.",
            tuple(swaps),
            gain.difference,
            cost.difference if cost else None,
            helps.question.but(swap=list(swaps)),
        )
    )
    return True


def advise_on_size(report: Report, copies: int, what: str, turn: int) -> None:
    """40 cards for 42, measured on the chance of drawing one of so many `copies`."""
    usual, size = report.game.deck_size, report.size
    is_fixed = size in report.game.deck_sizes or not report.game.allows(size)
    if size <= usual or is_fixed or (size > usual + _LARGE_ON_PURPOSE and usual > 40):
        return
    asked = report.sketch(f"{copies} wanted", "wanted", turn=turn, second=report.second)
    asked = question("tune", **asked.flags, vary=[f"size={usual}-{size}"])
    result = report.ask(asked)
    before, after = result.figures["current"], result.answer
    gain = result.figures.get("difference")
    when = f"by turn {turn}" if turn else "in the opening hand"
    if gain and gain.value >= _SMALLEST_GAIN:
        text = (
            f"Play {usual} cards, not {size}. Gain: {what} {when} goes from {before} to {after}. "
            "Cost: the cards that you cut."
        )
        report.advice.append(Advice(text, (), gain, None, asked))
    else:
        report.not_advised.append(
            f"{usual} cards for {size}: {what} {when} would only go from {before} to {after}."
        )
