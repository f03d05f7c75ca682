"""Goals with names, as a study has, which other goals may use."""

from collections.abc import Mapping

from deckodds.core import limits
from deckodds.core.errors import InputError, LimitError
from deckodds.core.names import words
from deckodds.language import syntax
from deckodds.language.goals import IsName, parse_goal

# About as many parts as the longest goal allowed has.
_MOST_PARTS = limits.GOAL_BYTES // 4
# The counts that suit a goal too: `combo` and `no combo`.
_ANY, _NO = (1, None, False, "hand"), (0, 0, False, "hand")


class NamedGoals:
    def __init__(self, goals: Mapping[str, str], is_name: IsName | None = None) -> None:
        self._is_card = is_name
        self._texts = {words(name): (name, text) for name, text in goals.items()}
        self._trees: dict[str, syntax.Goal] = {}
        self._parts = 0

    def parse(self, text: str, label: str = "goal") -> syntax.Goal:
        return self.expand(self._parse(text, label))

    def _parse(self, text: str, label: str, own_name: str = "") -> syntax.Goal:
        def is_name(some: str) -> bool:
            is_goal = words(some) in self._texts and words(some) != words(own_name)
            return is_goal or bool(self._is_card and self._is_card(some))

        return parse_goal(text, label, is_name=is_name if self._is_card else None)

    def expand(self, goal: syntax.Goal) -> syntax.Goal:
        """Put each named goal in the place of its bare name."""
        self._parts = 0
        return self._expand(goal, (), 0) if self._texts else goal

    def _expand(self, goal: syntax.Goal, inside: tuple[str, ...], depth: int) -> syntax.Goal:
        self._parts += 1
        if self._parts > _MOST_PARTS or depth > 2 * limits.GOAL_DEPTH:
            raise LimitError(
                "with its named goals written out, this goal is too long or nested too deep",
                place=goal.place,
            )
        if isinstance(goal, syntax.All | syntax.Any):
            parts = [self._expand(part, inside, depth + 1) for part in goal.parts]
            return goal._replace(parts=tuple(parts))
        if isinstance(goal, syntax.Not | syntax.Deadline):
            return goal._replace(part=self._expand(goal.part, inside, depth + 1))
        if not isinstance(goal, syntax.Count) or goal[1:5] not in (_ANY, _NO):
            return goal
        cards = goal.cards
        while isinstance(cards, syntax.Union) and len(cards.members) == 1:
            cards = cards.members[0]
        if not isinstance(cards, syntax.Name) or words(cards.text) not in self._texts:
            return goal
        name, text = self._texts[words(cards.text)]
        if inside and name == inside[-1]:
            # In its own text a goal's name can only mean a card or a tag.
            return goal
        if name in inside:
            raise InputError(
                f"these goals use each other in a circle: {' > '.join((*inside, name))}",
                "write one of them in cards",
                goal.place,
            )
        if name not in self._trees:
            self._trees[name] = self._parse(text, f'goal "{name}"', name)
        found = self._expand(self._trees[name], (*inside, name), depth + 1)
        return found if goal.fewest else syntax.Not(found, goal.place)
