"""Games whose mana grows by the turn, such as Hearthstone and Lorcana: the early plays."""

from functools import partial

from deckodds.commands.report.advice import Measure, advise, advise_on_size
from deckodds.commands.report.asking import Question, odds
from deckodds.commands.report.findings import Finding, Report, joined, quoted, spoken
from deckodds.commands.report.searchers import find_what_draw_adds
from deckodds.commands.shared.on_curve import INKABLE, CurveGoals
from deckodds.commands.shared.playing import starts_in_hand
from deckodds.core.cards import Card
from deckodds.core.digits import counted
from deckodds.core.number import Number
from deckodds.core.result import Cell

# What a sound deck reaches: a full play on each of these turns, and the whole early curve.
_SOUND_TURN = {2: 0.8, 3: 0.8, 4: 0.8}
_SOUND_CURVE, _SOUND_WITH_INK, _SOUND_INK = 0.5, 0.8, 0.99
_SEATS = {False: "going first", True: "going second"}
_LAST_TURN, _INK_TURN, _DRAW_TURN, _RAMP_TO = 5, 5, 6, 6
# Ink doubles the kinds of card, and counting them all would take a minute.
_GAMES_WITH_INK = 40_000


class Curve:
    def __init__(self, report: Report) -> None:
        self.report = report
        self.goals = CurveGoals(report.index, report.game)
        self.mana = "ink" if self.goals.inkable else "mana"
        self.turns = [turn for turn in range(1, _LAST_TURN + 1) if report.can_reach(turn)]
        self.run = joined(map(str, self.goals.turns))
        self.rules: dict[bool, str | None] = dict.fromkeys(_SEATS)
        self.whole: Finding | None = None
        self.by_turn: dict[int, Finding] = {}

    def count(self) -> None:
        report = self.report
        if self._whole(report.second):
            rules = self._keep_rules()
            for second in _SEATS:
                self.rules[second] = max(rules, key=partial(self._worth, second), default=None)
            self._find_whole()
            if rules:
                self._find_keeps(rules)
        self._find_each_turn()
        if self.goals.inkable:
            self._find_ink()
        coin = ", and the Coin can pay for one more" if report.game.coin else ""
        ink = "; a card is inked or played, never both" if self.goals.inkable else ""
        report.assume(
            "on_curve",
            f"A turn's {self.mana} goes on one card or two, at their listed costs{coin}{ink}. "
            "For one turn's figure, a card of each lower cost has been played already",
        )

    def play(self) -> None:
        if self.report.effects.ramp and self.report.can_reach(_RAMP_TO):
            self._find_ramp()
        find_what_draw_adds(self.report, min(_DRAW_TURN, self.report.game.turns))

    def advise(self) -> None:
        report = self.report
        weak = [turn for turn, finding in self.by_turn.items() if finding.is_weak]
        if self.whole and self.whole.is_weak:
            self._advise_drop(min(self.goals.turns, key=self._chance_on), self.whole)
        elif weak:
            self._advise_drop(weak[0], self.by_turn[weak[0]])
        for finding in report.findings:
            if finding.topic == "Ink" and finding.is_weak:
                self._advise_ink(finding)
        most = min(report.game.max_copies or 4, 4)
        advise_on_size(report, most, f"a card with {counted(most, 'copy', 'copies')}", 4)

    def _whole(self, second: bool) -> Question | None:
        goal = self.goals.every_turn(second)
        if goal is None or self.goals.turns[-1] not in self.turns:
            return None
        return self._kept(goal, self.goals.turns[-1], second)

    def _one(self, turn: int, second: bool) -> Question | None:
        goal = self.goals.one_turn(turn, second)
        return self._kept(goal, turn, second) if goal else None

    def _kept(self, goal: str, turn: int, second: bool) -> Question:
        asked = odds(goal, turn=turn, second=second, mulligan=self.rules[second])
        return asked.but(simulate=_GAMES_WITH_INK, seed=1) if self.goals.inkable else asked

    def _chance(self, asked: Question | None) -> Number | None:
        return self.report.chance(asked) if asked else None

    def _keep_rules(self) -> dict[str, str]:
        """Rules that a player can remember, each with its words."""
        game, first, last = self.report.game, self.goals.turns[0], self.goals.turns[-1]
        if game.mulligan in ("none", "forced"):
            return {}
        if game.mulligan not in ("swap", "bottom") or game.swap_whole_hand:
            return {
                f"keep if cost:{first}": f"Keep a hand with a {first}-drop",
                "keep if cost:1-2": "Keep a hand with a card that costs 1 or 2",
                "keep if 2 cost:1-3": "Keep a hand with two cards that cost 1 to 3",
            }
        each = ", ".join(f"1 cost:{cost}" for cost in self.goals.turns)
        one_each = joined((f"one {cost}-drop" for cost in self.goals.turns), 4)
        rules = {
            "keep cost:1-2": "Keep every card that costs 1 or 2",
            "keep cost:1-3": "Keep every card that costs 1 to 3",
            f"keep {each}": f"Keep {one_each}",
        }
        if last > 3:
            rules["keep cost:2-3"] = "Keep every card that costs 2 or 3"
        else:
            rules["keep cost:1, 1 cost:2"] = "Keep every 1-drop and one 2-drop"
        return rules

    def _with_rule(self, rule: str | None, second: bool) -> Number | None:
        asked = self._whole(second)
        return self._chance(asked.but(mulligan=rule) if asked else None)

    def _worth(self, second: bool, rule: str) -> float:
        return float(self._with_rule(rule, second) or 0)

    def _find_whole(self) -> None:
        second = self.report.second
        asked, other = self._whole(second), self._chance(self._whole(not second))
        assert asked is not None
        self.whole = self.report.find(
            "Curve",
            f"On curve on turns {self.run}",
            asked,
            f"Your draws can spend all your {self.mana} on each of turns {self.run} in {{}} of "
            f"games {self._seat(second)}{self._other_seat(other)}.",
            at_least=_SOUND_WITH_INK if self.goals.inkable else _SOUND_CURVE,
        )

    def _find_keeps(self, rules: dict[str, str]) -> None:
        report, asked = self.report, self._whole(self.report.second)
        ours, theirs = (str(self.rules[seat]) for seat in (report.second, not report.second))
        assert asked is not None and self.whole is not None
        rest = "mulligan any other" if ours.startswith("keep if") else "toss the rest"
        other = f" {self._seat(not report.second).capitalize()}, {rules[theirs].lower()}."
        report.find(
            "Mulligan",
            f"On curve on turns {self.run} with no mulligan",
            asked.but(mulligan=None),
            f"{rules[ours]}, and {rest}. That takes the curve from {{}} with no mulligan to "
            f"{spoken(self.whole.value)}.{other.replace('coin', 'Coin') if theirs != ours else ''}",
        )
        report.assume("mulligan", "The mulligan weighs only the curve, not how good a card is")
        rows = [
            (text, *(self._with_rule(rule, second) for second in _SEATS))
            for rule, text in (*rules.items(), (None, "No mulligan"))
        ]
        columns = {"rule": "Rule", "first": "Going first", "second": "Going second"}
        title = f"What to keep, to be on curve on turns {self.run}"
        report.table("keep_rules", title, columns, rows)

    def _find_each_turn(self) -> None:
        report, second = self.report, self.report.second
        rows: list[tuple[Cell, ...]] = []
        for turn in self.turns:
            rows.append((turn, *(self._chance(self._one(turn, seat)) for seat in _SEATS)))
            asked = self._one(turn, second)
            if turn > 4:
                continue
            drops = counted(self.goals.copies[turn], "card")
            pair = "" if turn == 1 else " or two spare cheaper cards"
            rule = self.rules[second]
            tossed = ", which that mulligan tosses" if rule and "cost:1" not in rule else ""
            other = self._chance(self._one(turn, not second))
            finding = report.find(
                f"Turn {turn}",
                f"A full play on turn {turn}",
                asked or odds(f"cost:{turn}", turn=turn, second=second),
                f"You have a {turn}-drop{pair} on turn {turn} in {{}} of games "
                f"{self._seat(second, turn)}{self._other_seat(other, turn)}. "
                f"The deck has {drops} of cost {turn}{tossed if turn == 1 else ''}.",
                at_least=_SOUND_TURN.get(turn),
            )
            self.by_turn[turn] = finding
        columns = {"turn": "Turn", "first": "Going first", "second": "Going second"}
        title = f"A play that uses all of the turn's {self.mana}"
        report.table("plays", title, columns, rows, lines=("first", "second"))

    def _find_ink(self) -> None:
        report = self.report
        if report.can_reach(_INK_TURN):
            report.find(
                "Ink",
                f"{_INK_TURN} inkable cards by turn {_INK_TURN}",
                odds(f"{_INK_TURN} {INKABLE}", turn=_INK_TURN, second=report.second),
                f"You draw {_INK_TURN} inkable cards by turn {_INK_TURN} in {{}} of games, with "
                f"{counted(report.size - self.goals.inkable, 'uninkable card')} in the deck.",
                at_least=_SOUND_INK,
            )

    def _find_ramp(self) -> None:
        report, ramp = self.report, self.report.effects.ramp
        cheap = report.entries(report.effects.cheaper_than(ramp, 4))
        by_card = report.game.mulligan == "swap" and not report.game.swap_whole_hand
        rule = f"keep {', '.join(quoted(card) for card, _ in cheap)}" if cheap and by_card else None
        turns = range(_RAMP_TO - 3, _RAMP_TO)
        asked = report.played(odds(f"cast {{{_RAMP_TO}}}", turn=turns[-1], mulligan=rule))
        seats = [report.by_turn(asked.but(second=second), turns) for second in _SEATS]
        report.find(
            "Ramp",
            f"{_RAMP_TO} {self.mana} by turn {_RAMP_TO - 1}",
            asked.but(second=report.second),
            f"{'Keeping only cheap ramp, ' if rule else ''}you have {_RAMP_TO} {self.mana} a turn "
            f"early in {{}} of games {self._seat(report.second)}, and two turns early in "
            f"{spoken(seats[report.second][_RAMP_TO - 2])}. "
            f"The deck has {counted(report.index.size(ramp), 'ramp card')}.",
        )
        columns = {"turn": "Turn", "first": "Going first", "second": "Going second"}
        rows: list[tuple[Cell, ...]] = [
            (turn, *(seat[turn] for seat in seats)) for turn in seats[0]
        ]
        title = f"{_RAMP_TO} {self.mana} by turn, with ramp played"
        report.table("ramp", title, columns, rows, lines=("first", "second"))

    def _seat(self, second: bool, turn: int = 0) -> str:
        coin = f" (counting a {turn + 1}-drop with the Coin)" if turn else " with the Coin"
        return _SEATS[second] + (coin if second and self.report.game.coin else "")

    def _other_seat(self, chance: Number | None, turn: int = 0) -> str:
        seat = self._seat(not self.report.second, turn)
        return f", and {spoken(chance)} {seat}" if chance else ""

    def _chance_on(self, turn: int) -> float:
        return self.by_turn[turn].value.value

    def _advise_drop(self, cost: int, helps: Finding) -> None:
        """It takes the place of a card of a cost that the deck has many of."""
        report, copies = self.report, self.goals.copies
        # Any card of that cost counts the same, so one of the deck's stands in for a new one.
        like = [card for card, _ in report.entries() if card.cost == cost and _is_inkable(card)]
        if self.goals.inkable and not like:
            return
        coming = quoted(like[0]) if like else f"({cost}) New card"
        # The finding's own goal leaves out the plays that the deck has too few cards for.
        richer = CurveGoals(report.index, report.game)
        richer.copies[cost] += 1
        aim = richer.every_turn(report.second)
        whole = [Measure(self.whole.label, self.whole.question.but(goal=aim))] if self.whole else []
        if helps is not self.whole:
            aim = richer.one_turn(cost, report.second)
        gains = Measure(helps.label, helps.question.but(goal=aim))
        spare = [each for each in copies if each != cost and each and report.can_reach(each)]
        for cut in sorted(spare, key=lambda each: (-copies[each], -each))[:3]:
            cards = [c for c, _ in report.entries() if c.cost == cut and not starts_in_hand(c)]
            goal = self.goals.one_turn(cut, report.second) if cut <= _LAST_TURN else None
            label = f"A full play on turn {cut}" if goal else f"A {cut}-drop by turn {cut}"
            hurts = Measure(label, self._kept(goal or f"cost:{cut}", cut, report.second))
            names = joined((card.name for card in cards), word="or")
            text = f"Play one more {cost}-drop, for a {cut}-drop ({names})"
            swaps = [f"1 {quoted(cards[0])}={coming}"] if cards else []
            if swaps and advise(report, text, swaps, gains, [hurts, *whole], must_outweigh=True):
                return
        report.not_advised.append(f"One more {cost}-drop: it gains too little for what it costs.")

    def _advise_ink(self, finding: Finding) -> None:
        entries = self.report.entries()
        going = [entry.card for entry in entries if not _is_inkable(entry.card)]
        coming = [entry.card for entry in entries if _is_inkable(entry.card)]
        swaps = [f"1 {quoted(max(going, key=lambda card: card.cost or 0))}={quoted(coming[0])}"]
        text = "Play one more inkable card, for an uninkable one"
        advise(self.report, text, swaps, Measure.of(finding), (), "the card that you cut")


def _is_inkable(card: Card) -> bool:
    return "inkable" in (card.types or ())
