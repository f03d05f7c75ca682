"""`castable`: whether the lands drawn can pay a cost, as a formula over counts of lands."""

import re
from collections.abc import Collection
from typing import NamedTuple

from deckodds.core.cards import Card, Deck, unshuffled
from deckodds.core.errors import InputError, LimitError, Place
from deckodds.core.names import stems
from deckodds.core.result import Assumption
from deckodds.game.bind.index import CardIndex
from deckodds.game.bind.lands import ManaBase
from deckodds.game.bind.roles import each_card_once
from deckodds.game.goal import NEVER, AtLeast, Condition, all_of, any_of, atoms, members
from deckodds.language.costs import ManaCost, parse_cost
from deckodds.language.syntax import Name

_BARE_COST = re.compile(r"X*[0-9]*[WUBRGC]*", re.I)
_MOST_COUNTS = 10_000


class Cast:
    """A cost bound to a deck. Each of its `ways` lists roles: a set of lands, and how many."""

    def __init__(self, cost: ManaCost, base: ManaBase, place: Place) -> None:
        self.cost = cost
        self.base = base
        self._place = place
        self.letters = "".join(letters for letters, _ in cost.cheapest.symbols)
        self.ways = [
            [(base.making(letters, place), count) for letters, count in payment.symbols]
            + [(base.paying, payment.generic)] * bool(payment.generic)
            for payment in cost.payments()
        ]

    def sets(self) -> list[int]:
        """All that it tells apart, whatever the turn."""
        return [cards for roles in self.ways for cards, _ in roles] + [self.base.tapped]

    def condition(self, turn: int | None, judged: int) -> Condition:
        """On this turn, with the lands counted at the moment `judged`. None sets no limit."""
        return any_of([self._paid(roles, turn, judged) for roles in self.ways])

    def _paid(self, roles: list[tuple[int, int]], turn: int | None, judged: int) -> Condition:
        """Where a turn draws one card, any `turn` of the lands drawn can be played in time."""
        lands, tapped = sum(count for _, count in roles), self.base.tapped
        if turn is not None and lands > turn:
            return NEVER
        if turn == 1:
            roles = [(cards & ~tapped, count) for cards, count in roles]
        enough = each_card_once(roles, judged, self._place)
        useful = 0
        for cards, _ in roles:
            useful |= cards
        if turn is None or not useful & tapped:
            return enough
        if len(self.ways) * sum(atom.need for atom, _ in atoms(enough)) > _MOST_COUNTS:
            raise LimitError(
                "this cost can be paid in too many ways to count with tapped lands",
                "use fewer kinds of symbol",
                self._place,
            )
        parts = [self._in_time(atom, turn) for atom, _ in atoms(enough)]
        if lands == turn:
            # Today's land must pay too. Any land with a role can be swapped into a full payment.
            parts.append(AtLeast(1, useful & ~tapped, turn=judged))
        return all_of(parts)

    def _in_time(self, atom: AtLeast, turn: int) -> Condition:
        """The count, less any tapped land that was drawn this turn."""
        slow, quick = atom.cards & self.base.tapped, atom.cards & ~self.base.tapped
        ways = []
        for early in range(min(atom.need, self.base.index.size(slow)) + 1):
            before = AtLeast(early, slow, turn=turn - 1)
            now = atom._replace(need=atom.need - early, cards=quick)
            ways.append(all_of(part for part in (before, now) if part.need))
        return any_of(ways)


class Due(NamedTuple):
    """A cast and its turn, or None where there are no turns."""

    cast: Cast
    turn: int | None


def order_matters(dues: Collection[Due]) -> bool:
    """Whether a player, who cannot see the draws to come, may fail where hindsight would not.

    For one cost, any land that fills another role is as good as the next, unless the last land
    must be untapped and two colours compete for that place. Several costs agree on the order only
    if they all want the same lands first.
    """
    if any(cast.base.flatters(cast.cost.cheapest.symbols, turn is None) for cast, turn in dues):
        return True
    live = {
        (tuple(sorted(roles)), turn): cast.base
        for cast, turn in dues
        for roles in cast.ways
        if roles and all(cast.base.index.size(cards) for cards, _ in roles)
        if turn is None or sum(count for _, count in roles) <= turn
    }
    if not live:
        return False
    base = next(iter(live.values()))
    held = sum(1 << number for number in members(base.paying) if base.index.copies[number])
    wanted = {cards & held for roles, _ in live for cards, _ in roles}
    slow, colours = any(cards & base.tapped for cards in wanted), len(wanted - {held})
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


def cost_of(spell: Name, index: CardIndex) -> ManaCost:
    """A cost written without braces, or that of a card, which may be a commander."""
    beside = CardIndex(Deck(unshuffled(index.deck), data=index.deck.data))
    known = index.is_whole_name(spell.text) or beside.is_whole_name(spell.text)
    in_part = index.candidates(spell.text)
    bare = _BARE_COST.fullmatch(spell.text) and not (known or spell.quoted)
    if bare and (spell.text == spell.text.upper() or not in_part):
        return parse_cost(spell.place)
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
    return costs[name]
