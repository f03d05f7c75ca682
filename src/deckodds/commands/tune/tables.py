"""With `--vary`: the result, which says what is proven and what is only the best found."""

from dataclasses import replace
from typing import Any

from deckodds.commands.tune.candidates import Split
from deckodds.commands.tune.counts import Counts, amount, is_floor
from deckodds.commands.tune.search import Search
from deckodds.core.chart import Chart
from deckodds.core.digits import counted
from deckodds.core.number import Number, exactly
from deckodds.core.result import Assumption, Cell, Column, Result, Table
from deckodds.core.sampled import difference

_RUNNERS_UP = 10


def counts_result(counts: Counts, title: str) -> Result:
    candidates, search, best = counts.candidates, counts.search, counts.best
    when, chance = search.question().when(), counts.chances[best]
    proven = counts.unbeaten() and is_floor(chance)
    assumed = [_proof(counts, proven), *_skipped(counts)]
    again = search.score_again(candidates.split_up(best)) if chance.trials else None
    if again:
        chance = again
        text = "The chosen deck is simulated again, as the best of many runs tends to be lucky"
        assumed.append(Assumption("simulated_again", True, text))
    figures = {} if counts.reached else search.seats(candidates.split_up(best))
    if counts.reached:
        answer = _fewest(counts, when)
        figures["chance"] = replace(chance, label=f"With {counts.in_words(best)}")
    else:
        label = f"Best{'' if proven else ' found'} {when}, with {counts.in_words(best)}"
        bound = "lower" if not proven and is_floor(chance) else chance.bound
        answer = replace(chance, label=label, bound=bound)
    if counts.target is not None:
        assumed.append(_reach(counts, answer))
    now = counts.chances.get(counts.now)
    if now is None or now.trials:
        now = search.score_again(candidates.copies) or now
    if now:
        figures["current"] = replace(now, label=f"As it stands, with {counts.in_words(counts.now)}")
        # Two fresh runs share their seed, so only the player's games give an honest interval.
        gain = difference(now, chance)
        if best != counts.now and gain and (not gain.trials or chance._games):
            figures["difference"] = replace(gain, label="Difference")
    if candidates.sizes and len(best) == 1:
        tables = {"by_size": _by_count(counts, now, Column("size", "Size"), "Cards in the deck")}
        chart = Chart(title, "line", "by_size", "size", ("chance",), x_label="Cards in the deck")
    elif len(best) == 1:
        copies = Column("copies", "Copies")
        tables = {"by_copies": _by_count(counts, now, copies, _copies_of(counts))}
        chart = Chart(title, "line", "by_copies", "copies", ("chance",), x_label=_copies_of(counts))
    else:
        tables = {"splits": _splits(counts), "best_by_copies": _profiles(counts)}
        lines = tuple(column.key for column in _varied(counts))
        chart = Chart(title, "line", "best_by_copies", "copies", lines, "Best chance")
    return Result(title, answer, figures, tables, charts=(chart,), assumptions=tuple(assumed))


def why_unproven(search: Search[Any], untried: int, tried: str) -> str:
    """The reason in words, which is also given as a warning if the search was cut short."""
    if untried:
        how = "was stopped" if search.effort.stopped else "needs a larger --budget to try them all"
        search.effort.warn(f"Only {tried} were tried: the search {how}.")
        return f"only {tried} were tried"
    if all(score.chance is None or not score.chance.trials for score in search.scores.values()):
        return "some chances are only bounds"
    return "chances are simulated, so close ones may be in the wrong order"


def _proof(counts: Counts, proven: bool) -> Assumption:
    search = counts.search
    tried = f"{len(search.scores):,} of {_so_many(counts, search.count)}"
    if not proven:
        why = why_unproven(search, counts.untried(counts.could_beat_best()), tried)
        return Assumption("proven", False, f"Not proven, only the best found: {why}")
    if counts.reached:
        if counts.untried(counts.splits):
            search.effort.warn(f"The table is from {tried}: all need a larger --budget.")
        better = "larger deck" if counts.candidates.sizes else "smaller number"
        text = f"no {better} in the range reaches the chance"
        return Assumption("proven", True, f"Proven: {text}")
    text = f"Proven best of {_so_many(counts, len(counts.chances))}: each was worked out exactly"
    top = amount(counts.chances[counts.best])
    ties = sum(amount(chance) == top for chance in counts.chances.values()) - 1
    if ties:
        text += f". It ties with {ties:,} more, and is the smallest change"
    return Assumption("proven", True, text)


def _so_many(counts: Counts, count: int) -> str:
    noun = "split" if len(counts.now) > 1 else "count"
    if count > 10**15:
        return f"some 10^{len(str(count)) - 1} {noun}s"
    return counted(count, noun)


def _skipped(counts: Counts) -> list[Assumption]:
    assumed = []
    if counts.too_large:
        room = counts.room
        why = "too few cards can be cut" if counts.candidates.sizes else f"only {room} copies fit"
        text = f"Skipped, as {why}: {_so_many(counts, counts.too_large)}"
        assumed.append(Assumption("room", room, text))
    faults = {split: v.fault for split, v in counts.search.scores.items() if v.fault}
    if faults:
        first = min(faults)
        text = f"with {counts.in_words(first)}, {faults[first].message}"
        skipped = (
            f"Skipped, as the question does not apply: {_so_many(counts, len(faults))}; {text}"
        )
        assumed.append(Assumption("skipped", len(faults), skipped))
    return assumed


def _target(counts: Counts) -> str:
    assert counts.target is not None
    return f"{float(counts.target * 100):.15g}%"


def _reach(counts: Counts, answer: Number) -> Assumption:
    if counts.reached:
        return Assumption("reached", True, f"Wanted: a chance of {_target(counts)} or more")
    kind = "split" if len(counts.now) > 1 else "count"
    kind += " that fits the range" if counts.unbeaten() else " was found that"
    best = f"the best is {replace(answer, bound=counts.chances[counts.best].bound)}"
    counts.search.effort.warn(
        f"No {kind} reaches {_target(counts)}: {best}, with {counts.in_words(counts.best)}."
    )
    return Assumption(
        "reached", False, f"Wanted: a chance of {_target(counts)} or more, not reached"
    )


def _copies_of(counts: Counts) -> str:
    return f"Copies of {counts.candidates.slots[0].name}"


def _fewest(counts: Counts, when: str) -> Number:
    """A count that rests on trials or bounds is itself simulated, or a bound."""
    candidates, wanted = counts.candidates, f"for {_target(counts)} {when}"
    if candidates.sizes:
        (size,) = candidates.shown(counts.best)
        count = exactly(size, "count", "cards", f"The largest deck {wanted}")
    else:
        what = f"of {candidates.slots[0].name}" if len(counts.now) == 1 else "in all"
        count = exactly(sum(counts.best), "count", label=f"Fewest copies {what} {wanted}")
    chance, unbeaten = counts.chances[counts.best], counts.unbeaten()
    if is_floor(chance):
        return replace(count, bound=None if unbeaten else "lower" if candidates.sizes else "upper")
    if unbeaten and chance.bound == "upper":
        return replace(count, bound="upper" if candidates.sizes else "lower")
    if chance.trials:
        return replace(
            count, exact=None, method="simulated", trials=chance.trials, seed=chance.seed
        )
    return replace(count, exact=None, method="numeric")


def _varied(counts: Counts) -> list[Column]:
    return [Column(f"vary_{n}", slot.name) for n, slot in enumerate(counts.candidates.slots, 1)]


def _make_up(counts: Counts, split: Split) -> Cell:
    return counts.candidates.make_up(counts.candidates.split_up(split))


def _by_count(counts: Counts, now: Number | None, count: Column, title: str) -> Table:
    shown = counts.candidates.shown
    if now and now._games:
        # The search played every count on the same shuffles.
        now = counts.chances.get(counts.now, now)
    columns = (
        count,
        Column("chance", "Chance", detail=True),
        Column("difference", "Difference"),
        Column("cards", "Cards"),
    )
    rows = [
        (
            *shown(split),
            chance,
            None if split == counts.now else difference(now, chance),
            _make_up(counts, split),
        )
        for split, chance in sorted(counts.chances.items(), key=lambda item: shown(item[0]))
    ]
    return Table.of(title, columns, rows)


def _splits(counts: Counts) -> Table:
    rest = Column("against", counts.candidates.rest.name)
    size = [Column("size", "Size")] if counts.candidates.sizes else []
    columns = (
        *_varied(counts),
        *size,
        rest,
        Column("chance", "Chance", True),
        Column("cards", "Cards"),
    )
    rows = [
        (
            *counts.candidates.shown(split),
            counts.room - sum(split),
            counts.chances[split],
            _make_up(counts, split),
        )
        for split in counts.ranked[:_RUNNERS_UP]
    ]
    return Table.of(f"The {'smallest' if counts.reached else 'best'} splits", columns, rows)


def _profiles(counts: Counts) -> Table:
    """For each card, the best that can be had with each number of its copies."""
    best: list[dict[int, Number]] = [{} for _ in counts.candidates.slots]
    partial = bool(counts.untried(counts.splits))
    for split, chance in sorted(counts.chances.items(), key=lambda item: amount(item[1])):
        for found, copies in zip(best, split, strict=False):
            found[copies] = chance
    rows: list[tuple[Cell, ...]] = []
    for copies in sorted(set().union(*best)):
        cells = [found.get(copies) for found in best]
        marked = (replace(c, bound="lower") if c and partial and is_floor(c) else c for c in cells)
        rows.append((copies, *marked))
    title = "The best chance with so many copies of one card"
    return Table.of(title, (Column("copies", "Copies"), *_varied(counts)), rows)
