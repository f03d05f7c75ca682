"""The lands that a goal is sure to need in play, each of which takes a land drop."""

from collections.abc import Mapping
from typing import NamedTuple

from deckodds.game import counts
from deckodds.game.formulas import Atom, Formulas
from deckodds.game.goal import ROW, AtLeast, Condition, Some, Zone
from deckodds.game.turn import Rules
from deckodds.game.ways import Way


class Lacking(NamedTuple):
    atom: Atom
    lands: int


class LandSet(NamedTuple):
    """Lands that make more `mana` in all once they are together, as Urza's do."""

    masks: tuple[int, ...]
    mana: int

    def lacking(self, in_play: int) -> list[Lacking]:
        absent = (mask for mask in self.masks if not in_play & mask)
        return [Lacking(Atom(1, mask, Zone.IN_PLAY, ROW), 1) for mask in absent]


class NeededLands:
    """`lands` masks the cards that are only ever played as the turn's one land."""

    def __init__(self, rules: Rules) -> None:
        cards = rules.cards
        self._formulas = rules.formulas
        self.lands = sum(
            card * counts.FULL
            for card, ways in cards.ways.items()
            if any(way.how == "land" for way in ways) and all(way.how != "cast" for way in ways)
        )
        if any(step.land_drops or step.uses_play for step in cards.steps):
            self.lands = 0
        self._by_drop_alone = self.lands
        for step in cards.steps:
            self._by_drop_alone &= ~step.puts_in_play
        self.sets = _land_sets(cards.ways, self.lands)
        self._known: dict[tuple[int, int], list[Lacking]] = {}

    def lacking(self, goal: int, in_play: int) -> list[Lacking]:
        """Counts with one deadline and no card in common, and how many lands each still lacks."""
        if (found := self._known.get((goal, in_play))) is None:
            found = self._known[goal, in_play] = []
            free = self._by_drop_alone
            for atom in needed_counts(self._formulas, goal):
                if atom.zone is not Zone.IN_PLAY or atom.mask & ~free:
                    continue
                lands = atom.need - counts.size(in_play & atom.mask)
                if lands > 0 and (not found or found[0].atom.turn == atom.turn):
                    found.append(Lacking(atom, lands))
                    free &= ~atom.mask
        return found


def needed_counts(formulas: Formulas, goal: int) -> list[Atom]:
    """The counts that must all be reached: the goal itself, or the parts of its "and"."""
    node = formulas.nodes[goal >> 1]
    parts = [part ^ 1 for part in node] if goal & 1 and isinstance(node, frozenset) else [goal]
    nodes = (formulas.nodes[part >> 1] for part in sorted(parts) if not part & 1)
    return [node for node in nodes if isinstance(node, Atom)]


def _land_sets(ways: Mapping[int, tuple[Way, ...]], lands: int) -> list[LandSet]:
    """Only sets in which each land asks for one of every other kind."""
    asking = [
        (card, masks, len(makes.mana.symbols))
        for card, own in ways.items()
        for way in own
        if card & lands and way.lasting
        for group in way.lasting.sources
        for makes in group
        if (masks := _one_of_each(makes.when))
    ]
    named = {mask for _, masks, _ in asking for mask in masks if not mask & ~lands}
    sets: dict[frozenset[int], dict[int, int]] = {}
    for card, masks, mana in asking:
        for own in (mask for mask in named - masks if mask & card):
            sets.setdefault(masks | {own}, {})[own] = mana
    return [
        LandSet(tuple(sorted(masks)), sum(made.values()))
        for masks, made in sets.items()
        if len(made) == len(masks) < sum(made.values())
    ]


def _one_of_each(when: Condition) -> frozenset[int]:
    """The masks, if the condition is just that."""
    parts = when.parts if isinstance(when, Some) and when.need == len(when.parts) else (when,)
    ones = [p.cards for p in parts if isinstance(p, AtLeast) and p.need == 1]
    return frozenset(ones if len(ones) == len(parts) else ())
