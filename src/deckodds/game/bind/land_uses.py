"""What a land's text lets it pay, as far as a count of the lands drawn can tell.

Where the count cannot tell, the land is given the benefit of the doubt, and that use is not `sure`.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from deckodds.core.cards import Card
from deckodds.game.bind.effects import is_land_way, parsed
from deckodds.game.bind.index import CardIndex
from deckodds.game.goal import members
from deckodds.language import syntax
from deckodds.language.costs import SNOW
from deckodds.language.effects import LATER, Part

_PRICES = {"cost", "if", "Sacrifice", "Return", "FromHand"}
# Stands for the turn where there are no turns, and for any later one.
LATE = 12


class Use(NamedTuple):
    """One way for a land to pay. `mana` has, for each mana, the letters that it may be.

    `tapped` says that it cannot on the turn it is played, and is None if that depends. `drops` are
    the land drops that it takes. A `shared` use is one that it gives to every land.
    """

    mana: tuple[str, ...]
    tapped: bool | None = False
    sure: bool = True
    price: int = 0
    drops: int = 1
    shared: bool = False
    way: int = 0

    @property
    def net(self) -> int:
        return len(self.mana) - self.price

    def pays(self, letters: str) -> int:
        """How many symbols of these letters. With none, how much generic mana."""
        return sum(not letters or not set(letters).isdisjoint(mana) for mana in self.mana)


class Moment(NamedTuple):
    """A payment's turn, the fewest lands then in play, and the spell if it is a card."""

    turn: int = LATE
    fewest: int = 1
    spell: Card | None = None


class LandUses:
    """`lands` are the cards that can be played as lands."""

    def __init__(self, index: CardIndex, lands: int) -> None:
        self._index = index
        self._lands = sum(1 << number for number in members(lands) if index.copies[number])
        self._sets: dict[str, int] = {}

    def of(self, number: int, now: Moment, *, fetched: bool = False) -> list[Use]:
        card = self._index.cards[number]
        ways = parsed(card.effect, card.name) if card.effect else ()
        if not any(map(is_land_way, ways)):
            return self._without_text(number, now, fetched)
        uses = [
            use._replace(way=at)
            for at, way in enumerate(ways)
            for use in self._of_way(number, way, now, fetched)
        ]
        if card.reading != "whole":
            # What was not understood may make the rest of what the data lists.
            read = self._letters(ways)
            if rest := "".join(letter for letter in card.makes or "" if letter not in read):
                uses.append(Use((rest,), card.tapped == "always", sure=False))
            if card.fetches and not self._finds_by_text(ways):
                uses += [u._replace(sure=False) for u in self._without_text(number, now, fetched)]
        return uses

    def finds(self, number: int) -> int:
        """The lands that a fetch land can put in its place."""
        kinds = [set(kind.split()) for kind in self._index.cards[number].fetches or ()]
        types = {n: self._index.cards[n].types or frozenset() for n in members(self._lands)}
        return sum(1 << n for n, own in types.items() if any(kind <= own for kind in kinds))

    def _letters(self, ways: Sequence[Sequence[Part]]) -> str:
        every = (dict(part.fields).get("mana", ()) for way in ways for part in way)
        return "".join(letters for mana in every for letters in mana)

    def _finds_by_text(self, ways: Sequence[Sequence[Part]]) -> bool:
        return any(part.name == "Fetch" for way in ways for part in way)

    def _without_text(self, number: int, now: Moment, fetched: bool) -> list[Use]:
        card = self._index.cards[number]
        tapped = {"always": True, "sometimes": None, None: False}[card.tapped]
        uses = [Use(self._mana(number, [card.makes or ""]), tapped)] if card.makes != "" else []
        return uses if fetched else uses + self._found(self.finds(number), tapped, now)

    def _of_way(self, number: int, way: Sequence[Part], now: Moment, fetched: bool) -> list[Use]:
        starts = [0, *(at for at, part in enumerate(way) if part.name in LATER), len(way)]
        head, *later = (way[start:end] for start, end in pairwise(starts))
        if not is_land_way(way):
            # From hand it may be traded for another land.
            traded = [] if fetched or head[0].name == "its cost" else [head]
            return [use for parts in traded for use in self._once(number, parts, now, False)]
        tapped = self._tapped(head, now)
        gone = sum(
            dict(part.fields)["cards"] for part in head if part.name in ("Sacrifice", "Return")
        )
        is_free = _PRICES.isdisjoint(part.name for part in head)
        uses = [
            use._replace(
                tapped=_either(use.tapped, tapped), sure=use.sure and is_free, drops=1 + gone
            )
            for part in way
            if part.name in ("makes", "also make")
            for use in self._makes(number, part, now)
        ]
        for parts in (head, *later):
            once = self._once(number, parts, now, fetched)
            # Mana that is added as it enters does not wait for it to untap.
            waits = tapped if parts is not head else False
            uses += [use._replace(tapped=_either(use.tapped, waits)) for use in once]
        return uses

    def _makes(self, number: int, part: Part, now: Moment) -> Iterator[Use]:
        fields = dict(part.fields)
        mana, price = self._mana(number, fields["mana"]), _size(fields.get("cost", 0))
        holds = [self._holds(fields["when"], now, number)] if "when" in fields else []
        if "only" in fields:
            holds.append(self._index.fits(now.spell, fields["only"]) if now.spell else None)
        if "each" in fields:
            # One that counts spells in play is taken to count one.
            most = self._range(fields["each"], now, number)[1]
            mana *= most if self._set(fields["each"]) & self._lands else min(most, 1)
            holds.append(None)
        if mana and False not in holds and (not price or now.turn > 1):
            is_shared = part.name == "also make"
            sure = None not in holds and not price and not is_shared
            yield Use(mana, "later" in fields, sure, price, shared=is_shared)

    def _once(self, number: int, parts: Sequence[Part], now: Moment, fetched: bool) -> list[Use]:
        """The mana that an ability adds, and the lands that it finds."""
        price = sum(_size(dict(part.fields).get("cost", 0)) for part in parts[:1])
        names = {part.name for part in parts}
        if price >= now.turn:
            return []
        uses = []
        for name, fields in ((part.name, dict(part.fields)) for part in parts):
            if name in ("Add", "Treasure"):
                mana = fields.get("mana") or ("WUBRG",) * fields["cards"]
                uses.append(Use(mana, sure=False, price=price * (name == "Add")))
            elif name in ("Fetch", "Search") and not fetched:
                tapped: bool | None = "tapped" in fields
                if "when" in fields:
                    tapped = _negated(self._holds(fields["when"], now, None))
                # Each land that the ability finds may be of any kind that one of them can be.
                count = sum(dict(p.fields).get("cards", 1) for p in parts if p.name == "Fetch")
                sure = name == "Fetch" and not price and count == 1 and _PRICES.isdisjoint(names)
                found = self._found(self._set(fields["among"]) & self._lands, tapped, now)
                if count > 1 and found:
                    letters = "".join(sorted({c for use in found for m in use.mana for c in m}))
                    found = [Use((letters,) * count, tapped)]
                uses += [use._replace(sure=use.sure and sure) for use in found]
        return uses

    def _found(self, finds: int, tapped: bool | None, now: Moment) -> list[Use]:
        every = (use for n in members(finds) for use in self.of(n, now, fetched=True))
        return [use._replace(tapped=_either(use.tapped, tapped), way=0) for use in every]

    def _tapped(self, head: Sequence[Part], now: Moment) -> bool | None:
        for fields in (dict(part.fields) for part in head if part.name == "tapped"):
            if "first" in fields:
                return bool(now.turn >= fields["first"])
            holds = self._holds(fields["when"], now, None) if fields else True
            return _negated(holds) if "unless" in fields else holds
        return False

    def _holds(self, node: Any, now: Moment, itself: int | None) -> bool | None:
        """It is judged as the land enters, unless the land `itself` is in play."""
        if isinstance(node, syntax.Not):
            return _negated(self._holds(node.part, now, itself))
        if isinstance(node, syntax.All | syntax.Any):
            answers = {self._holds(part, now, itself) for part in node.parts}
            decisive = isinstance(node, syntax.Any)
            return decisive if decisive in answers else None if None in answers else not decisive
        low, high = self._range(node.cards, now, itself)
        if node.zone != "play":
            low, high = 0, self._index.size(self._set(node.cards))
        most = high if node.most is None else node.most
        if high < node.fewest or low > most:
            return False
        return True if node.fewest <= low and high <= most else None

    def _range(self, wanted: syntax.CardSet, now: Moment, itself: int | None) -> tuple[int, int]:
        """The fewest and the most such cards that can be in play."""
        cards, index = self._set(wanted), self._index
        own = 0 if itself is None else cards >> itself & 1
        if isinstance(wanted, syntax.Name) and wanted.text == "land":
            return now.fewest - 1 + (itself is not None), now.turn - 1 + (itself is not None)
        lands = min(now.turn - 1 + own, index.size(cards & self._lands))
        commanders = index.deck.zones.get("commander", ())
        spells = index.size(cards & ~self._lands) + sum(
            index.fits(card, wanted) for card, _ in commanders
        )
        return own, lands + spells

    def _set(self, wanted: syntax.CardSet) -> int:
        if (text := wanted.place.text) not in self._sets:
            self._sets[text] = self._index.matching(wanted) & self._index.blanks - 1
        return self._sets[text]

    def _mana(self, number: int, mana: Sequence[str]) -> tuple[str, ...]:
        is_snow = "snow" in (self._index.cards[number].types or ())
        return tuple(letters + SNOW * is_snow for letters in mana)


def _size(cost: Any) -> int:
    return cost if isinstance(cost, int) else int(cost.cheapest.lands)


def _negated(answer: bool | None) -> bool | None:
    return None if answer is None else not answer


def _either(one: bool | None, other: bool | None) -> bool | None:
    return True if one or other else None if None in (one, other) else False
