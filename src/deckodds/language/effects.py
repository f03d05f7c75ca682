"""An effect's text as a syntax tree: `Tracking: cost 1, look 3, take 1, discard rest`."""

import re
from typing import Any, NamedTuple

from deckodds.core import limits
from deckodds.core.errors import InputError, LimitError, Place, suggest
from deckodds.language.goals import checked_length, parse_set
from deckodds.language.lists import parse_item, pieces
from deckodds.language.numbers import whole_number
from deckodds.language.syntax import CardSet

_FORMS = {
    "draw": "draw 2",
    "look": "look 3, take 1, discard rest",
    "take": "look 3, take 1, discard rest",
    "search": "search A + B",
    "scry": "scry 1",
    "exile": "exile 10",
    "discard": "discard 1",
    "bottom": "look 3, take 1, bottom rest",
    "shuffle": "look 3, take 1, shuffle rest",
    "cost": "cost 1",
    "once": "once per turn",
}
_COLON = re.compile(rf":(?=\s*(?:{'|'.join(_FORMS)})\b)", re.I)
_COUNTED = re.compile(r"(draw|scry|exile|discard|look|cost)\s+(?:at\s+)?([0-9]+)", re.I)
_TAKE = re.compile(r"take\s+([0-9]+)(?:\s+(.+))?", re.I | re.S)
_SEARCH = re.compile(r"search\s+(.+)", re.I | re.S)
_REST = re.compile(r"(discard|bottom|shuffle)\s+(?:the\s+)?rest", re.I)
_ONCE = re.compile(r"once\s+per\s+turn(?:\s+as\s+(.+))?", re.I)


class Part(NamedTuple):
    """A step by its name in game/steps.py, with the fields of its class. A set may be None: any."""

    name: str
    fields: tuple[tuple[str, Any], ...]


class Effect(NamedTuple):
    """`once` is None, "" for once per turn, or the name of a group that shares one use."""

    card: CardSet
    cost: int | None
    once: str | None
    steps: tuple[Part, ...]


def has_steps(text: str) -> bool:
    """Whether this is an effect written out, and not only a card's name."""
    return bool(_COLON.search(text))


def parse_effect(text: str, label: str = "--effect") -> Effect:
    checked_length(text, label)
    colon = _COLON.search(text) or re.search(r":(?=[^:]*$)", text)
    name = text[: colon.start()].rstrip() if colon else ""
    if not colon or not name:
        hint = 'write it as in "Tracking: cost 1, look 3, take 1, discard rest"'
        raise InputError(
            "an effect needs a card, a colon and steps", hint, Place.whole(text, label)
        )
    card = Place(text, len(name) - len(name.lstrip()), len(name), label)
    item = parse_item(card)
    if item.copies is not None:
        raise InputError(
            "an effect belongs to every copy", "drop the count, or quote the name", card
        )
    parts = pieces(text, label, colon.end())[::-1]
    if len(parts) > limits.EFFECT_STEPS:
        raise LimitError(f"an effect has at most {limits.EFFECT_STEPS} parts", place=parts[0])
    cost: int | None = None
    once: str | None = None
    steps = []
    while parts:
        part = parts.pop()
        counted = _COUNTED.fullmatch(part.text)
        is_cost = counted and counted[1].lower() == "cost"
        limit = _ONCE.fullmatch(part.text)
        if (is_cost and cost is not None) or (limit and once is not None):
            raise InputError("this condition is given twice", "keep one", part)
        if counted and is_cost:
            cost = whole_number(counted[2], part)
        elif limit:
            once = " ".join((limit[1] or "").lower().split())
        else:
            steps.append(_step(part, parts))
    if not steps:
        at_end = Place(text, len(text), len(text) + 1, label)
        raise InputError("this effect does nothing", 'add a step, such as "draw 1"', at_end)
    return Effect(item.cards, cost, once, tuple(steps))


def _step(part: Place, following: list[Place]) -> Part:
    if found := _SEARCH.fullmatch(part.text):
        return Part("search", (("among", _set_at(part, found.start(1))),))
    if not (found := _COUNTED.fullmatch(part.text)):
        word = part.text.split()[0].lower()
        hint = f'write it as in "{_FORMS[word]}"' if word in _FORMS else suggest(word, _FORMS)
        raise InputError(f'"{part.text}" is no step here', hint, part)
    verb, cards = found[1].lower(), whole_number(found[2], part)
    if cards == 0:
        raise InputError(f"{verb} needs 1 card or more", "raise the count, or drop the step", part)
    if verb != "look":
        return Part(verb, (("cards", cards),))
    taking = _next(following, _TAKE, part, '"take 1"')
    take = _TAKE.fullmatch(taking.text)
    assert take is not None
    if (most := whole_number(take[1], taking)) > cards:
        raise InputError(
            f"it cannot take {most} of the {cards} that it looks at",
            f"take {cards} or fewer",
            taking,
        )
    rest = _next(following, _REST, taking, '"discard rest", "bottom rest" or "shuffle rest"')
    among = _set_at(taking, take.start(2)) if take[2] else None
    where = rest.text.split()[0].lower()
    return Part("look", (("cards", cards), ("take", most), ("among", among), ("rest", where)))


def _next(following: list[Place], form: re.Pattern[str], after: Place, wanted: str) -> Place:
    if following and form.fullmatch(following[-1].text):
        return following.pop()
    place = following[-1] if following else after._replace(start=after.end, end=after.end + 1)
    raise InputError(f'"{after.text}" is not finished', f"follow it with {wanted}", place)


def _set_at(part: Place, offset: int) -> CardSet:
    return parse_set(part.source[: part.end], part.label, part.start + offset)
