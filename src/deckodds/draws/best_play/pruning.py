"""A plan's effects in terms of classes, and the merging of cards that no longer matter."""

from collections import defaultdict
from typing import NamedTuple

from deckodds.draws.best_play.piles import Deck, Pile, pile_of
from deckodds.game import counts
from deckodds.game.bind.effects import Action
from deckodds.game.formulas import Formulas
from deckodds.game.goal import Zone, atoms
from deckodds.game.plan import Draw, Plan, Play


class Spell(NamedTuple):
    """A class that has an effect. `once` is its group's bit; sets are masks, -1 for any card."""

    card: int
    field: int
    cost: int
    once: int
    actions: tuple[Action, ...]


def _gives(spell: Spell) -> int:
    """The most cards that it brings to the hand."""
    return sum({"draw": a.cards, "look": a.take, "search": 1}.get(a.verb, 0) for a in spell.actions)


class Kit:
    """Past the question's classes come its blanks: one for each way that effects can tell apart
    cards which neither the goal nor a player has any more use for."""

    def __init__(self, formulas: Formulas, plan: Plan) -> None:
        self._budget = formulas.budget
        plays = [step for step in plan.steps if isinstance(step, Play)]
        effects = plays[0].effects
        lands = formulas.mask(plays[0].lands or 0)
        sets = [formulas.mask(a.among) for e in effects for a in e.actions if a.among is not None]
        alike: dict[tuple[bool, ...], int] = defaultdict(int)
        for which in counts.present(formulas.deck):
            field = counts.field(which)
            alike[tuple(bool(mask & field) for mask in (lands, *sets))] |= field
        first = len(plan.classes.copies)
        self._named = counts.one(first) - 1
        self._blanks = [
            (mask | counts.field(first + n), counts.one(first + n))
            for n, mask in enumerate(alike.values())
        ]
        self.lands = self._widened(lands)
        groups = list(dict.fromkeys(effect.once for effect in effects))
        self.spells = [
            Spell(
                counts.one(which),
                counts.field(which),
                0 if plays[0].mana is None else effect.cost,
                0 if effect.once is None else 1 << groups.index(effect.once),
                tuple(
                    a._replace(
                        among=-1 if a.among is None else self._widened(formulas.mask(a.among))
                    )
                    for a in effect.actions
                ),
            )
            for effect in effects
            for which in counts.present(formulas.mask(effect.cards))
        ]
        self.playable = self._doing("draw", "look", "search", "scry", "exile", "discard")
        self.discards = bool(self._doing("discard"))
        self.searchers = sum(
            spell.field for spell in self.spells if all(a.verb == "search" for a in spell.actions)
        )
        # These only search, and find no card that could go on to draw.
        self.last_searchers = sum(
            spell.field
            for spell in self.spells
            if spell.field & self.searchers
            and not any((a.among or 0) & self.playable for a in spell.actions)
        )
        self.shufflers = self._doing("search") | sum(
            spell.field for spell in self.spells if any(a.rest == "shuffle" for a in spell.actions)
        )
        self._diggers = self._doing("look", "exile")
        self._sets = [self._widened(mask) for mask in sets]
        self._harmless = not self.discards and all(
            helps and atom.zone is Zone.HAND for atom, helps in atoms(plan.goal)
        )
        self._picks: dict[tuple[int, bool], list[int]] = {}
        self._tops = counts.pack([1 << counts.BITS - 1] * (first + len(alike)))
        uses = [
            min(counts.size(formulas.deck & spell.field), len(plays) if spell.once else counts.FULL)
            for spell in self.spells
        ]
        self.most_mana = sum(n * spell.cost for n, spell in zip(uses, self.spells, strict=True))
        dug = sum(
            n * (action.cards or 1)
            for n, spell in zip(uses, self.spells, strict=True)
            for action in spell.actions
        )
        self._draws = [
            sum(step.cards for step in plan.steps[at:] if isinstance(step, Draw))
            for at in range(len(plan.steps) + 1)
        ]
        # How far into the deck the game can still get from each step.
        self.reach = [dug + cards for cards in self._draws]
        read = formulas.reads(formulas.of(plan.goal))
        # What effects give beyond the one card that each takes the place of.
        self._surplus = sum(
            n * max(0, _gives(spell) - 1 + bool(spell.field & read))
            for n, spell in zip(uses, self.spells, strict=True)
        )

    def most_gained(self, at: int, hand: int, turns: int) -> int:
        """No more of the goal's cards than this can be had from step `at`, in so many turns."""
        held = [(counts.size(hand & spell.field), spell.once) for spell in self.spells]
        plays = sum(min(n, turns) if once else n for n, once in held)
        return self._draws[at] + plays + self._surplus

    def usable(self, used: int) -> int:
        """The cards that can still be played once these once-per-turn groups are spent for good."""
        return self.playable - sum(spell.field for spell in self.spells if spell.once & used)

    def worth_taking(self, cards: int, usable: int) -> list[int]:
        """The single cards of these, and 0 for none, that may be the best to take.

        Where no card in hand can hurt, a card is as good as a blank that can be fetched wherever
        it can: its taker may play on as if the two had changed places. And any card is as good
        as none, unless a later effect digs deeper, and so buries more, in the thinner deck.
        """
        # The top bit of each class that is present, without a loop over the classes.
        present = cards + self._tops - (self._tops >> counts.BITS - 1) & self._tops
        if (key := (present, bool(usable & self._diggers))) not in self._picks:
            each = [counts.one(which) for which in reversed(counts.present(cards))]
            if self._harmless:
                each = [card for card in each if not self._outdone(card, each)]
            self._picks[key] = each + [0] * (key[1] or not each or not self._harmless)
        return self._picks[key]

    def _outdone(self, blank: int, cards: list[int]) -> bool:
        return not blank & (self._named | self.lands) and any(
            card != blank
            and not card & self.lands
            and all(mask & blank for mask in self._sets if mask & card)
            for card in cards
        )

    def merged(self, cards: int, live: int) -> int:
        """The same cards, with those outside the mask `live` turned into blanks."""
        if not (dead := cards & self._named & ~live):
            return cards
        cards -= dead
        for mask, blank in self._blanks:
            cards += (dead & mask) % counts.FULL * blank
        return cards

    def with_lands(self, hand: int, most: int) -> int:
        """The hand with no more plain lands than can be of use, all of one kind."""
        plain = hand & self.lands & ~self.playable
        blank = next(blank for mask, blank in self._blanks if mask & self.lands)
        return hand - plain + min(counts.size(plain), most) * blank

    def merged_deck(self, deck: Deck, live: int) -> Deck:
        dead = self._named & ~live
        return tuple(
            [p if isinstance(p, int) and not p & dead else self._merged_pile(p, live) for p in deck]
        )

    def _merged_pile(self, pile: Pile, live: int) -> Pile:
        if isinstance(pile, int):
            return self.merged(pile, live)
        self._budget.spend(3 + len(pile.pools))
        pools: dict[int, int] = defaultdict(int)
        for pool, weight in pile.pools:
            pools[self.merged(pool, live)] += weight
        return pile_of(pile.size, pools)

    def _widened(self, mask: int) -> int:
        return sum(classes for classes, _ in self._blanks if classes & mask)

    def _doing(self, *verbs: str) -> int:
        return sum(s.field for s in self.spells if any(a.verb in verbs for a in s.actions))
