"""Lines that sites add to a list. They are no cards, though some begin with a number."""

import re

# Each pattern, and the game that it shows.
_LINES = (
    (r"[0-9]+ influence spent\b.*", "netrunner"),
    (r"[0-9]+ agenda points?\b.*", "netrunner"),
    (r"(?P<total>[0-9]{1,4}) cards \(min [0-9]+\)", "netrunner"),
    (r"cards up to .+|deck(?:list)? (?:built|published) on .*netrunnerdb.*", "netrunner"),
    (r"// ?digimon deck ?list", "digimon"),
    (r"layout (?:main|sideboard):.*", "magic"),
    (r"// ?deck file for magic workstation.*", "magic"),
    (r"(?:// ?)?(?:author|creator|date|source|url|format|comments?|description) ?[:=].*", None),
    (r"\[/?(?:deck|code|spoiler)=[^\]]*\]|(?:qty|count|quantity) (?:card|name|card name)", None),
)
_PATTERNS = [(re.compile(pattern, re.I), game) for pattern, game in _LINES]


def site_line(text: str) -> tuple[str | None, int | None] | None:
    """For such a line: the game that it shows, and the number of cards that it states.

    >>> site_line("49 cards (min 45)"), site_line("AUTHOR: me"), site_line("3 Hedge Fund")
    (('netrunner', 49), (None, None), None)
    """
    for pattern, game in _PATTERNS:
        if found := pattern.fullmatch(text):
            total = found.groupdict().get("total")
            return game, int(total) if total else None
    return None
