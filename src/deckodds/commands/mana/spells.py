"""The chance of each of a deck's spells on curve."""

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from deckodds.commands.mana.play import LandsPlay
from deckodds.core import limits
from deckodds.core.budget import Effort, OverBudget
from deckodds.core.cards import Card
from deckodds.core.errors import LimitError, Place
from deckodds.core.number import Number, exactly
from deckodds.game.bind.castable import (
    HINDSIGHT,
    Cast,
    Due,
    doubt_in_words,
    doubted_lands,
    order_matters,
)
from deckodds.game.bind.lands import ManaBase
from deckodds.game.classes import split
from deckodds.game.goal import ROW, AtLeast, Observe
from deckodds.game.mulligan import KeepLands
from deckodds.game.plan import Plan
from deckodds.language.costs import ManaCost

# Trials when nobody asked for a number: shared between the costs, within these for each.
_TRIALS, _FEWEST_TRIALS, _MOST_TRIALS = 3_000_000, 20_000, 200_000
_MARKED = 'Those chances are marked "at most".'


class Spell(NamedTuple):
    name: str
    cost: ManaCost
    place: Place
    card: Card | None = None

    @classmethod
    def of(cls, cost: ManaCost) -> "Spell":
        return cls(str(cost), cost, Place.whole(str(cost)))

    @property
    def is_commander(self) -> bool:
        return bool(self.card and "commander" in (self.card.traits or ()))

    @property
    def turn(self) -> int:
        return max(1, self.cost.cheapest.lands)


class Chances(NamedTuple):
    """`given_lands` is None where no game has enough lands."""

    outright: Number
    given_lands: Number | None


class OnCurve:
    """Each cost has its own plan, since the lands put back depend on the colours asked for."""

    def __init__(self, base: ManaBase, play: LandsPlay, effort: Effort) -> None:
        self._base = base
        self._play = play
        self._effort = effort

    def chances(self, spells: list[Spell]) -> list[Chances]:
        casts = [Cast(spell.cost, self._base, spell.place, spell.card) for spell in spells]
        plans = [self._plan(cast, spell.turn) for cast, spell in zip(casts, spells, strict=True)]
        needs = {
            plan: spell.cost.cheapest.lands
            for plan, spell in zip(plans, spells, strict=True)
            if plan is not None
        }
        found = self._counted(needs) if self._effort.simulate is None else {}
        found |= self._simulated({plan: n for plan, n in needs.items() if plan not in found})
        chances, doubted = [], 0
        for spell, cast, plan in zip(spells, casts, plans, strict=True):
            pair = Chances(exactly(0), None) if plan is None else found[plan]
            dues = [] if plan is None else [Due(cast, spell.turn)]
            doubted |= (own := doubted_lands(dues))
            if by_order := order_matters(dues):
                self._effort.warn(f"{HINDSIGHT} {_MARKED}")
            if own or by_order:
                given = pair.given_lands and replace(pair.given_lands, bound="upper")
                pair = Chances(replace(pair.outright, bound="upper"), given)
            chances.append(pair)
        if doubted:
            self._effort.warn(f"{doubt_in_words(self._base.index, doubted)} {_MARKED}")
        return chances

    def _plan(self, cast: Cast, turn: int) -> Plan | None:
        base = self._base
        if not self._play.can_reach(cast.cost.cheapest.lands):
            return None
        going = base.going_order(cast.letters)
        classes = split(base.index.copies, [*cast.sets([turn]), base.lands, *going])
        policy = KeepLands(base.lands, going)
        return self._play.plan(classes, policy, cast.condition(turn, ROW), turn)

    def _given(self, plan: Plan, lands: int) -> Plan:
        enough = Observe(((AtLeast(lands, self._base.lands), Fraction(1)),))
        return plan._replace(evidence=(enough,))

    def _counted(self, needs: dict[Plan, int]) -> dict[Plan, Chances]:
        """The simplest first, until one is too much for its share of the budget."""
        effort, found = self._effort, {}
        for plan in sorted(needs, key=lambda plan: (len(plan.classes.copies), needs[plan])):
            enough = self._play.lands_by(needs[plan], needs[plan])
            try:
                with effort.budget.share(1 if effort.exact else 0.5):
                    chance = self._play.chance(plan)
                    given = chance / enough
                    if self._base.makes_several:  # Then fewer lands can pay too.
                        given = self._play.chance(self._given(plan, needs[plan]))
            except OverBudget:
                if effort.exact:
                    raise
                effort.warn("Chances marked ~ are simulated: exact ones need a larger --budget.")
                break
            found[plan] = Chances(exactly(chance), exactly(given))
            if effort.progress:
                effort.progress(len(found), len(needs))
        return found

    def _simulated(self, needs: dict[Plan, int]) -> dict[Plan, Chances]:
        if not needs:
            return {}
        from deckodds.core.sampled import sampled
        from deckodds.draws.simulate.batches import sample

        effort, found = self._effort, {}
        trials = effort.simulate or max(_FEWEST_TRIALS, min(_MOST_TRIALS, _TRIALS // len(needs)))
        if trials * len(needs) > limits.TRIALS:
            raise LimitError(
                f"--simulate runs at most {limits.TRIALS:,} trials, and there are "
                f"{len(needs)} costs to share them"
            )
        for number, (plan, need) in enumerate(needs.items()):
            plans = [self._given(plan, need), *[plan] * self._base.makes_several]
            run = sample(plans, trials, (effort.seed, number))
            if run.trials < trials:
                effort.warn(f"Stopped early: some chances rest on fewer than {trials:,} trials.")
                trials = min(trials, _FEWEST_TRIALS // 10)
            given = sampled(run.met[0], run.possible[0], effort.seed) if run.possible[0] else None
            found[plan] = Chances(sampled(run.met[-1], run.trials, effort.seed), given)
            if effort.progress:
                effort.progress(len(found), len(needs))
        return found
