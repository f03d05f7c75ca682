"""What every question about a deck starts from: the deck, its game and its tags."""

from dataclasses import KW_ONLY, dataclass
from os import PathLike
from typing import Annotated, NamedTuple

from deckodds.cards.lookup import with_card_data
from deckodds.cards.places import Progress
from deckodds.commands.command import Context, Flag, pairs
from deckodds.commands.shared.flags import TagFlag
from deckodds.core.cards import Deck, filled, total
from deckodds.core.digits import counted
from deckodds.core.errors import listed
from deckodds.core.result import Assumption
from deckodds.decks.load import find_deck
from deckodds.game.bind.attributes import data_used
from deckodds.game.bind.index import CardIndex
from deckodds.game.bind.lands import add_makes, add_tapped
from deckodds.game.bind.tags import add_tags
from deckodds.rules.game import Game, load_game

# An inline list of any other size was probably meant to be filled up.
_WHOLE_DECKS = (30, 40, 50, 60, 99, 100)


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
    size: Annotated[int | None, Flag("Fill the deck up to this size with blanks.", int, "N")] = None
    tag: TagFlag = None


class Setting(NamedTuple):
    deck: Deck
    game: Game | None
    assumptions: tuple[Assumption, ...]
    warnings: tuple[str, ...]


def read_setting(request: DeckRequest, context: Context) -> Setting:
    deck = find_deck(request.deck, files=context.files)
    wanted = deck.game if request.game is None else request.game
    game = None if wanted is None else load_game(wanted, files=context.files)
    deck = sized(deck, request.size, game, context.progress)
    assumptions = [Assumption("deck_size", deck.size, _size_alone(deck))]
    if game:
        guessed = ", guessed from the list" if request.game is None else ""
        assumptions.append(Assumption("game", str(wanted), game.name + guessed))
    assumptions += _about_data(deck)
    return Setting(deck, game, tuple(assumptions), deck_warnings(deck, game))


def sized(deck: Deck, size: int | None, game: Game | None, progress: Progress = None) -> Deck:
    """The deck as a question sees it: filled up, and with what card data says of its cards."""
    deck = with_card_data(deck, game, progress)
    if size is None and deck.sketch and game:
        size = max(game.deck_size, deck.size)
    return deck if size is None else filled(deck, size)


def tagged_index(deck: Deck, request: object) -> CardIndex:
    """With what the request says of its cards, by whichever of these flags it has."""
    index = CardIndex(deck)
    for flag, add in (("tag", add_tags), ("makes", add_makes), ("tapped", add_tapped)):
        if given := getattr(request, flag, None):
            add(index, pairs(given))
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


def deck_warnings(deck: Deck, game: Game | None) -> tuple[str, ...]:
    warnings = list(deck.warnings)
    if game and not game.allows(deck.size):
        warnings.append(
            f"The deck has {counted(deck.size, 'card')}, and {game.name} usually has "
            f"{game.deck_size}. `deckodds deck` shows how a list is read."
        )
    elif deck.sketch and deck.size < max(_WHOLE_DECKS) and deck.size not in _WHOLE_DECKS:
        warnings.append(
            f"The deck is just the {counted(deck.size, 'card')} listed. "
            "Fill it up with --size or --game."
        )
    if deck.skipped:
        line = deck.skipped[0]
        warnings.append(
            f"{counted(len(deck.skipped), 'line')} of the list gave no card, "
            f'first line {line.line}: "{line.text[:60]}".'
        )
    return tuple(warnings)
