"""Cards and decks."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, Protocol

from deckodds.core import limits
from deckodds.core.errors import InputError, LimitError
from deckodds.core.frozen import FrozenMap
from deckodds.core.names import identity

# What a Pokémon can be, and what a Trainer. A list's heading says neither.
STAGES = frozenset(
    {"basic", "stage 1", "stage 2", "vmax", "vstar", "v-union", "break", "level-up", "legend"}
    | {"mega", "restored"}
)
TRAINERS = frozenset({"item", "supporter", "stadium", "tool"})
# The letter that stands for each basic Energy, as in "Basic {R} Energy".
ENERGY_LETTERS = {
    "Grass": "G", "Fire": "R", "Water": "W", "Lightning": "L", "Psychic": "P",
    "Fighting": "F", "Darkness": "D", "Metal": "M", "Fairy": "Y",
}  # fmt: skip
# The type of a Magic card that is a spell in front and may be played as the land on its back.
MODAL_LAND = "modal land"
# In an effect, until the game is known: it enters tapped unless there are several opponents.
TAPPED_IN_A_DUEL = "tapped in a duel"
# The Yu-Gi-Oh! monsters that wait in the Extra Deck.
EXTRA_DECK = frozenset({"fusion", "synchro", "xyz", "link"})


@dataclass(frozen=True, slots=True)
class Card:
    """A card by name. An attribute that nobody has supplied is None, which is not "no".

    `aliases` are other whole names that it answers to: its faces, or its number in the game's own
    codes. `makes` holds the letters of the mana that a land makes, such as "WU". `fetches` holds
    the kinds of land that it finds, each as its types: "basic plains". `mana_cost` is written as
    "{1}{W}", with " // " between the costs of faces.

    `traits` are what `type:` can ask besides `types`, such as "blue", "level 4" and "hp 70".
    `maybe` holds those that only some printings of this name have.

    `effect` is what the card's text says, in the effect language. `reading` is how much of its
    drawing, searching and mana that covers, and None if it has no such text. `unlike` says where
    an effect that was written by hand departs from the card.
    """

    name: str
    cost: int | None = None
    types: frozenset[str] | None = None
    tags: frozenset[str] = frozenset()
    aliases: frozenset[str] = frozenset()
    makes: str | None = None
    mana_cost: str | None = None
    tapped: Literal["always", "sometimes"] | None = None
    fetches: frozenset[str] | None = None
    traits: frozenset[str] | None = None
    maybe: frozenset[str] = frozenset()
    effect: str | None = None
    reading: Literal["whole", "part", "none"] | None = None
    unlike: str | None = None


def _unpickled(card: Card, state: list[object]) -> None:
    """A card that was stored by an earlier release lacks the later fields."""
    Card.__init__(card, *state)  # type: ignore[arg-type]


# Set here, since `dataclass` replaces a method of this name before Python 3.11.4.
Card.__setstate__ = _unpickled  # type: ignore[attr-defined]


class Entry(NamedTuple):
    card: Card
    copies: int


class Skipped(NamedTuple):
    """A line of a list that gave no card, and why."""

    line: int
    text: str
    reason: str


class ListLine(NamedTuple):
    """A line of a list that gave cards. `guess` is the warning, if a guess set them aside."""

    line: int
    name: str
    copies: int
    zone: str
    starts_group: bool
    guess: str | None


class Consulted(NamedTuple):
    """Cards with what card data adds to them, the data that added it, and the cards it lacks."""

    cards: Sequence[Card]
    sources: tuple[str, ...]
    warnings: tuple[str, ...]
    missing: Sequence[Card]


class CardData(Protocol):
    """Where more can be learnt about a deck's cards, once a question needs it."""

    @property
    def used(self) -> tuple[str, ...]:
        """The data that the deck's cards already draw on."""

    @property
    def remedy(self) -> str | None:
        """How to get more data, in words for a hint."""

    @property
    def game(self) -> str | None:
        """Whose cards the data holds."""

    def assume(self, card: Card) -> Card:
        """The card with what its name alone says, as a basic land's does."""

    def consult(self, cards: Sequence[Card], *, quick: bool = False) -> Consulted:
        """With `quick`, data that would first have to be indexed is passed over."""


@dataclass(frozen=True)
class Deck:
    """The cards that are shuffled, and how their list was read.

    `zones` holds what stays out of the shuffle, such as the sideboard. `blanks` are nameless
    cards that fill the deck up. `game` is the game that the list's format points to. A `sketch`
    is an inline list of the cards that matter, which the game's usual size is yet to fill up.
    `coded` holds the cards by number, where a list gives a deck code beside their names.
    `lines` are those of a text list or a table, and `stated_size` is a size that it gives itself.
    """

    cards: tuple[Entry, ...]
    blanks: int = 0
    zones: Mapping[str, tuple[Entry, ...]] = field(default_factory=dict)
    format: str = "inline"
    game: str | None = None
    title: str | None = None
    skipped: tuple[Skipped, ...] = ()
    warnings: tuple[str, ...] = ()
    sketch: bool = False
    # The cards of a deck that this one is compared with, which a goal may name too.
    elsewhere: tuple[Entry, ...] = ()
    coded: tuple[Entry, ...] = field(default=(), compare=False, repr=False)
    data: CardData | None = field(default=None, compare=False, repr=False)
    lines: tuple[ListLine, ...] = field(default=(), compare=False, repr=False)
    stated_size: int | None = field(default=None, compare=False, repr=False)
    # The list as it was given, so that a command line can repeat it.
    text: str | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "zones", FrozenMap(self.zones))
        if self.blanks < 0 or any(copies < 0 for _, copies in self.cards):
            raise InputError("a deck cannot hold fewer than 0 copies of a card")
        if self.size > limits.DECK_CARDS:
            raise LimitError(
                f"a deck holds at most {limits.DECK_CARDS:,} cards, and this has {self.size:,}"
            )

    @property
    def size(self) -> int:
        """How many cards are shuffled."""
        return total(self.cards) + self.blanks


def unshuffled(deck: Deck) -> tuple[Entry, ...]:
    """The cards of all its other zones."""
    return merged(entry for entries in deck.zones.values() for entry in entries)


def total(entries: Iterable[Entry]) -> int:
    return sum(copies for _, copies in entries)


def filled(deck: Deck, size: int) -> Deck:
    """The deck with as many blanks as bring it to this size."""
    listed = total(deck.cards)
    if size < max(listed, 1):
        raise InputError(
            f"the list holds {listed} cards, which do not fit in a deck of {size}",
            f"give a --size of {max(listed, 1)} or more, or leave it out",
        )
    return replace(deck, blanks=size - listed, sketch=False)


def with_copies(deck: Deck, copies: Sequence[int]) -> Deck:
    """The same cards in other numbers. The last number is that of the blanks."""
    cards = tuple(Entry(card, n) for (card, _), n in zip(deck.cards, copies, strict=False))
    return replace(deck, cards=cards, blanks=copies[-1])


def merged(entries: Iterable[Entry]) -> tuple[Entry, ...]:
    """One entry a card, however many lines named it."""
    found: dict[str, Entry] = {}
    for card, copies in entries:
        key = identity(card.name)
        if key in found:
            first, before = found[key]
            if None not in (first.cost, card.cost) and first.cost != card.cost:
                raise InputError(
                    f'"{card.name}" is listed at cost {first.cost} and at cost {card.cost}',
                    "give it one cost, or give the two cards different names",
                )
            card = replace(
                card if first.traits is None and card.traits is not None else first,
                name=first.name,
                cost=card.cost if first.cost is None else first.cost,
                types=card.types if first.types is None else first.types,
                tags=first.tags | card.tags,
                aliases=first.aliases | card.aliases,
                makes=card.makes if first.makes is None else first.makes,
                mana_cost=first.mana_cost or card.mana_cost,
                tapped=first.tapped or card.tapped,
                fetches=card.fetches if first.fetches is None else first.fetches,
            )
            copies += before
        found[key] = Entry(card, copies)
    return tuple(found.values())
