"""Leaves out of a hand the cards that there will hardly be the mana or the land drops for.

Only the planner's simpler game is played with such hands, so a wrong guess costs the player a
little and never breaks a rule.
"""

from functools import cache
from typing import NamedTuple

from deckodds.draws.simulate.needed_lands import Lacking, NeededLands
from deckodds.draws.simulate.uses import Use, Uses
from deckodds.game import counts
from deckodds.game.board import Board
from deckodds.game.classes import OTHER
from deckodds.game.formulas import FALSE
from deckodds.game.goal import Zone
from deckodds.game.state import Todo
from deckodds.game.steps.deck import Fetch
from deckodds.game.turn import Rules
from deckodds.game.ways import Lasting, Way


class Spell(NamedTuple):
    """`price` is all that its effect costs. It `gains` mana at once, or helps only `later`."""

    field: int
    card: int
    price: int
    gains: int
    later: bool


class ShortHand:
    """With `most_spells`, only so many are kept, and a first copy before any second."""

    def __init__(self, rules: Rules, most_spells: int | None) -> None:
        self._rules = rules
        self._most_spells = most_spells
        cards, uses = rules.cards, Uses(rules)
        self._last_turn = max(rules.plan.turns, default=0)
        self._loose = rules.zones.loose
        named = rules.formulas.reads(rules.judge.goal) & self._loose
        for each in cards.sets:
            named |= each & self._loose
        lastings = [way.lasting for way in cards.every_way if way.lasting]
        self._is_watched = any(each.triggers or each.discounts or each.boosts for each in lastings)
        self._coloured = any(a.price.symbols for way in cards.every_way for a in way.abilities)
        self._in_play_read = cards.goal_reads[Zone.HAND] | cards.goal_reads[Zone.OUT]
        for each in cards.in_play_sets:
            self._in_play_read |= each
        kept = named | cards.goal_reads[Zone.CAST] | cards.goal_reads[Zone.IN_PLAY]
        spells = [(c, use) for c, use in uses.of.items() if not c & (kept | uses.lands)]
        spells.sort(key=lambda entry: _order(entry[1]))
        self._spells = [self._spell(card, use) for card, use in spells]
        self._land_mana = max([0, *(use.land.mana for use in uses.of.values() if use.land)])
        self._spell_cards = sum(spell.field for spell in self._spells)
        self._too_dear, self._mana = cache(self._find_too_dear), cache(self._find_mana)
        self._spare_lands: dict[tuple[int, ...], int] = {}
        self._needed = NeededLands(rules)
        self._lands = self._needed.lands & ~named & ~uses.having("dig")

    def shortened(self, todo: Todo, goal: int, hand: int, board: Board) -> tuple[int, int]:
        """The goal, which is FALSE if there are too few land drops left for it, and the hand."""
        turns = max(0, self._last_turn - board.turn)
        drops = turns + board.land_drops
        lacking = self._needed.lacking(goal, board.in_play.cards)
        spare = drops - sum([missing for _, missing in lacking])
        if spare < 0:
            return FALSE, 0
        gone = 0
        if lands := hand & self._lands:
            key = lands, spare, goal, board.in_play.cards
            if key not in self._spare_lands:
                self._spare_lands[key] = _too_many(lands, spare, lacking)
            gone = self._spare_lands[key]
        if spells := hand & self._spell_cards:
            room = self._most_spells and max(1, self._most_spells - len(board.in_play.acting))
            gone += self._too_dear(spells, self._mana(todo, board), turns > 0, room)
        return goal, hand - gone + counts.size(gone & self._loose) * counts.one(OTHER)

    def _find_too_dear(self, spells: int, mana: int, turns: bool, room: int | None) -> int:
        held = [(spell, counts.size(spells & spell.field)) for spell in self._spells]
        mana += sum([spell.gains * copies for spell, copies in held])
        kept = []
        for spell, copies in held:
            most = copies
            if spell.later and not turns:
                most = 0
            elif spell.price and not self._is_watched:
                most = min(copies, max(mana // spell.price, turns))
            kept += [(copy, spell.card) for copy in range(most)]
        kept.sort(key=lambda entry: entry[0])
        left = sum([card for _, card in kept[:room]])
        return spells - left

    def _find_mana(self, todo: Todo, board: Board) -> int:
        """About as much as this turn and the later ones will have."""
        mana = board.pool.most + board.land_drops * self._land_mana
        turns = max(0, self._last_turn - board.turn)
        while todo.resolving:
            step, todo = todo.step, todo.rest
            mana += step.adds + step.land_drops + step.gains * bool(step.puts_in_play)
        if turns and (casting := self._rules.casting):
            income = self._rules.zones.permanents.untapped(board.in_play)[1].most
            for later in range(1, turns + 1):
                mana += income + (later + board.land_drops) * self._land_mana
                mana += casting.mana_on(board.turn + later)
        return mana

    def _spell(self, card: int, use: Use) -> Spell:
        ways = self._rules.cards.ways[card]
        price = min(way.ability.price.size for way in ways)
        if use.dig and not use.ramp and len(ways) == 1:
            price = max(price, use.dig.price)
        gains = max(0, use.ramp.now - use.ramp.price) if use.ramp else 0
        later = not (gains or self._is_watched or card & self._in_play_read)
        later = later and all(map(self._only_ramps, ways))
        return Spell(card * counts.FULL, card, 0 if gains else price, gains, later)

    def _only_ramps(self, way: Way) -> bool:
        """Whether it gives nothing but mana, and no colour on its first turn that may be needed."""
        lasting = way.lasting or Lasting()
        fixes = self._coloured and len(lasting.sources) > len(way.slow)
        return not (lasting.used or fixes) and all(
            isinstance(step, Fetch)
            and step.tapped
            and not (step.when or step.among & self._in_play_read)
            for step in way.ability.steps
        )


def _too_many(lands: int, spare: int, lacking: list[Lacking]) -> int:
    """The lands that the goal does not need, and that there are no `spare` land drops for."""
    gone = 0
    for which in counts.present(lands):
        card = counts.one(which)
        most = spare + sum([missing for atom, missing in lacking if atom.mask & card])
        gone += max(0, counts.held(lands, which) - most) * card
    return gone


def _order(use: Use) -> tuple[int, float]:
    """Free mana first, then searches, other ramp and the cards that draw."""
    if use.ramp and use.ramp.now >= use.ramp.price:
        return 0, 0
    if use.dig and use.dig.found:
        return 1, use.dig.price
    if use.ramp:
        return 2, use.ramp.price
    return (3, (1 + use.dig.price) / (1 + use.dig.cards)) if use.dig else (4, 0)
