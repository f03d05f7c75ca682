"""What Magic's sites write around a name: printings, categories, finishes and faces."""

import re
from dataclasses import replace

from deckodds.core.names import identity
from deckodds.decks.formats.headers import zone_called
from deckodds.decks.formats.listing import MAIN, Listing, Row

_LABEL = re.compile(r" \^[^^]*\^")
_HASH_TAG = re.compile(r" #(?=[! ]|[^\W\d])")
_FINISH = re.compile(r" (?:\*[a-z]{1,6}\*|\(F\)|<[^<>]*>)(?= |$)", re.I)
_CATEGORIES = re.compile(r" \[([^\[\]]*)\]$")
_NOTE = re.compile(r"(?<=\]) [^\[\]()]+$")
_FLAG = re.compile(r"\{[^{}]*\}")
_SET_FIRST = re.compile(r"\[\w{0,6}(?:[#:][\w-]+)?\] ?(?=\S)")
_SET_LAST = re.compile(r"\|\w{2,6}(?:\|\S*)?$")
_SET_CODE = re.compile(r"[A-Z0-9]{3}")
_PRINTING = re.compile(r" \((?:[a-z0-9_]{2,8})?\) [^\s0-9]{0,6}[0-9]\S{0,12}$", re.I)
_SET_ONLY = re.compile(r" \((?!red|RED|Red|BLUE)(?:[a-zA-Z0-9]{3}|[A-Z0-9]{4,5})\)$")
_PLACING = ("sideboard", "maybeboard", "commander", "companion")


def strip_marks(listing: Listing) -> str | None:
    """Leave each card its bare name. Gives the format that the marks point to, if any."""
    formats = {_strip(row) for row in listing.rows}
    return next((name for name in ("Archidekt", "MTG Arena or Moxfield") if name in formats), None)


def _strip(row: Row) -> str | None:
    name, *hashed = _HASH_TAG.split(_LABEL.sub("", row.card.name))
    categories = [tag.lstrip("!") for tag in hashed if not tag.startswith(" ")]
    if "*cmdr*" in name.lower():
        row.zone = "commander"
    name = _FINISH.sub("", name)
    name = _NOTE.sub("", name) if ") " in name or "{" in name else name
    bracket = _CATEGORIES.search(name)
    name = name[: bracket.start()] if bracket else name
    name, printed = _PRINTING.subn("", name)
    format = "MTG Arena or Moxfield" if printed else None
    if bracket and (printed or not _SET_CODE.fullmatch(bracket[1])):
        categories += bracket[1].split(",")
        format = "Archidekt" if printed or "{" in bracket[1] else None
    if prefix := _SET_FIRST.match(name):
        name = name[prefix.end() :]
    if not printed:
        name = _SET_ONLY.sub("", _SET_LAST.sub("", name))
    row.card = replace(row.card, name=name.strip() or row.card.name)
    categorise(row, categories)
    return format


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
