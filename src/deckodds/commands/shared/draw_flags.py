"""The flags that questions about draws share."""

from dataclasses import KW_ONLY, dataclass, fields
from typing import Annotated, Any, TypeAlias

from deckodds.commands.command import Flag, Pairs, Range, Texts
from deckodds.commands.shared.deck import DeckRequest
from deckodds.commands.shared.flags import BothSeatsFlag, EffortRequest
from deckodds.game.mulligan import PolicyFunction

PolicyFlag: TypeAlias = Annotated[
    str | PolicyFunction | None,
    Flag('none, best, lands, "keep A, B" or "keep if GOAL".', metavar="POLICY"),
]
OpeningFlag: TypeAlias = Annotated[
    Texts | None, Flag('Advise on this hand: "Buzzard, 2 other".', metavar="CARDS")
]
TakenFlag: TypeAlias = Annotated[
    int | None, Flag("Mulligans taken before the --opening hand.", int, "N")
]
ShowGamesFlag: TypeAlias = Annotated[
    int | None, Flag("Show this many sample games, turn by turn.", int, "N")
]
MakesFlag: TypeAlias = Annotated[
    Pairs | None, Flag('A land and the mana that it makes: "Dual=WU".', list, "LAND=MANA")
]
TappedFlag: TypeAlias = Annotated[
    Texts | None, Flag('Lands that enter tapped: "Temple, Guildgate".', list, "CARDS")
]


@dataclass(frozen=True, kw_only=True)
class PlayRequest(EffortRequest, DeckRequest):
    second: Annotated[bool, Flag("You go second.", bool)] = False
    both_seats: BothSeatsFlag = False
    down_to: Annotated[
        int | None, Flag("The smallest hand, which is always kept. Default: 1.", int, "N")
    ] = None
    put_back: Annotated[
        Texts | None, Flag('London: what goes back first, as "other, land".', metavar="CARDS")
    ] = None
    effect: Annotated[
        Pairs | None,
        Flag('Play a card: its name, all, or "Dig: cost 1, draw 1".', list, "EFFECT"),
    ] = None
    makes: MakesFlag = None
    tapped: TappedFlag = None

    def as_draws(self, **more: Any) -> "DrawRequest":
        """The `odds` question that has the same flags, and these besides."""
        shared = {field.name for field in fields(self)} & {f.name for f in fields(DrawRequest)}
        return DrawRequest(**{name: getattr(self, name) for name in shared} | more)


@dataclass(frozen=True)
class GoalRequest(PlayRequest):
    goal: Annotated[
        str | None, Flag('What to draw: "Buzzard and 2 land by turn 3". A study has its own.')
    ] = None
    _: KW_ONLY
    turn: Annotated[
        Range | None,
        Flag("Ask about this turn, after its draw. 0 is the opening hand.", metavar="T|A-B"),
    ] = None
    seen: Annotated[
        Range | None, Flag("After this many cards: opening hand plus draws.", metavar="N|A-B")
    ] = None


@dataclass(frozen=True, kw_only=True)
class DrawRequest(GoalRequest):
    mulligan: PolicyFlag = None
    given: Annotated[str | None, Flag("Assume that this goal is met.", metavar="GOAL")] = None
    hand: Annotated[
        Texts | None, Flag('Mid-game: cards in hand, as "Buzzard, 2 other".', metavar="CARDS")
    ] = None
    gone: Annotated[
        Texts | None, Flag("Mid-game: cards out of the deck that do not count.", metavar="CARDS")
    ] = None
    on_top: Annotated[
        Texts | None, Flag("Mid-game: the next cards, in the order drawn.", metavar="CARDS")
    ] = None
    on_bottom: Annotated[
        Texts | None, Flag("Mid-game: the last cards, in the order drawn.", metavar="CARDS")
    ] = None
    in_play: Annotated[
        Texts | None, Flag('Mid-game: cards in play, as "3 Forest", or "5 mana".', metavar="CARDS")
    ] = None
    prizes_left: Annotated[
        int | None, Flag("Mid-game: prize cards that still lie face down.", int, "N")
    ] = None
    draws: Annotated[
        Range | None, Flag("Mid-game: after this many more draws.", metavar="N|A-B")
    ] = None
