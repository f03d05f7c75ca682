"""Which cards a player would put back, where the goal does not care."""

from typing import NamedTuple

from deckodds.commands.shared.question import DrawQuestion
from deckodds.core.cards import Card
from deckodds.core.errors import Place
from deckodds.game import counts
from deckodds.game.goal import members
from deckodds.language.syntax import Name


class Faults(NamedTuple):
    """What is wrong with a hand, the worst first."""

    lands_off: int
    off_colour_spells: int
    cost: int
    colours_lacking: int


class HandOrder:
    """`classes` and `names` have an entry for each card of the hand."""

    def __init__(self, question: DrawQuestion, classes: list[int], names: list[str]) -> None:
        index = question.index
        if index.deck.format != "inline":
            index.consult(quick=True)
        lands = index.matching(Name("land", False, Place.whole("land")))
        lands |= question.casting.lands if question.casting else 0
        known = {card.name: card for card in index.cards}
        self._classes = classes
        self._cards = [known.get(name) or Card(name) for name in names]
        self._lands = {index.cards[number].name for number in members(lands & index.blanks - 1)}

    def going(self, back: int) -> tuple[Faults, set[int]]:
        """The faults of the best hand that is left with so many of each class gone, and which."""
        kept = set(range(len(self._cards)))
        size = len(kept) - counts.size(back)
        while back:
            may_go = [place for place in kept if counts.held(back, self._classes[place])]
            place = min(may_go, key=lambda p: (self._faults(kept - {p}, size), self._name(p), -p))
            kept.remove(place)
            back -= counts.one(self._classes[place])
        return self._faults(kept, size), set(range(len(self._cards))) - kept

    def has_equal(self, back: int) -> bool:
        """Whether a card that is kept is the same to the goal as another card that goes."""
        going = self.going(back)[1]
        kept = set(range(len(self._cards))) - going
        return any(
            self._classes[ours] == self._classes[gone] and self._name(ours) != self._name(gone)
            for ours in kept
            for gone in going
        )

    def _name(self, place: int) -> str:
        return self._cards[place].name

    def _faults(self, kept: set[int], size: int) -> Faults:
        cards = [self._cards[place] for place in kept]
        lands = [card for card in cards if card.name in self._lands]
        spells = [card for card in cards if card.name not in self._lands]
        made = {letter for land in lands for letter in land.makes or ""}
        if any(land.makes is None or land.fetches for land in lands):
            made = set("WUBRGC")
        lacking = [f"{{{letter}}}" for letter in set("WUBRGC") - made]
        return Faults(
            abs(len(lands) - min(3, (size + 1) // 2)) * bool(self._lands),
            sum(any(symbol in (spell.mana_cost or "") for symbol in lacking) for spell in spells),
            sum(spell.cost or 0 for spell in spells),
            -len(made),
        )
