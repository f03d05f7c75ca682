"""A deck's lands: what each makes, and which enter tapped."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from deckodds.core.cards import MODAL_LAND, Card
from deckodds.core.digits import counted
from deckodds.core.errors import InputError, Place, listed
from deckodds.core.names import stems
from deckodds.core.result import Assumption
from deckodds.game.bind.index import CardIndex
from deckodds.game.bind.land_uses import LandUses, Moment, Use
from deckodds.game.bind.tags import every_copy
from deckodds.game.goal import members
from deckodds.language.costs import SNOW, in_order
from deckodds.language.lists import parse_items, split_at_equals

_LETTERS = re.compile(r"[WUBRGC{}/,\s]+", re.I)
_DIGS = re.compile(r"when played.*\b(?:scry|surveil|draw|look|reorder|cycling)\b")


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
    """`lands` is the set of all lands, and `playable` adds the spells with a land on the back.

    `tapped` holds the lands that always enter tapped. A fetch land makes all that it could find.
    """

    def __init__(self, index: CardIndex, place: Place | None = None) -> None:
        self.index = index
        self.lands = self.playable = all_lands(index, place)
        if any(card.traits is None for card in index.cards):
            index.consult(quick=True)
        for number, card in enumerate(index.cards):
            self.playable |= (MODAL_LAND in (card.types or ())) << number
        self._cards = {number: index.cards[number] for number in members(self.playable)}
        # Whether any land may pay differently from one turn to the next.
        self.has_text = any(card.effect for card in self._cards.values())
        self._reader = LandUses(index, self.playable)
        self.finds = self._reader.finds
        self._uses: dict[Moment, dict[int, list[Use]]] = {}
        self._doubt()
        self._late = self.uses(Moment())
        self.tapped = sum(
            1 << number for number, uses in self._late.items() if _is_slow(uses) is True
        )
        self._unknown = [
            card.name
            for number, card in self._cards.items()
            if card.makes is None and stems(card.name) != ("land",) and index.copies[number]
        ]
        said = "; ".join(map(self._in_words, self._cards))
        text = f"{counted(index.size(self.playable), 'land')}, each paying one mana: {said}"
        self.makes_several = any(len(use.mana) > 1 for uses in self._late.values() for use in uses)
        if self.makes_several:
            text = text.replace("one mana", "one mana unless it says more", 1)
        index.matches[" lands"] = Assumption("lands", tuple(index.names(self.playable)), text)
        if digging := [c.name for c in self._cards.values() if _DIGS.match(c.effect or "")]:
            text = (
                f"Only the lands drawn count, as if none dug for more ({listed(digging)}); "
                "`cast` plays that too, and may give a higher chance"
            )
            index.matches[" digging"] = Assumption("lands_do_not_dig", tuple(digging), text)
        if any(card.fetches for card in self._cards.values()):
            text = (
                "A fetch land makes all that it could find, and does not thin the deck; "
                "it is tapped if it says so, or if all that it finds are"
            )
            index.matches[" fetch"] = Assumption("fetch_lands", True, text)

    def uses(self, now: Moment) -> dict[int, list[Use]]:
        """How each land can pay."""
        if now not in self._uses:
            held = (number for number in self._cards if self.index.copies[number])
            self._uses[now] = {number: self._reader.of(number, now) for number in held}
        return self._uses[now]

    def making(self, letters: str, place: Place | None = None) -> int:
        """The lands that can pay a symbol, for some spell and late in the game."""
        self.check_known(letters, place)
        return sum(1 << n for n, uses in self._late.items() if any(u.pays(letters) for u in uses))

    def check_known(self, letters: str, place: Place | None) -> None:
        if (names := self._unknown) and letters != SNOW:
            raise InputError(
                f"it is not known what mana these lands make: {listed(names)}",
                self.index.or_data(f'say so with --makes "{names[0]}=WU", or C for colourless'),
                place,
            )

    def going_order(self, letters: str) -> tuple[int, ...]:
        """Lands in the order that they are put back: fewest of these colours, then tapped."""
        levels: dict[tuple[int, ...], int] = defaultdict(int)
        for number in members(self.lands):
            uses = self._late.get(number, [])
            colours = sum(any(use.pays(letter) for use in uses) for letter in set(letters))
            levels[bool(uses), colours, ~self.tapped >> number & 1] |= 1 << number
        return tuple(cards for _, cards in sorted(levels.items()))

    def _in_words(self, number: int) -> str:
        card, uses = self._cards[number], self._late.get(number, [])
        sure = _letters(use for use in uses if use.sure)
        more = "".join(letter for letter in _letters(uses) if letter not in sure)
        made = ", ".join(filter(None, (sure, more and f"sometimes {more}")))
        made = made or ("generic mana only" if card.makes is None else "no mana")
        how = [f"fetches {made}" if card.fetches else made]
        if (most := max((len(use.mana) for use in uses), default=0)) > 1:
            how.append(f"up to {most} mana")
        early = self.uses(Moment(1)).get(number, [])
        if self.tapped >> number & 1 and (not early or _is_slow(early)):
            how.append("tapped")
        elif _is_slow(uses) is not False or _is_slow(early) is not False:
            how.append("sometimes tapped")
        return f"{self.index.copies[number]} {card.name} ({', '.join(how)})"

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


def all_lands(index: CardIndex, place: Place | None = None) -> int:
    """The lands, for a caller that lets a spell with a land on its back be either."""
    with modal_lands_as_either(index):
        return index.kind("land", place)


@contextmanager
def modal_lands_as_either(index: CardIndex) -> Iterator[None]:
    before = len(index.warnings)
    yield
    index.warnings[before:] = [w for w in index.warnings[before:] if "its back is a land" not in w]


def _letters(uses: Iterable[Use]) -> str:
    return in_order("".join(letters for use in uses for letters in use.mana).replace(SNOW, ""))


def _is_slow(uses: list[Use]) -> bool | None:
    answers = {use.tapped for use in uses}
    return False if False in answers or not answers else None if None in answers else True
