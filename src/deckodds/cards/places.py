"""Which games have card data, and where it is kept. Cheap to import: every question does."""

import re
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import TypeAlias

from deckodds.core.files import cache_folder
from deckodds.core.names import words

Progress: TypeAlias = Callable[[int, int], None] | None

GAMES = ("magic", "hearthstone", "yugioh", "pokemon", "lorcana")
# The games whose service offers one file of all its cards.
BULK_GAMES = ("hearthstone", "magic", "pokemon", "yugioh")
# The service that `cards lookup` asks.
SERVICES = {"magic": "Scryfall", "yugioh": "YGOPRODeck", "pokemon": "TCGdex", "lorcana": "Lorcast"}
# A new number has the extra indexed afresh, as a change to the reader of its text needs.
EXTRA = "hearthstone-extra-4"
INSTALL_EXTRA = 'pip install ".[hearthstone]"'
_SHARING = {"commander": "magic", "yu": "yugioh"}


def data_game(name: str | None) -> str | None:
    """Whose cards a game is played with, from its name or its --game word.

    >>> [data_game(name) for name in ("magic-paris", "Yu-Gi-Oh!", "Pokémon TCG Pocket")]
    ['magic', 'yugioh', None]
    """
    parts = words(name or "")
    game = _SHARING.get(parts[0], parts[0])
    return game if game in GAMES and "pocket" not in parts else None


def index_folder() -> Path:
    # The number is the tables' version: a new one starts afresh and leaves older programs theirs.
    return cache_folder() / "cards-1"


def index_path(name: str) -> Path:
    return index_folder() / f"{name}.sqlite"


def built_in_path(game: str) -> Path:
    return Path(__file__).parent / "built_in" / f"{game}.gz"


def looked_up_path(game: str) -> Path:
    return index_folder() / f"{game}-looked-up.gz"


def extra_file() -> Path | None:
    """The hearthstone extra's card file, found without importing its package."""
    spec = find_spec("hearthstone") and find_spec("hearthstone_data")
    path = Path(spec.origin).with_name("CardDefs.xml") if spec and spec.origin else None
    return path if path and path.is_file() else None


def extra_build(file: Path) -> str:
    with open(file, "rb") as stream:
        number = re.search(rb'build="([0-9]+)"', stream.read(500))
    return f"build {int(number[1]) if number else 'unknown'}"
