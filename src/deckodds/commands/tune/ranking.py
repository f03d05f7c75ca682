"""With no `--vary`: what one more, or one fewer, of each card does."""

from dataclasses import replace
from fractions import Fraction

from deckodds.commands.command import Context
from deckodds.commands.tune.candidates import Candidates, Slot
from deckodds.commands.tune.counts import amount, is_ceiling, is_floor
from deckodds.commands.tune.scoring import Copies
from deckodds.commands.tune.search import Search
from deckodds.commands.tune.tables import why_unproven
from deckodds.core.chart import Chart
from deckodds.core.number import Number
from deckodds.core.result import Assumption, Column, Result, Table
from deckodds.core.sampled import difference

_STEPS = {1: "one more", -1: "one fewer"}


class Ranking:
    """A change is a slot's number and a step. The deck as it stands is a step of 0."""

    def __init__(self, candidates: Candidates, context: Context) -> None:
        self.candidates = candidates
        folded = {*candidates.rest.cards, *candidates.other.cards}
        cards = enumerate(candidates.index.cards)
        self.slots = [Slot(card.name, [n], True) for n, card in cards if n not in folded]
        if not set(candidates.rest.cards) & set(candidates.other.cards):
            self.slots.append(candidates.other)
        spare = {
            1: [candidates.held(candidates.rest)] * len(self.slots),
            -1: list(map(candidates.held, self.slots)),
        }
        changes = [(n, step) for n in range(len(self.slots)) for step in _STEPS if spare[step][n]]
        self.search = search = Search(candidates, context, self._deck, len(changes) + 1)
        with search.running():
            search.begin([(0, 0)])
            search.score_each(changes, len(changes))
        if not candidates.held(candidates.rest):
            search.effort.warn(
                f"The deck has no {candidates.rest.name} to make room, so one more of a card is "
                "not tried. Name a card to cut with --against."
            )
        self.now = search.chances[0, 0]
        # The player's games are kept, since every change was played on the same shuffles.
        if self.now.trials and not self.now._games:
            self.now = search.score_again(candidates.copies) or self.now

    def result(self, title: str) -> Result:
        search, when = self.search, self.search.question().when()
        legal = [(n, step) for n, step in search.chances if step < 1 or self._may_add(n)]
        best = max(legal, key=lambda change: amount(search.chances[change]))
        chance, untried = search.chances[best], search.count - len(search.scores)
        proven = not untried and is_floor(chance) and all(map(is_ceiling, search.chances.values()))
        text = "Proven best of the legal changes of one card: each was worked out exactly"
        if not proven:
            tried = f"{len(search.scores) - 1:,} of {search.count - 1:,} changes"
            text = f"Not proven, only the best found: {why_unproven(search, untried, tried)}"
            if chance.trials:
                chance = search.score_again(self._deck(best)) or chance
            chance = replace(chance, bound="lower" if is_floor(chance) else chance.bound)
        change = f"with {_STEPS[best[1]]} {self.slots[best[0]].name}" if best[1] else "as it stands"
        table = self._table()
        lines = ("one_more", "one_fewer")
        chart = Chart(title, "bar", "by_card", "card", lines, "Change in the chance")
        if all(row[key] is None for row in table for key in lines):
            lines = ("with_one_more", "with_one_fewer")
            chart = Chart(title, "bar", "by_card", "card", lines)
        return Result(
            title,
            replace(chance, label=f"Best{'' if proven else ' found'} {when}, {change}"),
            search.seats(self._deck(best)) | {"current": replace(self.now, label="As it stands")},
            {"by_card": table},
            charts=(chart,),
            assumptions=(Assumption("proven", proven, text),),
        )

    def _may_add(self, number: int) -> bool:
        limit = self.candidates.limit(self.slots[number])
        return limit is None or self.candidates.held(self.slots[number]) < limit

    def _deck(self, change: tuple[int, int]) -> Copies:
        number, step = change
        slots = [self.slots[number]] if step else []
        copies = self.candidates.traded((slot, self.candidates.held(slot) + step) for slot in slots)
        assert copies is not None
        return copies

    def _table(self) -> Table:
        def after(number: int) -> list[Number | None]:
            return [self.search.chances.get((number, step)) for step in _STEPS]

        def worth(number: int) -> list[Fraction]:
            more, fewer = (amount(chance or self.now) for chance in after(number))
            return [-more, fewer]

        game = self.candidates.setting.game
        columns = (
            Column("card", "Card"),
            Column("copies", "Copies"),
            Column("one_more", "One more"),
            Column("one_fewer", "One fewer"),
            Column("with_one_more", "With one more"),
            Column("with_one_fewer", "With one fewer"),
            Column("may_add", "One more is legal"),
        )
        rows = [
            (
                self.slots[number].name,
                self.candidates.held(self.slots[number]),
                *(difference(self.now, chance) for chance in after(number)),
                *after(number),
                self._may_add(number) if game and game.max_copies is not None else None,
            )
            for number in sorted(range(len(self.slots)), key=worth)
        ]
        return Table.of("What one copy changes", columns, rows)
