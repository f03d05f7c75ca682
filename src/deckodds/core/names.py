"""Card names, reduced to what players mean by them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

_APOSTROPHES = "'’‘`´ʼ′"
_PLAIN = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i"})
_NO_APOSTROPHES = str.maketrans("", "", _APOSTROPHES)
_ONE_APOSTROPHE = str.maketrans(
    dict.fromkeys(_APOSTROPHES, "'") | dict.fromkeys("“”„", '"') | dict.fromkeys("–—", "-")
)
_WORD = re.compile(r"[^\W_]+|[♀♂]")
_ACCENTS = re.compile("[\u0300-\u036f]")
_BASIC_LANDS = {
    (*snow, land)
    for snow in ((), ("snow", "covered"))
    for land in ("plains", "island", "swamp", "mountain", "forest", "wastes")
}


def identity(name: str) -> str:
    """What two spellings of one card share: all but case, spacing and the kind of quote.

    Some lists name a card by its front face and others by both, so the back is left off.

    >>> identity("Delver of  Secrets // Insectile Aberration")
    'delver of secrets'
    """
    if not name.isascii():
        name = unicodedata.normalize("NFKC", name.translate(_ONE_APOSTROPHE))
    return " ".join(name.casefold().split()).partition(" // ")[0]


def words(name: str) -> tuple[str, ...]:
    """A name's words with no case, accents or punctuation.

    >>> words("N’Zoth's Ætherling, Pokégear 3.0")
    ('nzoths', 'aetherling', 'pokegear', '3', '0')
    """
    if name.isascii() and name.isalnum():
        return (name.lower(),)
    name = name.casefold().translate(_NO_APOSTROPHES)
    if not name.isascii():
        bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", name))
        name = unicodedata.normalize("NFC", bare).casefold().translate(_PLAIN)
    return tuple(_WORD.findall(name)) or (name.strip(),)


def stems(name: str) -> tuple[str, ...]:
    """Its words, each with no plural s."""
    return tuple([word.rstrip("s") or word for word in words(name)])


def is_basic_land(name: str) -> bool:
    return words(name) in _BASIC_LANDS


def grouped(names: Sequence[str]) -> str:
    """
    >>> grouped(["Forest", "Map", "Forest", "other"])
    '2 Forest, Map, 1 other'
    """
    held = Counter(names).items()
    return ", ".join(name if n == 1 and name != "other" else f"{n} {name}" for name, n in held)
