"""Settles a goal's counts in a game with effects, where cards can leave a zone again."""

from fractions import Fraction

from deckodds.core.errors import InputError
from deckodds.draws.best_play.piles import Deck, Piles
from deckodds.game import counts
from deckodds.game.formulas import FALSE, TRUE, Atom, Formulas
from deckodds.game.goal import DEAL, AtLeast, Condition, Not, Some, Zone, atoms


class Judge:
    """Counts of the hand advance as cards are drawn. The deck and prizes are looked at when due."""

    def __init__(self, formulas: Formulas, piles: Piles, goal: Condition) -> None:
        self._formulas = formulas
        self._piles = piles
        zones = {atom.zone for atom, _ in atoms(goal)}
        self.reads_prizes = Zone.PRIZES in zones
        self.reads_deck = bool(zones - {Zone.HAND})
        self.goal = formulas.of(_looked_at(goal))
        self._settled: dict[tuple[object, ...], int] = {}

    def at_deadline(self, formula: int, turns: frozenset[int], loose: int, deck: Deck) -> int:
        """`loose` is the cards in hand that the formula has not counted yet."""
        turns -= {DEAL}
        holdings = self._piles.contents(deck) if self.reads_deck else [0]
        lefts = {self._settle(formula, turns, loose, self._gone(held), 0) for held in holdings}
        if len(lefts) > 1:
            raise InputError(
                'with effects, "in deck" cannot be judged early once cards have left it unseen',
                "ask about the deck at the goal's last turn only",
            )
        return lefts.pop()

    def at_end(self, formula: int, loose: int, deck: Deck, seen: int) -> int | Fraction:
        """The goal's chance, over what may lie face down. `seen` has left the deck face up."""
        if not self.reads_deck:
            return self._settle(formula, None, loose, 0, 0)
        holdings, reads = self._piles.contents(deck), self._formulas.reads(formula)
        met = 0
        for held, ways in holdings.items():
            gone = self._gone(held) & reads
            prizes = gone - (seen & reads) if self.reads_prizes else 0
            met += ways * self._settle(formula, None, loose, gone, prizes)
        return Fraction(met, sum(holdings.values()))

    def _gone(self, held: int) -> int:
        whole = self._formulas.deck
        return whole - (held & (1 << counts.BITS * len(self._formulas.classes.copies)) - 1)

    def _settle(
        self, formula: int, turns: frozenset[int] | None, hand: int, gone: int, prizes: int
    ) -> int:
        formulas = self._formulas
        reads = formulas.reads(formula)
        key = (formula, turns, hand & reads, gone & reads, prizes & reads)
        if key not in self._settled:
            formulas.budget.spend(3)
            node = formulas.nodes[formula >> 1]
            if not isinstance(node, Atom):
                need, parts = (1, tuple(node)) if isinstance(node, frozenset) else node
                left = formulas.some(
                    need, [self._settle(p, turns, hand, gone, prizes) for p in parts]
                )
            elif turns is None or node.turn in turns:
                cards = {Zone.HAND: hand, Zone.MISSING: gone, Zone.PRIZES: prizes}[node.zone]
                left = TRUE if counts.size(cards & node.mask) >= node.need else FALSE
            else:
                left = formula & ~1
            self._settled[key] = left ^ (formula & 1)
        return self._settled[key]


def _looked_at(condition: Condition) -> Condition:
    if isinstance(condition, AtLeast):
        return condition._replace(zone=Zone.MISSING) if condition.zone is Zone.OUT else condition
    if isinstance(condition, Not):
        return Not(_looked_at(condition.part))
    return Some(condition.need, tuple(map(_looked_at, condition.parts)))
