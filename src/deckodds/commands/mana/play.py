"""Games under the `lands` policy, as plans for the evaluators."""

from bisect import bisect_left
from fractions import Fraction

from deckodds.commands.shared.assumptions import about_rules
from deckodds.core.budget import Budget
from deckodds.core.errors import InputError
from deckodds.core.result import Assumption
from deckodds.draws.fixed_play import FixedPlay
from deckodds.game.bind import policies
from deckodds.game.classes import Classes, split
from deckodds.game.goal import AtLeast, Condition, all_of
from deckodds.game.mulligan import SHRINKING, KeepLands, Mulligan, rounds_of, rule_in_words
from deckodds.game.plan import Plan
from deckodds.game.planner import Planner
from deckodds.game.rows import Clock
from deckodds.rules.game import Game

# The cards of a deck that has one colour to find: its sources, its other lands, and the spells.
_SOURCES, _OTHERS = 1, 2
_LANDS = _SOURCES | _OTHERS


class LandsPlay:
    """One game, side and deck size. Questions about the same classes share their work."""

    def __init__(self, game: Game, second: bool, size: int, lands: int, budget: Budget) -> None:
        check_game(game, second)
        self.game, self.second, self.size, self.lands = game, second, size, lands
        self.budget = budget
        self.clock = Clock(game, second, size, game.hand(second), size)
        self.clock.at_turn(1)
        self._rounds = rounds_of(game, second, size, None)
        self._forwards: dict[Classes, FixedPlay] = {}
        self._known: dict[tuple[int, Condition, int], Fraction] = {}

    def plan(self, classes: Classes, policy: KeepLands, goal: Condition, turn: int) -> Plan:
        start = Mulligan(self._rounds, policy, policy.lands, scry_by_rule=True)
        planner = Planner(classes, self.clock, start=start)
        return planner.plans(goal, (self.clock.at_turn(turn),))[0]

    def chance(self, plan: Plan) -> Fraction:
        if plan.classes not in self._forwards:
            self._forwards[plan.classes] = FixedPlay(plan.classes, self.budget)
        return self._forwards[plan.classes].chances([plan])[0] or Fraction(0)

    def lands_by(self, need: int, turn: int) -> Fraction:
        """The chance of this many lands or more. The policy never asks what colour they are."""
        return self._one_colour(self.lands, AtLeast(need, _LANDS), turn)

    def can_reach(self, mana: int) -> bool:
        """Whether any game has this many lands on that turn."""
        fits = mana <= self.lands and self.game.seen(mana, self.second) <= self.size
        return fits and self.lands_by(mana, mana) > 0

    def colour_chance(self, sources: int, symbols: int, mana: int) -> Fraction:
        """The chance of so many sources by turn `mana`, given that many lands."""
        both = all_of([AtLeast(symbols, _SOURCES), AtLeast(mana, _LANDS)])
        return self._one_colour(sources, both, mana) / self.lands_by(mana, mana)

    def sources_needed(self, symbols: int, mana: int) -> int:
        """With every land a source the colour is sure, so some count always reaches the mark."""
        return bisect_left(
            range(self.lands), target(mana), key=lambda n: self.colour_chance(n, symbols, mana)
        )

    def assumptions(self) -> list[Assumption]:
        assumptions = [
            Assumption("second", self.second, f"Going {'second' if self.second else 'first'}"),
            Assumption(
                "mulligan_rule", self.game.mulligan, f"Mulligan rule: {rule_in_words(self._rounds)}"
            ),
            Assumption("mulligan", "lands", f"Mulligan policy: {policies.LANDS_KEPT}"),
        ]
        if self.game.mulligan == "london":
            text = f"{policies.LANDS_PUT_BACK}; first {policies.LANDS_GOING}"
            assumptions.append(Assumption("put_back", "default", text))
        if self._rounds[-1].scry:
            assumptions.append(Assumption("scry", "lands", "The scry leaves only a land on top"))
        return assumptions + about_rules(self.game.notes, self.game.unconfirmed)

    def _one_colour(self, sources: int, goal: Condition, turn: int) -> Fraction:
        if (key := (sources, goal, turn)) not in self._known:
            copies = sources, self.lands - sources, self.size - self.lands
            policy = KeepLands(_LANDS, (_OTHERS, _SOURCES))
            classes = split(copies, [_SOURCES, _OTHERS])
            self._known[key] = self.chance(self.plan(classes, policy, goal, turn))
        return self._known[key]


def check_game(game: Game, second: bool) -> None:
    steady = game.seen(2, second) - game.seen(1, second) == 1
    if game.mulligan not in SHRINKING or game.hand(second) != 7 or not steady or game.set_aside:
        raise InputError(
            f"`mana` is for Magic's seven cards, mulligans and draws, not for {game.name}",
            "use --game magic or --game commander",
        )


def target(mana: int) -> Fraction:
    """Frank Karsten's mark for casting a spell consistently. Past ten mana it stays at 99%."""
    return Fraction(min(89 + mana, 99), 100)


TARGET = Assumption(
    "target",
    "89 + M",
    "Enough sources give a spell of M mana its colour with a chance of (89 + M)%, at most 99%, "
    "given M lands by turn M, none of them tapped",
)
