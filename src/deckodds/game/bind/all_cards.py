"""The cards of a game that is played: the deck's, then its commanders, then imagined spells."""

from collections.abc import Iterator
from functools import cached_property

from deckodds.core.cards import MODAL_LAND, Card, Deck
from deckodds.core.errors import Place
from deckodds.core.names import stems
from deckodds.game.bind.index import CardIndex
from deckodds.game.goal import members
from deckodds.game.mana import ANY
from deckodds.language.costs import parse_cost
from deckodds.language.syntax import CardSet, Name, Union


class AllCards:
    """The cards outside the deck are numbered after its blanks."""

    def __init__(self, index: CardIndex) -> None:
        self.index = index
        self._first = len(index.copies)
        self._commanders = len(index.deck.zones.get("commander", ()))
        self._imagined: dict[object, tuple[Card, int]] = {}

    @property
    def outside(self) -> tuple[int, ...]:
        """The copies of each card outside the deck."""
        return (1,) * self._commanders + tuple(copies for _, copies in self._imagined.values())

    def numbers(self) -> Iterator[int]:
        yield from (n for n, copies in enumerate(self.index.copies[:-1]) if copies)
        yield from range(self._first, self._first + len(self.outside))

    def card(self, number: int) -> Card:
        if number < len(self.index.cards):
            return self.index.cards[number]
        if number < self._first:
            return Card("other")
        if number < self._first + self._commanders:
            return self._beside.cards[number - self._first]
        return list(self._imagined.values())[number - self._first - self._commanders][0]

    def names(self, cards: int) -> list[str]:
        return [self.card(number).name for number in members(cards & ~self.index.blanks)]

    def is_name(self, text: str) -> bool:
        """Whether the words could name cards, as they would with no `cast` or `in play` in them."""
        return self.index.is_whole_name(text) or bool(self.index.candidates(text))

    def find(self, wanted: CardSet, *, note: bool = True) -> int:
        """As `CardIndex.find`, and it knows the commanders by name and as `commander`."""
        if isinstance(wanted, Union):
            cards = 0
            for member in wanted.members:
                cards |= self.find(member, note=note)
            return cards
        index = self.index
        if isinstance(wanted, Name) and self._commanders and not index.is_whole_name(wanted.text):
            if stems(wanted.text) == ("commander",):
                return (1 << self._commanders) - 1 << self._first
            beside = self._beside
            in_part = beside.candidates(wanted.text) and not index.candidates(wanted.text)
            if in_part or beside.is_whole_name(wanted.text):
                return beside.find(wanted, note=False) << self._first
        return index.find(wanted, note=note)

    def matching(self, wanted: CardSet) -> int:
        """The set that a card's own text names, which may be empty."""
        if self.is_any(wanted):
            return ANY
        cards = self.index.matching(wanted)
        if self._commanders:
            cards |= (self._beside.matching(wanted) & self._beside.blanks - 1) << self._first
        if self.index.imagined and self.index.fits(self.index.imagined, wanted):
            cards |= (1 << len(self._imagined)) - 1 << self._first + self._commanders
        return cards

    def is_any(self, wanted: CardSet) -> bool:
        is_word = isinstance(wanted, Name) and wanted.text.lower() == "any"
        return is_word and not self.index.is_whole_name("any")

    def imagined(self, place: Place, copies: int, key: object) -> int:
        """A spell of the cost that is written there, which is always at hand."""
        if key not in self._imagined:
            cost = parse_cost(place)
            card = Card(str(cost), mana_cost=str(cost), types=frozenset(), traits=frozenset())
            self._imagined[key] = card, copies
        return 1 << self._first + self._commanders + list(self._imagined).index(key)

    def in_play(self, cards: int) -> int:
        """In play, a set that has every land has the lands on the backs of spells too."""
        lands = self.index.matching(Name("land", False, Place.whole("land")))
        if cards == ANY or not lands or lands & ~cards:
            return cards
        every = enumerate(self.index.cards)
        return cards | sum(1 << n for n, card in every if MODAL_LAND in (card.types or ()))

    @cached_property
    def _beside(self) -> CardIndex:
        self.index.consult()
        return CardIndex(Deck(self.index.deck.zones.get("commander", ())))
