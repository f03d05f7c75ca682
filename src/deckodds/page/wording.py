"""The library's messages in the page's words, with no flag, backtick or terminal command.

A flag becomes the name of the thing that it sets, so that the sentence stays a sentence.
wording.toml has the names, and whole phrases for where a name would not do.
"""

import re
import tomllib
from functools import cache
from pathlib import Path

from deckodds.commands import registry
from deckodds.report.cells import safe

_WORDS = tomllib.loads(Path(__file__).with_name("wording.toml").read_text(encoding="utf-8"))
_FLAG = re.compile(
    r"(?P<article>\b(?:[Aa]n?|[Tt]he|no|one|any|larger|smaller|each|its|single) )?"
    r"(?<![\w\"-])--(?P<name>[a-z]+(?:-[a-z]+)*)(?: (?:[A-Z]|[A-Z=|-]{3,})\b(?<! A)(?<! I))?"
)


def worded(text: str) -> str:
    """
    >>> worded("give a --size of 40 or more, or leave it out")
    'give a deck size of 40 or more, or leave it out'
    >>> worded("--entry needs --prizes. `deckodds deck` shows how a list is read.")
    'The entry fee needs the list of prizes. The Cards tab shows how a list is read.'
    """
    text = original = safe(text)
    if not re.search("--[a-z]|`|GOAL|HITS|^budget ", text):
        return text
    for pattern, instead in _WORDS["phrases"].items():
        text = re.sub(pattern, instead, text)
    text = re.sub(r"`(?:deckodds )?([^`]*)`", r"\1", _FLAG.sub(_as_noun, text))
    text = re.sub(r"(?<=\. )(?:the|switch\w*)\b", lambda word: _capitalized(word[0]), text)
    return _capitalized(text) if original.startswith(("--", "`")) else text


def sentence(text: str) -> str:
    """
    >>> sentence("--pity cannot be 0")
    'The pity timer cannot be 0.'
    """
    text = _capitalized(worded(text))
    return text if text.endswith((".", "?")) else f"{text}."


def mentioned(text: str) -> list[str]:
    """The fields that a message speaks of, so that the page can lead to their controls."""
    names = (found["name"].replace("-", "_") for found in _FLAG.finditer(text))
    data = ["card_data"] if re.search(r"`[^`]*cards (fetch|lookup|add)", text) else []
    return [*dict.fromkeys(name for name in names if name in _fields()), *data]


def tag_wanted(text: str) -> str | None:
    """The tag that a message asks the player to give, so that the page can offer to start on it."""
    found = re.search(r'--tag "(land|basic|starter|early)=', text)
    return found and found[1]


def _as_noun(found: re.Match[str]) -> str:
    name = found["name"].replace("-", "_")
    if name not in _fields():
        return found[0]
    noun: str = _WORDS["nouns"].get(name, name.replace("_", " "))
    article = found["article"] or "the "
    if article.lower() in ("a ", "an "):
        article = article[0] + ("n " if noun[0] in "aeiou" else " ")
    return article + noun


def _capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


@cache
def _fields() -> set[str]:
    return {field.name for name in registry.NAMES for field, _ in registry.command(name).flags}
