"""The zones that lists name. Only the main deck is shuffled."""

import re
from collections.abc import Collection
from typing import NamedTuple

from deckodds.core.names import words

MAIN = "main"
# Where --leave-out puts cards.
LEFT_OUT = "left out"


class Zone(NamedTuple):
    """`called` holds its headings, and `games` the games that have it, if only some do.

    A zone of at `most` so many cards is often left with no word that the deck begins. A `vague`
    heading could also be a group of the user's own, as "Legends" is in a Magic list.
    """

    name: str
    called: str
    games: tuple[str, ...] = ()
    most: int | None = None
    vague: bool = False


_ZONES = (
    Zone(
        MAIN,
        "deck, main, main deck, maindeck, mainboard, main board, decklist, deck list, draw deck, "
        "mazo, mazzo, baralho, колода, デッキ, 덱",
    ),
    Zone(
        "sideboard",
        "sideboard, side board, side, side deck, sidedeck, sb, "
        "réserve, reserva, banquillo, сайдборд, サイドボード, 사이드보드",
    ),
    Zone("maybeboard", "maybeboard, maybe board, maybe, considering"),
    Zone("tokens", "tokens"),
    Zone(
        "commander",
        "commander, commanders, cmdr, command zone, "
        "commandant, comandante, kommandeur, командир, 統率者",
        ("magic",),
        most=2,
    ),
    Zone(
        "companion",
        "companion, companions, compagnon, compañero, compagno, companheiro, gefährte, 相棒",
        ("magic",),
        most=1,
    ),
    Zone("signature spell", "signature spell, signature spells", ("magic",), most=2),
    Zone("display commander", "display commander, display commanders", ("magic",), most=2),
    Zone("planar deck", "planar deck, planes, planechase", ("magic",)),
    Zone("scheme deck", "scheme deck, schemes", ("magic",)),
    Zone("attractions", "attractions, attraction deck", ("magic",)),
    Zone("stickers", "stickers, sticker sheets, sticker deck", ("magic",)),
    Zone("contraptions", "contraptions, contraption deck", ("magic",)),
    Zone("extra deck", "extra, extra deck, extradeck", ("yugioh",)),
    Zone("leader", "leader", ("onepiece", "swu"), most=1),
    Zone("leader", "leaders, second leader, secondleader", ("onepiece", "swu"), 2, vague=True),
    Zone("base", "base, bases", ("swu",), most=1, vague=True),
    Zone("legend", "legend, legends, champion legend", ("riftbound",), most=1, vague=True),
    Zone("champion", "champion, chosen champion", ("riftbound",), most=1, vague=True),
    Zone("battlefields", "battlefields, battlefield", ("riftbound",), most=3, vague=True),
    Zone("runes", "runes, rune, rune pool, rune deck", ("riftbound",), most=12, vague=True),
    Zone(
        "egg deck",
        "egg deck, digi egg, digi eggs, digi egg deck, digitama, digitama deck",
        ("digimon",),
        most=5,
    ),
    Zone("identity", "identity", ("netrunner",), most=1),
)
_BY_HEADING = {words(heading): zone for zone in _ZONES for heading in zone.called.split(", ")}
# Headings that are zones only as a program writes them: Untap's, and then Forge's.
_WRITTEN = (
    (re.compile(r"// ?deck-1"), MAIN),
    (re.compile(r"// ?deck-[0-9]"), "second deck"),
    (re.compile(r"// ?(?:play|hand|pile)-\w+"), "in play"),
    (re.compile(r"// ?sideboard-[0-9]"), "sideboard"),
    (re.compile(r"// ?maybe(?:board)?-[0-9]"), "maybeboard"),
    (re.compile(r"// ?tokens?-[0-9]"), "tokens"),
    (re.compile(r"\[(?:avatar|conspiracy|dungeon)\]"), "command zone"),
)


def zone_headed(heading: tuple[str, ...]) -> Zone | None:
    return _BY_HEADING.get(heading)


def zone_called(name: str) -> str | None:
    zone = zone_headed(words(name))
    return zone.name if zone else None


def zone_written(line: str) -> Zone | None:
    for pattern, name in _WRITTEN:
        if pattern.fullmatch(line.lower()):
            return Zone(name, line)
    return None


def is_borne_out(zone: Zone, others: Collection[Zone]) -> bool:
    """A vague heading is a zone only beside another zone of the same game."""
    return not zone.vague or any(
        other.name != zone.name and set(other.games) & set(zone.games) for other in others
    )


def zones_of(game: str) -> set[str]:
    """The zones that only this game has."""
    return {zone.name for zone in _ZONES if zone.games == (game,)}
