"""Cards that the user takes out of the shuffle: `--commander` and `--leave-out`."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from difflib import get_close_matches

from deckodds.core.cards import Card, Deck, Entry, ListLine, merged, unshuffled
from deckodds.core.digits import counted
from deckodds.core.errors import InputError, Place, listed
from deckodds.core.names import identity, words
from deckodds.decks.formats.zones import LEFT_OUT, MAIN
from deckodds.game.bind.index import CardIndex
from deckodds.game.bind.tags import index_with_tags
from deckodds.game.goal import members
from deckodds.language.lists import parse_item, pieces
from deckodds.language.syntax import Name

_LINES = re.compile(r"lines? ([0-9]{1,9})(?: ?[-–] ?([0-9]{1,9}))?", re.I)
_MOST_COMMANDERS = 2


def with_commanders(deck: Deck, names: list[str]) -> Deck:
    """The deck with these as its commanders, in place of any that it had."""
    if len(names) > _MOST_COMMANDERS:
        raise InputError(f"a deck has at most {_MOST_COMMANDERS} commanders, not {len(names)}")
    before = deck.zones.get("commander", ())
    guesses = {line.guess for line in deck.lines if line.zone == "commander" and line.guess}
    deck = moved(deck, _copies(before), "commander", MAIN)
    warnings = [warning for warning in deck.warnings if warning not in guesses]
    for name in names:
        card = _commander(deck, name)
        zones = {MAIN: deck.cards, **deck.zones}
        holding = [zone for zone, held in zones.items() if identity(card.name) in _copies(held)]
        if not holding:
            warnings += _not_listed(deck, card.name)
            zones["commander"] = (*zones.get("commander", ()), Entry(card, 1))
            deck = _with_zones(deck, zones)
        elif "commander" not in holding:
            deck = moved(deck, {identity(card.name): 1}, holding[0], "commander")
    now = _copies(deck.zones["commander"])
    replaced = [card.name for card, _ in before if identity(card.name) not in now]
    if replaced and not guesses:
        warnings.append(
            f"The list's own commander is shuffled in: {listed(replaced)}. "
            "For two commanders, give --commander for each."
        )
    return replace(deck, warnings=tuple(warnings))


def _commander(deck: Deck, name: str) -> Card:
    place = Place.whole(name, "--commander")
    name = name.strip().removeprefix('"').removesuffix('"')
    if not name:
        raise InputError("--commander needs a card's name", place=place)
    index = CardIndex(Deck(merged([*deck.cards, *unshuffled(deck)])))
    found = index.candidates(name)
    if found.bit_count() > 1:
        names = listed(index.names(found))
        raise InputError(f'"{name}" could be any of {names}', "write more of the name", place)
    return index.cards[members(found)[0]] if found else Card(name)


def _not_listed(deck: Deck, name: str) -> list[str]:
    """A list may hold only the cards that are shuffled, but the name may also be misspelt."""
    spelled = {part: card.name for card, _ in deck.cards for part in _short_and_full(card.name)}
    close = get_close_matches(name, spelled, 1, 0.8)
    if not close:
        return []
    return [f'The commander "{name}" is not in the list. Did you mean "{spelled[close[0]]}"?']


def _short_and_full(name: str) -> tuple[str, str]:
    return name.partition(",")[0], name


def without(deck: Deck, text: str, tags: Iterable[str], usual: Collection[int]) -> Deck:
    """The deck less these cards. If that alone makes its size usual, no guess is needed."""
    guessed = [line for line in deck.lines if line.guess and line.zone != "commander"]
    whole = deck
    for zone in dict.fromkeys(line.zone for line in guessed):
        lines = [line for line in guessed if line.zone == zone]
        whole = moved(whole, _on_lines(lines), zone, MAIN, lines)
    going, lines = _named(index_with_tags(whole, tags), text)
    less = moved(whole, going, MAIN, LEFT_OUT, lines)
    if guessed and less.size in usual:
        settled = {line.guess for line in guessed}
        warnings = [warning for warning in less.warnings if warning not in settled]
        if back := [line.name for line in guessed if identity(line.name) not in going]:
            warnings.append(f"With --leave-out the deck is whole, so it shuffles {listed(back)}.")
        less = replace(less, warnings=tuple(warnings))
    elif guessed:
        going -= _on_lines(line for line in guessed if line.line in {at.line for at in lines})
        less = moved(deck, going, MAIN, LEFT_OUT, lines)
    if not less.cards:
        raise InputError("--leave-out leaves no card to shuffle", "name fewer cards")
    return less


def _named(index: CardIndex, text: str) -> tuple[Counter[str], list[ListLine]]:
    """The copies that go, and the lines that were named by number."""
    going: Counter[str] = Counter()
    lines: list[ListLine] = []
    for place in _items(index, text):
        if span := _LINES.fullmatch(place.text):
            numbers = range(int(span[1]), int(span[2] or span[1]) + 1)
            found = [at for at in index.deck.lines if at.line in numbers and at.zone == MAIN]
            if not found:
                raise InputError(f"no card of {place.text} is shuffled", place=place)
            lines += [line for line in found if line not in lines]
            continue
        item = parse_item(place)
        if isinstance(item.cards, Name):
            item = item._replace(cards=item.cards._replace(quoted=True))
        cards = members(index.find(item.cards))
        if item.copies is not None and len(cards) != 1:
            raise InputError("a count needs one card", "name each card, or drop the count", place)
        for number in cards:
            held, name = index.copies[number], index.cards[number].name
            if (item.copies or 0) > held:
                has = counted(held, "copy", "copies")
                raise InputError(f"the deck has only {has} of {name}", place=place)
            going[identity(name)] += held if item.copies is None else item.copies
    return going + _on_lines(lines), lines


def _items(index: CardIndex, text: str) -> Iterator[Place]:
    """The parts between commas, but "Jinx, Rebel" stays whole where a card is called that."""
    names = {words(card.name) for card in index.cards}
    parts = pieces(text, "--leave-out", 0)
    while parts:
        place = parts.pop(0)
        if parts:
            both = place._replace(end=parts[0].end)
            name = parse_item(both).cards if '"' not in both.text and ":" not in both.text else None
            if isinstance(name, Name) and words(name.text) in names:
                place = both
                del parts[0]
        yield place


def moved(
    deck: Deck, copies: Mapping[str, int], source: str, target: str, lines: Iterable[ListLine] = ()
) -> Deck:
    """Move up to so many copies of each card, by its identity. `lines` say which those are."""
    zones = {MAIN: deck.cards, **deck.zones}
    held = zones.get(source, ())
    going = [Entry(card, min(n, sum(copies.get(k, 0) for k in _keys(card)))) for card, n in held]
    staying = [Entry(card, n - gone.copies) for (card, n), gone in zip(held, going, strict=True)]
    zones[source] = tuple(entry for entry in staying if entry.copies)
    zones[target] = merged([*zones.get(target, ()), *(entry for entry in going if entry.copies)])
    emptied = {key for card, left in staying if not left for key in _keys(card)}
    named = {(line.line, line.name) for line in lines}
    now = tuple(
        line._replace(zone=target, guess=None)
        if line.zone == source
        and ((line.line, line.name) in named or identity(line.name) in emptied)
        else line
        for line in deck.lines
    )
    return replace(_with_zones(deck, zones), lines=now)


def less_the_same(other: Deck, deck: Deck) -> Deck:
    """A list to compare with, less what this deck leaves out, unless it is then the smaller."""
    for zone in ("commander", LEFT_OUT):
        if zone in deck.zones and zone not in other.zones:
            going = {key: copies for card, copies in deck.zones[zone] for key in _keys(card)}
            less = moved(other, going, MAIN, zone)
            if less.size >= deck.size:
                other = less
    return other


def _with_zones(deck: Deck, zones: Mapping[str, tuple[Entry, ...]]) -> Deck:
    others = {zone: entries for zone, entries in zones.items() if entries and zone != MAIN}
    return replace(deck, cards=zones[MAIN], zones=others)


def _keys(card: Card) -> set[str]:
    """A list's line may give a passcode, where card data has since given the card its name."""
    return {identity(card.name), *filter(str.isdecimal, card.aliases)}


def _copies(entries: Iterable[Entry]) -> dict[str, int]:
    return {identity(card.name): copies for card, copies in entries if copies}


def _on_lines(lines: Iterable[ListLine]) -> Counter[str]:
    copies: Counter[str] = Counter()
    for line in lines:
        copies[identity(line.name)] += line.copies
    return copies
