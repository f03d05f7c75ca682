"""Reads effects and goals for the twin of play. A card is one letter, and a set is a string."""

import re
from functools import cache
from typing import NamedTuple

LATER = r"then cost .*|each turn.*|whenever .*"
NO_STEP = (
    rf"{LATER}|cost .*|when played|once per turn.*|not with .*|first in turn|even on .*|if .*"
    r"|(from|until) turn .*|evolves .*|starts in hand|mulligan redraw|\w+ this|tapped.*"
    r"|(or )?makes .*|discount .*|.* also make .*|.* make extra .*"
    r"|until end of turn|exile this from discard"
)
GENERIC = "of any kind"
ZONES = {"hand": "held", "play": "play", "discard": "discard", "deck": "deck", "prizes": "prizes"}


class Way(NamedTuple):
    """The parts that happen when a card is played, and those of each ability that it then has."""

    parts: tuple
    later: tuple = ()


def ways(text):
    found = []
    for way in text.split("; "):
        way = re.sub(r"cycling (\S+?)(?=,|$)", r"cost \1, discard this, draw 1", way)
        abilities = [[]]
        for part in re.split(r", (?!take|\w+ rest)", way):
            if re.fullmatch(LATER, part):
                abilities.append([])
            abilities[-1].append(part)
        first, *later = map(tuple, abilities)
        found.append(Way(first, tuple(later)))
    return found


@cache
def every(parts, pattern):
    """The groups of each part that fits."""
    fits = (re.fullmatch(pattern, part) for part in parts)
    return [fit.groups() for fit in fits if fit]


@cache
def steps(parts):
    return tuple(part for part in parts if not re.fullmatch(NO_STEP, part))


@cache
def symbols(text):
    """For each mana, the letters that it may be. `2` and `{2}` are two of any kind."""
    if text.endswith("any"):
        return ("WUBRG",) * int(text[:-3] or 1)
    found = ()
    for symbol in re.findall(r"[^{}]+", text):
        found += (GENERIC,) * int(symbol) if symbol.isdigit() else (symbol.replace("/", ""),)
    return found


def cost(parts):
    written = every(parts, r"(?:.* )?cost (\S+).*")
    return symbols(written[0][0]) if written else ()


class Names:
    """`tags` gives each tag its cards. `imagined` gives each `cast {2}` of the goal a digit."""

    def __init__(self, tags, goal):
        self.tags = tags
        self.having = cache(self.having)
        self.imagined = {str(n): text for n, text in enumerate(re.findall(r"cast (\{\S+\})", goal))}
        digits = iter(self.imagined)
        self.goal = re.sub(r"cast \{\S+\}", lambda _: f"cast #{next(digits)}", goal)

    def having(self, cards, wanted):
        """Those of the cards that are in a set such as `A + land`."""
        if wanted in (None, "any"):
            return cards
        names = "".join(self.tags.get(name, name) for name in wanted.strip("()").split(" + "))
        return "".join(card for card in cards if card in names)

    def holds(self, text, zones_at, plain):
        """`zones_at` gives the zones at a deadline, or now. `plain` is the default zone."""
        return any(
            all(self._counts(count, zones_at, plain) for count in either.split(" and "))
            for either in text.split(" or ")
        )

    def _counts(self, text, zones_at, plain):
        pattern = r"(not )?(cast )?(no |exactly \d |\d )?(different )?(.+?)"
        pattern += r"(?: in (\w+))?(?: by turn (\d))?"
        negated, cast, amount, different, wanted, zone, turn = re.fullmatch(pattern, text).groups()
        zones = zones_at(turn and int(turn))
        cards = self.having(zones["cast" if cast else ZONES.get(zone, plain)], wanted)
        count = len(set(cards) if different else cards)
        match (amount or "1").split():
            case ["no"]:
                met = count == 0
            case ["exactly", number]:
                met = count == int(number)
            case [number]:
                met = count >= int(number)
        return met != bool(negated)
