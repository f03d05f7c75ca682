"""The lands that a goal is sure to need in play, each of which takes a land drop."""

from typing import NamedTuple

from deckodds.game import counts
from deckodds.game.formulas import Atom, Formulas
from deckodds.game.goal import Zone
from deckodds.game.turn import Rules


class Lacking(NamedTuple):
    atom: Atom
    lands: int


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
