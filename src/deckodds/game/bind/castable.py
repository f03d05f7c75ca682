"""`castable`: whether the lands drawn can pay a cost, as a formula over counts of lands."""

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

from deckodds.core.cards import Card, Deck, unshuffled
from deckodds.core.errors import InputError, Place, listed
from deckodds.core.names import stems
from deckodds.core.result import Assumption
from deckodds.game.bind.index import CardIndex
from deckodds.game.bind.land_uses import LATE
from deckodds.game.bind.lands import ManaBase
from deckodds.game.bind.payers import Payers
from deckodds.game.goal import Condition, any_of, members
from deckodds.language.costs import ManaCost, parse_cost
from deckodds.language.syntax import Name

_BARE_COST = re.compile(r"X*[0-9]*[WUBRGC]*", re.I)
HINDSIGHT = (
    "It matters here in which order lands are played, or what a fetch land finds, and each cost "
    "is judged alone, as hindsight would best have it."
)


class Cast:
    """A cost bound to a deck. `spell` is the card that has it, if one was named."""

    def __init__(
        self, cost: ManaCost, base: ManaBase, place: Place, spell: Card | None = None
    ) -> None:
        self.cost = cost
        self.base = base
        self._place = place
        self._spell = spell
        self.letters = "".join(letters for letters, _ in cost.cheapest.symbols)
        self._payers: dict[int | None, list[Payers]] = {}
        self.payers(None)

    def payers(self, turn: int | None) -> list[Payers]:
        """One for each way to pay. None sets no limit of turns."""
        if turn not in self._payers:
            self._payers[turn] = [
                Payers(self.base, payment, self._spell, turn, self._place)
                for payment in self.cost.payments()
            ]
        return self._payers[turn]

    def sets(self, turns: Iterable[int | None] | None = None) -> list[int]:
        """All that it tells apart on these turns, or on any."""
        if turns is None:
            last = max(LATE, *(payers.mana for payers in self.payers(None)))
            turns = [None, *range(last + 1)] if self.base.has_text else [None]
        every = (cards for turn in turns for payers in self.payers(turn) for cards in payers.sets)
        return list(dict.fromkeys(every))

    def condition(self, turn: int | None, judged: int) -> Condition:
        """On this turn, with the lands counted at the moment `judged`."""
        return any_of([payers.condition(judged) for payers in self.payers(turn)])


class Due(NamedTuple):
    """A cast and its turn, or None where there are no turns."""

    cast: Cast
    turn: int | None


def doubted_lands(dues: Collection[Due]) -> int:
    """The lands whose text may make them pay less than they are counted for."""
    letters = "".join(cast.letters for cast, _ in dues)
    doubted = 0
    for cast, turn in dues:
        for payers in cast.payers(turn):
            doubted |= payers.doubted(letters)
    return doubted


def doubt_in_words(index: CardIndex, lands: int) -> str:
    return (
        "These lands are counted at their best, which depends on the game: "
        f"{listed(index.names(lands))}. A goal with `cast` plays them by their text."
    )


def order_matters(dues: Collection[Due]) -> bool:
    """Whether a player, who cannot see the draws to come, may fail where hindsight would not.

    For one cost, any land that fills another role is as good as the next, unless the last land
    must be untapped and two colours compete for that place. Several costs agree on the order only
    if they all want the same lands first.
    """
    every = [payers for cast, turn in dues for payers in cast.payers(turn) if payers.is_possible]
    if any(payers.lacks_targets() for payers in every):
        return True
    live = {(tuple(sorted(p.roles)), p.turn) for p in every if p.roles}
    if not live:
        return False
    held = every[0].making("")
    wanted = {cards for roles, _ in live for cards, _ in roles}
    slow, colours = any(payers.tapped for payers in every), len(wanted - {held})
    if any(turn is None for _, turn in live):
        return slow
    if len(live) > 1:
        return slow or colours > 1
    ((roles, turn),) = live
    return slow and colours > 1 and sum(count for _, count in roles) == turn


def faces(card: Card) -> dict[str, ManaCost]:
    """Each face that has a cost, by name."""
    costs = (card.mana_cost or "").split(" // ")
    names = card.name.split(" // ")
    if len(names) != len(costs):
        whole = [alias for alias in card.aliases if alias.count(" // ") == len(costs) - 1]
        names = whole[0].split(" // ") if len(costs) > 1 and whole else [card.name] * len(costs)
    pairs = reversed(list(zip(names, costs, strict=True)))
    found = {name: parse_cost(Place.whole(cost, name)) for name, cost in pairs if cost}
    return dict(reversed(found.items()))


def cost_of(spell: Name, index: CardIndex) -> tuple[ManaCost, Card | None]:
    """A cost written without braces; or a card, which may be a commander, with its cost."""
    beside = CardIndex(Deck(unshuffled(index.deck), data=index.deck.data))
    known = index.is_whole_name(spell.text) or beside.is_whole_name(spell.text)
    in_part = index.candidates(spell.text)
    bare = _BARE_COST.fullmatch(spell.text) and not (known or spell.quoted)
    if bare and (spell.text == spell.text.upper() or not in_part):
        return parse_cost(spell.place), None
    outside = not index.is_whole_name(spell.text) and (known or not in_part)
    holder = beside if outside and beside.candidates(spell.text) else index
    numbers = members(holder.find(spell, note=False))
    if len(numbers) != 1:
        raise InputError(
            f'castable takes one spell, and "{spell.text}" is not one card',
            "name a card, or write a cost such as {1}{W}{U}",
            spell.place,
        )
    if holder.cards[numbers[0]].mana_cost is None:
        holder.consult()
    if not (costs := faces(card := holder.cards[numbers[0]])):
        hint = "write the cost instead, as in castable {1}{W}{U}"
        raise InputError(
            f"no mana cost is known for {card.name}",
            hint if card.makes is not None else index.or_data(hint),
            spell.place,
        )
    named = [name for name in costs if set(stems(spell.text)) <= set(stems(name))]
    name = next(iter(named or costs))
    said = Assumption("mana_cost", str(costs[name]), f"{name} costs {costs[name]}")
    index.matches[f" cost of {name}"] = said
    return costs[name], card if name == next(iter(costs)) else None
