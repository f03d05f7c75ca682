"""Cards' names in full, as a goal or a list must write them.

A link that says "Buzzard" would stop working once its deck gained a second Buzzard.
"""

import re
from collections.abc import Callable, Iterable, Iterator

from deckodds.core.errors import DeckOddsError, Place
from deckodds.core.names import stems
from deckodds.game.bind.index import KINDS, CardIndex
from deckodds.language.effects import has_steps, parse_effect
from deckodds.language.evidence import parse_dated, parse_keeps, parse_passed
from deckodds.language.goals import parse_goal
from deckodds.language.in_words import written
from deckodds.language.lists import parse_item, parse_items, split_at_equals
from deckodds.language.syntax import Name
from deckodds.page.fields import Fields, flags_of

_POLICY = re.compile(r"\s*keep\s+(if\s+)?", re.I)


def in_full(command: str, fields: Fields, index: CardIndex, goals: Iterable[str]) -> Fields:
    """The fields with each short name spelled out. What cannot be read stays as it was typed."""
    flags = flags_of(command)
    # These mean more than a card, even where they are part or all of a card's name.
    taken = set(map(stems, (*KINDS, "other", *index.tags, *goals)))

    def meant(name: str) -> str | None:
        if stems(name) in taken or not name.strip() or name.startswith("("):
            return None
        cards = index.names(index.candidates(name))
        return cards[0] if len(cards) == 1 and stems(cards[0]) not in taken else None

    full = {}
    for key, text in fields.items():
        form = "GOAL" if key == "goal" else flags[key].metavar
        lines = text.split("\n") if flags[key].kind is list else [text]
        full[key] = "\n".join(_spelled_out(line, form, meant) for line in lines)
    return full


def _spelled_out(text: str, form: str | None, meant: Callable[[str], str | None]) -> str:
    keep = _POLICY.match(text)
    if form == "POLICY" and keep:
        return keep[0] + _spelled_out(text[keep.end() :], "GOAL" if keep[1] else "CARDS", meant)
    try:
        names = {name.place.start: name for name in _names(_parsed(text, form))}
    except DeckOddsError:
        return text
    for start in sorted(names, reverse=True):
        if card := meant(names[start].text):
            text = text[:start] + written(card) + text[names[start].place.end :]
    return text


def _parsed(text: str, form: str | None) -> object:
    if form in ("GOAL", "SET"):
        return parse_goal(text)
    if form == "CARDS":
        return parse_dated(text, "")
    if form == "RATES":
        return parse_keeps(text)
    if form == "PLAY":
        return parse_passed(text)
    if form == "NAME=CARDS":
        return parse_items(text, "", split_at_equals(text, "", "")[1].start)
    if form == "EFFECT":
        return parse_effect(text) if has_steps(text) else parse_item(Place.whole(text))
    if form == "NAME=A-B":
        return parse_item(split_at_equals(text, "", "")[0])
    if form == "OUT=IN":
        return [parse_item(side) for side in split_at_equals(text, "", "")]
    return None


def _names(tree: object) -> Iterator[Name]:
    if isinstance(tree, Name):
        yield tree
    elif isinstance(tree, tuple | list):
        for part in tree:
            yield from _names(part)
