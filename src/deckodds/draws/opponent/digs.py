"""What an effect does in the hands of an opponent who is after a goal."""

from collections.abc import Sequence
from functools import partial
from math import inf

from deckodds.draws.mulligan.dealing import Holding
from deckodds.draws.opponent.belief import Belief, Branches, Step, Zones
from deckodds.game import counts
from deckodds.game.bind.effects import Action
from deckodds.game.formulas import TRUE, Formulas
from deckodds.game.goal import Condition, Zone


class Needs(dict[int, int]):
    """Maps a hand to a mask of its missing pieces: the groups that bring the goal a card nearer."""

    def __init__(self, belief: Belief, goal: Condition) -> None:
        layout = belief.layout
        self._formulas = Formulas(layout.groups, belief.budget)
        self._holding = Holding(self._formulas, self._formulas.of(goal))
        self._left = layout.by_group[layout.by_kind[belief.left]]
        self._distances: dict[tuple[int, int], float] = {}

    def __missing__(self, hand: int) -> int:
        rest = self._left - hand
        now = self._distance(self._holding[hand], rest)
        self[hand] = mask = sum(
            counts.field(n)
            for n in counts.present(rest)
            if self._distance(self._holding[hand + counts.one(n)], rest - counts.one(n)) < now
        )
        return mask

    def _distance(self, formula: int, rest: int) -> float:
        """The fewest of these cards that would make the formula true."""
        formulas = self._formulas
        formulas.budget.spend(1)
        if formula <= TRUE:
            return 0 if formula == TRUE else inf
        reads = formulas.reads(formula)
        rest &= reads
        if (formula, rest) not in self._distances:
            group = (reads.bit_length() - 1) // counts.BITS
            one, field, best = counts.one(group), counts.field(group), inf
            for n in range(counts.held(rest, group) + 1):
                if n < best:
                    left = formulas.move(n * one, Zone.HAND, field)[formula]
                    best = min(best, n + self._distance(left, rest))
            self._distances[formula, rest] = best
        return self._distances[formula, rest]


def dug(belief: Belief, actions: Sequence[Action], goal: Condition) -> Belief:
    for action in actions:
        if action.verb == "draw":
            belief = belief.draw(action.cards)
        elif action.verb == "exile":
            belief = exiled(belief, action.cards)
        elif belief.states:
            belief = _chosen(belief, action, Needs(belief, goal))
    return belief


def exiled(belief: Belief, cards: int) -> Belief:
    """Cards leave the top of the deck unseen."""
    return _repeated(belief, cards, _exile)


def _chosen(belief: Belief, action: Action, needs: Needs) -> Belief:
    among = -1 if action.among is None else belief.layout.mask(action.among)
    if action.verb == "search":
        return belief.then(_shuffle).then(partial(_search, needs, among))
    if action.verb == "scry":
        return _repeated(belief, action.cards, partial(_scry, needs)).then(_back_on_top)
    belief = _repeated(belief, action.cards, _show)
    belief = _repeated(belief, action.take, partial(_take, needs, among))
    belief = belief.then(_discard_rest if action.rest == "discard" else _bottom_rest)
    return belief.then(_shuffle) if action.rest == "shuffle" else belief


def _repeated(belief: Belief, times: int, step: Step) -> Belief:
    for _ in range(times):
        if not belief.states:
            break
        belief = belief.then(step)
    return belief


def _exile(zones: Zones) -> Branches[Zones]:
    return (branch[1:] for branch in zones.next_cards())


def _show(zones: Zones) -> Branches[Zones]:
    for card, rest, ways, total in zones.next_cards():
        yield rest._replace(shown=tuple(sorted((*rest.shown, card)))), ways, total


def _scry(needs: Needs, zones: Zones) -> Branches[Zones]:
    for card, rest, ways, total in zones.next_cards():
        if card & needs[zones.hand]:
            yield rest._replace(shown=(*rest.shown, card)), ways, total
        else:
            yield rest._replace(bottom=rest.bottom + card), ways, total


def _back_on_top(zones: Zones) -> Branches[Zones]:
    yield zones._replace(top=zones.shown + zones.top, shown=()), 1, 1


def _picks(offered: int, missing: int) -> Branches[int]:
    """Any missing piece on offer, else any card, else (as 0) none."""
    cards = offered & missing or offered
    if not cards:
        yield 0, 1, 1
    for group in counts.present(cards):
        yield counts.one(group), counts.held(cards, group), counts.size(cards)


def _take(needs: Needs, among: int, zones: Zones) -> Branches[Zones]:
    for card, ways, total in _picks(sum(zones.shown) & among, needs[zones.hand]):
        shown = list(zones.shown)
        if card:
            shown.remove(card)
        yield zones._replace(hand=zones.hand + card, shown=tuple(shown)), ways, total


def _search(needs: Needs, among: int, zones: Zones) -> Branches[Zones]:
    for card, ways, total in _picks(zones.deck & among, needs[zones.hand]):
        yield zones._replace(hand=zones.hand + card, deck=zones.deck - card), ways, total


def _discard_rest(zones: Zones) -> Branches[Zones]:
    yield zones._replace(shown=()), 1, 1


def _bottom_rest(zones: Zones) -> Branches[Zones]:
    yield zones._replace(bottom=zones.bottom + sum(zones.shown), shown=()), 1, 1


def _shuffle(zones: Zones) -> Branches[Zones]:
    yield zones._replace(deck=zones.deck + zones.bottom + sum(zones.top), bottom=0, top=()), 1, 1
