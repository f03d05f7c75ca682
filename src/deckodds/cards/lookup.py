"""Adds what card data knows to a deck, reading the index only when that is called for."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from deckodds.cards import places
from deckodds.cards.lands import LANDS
from deckodds.core.cards import Card, Consulted, Deck, Entry, merged
from deckodds.core.errors import InputError, listed
from deckodds.core.names import identity, stems
from deckodds.rules.game import Game

if TYPE_CHECKING:
    from deckodds.cards.store import Found

_PRINTING = re.compile(r"[A-Z0-9-]+ [A-Z]*[0-9]+[A-Z]?")


@dataclass(frozen=True)
class Lookup:
    """The card data for one deck. `game` is whose data that is; `lands`, whether it has lands."""

    game: str | None
    lands: bool
    remedy: str | None
    coded: frozenset[str] = frozenset()
    progress: places.Progress = None
    used: tuple[str, ...] = ()

    def assume(self, card: Card) -> Card:
        land = self.lands and LANDS.get(card.name.lower())
        return _completed(card, [land]) if land else card

    def consult(self, cards: Sequence[Card]) -> Consulted:
        cards = [self.assume(card) for card in cards]
        found, trouble = self.find(cards, build=True)
        known = [_completed(card, [one.card for one in found[card]]) for card in cards]
        sources = _sources(found[old] for old, new in zip(cards, known, strict=True) if old != new)
        missing = [card for card in cards if not found[card] and card.name.lower() not in LANDS]
        return Consulted(known, sources, (*trouble, *_quests(self.game, found)), missing)

    def find(
        self, cards: Iterable[Card], *, build: bool
    ) -> tuple[dict[Card, list["Found"]], tuple[str, ...]]:
        """What each card could be, and warnings. Data that was added comes before the extra."""
        found: dict[Card, list[Found]] = {card: [] for card in cards}
        try:
            if self.game:
                self._search(self.game, found)
            if self.game == "hearthstone" and not all(found.values()) and self._has_extra(build):
                self._search(places.EXTRA, found)
        except InputError as error:
            return found, (f"Card data is left out: {error}.",)
        return found, ()

    def _has_extra(self, build: bool) -> bool:
        file = places.extra_file()
        if not file or not (build or places.index_path(places.EXTRA).exists()):
            return False
        from deckodds.cards import extra

        if extra.is_indexed(file):
            return True
        if build:
            extra.index(file, self.progress)
        return build

    def _search(self, name: str, found: dict[Card, list["Found"]]) -> None:
        if not (path := places.index_path(name)).exists():
            return
        from deckodds.cards import store

        missing = [card for card, known in found.items() if not known]
        hits = store.find(path, {text for card in missing for text in (card.name, *card.aliases)})
        for card in missing:
            choose = _pokemon_options if self.game == "pokemon" else _options
            options = choose(card, hits)
            options = [one for one in options if one.id in self.coded] or options
            if card.cost is not None:
                options = [one for one in options if one.card.cost == card.cost] or options
            found[card] = [one for one in options if one.rank == min(o.rank for o in options)]


def _options(card: Card, hits: dict[str, list["Found"]]) -> list["Found"]:
    by_alias = [one for alias in sorted(card.aliases) for one in hits.get(alias, [])]
    by_number = [one for one in by_alias if one.id in card.aliases]
    return by_number or hits.get(card.name) or by_alias


def _pokemon_options(card: Card, hits: dict[str, list["Found"]]) -> list["Found"]:
    """Pokémon of one name may differ, so the printings decide where the data has them all."""
    printings = set(filter(_PRINTING.fullmatch, card.aliases))
    printed = [one for text in sorted(printings) for one in hits.get(text, [])]
    named = [one for text in {card.name, *card.aliases} - printings for one in hits.get(text, [])]
    # A few sets share a code, and then the name tells their cards apart.
    printed = [one for one in printed if one in named] or printed
    return printed if printings and printings <= hits.keys() else printed + named


def with_card_data(deck: Deck, game: Game | None, progress: places.Progress = None) -> Deck:
    """The deck with its cards named and described, and the means to learn more of them later.

    An inline list, and a Hearthstone list that has names, wait until a question needs the data.
    """
    numbered = deck.format != "inline" and any(card.name.isdecimal() for card, _ in deck.cards)
    asked, guessed = map(places.data_game, (game.name if game else None, deck.game))
    whose = (guessed or asked) if numbered else (asked or guessed)
    lands = whose == "magic" or (not whose and not (game and game.mulligan == "forced"))
    coded = frozenset(card.name for card, _ in deck.coded)
    lookup = Lookup(whose, lands, _remedy(whose, game), coded, progress)
    if deck.format == "inline" or not whose:
        if all(lookup.assume(card) is card for card in _every(deck)):
            return replace(deck, data=lookup)
        return _changed(deck, {card: lookup.assume(card) for card in _every(deck)}, lookup)
    if whose == "hearthstone" and not numbered:
        cards = [card for card, _ in (*deck.cards, *deck.coded)]
        found, _ = lookup.find(cards, build=False)
        quests = _quests(whose, {card: found[card] for card, _ in deck.cards})
        return replace(deck, data=lookup, warnings=(*deck.warnings, *quests, *_differ(deck, found)))
    found, trouble = lookup.find(_every(deck), build=True)
    known = {card: _named(lookup.assume(card), found[card]) for card in found}
    quests = _quests(whose, {known[card]: found[card] for card, _ in deck.cards})
    deck = replace(deck, warnings=(*deck.warnings, *trouble, *quests))
    return _changed(deck, _kept_apart(known), replace(lookup, used=_sources(found.values())))


def _every(deck: Deck) -> list[Card]:
    return [card for entries in (deck.cards, *deck.zones.values()) for card, _ in entries]


def _changed(deck: Deck, known: dict[Card, Card], lookup: Lookup) -> Deck:
    def changed(entries: Iterable[Entry]) -> tuple[Entry, ...]:
        return merged(Entry(known[card], copies) for card, copies in entries)

    zones = {zone: changed(entries) for zone, entries in deck.zones.items()}
    return replace(deck, cards=changed(deck.cards), zones=zones, data=lookup)


def _completed(card: Card, options: list[Card]) -> Card:
    """The list wins, and the data adds only what every card that this could be agrees on."""
    if not options:
        return card
    costs, kinds, makes = (
        {getattr(option, field) for option in options} for field in ("cost", "types", "makes")
    )
    types = card.types
    if len(kinds) == 1 and (theirs := kinds.pop()):
        # A heading such as "Creatures" says less than the data, and does not contradict it.
        agreed = set(map(stems, types or ())) <= set(map(stems, theirs))
        types = theirs if agreed else types
    return replace(
        card,
        cost=costs.pop() if card.cost is None and len(costs) == 1 else card.cost,
        types=types,
        aliases=card.aliases | frozenset.intersection(*(option.aliases for option in options)),
        makes=makes.pop() if card.makes is None and len(makes) == 1 else card.makes,
        **{field: _agreed(field, card, options) for field in ("mana_cost", "tapped", "fetches")},
    )


def _agreed(field: str, card: Card, options: list[Card]) -> Any:
    theirs = {getattr(option, field) for option in options}
    own = getattr(card, field)
    return theirs.pop() if own is None and len(theirs) == 1 else own


def _named(card: Card, found: list["Found"]) -> Card:
    card = _completed(card, [one.card for one in found])
    names = {one.card.name for one in found}
    if card.name.isdecimal() and len(names) == 1:
        return replace(card, name=names.pop(), aliases=card.aliases | {card.name})
    return card


def _kept_apart(known: dict[Card, Card]) -> dict[Card, Card]:
    """Reprints merge, but two numbers with one name and two costs stay two cards."""
    costs = Counter(name for name, _ in {(identity(c.name), c.cost) for c in known.values()})
    return {
        old: replace(new, name=f"{new.name} ({old.name})", aliases=new.aliases | {new.name})
        if costs[identity(new.name)] > 1 and new.name != old.name
        else new
        for old, new in known.items()
    }


def _sources(found: Iterable[list["Found"]]) -> tuple[str, ...]:
    return tuple(sorted({one.source for options in found for one in options}))


def _quests(game: str | None, found: dict[Card, list["Found"]]) -> tuple[str, ...]:
    return tuple(
        f'"{card.name}" is a Quest, which starts in hand. '
        "These odds treat it as shuffled in like any other card."
        for card, options in found.items()
        if game == "hearthstone" and any("quest" in (one.card.types or ()) for one in options)
    )


def _differ(deck: Deck, found: dict[Card, list["Found"]]) -> tuple[str, ...]:
    """The card lines that the deck code does not bear out, as far as the data can tell."""
    if not deck.coded or not all(found[card] for card, _ in deck.coded):
        return ()
    coded: Counter[str] = Counter()
    for card, copies in deck.coded:
        coded[found[card][0].card.name] += copies
    wrong = [
        card.name
        for card, copies in deck.cards
        if found[card] and all(coded[one.card.name] != copies for one in found[card])
    ]
    warning = (
        f"The card lines and the deck code disagree about {listed(wrong)}. "
        "The lines are used; delete them to use the code."
    )
    return (warning,) if wrong else ()


def _remedy(whose: str | None, game: Game | None) -> str | None:
    if not whose:
        return None if game else "add --game, and get its card data with `deckodds cards fetch`"
    remedy = f"get card data with `deckodds cards fetch {whose}` or `deckodds cards add FILE`"
    if whose == "hearthstone":
        return f"{remedy}, or the newest extra with `{places.INSTALL_EXTRA}`"
    return remedy
