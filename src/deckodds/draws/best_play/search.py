"""Effects played at their best: the mean over what may be seen, the best over what may be done.

A state holds only what the player knows, so no choice can depend on the hidden order.
"""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple, TypeAlias

from flint import fmpq

from deckodds.core.algebra import to_flint
from deckodds.draws.best_play.judging import Judge
from deckodds.draws.best_play.piles import Deck, Piles, Unsure, exiled, size_of
from deckodds.draws.best_play.pruning import Kit, Spell
from deckodds.draws.best_play.shortfall import Shortfall
from deckodds.draws.count.hands import Parts
from deckodds.game import counts
from deckodds.game.bind.effects import Action
from deckodds.game.formulas import TRUE, Formulas
from deckodds.game.goal import Zone
from deckodds.game.plan import Check, Draw, Plan, Play

# 0, 1 or an fmpq, which adds and compares many times faster than a Fraction.
Chance: TypeAlias = Any
# What a state costs the budget, beside the outcomes that it lists.
_STATE = 8
# The options of a choice that are paid for in advance, which is cheaper than one at a time.
_OPTIONS = 4


class Purse(NamedTuple):
    """`used` has a bit for each once-per-turn group played; `land_drop` is this turn's, unspent."""

    mana: int = 0
    used: int = 0
    coin: bool = False
    lands: int = 0
    land_drop: bool = False


# What remains of the goal; the unplayed cards that can still be used; the deck; the purse; and,
# for a goal about prizes, the cards seen to leave the deck.
State: TypeAlias = tuple[int, int, Deck, Purse, int]


class Player:
    """Values the states of one plan. Where cards can be discarded, the goal counts a card only
    once it is played, and looks at the rest of the hand when a count falls due."""

    def __init__(self, formulas: Formulas, piles: Piles, plan: Plan) -> None:
        self._formulas = formulas
        self._masks = formulas.masks
        self._budget = formulas.budget
        self._piles = piles
        self._steps = plan.steps
        self._kit = kit = Kit(formulas, plan)
        self._judge = Judge(formulas, piles, plan.goal)
        self._parts = Parts(formulas.budget)
        plays = [(at, step) for at, step in enumerate(plan.steps) if isinstance(step, Play)]
        self._turns_after = [sum(n > at for n, _ in plays) for at in range(len(plan.steps))]
        self._last_play = plays[-1][0]
        self._purse = Purse(coin=plays[0][1].coin and kit.most_mana > 0)
        self._held = -1 if kit.discards else kit.playable | kit.lands
        self._loose = -1 if kit.discards else 0
        plain = not (kit.discards or self._judge.reads_deck)
        self._quiet_end = self._last_play if plain else None
        self._ending = formulas.settle(None)
        self._usable_after = cache(kit.usable)
        self._shortfall = Shortfall(formulas)
        self._in_reach = cache(self._trimmed)
        self._known: dict[tuple[object, ...], Chance] = {}
        self._gains: dict[tuple[int, int], int] = {}
        self._plays: dict[tuple[int, Purse], tuple[list[Spell], bool]] = {}
        self._sure: dict[tuple[int, int, int, Purse], bool] = {}

    def start(self, hand: int, deck: Deck, gone: int = 0) -> State:
        return self.gained(
            (self._judge.goal, 0, (), self._purse, gone * self._judge.reads_prizes), hand, deck
        )

    def gained(self, state: State, cards: int, deck: Deck, dropped: int = 0) -> State:
        """The state with these cards in hand, `dropped` discarded, and this deck left."""
        formula, hand, _, purse, seen = state
        if cards & self._masks[formula >> 1] and not self._loose:
            formula = self._counted(formula, cards)
        if self._judge.reads_prizes:
            seen += cards + dropped
        return formula, hand + (cards & self._held), deck, purse, seen

    def drawing(self, state: State, cards: int, then: Callable[[State], Chance]) -> Chance:
        sights, total = self._piles.peek(state[2], cards)
        self._budget.spend(3 * len(sights))
        worth = 0
        for seen, ways, deck in sights:
            if (chance := then(self.gained(state, seen, deck))) is None:
                return None
            if chance:
                worth += ways * chance
        return fmpq(1, total) * worth

    def chance(self, at: int, state: State) -> Chance:
        """The goal's chance from step `at` on."""
        formula, hand, deck, purse, seen = state
        if formula <= TRUE:
            return formula
        if at == len(self._steps):
            if self._quiet_end is not None:
                return self._ending[formula]
            met = self._judge.at_end(formula, hand & self._loose, deck, seen)
            return to_flint(met) if isinstance(met, Fraction) else met
        step = self._steps[at]
        if isinstance(step, Play):
            by_lands = step.lands is not None
            mana = purse.lands if by_lands else min(step.mana or 0, self._kit.most_mana)
            purse = Purse(mana, 0, purse.coin, purse.lands, by_lands)
            return self._turn(at, (formula, hand, deck, purse, seen))
        if isinstance(step, Check):
            formula = self._judge.at_deadline(formula, step.turns, hand & self._loose, deck)
            return self.chance(at + 1, (formula, hand, deck, purse, seen))
        assert isinstance(step, Draw)
        if step.to is not Zone.HAND:
            return self.chance(at + 1, (formula, hand, exiled(deck, step.cards), purse, seen))
        purse = Purse(coin=purse.coin, lands=purse.lands)
        if (state := self._tidy(at, (formula, hand, deck, purse, seen)))[0] <= TRUE:
            return state[0]
        if (key := (at, state)) not in self._known:
            self._budget.spend(_STATE)
            self._known[key] = self.drawing(state, step.cards, lambda s: self.chance(at + 1, s))
        return self._known[key]

    def _turn(self, at: int, state: State) -> Chance:
        """The best of ending the turn and of each card that can be played."""
        formula, hand, deck, purse, _ = state
        if formula <= TRUE:
            return formula
        kit = self._kit
        lands = hand & kit.lands if purse.land_drop else 0
        if not self._loose and (plain := lands & ~kit.playable):
            # With nothing to discard it to, a plain land is no use but as a land.
            return self._turn(at, self._land_played(state, counts.present(plain)[0]))
        spells, drawing = self._plays.get((hand, purse)) or self._affordable(hand, purse)
        if at == self._quiet_end and not drawing and not lands:
            # Nothing more is drawn, so only the goal's cards that a search could find matter.
            if not spells:
                return self._ending[formula]
            if Unsure not in map(type, deck):
                findable = sum(deck) & self._masks[formula >> 1]  # type: ignore[arg-type]
                state = formula, hand, (findable,) * bool(findable), purse, 0
                return self._weighed(at, state, 0)
        if not lands and not spells:
            return self.chance(at + 1, state)
        if (known := self._known.get((at, state))) is not None:
            return known
        state = self._tidy(at, state)
        return state[0] if state[0] <= TRUE else self._weighed(at, state, lands)

    def _weighed(self, at: int, state: State, lands: int) -> Chance:
        if (best := self._known.get(key := (at, state))) is not None:
            return best
        self._budget.spend(_STATE)
        kit, purse = self._kit, state[3]
        best = self.chance(at + 1, state)
        for which in counts.present(state[1] & kit.lands) if lands else ():
            best = max(best, self._turn(at, self._land_played(state, which)))
        for spell in self._affordable(state[1], purse)[0]:
            if best == 1:
                break
            chance = self._acting(at, spell.actions, self._paid(state, spell))
            if chance is not None and chance > best:
                best = chance
        self._known[key] = best
        return best

    def _acting(self, at: int, actions: tuple[Action, ...], state: State) -> Chance:
        """The chance with these steps of an effect still to come; None if they cannot be paid."""
        if actions[0].verb == "draw" and actions[0].cards == 1:
            # So small a step costs less to take again than to look up.
            return self._act(at, actions[0], actions[1:], state)
        formula, hand, deck, purse, seen = state
        if actions[0].verb == "search" and len(deck) > 1 and Unsure not in map(type, deck):
            # It ends in a shuffle, so the order that was known makes no difference.
            deck = (sum(deck),)  # type: ignore[arg-type]
        state = self._merged(at, (formula, hand, deck, purse, seen))
        if (key := (at, actions, state)) not in self._known:
            self._budget.spend(_STATE)
            self._known[key] = self._act(at, actions[0], actions[1:], state)
        return self._known[key]

    def _act(self, at: int, action: Action, rest: tuple[Action, ...], state: State) -> Chance:
        formula, hand, deck, purse, seen = state

        then = partial(self._acting, at, rest) if rest else partial(self._turn, at)
        if action.verb == "draw":
            return self.drawing(state, action.cards, then)
        if action.verb == "exile":
            return then((formula, hand, exiled(deck, action.cards), purse, seen))
        if action.verb == "discard":
            thrown = self._parts[hand, action.cards] if action.cards <= counts.size(hand) else ()
            return self._best(then, [(formula, hand - some, deck, purse, seen) for some in thrown])
        if action.verb == "search":
            # Searching shows the whole deck, and so what has left it unseen.
            holdings = self._piles.contents(deck)
            sights, total = (
                [(held, n, deck) for held, n in holdings.items()],
                sum(holdings.values()),
            )
        else:
            winners = self._winners(state, action) if action.verb == "look" and not rest else 0
            sights, total = self._piles.peek(deck, action.cards, winners)
        self._budget.spend(3 * _OPTIONS * len(sights))
        usable = None if rest else self._usable(at, purse)
        worth = total - sum(ways for _, ways, _ in sights)
        for cards, ways, under in sights:
            if (
                chance := self._best(then, self._choices(state, action, cards, under, usable))
            ) is None:
                return None
            if chance:
                worth += ways * chance
        return fmpq(1, total) * worth

    def _best(self, then: Callable[[State], Chance], states: Iterable[State]) -> Chance:
        best, tried = None, 0
        for state in states:
            if (tried := tried + 1) > _OPTIONS:
                self._budget.spend(3)
            chance = then(state)
            if chance is not None and (best is None or chance > best):
                best = chance
                if best == 1:
                    break
        return best

    def _choices(
        self, state: State, action: Action, cards: int, under: Deck, usable: int | None
    ) -> Iterator[State]:
        """Everything that can be done with the cards that a search, look or scry has shown."""
        if action.verb == "scry":
            for top, left in _orders(cards):
                yield self.gained(state, 0, (*top, *under, left) if left else (*top, *under))
            return
        allowed, most = cards & (action.among or 0), action.take or action.verb == "search"
        if most == 1 and usable is not None:
            picks = self._kit.worth_taking(allowed, usable)
        else:
            sizes = range(min(most, counts.size(allowed)), -1, -1)
            picks = [taken for size in sizes for taken in self._parts[allowed, size]]
        for taken in picks:
            left = cards - taken
            if action.verb == "search":
                yield self.gained(state, taken, (left,) if left else ())
            elif action.rest == "discard" or not left:
                deck = self._piles.shuffled(under) if action.rest == "shuffle" else under
                yield self.gained(state, taken, deck, left)
            elif action.rest == "bottom":
                yield self.gained(state, taken, (*under, left))
            else:
                yield self.gained(state, taken, self._piles.shuffled((*under, left)))

    def _winners(self, state: State, look: Action) -> int:
        """The classes that make the goal sure once taken, whatever is seen beside them."""
        formula, hand, deck, purse, _ = state
        if self._loose or not look.take:
            return 0
        # Where the rest is discarded, what a search can find depends on what was seen.
        known = [pile for pile in deck if isinstance(pile, int)]
        findable = sum(known) if look.rest != "discard" else 0
        return sum(
            counts.field(which)
            for which in counts.present(
                (self._formulas.reads(formula) | self._kit.searchers) & (look.among or 0)
            )
            if self._is_sure(formula, hand, findable, purse, counts.one(which))
        )

    def _is_sure(self, formula: int, hand: int, findable: int, purse: Purse, card: int) -> bool:
        """Whether taking this card meets the goal, alone or with searches that cannot miss."""
        formula, hand = self._counted(formula, card), hand + card & self._kit.searchers
        findable -= card if findable & card * counts.FULL else 0
        if formula <= TRUE or not hand:
            return formula == TRUE
        if (key := (formula, hand, findable, purse)) not in self._sure:
            self._budget.spend(_STATE)
            self._sure[key] = any(
                self._is_sure(formula, hand - spell.card, findable, _paying(purse, spell), found)
                for spell in self._affordable(hand, purse)[0]
                for found in map(
                    counts.one, counts.present(findable & (spell.actions[0].among or 0))
                )
            )
        return self._sure[key]

    def _affordable(self, hand: int, purse: Purse) -> tuple[list[Spell], bool]:
        """The cards that can be played, and whether any of them can lead to a draw."""
        if (key := (hand, purse)) not in self._plays:
            spells = [
                spell
                for spell in self._kit.spells
                if hand & spell.field
                and spell.cost <= purse.mana + purse.coin
                and not spell.once & purse.used
            ]
            self._plays[key] = spells, any(s.field & ~self._kit.last_searchers for s in spells)
        return self._plays[key]

    def _paid(self, state: State, spell: Spell) -> State:
        return self._played(state, spell.card, _paying(state[3], spell))

    def _land_played(self, state: State, which: int) -> State:
        purse, most = state[3], self._kit.most_mana
        mana, lands = min(purse.mana + 1, most), min(purse.lands + 1, most)
        return self._played(state, counts.one(which), Purse(mana, purse.used, purse.coin, lands))

    def _played(self, state: State, card: int, purse: Purse) -> State:
        formula, hand, deck, _, seen = state
        return self._counted(formula, card & self._loose), hand - card, deck, purse, seen

    def _counted(self, formula: int, cards: int) -> int:
        if not (cards := cards & self._masks[formula >> 1]):
            return formula
        if (key := (formula, cards)) not in self._gains:
            self._gains[key] = self._formulas.move(cards, Zone.HAND)[formula]
        return self._gains[key]

    def _usable(self, at: int, purse: Purse) -> int:
        return self._usable_after(purse.used) if at == self._last_play else self._kit.playable

    def _merged(self, at: int, state: State) -> State:
        """Cards that the goal no longer reads, and that can never be played, become blanks."""
        formula, hand, deck, purse, seen = state
        kit, usable = self._kit, self._usable(at, purse)
        reads = self._masks[formula >> 1]
        if hand & ~usable:
            hand = kit.merged(hand, usable | reads & self._loose) & self._held
            if kit.lands and not self._loose:
                drops = self._turns_after[at] + purse.land_drop
                hand = kit.with_lands(hand, min(drops, kit.most_mana - purse.lands))
        if len(deck) > 3 or self._loose:
            self._budget.spend(2 + len(deck))
        return formula, hand, kit.merged_deck(deck, reads | usable), purse, seen & reads

    def _trimmed(self, at: int, formula: int, hand: int) -> int:
        most = self._kit.most_gained(at, hand, self._turns_after[at] + 1)
        return self._shortfall.trimmed(formula, most)

    def _tidy(self, at: int, state: State) -> State:
        """Between effects, also forget the cards and parts of the goal that are out of reach."""
        formula, hand, deck, purse, seen = state
        if not self._loose:
            formula = self._in_reach(at, formula, hand & self._usable(at, purse))
            if formula <= TRUE:
                return formula, 0, (), self._purse, 0
        formula, hand, deck, purse, seen = self._merged(at, (formula, hand, deck, purse, seen))
        kit = self._kit
        if len(deck) < 2:
            return formula, hand, deck, purse, seen
        reach, near = kit.reach[at], 0
        shufflers = hand & kit.shufflers or self._judge.reads_deck
        for pile in deck:
            shufflers = shufflers or not isinstance(pile, int) or pile & kit.shufflers
            near += 1
            if (reach := reach - size_of(pile)) <= 0:
                break
        if not shufflers:
            deck = deck[:near]
        elif len(deck) > near + 1:
            deck = deck[:near] + self._piles.shuffled(deck[near:])
        return formula, hand, deck, purse, seen


@lru_cache(maxsize=1024)
def _paying(purse: Purse, spell: Spell) -> Purse:
    """The Coin is spent only when the turn's mana falls short."""
    coin = purse.coin and spell.cost <= purse.mana
    return Purse(max(0, purse.mana - spell.cost), purse.used | spell.once, coin, *purse[3:])


def _orders(cards: int) -> Iterator[tuple[tuple[int, ...], int]]:
    """Each way to leave some of these cards on top, in order, with the cards left over."""
    yield (), cards
    for card in map(counts.one, counts.present(cards)):
        for top, left in _orders(cards - card):
            yield (card, *top), left
