"""A second deck to set beside the first: `--swap` and `--versus`."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from difflib import get_close_matches

from deckodds.core.cards import Card, Deck, Entry, merged, unshuffled
from deckodds.core.digits import counted
from deckodds.core.errors import InputError, Place, listed
from deckodds.core.names import identity, is_basic_land
from deckodds.game.bind.index import CardIndex
from deckodds.game.bind.tags import index_with_tags
from deckodds.game.goal import members
from deckodds.language.lists import parse_item, split_at_equals
from deckodds.language.syntax import Name

_COST = re.compile(r"\(([0-9]{1,9})\)\s*")


def swapped(
    deck: Deck, swaps: Iterable[str], tags: Sequence[str] = ()
) -> tuple[Deck, list[str], list[str]]:
    """The deck after each `[N] OUT=IN`, each swap in words, and what to warn of."""
    said, warnings = [], []
    for text in swaps:
        left, right = split_at_equals(text, "--swap", "Tracking=Flare")
        index = index_with_tags(deck, tags)
        going = _going(index, left)
        moved = sum(going.values())
        copies = [held - going.get(number, 0) for number, held in enumerate(index.copies)]
        entries = [Entry(card, n) for (card, _), n in zip(deck.cards, copies, strict=False)]
        if coming := _coming(deck, tags, right, moved):
            deck = replace(deck, cards=merged([*entries, Entry(coming, moved)]), blanks=copies[-1])
        else:
            deck = replace(deck, cards=tuple(entries), blanks=copies[-1] + moved)
        names = [*(card.name for card in index.cards), "other"]
        new = coming and identity(coming.name) not in map(identity, names[:-1])
        if coming and new and not is_basic_land(coming.name):
            first = min(going)
            warnings += _doubts(index, coming, index.cards[first] if first < len(entries) else None)
        out = listed((f"{n} {names[number]}" for number, n in going.items()), 8)
        said.append(
            f"{out} out, {moved} {coming.name if coming else 'other'} in"
            + (" (new to the deck)" if new else "")
        )
    return deck, said, warnings


def aligned(first: Deck, second: Deck) -> tuple[Deck, Deck]:
    """Both decks over one list of cards, so that a name means the same in each."""
    every = merged([*first.cards, *second.cards])

    def spread(deck: Deck) -> Deck:
        held = {identity(card.name): copies for card, copies in deck.cards}
        cards = tuple(Entry(card, held.get(identity(card.name), 0)) for card, _ in every)
        return replace(deck, cards=cards)

    return spread(first), spread(second)


def new_card(deck: Deck, name: str, cost: int | None = None) -> Card:
    """A card that joins a deck, with what its name alone says, as a basic land's does."""
    card = Card(name, cost)
    return deck.data.assume(card) if deck.data else card


def _doubts(index: CardIndex, coming: Card, going: Card | None) -> list[str]:
    """A new card may be a misspelt one, or belong to groups that nobody has put it in."""
    spelled = {word: card.name for card in index.cards for word in (card.name, *card.name.split())}
    parts = (part.strip() for part in coming.name.split(","))
    close = [found for part in parts for found in get_close_matches(part, spelled, 1, 0.85)]
    doubts = [f'Did you mean "{spelled[close[0]]}"?'] if close else []
    if going and going.tags - coming.tags and not coming.types:
        doubts.append(f"It is not under {listed(sorted(going.tags))} unless a --tag says so.")
    return [" ".join([f'"{coming.name}" is taken to be a new card.', *doubts])] * bool(doubts)


def _going(index: CardIndex, place: Place) -> dict[int, int]:
    """The copies that go, by card. A tag with no count stands for every copy of its cards."""
    item = parse_item(place)
    other = index.is_other(item.cards)
    found = members(index.blanks if other else index.find(item.cards))
    if len(found) > 1:
        found = [number for number in found if index.copies[number]]
    if not found:
        raise InputError(f"the deck has no {place.text} to take out", place=place)
    if len(found) > 1 and item.copies is None:
        return {number: index.copies[number] for number in found}
    if len(found) > 1:
        names = listed(index.cards[number].name for number in found)
        raise InputError(
            f"a swap with a count takes out one card, and this could be any of {names}",
            "give a --swap for each card",
            place,
        )
    held = index.copies[found[0]]
    moved = item.copies if item.copies is not None else 1 if other else held
    if not 0 < moved <= held:
        raise InputError(
            f"{moved} cannot be taken out: the deck has "
            + (counted(held, "blank") if other else counted(held, "copy", "copies")),
            "name a card of the list, and no more copies than it has",
            place,
        )
    return {found[0]: moved}


def _coming(deck: Deck, tags: Sequence[str], place: Place, moved: int) -> Card | None:
    """A card of the deck or beside it, else a new one; None for a blank."""
    item = parse_item(place)
    if item.copies not in (None, moved):
        raise InputError(
            f"a swap keeps the deck's size, but {moved} go out and {item.copies} come in",
            'give the count before the "=", as in "1 Tracking=Flare"',
            place,
        )
    name = item.cards
    if not isinstance(name, Name) or not _COST.sub("", name.text).strip():
        raise InputError('name the card that comes in after the "="', place=place)
    if cost := _COST.match(name.text):
        return new_card(deck, name.text[cost.end() :], int(cost[1]))
    known = index_with_tags(Deck(merged([*deck.cards, *unshuffled(deck)])), tags)
    if known.is_other(name):
        return None
    is_whole = known.is_whole_name(name.text)
    if not is_whole and (
        name.quoted or is_basic_land(name.text) or not known.candidates(name.text)
    ):
        return new_card(deck, name.text)
    found = known.find(name)
    if found.bit_count() != 1:
        raise InputError(
            f'one card comes in, and "{name.text}" could be any of {listed(known.names(found))}',
            "name one of them, or a new card",
            place,
        )
    return known.cards[members(found)[0]]
