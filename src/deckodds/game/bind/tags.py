"""`--tag "land=Forest, Plains"`: names that users give to sets of cards."""

from collections.abc import Iterable
from contextlib import suppress

from deckodds.core.cards import Deck
from deckodds.core.errors import InputError
from deckodds.decks.formats.zones import LEFT_OUT
from deckodds.game.bind.index import CardIndex
from deckodds.language.lists import Item, parse_items, split_at_equals
from deckodds.language.syntax import Name


def add_tags(index: CardIndex, tags: Iterable[str]) -> None:
    """Tags are read in order, so that one may name another before it."""
    for text in tags:
        name, rest = split_at_equals(text, "--tag", "land=Forest, Plains")
        items = parse_items(text, "--tag", rest.start)
        shuffled = [item for item in items if not _is_left_out(index, item)]
        index.add_tag(name.text.strip('"'), every_copy(index, shuffled))


def index_with_tags(deck: Deck, tags: Iterable[str]) -> CardIndex:
    """For a deck that is yet to change, so a tag may name cards that it does not hold."""
    index = CardIndex(deck)
    for text in tags:
        name, rest = split_at_equals(text, "--tag", "land=Forest, Plains")
        for item in parse_items(text, "--tag", rest.start):
            # Any real fault is reported when the tags are read for the question itself.
            with suppress(InputError):
                index.add_tag(name.text.strip('"'), every_copy(index, [item]))
    return index


def _is_left_out(index: CardIndex, item: Item) -> bool:
    """A tag may be there to tell --leave-out which cards go."""
    left_out, name = index.deck.zones.get(LEFT_OUT), item.cards
    if not left_out or not isinstance(name, Name):
        return False
    if index.is_whole_name(name.text):
        return False
    theirs = CardIndex(Deck(left_out))
    if theirs.is_whole_name(name.text):
        return True
    return bool(theirs.candidates(name.text)) and not index.candidates(name.text)


def every_copy(index: CardIndex, items: list[Item]) -> int:
    cards = 0
    for item in items:
        if item.copies is not None:
            raise InputError(
                f"{item.place.label} takes names with no counts: it covers every copy",
                "drop the count, or put a name that begins with a number in quotes",
                item.place,
            )
        cards |= index.find(item.cards, note=False)
    return cards
