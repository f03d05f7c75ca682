"""The words of a goal. Which word a stretch of text is depends on what may stand there."""

import re

from deckodds.core.errors import InputError, Place

_LETTER = r'(?:[^\s()+,<>="“”„≤≥≠!]|!(?!=))'
# What may follow a whole count. Words that names hold too are keywords only before one of these.
_AFTER_COUNT = r"\s*(?:[),]|\Z)|\s+(?:and|or|by\s+turn)\b"
_ZONE = rf"in\s+(?:the\s+)?(?:deck|prizes?)|(?:(?:is|are)\s+)?prized(?={_AFTER_COUNT})"
# Zones of a game that is played. A name may end in these words too, as "Land in Play" does.
_PLAYED_ZONE = (
    r"(?:in\s+(?:(?:the|my)\s+)?(?:play|hand|discard(?:\s+pile)?|graveyard)"
    rf"|on\s+(?:the\s+)?battlefield)(?={_AFTER_COUNT})"
)
_OR_MORE, _OR_FEWER = r"or\s+more\b", r"or\s+(?:fewer|less)\b"
_COMPARE = r"[<>=!]=|[<>=≤≥≠]"
_WORDS = {
    "not": r'not(?=[\s("“]|$)',
    "no": r'no(?=[\s("“]|$)',
    "number": r'[0-9]+(?:x(?=\s)|(?=[\s(),+<>="“≤≥≠]|[-–][0-9]+\s|$))',
    # A long number with no card after it is a card, unless it is the "1000+" of a large deck.
    "passcode": rf"(?![0-9]{{4}}\+\s|[0-9]+\s+(?:{_OR_MORE}|{_OR_FEWER}))"
    rf"[0-9]{{4,}}(?={_AFTER_COUNT}|\s*(?:\+|{_COMPARE})|\s+(?:{_ZONE}|{_PLAYED_ZONE})\b)",
    "at_least": r"at\s+least\b|no\s+(?:fewer|less)\s+than(?=\s+[0-9])|>=|≥",
    "at_most": r"at\s+most\b|(?:no\s+more\s+than|up\s+to)(?=\s+[0-9])|<=|≤",
    "more_than": r"more\s+than(?=\s+[0-9])|>",
    "fewer_than": r"(?:fewer|less)\s+than(?=\s+[0-9])|<",
    "between": r"between(?=\s+[0-9]+\s+and\s+[0-9])",
    "or_more": rf"{_OR_MORE}|(?<=[0-9])\+(?![0-9])",
    "or_fewer": _OR_FEWER,
    "last_or_more": rf"{_OR_MORE}(?={_AFTER_COUNT}|\s+(?:{_ZONE}|{_PLAYED_ZONE})\b)",
    "last_or_fewer": rf"{_OR_FEWER}(?={_AFTER_COUNT}|\s+(?:{_ZONE}|{_PLAYED_ZONE})\b)",
    "or_amount": r"(?:,\s*)?or\b|,",
    "exactly": r"exactly\b",
    "separate": r"separate\s*\(",
    "castable": r'castable(?=[\s{"“])',
    "cast": r'cast(?=\s+(?!(?:and|or|by\s+turn|in)\b)[^\s)+,<>=≤≥≠!]|[{"“(])',
    "to": r"to(?=\s+\d)|[-–](?=\s*\d)",
    "different": r"different\b",
    "and": r"and\b",
    "or": r"or\b",
    "by_turn": r"by\s+turn\b",
    "zone": rf"(?:{_ZONE})\b",
    "played_zone": _PLAYED_ZONE,
    "compare": _COMPARE,
    "plus": r"\+",
    "comma": ",",
    "close": r"\)",
    "end": r"\Z",
    "open": r"\(",
    "attribute": r'(?:cost|type)\s*:\s*(?:"[^"]*"|[^\s()+,<>="]*)',
    "quoted": r'["“”„][^"“”]*["“”]',
    # A name runs on to the next word that could follow one.
    "name": rf"(?!(?:and|or)(?![^\s(])){_LETTER}+"
    rf'(?:\s+(?!(?:and|or|by\s+turn|{_ZONE})(?![^\s(),"“])){_LETTER}+)*',
}
_QUOTE_HINT = "put a name in quotes if it holds a keyword, a comma or a leading number"


def _one_of(*kinds: str) -> re.Pattern[str]:
    words = "|".join(f"(?P<{kind}>{_WORDS[kind]})" for kind in kinds)
    return re.compile(rf"\s*+(?:{words})", re.I)


_AMOUNTS = ("number", "at_least", "at_most", "more_than", "fewer_than", "exactly", "between")
LEAD = _one_of("passcode", *_AMOUNTS, "not", "no", "separate", "castable")
AMOUNT, OR_AMOUNT = _one_of(*_AMOUNTS), _one_of("or_amount")
AFTER_CAST = _one_of("passcode", *_AMOUNTS, "no")
AFTER_NUMBER = _one_of("to", "or_more", "or_fewer")
AFTER_CARDS = _one_of("last_or_more", "last_or_fewer")
CARDS = _one_of("open", "attribute", "quoted", "name")
JOINT = _one_of(
    "and", "or", "close", "end", "by_turn", "zone", "played_zone", "compare", "plus", "comma"
)
CAST, NAME = _one_of("cast"), _one_of("name")
ENDS_IN_ZONE = re.compile(rf"(?<=\S)\s++{_PLAYED_ZONE}\Z", re.I)
NUMBER, AND, DIFFERENT = _one_of("number"), _one_of("and"), _one_of("different")


class Tokens:
    """Reads a text from `start` on. The last word read lies from `start` to `end`."""

    def __init__(self, text: str, label: str, start: int) -> None:
        self.text = text
        self.label = label
        self.start = self.end = self._first = start

    @property
    def word(self) -> str:
        return self.text[self.start : self.end]

    def place(self) -> Place:
        return Place(self.text, self.start, self.end, self.label)

    def skip(self, allowed: re.Pattern[str]) -> str | None:
        """The kind of the next word, which is read only if it is one of these."""
        if not (found := allowed.match(self.text, self.end)):
            return None
        kind = found.lastgroup or ""
        self.start, self.end = found.span(kind)
        return kind

    def take(self, allowed: re.Pattern[str]) -> str:
        if kind := self.skip(allowed):
            return kind
        if not self.skip(_one_of(*(kind for kind in _WORDS if kind != "or_amount"))):
            self.start = len(self.text) - len(self.text[self.end :].lstrip())
            self.end = self.start + 1
        raise self.misplaced(allowed)

    def misplaced(self, allowed: re.Pattern[str] = JOINT) -> InputError:
        """The error for the last word read, which cannot stand where it does."""
        text, found = self.text, self.word
        if not found:
            return self._ends_early()
        if found in '"“”„':
            return InputError("a quote is never closed", 'add " after the name', self.place())
        if found == ",":
            hint = 'join parts with "and" or "or"; put a name that holds a comma in quotes'
        elif found == ")" and text.count(")") > text.count("("):
            hint = 'remove it, or add the "(" that it closes'
        elif allowed in (NUMBER, AMOUNT):
            hint = "a whole number belongs here"
        elif allowed is CARDS:
            hint = f"a card or a tag belongs here; {_QUOTE_HINT}"
        else:
            hint = f'join parts with "and" or "or"; {_QUOTE_HINT}'
        return InputError(f'"{found}" cannot stand here', hint, self.place())

    def _ends_early(self) -> InputError:
        text = self.text.rstrip()
        at_end = Place(self.text, len(text), len(text) + 1, self.label)
        if not text[self._first :]:
            return InputError(f"the {self.label} is empty", 'name a card, as in "A and 2 B"')
        if number := re.search(r"(?<![\w-])[0-9]{3,}$", text):
            hint = f'if {number[0]} is a name, put it in quotes: "{number[0]}"'
            return InputError("a number needs a card after it", hint, at_end)
        if text.count("(") > text.count(")"):
            return InputError("a bracket is never closed", 'add ")"', at_end)
        wants_number = re.search(r"(turn|exactly|least|most|to|[<>=≤≥]|\b[0-9]+ or)$", text, re.I)
        hint = "add a number" if wants_number else "add a card or a tag"
        return InputError(f"the {self.label} ends too early", hint, at_end)
