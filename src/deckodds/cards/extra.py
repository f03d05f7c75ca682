"""Indexes the card file of the `hearthstone` extra, the first time that it is needed."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from deckodds.cards import store
from deckodds.cards.places import EXTRA, INSTALL_EXTRA, Progress, extra_build, index_path
from deckodds.core.errors import InputError

_LEGENDARY = "5"


def source_name(file: Path) -> str:
    return f"hearthstone-data ({extra_build(file)})"


def is_indexed(file: Path) -> bool:
    return store.holds(index_path(EXTRA), source_name(file))


def index(file: Path, progress: Progress) -> None:
    from deckodds.cards.records.hearthstone import hearthstone

    records = filter(None, map(hearthstone, cards(file, progress)))
    store.add(index_path(EXTRA), source_name(file), records, alone=True)


def cards(file: Path, progress: Progress) -> Iterator[dict[str, Any]]:
    """Each card in HearthstoneJSON's shape.

    The hearthstone package's own loader holds every card at once, and downloads the file when it
    finds none. Only its names for the numbers are used here.
    """
    from xml.etree.ElementTree import ParseError, iterparse

    from hearthstone import enums  # type: ignore[import-untyped]
    from hearthstone.utils import REVERSE_CARDRACE_TAG_MAP  # type: ignore[import-untyped]

    types, races, schools, sets = (
        {str(member.value): member.name for member in kind}
        for kind in (enums.CardType, enums.Race, enums.SpellSchool, enums.CardSet)
    )
    second_races = {str(tag): race.name for tag, race in REVERSE_CARDRACE_TAG_MAP.items() if tag}
    size = file.stat().st_size
    try:
        with open(file, "rb") as stream:
            for _, entity in iterparse(stream):
                if entity.tag != "Entity":
                    continue
                # A ReferencedTag is a keyword that the card's text only mentions.
                own = entity.findall("Tag")
                tags = {tag.get("name"): tag.get("value", "") for tag in own}
                ids = {tag.get("enumID", "") for tag in own}
                if names := {n.tag: n.text for n in entity.iterfind("Tag[@name='CARDNAME']/*")}:
                    yield {
                        "dbfId": entity.get("ID"),
                        "name": {key: name for key, name in names.items() if name and name.strip()},
                        "cost": max(0, int(tags.get("COST", 0))),
                        "attack": int(tags.get("ATK", 0)),
                        "health": int(tags.get("HEALTH", 0)),
                        "text": entity.findtext("Tag[@name='CARDTEXT']/enUS"),
                        "type": types.get(tags.get("CARDTYPE", ""), "ENCHANTMENT"),
                        "race": races.get(tags.get("CARDRACE", "")),
                        "races": [second_races[id] for id in ids & second_races.keys()],
                        "spellSchool": schools.get(tags.get("SPELL_SCHOOL", "")),
                        "mechanics": [name for name, value in tags.items() if value == "1"],
                        "collectible": tags.get("COLLECTIBLE") == "1",
                        "rarity": "LEGENDARY" if tags.get("RARITY") == _LEGENDARY else None,
                        "set": sets.get(tags.get("CARD_SET", "")),
                    }
                entity.clear()
                if progress:
                    progress(stream.tell(), size)
    except ParseError as error:
        raise InputError(
            f"the hearthstone extra's card file is damaged: {error}",
            f"install it again with {INSTALL_EXTRA}",
        ) from None
