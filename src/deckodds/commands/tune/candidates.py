"""The decks to try: which cards vary, which make room, and the deck for each split."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from deckodds.commands.command import Context, pairs
from deckodds.commands.shared.deck import read_setting, tagged_index
from deckodds.commands.shared.question import DrawQuestion
from deckodds.commands.tune.request import TuneRequest, Vary, read_name, read_varies
from deckodds.commands.tune.scoring import Copies, Scorer
from deckodds.core import limits
from deckodds.core.cards import Deck, Entry, merged, unshuffled, with_copies
from deckodds.core.digits import counted
from deckodds.core.errors import DeckOddsError, InputError, Place, listed
from deckodds.core.names import stems
from deckodds.core.result import Assumption
from deckodds.decks.copy_limit import copy_limit
from deckodds.game.bind.changes import new_card
from deckodds.game.bind.index import KINDS, CardIndex
from deckodds.game.classes import OTHER
from deckodds.game.goal import members
from deckodds.language.lists import split_at_equals
from deckodds.language.syntax import Name

Numbers: TypeAlias = Sequence[int]
# A count for each varied card or tag. Where the size is varied, a last count is the places that
# stay empty in the largest deck: like copies of a card, they come at the expense of the rest.
Split: TypeAlias = tuple[int, ...]

_COST = re.compile(r"\(([0-9]{1,9})\)\s*(?=\S)")


class Slot(NamedTuple):
    """Cards, by number, that are counted as one."""

    name: str
    cards: Numbers
    is_card: bool = False


class Candidates:
    """`question` is the one asked, bound to a deck that holds every varied card."""

    def __init__(self, request: TuneRequest, context: Context) -> None:
        self.request = request
        self.setting = read_setting(request, context)
        varies, self.sizes = _without_size(read_varies(request), self.setting.deck, request)
        self.deck, self.varies = _with_new_cards(self.setting.deck, varies, request)
        self.index = tagged_index(self.deck, request)
        self.copies: Copies = self.index.copies
        self.slots = self._slots()
        self.ranges = tuple(map(self._range, self.slots, self.varies))
        self.question = self._bound(context)
        self.scorer = Scorer.of(request, self.deck, self.setting.game, context.goals)
        self.other = self._other()
        self.rest = self._against() or self.other
        self._refuse_unused_new_cards()

    def held(self, slot: Slot) -> int:
        return sum(self.copies[number] for number in slot.cards)

    def limit(self, slot: Slot) -> int | None:
        """The most copies that the game allows. A tag can always take in another card."""
        game = self.setting.game
        if not slot.is_card or game is None or game.max_copies is None:
            return None
        if game.any_copies_of or game.one_copy_of:
            self.index.consult()
        return copy_limit(self.index.cards[slot.cards[0]], self.deck, game)

    def traded(self, counts: Iterable[tuple[Slot, int]], added: int = 0) -> Copies | None:
        """The deck with these counts, at the expense of the rest. None if they do not fit.

        The deck grows by `added` cards.
        """
        copies, counts = list(self.copies), list(counts)
        left = self.held(self.rest) + added + sum(self.held(slot) - count for slot, count in counts)
        if left < 0 or any(count < 0 for _, count in counts):
            return None
        for slot, count in (*counts, (self.rest, left)):
            weights = [self.copies[number] for number in slot.cards]
            if slot is self.other and count > sum(weights):
                shares = [*weights[:-1], count - sum(weights[:-1])]
            else:
                shares = in_proportion(count, weights)
            for number, share in zip(slot.cards, shares, strict=True):
                copies[number] = share
        return tuple(copies)

    def shown(self, split: Split) -> Split:
        """The counts that a split stands for, with the deck's size last if that is varied."""
        return (*split[:-1], self.sizes[-1] - split[-1]) if self.sizes else split

    def split_up(self, split: Split) -> Copies:
        counts = self.shown(split)
        added = counts[-1] - self.deck.size if self.sizes else 0
        copies = self.traded(zip(self.slots, counts, strict=False), added)
        assert copies is not None
        return copies

    def make_up(self, copies: Copies) -> str | None:
        """Card by card, the sets in which it matters to the question which card is which."""
        classes = self.question.planner.classes.of_card
        mixed = [s for s in (*self.slots, self.rest) if len({classes[n] for n in s.cards}) > 1]
        names = (f"{copies[n]} {self.index.cards[n].name}" for s in mixed for n in s.cards)
        return ", ".join(names) or None

    def assumptions(self) -> list[Assumption]:
        assumed = []
        for number, (slot, counts) in enumerate(zip(self.slots, self.ranges, strict=True), 1):
            new = "new to the deck" if self._is_new(slot) else f"now {self.held(slot)}"
            text = f"Varied: {slot.name}, {new}, from {counts[0]} to {counts[-1]}"
            assumed.append(Assumption(f"vary_{number}", slot.name, text + self._shared(slot)))
        rest, held = self.rest, self.held(self.rest)
        if rest is self.other:
            text = f"{counted(held, 'other card')}, all alike to this question"
        else:
            text = f"{rest.name}, now {held}{self._shared(rest)}"
        assumed.append(Assumption("against", rest.name, f"Traded with {text}"))
        if self.sizes:
            text = (
                f"Varied: the size, now {self.deck.size}, from {self.sizes[0]} to {self.sizes[-1]}"
            )
            assumed.append(Assumption("vary_size", self.deck.size, text))
        if self.request.slots is not None:
            text = f"The varied cards share exactly {counted(self.request.slots, 'place')}"
            assumed.append(Assumption("slots", self.request.slots, text))
        game = self.setting.game
        if game is None or game.max_copies is None:
            return [*assumed, Assumption("copy_limit", None, "No limit on copies is known")]
        text = f"{game.name} allows {counted(game.max_copies, 'copy', 'copies')} of most cards"
        return [*assumed, Assumption("copy_limit", game.max_copies, text)]

    def warnings(self) -> list[str]:
        """The ranges that pass what the game allows."""
        game, found = self.setting.game, []
        if game is None:
            return []
        for slot, counts in zip(self.slots, self.ranges, strict=True):
            limit = self.limit(slot)
            if limit is not None and counts[-1] > limit:
                found.append(
                    f"{game.name} allows only {counted(limit, 'copy', 'copies')} of {slot.name}. "
                    "For more, you need other cards that do the same."
                )
        if odd := [str(size) for size in self.sizes or () if not game.allows(size)]:
            more = ", nor of some other sizes tried" if len(odd) > 3 else ""
            found.append(f"{game.name} has no usual deck of {' or '.join(odd[:3])} cards{more}.")
        return found

    def _range(self, slot: Slot, vary: Vary) -> range:
        if vary.counts is not None:
            return vary.counts
        most = [count for count in (self.limit(slot), self.request.slots) if count is not None]
        if not most:
            raise InputError(
                f"no limit on copies of {slot.name} is known, so it needs the counts to try",
                f'write --vary "{vary.place.text[:60]}=1-4"',
                vary.place,
            )
        return range(min(most) + 1)

    def _shared(self, slot: Slot) -> str:
        if len(slot.cards) == 1:
            return ""
        names = listed((self.index.cards[number].name for number in slot.cards), 6)
        return f"; shared {'in their proportions' if self.held(slot) else 'evenly'} by {names}"

    def _slot(self, cards: int, place: Place) -> Slot:
        if not cards:
            raise InputError(f'"{place.text}" stands for no card here', "name a card", place)
        names = self.index.names(cards)
        if len(names) > 1:
            return Slot(place.text, members(cards))
        is_card = bool(self.index.candidates(place.text) & cards) or not self.index.size(cards)
        return Slot(names[0], members(cards), is_card)

    def _slots(self) -> list[Slot]:
        slots, taken = [], 0
        for vary in self.varies:
            if self.index.is_other(vary.cards):
                raise InputError(
                    '"other" is what makes room, so it is not varied itself',
                    "vary the card that it would replace",
                    vary.place,
                )
            cards = self.index.find(vary.cards, note=False)
            if cards & taken:
                raise InputError(
                    f"{listed(self.index.names(cards & taken))} is varied twice",
                    "give each card one --vary",
                    vary.place,
                )
            taken |= cards
            slots.append(self._slot(cards, vary.place))
        return slots

    def _bound(self, context: Context) -> DrawQuestion:
        """The deck as it stands may lack what the question needs, such as a Basic."""

        def with_at_least(counts: Iterable[int]) -> DrawQuestion:
            copies = list(self.copies)
            for slot, count in zip(self.slots, counts, strict=True):
                for number in slot.cards:
                    copies[number] = max(copies[number], count)
            index = tagged_index(with_copies(self.deck, copies), self.request)
            return DrawQuestion(self.request, index, self.setting.game, context.goals)

        try:
            return with_at_least(1 for _ in self.slots)
        except InputError:
            with suppress(DeckOddsError):
                return with_at_least(min(counts[-1], self.deck.size) for counts in self.ranges)
            raise

    def _other(self) -> Slot:
        """The blanks come last. A card that is named, as in --hand, stays in the deck."""
        question = self.question
        named = {
            name
            for match in question.index.matches.values()
            if match.key == "match" and isinstance(match.value, tuple)
            for name in match.value
        }
        varied = {number for slot in self.slots for number in slot.cards}
        *plain, blanks = members(question.planner.classes.cards[OTHER])
        free = [n for n in plain if n not in varied and self.index.cards[n].name not in named]
        return Slot("other", [*free, blanks])

    def _against(self) -> Slot | None:
        if self.request.against is None:
            return None
        place = Place.whole(self.request.against.strip(), "--against")
        if not place.text:
            raise InputError("--against needs the name of a card or a tag", "or leave it out")
        wanted = read_name(place)
        if self.index.is_other(wanted):
            return None
        cards = self.index.find(wanted, note=False)
        varied = sum(1 << number for slot in self.slots for number in slot.cards)
        if cards and not cards & ~varied:
            raise InputError(
                f'"{place.text}" is varied, so it cannot also make room', "name another card", place
            )
        return self._slot(cards & ~varied, place)

    def _is_new(self, slot: Slot) -> bool:
        return slot.cards[0] >= len(self.setting.deck.cards)

    def _refuse_unused_new_cards(self) -> None:
        """A misspelt name would pass for a new card that changes nothing."""
        classes = self.question.planner.classes
        for slot, vary in zip(self.slots, self.varies, strict=True):
            if not self._is_new(slot) or classes.of_card[slot.cards[0]] != OTHER:
                continue
            try:
                CardIndex(self.setting.deck).find(Name(slot.name, True, vary.place))
            except InputError as error:
                hint = f"{error.hint}; a new card must count in the goal, a tag or an effect"
                raise InputError(error.message, hint, vary.place) from None


def in_proportion(total: int, weights: Sequence[int]) -> list[int]:
    """Whole shares by largest remainder; even ones if there is no weight at all.

    >>> in_proportion(20, [12, 8, 4]), in_proportion(3, [0, 0])
    ([10, 7, 3], [2, 1])
    """
    if not any(weights):
        weights = [1] * len(weights)
    whole = sum(weights)
    shares = [total * weight // whole for weight in weights]
    by_remainder = sorted(range(len(weights)), key=lambda n: -(total * weights[n] % whole))
    for n in by_remainder[: total - sum(shares)]:
        shares[n] += 1
    return shares


def _without_size(
    varies: list[Vary], deck: Deck, request: TuneRequest
) -> tuple[list[Vary], range | None]:
    """The cards to vary, and the sizes to try. A card or tag called "size" keeps that name."""
    asked = [vary for vary in varies if vary.place.text.lower() == "size"]
    if not asked or tagged_index(deck, request).is_whole_name("size"):
        return varies, None
    sizes, place = asked[-1].counts, asked[-1].place
    if len(asked) > 1 or sizes is None or not 1 <= sizes[0] <= sizes[-1] <= limits.DECK_CARDS:
        raise InputError(
            f"the size is varied once, between 1 and {limits.DECK_CARDS:,} cards",
            "write --vary size=40-45",
            place,
        )
    return [vary for vary in varies if vary not in asked], sizes


def _with_new_cards(
    deck: Deck, varies: list[Vary], request: TuneRequest
) -> tuple[Deck, list[Vary]]:
    """A name that is no tag and no card of the deck joins it, with no copies yet."""
    tags = [split_at_equals(text, "--tag", "land=Forest")[0].text for text in pairs(request.tag)]
    sets = {stems(name) for name in (*tags, *KINDS, "other")}
    index = CardIndex(deck)
    beside = CardIndex(Deck(unshuffled(deck)))
    new, named = [], []
    for vary in varies:
        name = vary.cards
        if isinstance(name, Name):
            cost = _COST.match(name.text)
            name = name._replace(text=name.text[cost.end() :] if cost else name.text, quoted=True)
            text = name.text
            if not stems(text):
                raise InputError('name a card or a tag before the "="', place=vary.place)
            known = stems(text) in sets or index.is_whole_name(text)
            if not known and (cost or beside.is_whole_name(text) or not index.candidates(text)):
                if beside.candidates(text) and not cost:
                    card = beside.cards[members(beside.find(name))[0]]
                else:
                    card = new_card(deck, text, int(cost[1]) if cost else None)
                new.append(Entry(card, 0))
                name = name._replace(text=card.name)
            vary = vary._replace(cards=name)
        named.append(vary)
    return replace(deck, cards=merged([*deck.cards, *new])) if new else deck, named
