"""How many more cards a goal needs at the least, and so which of its parts are out of reach."""

from deckodds.game.formulas import FALSE, Atom, Formulas
from deckodds.game.goal import Zone

_NEVER = 1 << 30


class Shortfall:
    def __init__(self, formulas: Formulas) -> None:
        self._formulas = formulas
        self._fewest: dict[int, int] = {}
        self._trimmed: dict[tuple[int, int], int] = {}

    def trimmed(self, formula: int, cards: int) -> int:
        """The formula, given that at most so many more cards reach the hand."""
        if (left := self._trimmed.get((formula, cards))) is None:
            formulas, node = self._formulas, self._formulas.nodes[formula >> 1]
            left = formula
            if self.fewest(formula) > cards:
                left = FALSE
            elif isinstance(node, frozenset):
                formulas.budget.spend(1 + len(node) // 2)
                parts = [self.trimmed(part ^ (formula & 1), cards) for part in node]
                left = formulas.all_of(parts) if formula & 1 else formulas.any_of(parts)
            self._trimmed[formula, cards] = left
        return left

    def fewest(self, formula: int) -> int:
        """No fewer cards than this can make the formula true."""
        if formula not in self._fewest:
            node, negated = self._formulas.nodes[formula >> 1], formula & 1
            if isinstance(node, Atom):
                fewest = node.need if node.zone is Zone.HAND and not negated else 0
            elif not isinstance(node, frozenset):
                fewest = 0 if negated else sorted(map(self.fewest, node.parts))[node.need - 1]
            elif negated:
                fewest = self._for_all([part ^ 1 for part in node])
            else:
                fewest = min(map(self.fewest, node), default=_NEVER)
            self._fewest[formula] = fewest
        return self._fewest[formula]

    def _for_all(self, parts: list[int]) -> int:
        """Parts that share no class need cards of their own."""
        self._formulas.budget.spend(len(parts))
        total = taken = 0
        for part in sorted(parts, key=self.fewest, reverse=True):
            if not (reads := self._formulas.reads(part)) & taken:
                total, taken = total + self.fewest(part), taken | reads
        return total
