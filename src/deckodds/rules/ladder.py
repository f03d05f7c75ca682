"""A ranked ladder's rules and its ranks' names. docs/ladder.md explains each setting."""

import re
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from typing import NamedTuple

from deckodds.core.errors import InputError, LimitError, Place, listed, suggest
from deckodds.core.names import words
from deckodds.rules import loader

MOST_STARS = 10_000
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")
_FILLERS = ("rank", "tier")


@dataclass(frozen=True, kw_only=True)
class League:
    """Ranks in a row that share a name and their rules."""

    name: str
    ranks: tuple[int, ...] = ()
    stars: int
    win: int = 1
    loss: int = 1
    streak: int = 0
    floors: tuple[int, ...] | bool = False

    def __post_init__(self) -> None:
        _named("a league's name", self.name)
        if len(self.ranks) not in (0, 2):
            raise InputError(
                f"the ranks of {self.name} must be two numbers, its bottom rank and its top one",
                "write ranks = [10, 1], or leave it out for one rank with no number",
            )
        for number in self.ranks:
            _between(f"a rank of {self.name}", number, 0, MOST_STARS)
        _between(f"stars in {self.name}", self.stars, 1, MOST_STARS)
        _between(f"win in {self.name}", self.win, 1, 100)
        _between(f"loss in {self.name}", self.loss, 0, 100)
        if self.streak:
            _between(f"streak in {self.name}", self.streak, 2, 10)
        for floor in () if isinstance(self.floors, bool) else self.floors:
            if not self.ranks or floor not in self.numbers:
                raise InputError(
                    f"the floor {floor} is not among the ranks of its league, {self.name}",
                    "list ranks of that league, or write floors = true for all of them",
                )

    @property
    def numbers(self) -> range:
        bottom, top = self.ranks or (0, 0)
        return range(bottom, top + 1) if bottom < top else range(bottom, top - 1, -1)


class Rank(NamedTuple):
    """`below` is the stars in all lower ranks."""

    name: str
    number: int | None
    league: League
    floor: bool
    below: int


@dataclass(frozen=True, kw_only=True)
class Ladder:
    name: str
    top: str
    leagues: tuple[League, ...]
    unit: str = "stars"
    full_bar_promotes: bool = False
    protection: int = 0
    max_bonus: int = 1
    notes: tuple[str, ...] = ()
    unconfirmed: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        _named("top", self.top)
        _named("unit", self.unit)
        _between("protection", self.protection, 0, 10)
        _between("max_bonus", self.max_bonus, 1, 100)
        stars = sum(league.stars * len(league.numbers) for league in self.leagues)
        _between("the stars of all the leagues", stars, 1, MOST_STARS)
        seen = set()
        for name in self.names:
            if words(name) in seen:
                raise InputError(f'two ranks are called "{name}"')
            seen.add(words(name))

    @cached_property
    def ranks(self) -> tuple[Rank, ...]:
        """From the bottom up. The top is not among them: its place is `len(ranks)`."""
        found, below = [], 0
        for league in self.leagues:
            floors = league.floors
            for number in league.numbers:
                floor = floors if isinstance(floors, bool) else number in floors
                name = f"{league.name} {number}" if league.ranks else league.name
                found.append(Rank(name, number if league.ranks else None, league, floor, below))
                below += league.stars
        return tuple(found)

    @property
    def names(self) -> list[str]:
        return [*(rank.name for rank in self.ranks), self.top]

    def most_stars(self, rank: int) -> int:
        """The most that a player can hold and still be in this rank."""
        return self.ranks[rank].league.stars - self.full_bar_promotes


def load_ladder(wanted: str | PathLike[str], *, files: bool = True) -> Ladder:
    return loader.load(Ladder, "ladder", wanted, files=files)


def _between(what: str, value: int, low: int, high: int) -> None:
    if not low <= value <= high:
        kind = LimitError if value > high == MOST_STARS else InputError
        raise kind(f"{what} must lie between {low} and {high:,}, not at {value:,}")


def _named(what: str, name: str) -> None:
    if not name.strip() or len(name) > 60:
        raise InputError(f"{what} must have 1 to 60 characters")


def find_rank(ladder: Ladder, wanted: str | int, flag: str) -> int:
    """The place, from 0 at the bottom, of a rank as players say it: "20", "d5", "Gold IV".

    A league alone means its lowest rank.
    """
    place = Place.whole(str(wanted), flag)
    asked = words(place.source[:200])
    names = ladder.names
    for at, name in enumerate(names):
        if words(name) == asked:
            return at
    league, number = _parts(asked)
    ranks = [(rank.league.name, rank.number) for rank in ladder.ranks] + [(ladder.top, None)]
    titles = {title: " ".join(words(title)) for title, _ in ranks}
    meant = [title for title, plain in titles.items() if plain == league]
    if not meant and (league or number is not None):
        meant = [title for title, plain in titles.items() if plain.startswith(league)]
    found: dict[str, int] = {}
    for at, (title, its_number) in enumerate(ranks):
        if title in meant and number in (None, its_number):
            found.setdefault(title, at)
    if len(found) == 1:
        return found.popitem()[1]
    if found:
        choices = listed(names[at] for at in found.values())
        raise InputError(f'"{place.source[:60]}" could be {choices}', "name the league too", place)
    hint = f"its ranks run from {names[0]} to {names[-2]}, then {ladder.top}"
    close = suggest(league, titles.values())
    if len(meant) == 1:
        inside = [name for name, (title, _) in zip(names, ranks, strict=True) if title in meant]
        hint = f'write "{inside[0]}"' + (f' to "{inside[-1]}"' if len(inside) > 1 else "")
    elif league and close.startswith("closest"):
        hint = close
    raise InputError(f'{ladder.name} has no rank "{place.source[:60]}"', hint, place)


def _parts(asked: tuple[str, ...]) -> tuple[str, int | None]:
    """
    >>> _parts(("d5",)), _parts(("gold", "tier", "iv")), _parts(("legend",))
    (('d', 5), ('gold', 4), ('legend', None))
    """
    parts = re.findall(r"[0-9]+|[^0-9 ]+", " ".join(asked))
    number = None
    if parts and parts[-1].isascii() and parts[-1].isdigit():
        number = int(parts.pop())
    elif len(parts) > 1 and parts[-1] in _ROMAN:
        number = _ROMAN.index(parts.pop()) + 1
    return " ".join(part for part in parts if part not in _FILLERS), number
