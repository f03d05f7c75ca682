"""Takes the cards that a player names out of a deck."""

from collections.abc import Iterable

from deckodds.core.digits import counted
from deckodds.core.errors import InputError, listed
from deckodds.core.names import stems
from deckodds.game.bind.index import CardIndex
from deckodds.game.classes import OTHER, Classes
from deckodds.language.lists import Item


class CardPicker:
    """Takes the cards that lists such as `--hand` name out of one deck, each copy once.

    `names` has a name for each card that was taken: its own, or else the words that were written.
    """

    def __init__(self, index: CardIndex, classes: Classes) -> None:
        self._index = index
        self._classes = classes
        self._taken: dict[int, int] = {}
        self.names: list[str] = []

    def take(self, items: Iterable[Item]) -> tuple[int, ...]:
        """The class of each card, in the order written."""
        taken: list[int] = []
        for item in items:
            copies = 1 if item.copies is None else item.copies
            cards, which = self._find(item)
            self._taken[cards] = self._taken.get(cards, 0) + copies
            self._check(item, cards, self._classes.cards[which])
            taken += [which] * copies
            found = [] if self._index.is_other(item.cards) else self._index.names(cards)
            self.names += [found[0] if len(found) == 1 else item.cards.place.text] * copies
        return tuple(taken)

    def _find(self, item: Item) -> tuple[int, int]:
        other = self._classes.cards[OTHER], OTHER
        if self._index.is_other(item.cards):
            return other
        cards = self._index.find(item.cards)
        within = {which for which in self._classes.within(cards) if self._classes.copies[which]}
        if len(within) > 1:
            raise InputError(
                f'it matters to this question which card "{item.cards.place.text}" is',
                f"name one of {listed(self._index.names(cards))}",
                item.place,
            )
        which = within.pop() if within else OTHER
        # A list may spell its filler out, as in "4 A, 20 other".
        is_filler = which == OTHER and stems(item.cards.place.text) == ("other",)
        return other if is_filler else (cards, which)

    def _check(self, item: Item, cards: int, whole_class: int) -> None:
        for limit in (cards, *(s for s in self._taken if s & cards), whole_class):
            named = sum(n for taken, n in self._taken.items() if not taken & ~limit)
            if named <= (held := self._index.size(limit)):
                continue
            if limit == self._classes.cards[OTHER]:
                what = counted(held, "other card")
                hint = '"other" is a card that the question does not mention: name the rest'
            else:
                names = listed(self._index.names(limit) or [item.cards.place.text])
                what = f"{counted(held, 'copy', 'copies')} of {names}"
                hint = "each copy can be in one place only"
            raise InputError(f"{named} are named, but the deck has {what}", hint, item.place)
