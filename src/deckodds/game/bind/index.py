"""Finds the cards that a name, a tag or an attribute stands for."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property, reduce
from operator import or_

from deckodds.core.cards import MODAL_LAND, Card, Deck, Entry
from deckodds.core.digits import counted
from deckodds.core.errors import InputError, Place, listed
from deckodds.core.names import identity, stems, words
from deckodds.core.result import Assumption
from deckodds.game.bind import attributes, misreadings
from deckodds.game.goal import members
from deckodds.language.syntax import CardSet, Cost, Name, Type, Union

# Kinds of card that card data can supply. They never match part of a name.
KINDS = ("land", "basic")
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]")


class CardIndex:
    """A deck's cards by number, with the blanks as one last card. It notes each match it makes."""

    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        self.cards = [card for card, _ in deck.cards]
        self.copies = (*(copies for _, copies in deck.cards), deck.blanks)
        self.blanks = 1 << len(self.cards)
        self.matches: dict[str, Assumption] = {}
        self.warnings: list[str] = []
        self.tags: dict[str, int] = defaultdict(int)
        self._exact: dict[str, int] = defaultdict(int)
        self._found: dict[str, int] = {}
        self._called: dict[int, str] = {}
        # Whether --makes alone has said which cards are lands.
        self.lands_by_makes = False
        # The card that a goal's imagined spell stands for, where one is meant.
        self.imagined: Card | None = None
        # The cards that an effect gives a cost to, which are therefore no lands.
        self.spells = 0
        self._consulted = False
        self._not_in_data = 0
        for number, card in enumerate(self.cards):
            self._exact[identity(card.name)] |= 1 << number
            for tag in card.tags:
                self.tags[identity(tag)] |= 1 << number

    def size(self, cards: int) -> int:
        return sum(map(self.copies.__getitem__, members(cards)))

    def names(self, cards: int) -> list[str]:
        return [self.cards[number].name for number in members(cards & ~self.blanks)]

    def add_tag(self, tag: str, cards: int) -> None:
        self.tags[identity(tag)] |= cards
        self._found.clear()

    def add_lands(self, cards: int) -> None:
        self.lands_by_makes |= self._tagged("land") is None
        self.add_tag("land", cards)

    def find(self, wanted: CardSet, *, note: bool = True) -> int:
        """The set that a piece of syntax names. With `note`, the match joins the assumptions."""
        if isinstance(wanted, Union):
            cards = 0
            for member in wanted.members:
                cards |= self.find(member, note=note)
            return cards
        if isinstance(wanted, Name):
            text = wanted.text
            if text not in self._found:
                self._found[text] = self._named(wanted)
            cards = self._found[text]
            if not wanted.quoted and misreadings.SIGN.search(text):
                misreadings.refuse_sign(wanted, [*self.names(cards), *self.tags])
            if not wanted.quoted and self._awkward:
                misreadings.refuse_split_name(wanted.place, self._awkward)
        else:
            text, cards = wanted.place.text, self._with_attribute(wanted)
        if note and text not in self.matches:
            self._note(text, cards)
        return cards

    def matching(self, wanted: CardSet) -> int:
        """The set that a card's own effect names. A card of unknown type does not match.

        Unlike `find`, it never raises, warns or notes.
        """
        self.consult()
        if isinstance(wanted, Union):
            return reduce(or_, map(self.matching, wanted.members))
        if isinstance(wanted, Cost):
            return self._having(bool(attributes.costs(card, wanted)) for card in self.cards)
        if isinstance(wanted, Type) or wanted.text in KINDS:
            return self._of_type(wanted.text)[0]
        if wanted.text == "any":
            return 2 * self.blanks - 1
        return self._whole(wanted.text) | (self._tagged(wanted.text) or 0)

    def fits(self, card: Card, wanted: CardSet) -> bool:
        """`matching`, for a card that is not shuffled, such as a commander."""
        alone = CardIndex(Deck((Entry(card, 1),)))
        alone.chosen_tribe = self.chosen_tribe
        return bool(alone.matching(wanted) & 1)

    @cached_property
    def chosen_tribe(self) -> str | None:
        """What `type:chosen` means."""
        self.consult()
        entries = (*map(Entry, self.cards, self.copies), *self.deck.zones.get("commander", ()))
        return attributes.commonest_tribe(entries)

    def is_whole_name(self, text: str) -> bool:
        return bool(self._whole(text)) or self._tagged(text) is not None

    def is_other(self, wanted: CardSet) -> bool:
        """Whether this is the word "other", and no card or tag of the deck is called that."""
        is_word = isinstance(wanted, Name) and stems(wanted.text) == ("other",)
        return is_word and not self.is_whole_name("other")

    def candidates(self, text: str) -> int:
        """The cards that this could be the name of, tags aside."""
        return self._whole(text) or self._containing(stems(text))

    def kind(self, kind: str, place: Place | None = None) -> int:
        """The lands or the Basics: the cards of that type, and those tagged or named so."""
        tagged = self._tagged(kind)
        named = self._loosely[1].get((kind,), 0)
        told = tagged is not None or bool(named)
        inline = self.deck.format == "inline"
        unsure = self._lacking(lambda card: attributes.is_kind(card, kind))
        unsure &= ~self.spells if kind == "land" else -1
        known = self._having(bool(attributes.is_kind(card, kind)) for card in self.cards)
        cards = known | named | (tagged or 0)
        modal = self._having(MODAL_LAND in (card.types or ()) for card in self.cards) & ~cards
        if kind == "land" and modal:
            self.warnings.append(
                f"Counted as a spell, though its back is a land: {listed(self.names(modal))}. "
                'To count one as a land too, add --tag "land=NAME".'
            )
        if told and not inline and (doubted := unsure & self._not_in_data & ~cards):
            # With card data, a tag may only be meant to add a card or two.
            self.warnings.append(
                f'Not tagged and not in the card data, so taken not to be a "{kind}": '
                f"{listed(self.names(doubted))}."
            )
        if told or not unsure:
            return cards
        unknown = listed(self.names(unsure))
        hint = f'say which are, with --tag "{kind}=A, B"'
        if not known:
            raise InputError(
                f'no card in this deck is known to be a "{kind}"', self.or_data(hint), place
            )
        if not inline:
            hint = self.or_data(f'{hint} (or --tag "{kind}=" if none of these is)')
            raise InputError(
                f'it is not known which of these is a "{kind}": {unknown}', hint, place
            )
        self.warnings.append(f'Taken not to be a "{kind}": {unknown}. If any is, {hint}.')
        return cards

    def consult(self, *, quick: bool = False) -> None:
        """Fill in from card data what `cards`, and the deck's other zones, lack.

        Call it before reading a cost, a type or an effect. With `quick`, nothing is indexed first.
        """
        if self._consulted or not (data := self.deck.data):
            return
        self._consulted = not quick or data.game != "hearthstone"
        beside = [card for entries in self.deck.zones.values() for card, _ in entries]
        known, sources, warnings, missing = data.consult([*self.cards, *beside], quick=quick)
        lacking = self._having(map(set(missing).__contains__, self.cards))
        self.cards[:] = known[: len(self.cards)]
        self._describe_zones(dict(zip(beside, known[len(self.cards) :], strict=True)))
        self.__dict__.pop("_aliases", None)
        if sources or data.used:
            self._not_in_data = lacking
        said = (*self.deck.warnings, *self.warnings)
        self.warnings += [warning for warning in warnings if warning not in said]
        if fresh := tuple(source for source in sources if source not in data.used):
            self.matches[""] = attributes.data_used(fresh)
        unknown = [name for name in self.names(lacking) if not name.isdecimal()]
        if unknown and data.game and self._consulted and self.deck.format != "inline":
            text = f"Not in the card data: {listed(unknown)}. To know them, {data.remedy}"
            self.matches[" unknown"] = Assumption("unknown_cards", tuple(unknown), text)

    def _describe_zones(self, known: dict[Card, Card]) -> None:
        zones = {}
        for zone, entries in self.deck.zones.items():
            cards = [known[card] for card, _ in entries]
            if zone == "commander":
                cards = [replace(c, traits=(c.traits or frozenset()) | {zone}) for c in cards]
            zones[zone] = tuple(map(Entry, cards, (copies for _, copies in entries)))
        self.deck = replace(self.deck, zones=zones)

    def _lacking(self, attribute: Callable[[Card], object]) -> int:
        """The cards for which this is None, even with card data."""
        if any(attribute(card) is None for card in self.cards):
            self.consult()
        return self._having(attribute(card) is None for card in self.cards)

    def or_data(self, hint: str) -> str:
        remedy = self.deck.data and self.deck.data.remedy
        return f"{hint}; or {remedy}" if remedy else hint

    def _named(self, name: Name) -> int:
        stem = stems(name.text)
        if len(stem) == 1 and stem[0] in KINDS:
            return self._kind_as_written(stem[0], name.place)
        tagged = self._tagged(name.text)
        cards = self._whole(name.text)
        if tagged is not None:
            return tagged | cards
        if not cards and not self._containing(stem):
            # It may be a card's other face, or the name of one that is listed by number.
            self.consult(quick=True)
            cards = self._whole(name.text)
        theirs = self.deck.elsewhere and CardIndex(Deck(self.deck.elsewhere)).candidates(name.text)
        if theirs and not self.candidates(name.text):
            self.warnings.append(f'"{name.text}" is not in this deck, so it counts 0 copies.')
            return 0
        if not cards:
            misreadings.refuse_other_zone(name, self.deck, whole=True)
            if (cards := self._containing(stem)).bit_count() == 1:
                self.warnings += misreadings.doubts(
                    name, self.names(cards)[0], self.deck, self.cards
                )
        if cards.bit_count() > 1:
            raise InputError(
                f'"{name.text}" could be any of {listed(self.names(cards))}',
                "write more of the name, or join cards with +",
                name.place,
            )
        if not cards:
            misreadings.refuse_other_zone(name, self.deck, whole=False)
            hint = misreadings.what_was_meant(name, self.cards, self.tags, self.or_data)
            raise InputError(f'this deck has no card or tag called "{name.text}"', hint, name.place)
        return cards

    def _kind_as_written(self, kind: str, place: Place) -> int:
        """In "20 land, 4 Ancient Tomb", `land` is the twenty: the list has set the others apart."""
        named = self._loosely[1].get((kind,), 0)
        if not named or self.deck.format != "inline":
            return self.kind(kind, place)
        listed_so = self._having(
            bool(attributes.is_kind(card, kind)) for card, _ in self.deck.cards
        )
        return named | listed_so | (self._tagged(kind) or 0)

    def _whole(self, text: str) -> int:
        return (
            self._exact.get(identity(text))
            or self._loosely[0].get(words(text))
            or self._loosely[1].get(stems(text))
            or self._aliases.get(stems(text), 0)
        )

    def _tagged(self, text: str) -> int | None:
        if not self.tags:
            return None
        if identity(text) in self.tags:
            return self.tags[identity(text)]
        found = None
        for tag, cards in self.tags.items():
            if stems(tag) == stems(text):
                found = cards | (found or 0)
        return found

    @cached_property
    def _loosely(self) -> tuple[dict[tuple[str, ...], int], ...]:
        """Cards by the words of their whole names, and by those words' stems."""
        by_words: dict[tuple[str, ...], int] = defaultdict(int)
        by_stems: dict[tuple[str, ...], int] = defaultdict(int)
        for number, card in enumerate(self.cards):
            by_words[words(card.name)] |= 1 << number
            by_stems[stems(card.name)] |= 1 << number
        return by_words, by_stems

    @cached_property
    def _aliases(self) -> dict[tuple[str, ...], int]:
        by_stems: dict[tuple[str, ...], int] = defaultdict(int)
        for number, card in enumerate(self.cards):
            for alias in card.aliases:
                by_stems[stems(alias)] |= 1 << number
        return by_stems

    def _containing(self, stem: tuple[str, ...]) -> int:
        """Part of a name, or failing that of another face. Part of a number means nothing."""
        faces = {alias: cards for alias, cards in self._aliases.items() if "".join(alias).isalpha()}
        return _holding(stem, self._loosely[1]) or _holding(stem, faces)

    @cached_property
    def _awkward(self) -> list[str]:
        aliases = (identity(alias) for card in self.cards for alias in card.aliases)
        return list(filter(misreadings.KEYWORDS.search, (*self._exact, *self.tags, *aliases)))

    def _with_attribute(self, wanted: Cost | Type) -> int:
        if isinstance(wanted, Cost):
            what, hint = "cost", 'give costs in the list, as in "2 (3) Name", or use --tag'
            unknown = self._lacking(lambda card: attributes.costs(card, wanted))
            cards = self._having(bool(attributes.costs(card, wanted)) for card in self.cards)
        elif len(stem := stems(wanted.text)) == 1 and stem[0] in KINDS:
            return self.kind(stem[0], wanted.place)
        else:
            what, hint = "type", 'name the cards with --tag "name=A, B" and ask for that tag'
            # A list's own headings say less than card data does.
            self.consult()
            cards, unknown = self._of_type(wanted.text)
        if unknown:
            raise InputError(
                f"the {what} is not known for {listed(self.names(unknown))}",
                self.or_data(hint),
                wanted.place,
            )
        if isinstance(wanted, Type) and (doubted := self._not_in_data & ~cards):
            self.warnings.append(
                f"The card data lacks {listed(self.names(doubted))}: "
                f"by the list's own types, taken not to match {wanted.place.text}."
            )
        if not cards:
            self.warnings.append(f"No card in this deck matches {wanted.place.text}.")
        return cards

    def _of_type(self, text: str) -> tuple[int, int]:
        """The cards that are all that a `type:` asks for, and those that may or may not be."""
        surely = maybe = self.blanks - 1
        for need, wanted in attributes.needs(text):
            if need == "chosen":
                need = self.chosen_tribe or need
            answers = [attributes.has(card, need) for card in self.cards]
            yes = self._having(map(bool, answers))
            unknown = self._having(answer is None for answer in answers)
            # A tag speaks where the data is silent, and always of lands and Basics.
            tagged = self._tagged(need) or 0
            yes |= tagged if need in KINDS else tagged & unknown
            unknown &= ~yes
            holding = yes if wanted else ~(yes | unknown)
            surely &= holding
            maybe &= holding | unknown
        return surely, maybe & ~surely

    def _having(self, answers: Iterable[bool]) -> int:
        return sum(1 << number for number, yes in enumerate(answers) if yes)

    def _note(self, text: str, cards: int) -> None:
        names = self.names(cards)
        if len(names) == 1:
            said = f"{names[0]}, {counted(self.size(cards), 'copy', 'copies')}"
        else:
            each = ", ".join(f"{self.copies[n]} {self.cards[n].name}" for n in members(cards))
            said = counted(self.size(cards), "card") + (f": {each}" if each else "")
        self.matches[text] = Assumption("match", tuple(names), f'"{text}" is {said}')
        is_kind = " ".join(stems(text)) in KINDS
        if len(names) == 1 and self._tagged(text) is None and text in self._found and not is_kind:
            first = self._called.setdefault(cards, text)
            if first != text and set(stems(first)).isdisjoint(stems(text)):
                self.warnings.append(f'"{first}" and "{text}" are the same card: {names[0]}.')


def _holding(stem: tuple[str, ...], names: dict[tuple[str, ...], int]) -> int:
    """Cards whose names hold these words in a row, or failing that in any order."""
    phrase = " ".join(stem)
    if not _UNSPACED.search(phrase):
        phrase = f" {phrase} "
    wanted, in_a_row, anywhere = Counter(stem), 0, 0
    for name, cards in names.items():
        if phrase in f" {' '.join(name)} ":
            in_a_row |= cards
        elif stem[0] in name and wanted <= Counter(name):
            anywhere |= cards
    return in_a_row or anywhere
