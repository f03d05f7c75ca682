"""What Magic's sites write around a name: printings, categories, finishes and faces."""

import re
from dataclasses import replace

from deckodds.core.names import identity, is_basic_land
from deckodds.decks.formats.listing import Listing, Row
from deckodds.decks.formats.zones import MAIN, zone_called

_ARENA, _ARCHIDEKT = "MTG Arena or Moxfield", "Archidekt"
_FINISHES = "foil|etched|non-?foil|promo|borderless|showcase|extended(?: art)?|retro|full art"
_NUMBER = r"#?[^\s0-9]{0,6}[0-9]\S{0,12}"
# Marks that may stand anywhere after a name, and say nothing that matters here.
_NOISE = re.compile(
    rf" (?:\^[^^]*\^|\*[a-z]{{1,6}}\*|\(F\)|<[^<>]*>|[(\[](?:{_FINISHES}|token)[)\]])(?= |$)"
    r"|(?: ?\{[0-9WUBRGCXP/]{1,5}\})+$",
    re.I,
)
# Marks that put a card in a zone.
_ZONE_MARKS = (
    (re.compile(r"\*cmdr\*|# ?!commander\b|\(commander\)$", re.I), "commander"),
    (re.compile(r"\[token\]", re.I), "tokens"),
)
# The ways to give a printing, each with the format that it shows. The first to match is the one.
_PRINTINGS = (
    (re.compile(rf" \((?:[a-z0-9_]{{2,8}})?\) {_NUMBER}(?: [FE])?$", re.I), _ARENA),
    (re.compile(r"^\[\w{2,6}:[^\]]+\] ?(?=\S)"), "XMage"),
    (re.compile(r" \[\w{2,6}[:/][^\] ]+\]$"), "list with printings"),
    (re.compile(r"^\[\w{0,6}(?:#[^\] ]+)?\] ?(?=\S)"), None),
    (re.compile(r"\+?\|\w{2,8}(?:\|\S*)?$"), None),
    (re.compile(rf" \[[A-Z0-9]{{3,4}}\] {_NUMBER}$| \[[A-Z0-9]{{3}}\]$"), None),
    (re.compile(r" \((?!red|RED|Red|BLUE)(?:[a-zA-Z0-9]{3}|[A-Z0-9]{4,5})\)(?: [FE])?$"), None),
)
# The number of a basic land's picture, and Forge's sign for a foil.
_LAST_MARK = re.compile(r"(?: \([0-9]{1,2}\)|\+| F)$")
_HASH_TAG = re.compile(r" #(?=[! ]|[^\W\d])")
_CATEGORIES = re.compile(r" \[(?!\w{2,6}:[^\] ]+\]|[A-Z0-9]{2,6}/[0-9]\w*\])([^\[\]]*)\]$")
_NOTE = re.compile(r"(?<=\]) [^\[\]()]+$")
_FLAG = re.compile(r"\{[^{}]*\}")
_SET_CODE = re.compile(r"[A-Z0-9]{3}")
_PLACING = ("sideboard", "maybeboard", "commander", "companion", "attractions", "stickers")


def strip_marks(listing: Listing) -> str | None:
    """Leave each card its bare name. Gives the format that the marks point to, if any."""
    formats = {_strip(row) for row in listing.rows}
    bare = [_LAST_MARK.sub("", row.card.name) for row in listing.rows]
    # In another game these could be a part of the name.
    if any(formats) or any(map(is_basic_land, bare)):
        for row, name in zip(listing.rows, bare, strict=True):
            row.card = replace(row.card, name=name or row.card.name)
    shown = (_ARCHIDEKT, *(format for _, format in _PRINTINGS if format))
    return next((format for format in shown if format in formats), None)


def _strip(row: Row) -> str | None:
    name = row.card.name.replace(" /// ", " // ")
    for mark, zone in _ZONE_MARKS:
        if mark.search(name):
            name, row.zone = " ".join(mark.sub("", name).split()), zone
    name, *hashed = _HASH_TAG.split(_NOISE.sub("", name))
    categories = [tag.lstrip("!") for tag in hashed if not tag.startswith(" ")]
    name = _NOTE.sub("", name) if ") " in name or "{" in name else name
    bracket = _CATEGORIES.search(name)
    name, format = _less_printing(name[: bracket.start()] if bracket else name)
    if bracket and (format == _ARENA or not _SET_CODE.fullmatch(bracket[1])):
        categories += bracket[1].split(",")
        format = _ARCHIDEKT if format == _ARENA or "{" in bracket[1] else format
    row.card = replace(row.card, name=name.strip() or row.card.name)
    categorise(row, categories)
    return format


def _less_printing(name: str) -> tuple[str, str | None]:
    for printing, format in _PRINTINGS:
        if printing.search(name):
            return printing.sub("", name), format
    return name, None


def categorise(row: Row, categories: list[str]) -> None:
    """Categories become tags, but for those that place the card."""
    tags = set()
    for category in categories:
        name = _FLAG.sub("", category).strip().lower()
        if (zone := zone_called(name)) in _PLACING:
            row.zone = zone or MAIN
        elif name and zone != MAIN:
            tags.add(name)
    if row.zone == MAIN and any("{nodeck}" in category.lower() for category in categories):
        row.zone = "maybeboard"
    row.card = replace(row.card, tags=row.card.tags | tags)


def untype_spells(listing: Listing) -> None:
    """In Magic the header "Spells" does not say which cards are instants, so it is only a tag."""
    for row in listing.rows:
        if row.card.types == frozenset(["spell"]) and "spell" in row.card.tags:
            row.card = replace(row.card, types=None)


def join_faces(listing: Listing, *, magic: bool) -> None:
    """Give two-faced cards their faces as aliases, and one name however each line spells it.

    Outside Magic, one slash is just a part of a name.
    """
    joint = re.compile(r" // | / |(?<=\w\w)//?(?=\w\w)" if magic else " // ")
    whole: dict[str, tuple[str, frozenset[str]]] = {}
    for row in listing.rows:
        faces = joint.split(row.card.name)
        if len(faces) > 1:
            whole.setdefault(_key(faces), (row.card.name, frozenset(faces)))
            if magic:  # Arena writes the front alone.
                whole.setdefault(_key(faces[:1]), whole[_key(faces)])
    for row in listing.rows if whole else ():
        if found := whole.get(_key(joint.split(row.card.name))):
            row.card = replace(row.card, name=found[0], aliases=row.card.aliases | found[1])


def _key(faces: list[str]) -> str:
    return " // ".join(map(identity, faces))
