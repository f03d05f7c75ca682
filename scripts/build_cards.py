"""Builds the built-in card tables from bulk files.

usage: python scripts/build_cards.py --date "March 2026" [--sizes FILE] FILE...

A FILE is anything that `deckodds cards add` takes, a trimmed copy as trimmed.py describes it, or
the word `hearthstone` for the installed extra. The table of each file's game is replaced.
`--sizes` gives power and toughness to Magic cards that lack them, from a JSON array of cards with
MTGJSON's fields.
"""

import argparse
import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import trimmed

from deckodds.cards import bulk, extra, names, places, table
from deckodds.cards.records import FORMATS, format_of
from deckodds.cards.table import Record


def service_cards(file: str) -> list[dict]:
    """The file's cards, each in the shape that its service gives."""
    if file != "hearthstone":
        return [trimmed.restored(card) for card in bulk.file_cards(Path(file), file, None)]
    path = places.extra_file()
    if not path:
        raise SystemExit(f"the hearthstone extra is not installed: {places.INSTALL_EXTRA}")
    # The other languages, and the cards that no deck holds, stay in the extra.
    cards = extra.cards(path, None)
    return [card | {"name": card["name"]["enUS"]} for card in cards if card["collectible"]]


def with_sizes(cards: list[dict], file: Path) -> list[dict]:
    sizes: dict[str, dict] = {}
    for card in json.loads(file.read_text(encoding="utf-8")):
        size = {field: card[field] for field in ("power", "toughness") if card.get(field)}
        # A front face comes before its back.
        sizes.setdefault(card["name"], size)
    return [sizes.get(card["name"], {}) | card for card in cards]


def records(game: str, cards: list[dict]) -> Iterator[Record]:
    (format,) = (format for format in FORMATS if format.game == game)
    for card in cards:
        record = format.read(card)
        if not record or card.get("set") == "HERO_SKINS":
            continue
        if card.get("lacks_text"):
            record = record._replace(card=replace(record.card, traits=None))
        # An id serves only to tell which printing a deck code means.
        yield record if game == "hearthstone" else record._replace(id="")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--date", required=True, help="how new the cards are, in words")
    parser.add_argument("--sizes", type=Path, metavar="FILE", help="power and toughness")
    parser.add_argument("files", nargs="+", metavar="FILE")
    arguments = parser.parse_args()
    games: dict[str, list[dict]] = {}
    for file in arguments.files:
        cards = service_cards(file)
        format = format_of(cards[:20])
        if not format:
            raise SystemExit(f"{file} holds no card data that deckodds knows")
        games.setdefault(format.game, []).extend(cards)
    for game, cards in games.items():
        if game == "magic" and arguments.sizes:
            cards = with_sizes(cards, arguments.sizes)
        path = places.built_in_path(game)
        table.save(path, f"built in ({arguments.date})", arguments.date, records(game, cards))
        print(f"{game}: {len(cards):,} cards in {path.stat().st_size:,} bytes")
    names.save_bits()


if __name__ == "__main__":
    main()
