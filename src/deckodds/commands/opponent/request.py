"""The flags of `deckodds opponent`."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from typing import Annotated, TypeAlias

from deckodds.commands.command import Command, Flag, Pairs, Range, Texts
from deckodds.commands.shared.deck import DeckRequest
from deckodds.commands.shared.flags import BudgetFlag

Rate: TypeAlias = str | float | Fraction


@dataclass(frozen=True)
class OpponentRequest(DeckRequest):
    """The chance that the opponent holds a goal now, given what you have seen them do."""

    goal: Annotated[
        str | None, Flag('What they may hold: "Buzzard and Unleash". Default: rank every card.')
    ] = None
    _: KW_ONLY
    turn: Annotated[Range | None, Flag("After this turn of theirs.", metavar="T|A-B")] = None
    seen: Annotated[
        Range | None, Flag("After this many cards: opening hand plus draws.", metavar="N|A-B")
    ] = None
    deck_left: Annotated[int | None, Flag("When their deck has this many left.", int, "N")] = None
    second: Annotated[bool, Flag("They go second.", bool)] = False
    tossed: Annotated[int | None, Flag("They swapped this many opening cards.", int, "K")] = None
    keeps: Annotated[
        Texts | Mapping[str, Rate] | None,
        Flag('How often they keep a card: "A, B=60%". Default: the goal\'s always.', list, "RATES"),
    ] = None
    keeps_other: Annotated[
        Rate | None,
        Flag("How often they keep any other card. Default: 50%.", metavar="RATE"),
    ] = None
    mulligans_taken: Annotated[
        int | None, Flag("They gave up this many whole hands, under --mulligan.", int, "N")
    ] = None
    mulligan: Annotated[
        str | None, Flag('Their policy: lands, "keep A, B" or "keep if GOAL".', metavar="POLICY")
    ] = None
    down_to: Annotated[
        int | None, Flag("Their smallest hand, which is always kept. Default: 1.", int, "N")
    ] = None
    put_back: Annotated[
        Texts | None, Flag('London: what goes back first, as "other, land".', metavar="CARDS")
    ] = None
    played: Annotated[
        Texts | None, Flag('Cards that they played: "Wolf, 6 other by turn 4".', list, "CARDS")
    ] = None
    play_style: Annotated[
        str | None,
        Flag("holding (they keep the goal's cards; the default) or random.", metavar="STYLE"),
    ] = None
    discarded: Annotated[
        Texts | None, Flag("Cards seen to be discarded at random.", list, "CARDS")
    ] = None
    passed: Annotated[
        Texts | None, Flag('A play that they passed up: "Unleash on turn 3: 70%".', list, "PLAY")
    ] = None
    effect: Annotated[
        Pairs | None,
        Flag('What a card in --played does: Tracking, or "Wolf: draw 1".', list, "EFFECT"),
    ] = None
    sweep: Annotated[bool, Flag("Show the chance by cards seen, for each number tossed.", bool)] = (
        False
    )
    formula: Annotated[bool, Flag("Show closed forms in the cards seen.", bool)] = False
    compare: Annotated[bool, Flag("Show two popular shortcuts, and their errors.", bool)] = False
    budget: BudgetFlag = 1


COMMAND = Command(
    "opponent",
    OpponentRequest,
    (
        'deckodds opponent examples/hunter.txt "Buzzard and Unleash" --turn 5 --tossed 2 '
        '--played "3 other by turn 3"',
        'deckodds opponent examples/hunter.txt --turn 3 --played "Wolf by turn 1, Hyena"',
    ),
)
