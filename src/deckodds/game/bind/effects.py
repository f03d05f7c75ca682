"""Binds `--effect` to a deck: which cards are switched on, and with which text."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from deckodds.core.cards import Card
from deckodds.core.errors import InputError, Place, listed
from deckodds.core.result import Assumption
from deckodds.game.bind.all_cards import AllCards
from deckodds.game.bind.attributes import is_kind
from deckodds.game.bind.card_effects import with_effect
from deckodds.game.bind.index import CardIndex
from deckodds.game.goal import members
from deckodds.language.effects import Part, parse_effect, parse_ways
from deckodds.language.syntax import Name

# Parts that are rules of the card, and so hold whether or not it is switched on.
ALWAYS_ON = ("evolves", "starts in hand", "when played")


class Effect(NamedTuple):
    """The text that some cards are played by. It is `written` by the user, or the card's own."""

    name: str
    cards: int
    ways: tuple[tuple[Part, ...], ...]
    text: str
    written: bool = False

    def assumption(self) -> Assumption:
        return Assumption(
            "effect", f"{self.name}: {self.text}", f"Effect of {self.name}: {self.text}"
        )


def bind_effects(texts: Iterable[str], cards: AllCards) -> tuple[list[Effect], bool]:
    """The effects, and whether `all` was asked for."""
    index, every = cards.index, False
    effects: list[Effect] = []
    for text in texts:
        index.consult()
        if text.strip().lower() == "all" and not index.is_whole_name("all"):
            every = True
            continue
        for effect in _named(text, cards) or [_written(text, cards)]:
            if twice := sum(other.cards for other in effects) & effect.cards:
                raise InputError(
                    f"{listed(cards.names(twice))} is given two effects",
                    'write its steps as one effect, with ";" between its ways to be played',
                    Place.whole(text, "--effect"),
                )
            effects.append(effect)
    return effects + (switched_off(cards, effects) if every else []), every


def switched_off(cards: AllCards, effects: Iterable[Effect]) -> list[Effect]:
    """The spells whose text is known, and that the question takes for blanks."""
    on = sum(effect.cards for effect in effects)
    own = (own_effect(cards, number) for number in cards.numbers() if not on >> number & 1)
    return [effect for effect in own if effect and _needs_switch(effect, cards)]


def own_effect(cards: AllCards, number: int, *, asked: bool = False) -> Effect | None:
    """What a card does by its own text. If it is `asked` for, a game with no data takes any's."""
    card, index = cards.card(number), cards.index
    if number < len(index.cards) and (asked or card.effect):
        card = with_effect(index, number, by_name=asked)
        index.cards[number] = card if asked else index.cards[number]
    if not card.effect:
        return None
    shown = card.effect.replace("its cost", f"cost {cost_in_words(card)}")
    shown += f" ({card.unlike})" * bool(card.unlike)
    return Effect(card.name, 1 << number, parsed(card.effect, card.name), shown)


def cost_in_words(card: Card) -> str:
    return (card.mana_cost or "").split(" // ")[0] or str(card.cost or 0)


def is_land_way(parts: Iterable[Part]) -> bool:
    return any(part.name == "when played" for part in parts)


def left_out(index: CardIndex, played: int) -> list[str]:
    """Of these cards, those with text about drawing or mana that was not all understood."""
    cards = (index.cards[n] for n in members(played & index.blanks - 1) if index.copies[n])
    how = {"part": "in part", "none": "not at all"}
    return [f"{card.name} ({how[card.reading]})" for card in cards if card.reading in how]


@lru_cache(maxsize=1024)
def parsed(text: str, name: str) -> tuple[tuple[Part, ...], ...]:
    return parse_ways(text, f"the effect of {name}")


def _needs_switch(effect: Effect, cards: AllCards) -> bool:
    if is_kind(cards.card(members(effect.cards)[0]), "land"):
        return False
    spells = (way for way in effect.ways if not is_land_way(way))
    return any(part.name not in (*ALWAYS_ON, "its cost") for way in spells for part in way)


def _written(text: str, cards: AllCards) -> Effect:
    card, ways = parse_effect(text, is_name=cards.is_name)
    found = cards.find(card, note=False)
    if all(any(part.name == "cost" for part in way) for way in ways):
        cards.index.spells |= found * all(part.name != "this" for way in ways for part in way)
    name = " + ".join(cards.names(found)) or text
    return Effect(name, found, ways, text[card.place.end :].lstrip(": "), written=True)


def _named(text: str, cards: AllCards) -> list[Effect]:
    """The effects of the cards that a bare name means. None if it reads as an effect."""
    index, name, place = cards.index, text.strip().strip('"'), Place.whole(text, "--effect")
    if ":" in text and not index.is_whole_name(name):
        return []
    numbers = members(cards.find(Name(name, True, place), note=False))
    own = (own_effect(cards, number, asked=True) for number in numbers)
    if effects := [effect for effect in own if effect]:
        return effects
    hint = f'write it out, as in "{name}: cost 1, draw 1"'
    raise InputError(f'no effect is known for "{name}"', hint, place)
