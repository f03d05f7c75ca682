"""Ranks as players say them: "rank 20", "20", "Diamond 5", "d5", "plat", "Gold IV", "legend"."""

import re

from deckodds.core.errors import InputError, Place, listed, suggest
from deckodds.core.names import words
from deckodds.rules.ladder import Ladder

_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")
_FILLERS = ("rank", "tier")


def find_rank(ladder: Ladder, said: str | int, flag: str) -> int:
    """The rank's place, counted from 0 at the bottom. A league alone means its lowest rank."""
    place = Place.whole(str(said), flag)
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
    if len(meant) == 1:
        inside = [name for name, (title, _) in zip(names, ranks, strict=True) if title in meant]
        hint = f'write "{inside[0]}"' + (f' to "{inside[-1]}"' if len(inside) > 1 else "")
    elif league and (close := suggest(league, titles.values())).startswith("closest"):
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
