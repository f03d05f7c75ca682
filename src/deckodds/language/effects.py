"""An effect's text as a syntax tree: `Tracking: cost 1, look 3, take 1, discard rest`."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from functools import cache
from typing import Any, NamedTuple

from deckodds.core import limits
from deckodds.core.errors import InputError, LimitError, Place
from deckodds.language.costs import parse_cost
from deckodds.language.goals import IsName, checked_length, parse_goal, parse_set
from deckodds.language.lists import parse_item
from deckodds.language.numbers import whole_number
from deckodds.language.syntax import CardSet

_CARDS = r"(?P<cards>[0-9]+)(?: cards?$)?"
# Before a set, a longer number is a card's passcode.
_FEW = r"(?P<cards>[0-9]{1,3})(?! ?\+)"
_SET = r"(?P<among>.+?)"
_SYMBOLS = r"\{[^{}]*\}(?: ?\{[^{}]*\})*"
_COST = rf"(?P<cost>[0-9WUBRGCX]+|{_SYMBOLS})"
_MANA = rf"(?P<mana>(?:[0-9]+ )?any|{_SYMBOLS})"
_EACH = r"(?: for each (?P<each>.+?))?"
_ONLY = r"(?: only for (?P<only>.+?))?"
_LATER = r"(?P<later>(?: ?,)? from next turn)?"
_WAIT = rf"(?: after (?P<after>[0-9]+) turns?|{_LATER})"
_TAPPED = r"(?P<tapped>(?: ?,)? tapped)?"

# Each part's name, its pattern and an example. The first that fits is taken. A step has the name of
# its class in game/steps, and its groups are that class's fields.
GRAMMAR = (
    ("cost", rf"cost (?:at )?{_COST}", "cost {1}{G}"),
    ("its cost", r"its cost", "its cost"),
    ("when played", r"when played", "when played"),
    ("once", r"once per turn(?: as (?P<group>.+))?", "once per turn"),
    ("not with", r"not with (?P<other>.+)", "not with draw"),
    ("first", r"first in turn", "first in turn"),
    ("even first", r"even on the first turn", "even on the first turn"),
    ("turns", r"from turn (?P<first>[0-9]+)", "from turn 2"),
    ("turns", r"until turn (?P<last>[0-9]+)", "until turn 1"),
    ("if", r"if (?P<when>.+)", "if Dark in hand"),
    ("evolves", rf"evolves from {_SET}", "evolves from Ralts"),
    ("starts in hand", r"starts in hand", "starts in hand"),
    ("redraw", r"mulligan redraw", "mulligan redraw"),
    ("cycling", rf"cycling {_COST}", "cycling {2}"),
    ("this", r"(?P<to>discard|exile|shuffle|sacrifice|tap) this", "sacrifice this"),
    ("from discard", r"exile this from discard", "exile this from discard"),
    ("expires", r"until end of turn", "until end of turn"),
    ("tapped", r"tapped(?: (?:(?P<unless>unless)|if) (?P<when>.+))?", "tapped unless 2 land"),
    ("tapped", r"tapped from turn (?P<first>[0-9]+)", "tapped from turn 4"),
    (
        "makes",
        rf"(?P<instead>or )?makes {_MANA}(?: paying {_COST})?{_EACH}{_ONLY}"
        rf"(?: if (?P<when>.+?))?{_LATER}",
        "makes {G} from next turn",
    ),
    ("discount", rf"discount {_CARDS} {_SET}", "discount 1 type:red"),
    ("also make", rf"{_SET} also makes? {_MANA}", "land also make any"),
    ("make extra", rf"{_SET} makes? extra {_MANA}", "land make extra {C}"),
    ("then", rf"then cost {_COST}{_WAIT}", "then cost 2"),
    ("each turn", rf"each turn(?: cost {_COST})?{_WAIT}", "each turn cost 1"),
    ("on cast", rf"whenever cast {_SET}(?: cost {_COST})?", "whenever cast type:creature"),
    ("on entering", rf"whenever {_SET} enters(?: cost {_COST})?", "whenever land enters"),
    ("on playing", rf"whenever {_SET} is played(?: cost {_COST})?", "whenever land is played"),
    ("take", rf"take {_CARDS}(?: {_SET})?", "look 3, take 1, discard rest"),
    ("rest", r"(?P<rest>discard|bottom|shuffle|top|exile) (?:the )?rest", ""),
    ("DrawCards", rf"draw (?:at )?{_CARDS}{_EACH}", "draw 2"),
    ("prizes", r"draw prizes", "draw prizes"),
    ("DrawTo", rf"draw to {_CARDS}", "draw to 6"),
    ("DrawFrom", rf"draw (?:{_FEW} )?(?![-+]?[0-9.]+$){_SET}", "draw 1 type:beast"),
    ("Look", rf"look (?:at )?{_CARDS}", "look 3, take 1, discard rest"),
    ("Search", rf"search (?:{_FEW} )?{_SET}(?: to (?P<to>top|discard))?", "search A + B"),
    (
        "Fetch",
        rf"fetch (?:{_FEW} )?{_SET}(?:(?P<tapped>(?: ?,)? tapped)(?: unless (?P<when>.+))?)?",
        "fetch basic tapped",
    ),
    ("DigUntil", rf"dig until {_SET}", "dig until type:creature"),
    ("Scry", rf"scry (?:at )?{_CARDS}", "scry 1"),
    ("Surveil", rf"surveil {_CARDS}", "surveil 1"),
    ("Reorder", rf"reorder {_CARDS}", "reorder 3"),
    ("Mill", rf"mill {_CARDS}", "mill 2"),
    ("Exile", rf"exile (?:at )?{_CARDS}", "exile 10"),
    ("ExileToPlay", rf"exile {_CARDS} to play(?P<later> until next turn)?", "exile 2 to play"),
    ("Shuffle", r"shuffle", "shuffle"),
    ("MayShuffle", r"may shuffle", "may shuffle"),
    ("WholeHand", r"(?P<to>discard|shuffle|bottom) hand", "discard hand"),
    ("DiscardAtRandom", rf"discard {_CARDS} at random", "discard 1 at random"),
    ("FromHand", rf"(?P<to>discard|bottom) (?:at )?{_CARDS}(?: {_SET})?", "discard 1"),
    ("FromHand", rf"(?P<to>exile) {_CARDS}(?: {_SET})? from hand", "exile 1 from hand"),
    ("ExileFromDiscard", rf"exile {_CARDS} {_SET} from discard", "exile 1 land from discard"),
    ("PutBack", rf"put back {_CARDS}", "put back 2"),
    ("PutInPlay", rf"put {_CARDS} {_SET} from hand{_TAPPED}", "put 1 land from hand"),
    ("Recover", rf"recover {_CARDS} {_SET}", "recover 1 land"),
    ("Imprint", rf"imprint {_SET}", "imprint type:non-land"),
    ("Add", rf"add {_MANA}{_EACH}{_ONLY}", "add {B}{B}{B}"),
    ("Treasure", rf"treasure {_CARDS}{_EACH}", "treasure 1"),
    ("ExtraLand", r"extra land", "extra land"),
    ("Sacrifice", rf"sacrifice {_CARDS} {_SET}", "sacrifice 1 land"),
    ("Return", rf"return {_CARDS} {_SET}", "return 1 land"),
)
# Each starts an ability of the card in play, made of the parts that follow it.
LATER = ("then", "each turn", "on cast", "on entering", "on playing")
# For each word that a part can start with, an example. The plainest is written last.
_EXAMPLES = {example.split()[0]: example for _, _, example in GRAMMAR[::-1] if example} | {
    "take": "look 3, take 1, discard rest",
    "bottom": "look 3, take 1, bottom rest",
    "shuffle": "look 3, take 1, shuffle rest",
    "discard": "discard 1",
    "exile": "exile 10",
    "makes": "makes {G}",
    "then": "then cost 2, search land",
}
_COLON = re.compile(rf":(?=\s*(?:{'|'.join(_EXAMPLES.keys() - {'land'})})\b)", re.I)
_PIECE = re.compile(r'(?:["“„][^"“”]*["”“]|\([^()]*\)|[^,;])+|;')

# A comma before these last words starts no new part: it is the land fetched that is tapped.
_ONE_PART = re.compile(r"(?:(?:fetch|put)\s[^,]*,\s+tapped|[^,]*,\s+from\s+next\s+turn)", re.I)


class Part(NamedTuple):
    """A line of GRAMMAR, with the groups that were written."""

    name: str
    fields: tuple[tuple[str, Any], ...]
    place: Place


class Effect(NamedTuple):
    """The player picks one of the `ways` to play the card."""

    card: CardSet
    ways: tuple[tuple[Part, ...], ...]


def has_steps(text: str) -> bool:
    """Whether this is an effect written out, and not only a card's name."""
    return bool(_COLON.search(text))


def parse_effect(text: str, label: str = "--effect", is_name: IsName = lambda _: False) -> Effect:
    checked_length(text, label)
    colon = _COLON.search(text) or re.search(r":(?=[^:]*$)|:(?= .* makes? )", text)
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
    return Effect(item.cards, parse_ways(text, label, colon.end(), is_name))


def parse_ways(
    text: str, label: str, start: int = 0, is_name: IsName = lambda _: False
) -> tuple[tuple[Part, ...], ...]:
    """
    >>> [[part.name for part in way] for way in parse_ways("cost 1, draw 1; mill 2", "--effect")]
    [['cost', 'DrawCards'], ['Mill']]
    """
    ways: list[list[Place]] = [[]]
    for piece in _PIECE.finditer(text, start):
        if piece[0] == ";":
            ways.append([])
        elif written := piece[0].strip():
            begin = text.index(written, piece.start())
            place = Place(text, begin, begin + len(written), label)
            if ways[-1] and _ONE_PART.fullmatch(text, ways[-1][-1].start, place.end):
                place = place._replace(start=ways[-1].pop().start)
            ways[-1].append(place)
    ways = [way for way in ways if way]
    if not ways:
        at_end = Place(text, len(text), len(text) + 1, label)
        raise InputError("this effect does nothing", 'add a step, such as "draw 1"', at_end)
    if len(ways) > limits.EFFECT_STEPS:
        raise LimitError(f"a card has at most {limits.EFFECT_STEPS} ways", place=ways[-1][0])
    if len(longest := max(ways, key=len)) > limits.EFFECT_STEPS:
        raise LimitError(f"an effect has at most {limits.EFFECT_STEPS} parts", place=longest[-1])
    return tuple(_with_looks([_part(place, is_name) for place in way]) for way in ways)


@cache
def _patterns() -> list[tuple[str, re.Pattern[str]]]:
    def compiled(pattern: str) -> re.Pattern[str]:
        return re.compile(pattern.replace(" ?", r"\s*+").replace(" ", r"\s++"), re.I | re.S)

    return [(name, compiled(pattern)) for name, pattern, _ in GRAMMAR]


def _part(place: Place, is_name: IsName) -> Part:
    tries = ((n, p.fullmatch(place.source, place.start, place.end)) for n, p in _patterns())
    name, found = next(((name, found) for name, found in tries if found), ("", None))
    if not found:
        word = place.text.split()[0].lower()
        hint = f'write it as in "{_EXAMPLES[word]}"' if word in _EXAMPLES else None
        if place.text.lower().endswith(" rest"):
            hint = 'write "discard rest", "bottom rest" or "shuffle rest"'
        for close in get_close_matches(word[:100], _EXAMPLES, n=1):
            hint = hint or f'closest match: "{close}", as in "{_EXAMPLES[close]}"'
        hint = hint or (
            'steps are written as in "draw 2", "scry 1", "search A + B", "fetch basic tapped" '
            'or "makes {G}"; docs/effects.md lists them all'
        )
        raise InputError(f'"{place.text}" is no step here', hint, place)
    fields = {}
    for group, text in found.groupdict().items():
        if text is not None:
            at = place._replace(start=found.start(group), end=found.end(group))
            fields[group] = _goal(at, is_name) if group == "when" else _READERS[group](at)
    if fields.get("cards") == 0 and name != "take":
        verb = place.text.split()[0].lower()
        raise InputError(f"{verb} needs 1 card or more", "raise the count, or drop the step", place)
    return Part(name, tuple(fields.items()), place)


def _with_looks(parts: list[Part]) -> tuple[Part, ...]:
    """`look`, `take` and what becomes of the rest are one step."""
    joined = []
    parts = parts[::-1]
    while parts:
        part = parts.pop()
        if part.name in ("take", "rest"):
            hint = f'write it as in "{_EXAMPLES["look"]}"'
            raise InputError(f'"{part.place.text}" is no step here', hint, part.place)
        if part.name == "Look":
            take = _next(parts, "take", part, '"take 1"')
            (_, cards), (_, most), *among = (*part.fields, *take.fields)
            if most > cards:
                raise InputError(
                    f"it cannot take {most} of the {cards} that it looks at",
                    f"take {cards} or fewer",
                    take.place,
                )
            rest = _next(parts, "rest", take, '"discard rest", "bottom rest" or "shuffle rest"')
            part = part._replace(fields=(*part.fields, ("take", most), *among, *rest.fields))
        joined.append(part)
    return tuple(joined)


def _next(following: list[Part], name: str, before: Part, wanted: str) -> Part:
    if following and following[-1].name == name:
        return following.pop()
    after = before.place
    place = following[-1].place if following else after._replace(start=after.end, end=after.end + 1)
    raise InputError(f'"{after.text}" is not finished', f"follow it with {wanted}", place)


def _goal(place: Place, is_name: IsName) -> object:
    return parse_goal(place.source[: place.end], place.label, place.start, is_name)


def _set(place: Place) -> CardSet:
    return parse_set(place.source[: place.end], place.label, place.start)


def _mana(place: Place) -> tuple[str, ...]:
    """For each mana made, the letters that it may be."""
    if place.text.lower().endswith("any"):
        amount = whole_number(place.text[:-3].strip() or "1", place)
        if amount > limits.EFFECT_MANA:
            raise LimitError(f"a part makes at most {limits.EFFECT_MANA} mana", place=place)
        return ("WUBRG",) * amount
    symbols = [symbol.strip() for symbol in re.findall(r"\{([^{}]*)\}", place.text.upper())]
    if not all(re.fullmatch(r"[WUBRGC](?:/[WUBRGC])*", symbol) for symbol in symbols):
        hint = "write mana as in {G}{G}, {G/U} for a choice, {C} for colourless, or any"
        raise InputError(f'"{place.text}" is no mana that can be made', hint, place)
    if len(symbols) > limits.EFFECT_MANA:
        raise LimitError(f"a part makes at most {limits.EFFECT_MANA} mana", place=place)
    return tuple(symbol.replace("/", "") for symbol in symbols)


def _cost(place: Place) -> object:
    """A plain number may be larger than any of Magic's costs."""
    return whole_number(place.text, place) if place.text.isdecimal() else parse_cost(place)


_READERS: dict[str, Callable[[Place], object]] = {
    **dict.fromkeys(("cards", "first", "last", "after"), lambda at: whole_number(at.text, at)),
    **dict.fromkeys(("among", "each", "only", "other"), _set),
    **dict.fromkeys(("to", "rest", "group"), lambda at: " ".join(at.text.lower().split())),
    **dict.fromkeys(("later", "tapped", "unless", "instead"), lambda _: True),
    "cost": _cost,
    "mana": _mana,
}
