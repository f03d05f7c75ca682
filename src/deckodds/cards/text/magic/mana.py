"""The mana that a Magic card's text adds."""

import re
from itertools import combinations_with_replacement
from typing import NamedTuple

from deckodds.cards.text.magic.sets import COLOURS, cards, condition, permanents
from deckodds.cards.text.reading import Unread, sentence, typed

# Stands for the colour that was chosen as the card entered. Each choice is a way to play it.
CHOSEN = "{CHOSEN}"
SYMBOLS = r"(?:\{[WUBRGC]\})+"
_EACH = r"(.+?) (?:you control|on the battlefield)"
_ANY = r"(\d+) mana (?:of any (?:color|type)|in any combination of colors)"
# In Commander every spell of the deck lies within these colours.
_IDENTITY = r"(?: in your commander's color identity)?"
_NO_RESTRICTION = re.compile(
    r"~ deals \d damage to you|You (?:gain|lose) \d life|Each opponent (?:gains|loses) \d life"
    r"|(?:If|When) (?:that|this) mana is spent .*|(?:If|When) you spend this mana .*"
    r"|If there are no \w+ counters on ~, sacrifice it|When you next cast .*"
    r"|Put an? [\w+/]+ counter on ~|Activate only (?:as an instant|during your turn|as a sorcery)"
)


class Mana(NamedTuple):
    """One choice of mana. `each` is a set in play that it is made for each of."""

    symbols: str
    each: str | None = None
    only: str | None = None
    condition: str | None = None

    def makes(self, paying: str | None) -> str:
        words = ["makes", self.symbols]
        extras = ("paying", paying), ("for each", self.each), ("only for", self.only)
        for word, value in (*extras, ("if", self.condition)):
            if value:
                words += [word, value]
        return " ".join(words)

    def added(self) -> str:
        each = f" for each {self.each}" if self.each else ""
        only = f" only for {self.only}" if self.only else ""
        needed = f"if {self.condition}, " if self.condition else ""
        return f"{needed}add {self.symbols}{each}{only}"


def choices(text: str) -> list[Mana]:
    """What follows "Add".

    >>> [mana.symbols for mana in choices("{W}, {U}, or {B}") + choices("{R}{R} or {G}{G}")]
    ['{W/U/B}', '{R}{R}', '{G}{G}']
    """
    if re.fullmatch(rf"{SYMBOLS}(?:,? (?:or )?{SYMBOLS})*", text):
        return _listed(re.findall(SYMBOLS, text))
    if found := re.fullmatch(_ANY + _IDENTITY, text):
        return [Mana("any" if found[1] == "1" else f"{found[1]} any")]
    if found := re.fullmatch(r"(\d+) mana in any combination of (\{.*\})", text):
        return [Mana(_either(re.findall(r"\{(.)\}", found[2])) * int(found[1]))]
    if found := re.fullmatch(r"(\d+) mana of any 1 color", text):
        return [Mana(f"{{{letter}}}" * int(found[1])) for letter in COLOURS]
    if found := re.fullmatch(r"(\d+) (\{[WUBRGC]\})", text):
        return [Mana(found[2] * int(found[1]))]
    if found := re.fullmatch(r"(?:(\{.\}) or )?(\d+) mana of the chosen color", text):
        own = [Mana(found[1])] if found[1] else []
        return [*own, Mana(CHOSEN * int(found[2]))]
    if found := re.fullmatch(rf"({SYMBOLS}) for each (?!other){_EACH}", text):
        return [Mana(found[1], permanents(found[2]))]
    if found := re.fullmatch(
        rf"X mana of any 1 color, where X is the number of (?!other){_EACH}", text
    ):
        return [Mana(f"{{{letter}}}", permanents(found[1])) for letter in COLOURS]
    if found := re.fullmatch(
        r"1 mana of any (color|type) that an? (.+) you control could produce", text
    ):
        letters = "WUBRGC" if found[1] == "type" else "WUBRG"
        return [
            _if_in_play(letter, cards(found[2], f"makes-{letter.lower()}")) for letter in letters
        ]
    if found := re.fullmatch(r"1 mana of any color among (.+) you control", text):
        return [_if_in_play(letter, cards(found[1], name)) for letter, name in COLOURS.items()]
    raise Unread


def _if_in_play(letter: str, wanted: str) -> Mana:
    return Mana(f"{{{letter}}}", condition=f"{wanted} in play")


def _either(letters: list[str]) -> str:
    return "{" + "/".join(letters) + "}"


def _listed(options: list[str]) -> list[Mana]:
    letters = list(dict.fromkeys(re.findall("[WUBRGC]", "".join(options))))
    count = options[0].count("{")
    mixes = {"".join(sorted(mix)) for mix in combinations_with_replacement(letters, count)}
    given = {"".join(sorted(re.findall("[WUBRGC]", option))) for option in options}
    if len(options) > 1 and given == mixes:
        return [Mana(_either(letters) * count)]
    return [Mana(option) for option in options]


def mana_ability(text: str) -> tuple[list[Mana], bool]:
    """The choices of a text that begins "Add", and whether a better one is left out."""
    first = sentence(text)
    if not first.startswith("Add "):
        raise Unread
    found, missed = choices(first.removeprefix("Add ")), False
    rest = text[len(first) + 1 :].strip()
    while rest:
        said = sentence(rest)
        rest = rest[len(said) + 1 :].strip()
        if only := re.fullmatch(r"Spend this mana only to cast (.+)", said):
            found = [mana._replace(only=_spells(only[1])) for mana in found]
        elif needed := re.fullmatch(r"Activate only if (.+)", said):
            if any(mana.condition for mana in found):
                raise Unread
            found = [mana._replace(condition=condition(needed[1])) for mana in found]
        elif better := re.fullmatch(r"If (.+?), (?:instead add (.+)|add (.+) instead)", said):
            try:
                more = choices(better[2] or better[3])
                found += [mana._replace(condition=condition(better[1])) for mana in more]
            except Unread:
                # What is added otherwise may not be had once the condition holds.
                if "played a land" in said:
                    raise
                missed = True
        elif not _NO_RESTRICTION.fullmatch(said):
            raise Unread
        else:
            missed |= bool(re.search(r"\b(?:scry|draw|copy)\b", said))
    return found, missed


def _spells(phrase: str) -> str:
    if phrase == "your commander":
        return typed(["commander"])
    phrase = re.sub(r",? (?:or (?:to )?activate|and that spell can't be countered).*", "", phrase)
    # Each such land names its own type, so it can name that of the creature that is wanted.
    phrase = phrase.replace(" of the chosen type", "")
    return cards(re.sub(r"^an? ", "", phrase))
