"""The flags of `deckodds packs open`."""

from dataclasses import dataclass
from typing import Annotated

from deckodds.commands.command import Command, Flag
from deckodds.commands.shared.flags import SeedFlag
from deckodds.commands.shared.pack_flags import PackRequest


@dataclass(frozen=True, kw_only=True)
class OpenRequest(PackRequest):
    """Open packs at random. The answer is their mean dust a pack."""

    packs: Annotated[int, Flag("How many to open. Default: 100.", int, "N")] = 100
    seed: SeedFlag = None


COMMAND = Command(
    "packs open",
    OpenRequest,
    ("deckodds packs open --preset simple --packs 10000 --seed 1 --plot packs.png",),
)
