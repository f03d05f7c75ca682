"""Adds what card data knows to a deck, reading the data only when that is called for."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from deckodds.cards import places, pocket
from deckodds.cards.completing import completed
from deckodds.cards.lands import LANDS
from deckodds.cards.rare_candy import with_rare_candy
from deckodds.cards.search import Options, Search, is_settled
from deckodds.cards.table import Found
from deckodds.core.cards import EXTRA_DECK, TAPPED_IN_A_DUEL, Card, Consulted, Deck, Entry, merged
from deckodds.core.errors import listed
from deckodds.core.names import identity, words
from deckodds.rules.game import Game
from deckodds.rules.overrides import overrides


@dataclass(frozen=True)
class Lookup:
    """The card data for one deck. `game` is whose data that is; `lands`, whether it has lands.

    `rules` are the words of the name of the game that is played.
    """

    game: str | None
    lands: bool
    remedy: str | None
    coded: frozenset[str] = frozenset()
    progress: places.Progress = None
    used: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()

    def assume(self, card: Card) -> Card:
        land = self.lands and LANDS.get(card.name.lower())
        return completed(card, [land]) if land else card

    def consult(self, cards: Sequence[Card], *, quick: bool = False) -> Consulted:
        if "pocket" in self.rules:
            return pocket.consult(cards)
        cards = [self.assume(card) for card in cards]
        asked = [card for card in cards if not (self.lands and card.name.lower() in LANDS)]
        found, warnings = self.find(asked, build=not quick)
        known = [self.described(card, found.get(card, [])) for card in cards]
        changed = (old for old, new in zip(cards, known, strict=True) if old != new)
        sources = _sources(found.get(card, []) for card in changed)
        known = with_rare_candy(known) if self.game == "pokemon" else known
        return Consulted(known, sources, warnings, [card for card in asked if not found[card]])

    def unknown(self, cards: Iterable[Card]) -> list[Card]:
        """Those that no data has, or has without their text. No alternate art is guessed."""
        search = Search(self.game or "", cards, self.coded)
        search.in_added()
        search.in_tables()
        lacking = (card for card, found in search.found.items() if not is_settled(found))
        return [card for card in lacking if not (self.lands and card.name.lower() in LANDS)]

    def described(self, card: Card, found: list[Found]) -> Card:
        card = completed(card, [one.card for one in found])
        names = {one.card.name for one in found}
        if card.name.isdecimal() and len(names) == 1:
            card = replace(card, aliases=card.aliases | names)
        if card.effect and TAPPED_IN_A_DUEL in card.effect:
            is_duel = "commander" not in self.rules
            effect = card.effect.replace(f", {TAPPED_IN_A_DUEL}", ", tapped" if is_duel else "")
            return replace(card, effect=effect, tapped="always" if is_duel else None)
        return card

    def find(
        self, cards: Iterable[Card], *, build: bool, built_in: bool = True
    ) -> tuple[Options, tuple[str, ...]]:
        """What each card could be, and warnings. Data that was added comes first."""
        search = Search(self.game or "", cards, self.coded)
        if self.game:
            search.in_added()
        if self.game == "hearthstone":
            search.in_extra(build=build, progress=self.progress)
        if self.game and built_in:
            search.in_tables()
        if self.game == "yugioh":
            search.guess_arts()
        return search.found, tuple(search.warnings)


def data_for(deck: Deck, game: Game | None, progress: places.Progress = None) -> Lookup:
    rules = game.name if game else deck.game
    asked, guessed = map(places.data_game, (game.name if game else None, deck.game))
    whose = (guessed or asked) if _is_numbered(deck) else (asked or guessed)
    lands = whose == "magic" or (not whose and not (game and game.mulligan == "forced"))
    coded = frozenset(card.name for card, _ in deck.coded)
    remedy = _remedy(whose, game)
    if whose == "hearthstone" and _is_numbered(deck):
        remedy = f"paste the whole text that the game copies, not only its code, or {remedy}"
    return Lookup(whose, lands, remedy, coded, progress, rules=words(rules or ""))


def _is_numbered(deck: Deck) -> bool:
    return deck.format != "inline" and any(card.name.isdecimal() for card, _ in deck.cards)


def with_card_data(deck: Deck, game: Game | None, progress: places.Progress = None) -> Deck:
    """The deck with its cards named, and the means to learn more of them later.

    The built-in facts wait until a question needs them, unless they decide what is shuffled.
    """
    lookup = data_for(deck, game, progress)
    whose, numbered = lookup.game, _is_numbered(deck)
    if whose == "hearthstone" and not numbered:
        return _with_unknown_cards(_checked_against_code(replace(deck, data=lookup), lookup))
    if deck.format == "inline" or not whose:
        if all(lookup.assume(card) is card for card in _every(deck)):
            return replace(deck, data=lookup)
        return _changed(deck, {card: lookup.assume(card) for card in _every(deck)}, lookup)
    found, warnings = lookup.find(_every(deck), build=True, built_in=numbered or whose == "yugioh")
    known = {
        card: _named(lookup.described(lookup.assume(card), found[card]), found[card])
        for card in found
    }
    deck = replace(deck, warnings=(*deck.warnings, *warnings))
    deck = _changed(deck, _kept_apart(known), replace(lookup, used=_sources(found.values())))
    if whose == "yugioh":
        return _without_extra_deck(deck)
    return _with_unknown_cards(deck) if whose == "hearthstone" else deck


def _every(deck: Deck) -> list[Card]:
    return [card for entries in (deck.cards, *deck.zones.values()) for card, _ in entries]


def _changed(deck: Deck, known: dict[Card, Card], lookup: Lookup) -> Deck:
    def changed(entries: Iterable[Entry]) -> tuple[Entry, ...]:
        return merged(Entry(known[card], copies) for card, copies in entries)

    zones = {zone: changed(entries) for zone, entries in deck.zones.items()}
    return replace(deck, cards=changed(deck.cards), zones=zones, data=lookup)


def _named(card: Card, found: list[Found]) -> Card:
    """A card that is listed by its number takes its name, and still answers to the number."""
    names = {one.card.name for one in found}
    if card.name.isdecimal() and len(names) == 1:
        return replace(card, name=min(names), aliases=card.aliases - names | {card.name})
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


def _without_extra_deck(deck: Deck) -> Deck:
    extra = [entry for entry in deck.cards if not EXTRA_DECK.isdisjoint(entry.card.types or ())]
    if not extra or len(extra) == len(deck.cards):
        return deck
    names = listed(card.name for card, _ in extra)
    return replace(
        deck,
        cards=tuple(entry for entry in deck.cards if entry not in extra),
        zones={**deck.zones, "extra deck": merged([*deck.zones.get("extra deck", ()), *extra])},
        warnings=(*deck.warnings, f"Moved to the Extra Deck, and not shuffled: {names}."),
    )


def _with_unknown_cards(deck: Deck) -> Deck:
    """Some Hearthstone cards add to their deck as the game starts."""
    if deck.sketch or deck.blanks:
        return deck
    for card, _ in deck.cards:
        found = overrides("hearthstone").get(identity(card.name))
        if found and found.unknown_cards:
            warning = (
                f'"{card.name}" adds {found.unknown_cards} cards to the deck as the game starts. '
                "They are shuffled in as blanks."
            )
            blanks = deck.blanks + found.unknown_cards
            deck = replace(deck, blanks=blanks, warnings=(*deck.warnings, warning))
    return deck


def _sources(found: Iterable[list[Found]]) -> tuple[str, ...]:
    return tuple(sorted({one.source for options in found for one in options}))


def _checked_against_code(deck: Deck, lookup: Lookup) -> Deck:
    """Warns of card lines that the deck code does not bear out, as far as the data can tell."""
    if not deck.coded:
        return deck
    cards = [card for card, _ in (*deck.cards, *deck.coded)]
    found, _ = lookup.find(cards, build=False)
    if not all(found[card] for card, _ in deck.coded):
        return deck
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
    return replace(deck, warnings=(*deck.warnings, warning)) if wrong else deck


def _remedy(whose: str | None, game: Game | None) -> str | None:
    if not whose:
        return None if game else "add --game, so that its cards are known"
    if whose == "hearthstone":
        return (
            "get newer cards with `deckodds cards fetch hearthstone` or `deckodds cards add FILE`, "
            f"or the newest extra with `{places.INSTALL_EXTRA}`"
        )
    return f"ask {places.SERVICES[whose]} for newer cards with `deckodds cards lookup DECK`"
