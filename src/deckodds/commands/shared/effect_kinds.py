"""Sorts a deck's known effects by what they are for: mana, draw or search."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

from deckodds.game.bind.all_cards import AllCards
from deckodds.game.bind.effects import Effect, bind_effects, is_land_way, own_effect
from deckodds.game.bind.index import CardIndex
from deckodds.game.goal import members
from deckodds.language.effects import Part

_RAMP = {"makes", "make extra", "discount", "Add", "Treasure", "ExtraLand", "Fetch", "PutInPlay"}
_DRAW = {"DrawCards", "DrawTo", "prizes", "Look", "Scry", "Surveil", "ExileToPlay", "cycling"}
_SEARCH = {"Search", "Fetch", "DrawFrom", "DigUntil", "Look"}


class Effects:
    """Each set of cards here is as in the index. `written` are the user's own effects."""

    def __init__(self, index: CardIndex, written: Sequence[str]) -> None:
        self._index = index
        self._cards = AllCards(index)
        self._written = [text for text in written if text.strip().lower() != "all"]
        self.all = [*self._written, "all"]
        self._effects, _ = bind_effects(self.all, self._cards)
        self._asked_for = sum(e.cards for e in bind_effects(self._written, self._cards)[0])

    def only(self, cards: int) -> list[str]:
        """What `--effect` takes, to play these cards and those that the user gave."""
        own = cards & ~self._asked_for
        return self._written + [effect.name for effect in self._effects if effect.cards & own]

    @cached_property
    def ramp(self) -> int:
        """A spell that only gives its own cost back is none."""
        even = sum(effect.cards for effect in self._effects if self._only_pays_back(effect))
        return self._having(lambda part: part.name in _RAMP) & ~even

    @cached_property
    def lasting_ramp(self) -> int:
        return self._having(lambda part: part.name in ("makes", "Fetch"))

    @cached_property
    def draw(self) -> int:
        return self._having(lambda part: part.name in _DRAW and not _searches(part))

    @cached_property
    def search(self) -> int:
        return self._having(_searches)

    def searchers(self, cards: int) -> int:
        """The cards that can find one of these, at once or by finding another that can."""
        found = 0
        while True:
            wanted = cards | found
            more = sum(own for own, finds in self._finds.items() if finds & wanted) & ~cards
            if more == found:
                return found
            found = more

    def evolves_from(self, number: int) -> int:
        """The cards of the deck of the stage before. A later way, as with Rare Candy, skips it."""
        effect = own_effect(self._cards, number)
        parts = [part for part in _parts(effect) if part.name == "evolves"] if effect else []
        return self._among(parts[:1])

    def cheaper_than(self, cards: int, mana: int) -> int:
        costs = {number: self._index.cards[number].cost for number in members(cards)}
        return sum(1 << number for number, cost in costs.items() if (cost or 0) < mana)

    @cached_property
    def _finds(self) -> dict[int, int]:
        return {
            effect.cards: self._among(filter(_searches, _parts(effect)))
            for effect in self._effects
            if effect.cards & self.search
        }

    def _only_pays_back(self, effect: Effect) -> bool:
        steps = [part for part in _parts(effect) if part.name != "its cost"]
        if [part.name for part in steps] != ["Add"]:
            return False
        fields, card = dict(steps[0].fields), self._cards.card(members(effect.cards)[0])
        return "each" not in fields and len(fields["mana"]) <= (card.cost or 0)

    def _among(self, parts: Iterable[Part]) -> int:
        found = 0
        for part in parts:
            found |= self._cards.matching(dict(part.fields)["among"])
        return found & self._index.blanks - 1

    def _having(self, test: Callable[[Part], bool]) -> int:
        """Of the shuffled cards only, so never a commander."""
        cards = sum(effect.cards for effect in self._effects if any(map(test, _parts(effect))))
        return cards & self._index.blanks - 1


def _parts(effect: Effect) -> Iterator[Part]:
    return (part for way in effect.ways if not is_land_way(way) for part in way)


def _searches(part: Part) -> bool:
    fields = dict(part.fields)
    return part.name in _SEARCH and "among" in fields and fields.get("to") != "discard"
