"""What pages, forums and shops write round a line's words: links, emphasis, bullets and prices."""

import re

_AMOUNT = r"[0-9][0-9.,]*"
PRICE = rf"(?:US|R)?[$€£¥] ?{_AMOUNT}|{_AMOUNT} ?(?:[$€£¥]|(?<=[.,][0-9]{{2}}) ?(?:tix|usd|eur))"
# Each pattern, and what is kept of it.
_MARKUP = (
    (r"\[([^\[\]]*)\]\((?:https?:|/)[^ ]*\)", r"\1"),  # A Markdown link.
    (r"\[\[([^\[\]|]*)(?:\|[^\[\]]*)?\]\]", r"\1"),  # A card's name on Reddit or a wiki.
    (r"\[/?(?:b|i|u|c|url|color|size)(?:=[^\]]*)?\](?!$)|\[/(?:\w+)\]", ""),  # BBCode.
    (r"\[cards?\](?=.)", ""),
    (r"\*\*|`", ""),
    (r"(?<= )[_*](\([^()]*\))[_*]", r"\1"),
    (rf"(?:(?: [-–—@|/=])? (?:\(?(?:{PRICE})\)?)(?: each)?){{1,3}}$", ""),
    (rf"^(?:{PRICE}) (?:[-–—] )?", ""),
)
_PATTERNS = [(re.compile(pattern, re.I), kept) for pattern, kept in _MARKUP]
_ANY_MARKUP = re.compile(r"[\[*`_$€£¥]|tix|usd|eur", re.I)
_BULLET = re.compile(r"(?:[*+•·–—>-] )+(?:\[[ xX]\] )?")


def unmarked(text: str) -> str:
    """
    >>> unmarked("**3x** [Boto](https://example.com/1) _(Elevation)_ - $1.99")
    '3x Boto (Elevation)'
    """
    if _ANY_MARKUP.search(text):
        for pattern, kept in _PATTERNS:
            text = pattern.sub(kept, text).strip()
    return text


def unbulleted(text: str) -> str:
    bullet = _BULLET.match(text)
    return text[bullet.end() :] if bullet else text
