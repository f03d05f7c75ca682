"""What `cast` and `in play` need of the cards that they name."""

from deckodds.core.cards import Card
from deckodds.core.errors import InputError, listed
from deckodds.core.names import stems
from deckodds.core.result import Assumption
from deckodds.game.bind.all_cards import AllCards
from deckodds.game.bind.castable import faces
from deckodds.game.bind.goals import BoundGoal
from deckodds.game.goal import members
from deckodds.game.ways import Way
from deckodds.language.costs import ManaCost
from deckodds.language.syntax import Count, Name


def has_no_cost(card: Card) -> bool:
    """For Magic: a spell such as Lotus Bloom has no mana cost, which is not a cost of 0."""
    return card.cost == 0 and card.traits is not None and not card.mana_cost


def other_faces(goal: BoundGoal, cards: AllCards, written: int) -> dict[int, ManaCost]:
    """The cards that the goal casts by the name of a later face, each with that face's cost.

    It notes the cost of each spell that is named, but for those `written` as effects.
    """
    found = {}
    for tally, count in goal.tallies.items():
        numbers = members(tally.cards & ~written)
        if tally.zone != "cast" or len(numbers) != 1 or not isinstance(count.cards, Name):
            continue
        if costs := faces(cards.card(numbers[0])):
            wanted = set(stems(count.cards.text))
            name = next((name for name in costs if wanted <= set(stems(name))), next(iter(costs)))
            if name != next(iter(costs)):
                found[numbers[0]] = costs[name]
            if remarks := costs[name].remarks():
                text = f"{name} is cast with {' and '.join(remarks)}"
                cards.index.matches[f" cost of {name}"] = Assumption("mana_cost", name, text)
    return found


def check_playable(
    goal: BoundGoal, cards: AllCards, ways: dict[int, list[Way]], lands: int, put: int, magic: bool
) -> None:
    """Refuse a count that could never be met. The cards `put` can be in play without being cast."""
    in_deck = sum(1 << number for number in cards.numbers())
    for tally, count in goal.tallies.items():
        if tally.zone not in ("cast", "play") or not (asked := tally.cards & in_deck):
            continue
        can = {n: [w for w in ways[n] if w.how in ("cast", "land")] for n in members(asked)}
        if tally.zone == "cast" and not any(w.how == "cast" for own in can.values() for w in own):
            _refuse_lands(count, asked, lands)
        lacking = [
            number
            for number, own in can.items()
            if not (lands | put * (tally.zone == "play")) >> number & 1
            and not any(way.how == "cast" or tally.zone == "play" for way in own)
        ]
        unknown = [n for n in lacking if not (magic and has_no_cost(cards.card(n)))]
        if unknown or len(lacking) == len(can):
            names = [cards.card(number).name for number in unknown or lacking]
            hint = f'give it with --effect "{names[0]}: cost {"{2}{G}" if magic else 3}"'
            raise InputError(f"no cost is known for {listed(names)}", hint, count.place)
        stays = asked & put or any(way.counts_in_play for own in can.values() for way in own)
        if tally.zone == "play" and not stays and not asked & lands:
            hint = f'write "cast {count.cards.place.text}"'
            raise InputError("such a spell never stays in play", hint, count.place)


def _refuse_lands(count: Count, asked: int, lands: int) -> None:
    if not asked & ~lands:
        hint = f'write "{count.cards.place.text} in play"'
        raise InputError("a land is played, and never cast", hint, count.place)
