"""Plays one simulated game with effects, card by card, by a rule of thumb."""

import random
from collections import Counter

from deckodds.game.bind.effects import Action, Effect
from deckodds.game.goal import DEAL, AtLeast, Condition, Not, Zone, atoms
from deckodds.game.plan import Check, Draw, Plan, Play


class RuleOfThumb:
    """Cards are their classes' numbers. A deck is a list whose last card is on top.

    `work` counts what all the games so far have taken, in steps of about a microsecond.
    """

    def __init__(self, plan: Plan, rng: random.Random) -> None:
        self.work = 0
        self._plan = plan
        self._rng = rng
        self._plays = [step for step in plan.steps if isinstance(step, Play)]
        within = plan.classes.within
        self._effects = [(n, e) for e in self._plays[0].effects for n in sorted(within(e.cards))]
        self._playable = {which for which, _ in self._effects}
        self._lands = within(self._plays[0].lands or 0)
        sets = [cards for _, effect in self._effects for cards in effect.sets]
        self._sets = {cards: within(cards) for cards in sets}
        self._sets |= {atom.cards: within(atom.cards) for atom, _ in atoms(plan.goal)}
        self._atoms = {atom for atom, _ in atoms(plan.goal)}
        self._hand_only = all(atom.zone is Zone.HAND for atom in self._atoms)
        self._helpful = [a for a, helps in atoms(plan.goal) if helps and a.zone is Zone.HAND]

    def play(self, first: int, hand: list[int], deck: list[int]) -> bool:
        """Play from step `first` on, and say whether the goal is met."""
        self._hand, self._deck, self._counted = Counter(hand), deck, Counter(hand)
        self.work += 25 + len(deck) // 10 + 3 * len(self._plan.steps)
        self._prizes: Counter[int] = Counter()
        self._settled: dict[AtLeast, bool] = {}
        self._coin, self._in_play = self._plays[0].coin, 0
        for step in self._plan.steps[first:]:
            if isinstance(step, Play):
                self._turn(step)
            elif isinstance(step, Check):
                due = [atom for atom in self._atoms if atom.turn in step.turns]
                self._settled |= {atom: self._holds(atom) for atom in due}
            elif isinstance(step, Draw):
                cards = self._top(step.cards)
                if step.to is Zone.HAND:
                    self._gain(cards)
                elif step.to is Zone.PRIZES:
                    self._prizes = Counter(cards)
        return self._holds(self._plan.goal)

    def _turn(self, step: Play) -> None:
        spent, used, land_drop = 0, set(), step.lands is not None
        while True:
            if land_drop and (lands := [card for card in self._lands if self._hand[card]]):
                self._hand[lands[0]] -= 1
                self._in_play, land_drop = self._in_play + 1, False
            mana = (step.mana or 0) + self._in_play - spent
            for card, effect in self._effects:
                cost = 0 if step.mana is None else effect.cost
                ready = self._hand[card] and effect.once not in used
                if ready and cost <= mana + self._coin and self._payable(effect):
                    break
            else:
                return
            if self._looks_met():
                return
            self._coin, spent = self._coin and cost <= mana, spent + min(cost, mana)
            used |= {effect.once} - {None}
            self._hand[card] -= 1
            for action in effect.actions:
                self._act(action)

    def _looks_met(self) -> bool:
        """Whether the goal would hold as things stand. The deck and prizes are not looked at."""
        return self._hand_only and self._holds(self._plan.goal)

    def _payable(self, effect: Effect) -> bool:
        hand, deck = self._hand.total() - 1, len(self._deck)
        for action in effect.actions:
            if action.verb == "discard":
                if (hand := hand - action.cards) < 0:
                    return False
            elif action.verb != "scry":
                hand += min(action.cards, deck) * (action.verb == "draw")
                deck = max(0, deck - (action.cards or 1))
        return True

    def _act(self, action: Action) -> None:
        if action.verb == "discard":
            for _ in range(action.cards):
                card = min(+self._hand, key=lambda card: (self._worth(card, held=True), -card))
                self._hand[card] -= 1
                self._counted[card] -= 1
            return
        cards = self._top(len(self._deck) if action.verb == "search" else action.cards)
        if action.verb == "draw":
            self._gain(cards)
        elif action.verb == "scry":
            worth = {card: self._worth(card) for card in set(cards)}
            self._deck += sorted(filter(worth.get, cards), key=worth.__getitem__)
            self._deck[:0] = [card for card in cards if not worth[card]]
        elif action.verb != "exile":
            for _ in range(action.take or action.verb == "search"):
                allowed = (
                    set(cards) if action.among is None else set(cards) & self._sets[action.among]
                )
                if allowed and self._worth(best := max(sorted(allowed), key=self._worth)):
                    cards.remove(best)
                    self._gain([best])
            if action.rest != "discard":
                self._rng.shuffle(cards)
                self._deck[:0] = cards
            if action.rest == "shuffle":
                self._rng.shuffle(self._deck)

    def _worth(self, card: int, held: bool = False) -> float:
        """Most for a card that finishes a count which the goal lacks; a little for an effect."""
        worth = 0.001 * (card in self._playable)
        for atom in self._helpful:
            if card in self._sets[atom.cards] and atom not in self._settled:
                short = atom.need - self._count(self._counted, atom) + held
                worth += 1 / short if short > 0 else 0
        if worth and not held:
            self._counted[card] += 1
            worth += 1000 * self._looks_met()
            self._counted[card] -= 1
        return worth

    def _top(self, cards: int) -> list[int]:
        self.work += 3 + min(cards, len(self._deck))
        return [self._deck.pop() for _ in range(min(cards, len(self._deck)))]

    def _gain(self, cards: list[int]) -> None:
        for card in cards:
            self._hand[card] += 1
            self._counted[card] += 1

    def _count(self, cards: Counter[int], atom: AtLeast) -> int:
        self.work += 1 + len(self._sets[atom.cards]) // 8
        return sum([cards.get(card, 0) for card in self._sets[atom.cards]])

    def _holds(self, condition: Condition) -> bool:
        if isinstance(condition, Not):
            return not self._holds(condition.part)
        if not isinstance(condition, AtLeast):
            return sum(map(self._holds, condition.parts)) >= condition.need
        if condition in self._settled:
            return self._settled[condition]
        if condition.zone is Zone.OUT:
            copies = sum(self._plan.classes.copies[n] for n in self._sets[condition.cards])
            return copies - self._count(Counter(self._deck), condition) >= condition.need
        cards = self._prizes if condition.turn == DEAL else self._counted
        return self._count(cards, condition) >= condition.need
