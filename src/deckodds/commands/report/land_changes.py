"""Magic: which land to change for which, so that the colours come on time."""

from itertools import permutations

from deckodds.commands.report.advice import Measure, advise
from deckodds.commands.report.colours import NAMES, Colours, colours_of
from deckodds.commands.report.findings import joined, quoted
from deckodds.commands.report.ramp import Ramp
from deckodds.core.cards import Card
from deckodds.core.digits import counted
from deckodds.core.names import is_basic_land
from deckodds.core.number import Number

# A change of basics must cast the deck's average spell this much more often.
_SMALLEST_GAIN, _MOST_MOVED = 0.001, 3


class LandChanges:
    def __init__(self, colours: Colours) -> None:
        self.colours = colours
        self.report = colours.report
        self.lands = colours.lands

    def advise(self) -> None:
        is_weak = any(finding.is_weak for _, finding in self.colours.found.values())
        if not self._advise_basics() and is_weak:
            self._advise_better_land()

    def _casts(self, colour: str, sources: int) -> float:
        """How many of the deck's spells get this colour on time, with so many sources."""
        needs = self.colours.needs[colour]
        # With one cost alone, `mana` gives another table.
        asked = self.colours.sources_question([*needs, (1, 1)])
        rows = self.report.ask(asked.but(sources=sources)).tables["by_cost"]
        chances = [row["chance"] for row in rows]
        pairs = zip(needs.values(), chances, strict=False)
        return sum(copies * chance.value for copies, chance in pairs if isinstance(chance, Number))

    def _hardest(self, colour: str, ramp: Ramp | None = None) -> Measure:
        """The cost that most often lacks this colour. With `ramp`, the games are played."""
        needs = self.colours.needs[colour]
        asked = self.colours.sources_question([*needs, (1, 1)]).but(
            sources=self.colours.sources[colour]
        )
        chances = [row["chance"] for row in self.report.ask(asked).tables["by_cost"]]
        lost = {
            need: 1 - chance.value
            for need, chance in zip(needs, chances, strict=False)
            if isinstance(chance, Number)
        }
        symbols, mana = max(lost, key=lambda need: lost[need])
        if ramp and ramp.helps_by(mana):
            cost = f"{{{mana - symbols}}}" * (mana > symbols) + f"{{{colour}}}" * symbols
            return Measure(f"Paying {cost} by turn {mana}", ramp.paying(cost, mana))
        name = f"{NAMES[colour]} source"
        sources = ", ".join(
            quoted(card) for card, _ in self.report.entries(self.colours.base.making(colour))
        )
        # Unlike `castable`, a count of sources is never a mere bound, so a change can be measured.
        counting = self.lands.kept(f'{symbols} "{name}"', mana)
        counting = counting.but(given=f"{mana} land", tag=[f"{name}={sources}"])
        return Measure(f"Having {counted(symbols, name)} for turn {mana}", counting)

    def _advise_basics(self) -> bool:
        held = self.report.entries(self.lands.lands)
        basics = {
            c.makes: (c, n)
            for c, n in held
            if is_basic_land(c.name) and c.makes in self.colours.needs
        }
        gains: dict[tuple[str, str, int], float] = {}
        for going, coming in permutations(map(str, basics), 2):
            free = self.lands.count_of_lands - self.colours.sources[coming]
            # The last of a basic stays, for the cards that fetch it.
            for moved in range(1, min(_MOST_MOVED, basics[going][1] - 1, free) + 1):
                gain = self._moved(going, -moved) + self._moved(coming, moved)
                gains[going, coming, moved] = (
                    gain / self.colours.copies.total() - moved * _SMALLEST_GAIN
                )
        if not gains:
            return False
        # One basic in a hundred cards moves a chance by less than played games can show.
        ramp = None if self.report.game.max_copies == 1 else self.colours.ramp
        tries = 1 if ramp else 3
        for going, coming, moved in sorted(gains, key=lambda change: -gains[change])[:tries]:
            out, into = basics[going][0], basics[coming][0]
            if gains[going, coming, moved] > 0 and advise(
                self.report,
                f"Play {moved} more {into.name}, for {moved} {out.name}",
                [f"{moved} {quoted(out)}={quoted(into)}"],
                self._hardest(coming, ramp),
                [self._hardest(going, ramp)],
                must_outweigh=True,
            ):
                return True
        text = "One basic land for another: no such change clearly gains more than it costs."
        self.report.not_advised.append(text)
        return False

    def _moved(self, colour: str, more: int) -> float:
        sources = self.colours.sources[colour]
        return self._casts(colour, sources + more) - self._casts(colour, sources)

    def _advise_better_land(self) -> None:
        """A land that gives the shortest colour, in the place of one that does not."""
        weak = [spells for spells, finding in self.colours.found.values() if finding.is_weak]
        weak.sort(key=lambda spells: -(self.colours.found[spells.cost][1].shortfall or 0))
        wanted = self.colours.short(weak[0]) or colours_of(weak[0].cost)
        short = [
            c
            for c in self.colours.needs
            if c in wanted and self.colours.sources[c] < self.lands.count_of_lands
        ]
        if not short:
            return
        colour = max(short, key=lambda c: self._moved(c, 1))
        report, making = self.report, self.colours.base.making(colour)
        others = [card for card, _ in report.entries(self.lands.lands & ~making)]
        colourless = [
            c for c in others if not set(c.makes or "") & set(self.colours.needs) and not c.fetches
        ]
        giving = [card for card, _ in report.entries(making & ~self.colours.base.tapped)]
        name = NAMES[colour]
        if colourless and giving:
            like = min(giving, key=lambda card: not is_basic_land(card.name))
            names = joined((card.name for card in colourless), word="or")
            text = f"Play a {name} source, for a land with no colour that you need ({names})"
            swaps = [f"1 {quoted(colourless[0])}={quoted(like)}"]
            advise(report, text, swaps, self._hardest(colour), (), "what that land does")
            return
        for basic in (card for card in others if is_basic_land(card.name)):
            if duals := [card for card in giving if _makes(card, basic.makes or "")]:
                text = f"Play one more land like {duals[0].name}, for a basic {basic.name}"
                swaps = [f"1 {quoted(basic)}={quoted(duals[0])}"]
                advise(report, text, swaps, self._hardest(colour), (), "that land's drawback")
                return


def _makes(land: Card, letters: str) -> bool:
    return letters in (land.makes or "")
