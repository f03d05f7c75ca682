"""What the readers share: a text is read clause by clause, and all of it must be accounted for."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import product
from typing import Literal, NamedTuple, TypeAlias

from deckodds.core.cards import TAPPED_IN_A_DUEL
from deckodds.core.errors import InputError, LimitError
from deckodds.core.names import words
from deckodds.language.effects import parse_ways

# Stands among an effect's parts for something helpful that is left out. It is never shown.
PART = "…"
# One way to resolve a text, as parts of the effect language. A text with a choice has several.
Steps: TypeAlias = tuple[str, ...]
# What a pattern gives: a template such as r"draw \1", or a function. A list holds alternatives.
Meaning: TypeAlias = str | Callable[[re.Match[str]], str | list[str]]

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBER = re.compile(rf"\b(?:{'|'.join(_NUMBERS)})\b(?!-)", re.I)
_BRACKETS = re.compile(r" ?\([^()]*\)")
_JOINT = r"(?:,? and then |,? then |,? and |, |[.;!] (?:then,? )?|[.!]?$)"
_MOST_WAYS = 12


class Unread(Exception):
    """The text holds something that is not understood, so its ability is left out."""


class Reading(NamedTuple):
    effect: str | None = None
    reading: Literal["whole", "part", "none"] | None = None


class Clauses:
    """A game's patterns, tried in order. `{N}` in one stands for a number, "a" or "an".

    `other` is given the text from a clause that no pattern reads. It returns how many characters
    to pass over and what they mean, or raises Unread.
    """

    def __init__(
        self,
        patterns: Iterable[tuple[str, Meaning]],
        other: Callable[[str], tuple[int, str]],
        joint: str = _JOINT,
    ) -> None:
        self._other = other
        self._joint = re.compile(joint, re.I)
        self._patterns = [
            (re.compile(rf"(?:{text.replace('{N}', '([0-9]+|an?)')})(?={joint})", re.I), meaning)
            for text, meaning in patterns
        ]

    def read(self, text: str) -> list[Steps]:
        clauses = []
        text = text.strip()
        while text:
            length, options = self._first(text)
            clauses.append(options)
            joint = self._joint.match(text, length)
            text = text[joint.end() if joint else length :].strip()
        return combined([parts(option) for option in options] for options in clauses)

    def _first(self, text: str) -> tuple[int, list[str]]:
        for pattern, meaning in self._patterns:
            found = pattern.match(text)
            if not found:
                continue
            try:
                meant = _filled(meaning, found) if isinstance(meaning, str) else meaning(found)
            except Unread:
                continue
            return found.end(), [meant] if isinstance(meant, str) else meant
        length, meant = self._other(text)
        return length, [meant]


def _filled(template: str, found: re.Match[str]) -> str:
    return re.sub(r"\\([0-9])", lambda group: number(found[int(group[1])]), template)


def number(word: str | None) -> str:
    """
    >>> number("an"), number(None), number("3")
    ('1', '1', '3')
    """
    return "1" if word is None or word.lower() in ("a", "an", "another") else word


def parts(text: str) -> Steps:
    return tuple(text.split(", ")) if text else ()


def combined(choices: Iterable[Sequence[Steps]]) -> list[Steps]:
    """Every way to take one option of each choice, in order."""
    ways: list[Steps] = [()]
    for options in choices:
        ways = list(dict.fromkeys(before + option for before, option in product(ways, options)))
        if len(ways) > _MOST_WAYS:
            raise Unread
    return ways


def does_something(steps: Steps) -> bool:
    """Whether these parts bring any card or mana, and are not only costs and conditions."""
    return any(_GAINS.match(part) for part in steps)


def counts_the_hand(steps: Steps) -> bool:
    """These cannot stand for a set moment of the turn, as the hand would be emptied first."""
    return any(part.startswith("draw to ") for part in steps)


_GAINS = re.compile(
    r"draw|look|search|fetch|dig|scry|surveil|reorder|mill|recover|add|treasure|extra land|makes"
    r"|discount|imprint|cycling|evolves from|starts in hand|exile \d+ to play|put \d"
    r"|.* (?:also make|make extra) "
)


def summed(ways: Iterable[Steps], missed: bool) -> Reading:
    """A card's reading. `missed` says that an ability which might matter was left out.

    >>> summed([("its cost", "draw 1", PART)], missed=False)
    Reading(effect='its cost, draw 1', reading='part')
    """
    written = list(ways)
    ways = [way for way in written if _parses(_text(way))]
    missed = missed or ways != written or any(PART in way for way in ways)
    texts = dict.fromkeys(map(_text, ways))
    if not any(does_something(way) or "when played" in way for way in ways):
        return Reading(None, "none" if missed else None)
    effect = "; ".join(filter(None, texts))
    return (
        Reading(effect, "part" if missed else "whole") if _parses(effect) else Reading(None, "none")
    )


def _text(way: Steps) -> str:
    return ", ".join(part for part in way if part != PART)


@lru_cache(maxsize=4096)
def _parses(effect: str) -> bool:
    """Whatever numbers a new card has, no question may fail on what was read from it."""
    try:
        parse_ways(effect.replace(TAPPED_IN_A_DUEL, "tapped") or "draw 1", "")
    except (InputError, LimitError):
        return False
    return True


def new_hands(step: str, most: int, more: int = 0) -> list[str]:
    """The whole hand goes, by `step`, for as many cards and `more`.

    There is a way for each size of hand, since the cards that a way names must be there.
    """
    sizes = (size for size in range(1, most + 1) if size + more)
    gone = "bottom" if step == "shuffle" else step
    return [f"{gone} {size}, {step} hand, draw {size + more}" for size in sizes]


def plain(text: str) -> str:
    """Text with no reminders in brackets, with straight quotes, and with numbers as digits."""
    text = _BRACKETS.sub("", text.translate(str.maketrans("’“”\xa0", '\'"" ')))
    return digits(text)


def digits(text: str) -> str:
    return _NUMBER.sub(lambda word: str(_NUMBERS.index(word[0].lower()) + 1), text)


def sentence(text: str) -> str:
    """The first sentence, without its full stop. One inside quotes does not end it."""
    found = re.match(r'(?:"[^"]*[^".]"|"[^"]*\."(?! [A-Z]|$)|[^".]|\.(?! |$))*(?:"[^"]*")?', text)
    return found[0] if found and found[0] else text


def typed(*alternatives: Sequence[str]) -> str:
    """A set of the goal language. Each alternative lists what a card must be, all at once.

    >>> typed(["land"], ["basic", "forest"], ["spell", "named Sky Striker"])
    'land + type:basic&forest + type:"spell&named Sky Striker"'
    """
    sets = []
    for needs in alternatives:
        value = "&".join(dict.fromkeys(needs))
        if '"' in value or ", " in value or ";" in value:
            raise Unread
        if value in ("", "land", "basic"):
            sets.append(value or "any")
        else:
            sets.append(f"type:{value}" if re.fullmatch(r"[\w&-]+", value) else f'type:"{value}"')
    return "any" if "any" in sets else " + ".join(dict.fromkeys(sets))


def some(count: str | None, cards: str) -> str:
    """What follows `search`, `fetch` or `draw`, where one card needs no number."""
    return cards if number(count) == "1" else f"{count} {cards}"


def among(count: str | None, cards: str) -> str:
    """What follows `take` or `discard`, where any card needs no set."""
    return number(count) if cards == "any" else f"{number(count)} {cards}"


def called(name: str) -> str:
    """What a card of exactly this name is, to `type:`.

    >>> called("Ash Blossom & Joyous Spring")
    'called-ash-blossom-joyous-spring'
    """
    return "-".join(("called", *words(name)))
