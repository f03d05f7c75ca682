"""Which games have card data, and where it is kept. Cheap to import: every question does."""

from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import TypeAlias

from deckodds.core.files import cache_folder
from deckodds.core.names import words

Progress: TypeAlias = Callable[[int, int], None] | None

GAMES = ("hearthstone", "magic", "pokemon", "yugioh")
EXTRA = "hearthstone-extra"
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


def extra_file() -> Path | None:
    """The hearthstone extra's card file, found without importing its package."""
    spec = find_spec("hearthstone") and find_spec("hearthstone_data")
    path = Path(spec.origin).with_name("CardDefs.xml") if spec and spec.origin else None
    return path if path and path.is_file() else None
