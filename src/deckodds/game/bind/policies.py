"""Binds `--mulligan` and `--put-back` to a deck and a game's rounds."""

import re
from typing import NamedTuple

from deckodds.core.errors import InputError, Place
from deckodds.game.bind.all_cards import AllCards
from deckodds.game.bind.goals import BoundGoal
from deckodds.game.bind.index import CardIndex
from deckodds.game.classes import OTHER, Classes
from deckodds.game.goal import atoms
from deckodds.game.mulligan import (
    Ask,
    Best,
    KeepCards,
    KeepIf,
    KeepLands,
    Mulligan,
    Policy,
    PolicyFunction,
    Round,
)
from deckodds.language.goals import parse_goal
from deckodds.language.in_words import in_words
from deckodds.language.lists import parse_items
from deckodds.language.named import NamedGoals
from deckodds.rules.game import Game

_FORM = re.compile(r"\s*(?:(best|lands)\s*$|keep\s+(if)\b|keep\s+(?=\S))", re.I)
_FORMS = 'write none, best, lands, "keep A, B" or "keep if GOAL"'
LANDS_KEPT = (
    "keep 7 cards with 2 to 5 lands (3 to 5 if a mulligan is free), 6 or 5 with 2 to 4, and any 4"
)
LANDS_PUT_BACK = "Put back: spells beyond 3, 2 or 1 for 6, 5 or 4 cards, then lands"
LANDS_GOING = "lands that make the fewest of the colours asked for, then tapped ones, then spares"


class BoundPolicy(NamedTuple):
    """A policy, the sets that it tells apart, and what it does in words."""

    policy: Policy
    sets: list[int]
    said: str


def is_none(wanted: str | PolicyFunction | None) -> bool:
    return wanted is None or (isinstance(wanted, str) and wanted.strip().lower() == "none")


def bind_policy(
    wanted: str | PolicyFunction,
    index: CardIndex,
    rounds: tuple[Round, ...],
    named: NamedGoals,
    going: tuple[int, ...] = (),
) -> BoundPolicy:
    """`going` is the order in which the lands policy puts lands back."""
    if callable(wanted):
        every = [1 << number for number in range(len(index.cards))]
        return BoundPolicy(Ask(wanted, ()), every, "your function decides")
    place = Place.whole(str(wanted), "--mulligan")
    if not (form := _FORM.match(place.source)):
        raise InputError(f'"{wanted}" is no mulligan policy', _FORMS, place)
    if form[2]:
        return _keep_if(place, form.end(), index, rounds[0], named)
    if not form[1]:
        return _keep_cards(place, form.end(), index, rounds[0])
    if form[1].lower() == "best":
        return BoundPolicy(Best(), [], "the choices that make the goal likeliest")
    if rounds[0].refill or rounds[0].deal != 7:
        raise InputError(
            "the lands policy is for Magic's mulligans, from seven cards",
            'write your own rule, as in "keep if 2 to 4 land"',
            place,
        )
    lands = index.kind("land", place)
    return BoundPolicy(
        KeepLands(lands, going),
        [lands, *going],
        f"{LANDS_KEPT}; {index.size(lands)} lands: {', '.join(index.names(lands))}",
    )


def _keep_if(
    place: Place, start: int, index: CardIndex, first: Round, named: NamedGoals
) -> BoundPolicy:
    if first.refill and first.deal not in first.back:
        raise InputError(
            f"at most {first.back[-1]} cards may be swapped in this game, never the whole hand",
            'name the cards to keep, as in "keep A, B", or use best',
            place,
        )
    cards = AllCards(index)
    tree = named.expand(parse_goal(place.source, place.label, start, cards.is_name))
    goal = BoundGoal(tree, index, castable=True, cards=cards)
    beyond = [*goal.deadlines.values(), *(at for zone, at in goal.zones.items() if zone != "hand")]
    if "cast" in goal.zones:
        hint = 'ask what its lands can pay, as in "keep if castable {1}{G}"'
        raise InputError('nothing has been cast when "keep if" is judged', hint, goal.zones["cast"])
    if beyond:
        raise InputError(
            '"keep if" judges the hand alone, as it is drawn',
            "drop the turn or the zone",
            beyond[0],
        )
    sets = [atom.cards for atom, _ in atoms(goal.condition)]
    return BoundPolicy(KeepIf(goal.condition), sets, f"keep a hand with {in_words(goal.tree)}")


def _keep_cards(place: Place, start: int, index: CardIndex, first: Round) -> BoundPolicy:
    if not first.by_card:
        raise InputError(
            "single cards cannot be swapped in this game, only the whole hand",
            'say which hands to keep, as in "keep if A or B"',
            place,
        )
    items = parse_items(place.source, place.label, start)
    limits = tuple((index.find(item.cards), item.copies) for item in items)
    said = f"keep {place.source[start:].strip()}, and toss the rest"
    if first.deal not in first.back:
        said += f" (at most {first.back[-1]}: first cards that the goal does not want, then spares)"
    return BoundPolicy(KeepCards(limits), [cards for cards, _ in limits], said)


def put_back_sets(text: str | None, index: CardIndex, game: Game) -> list[int | None]:
    """The sets that `--put-back` lists. None is `other`, which only the classes can settle."""
    if text is not None and game.mulligan != "london":
        raise InputError(f"no cards are put back in {game.name}", "drop --put-back")
    sets = []
    for item in parse_items(text or "", "--put-back"):
        if item.copies is not None:
            raise InputError(
                "--put-back lists cards in the order that they go, with no counts",
                'write it as in "other, land"',
                item.place,
            )
        sets.append(None if index.is_other(item.cards) else index.find(item.cards))
    return sets


def put_back_order(sets: list[int | None], classes: Classes) -> tuple[int, ...]:
    return tuple(classes.cards[OTHER] if cards is None else cards for cards in sets)


def put_back_in_words(step: Mulligan, order: str | None) -> str | None:
    if step.rounds[-1].scry:
        return "The scry is chosen to suit the goal"
    if step.rounds[-1].kept == step.rounds[-1].deal:
        return None
    rule = f"{order}, then " * bool(order) + "cards that the goal does not want, then spare copies"
    if isinstance(step.policy, KeepLands):
        if step.policy.going:
            rule = f"{order}, then " * bool(order) + LANDS_GOING
        return f"{LANDS_PUT_BACK}; first {rule}"
    return "Put back: the best cards for the goal" if step.put_back is None else f"Put back: {rule}"
