"""What a hand is judged by when `--opening` comes with no goal."""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from deckodds.commands.mulligan.request import MulliganRequest
from deckodds.commands.shared.effect_kinds import Effects
from deckodds.commands.shared.on_curve import CurveGoals, grows_by_one
from deckodds.core.cards import MODAL_LAND
from deckodds.core.errors import InputError
from deckodds.core.result import Assumption, Result
from deckodds.game.bind.castable import faces
from deckodds.game.bind.index import CardIndex
from deckodds.game.bind.lands import ManaBase
from deckodds.game.goal import members
from deckodds.rules.game import Game

_COLOURS = {"W": "white", "U": "blue", "B": "black", "R": "red", "G": "green"}
# More kinds of early spell than this would take too long to count.
_MOST_COLOURS = 3
_GIVE_A_GOAL = 'give one after the deck, as in "Buzzard and Unleash" --turn 5'


class Aim(NamedTuple):
    """`request` has the aim for its goal, and `sets` are the names that this goal uses."""

    name: str
    request: MulliganRequest
    sets: dict[str, int]
    assumptions: tuple[Assumption, ...]


def usual_aim(request: MulliganRequest, index: CardIndex, game: Game | None) -> Aim:
    if game is None:
        raise InputError("with no GOAL, a hand is judged by its game's usual aim", "add --game")
    if game.mulligan in ("none", "forced"):
        raise InputError(f"{game.name} has no mulligan to choose")
    if request.turn is not None or request.seen is not None:
        raise InputError("the usual aim has its own turns", "drop --turn or --seen, or give a GOAL")
    if game.mana not in ("lands", "turn"):
        raise InputError(f"{game.name} has no usual aim, so a GOAL is needed", _GIVE_A_GOAL)
    index.consult()
    try:
        aim = _lands_and_spells if game.mana == "lands" else _early_plays
        return aim(request, index, game)
    except InputError as error:
        message = f"a GOAL is needed: the usual aim cannot be used, as {error.message}"
        raise InputError(message, _GIVE_A_GOAL) from None


def plainly(result: Result) -> Result:
    """Less what only spells out the aim's many ways to be met."""
    left_out = "giving_away", "looking_for"
    return replace(result, tables={k: t for k, t in result.tables.items() if k not in left_out})


def _said(text: str) -> Assumption:
    return Assumption(
        "aim", text, f"With no goal, the aim is {text}. How good a card is counts for nothing"
    )


def _early_plays(request: MulliganRequest, index: CardIndex, game: Game) -> Aim:
    goals = CurveGoals(index, game)
    if grows_by_one(game):
        turns, goal = goals.turns, goals.every_turn(request.second)
        mana = "ink" if goals.inkable else "mana"
        name = f"On curve on turns {turns[0]} to {turns[-1]}"
        text = f"to spend all your {mana} on each of turns {turns[0]} to {turns[-1]}"
        text += ", on one card or two" + ", with the Coin" * (game.coin and request.second)
    else:
        turns = range(1, 4)
        most = [game.mana_on(turn, request.second) for turn in turns]
        parts = zip(turns, most, strict=True)
        goal = " and ".join(f"{turn} cost:0-{mana} by turn {turn}" for turn, mana in parts)
        name, text = "A play on turns 1 to 3", "a card that you can pay for on each of turns 1 to 3"
    if goal is None:
        raise InputError(f"the deck has no plays for turns {turns[0]} to {turns[-1]}")
    return Aim(name, replace(request, goal=goal, turn=turns[-1]), {}, (_said(text),))


def _lands_and_spells(request: MulliganRequest, index: CardIndex, game: Game) -> Aim:
    """The turns are those at which it keeps, as players do, seven cards with 2 to 5 lands."""
    lands = index.kind("land") | _modal_lands(index)
    spells = 2 * index.blanks - 1 & ~lands
    if not index.size(lands) or not index.size(spells):
        raise InputError("the deck does not have both lands and spells")
    effects = Effects(index, ())
    ramp = effects.cheaper_than(effects.ramp & spells, 3)
    sets = {"land": lands, "land-or-ramp": lands | ramp, "spell": spells}
    parts, words = ["2 land by turn 2"], ["2 lands by turn 2"]
    # A deck with so few sources is built to run on two.
    if index.size(lands | ramp) * 10 >= index.deck.size * 3:
        parts.append(f"3 {'land-or-ramp' if ramp else 'land'} by turn 5")
        words.append(f"a third land{' or cheap ramp' * bool(ramp)} by turn 5")
    if early := _early_spell(index, spells, sets):
        parts.append(early[0])
        words.append(early[1])
    goal = " and ".join([*parts, "4 spell by turn 5"])
    said = [_said(f"{', '.join(words)} and 4 spells by turn 5")]
    down_to = request.down_to
    if down_to is None:
        paid = max(0, (request.mulligans_taken or 0) - game.free_mulligans)
        down_to = max(1, game.hand(request.second) - paid - 1)
        text = (
            f"A hand of {down_to} is taken to be kept. That stands for the cards that mulligans "
            "cost, which this aim would not miss; --down-to changes it"
        )
        said.append(Assumption("aim", down_to, text))
    asked = replace(request, goal=goal, turn=5, down_to=down_to)
    return Aim("Lands and spells on time", asked, sets, tuple(said))


def _modal_lands(index: CardIndex) -> int:
    return sum(1 << n for n, card in enumerate(index.cards) if MODAL_LAND in (card.types or ()))


def _early_spell(index: CardIndex, spells: int, sets: dict[str, int]) -> tuple[str, str] | None:
    """Its goal and its words, unless a cost is not known. The names that it uses go in `sets`."""
    costs = {n: index.cards[n].cost for n in members(spells & index.blanks - 1)}
    if None in costs.values() or index.deck.blanks:
        return None
    cheap, dearer = (sum(1 << n for n in costs if (costs[n] or 0) <= most) for most in (3, 4))
    most, early = (3, cheap) if 2 * index.size(cheap) >= index.size(spells) else (4, dearer)
    if not index.size(early):
        return None
    words = f"a spell of up to {most} mana"
    needing: dict[str, int] = defaultdict(int)
    for number in members(early):
        needing[_colours(index, number)] |= 1 << number
    base, colours = ManaBase(index), set("".join(needing))
    knows_lands = all(index.cards[n].makes is not None for n in members(base.lands))
    if not knows_lands or not 0 < len(colours) <= _MOST_COLOURS:
        sets["early-spell"] = early
        return "early-spell by turn 4", f"{words} by turn 4 (colours are not weighed)"
    ways = []
    for letters, cards in needing.items():
        name = f"early-{'-'.join(_COLOURS[letter] for letter in letters) or 'colourless'}-spell"
        sources = {f"{_COLOURS[letter]}-source": base.making(letter) for letter in letters}
        sets |= {name: cards, **sources}
        ways.append(" and ".join([name, *sources]))
    return f"({' or '.join(ways)}) by turn 4", f"{words} with its colours by turn 4"


def _colours(index: CardIndex, number: int) -> str:
    """Those that its front cannot be cast without."""
    costs = list(faces(index.cards[number]).values())
    needed = {letters for cost in costs[:1] for letters, _ in cost.cheapest.symbols}
    return "".join(letter for letter in _COLOURS if letter in needed)
