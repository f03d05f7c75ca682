"""`--tag "land=Forest, Plains"`: names that users give to sets of cards."""

from collections.abc import Iterable

from deckodds.core.errors import InputError
from deckodds.game.bind.index import CardIndex
from deckodds.language.lists import Item, parse_items, split_at_equals


def add_tags(index: CardIndex, tags: Iterable[str]) -> None:
    """Tags are read in order, so that one may name another before it."""
    for text in tags:
        name, rest = split_at_equals(text, "--tag", "land=Forest, Plains")
        index.add_tag(
            name.text.strip('"'), every_copy(index, parse_items(text, "--tag", rest.start))
        )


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
