"""A deck from its text or its file. The reader is chosen by content."""

import os
import re
import sys
from dataclasses import replace
from os import PathLike

from deckodds.core import limits
from deckodds.core.cards import Deck, filled
from deckodds.core.errors import InputError, LimitError
from deckodds.core.files import read_file, read_stream
from deckodds.decks import guess_game
from deckodds.decks.formats import (
    columns,
    hearthstone,
    inline,
    json_decks,
    riftbound,
    sections,
    sheets,
    snap,
    xml_decks,
    yugioh,
)
from deckodds.decks.formats.lines import line_place

_STUDY = re.compile(r"""\s*["']?format["']?\s*=\s*[0-9]+\s*(?:#.*)?""")
_LINK = re.compile(r"\s*https?://\S*\s*", re.I)


def parse_deck(text: str, *, size: int | None = None) -> Deck:
    """Read a deck list, or an inline list such as "2 Buzzard, 2 Unleash". It opens no file.

    `size` fills the deck up with blanks. Without it, an inline list is filled up to the usual
    size of whichever game it is asked about.
    """
    if len(text.encode(errors="replace")) > limits.LIST_BYTES:
        raise LimitError(f"the list is larger than the limit of {limits.LIST_BYTES:,} bytes")
    deck = replace(_read(text.lstrip("\ufeff")), text=text)
    if not deck.cards:
        raise _no_cards(deck)
    return deck if size is None else filled(deck, size)


def load_deck(path: str | PathLike[str], *, size: int | None = None) -> Deck:
    """Read a deck list from a file. Only `size` fills it up with blanks."""
    return replace(parse_deck(read_file(path), size=size), sketch=False)


def find_deck(source: Deck | str | PathLike[str], *, files: bool) -> Deck:
    """Whatever stands for DECK. Without `files`, text is never taken for a file's name."""
    if isinstance(source, Deck):
        return source
    if not isinstance(source, str | PathLike):
        raise InputError(f"a deck is a list's text, a path or a Deck, not {type(source).__name__}")
    if not isinstance(source, str) and not files:
        raise InputError("a deck cannot be given as a file here", "send the list's text")
    if files and source == "-":
        return replace(parse_deck(read_stream(sys.stdin.buffer, "standard input")), sketch=False)
    if not isinstance(source, str) or (files and os.path.exists(source)):
        return load_deck(source)
    if files and source.strip() and not _is_list(source):
        raise InputError(
            f'there is no file "{source}", and that is not a list of cards',
            'give a file, - for standard input, or a list such as "2 Buzzard, 2 Unleash"',
        )
    return parse_deck(source)


def _is_list(text: str) -> bool:
    """Whether this is a list's text, and no mistyped file name."""
    return (
        "\n" in text
        or inline.looks_like(text)
        or yugioh.is_link([text])
        or xml_decks.looks_like(text)
        or hearthstone.is_clipboard([text])
        or json_decks.looks_like(text)
        or snap.is_clipboard([text])
        or riftbound.is_codes(text)
        or bool(_LINK.fullmatch(text))
    )


def _read(text: str) -> Deck:
    lines = text.splitlines()
    _refuse_other_files(text, lines)
    if xml_decks.looks_like(text):
        return guess_game.with_bare_names(xml_decks.read(text))
    if json_decks.looks_like(text):
        return guess_game.with_marked_names(json_decks.read(text))
    if yugioh.is_link(lines):
        return yugioh.read_link(lines)
    if hearthstone.is_clipboard(lines):
        return hearthstone.read_clipboard(lines)
    if snap.is_clipboard(lines):
        return snap.read(lines)
    if riftbound.is_codes(text):
        return riftbound.read_codes(text)
    if yugioh.is_ydk(lines):
        return yugioh.read_ydk(lines)
    written = [line for line in lines if line.strip()]
    if len(written) == 1:
        if _LINK.fullmatch(text):
            raise InputError("web pages are not opened", "export the list there, and give its text")
        if not inline.looks_like(text) and (layout := sheets.layout(lines)) and layout.line:
            raise InputError("the table has a header row, but no cards", "export it again")
        return inline.read(written[0])
    if unfolded := columns.unfolded(lines):
        return guess_game.with_marked_names(sections.read(unfolded))
    if layout := sheets.layout(lines):
        return guess_game.with_bare_names(sheets.read(lines, layout))
    deck = guess_game.with_marked_names(sections.read(enumerate(lines, 1)))
    narrowed = columns.count_and_name(lines)
    if not narrowed or columns.has_names_in_cells(deck, lines):
        return deck
    listing = sections.read(narrowed)
    listing.warnings.append(
        "Only the first two columns are read, as a count and a name. "
        'To read others, add a header row, such as "count, name, cost, type".'
    )
    return guess_game.with_marked_names(listing)


def _refuse_other_files(text: str, lines: list[str]) -> None:
    """These may quote lines of cards, which would be misread as the whole deck."""
    if any(map(_STUDY.fullmatch, lines)):
        raise InputError(
            'this has a "format =" line, so it is a study or a rules file, not a deck list',
            "give a study's path as the deck of a question, or a rules file to --game",
        )
    if text.startswith(("{\\rtf", "%PDF")):
        raise InputError("this is a formatted document", "save the list as plain text")


def _no_cards(deck: Deck) -> InputError:
    message = "the list holds no cards to shuffle"
    if deck.zones:
        return InputError(
            f"{message}: all are under {' and '.join(deck.zones)}",
            'write "Deck" above those that are shuffled',
        )
    place = line_place(*deck.skipped[0][:2]) if deck.skipped else None
    return InputError(message, 'write a line a card: "4 Name"', place)
