"""The flags of `deckodds tune`."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, NamedTuple

from deckodds.commands.command import Command, Flag, Range, Texts, pairs
from deckodds.commands.shared.draw_flags import DrawRequest
from deckodds.core.errors import InputError, LimitError, Place
from deckodds.language.lists import parse_item, split_at_equals
from deckodds.language.numbers import parse_range
from deckodds.language.syntax import CardSet

MOST_VARIED = 40


@dataclass(frozen=True, kw_only=True)
class TuneRequest(DrawRequest):
    """How many copies to play. With no --vary, what one more or one fewer of each card does."""

    vary: Annotated[
        Texts | Mapping[str, Range] | None,
        Flag('A card, a tag or size, and the counts to try: "land=20-28".', list, "NAME=A-B"),
    ] = None
    slots: Annotated[
        int | None, Flag("Share exactly this many places among the varied cards.", int, "N")
    ] = None
    chance: Annotated[
        str | float | Fraction | None,
        Flag("Find the fewest copies that reach this chance: 90%.", metavar="RATE"),
    ] = None
    against: Annotated[
        str | None, Flag("What makes room for them. Default: other.", metavar="SET")
    ] = None


class Vary(NamedTuple):
    """One `--vary`. `place` is that of its name. With no `counts`, every legal one is tried."""

    cards: CardSet
    counts: range | None
    place: Place


def read_varies(request: TuneRequest) -> list[Vary]:
    given = request.vary
    if isinstance(given, Mapping):
        ranges = {name: parse_range(counts, "--vary") for name, counts in given.items()}
        given = [f"{name}={counts[0]}-{counts[-1]}" for name, counts in ranges.items()]
    texts = pairs(given)
    if len(texts) > MOST_VARIED:
        raise LimitError(
            f"at most {MOST_VARIED} cards can be varied at once", "vary a tag for cards that match"
        )
    return list(map(_vary, texts))


def read_name(place: Place) -> CardSet:
    item = parse_item(place)
    if item.copies is not None:
        raise InputError(
            f"{place.label} takes a name with no count before it",
            "drop the count, or put a name that begins with a number in quotes",
            place,
        )
    return item.cards


def _vary(text: str) -> Vary:
    if text.strip() and "=" not in text:
        name = Place.whole(text.strip(), "--vary")
        return Vary(read_name(name), None, name)
    name, counts = split_at_equals(text, "--vary", "land=20-28")
    try:
        return Vary(read_name(name), parse_range(counts.text, "--vary"), name)
    except InputError as error:
        if error.place == name:
            raise
        raise InputError(
            'after the "=" come the fewest and the most copies to try',
            f'write --vary "{name.text[:60]}=1-4"',
            counts,
        ) from None


COMMAND = Command(
    "tune",
    TuneRequest,
    (
        'deckodds tune "24 land" "3 land" --game magic --turn 3 --vary "land=18-30" --chance 85%',
        'deckodds tune "9 A, 9 B" "2 A and B" --size 20 --seen 4 --vary "A=0-20" --vary "B=0-20"',
        'deckodds tune examples/hunter.txt "Buzzard and Unleash" --turn 5',
        'deckodds tune "12 starter" starter --game yugioh --turn 0 --vary size=40-45',
    ),
    weighs_seats=True,
)
