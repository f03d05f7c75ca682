"""Binds a goal's syntax tree to a deck."""

from collections.abc import Mapping
from typing import NamedTuple

from deckodds.core.digits import counted
from deckodds.core.errors import InputError, LimitError, Place
from deckodds.game.bind.all_cards import AllCards
from deckodds.game.bind.castable import Cast, cost_of
from deckodds.game.bind.index import CardIndex
from deckodds.game.bind.lands import ManaBase, modal_lands_as_either
from deckodds.game.bind.roles import each_card_once
from deckodds.game.goal import (
    ALWAYS,
    DEAL,
    ROW,
    AtLeast,
    Condition,
    Some,
    Zone,
    all_of,
    any_of,
    atoms,
    members,
    negated,
)
from deckodds.language import syntax
from deckodds.language.in_words import as_set, set_in_words

_MOST_CASTS = 30
_PLAYED = {"cast": Zone.CAST, "play": Zone.IN_PLAY, "held": Zone.HELD, "discard": Zone.DISCARD}


class Tally(NamedTuple):
    """A thing that a goal counts: copies, or different names, of a set in a zone at a turn."""

    cards: int
    different: bool
    zone: str
    turn: int

    def at_least(self, need: int, index: CardIndex) -> Condition:
        if need <= 0:
            return ALWAYS
        if self.different and need > 1:
            one_name = (self._replace(cards=1 << number) for number in members(self.cards))
            return Some(need, tuple(tally.at_least(1, index) for tally in one_name))
        if self.zone == "deck":
            too_many = index.size(self.cards) - need + 1
            return negated(AtLeast(too_many, self.cards, Zone.OUT, self.turn))
        if self.zone == "prizes":
            return AtLeast(need, self.cards, Zone.PRIZES, DEAL)
        return AtLeast(need, self.cards, _PLAYED.get(self.zone, Zone.HAND), self.turn)


class BoundGoal:
    """A goal as a formula, with what it mentions and where, for later checks and messages.

    `sets` gives names a meaning of the caller's own, ahead of the deck's. A caller that allows
    `castable` asks `on_turn` for each row, since `condition` knows no turn to limit land drops by.
    One that plays the game gives its `cards`, which allows `cast`, `in play` and the like.
    """

    def __init__(
        self,
        tree: syntax.Goal,
        index: CardIndex,
        sets: Mapping[str, int] | None = None,
        *,
        castable: bool = False,
        cards: AllCards | None = None,
    ) -> None:
        self._cards = cards
        self._castable = castable
        self._base: ManaBase | None = None
        self.casts: dict[tuple[syntax.Castable, int], Cast] = {}
        self._sets = sets or {}
        self.tree = tree
        self.tallies: dict[Tally, syntax.Count] = {}
        self.deadlines: dict[int, Place] = {}
        self.zones: dict[str, Place] = {}
        self._index = index
        self.condition = self._bind(tree, ROW, None)
        self._timeless = self.condition

    @property
    def is_played(self) -> bool:
        """Whether it can be judged only by playing the game."""
        return not self.zones.keys().isdisjoint(_PLAYED)

    def on_turn(self, row_turn: int | None) -> Condition:
        """The formula for the row of this turn."""
        return self._bind(self.tree, ROW, row_turn) if self.casts else self.condition

    def wanted(self) -> int:
        """The cards that can help the goal by being drawn."""
        cards = 0
        for atom, helps in atoms(self._timeless):
            if helps and atom.zone is not Zone.PRIZES:
                cards |= atom.cards
        return cards

    def label(self, cards: int) -> str:
        """A set in the goal's own words where it has them, else by its cards' names."""
        names = (self._cards or self._index).names(cards)
        for tally, written in self.tallies.items():
            if tally.cards == cards and (len(names) != 1 or self._sets):
                return set_in_words(written.cards)
        return as_set(names)

    def _bind(self, node: syntax.Goal, turn: int, row_turn: int | None) -> Condition:
        if isinstance(node, syntax.Count):
            tally = self._tally(node, turn)
            enough = tally.at_least(node.fewest, self._index)
            self._doubt(node, tally)
            if node.most is None:
                return enough
            return all_of([enough, negated(tally.at_least(node.most + 1, self._index))])
        if isinstance(node, syntax.All):
            return all_of([self._bind(part, turn, row_turn) for part in node.parts])
        if isinstance(node, syntax.Any):
            return any_of([self._bind(part, turn, row_turn) for part in node.parts])
        if isinstance(node, syntax.Not):
            return negated(self._bind(node.part, turn, row_turn))
        if isinstance(node, syntax.Deadline):
            self.deadlines.setdefault(node.turn, node.place)
            return self._bind(node.part, node.turn, row_turn)
        if isinstance(node, syntax.Castable):
            return self._cast(node, turn).condition(row_turn if turn == ROW else turn, turn)
        roles = [(self._tally(role, turn).cards, role.fewest) for role in node.roles]
        return each_card_once(roles, turn, node.place)

    def _doubt(self, node: syntax.Count, tally: Tally) -> None:
        if node.most is None and not node.fewest:
            said = f'"{node.place.text}" means at least 0, which always holds'
            self._index.warnings.append(f'{said}. For none, write "no".')
        if node.fewest > 1 and tally.cards < self._index.blanks:
            held = tally.cards.bit_count() if tally.different else self._index.size(tally.cards)
            if 0 < held < node.fewest:
                has = counted(held, "such name" if tally.different else "such card")
                self._index.warnings.append(f'"{node.place.text}" never holds: the deck has {has}.')

    def _tally(self, node: syntax.Count, turn: int) -> Tally:
        cards = self._sets.get(node.cards.place.text) if self._sets else None
        if node.zone in _PLAYED:
            cards = self._played(node, turn) if cards is None else cards
        cards = self._index.find(node.cards) if cards is None else cards
        tally = Tally(cards, node.different, node.zone, turn)
        self.tallies.setdefault(tally, node)
        self.zones.setdefault(node.zone, node.place)
        return tally

    def _played(self, node: syntax.Count, turn: int) -> int:
        if not (cards := self._cards):
            hint = 'count the cards drawn, as in "3 land"'
            raise InputError("this needs a game to be played, and here none is", hint, node.place)
        wanted = node.cards
        if node.zone == "cast" and isinstance(wanted, syntax.Name) and wanted.text[0] == "{":
            copies = max(node.fewest, (node.most or 0) + (node.most is not None))
            return cards.imagined(wanted.place, min(copies, _MOST_CASTS), (node, turn))
        if node.zone not in ("cast", "play"):
            return self._index.find(wanted)
        if node.zone == "cast":
            return cards.find(wanted)
        with modal_lands_as_either(self._index):
            return cards.in_play(cards.find(wanted))

    def _cast(self, node: syntax.Castable, turn: int) -> Cast:
        if not self._castable:
            raise InputError(
                "castable cannot be used in this question",
                'count lands, as in "3 land"',
                node.place,
            )
        if (node, turn) not in self.casts:
            if len(self.casts) == _MOST_CASTS:
                raise LimitError(f"a goal has at most {_MOST_CASTS} castables", place=node.place)
            spell = node.spell
            cost, card = (
                cost_of(spell, self._index) if isinstance(spell, syntax.Name) else (spell, None)
            )
            self._base = self._base or ManaBase(self._index, node.place)
            self.casts[node, turn] = Cast(cost, self._base, node.place, card)
        return self.casts[node, turn]
