"""A whole Magic card's text as an effect."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from deckodds.cards.text.magic.abilities import MANA_COST
from deckodds.cards.text.magic.faces import Face
from deckodds.cards.text.magic.steps import ITSELF, matters
from deckodds.cards.text.reading import (
    PART,
    Reading,
    Steps,
    Unread,
    called,
    does_something,
    plain,
    summed,
)

_THIS = re.compile(
    r"\b[Tt]his (?:creature|artifact|land|enchantment|permanent|spell|card|planeswalker|token"
    r"|Aura|Equipment|Vehicle|Class|Saga|Spacecraft|Case)\b"
)
_ABILITY_WORD = re.compile(
    r"^(?!I+\b|Choose|Max speed|Solved|Boast|Exhaust|Forecast)[A-Z][\w' !-]+ — ", re.M
)
_SPAWN = re.compile(
    r"(?:you may )?create (a|\d) [01]/1 colorless Eldrazi (?:Spawn|Scion) creature tokens?"
    r'(?:\. It has|\. They have| with) "Sacrifice ~: Add \{C\}\."',
    re.I,
)
# Mana is lost in the upkeep, and a hand that must go then cannot be played out first.
_NOT_SUSPENDED = re.compile(r"add |then |\w+ hand")
# An X is tried at each of these values.
_VALUES_OF_X = range(7)


class Printed(NamedTuple):
    name: str
    types: frozenset[str]
    cost: str
    text: str


def read(faces: Sequence[Printed], layout: str, value: int) -> Reading:
    """`value` is the card's mana value.

    >>> text = "{T}: Add {C}.\\n{1}, {T}, Sacrifice this artifact: Draw a card."
    >>> read([Printed("Stone", frozenset({"artifact"}), "{2}", text)], "normal", 2).effect
    'its cost, makes {C}, then cost {1}, tap this, sacrifice this, draw 1'
    """
    from_hand = faces if layout in ("modal_dfc", "split", "adventure") else faces[:1]
    missed = any(matters(_normal(face)) for face in faces[len(from_hand) :])
    ways: list[Steps] = []
    for at, face in enumerate(from_hand):
        try:
            found, left_out = _ways(face, _start(face, at, layout), value)
        except Unread:
            found, left_out = [], matters(_normal(face))
        if "land" in face.types and not any("when played" in way for way in found):
            found, left_out = [("when played",), *found], True
        ways += found
        missed |= left_out
    itself = f"non-{called(faces[0].name)}"
    return summed((tuple(part.replace(ITSELF, itself) for part in way) for way in ways), missed)


def _normal(face: Printed) -> str:
    """The text in today's wording, with ~ for the card itself."""
    text = face.text
    # Arena's rebalanced cards have "A-" before their names, but not always in their text.
    full = face.name.removeprefix("A-")
    short = re.split(r",| the | of ", full)[0] if "legendary" in face.types else full
    for name in (face.name, full, short):
        text = re.sub(rf"(?<!\w)(?<!named ){re.escape(name)}(?!\w)", "~", text)
    text = _THIS.sub("~", plain(text))
    text = re.sub(r"\b(enters?) the battlefield", r"\1", text)
    text = re.sub(r"^~ enter ", "~ enters ", text, flags=re.M)
    text = _SPAWN.sub(r"create \1 Eldrazi mana tokens.", text)
    return _ABILITY_WORD.sub("", text)


def _start(face: Printed, at: int, layout: str) -> str | None:
    """How this face is paid for, or None if it cannot be played from hand."""
    if "land" in face.types:
        return "when played"
    if not re.fullmatch(MANA_COST, re.sub(r"\{(?:X|2/.|./.(?:/P)?)\}", "{0}", face.cost)):
        return None
    if "Aftermath" in face.text:
        return None
    if at == 0 and layout != "split":
        return "its cost"
    # Casting an adventure is not casting the card.
    return f"cost {face.cost}, exile this" if layout == "adventure" else f"cost {face.cost}"


def _ways(printed: Printed, start: str | None, value: int) -> tuple[list[Steps], bool]:
    text = _transmuted(_normal(printed), value)
    if "{X}" in printed.cost and re.search(r"\bX\b", text) and start and matters(text):
        return [
            *_for_each_x(printed, text, start),
            *Face(printed.types, text).read().from_hand,
        ], True
    if re.search(r"^(?:Spree|Tiered)", text, re.M) and start:
        return _spree(printed, text), matters(text)
    face = Face(printed.types, text).read()
    played = face.ways(start) if start else []
    if "land" in printed.types:
        played = [_fetching_at_once(way) for way in played or face.bare()]
    elif not any(map(does_something, played)):
        played = []
    evoked = re.search(rf"^Evoke ({MANA_COST})", text, re.M)
    if evoked and played and not (face.makes or face.later or face.lasting):
        played += [(f"cost {evoked[1]}", "discard this", *way[1:]) for way in played]
    played += _suspended(face)
    unplayed = not played and matters(re.sub(r".*(?:ycling|~(?: from your hand)?: ).*", "", text))
    return [*played, *face.from_hand], face.missed or unplayed or (
        face.spoiled and "land" in printed.types
    )


def _suspended(face: Face) -> list[Steps]:
    """A spell that is exiled now, and cast for nothing in a later upkeep."""
    found = re.search(rf"^Suspend (\d+)—({MANA_COST})$", face.text, re.M)
    if not found or not face.is_spell or "Exile ~" in face.text:
        return []
    head = (f"cost {found[2]}", "exile this", f"then cost 0 after {found[1]} turns")
    ways = (way[1:] for way in face.ways("") if does_something(way))
    return [(*head, *way) for way in ways if not any(_NOT_SUSPENDED.match(part) for part in way)]


def _transmuted(text: str, value: int) -> str:
    search = f"Search your library for a card with mana value {value}, put it into your hand."
    return re.sub(rf"^Transmute ({MANA_COST})", rf"\1, Discard ~: {search}", text, flags=re.M)


def _fetching_at_once(way: Steps) -> Steps:
    """A land that can only be sacrificed to fetch another does so as it is played."""
    if way[:4] == ("when played", "then cost 0", "tap this", "sacrifice this") and len(way) == 5:
        return ("when played", way[4]) if way[4].startswith("fetch") else way
    return way


def _for_each_x(printed: Printed, text: str, start: str) -> list[Steps]:
    ways: list[Steps] = []
    for x in _VALUES_OF_X:
        if x == 0 and "mana value X" not in text:
            continue
        lines = [_with_x(line, x) for line in text.split("\n")]
        face = Face(printed.types, "\n".join(lines)).read()
        cost = _with_generic(printed.cost.replace("{X}", ""), x * printed.cost.count("{X}"))
        paid = start.replace("its cost", f"cost {printed.cost}").replace(printed.cost, cost)
        found = [way for way in face.ways(paid) if does_something(way)]
        # A way that X does not change is played at its cheapest.
        ways += [way for way in found if all(way[1:] != other[1:] for other in ways)]
    return ways


def _with_x(line: str, x: int) -> str:
    """A line that says what its own X is keeps it."""
    if "{X}" in line or "where X" in line:
        return line
    if "ound down" in line or "rounded down" in line:
        line = line.replace("half X", str(x // 2)).replace(", rounded down", "")
    return re.sub(r"\bX\b(?! is)", str(x), line)


def _with_generic(cost: str, more: int) -> str:
    generic = more + sum(map(int, re.findall(r"\{(\d+)\}", cost)))
    coloured = re.sub(r"\{\d+\}", "", cost)
    return f"{{{generic}}}{coloured}" if generic or not coloured else coloured


def _spree(printed: Printed, text: str) -> list[Steps]:
    """Each mode has a cost of its own. One is played at a time."""
    ways: list[Steps] = []
    for more, mode in re.findall(rf"^\+ ({MANA_COST}) — (.+)", text, re.M):
        paid = f"cost {_with_generic(printed.cost + more, 0)}"
        ways += filter(does_something, Face(printed.types, mode).read().ways(paid))
    return [(*way, PART) for way in ways]
