"""Signs that a list was misread, whatever its format: an odd size, or one card under two names."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate

from deckodds.core.cards import Deck, ListLine, total
from deckodds.core.digits import counted
from deckodds.core.names import is_basic_land, words
from deckodds.decks.formats.listing import WHOLE_DECKS
from deckodds.decks.formats.zones import MAIN
from deckodds.rules.game import Game

# What a game keeps beside its deck, and so what a list that is too long is likely to hold.
_BESIDE = {
    "Commander": "the commander or a sideboard",
    "Digimon": "the Egg Deck",
    "Netrunner": "the identity",
    "One Piece": "the Leader",
    "Riftbound": "the Legend, the Chosen Champion, battlefields or runes",
    "Star Wars Unlimited": "the leader, the base or a sideboard",
    "Yu-Gi-Oh!": "the Extra Deck or the Side Deck",
}
# Below this size, a list of no known game is more likely a few cards than a misread deck.
_SMALLEST_DOUBTED = 51
_USUAL_COPIES = 4
_MOST_BESIDE = 15
# One mark at a name's start or end: anything in brackets, a card's number, a finish or a sign.
_MARK = re.compile(
    r"^[(\[{<][^()\[\]{}<>]*[)\]}>] ?"
    r"| ?[(\[{<](?!(?i:red|yellow|blue)\))[^()\[\]{}<>]*[)\]}>]$"
    r"|(?: -)? (?:[A-Z0-9]{2,5}[- _][A-Z]{0,2}[0-9]{1,4}[a-z]?|[#@~*]\S*|[0-9]+/[0-9]+)$"
    r"|(?: -)? (?i:foil|etched|holo|reverse|promo|proxy|borderless|showcase|alt|art|full|nm|lp)$"
    r"|\|\S*$"
)
_LONGEST_NAME = 200


def usual_sizes(game: Game) -> list[int]:
    return [game.deck_size, *game.deck_sizes]


def doubts(deck: Deck, game: Game | None, *, size_given: bool) -> list[str]:
    """`size_given` says that the user has stated the size, which settles a legal but rare one."""
    found = [_odd_size(deck, game, size_given), _split_cards(deck, game)]
    return [warning for warning in found if warning]


def _odd_size(deck: Deck, game: Game | None, size_given: bool) -> str | None:
    size = deck.size
    # A file with no lines has a field for each zone, and Yu-Gi-Oh!'s decks are of any legal size.
    marks_zones = not deck.lines or "extra deck" in deck.zones
    is_stated = size_given or deck.stated_size == size
    if game:
        sizes, is_legal = usual_sizes(game), game.allows(size)
        said = f"The deck has {counted(size, 'card')}, and {game.name} usually has {sizes[0]}."
        if size in sizes or (is_legal and (is_stated or marks_zones)):
            return None
    else:
        sizes, is_legal = list(WHOLE_DECKS), True
        said = f"The deck has {counted(size, 'card')}, which is no game's usual size."
        if size in sizes or size < _SMALLEST_DOUBTED or is_stated or not deck.lines:
            return None
    if not deck.lines or deck.blanks:
        return f"{said} `deckodds deck` shows how a list is read."
    if size < sizes[0] and not is_legal:
        return f"{said} {_missing(deck, sizes[0] - size)}"
    beside = _BESIDE.get(game.name if game else "", "a sideboard")
    remedy = "Name what is not shuffled with --leave-out"
    if game and game.name == "Commander" and not deck.zones.get("commander"):
        said += " No card is marked as the commander."
        remedy = "Name it with --commander, and other cards with --leave-out"
    if is_legal:
        remedy += f", or confirm the size with --size {size}"
    lines = [line for line in deck.lines if line.zone == MAIN]
    return f"{said} {_surplus(lines, sizes, game, beside)} {remedy}."


def _missing(deck: Deck, short: int) -> str:
    """Where the cards that a short list lacks could have gone."""
    for zone, entries in deck.zones.items():
        lines = [line for line in deck.lines if line.zone == zone]
        if lines and total(entries) == short:
            return f'Are the cards under "{zone}" a part of it? See {_span(lines)}.'
    if deck.skipped:
        skipped = " or ".join(f'line {line.line} ("{line.text[:40]}")' for line in deck.skipped[:3])
        return f"No card was read from {skipped}."
    return "The list may be cut short. `deckodds deck` shows how it is read."


def _surplus(lines: list[ListLine], sizes: list[int], game: Game | None, beside: str) -> str:
    """The lines without which the deck would be of a usual size, or failing that of a legal one."""
    size = sum(line.copies for line in lines)
    choices = [(run, size - sum(line.copies for line in run)) for run in _runs(lines)]
    nearest = max((usual for usual in sizes if usual < size), default=size)
    for wanted in (sizes[0], nearest):
        fitting = {_span(run): None for run, left in choices if left == wanted}
        if fitting:
            return f"Check {' or '.join(list(fitting)[:2])}, which could be {beside}."
    *above, last = _groups(lines) or [[]]
    if above and sum(line.copies for line in last) <= _MOST_BESIDE:
        return f"The last group is shuffled in: check {_span(last)}, which could be {beside}."
    sums = accumulate(line.copies for line in lines)
    past = [line for line, so_far in zip(lines, sums, strict=True) if so_far > nearest]
    if not past:
        return f"It could hold {beside}."
    return f"It could hold {beside}: the count passes {nearest} in {_span(past)}."


def _runs(lines: list[ListLine]) -> Iterator[list[ListLine]]:
    """Runs of lines that may not belong in the deck, the likeliest first."""
    groups = _groups(lines)
    if 1 < len(groups) < _MOST_BESIDE * 2:
        yield from (groups[-1], groups[0], *groups[1:-1])
        yield [*groups[-2], *groups[-1]]
    for line in lines:
        # A count that no card may have is often a title's or a footer's number.
        if line.copies > _USUAL_COPIES and not _is_unlimited(line.name):
            yield [line]
    for length in range(1, min(len(lines), _MOST_BESIDE + 1)):
        yield lines[-length:]
    for length in range(1, min(len(lines), 3)):
        yield lines[:length]


def _is_unlimited(name: str) -> bool:
    return is_basic_land(name) or words(name)[-1] in ("energy", "land", "lands")


def _groups(lines: list[ListLine]) -> list[list[ListLine]]:
    groups: list[list[ListLine]] = []
    for line in lines:
        if line.starts_group or not groups:
            groups.append([])
        groups[-1].append(line)
    return groups


def _span(lines: Sequence[ListLine]) -> str:
    first, last = lines[0], lines[-1]
    if len(lines) == 1:
        return f"line {first.line} ({first.copies} {first.name[:40]})"
    cards = counted(sum(line.copies for line in lines), "card")
    numbers = sorted(line.line for line in lines)
    return f"lines {numbers[0]}-{numbers[-1]} ({cards}, {first.name[:40]} to {last.name[:40]})"


def _split_cards(deck: Deck, game: Game | None) -> str | None:
    if deck.format == "inline":
        return None
    alike: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for card, _ in deck.cards:
        # A card with a number of its own is known to be a different one.
        if not any(character.isdigit() for alias in card.aliases for character in alias):
            # No Magic card has a dash in its name, so what follows one is a set or a note.
            name = card.name.partition(" - ")[0] if game and game.mana == "lands" else card.name
            alike[words(_unmarked(name))].append(card.name)
    split = [names for names in alike.values() if len(names) > 1]
    if not split:
        return None
    numbers = {line.name: f" (line {line.line})" for line in reversed(deck.lines)}
    first, second = (f'"{name[:60]}"{numbers.get(name, "")}' for name in split[0][:2])
    more = f" So do {counted(len(split) - 1, 'more pair')}." if len(split) > 1 else ""
    return (
        f"{first} and {second} look like one card, but count as two.{more} "
        "If they are one, write them alike."
    )


def _unmarked(name: str) -> str:
    name = name[:_LONGEST_NAME]
    while True:
        shorter = _MARK.sub("", name, count=1)
        if shorter == name or not shorter.strip():
            return name
        name = shorter
