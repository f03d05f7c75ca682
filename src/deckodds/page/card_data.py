"""Looking cards up and adding a file of them, from the page. Both write to the card cache."""

import re
import tempfile
from pathlib import Path

from deckodds.commands import registry
from deckodds.commands.command import Context
from deckodds.core.digits import counted
from deckodds.core.errors import InputError, LimitError
from deckodds.page.fields import Fields
from deckodds.page.studies import as_solved
from deckodds.page.wording import worded

_LARGEST_FILE = 1_000_000_000


def look_up(fields: Fields) -> dict[str, str]:
    command = registry.command("cards lookup")
    asked, _ = as_solved("deck", fields)
    request = command.request(deck=asked.deck, game=asked.game)
    result = registry.answer(command, request, Context(files=False))
    found = f"Found {counted(int(result.answer.value), 'new card')}."
    return {"text": " ".join([found, *map(worded, result.warnings)])}


def take_piece(upload: str, start: str, piece: bytes) -> dict[str, str]:
    """A file arrives in pieces, in order. One that is sent twice does no harm."""
    path = _path(upload)
    held = path.stat().st_size if path.exists() else 0
    if not re.fullmatch("[0-9]{1,12}", start) or int(start) > held:
        raise InputError("a part of the file was lost on its way", "choose the file again")
    if int(start) + len(piece) > _LARGEST_FILE:
        path.unlink(missing_ok=True)
        raise LimitError(f"a file of cards has at most {_LARGEST_FILE:,} bytes")
    try:
        with path.open("ab") as file:
            file.truncate(int(start))
            file.write(piece)
    except OSError as error:
        raise InputError(f"the file could not be stored: {error.strerror}") from None
    return {}


def add_cards(upload: str, name: str) -> dict[str, str]:
    from deckodds.cards.bulk import add_file

    path = _path(upload)
    if not path.exists():
        raise InputError(f"{name} is empty")
    try:
        added = add_file(path, name=name)
    finally:
        path.unlink(missing_ok=True)
    text = f"Added {counted(added.cards, 'card')} from {added.source}."
    if added.unreadable:
        text += f" {counted(added.unreadable, 'card')} could not be read."
    return {"text": text}


def _path(upload: str) -> Path:
    if not re.fullmatch("[0-9a-f]{32}", upload):
        raise InputError("an upload is named by 32 hexadecimal digits")
    return Path(tempfile.gettempdir(), f"deckodds-cards-{upload}")
