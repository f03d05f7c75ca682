"""`deckodds cards add`: index a bulk file of cards."""

from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from deckodds.commands.cards.answer import indexed
from deckodds.commands.cards_add.request import AddRequest
from deckodds.commands.command import Context
from deckodds.core.digits import counted
from deckodds.core.errors import InputError
from deckodds.core.number import exactly
from deckodds.core.result import Result

if TYPE_CHECKING:
    from deckodds.cards.bulk import Added


def solve(request: AddRequest, context: Context) -> Result:
    from deckodds.cards.bulk import add_file

    if not context.files:
        raise InputError("card data cannot be added here", "run `deckodds cards add FILE`")
    if not isinstance(request.file, str | PathLike):
        raise InputError(f"file must be a path, not {type(request.file).__name__}")
    return outcome(add_file(Path(request.file), context.progress))


def outcome(added: "Added") -> Result:
    left_out = f"Left out: {counted(added.unreadable, 'card')} that could not be read."
    return replace(
        indexed(),
        title=added.source,
        answer=exactly(added.cards, "count", "cards", "Added"),
        warnings=(left_out,) if added.unreadable else (),
    )
