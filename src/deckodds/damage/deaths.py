"""`--want`: a goal over the dead, bound to a board as if its targets were a deck's cards."""

from collections.abc import Iterable, Mapping
from functools import reduce
from operator import and_, or_

from deckodds.core.cards import Card, Deck, Entry
from deckodds.core.errors import InputError, Place
from deckodds.damage.board import FLAGS, Board, Kind
from deckodds.game.bind.goals import BoundGoal
from deckodds.game.bind.index import CardIndex
from deckodds.game.goal import AtLeast, Condition, Not, members
from deckodds.language import syntax
from deckodds.language.goals import parse_goal
from deckodds.language.in_words import in_words

_ALSO_CALLED = {"minions": "minion", "friendlies": "friendly", "lethal": "hero"}
_NONE_GIVEN: dict[Kind, str] = {
    "minion": "no enemy minion",
    "hero": "no enemy hero",
    "friendly": "no friendly minion",
    "me": "no hero of yours",
}


class Want:
    """`met[dead]` is 1 if the goal holds when just that set of targets has died.

    `spared` gives, for characters on the board that cannot be hit, the reason why not.
    """

    def __init__(self, text: str, board: Board, spared: Mapping[str, str]) -> None:
        self._board = board
        self._spared = spared
        tree = self._checked(parse_goal(text, "--want"))
        cards = (Card(target.name, tags=frozenset([target.kind])) for target in board.targets)
        index = CardIndex(Deck(tuple(Entry(card, 1) for card in cards)))
        self.reading = in_words(tree)
        self.met = TruthTable(len(board.targets)).of(BoundGoal(tree, index).condition)

    def _checked(self, node: syntax.Goal) -> syntax.Goal:
        """The goal with `clear` spelt out, if it says nothing that only suits a deck."""
        if isinstance(node, syntax.Count):
            return self._cleared(node) if _is_clear(node.cards) else self._count(node)
        if isinstance(node, syntax.Not):
            return node._replace(part=self._checked(node.part))
        if isinstance(node, syntax.Separate):
            return node._replace(roles=tuple(map(self._count, node.roles)))
        if isinstance(node, syntax.Deadline):
            raise InputError("random damage has no turns", 'drop "by turn"', node.place)
        return node._replace(parts=tuple(map(self._checked, node.parts)))

    def _count(self, node: syntax.Count) -> syntax.Count:
        if node.zone != "hand":
            raise InputError("--want counts only the dead", f'drop "in {node.zone}"', node.place)
        return node._replace(cards=self._set(node.cards))

    def _cleared(self, node: syntax.Count) -> syntax.Goal:
        if (node.fewest, node.most) not in ((1, None), (0, 0)):
            raise _not_a_target(node.place)
        minions = self._set(syntax.Name("minion", False, node.cards.place))
        minions = minions._replace(place=Place.whole("minion"))
        every = self._board.of_kind("minion").bit_count()
        clear = self._count(node._replace(cards=minions, fewest=every, most=None))
        return clear if node.fewest else syntax.Not(clear, node.place)

    def _set(self, cards: syntax.CardSet) -> syntax.CardSet:
        if isinstance(cards, syntax.Union):
            return cards._replace(members=tuple(map(self._set, cards.members)))
        if _is_clear(cards):
            raise _not_a_target(cards.place)
        name = (cards.text if isinstance(cards, syntax.Name) else cards.place.text).strip().lower()
        name = _ALSO_CALLED.get(name, name)
        targets = self._board.targets
        names = list(dict.fromkeys([*(t.name for t in targets), *(t.kind for t in targets)]))
        if name in names:
            return syntax.Name(name, True, cards.place)
        if "minion" in names:
            names.append("clear")
        hint = f"choose from {', '.join(names)}"
        if name in self._spared:
            raise InputError(self._spared[name], hint, cards.place)
        if name in FLAGS:
            hint = f"add {FLAGS[name]}, or {hint}"
            raise InputError(f"this board has {_NONE_GIVEN[name]}", hint, cards.place)
        raise InputError(f'this board has no target called "{name[:60]}"', hint, cards.place)


def _is_clear(cards: syntax.CardSet) -> bool:
    if isinstance(cards, syntax.Union):
        return len(cards.members) == 1 and _is_clear(cards.members[0])
    return isinstance(cards, syntax.Name) and cards.text.strip().lower() == "clear"


def _not_a_target(place: Place) -> InputError:
    hint = 'join it with "and" or "or"; to count enemy minions, write "2 minion"'
    return InputError('"clear" happens or does not, so it cannot be counted', hint, place)


class TruthTable:
    """Works a formula out on every dead set at once: an integer's bit d is its value on set d."""

    def __init__(self, targets: int) -> None:
        self._sets = 1 << targets
        self._always = (1 << self._sets) - 1
        self._dead: list[int] = []
        for target in range(targets):
            half = 1 << target
            self._dead = [sets | sets << half for sets in self._dead]
            self._dead.append((1 << half) - 1 << half)

    def of(self, condition: Condition) -> bytes:
        """
        >>> list(TruthTable(3).of(AtLeast(2, 0b111)))
        [0, 0, 0, 1, 0, 1, 1, 1]
        """
        digits = format(self._holds(condition), f"0{self._sets}b")[::-1]
        return digits.encode().translate(bytes.maketrans(b"01", b"\0\1"))

    def _holds(self, condition: Condition) -> int:
        if isinstance(condition, Not):
            return self._always ^ self._holds(condition.part)
        if isinstance(condition, AtLeast):
            dead = [self._dead[target] for target in members(condition.cards)]
            return self._some(condition.need, len(dead), dead)
        return self._some(condition.need, len(condition.parts), map(self._holds, condition.parts))

    def _some(self, need: int, count: int, parts: Iterable[int]) -> int:
        if not 0 < need <= count:
            return 0 if need > 0 else self._always
        if need in (1, count):
            return reduce(or_ if need == 1 else and_, parts)
        at_least = [self._always] + [0] * need
        for part in parts:
            for n in range(need, 0, -1):
                at_least[n] |= at_least[n - 1] & part
        return at_least[need]
