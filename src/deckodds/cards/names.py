"""What the built-in facts say of a name, when its game is not known.

Opening every game's table would be slow. So a small file has a row of bits for each game, with a
bit set for each of its names, and only a game whose bits fit is opened.
"""

import gzip
import zlib
from collections.abc import Iterable
from functools import cache

from deckodds.cards import places, table
from deckodds.cards.completing import completed
from deckodds.cards.search import Search
from deckodds.core.cards import Card

# Fewer names may be placeholders, which some game is likely to have cards for.
_FEWEST_NAMES = 6
_MOST_NAMES_ASKED = 40
_BITS = 2**19


def game_of(names: Iterable[str]) -> str | None:
    """The game that has cards for two thirds of these names.

    >>> game_of(["Opt", "Ponder", "Brainstorm", "Counterspell", "Daze", "A Card of Tomorrow"])
    'magic'
    """
    asked = [name for name in dict.fromkeys(names) if not name.isdecimal()][:_MOST_NAMES_ASKED]
    if len(asked) < _FEWEST_NAMES:
        return None
    likely = {game: sum(_may_have(game, name) for name in asked) for game in places.GAMES}
    best = max(likely, key=lambda game: likely[game])
    needed = 2 * len(asked) / 3
    if likely[best] >= needed and len(table.built_in(best).find(asked)) >= needed:
        return best
    return None


def from_any_game(card: Card) -> Card:
    """The card as the first game has it in which it has an effect."""
    for game in ("hearthstone", "magic", "yugioh", "pokemon", "lorcana"):
        if _may_have(game, card.name) or (game == "yugioh" and card.name.isdecimal()):
            search = Search(game, [card], frozenset())
            search.in_tables()
            known = completed(card, [one.card for one in search.found[card]])
            if known.effect:
                return known
    return card


def save_bits() -> None:
    """To be called whenever a built-in table is rebuilt."""
    bits = bytearray(len(places.GAMES) * _BITS // 8)
    for game in places.GAMES:
        for record in table.built_in(game).records():
            for name in record.keys:
                if not name.isdecimal():
                    byte, bit = _place(game, name)
                    bits[byte] |= 1 << bit
    places.built_in_path("names").write_bytes(gzip.compress(bits, mtime=0))


def _may_have(game: str, name: str) -> bool:
    byte, bit = _place(game, name)
    return bool(_bits()[byte] >> bit & 1)


def _place(game: str, name: str) -> tuple[int, int]:
    hashed = zlib.crc32(table.key(name).encode(errors="replace"))
    return divmod(places.GAMES.index(game) * _BITS + hashed % _BITS, 8)


@cache
def _bits() -> bytes:
    return gzip.decompress(places.built_in_path("names").read_bytes())
