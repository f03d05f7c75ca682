"""What may be done only once in a turn, or not in one turn with something else."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from deckodds.game.bind.all_cards import AllCards
from deckodds.game.bind.effects import Effect
from deckodds.game.board import PUT_IN_PLAY
from deckodds.game.steps.deck import DrawFrom
from deckodds.game.steps.top import DrawCards, DrawTo
from deckodds.game.ways import Ability
from deckodds.language.effects import LATER, Part
from deckodds.language.syntax import CardSet, Name, Type
from deckodds.rules.game import Game


class Limits:
    """Gives each such rule its bit of `Ability.marks` and `Ability.barred`."""

    def __init__(
        self, cards: AllCards, effects: Iterable[Effect], game: Game | None, second: bool
    ) -> None:
        self._bits: dict[object, int] = {}
        parts = [(effect, part) for effect in effects for way in effect.ways for part in way]
        groups = {dict(part.fields).get("group") for _, part in parts} | {"draw"}
        self._has_first = any(part.name == "first" for _, part in parts)
        # Each group that something is `not with`, and the cards of that name.
        self._shunned: dict[str, int] = {}
        for effect, part in parts:
            if part.name == "not with":
                other = part.fields[0][1]
                find = cards.find if effect.written else cards.matching
                self._shunned[_key(other)] = 0 if _key(other) in groups else find(other)
        self._one_a_turn = game.one_a_turn if game else None
        self._waits = bool(game and game.none_on_first_turn and not second)
        self.one_a_turn = 0
        if self._one_a_turn and parts:
            self.one_a_turn = cards.matching(Type(self._one_a_turn, parts[0][1].place))

    def on(self, ability: Ability, number: int, parts: Sequence[Part]) -> Ability:
        named = {part.name: dict(part.fields) for part in parts}
        is_played = not parts or parts[0].name not in LATER
        groups: set[object] = {named["once"].get("group", number)} if "once" in named else set()
        if is_played and self.one_a_turn >> number & 1:
            groups.add(self._one_a_turn)
        marks = barred = sum(self._bit(("once", group)) for group in groups)
        if any(isinstance(step, DrawCards | DrawTo | DrawFrom) for step in ability.steps):
            groups.add("draw")
        for group, cards in self._shunned.items():
            if group in groups or cards >> number & 1:
                marks, barred = marks | self._bit(("of", group)), barred | self._bit(("not", group))
        for group in (_key(part.fields[0][1]) for part in parts if part.name == "not with"):
            marks, barred = marks | self._bit(("not", group)), barred | self._bit(("of", group))
        if self._has_first and "when played" not in named:
            marks |= self._bit("any")
            barred |= self._bit("any") * ("first" in named)
        if self._waits and self._one_a_turn in groups and "even first" not in named:
            ability = replace(ability, first_turn=max(2, ability.first_turn))
        return replace(ability, marks=marks, barred=barred)

    def _bit(self, rule: object) -> int:
        return PUT_IN_PLAY + 1 << self._bits.setdefault(rule, len(self._bits))


def _key(other: CardSet) -> str:
    return " ".join((other.text if isinstance(other, Name) else other.place.text).lower().split())
