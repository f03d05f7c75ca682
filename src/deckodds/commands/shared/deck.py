"""What every question about a deck starts from: the deck, its game and its tags."""

import re
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass
from os import PathLike
from typing import Annotated, NamedTuple

from deckodds.cards.lookup import with_card_data
from deckodds.cards.places import Progress
from deckodds.commands.command import Context, Flag, Texts, card_list, pairs
from deckodds.commands.shared.flags import TagFlag
from deckodds.core.cards import Deck, filled, total
from deckodds.core.digits import counted
from deckodds.core.errors import InputError, listed
from deckodds.core.names import identity
from deckodds.core.result import Assumption
from deckodds.decks.doubts import doubts, usual_sizes
from deckodds.decks.formats.listing import COMMENT, TITLE, WHOLE_DECKS
from deckodds.decks.formats.zones import LEFT_OUT
from deckodds.decks.load import find_deck
from deckodds.game.bind.attributes import data_used
from deckodds.game.bind.index import CardIndex
from deckodds.game.bind.lands import add_makes, add_tapped
from deckodds.game.bind.tags import add_tags
from deckodds.game.bind.unshuffled import with_commanders, without
from deckodds.rules.game import Game, load_game
from deckodds.rules.loader import resolve

LeaveOutFlag = Annotated[
    Texts | None,
    Flag(
        'Cards of the list that are not shuffled: "Koromon, 1 Agumon, lines 20-24".',
        metavar="CARDS",
    ),
]
CommanderFlag = Annotated[
    Texts | None, Flag("The commander, which is not shuffled. Repeat it for two.", list, "NAME")
]


@dataclass(frozen=True)
class DeckRequest:
    deck: Annotated[
        Deck | str | PathLike[str],
        Flag('A file, - for standard input, or an inline list: "2 Buzzard, 2 Unleash".'),
    ]
    _: KW_ONLY
    game: Annotated[
        str | PathLike[str] | None,
        Flag("The game's name, or your own rules file. Default: guessed.", metavar="NAME|FILE"),
    ] = None
    size: Annotated[
        int | None, Flag("Fill the deck up to this size with other cards.", int, "N")
    ] = None
    tag: TagFlag = None
    leave_out: LeaveOutFlag = None
    commander: CommanderFlag = None


class Setting(NamedTuple):
    deck: Deck
    game: Game | None
    assumptions: tuple[Assumption, ...]
    warnings: tuple[str, ...]


def read_setting(request: DeckRequest, context: Context) -> Setting:
    deck = find_deck(request.deck, files=context.files)
    guess = "commander" if request.commander and deck.game in (None, "magic") else deck.game
    wanted = guess if request.game is None else request.game
    game = None if wanted is None else load_game(wanted, files=context.files)
    deck = sized(deck, request.size, game, context.progress, request)
    assumptions = [Assumption("deck_size", deck.size, _size_alone(deck))]
    if game:
        guessed = ", guessed from the list" if request.game is None else ""
        assumptions.append(Assumption("game", resolve("game", str(wanted)), game.name + guessed))
    assumptions += _about_data(deck)
    assumptions += _named_zones(deck, request)
    warnings = deck_warnings(deck, game, size_given=request.size is not None)
    return Setting(deck, game, tuple(assumptions), warnings)


def sized(
    deck: Deck,
    size: int | None,
    game: Game | None,
    progress: Progress = None,
    request: DeckRequest | None = None,
) -> Deck:
    """The deck as a question sees it: filled up, and with what card data says of its cards."""
    if request and request.commander:
        deck = with_commanders(deck, pairs(request.commander))
    deck = with_card_data(deck, game, progress)
    if request:
        deck = _less_left_out(deck, request, game)
    if size is None and deck.sketch and game:
        partners = max(0, total(deck.zones.get("commander", ())) - 1)
        size = max(game.deck_size - partners, deck.size)
    return deck if size is None else filled(deck, size)


def less_unshuffled(deck: Deck, request: DeckRequest) -> Deck:
    """The deck less the cards that --commander and --leave-out name."""
    if request.commander:
        deck = with_commanders(deck, pairs(request.commander))
    return _less_left_out(deck, request, load_game(deck.game) if deck.game else None)


def _less_left_out(deck: Deck, request: DeckRequest, game: Game | None) -> Deck:
    text = card_list(request.leave_out).strip()
    if not text:
        return deck
    return without(deck, text, pairs(request.tag), usual_sizes(game) if game else WHOLE_DECKS)


def _named_zones(deck: Deck, request: DeckRequest) -> list[Assumption]:
    said = []
    for flag, zone in (("commander", "commander"), ("leave_out", LEFT_OUT)):
        if getattr(request, flag) and (entries := deck.zones.get(zone)):
            names = tuple(card.name for card, _ in entries)
            cards = listed((f"{copies} {card.name}" for card, copies in entries), 8)
            said.append(Assumption(flag, names, f"{zone.capitalize()}: {cards}"))
    return said


def tagged_index(deck: Deck, request: object) -> CardIndex:
    """With what the request says of its cards, by whichever of these flags it has."""
    index = CardIndex(deck)
    tags, makes = (pairs(getattr(request, flag, None)) for flag in ("tag", "makes"))
    tag_names = {identity(tag.partition("=")[0].strip(' "')) for tag in tags}
    if tags and "land" not in tag_names:
        # A tag may name `land`, which --makes adds to, and --makes may name a tag.
        for text in makes:
            if tag_names.isdisjoint(map(identity, re.split("[,+=]", text))):
                with suppress(InputError):
                    add_makes(index, [text])
    add_tags(index, tags)
    add_makes(index, makes)
    add_tapped(index, pairs(getattr(request, "tapped", None)))
    return index


def size_in_words(deck: Deck) -> str:
    """A second deck in one line: its size, and the card data that it drew on."""
    return ". ".join([_size_alone(deck), *(assumption.text for assumption in _about_data(deck))])


def _about_data(deck: Deck) -> list[Assumption]:
    if not deck.data:
        return []
    assumptions = [data_used(deck.data.used)] if deck.data.used else []
    numbers = tuple(card.name for card, _ in deck.cards if card.name.isdecimal() and not card.types)
    if numbers and deck.format != "inline" and deck.data.remedy:
        text = f"Known only by number: {listed(numbers, 3)}. For names, {deck.data.remedy}"
        assumptions.append(Assumption("unnamed", numbers, text))
    return assumptions


def _size_alone(deck: Deck) -> str:
    text = counted(deck.size, "card")
    if deck.blanks:
        text += f": {total(deck.cards)} listed and {counted(deck.blanks, 'blank')}"
    apart = ", ".join(f"{zone} ({total(entries)})" for zone, entries in deck.zones.items())
    return f"{text}; not shuffled: {apart}" if apart else text


def deck_warnings(deck: Deck, game: Game | None, *, size_given: bool) -> tuple[str, ...]:
    warnings = [*doubts(deck, game, size_given=size_given), *deck.warnings]
    # An inline list of any other size was probably meant to be filled up.
    if deck.sketch and deck.size < max(WHOLE_DECKS) and deck.size not in WHOLE_DECKS:
        warnings.append(
            f"The deck is just the {counted(deck.size, 'card')} listed. "
            "Fill it up with --size or --game."
        )
    skipped = deck.skipped
    if game and deck.size in usual_sizes(game):
        # A whole deck lacks nothing that its title or a comment could hold.
        skipped = tuple(line for line in skipped if line.reason not in (TITLE, COMMENT))
    if skipped:
        warnings.append(
            f"{counted(len(skipped), 'line')} of the list gave no card, "
            f'first line {skipped[0].line}: "{skipped[0].text[:60]}".'
        )
    return tuple(warnings)
