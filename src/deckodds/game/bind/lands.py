"""A deck's lands: what each makes, and which enter tapped."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import reduce
from itertools import combinations
from operator import or_
from typing import Any

from deckodds.core.cards import Card
from deckodds.core.digits import counted
from deckodds.core.errors import InputError, Place, listed
from deckodds.core.names import stems
from deckodds.core.result import Assumption
from deckodds.game.bind.index import CardIndex
from deckodds.game.bind.tags import every_copy
from deckodds.game.goal import members
from deckodds.language.costs import SNOW, in_order
from deckodds.language.lists import parse_items, split_at_equals

_LETTERS = re.compile(r"[WUBRGC{}/,\s]+", re.I)


def add_makes(index: CardIndex, makes: Iterable[str]) -> None:
    """`--makes "Dual=WU"`. It wins over card data, and makes the card a land."""
    told: dict[int, str] = {}
    for text in makes:
        names, letters = split_at_equals(text, "--makes", "Dual=WU")
        if not _LETTERS.fullmatch(letters.text) or not (made := in_order(letters.text.upper())):
            raise InputError(
                "a land makes some of W, U, B, R, G and C, which is colourless",
                'write --makes "Dual=WU"',
                letters,
            )
        whole = index.is_whole_name(names.text) and "," in names.text
        items = parse_items(text[: names.end], "--makes")
        cards = index.candidates(names.text) if whole else every_copy(index, items)
        for number in members(cards):
            told[number] = both = in_order(told.get(number, "") + made)
            index.cards[number] = _as_told(index.cards[number], makes=both, fetches=frozenset())
        if len(re.findall("[WUBRGC]", letters.text.upper())) > len(made):
            index.warnings.append(f'A land pays one mana, so "{letters.text}" is taken as {made}.')
        index.add_lands(cards)


def add_tapped(index: CardIndex, tapped: Iterable[str]) -> None:
    for text in tapped:
        for number in members(every_copy(index, parse_items(text, "--tapped"))):
            index.cards[number] = _as_told(index.cards[number], tapped="always")


def _as_told(card: Card, **told: Any) -> Card:
    """What the user says of a land replaces its text, even if card data is read only later."""
    return replace(card, effect=None, reading=None, traits=card.traits or frozenset(), **told)


class ManaBase:
    """`lands` is the set of all lands, `paying` those that make any mana, `tapped` the slow ones.

    A fetch land counts as a land that makes all that it could find.
    """

    def __init__(self, index: CardIndex, place: Place | None = None) -> None:
        self.index = index
        self.lands = index.kind("land", place)
        if any(index.cards[number].makes is None for number in members(self.lands)):
            index.consult()
        self.paying = self.tapped = self._unknown = 0
        self._making: dict[str, int] = defaultdict(int)
        self._cards = {number: index.cards[number] for number in members(self.lands)}
        self._doubt()
        said = [self._add(number, card) for number, card in self._cards.items()]
        text = f"{counted(index.size(self.lands), 'land')}, each paying one mana: {'; '.join(said)}"
        index.matches[" lands"] = Assumption("lands", tuple(index.names(self.lands)), text)
        if any(card.fetches for card in self._cards.values()):
            text = (
                "A fetch land makes all that it could find, and does not thin the deck; "
                "it is tapped if it says so, or if all that it finds are"
            )
            index.matches[" fetch"] = Assumption("fetch_lands", True, text)

    def making(self, letters: str, place: Place | None = None) -> int:
        """The lands that can pay a symbol."""
        if self._unknown and letters != SNOW:
            names = self.index.names(self._unknown)
            raise InputError(
                f"it is not known what mana these lands make: {listed(names)}",
                self.index.or_data(f'say so with --makes "{names[0]}=WU", or C for colourless'),
                place,
            )
        cards = 0
        for letter in letters:
            cards |= self._making[letter]
        return cards

    def flatters(self, symbols: Sequence[tuple[str, int]], any_gone: bool) -> bool:
        """Whether a fetch land may fail to pay what it is counted for.

        It may have too few lands to find for some of these symbols, or only tapped ones.
        """
        roles = [(self.making(letters), count) for letters, count in symbols]
        for number, card in self._cards.items():
            if not card.fetches or not self.index.copies[number]:
                continue
            finds = sum(1 << n for n in self._cards if self._finds(card, n))
            served = [(cards & finds, count) for cards, count in roles if cards & finds]
            slow = any(not cards & ~self.tapped for cards, _ in served)
            if (served and any_gone) or (slow and not self.tapped >> number & 1):
                return True
            for size in range(1, len(served) + 1):
                for some in combinations(served, size):
                    targets = reduce(or_, (cards for cards, _ in some))
                    if self.index.size(targets) < sum(count for _, count in some):
                        return True
        return False

    def going_order(self, letters: str) -> tuple[int, ...]:
        """Lands in the order that they are put back: fewest of these colours, then tapped."""
        levels: dict[tuple[int, ...], int] = defaultdict(int)
        for number in self._cards:
            colours = sum(self._making[letter] >> number & 1 for letter in set(letters))
            key = self.paying >> number & 1, colours, ~self.tapped >> number & 1
            levels[key] |= 1 << number
        return tuple(cards for _, cards in sorted(levels.items()))

    def _add(self, number: int, card: Card) -> str:
        found = [other for n, other in self._cards.items() if self._finds(card, n)]
        letters = in_order("".join(land.makes or "" for land in (card, *found)))
        slow = card.tapped == "always" or bool(found and all(f.tapped == "always" for f in found))
        if card.makes is None and stems(card.name) != ("land",) and self.index.copies[number]:
            self._unknown |= 1 << number
        if letters or card.makes is None:
            self.paying |= 1 << number
            self.tapped |= slow << number
            snowy = any("snow" in (land.types or ()) for land in found or [card])
            for letter in letters + SNOW * snowy:
                self._making[letter] |= 1 << number
        made = letters or ("generic mana only" if card.makes is None else "no mana")
        how = [f"fetches {made}" if card.fetches else made]
        if slow or card.tapped:
            how.append("tapped" if slow else "taken as untapped, though it may not be")
        return f"{self.index.copies[number]} {card.name} ({', '.join(how)})"

    def _finds(self, fetch: Card, number: int) -> bool:
        types = self._cards[number].types or ()
        wanted = (set(kind.split()) for kind in fetch.fetches or ())
        return bool(self.index.copies[number]) and any(kind.issubset(types) for kind in wanted)

    def _doubt(self) -> None:
        index = self.index
        spells = [card for n, card in enumerate(index.cards) if n not in self._cards]
        if odd := [card.name for card in spells if card.tapped and card.makes is None]:
            raise InputError(
                f"--tapped names a card that is not known to be a land: {listed(odd)}",
                f'say what it makes, with --makes "{odd[0]}=WU"',
            )
        unsure = [card.name for card in spells if card.types is None and card.cost is None]
        if unsure and index.lands_by_makes:
            index.warnings.append(
                f'Taken not to be a "land": {listed(unsure)}. If any is, give it a --makes.'
            )
