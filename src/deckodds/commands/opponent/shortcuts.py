"""`--formula` and `--compare`: the exact closed forms, and two shortcuts that players use."""

from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from flint import fmpq, fmpq_poly

from deckodds.commands.opponent.tables import Line, Reader, with_table
from deckodds.core import limits
from deckodds.core.algebra import factored, from_flint, to_flint
from deckodds.core.errors import InputError, LimitError
from deckodds.core.number import exactly
from deckodds.core.result import Assumption, Cell, Column, Note, Result, Table
from deckodds.draws.opponent.replay import Replay
from deckodds.draws.opponent.story import Deal


def with_formulas(reader: Reader, result: Result, lines: list[Line]) -> Result:
    polynomial, span = _closed_form(reader, reader.replay)
    later = ", with no further evidence" if reader.story.events else ""
    notes = {"formula": Note(f"Closed form in x cards seen, {span}{later}", factored(polynomial))}
    if lines:
        forms = [(line.name, *_closed_form(reader, line.replay)) for line in lines]
        text = "\n".join(f"{name}, x {span}: {factored(form)}" for name, form, span in forms)
        notes["sweep_formulas"] = Note("Closed form of each line", text)
    return replace(result, notes={**result.notes, **notes})


def with_shortcuts(reader: Reader, result: Result) -> Result:
    question, story = reader.question, reader.story
    if question.request.mulligans_taken is not None:
        raise InputError("the shortcuts are for cards tossed, not whole hands", "drop --compare")
    size, tossed = question.index.deck.size, question.request.tossed or 0
    plain = story._replace(opening=Deal(), events=(), set_aside=0)
    no_mulligan, _ = _closed_form(reader, Replay(plain, reader.budget))
    x = fmpq_poly([0, 1])
    extra = (size - x) * fmpq(tossed, size - story.dealt) if tossed else fmpq_poly([])
    shortcuts = {
        "Extra cards": no_mulligan(x + extra),
        "Mental rule": (x + fmpq(tossed, 2)) / size,
    }
    exact = result.answer.exact
    assert exact is not None
    rows: list[tuple[Cell, ...]] = [("Exact", exactly(exact), None)]
    for name, polynomial in shortcuts.items():
        value = polynomial(question.now.seen)
        chance = min(max(from_flint(value), Fraction(0)), Fraction(1))
        rows.append((name, exactly(chance), exactly(chance - exact, "difference")))
    columns = (Column("method", "Method"), Column("chance", "Chance"), Column("error", "Error"))
    result = with_table(result, "shortcuts", Table.of("Two popular shortcuts", columns, rows))
    how = (
        "With x seen, k tossed of s and N in the deck, the extra-cards shortcut is the chance "
        "with no mulligan at x + k(N-x)/(N-s) cards, and the mental rule is (x + k/2)/N. "
        "Both are held to 0-100%, and know no other evidence"
    )
    notes = dict(result.notes)
    if question.request.formula:
        text = "\n".join(f"{name}: {factored(form)}" for name, form in shortcuts.items())
        notes["shortcut_formulas"] = Note("Closed forms of the shortcuts", text)
    assumptions = (*result.assumptions, Assumption("shortcuts", None, how))
    return replace(result, notes=notes, assumptions=assumptions)


def _closed_form(reader: Reader, replay: Replay) -> tuple[fmpq_poly, str]:
    """The chance after the last evidence, and the cards seen for which it holds.

    Each copy of the goal's cards adds at most one to its degree, so that many values and one more
    settle it.
    """
    story = replay.story
    degree = reader.question.index.size(story.pieces)
    if degree > limits.DEGREE:
        raise LimitError(
            f"the closed form may have degree {degree}, past the limit of {limits.DEGREE}",
            "ask about fewer cards, or drop --formula and --compare",
        )
    first = story.events[-1].when.seen if story.events else story.dealt
    belief = replay.at(first)
    last = first + belief.room()
    first = min(last, first + max(len(zones.top) for zones in belief.states))
    values = [reader.chance(replay.at(x)) for x in range(first, min(last, first + degree) + 1)]
    steps = [to_flint(value) for value in values]
    # Newton's forward differences.
    total, choose = fmpq_poly([]), fmpq_poly([1])
    for n in range(len(values)):
        total += choose * steps[0]
        choose *= fmpq_poly([-first - n, 1]) / (n + 1)
        steps = [after - before for before, after in pairwise(steps)]
    return total, f"from {first} to {last}"
