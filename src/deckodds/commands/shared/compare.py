"""The second deck of `--swap` and `--versus`."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from os import PathLike

from deckodds.commands.command import Context
from deckodds.commands.shared.deck import Setting, deck_warnings, size_in_words, sized
from deckodds.commands.shared.question import DrawQuestion
from deckodds.core.cards import Deck
from deckodds.core.errors import InputError, listed
from deckodds.core.names import identity
from deckodds.core.number import Number
from deckodds.core.result import Assumption
from deckodds.decks.load import find_deck
from deckodds.draws.evaluate import Evaluator
from deckodds.game.bind.changes import aligned, swapped
from deckodds.game.bind.index import CardIndex
from deckodds.game.bind.unshuffled import less_the_same
from deckodds.game.goal import members


def with_other_deck(
    setting: Setting,
    swaps: list[str],
    versus: Deck | str | PathLike[str] | None,
    size: int | None,
    context: Context,
    tags: Sequence[str] = (),
) -> tuple[Setting, Deck | None]:
    """The deck to compare with, if any, and the setting with what that adds to it."""
    deck = setting.deck
    if versus is not None and swaps:
        raise InputError("--swap and --versus both name a second deck", "give only one of them")
    if swaps:
        other, changes, warnings = swapped(deck, swaps, tags)
        deck, other = aligned(deck, other)
        assumed = Assumption("swap", tuple(swaps), f"Swapped: {'; '.join(changes)}")
    elif versus is not None:
        other = less_the_same(find_deck(versus, files=context.files), deck)
        other = sized(other, size, setting.game, context.progress)
        deck, other = replace(deck, elsewhere=other.cards), replace(other, elsewhere=deck.cards)
        assumed = Assumption("versus_size", other.size, f"The other deck: {size_in_words(other)}")
        warnings = _theirs(deck_warnings(other, setting.game, size_given=size is not None))
    else:
        return setting, None
    assumptions = (*setting.assumptions, assumed)
    return Setting(deck, setting.game, assumptions, (*setting.warnings, *warnings)), other


def other_chances(
    first: DrawQuestion, evaluator: Evaluator, second: DrawQuestion
) -> list[Number | None]:
    """Where the `evaluator` played games for the first deck, the second gets the same ones."""
    check_rows(first, second)
    theirs = second.evaluator(evaluator.effort, beside=first)
    theirs.like = evaluator.played
    return second.chances(theirs)


def check_rows(first: DrawQuestion, second: DrawQuestion) -> None:
    if second.rows != first.rows:
        raise InputError(
            "the two decks differ too much in size to share the usual table",
            f"choose rows that both can reach with --{first.rows.axis}",
        )


def with_differences(setting: Setting, ours: CardIndex, theirs: CardIndex, tagged: bool) -> Setting:
    """Adds what the goal's names mean in the other deck, where that is not the same."""
    assumed = [
        Assumption("versus_match", match.value, f"In the other deck, {match.text}")
        for text, match in theirs.matches.items()
        if text and match != ours.matches.get(text)
    ]
    warnings = [text for text in theirs.warnings if text not in ours.warnings]
    if tagged and theirs.deck.elsewhere:
        known = {identity(card.name) for card in ours.cards}
        in_tags = {number for cards in theirs.tags.values() for number in members(cards)}
        strays = [
            card.name
            for number, card in enumerate(theirs.cards)
            if number not in in_tags and identity(card.name) not in known
        ]
        if strays:
            warnings.append(f"Only here, and in no tag: {listed(strays)}.")
    return setting._replace(
        assumptions=(*setting.assumptions, *assumed),
        warnings=(*setting.warnings, *_theirs(warnings)),
    )


def _theirs(warnings: Iterable[str]) -> list[str]:
    return [f"The other deck: {text}" for text in warnings]
