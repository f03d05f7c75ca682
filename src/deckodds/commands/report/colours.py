"""Magic: which spells the lands cannot pay for on time, and why."""

from collections import Counter, defaultdict
from typing import NamedTuple

from deckodds.commands.report.asking import Question, question
from deckodds.commands.report.findings import Finding, Report, is_above, joined, quoted, spoken
from deckodds.commands.report.lands import Lands
from deckodds.commands.report.ramp import Ramp
from deckodds.core.digits import counted
from deckodds.core.errors import Place
from deckodds.core.number import Number
from deckodds.game.bind.castable import Cast, faces
from deckodds.game.bind.lands import ManaBase
from deckodds.language.costs import ManaCost, parse_cost

NAMES = {"W": "white", "U": "blue", "B": "black", "R": "red", "G": "green", "C": "colourless"}
# What a sound deck reaches, in games that have the lands.
_SOUND_COLOURS, _SOUND_SINGLETON, _SOUND_UNTAPPED = 0.85, 0.75, 0.88
_MOST_FINDINGS, _MOST_ROWS, _LAST_TURN = 2, 10, 7
# Past this many different costs, or two colours, counting every one takes too long.
_MOST_COUNTED, _GAMES_TO_RANK, _GAMES = 16, 10_000, 20_000


class Spells(NamedTuple):
    """The deck's spells of one cost."""

    cost: ManaCost
    names: list[str]
    turn: int
    on_time: Number
    given_lands: Number

    @property
    def first(self) -> str:
        """It is asked about by name, since some lands pay only for some spells."""
        return quoted(self.names[0])


class Colours:
    def __init__(self, report: Report, lands: Lands) -> None:
        self.report = report
        self.lands = lands
        self.base = ManaBase(report.index)
        commanders = report.index.deck.zones.get("commander", ())
        # A commander is there in every game, so it weighs as much as many copies would.
        weighed = [*lands.spells, *((card, 8) for card, _ in commanders)]
        self.copies: Counter[ManaCost] = Counter()
        self._cards = {name: card for card, _ in weighed for name in faces(card)}
        is_singleton = report.game.max_copies == 1
        ramp = {card for card, _ in (*report.entries(report.effects.ramp), *commanders)}
        at_once: Counter[ManaCost] = Counter()
        for card, copies in weighed:
            self.copies.update(dict.fromkeys(faces(card).values(), copies))
            if card in ramp or (not is_singleton and "creature" in (card.types or ())):
                at_once.update(dict.fromkeys(faces(card).values(), copies))
        # Only ramp and creatures, and no stray ones, are wanted on the very first turns.
        self.soonest = 3 if is_singleton else 2
        self.can_wait = {
            c for c in self.copies if c.cheapest.lands < self.soonest and at_once[c] < 4
        }
        # For each colour, the copies of spells by their symbols of it and their mana.
        self.needs: dict[str, Counter[tuple[int, int]]] = defaultdict(Counter)
        for cost, copies in self.copies.items():
            turn = self.soonest if cost in self.can_wait else cost.cheapest.lands
            for letters, symbols in cost.cheapest.symbols:
                if letters in NAMES and turn <= min(_LAST_TURN, lands.count_of_lands):
                    self.needs[letters][symbols, turn] += copies
        self.sources = {c: report.index.size(self.base.making(c)) for c in self.needs}
        self.is_simulated = len(self.needs) > 2 or len(self.copies) > _MOST_COUNTED
        self.sound = _SOUND_SINGLETON if is_singleton else _SOUND_COLOURS
        self.spells: list[Spells] = []
        self.found: dict[ManaCost, tuple[Spells, Finding]] = {}
        # Set if colours were judged in played games, as a change to them must then be.
        self.ramp: Ramp | None = None
        self.latest: tuple[Spells, Finding] | None = None

    def count(self) -> None:
        if not self.copies:
            return
        self.spells = self._ranked()
        early = [each for each in self.spells if colours_of(each.cost) and each.turn <= _LAST_TURN]
        told: set[str] = set()
        for spells in early:
            is_news = spells.given_lands.value < self.sound and colours_of(spells.cost) - told
            if not self.found or (is_news and len(self.found) < _MOST_FINDINGS):
                self._find_colours(spells)
                told |= colours_of(spells.cost)
        if in_reach := [each for each in self.spells if each.turn <= _LAST_TURN]:
            self._find_latest(min(in_reach, key=lambda spells: spells.on_time.value))
            self._table()
        if self.base.tapped:
            self._find_tapped()

    def play(self, ramp: Ramp) -> None:
        """Rocks and land searches mend colours too, so a played figure has the last word."""
        for spells, finding in self.found.values():
            if finding.is_weak and ramp.helps_by(spells.turn):
                self.ramp = ramp
                self.found[spells.cost] = spells, self._play_colours(spells, finding, ramp)
        if self.latest and ramp.ramp and ramp.helps_by(self.latest[0].turn):
            self._play_latest(*self.latest, ramp)

    def _play_latest(self, spells: Spells, finding: Finding, ramp: Ramp) -> None:
        if is_above(self.report.chance(ramp.paying(spells.cost, spells.turn)), finding.value):
            self.report.find(
                "On time",
                f"Casting {spells.cost} by turn {spells.turn}, with ramp and draw",
                ramp.paying(spells.cost, spells.turn),
                f"Your lands alone pay for {_named(spells)} on time least often, in "
                f"{spoken(finding.value)} of games; the usual reason is {self._why(spells)}. With "
                f"ramp and draw played, you have its mana by turn {spells.turn} in {{}}.",
                instead_of=finding,
            )

    def _given_lands(self, cost: object, turn: int, *, exactly: bool = False) -> Question:
        asked = self.lands.kept(f"castable {cost}", turn).but(given=f"{turn} land")
        return asked.but(simulate=_GAMES, seed=1) if self.is_simulated and not exactly else asked

    def _ranked(self) -> list[Spells]:
        """The hardest first, given the lands."""
        asked = question("mana", second=self.report.second)
        if self.is_simulated:
            asked = asked.but(simulate=_GAMES_TO_RANK, seed=1)
        by_cost: dict[tuple[ManaCost, float], Spells] = {}
        for row in self.report.ask(asked).tables.get("spells", ()):
            text, turn, on_time, given = (
                row[k] for k in ("cost", "turn", "on_curve", "given_lands")
            )
            if isinstance(turn, int) and isinstance(on_time, Number) and isinstance(given, Number):
                cost = parse_cost(Place.whole(str(text)))
                # Nobody casts a spell with X at 0, nor pays nothing a turn late.
                if "X" not in cost.symbols and cost.cheapest.lands:
                    alike = Spells(cost, [], turn, on_time, given)
                    spells = by_cost.setdefault((cost, given.value), alike)
                    spells.names.append(str(row["spell"]))
        found = (self._later(s) if s.cost in self.can_wait else s for s in by_cost.values())
        return sorted(found, key=lambda spells: spells.given_lands.value)

    def _later(self, spells: Spells) -> Spells:
        if self.lands.count_of_lands < self.soonest:
            return spells
        asked, chance = self._given_lands(spells.first, self.soonest), self.report.chance
        return spells._replace(
            turn=self.soonest, on_time=chance(asked.but(given=None)), given_lands=chance(asked)
        )

    def _needed(self, symbols: int, mana: int) -> int:
        return int(self.report.chance(self.sources_question([(symbols, mana)])).value)

    def sources_question(self, needs: list[tuple[int, int]]) -> Question:
        report = self.report
        return question(
            "mana",
            deck=None,
            cost=[f"{mana - symbols}{'W' * symbols}" for symbols, mana in needs],
            game=report.game_flag,
            size=report.size,
            lands=self.lands.count_of_lands,
            second=report.second,
        )

    def short(self, spells: Spells) -> dict[str, int]:
        """The sources that it wants, of each colour that has too few."""
        symbols = ((c, n) for c, n in spells.cost.cheapest.symbols if c in self.sources)
        needed = {colour: self._needed(count, spells.turn) for colour, count in symbols}
        return {colour: n for colour, n in needed.items() if n > self._sources(spells, colour)}

    def _sources(self, spells: Spells, colour: str) -> int:
        """Fewer than the deck's, if some pay only for other spells."""
        cast = Cast(spells.cost, self.base, Place.whole(spells.first), self._cards[spells.names[0]])
        return self.report.index.size(cast.payers(None)[0].making(colour))

    def _cause(self, spells: Spells) -> str:
        if short := [
            f"{counted(self._sources(spells, colour), 'land')} for {NAMES[colour]} "
            f"where it wants {needed}"
            for colour, needed in self.short(spells).items()
        ]:
            return f" You have {joined(short, 5)}."
        if spells.given_lands.value >= self.sound:
            return ""
        is_tapped = len(colours_of(spells.cost)) == 1 or self._why(spells, True) == "tapped lands"
        return " Tapped lands are why." if is_tapped else " It needs its colours all at once."

    def _find_colours(self, spells: Spells) -> None:
        finding = self.report.find(
            "Colours",
            f"Casting {spells.cost} on turn {spells.turn}, given the lands",
            self._given_lands(spells.first, spells.turn),
            f"With {counted(spells.turn, 'land')} by turn {spells.turn}, your lands pay for "
            f"{_named(spells)} in {{}} of games.{self._cause(spells)}",
            at_least=self.sound,
        )
        self.found[spells.cost] = spells, finding

    def _play_colours(self, spells: Spells, counted_only: Finding, ramp: Ramp) -> Finding:
        report, turn = self.report, spells.turn
        enough = report.chance(ramp.paying(f"{{{turn}}}", turn))
        return report.find(
            "Colours",
            f"Casting {spells.cost} by turn {turn}, played",
            ramp.paying(spells.cost, turn),
            f"With ramp and draw played, you can pay for {_named(spells)} by turn {turn} in {{}} "
            f"of games, and have {turn} mana of any colours in {spoken(enough)}."
            f"{self._cause(spells) if self.short(spells) else ''}",
            at_least=self.sound * enough.value,
            instead_of=counted_only,
        )

    def _find_latest(self, spells: Spells) -> None:
        asked = self._given_lands(spells.first, spells.turn).but(given=None)
        finding = self.report.find(
            "On time",
            f"Casting {spells.cost} on turn {spells.turn} from lands alone",
            asked,
            f"Your lands alone pay for {_named(spells)} on time least often: on turn "
            f"{spells.turn} in {{}} of games. The usual reason is {self._why(spells)}.",
        )
        self.latest = spells, finding

    def _find_tapped(self) -> None:
        tapped = counted(self.report.index.size(self.base.tapped), "tapped land")
        self.report.find(
            "Tapped lands",
            "Three mana on turn 3, given the lands",
            self._given_lands("{3}", 3, exactly=True),
            f"With 3 lands by turn 3, you have 3 mana in {{}} of games. You play {tapped}.",
            at_least=_SOUND_UNTAPPED,
        )

    def _why(self, spells: Spells, given_lands: bool = False) -> str:
        """The largest of the three ways to miss."""
        report, turn = self.report, min(spells.turn, _LAST_TURN)
        enough = report.chance(self.lands.kept(f"{turn} land", turn)).value
        untapped = 1.0
        if self.base.tapped:
            untapped = report.chance(self._given_lands(f"{{{turn}}}", turn, exactly=True)).value
        misses = {
            "too few lands": 0 if given_lands else 1 - enough,
            "tapped lands": enough * (1 - untapped),
            "colours": enough * (untapped - spells.given_lands.value),
        }
        return max(misses, key=lambda why: misses[why])

    def _table(self) -> None:
        shown = [each for each in self.spells if each.turn <= _LAST_TURN][:_MOST_ROWS]
        rows = [
            (joined(s.names, 1), str(s.cost), s.turn, s.given_lands, s.on_time, self._why(s))
            for s in shown
        ]
        columns = {"spell": "Spell", "cost": "Cost", "turn": "Turn"}
        columns |= {
            "given_lands": "Given the lands",
            "on_time": "On time",
            "why": "Mostly missed for",
        }
        title = "The hardest spells to cast on time, from lands alone"
        self.report.table("spells", title, columns, rows, bars=("given_lands", "on_time"))


def _named(spells: Spells) -> str:
    return f"{joined(spells.names, word='or')} ({spells.cost})"


def colours_of(cost: ManaCost) -> set[str]:
    return {letter for letters, _ in cost.cheapest.symbols for letter in letters}
