"""Yu-Gi-Oh!: what the opening five or six cards hold."""

from deckodds.commands.report import any_game
from deckodds.commands.report.advice import Measure, advise, advise_on_size
from deckodds.commands.report.asking import Question, odds
from deckodds.commands.report.findings import Finding, Report, joined, quoted, spoken
from deckodds.commands.report.searchers import find_searched, find_what_draw_adds
from deckodds.core.errors import InputError
from deckodds.core.names import stems
from deckodds.core.result import Cell
from deckodds.language.goals import parse_set

# What a sound deck reaches, going first.
_SOUND_STARTER, _SOUND_BRICK, _SOUND_MONSTER = 0.85, 0.35, 0.9
_TYPES = {"hand trap": 'type:"hand trap"', "monster": "type:monster"}
_TYPES |= {"spell": "type:spell", "trap": "type:trap"}
_ASK = (
    "Which cards are starters, and which are bricks? Their text cannot tell. Name them with "
    '--tag "starter=A, B" --tag "brick=C" to learn how often the deck can play.'
)


class Yugioh:
    def __init__(self, report: Report) -> None:
        self.report = report
        tags = {tag: f'"{tag}"' for tag in any_game.tags(report)}
        self.starter = next((tags[tag] for tag in tags if stems(tag) == ("starter",)), None)
        self.brick = next((tags[tag] for tag in tags if stems(tag) == ("brick",)), None)
        types = {name: goal for name, goal in _TYPES.items() if self._cards(goal)}
        self.sets = tags | {name: goal for name, goal in types.items() if name not in tags}
        self.found: dict[str, Finding] = {}
        self.played: Finding | None = None

    def count(self) -> None:
        report = self.report
        if not (self.starter and self.brick):
            report.asks.append(_ASK)
        rows: list[tuple[Cell, ...]] = []
        for name, goal in self.sets.items():
            self._find_set(name, goal)
            for second in (False, True):
                goals = f"no {goal}", f"exactly 1 {goal}", f"2 {goal}"
                chances = (report.chance(self.opening(each, second)) for each in goals)
                rows.append((f"{name}, in {report.game.seen(1, second)} cards", *chances))
        if self.starter and self.brick:
            report.find(
                "Starters",
                "A starter and no brick",
                self.opening(f"{self.starter} and no {self.brick}", report.second),
                "You open a starter and no brick in {} of games.",
            )
        if rows:
            columns = {"cards": "Cards", "none": "None", "one": "One", "several": "Several"}
            title = "The opening hand, going first and going second"
            report.table("opening", title, columns, rows, bars=("none", "one", "several"))

    def play(self) -> None:
        report = self.report
        find_searched(report)
        if self.starter:
            self._play_starters(self.starter)
        else:
            find_what_draw_adds(report, 1)

    def advise(self) -> None:
        report = self.report
        if not self.starter:
            advise_on_size(report, 3, "a three-of", 0)
            return
        starters = self._cards(self.starter)
        bricks = self._cards(self.brick) & ~starters if self.brick else 0
        advise_on_size(report, report.index.size(starters), "a starter", 0)
        # Any starter counts the same, so one of the deck's stands in for a new one.
        like = quoted(report.entries(starters)[0].card)
        others = report.entries(~starters & ~bricks)
        if (self.played or self.found[self.starter]).is_weak and others:
            cut, copies = max(others, key=lambda entry: entry.copies)
            opened = self.opening(quoted(cut), report.second)
            hurts = Measure(f"Opening a {copies}-of that you cut", opened)
            swaps = [f"1 {quoted(cut)}={like}"]
            text = "Play one more starter, for a card that is neither starter nor brick"
            advise(report, text, swaps, Measure.of(self.found[self.starter]), [hurts])
        if self.brick and bricks and self.found[self.brick].is_weak:
            swaps = [f"1 {quoted(report.entries(bricks)[0].card)}={like}"]
            text, lost = "Play one brick fewer", "the plays that need it in the deck"
            advise(report, text, swaps, Measure.of(self.found[self.brick]), (), lost)

    def opening(self, goal: str, second: bool) -> Question:
        return odds(goal, turn=1, second=second)

    def _cards(self, text: str) -> int:
        """No cards, if it is not known which these are."""
        cards = self.report.index.matching(parse_set(text, "the list"))
        if not self.report.index.size(cards):
            return 0
        try:
            return self.report.index.find(parse_set(text, "the list"), note=False)
        except InputError:
            return 0

    def _play_starters(self, starter: str) -> None:
        report, effects, drawn = self.report, self.report.effects, self.found[starter]
        starters = self._cards(starter)
        draw, searchers = effects.draw & ~starters, effects.searchers(starters)
        if not draw | searchers:
            return
        asked = report.played(drawn.question, 3).but(effect=effects.only(draw | searchers))
        other = report.chance(asked.but(second=not report.second))
        here, there = (report.game.seen(1, seat) for seat in (report.second, not report.second))
        self.played = report.find(
            "Starters",
            "Reaching a starter, with searchers and draw cards",
            asked,
            f"With searchers and draw cards played, you reach a starter in {{}} of {here}-card "
            f"hands, and {spoken(other)} with {there}. You draw one of the "
            f"{report.index.size(starters)} in {drawn.value}.",
            at_least=_SOUND_STARTER,
            instead_of=drawn,
        )
        if draw & ~searchers:
            without = asked.but(effect=effects.only(searchers))
            names = joined(report.index.names(draw & ~searchers))
            report.find(
                "Draw",
                "Reaching a starter without the draw cards",
                without,
                f"Your draw cards ({names}) take a starter from {{}} of games to "
                f"{spoken(self.played.value)}.",
            )

    def _find_set(self, name: str, goal: str) -> None:
        report, second = self.report, self.report.second
        size = report.index.size(self._cards(goal))
        other = report.chance(self.opening(goal, not second))
        several = report.chance(self.opening(f"2 {goal}", second))
        here, there = (report.game.seen(1, seat) for seat in (second, not second))
        sound = {self.starter: _SOUND_STARTER, _TYPES["monster"]: _SOUND_MONSTER}
        self.found[goal] = report.find(
            "Card types" if goal in _TYPES.values() and name != "hand trap" else name.capitalize(),
            f'Opening a "{name}" card',
            self.opening(goal, second),
            f'In {{}} of {here}-card hands you have at least one of your {size} "{name}" cards, '
            f"and in {several} two or more. With {there} cards, you have one in {other}.",
            at_least=None if self.starter and goal != self.starter else sound.get(goal),
            at_most=_SOUND_BRICK if goal == self.brick else None,
        )
