"""Magic's noun phrases as sets of cards, and its conditions as goals."""

import re

from deckodds.cards.text.reading import Unread, number, typed

COLOURS = {"W": "white", "U": "blue", "B": "black", "R": "red", "G": "green"}
BASIC_TYPES = {"W": "plains", "U": "island", "B": "swamp", "R": "mountain", "G": "forest"}
_KINDS = {"land", "creature", "artifact", "enchantment", "instant", "sorcery", "planeswalker"}
_KINDS |= {"battle", "permanent", "kindred"}
_ADJECTIVES = {"basic", "legendary", "snow", "historic", "colorless", "multicolored", "monocolored"}
_ADJECTIVES |= set(COLOURS.values())
# Only tokens have these types, and no token is ever in play.
_TOKENS = {"treasure", "food", "clue", "blood", "gold", "map", "powerstone", "saproling", "servo"}
# A capital at the start of a sentence does not make a subtype of these.
_NO_TYPES = {"token", "other", "tapped", "untapped", "attacking", "enchanted", "equipped", "each"}
_NO_TYPES |= {"modified", "face-down", "kicked", "all"}
_PLURALS = {"elves": "elf", "dwarves": "dwarf", "wolves": "wolf", "sorceries": "sorcery"}
_PLURALS |= {"allies": "ally", "plains": "plains", "heroes": "hero", "locus": "locus"}
_VALUE = re.compile(
    r" with (?:mana value|converted mana cost|(power|toughness)) (\d+)(?: or (less|greater))?$"
)
_ENDINGS = {
    " of the chosen type": "chosen",
    " with a mana ability": "mana",
    " with a basic land type": "basic-type",
}
_NOUN = re.compile(r"(?:^| )(?:cards?|spells?)$")
_BETWEEN_NOUNS = re.compile(r"(?<=card|pell|ards|ells|lity),? (?:and/or|or|and) (?:an? )?")
_BETWEEN_WORDS = re.compile(r",? (?:and/or|or|and) (?:an? )?|, (?:an? )?")


def cards(phrase: str, *also: str) -> str:
    """
    >>> cards("basic Forest or Island card")
    'type:basic&forest + type:basic&island'
    >>> cards("noncreature, nonland card with mana value 2 or less")
    'type:non-creature&non-land&cost0-2'
    """
    every = list(also)
    value = _VALUE.search(phrase)
    if value:
        bounds = {"less": f"0-{value[2]}", "greater": f"{value[2]}-99", None: value[2]}
        every.append(f"{value[1] or 'cost'}{bounds[value[3]]}")
        # A creature that grows has its printed size only as a card.
        if value[1] and value[3] != "greater" and "card" not in phrase:
            every.append("non-grows")
        phrase = phrase[: value.start()]
    found = [needs for piece in _BETWEEN_NOUNS.split(phrase) for needs in _alternatives(piece)]
    return typed(*([*needs, *every] for needs in found))


def _alternatives(phrase: str) -> list[list[str]]:
    every = []
    for ending, need in _ENDINGS.items():
        if phrase.endswith(ending):
            phrase = phrase.removesuffix(ending)
            every.append(need)
    phrase = re.sub(r", (?=non)", " ", _NOUN.sub("", phrase))
    options = [_needs(option) for option in _BETWEEN_WORDS.split(phrase)]
    first, last = options[0], options[-1]
    if len(options) > 1 and len(first) > 1 and all(len(other) == 1 for other in options[1:]):
        # "Basic Forest or Island" shares its first word, and "basic land or Gate" does not.
        if first != ["basic", "land"]:
            if not _is_adjective(first[0]):
                raise Unread
            options[1:] = [[*first[:-1], *other] for other in options[1:]]
    elif last == ["basic", "land"]:
        pass  # In "a Bird or basic land card" the Bird is no land.
    elif len(last) > 1 and last[-1] in _KINDS and all(map(_is_one_quality, options[:-1])):
        # "Red or white instant" shares its last word, and "land or artifact creature" does not.
        options[:-1] = [[*other, last[-1]] for other in options[:-1]]
    return [["basic", *every] if o == ["basic", "land"] else [*o, *every] for o in options]


def _is_one_quality(needs: list[str]) -> bool:
    return len(needs) == 1 and needs[0] not in _KINDS


def _is_adjective(need: str) -> bool:
    return need in _ADJECTIVES or need.startswith("non-")


def _needs(phrase: str) -> list[str]:
    return [_need(word) for word in phrase.split() if word.lower() != "nontoken"]


def _need(word: str) -> str:
    if re.match(r"[nN]on", word):
        return "non-" + _need(word[3:].removeprefix("-"))
    lower = word.lower()
    single = _PLURALS.get(lower, lower if lower.endswith(("ss", "us")) else lower.removesuffix("s"))
    # Subtypes are known by their capital, so that tomorrow's are too.
    is_subtype = re.fullmatch(r"[A-Z][a-z]+(?:-[A-Z][a-z]+)?(?:'s)?", word)
    is_known = single in _KINDS or single in _ADJECTIVES or is_subtype
    if single in _TOKENS or single in _NO_TYPES or not is_known:
        raise Unread
    return single.replace("'", "")


def permanents(phrase: str) -> str:
    """A set to be counted in play."""
    found = cards(re.sub(r"^(?:other|another) ", "", phrase))
    if found == "any":
        raise Unread
    return found


def condition(text: str) -> str:
    """
    >>> condition("you control 2 or fewer other lands")
    'at most 2 land in play'
    >>> condition("you control an Urza's Mine and an Urza's Tower")
    'type:urza&mine in play and type:urza&tower in play'
    """
    found = re.fullmatch(r"you control (.+)", text)
    if not found:
        raise Unread
    return " and ".join(_controlled(part) for part in re.split(r" and (?=an? )", found[1]))


def _controlled(text: str) -> str:
    found = re.fullmatch(r"(?:at least (\d+)|(\d+) or (more|fewer)|(an?|another|no)) (.+)", text)
    if not found:
        raise Unread
    at_least, count, side, word, phrase = found.groups()
    if word == "no":
        return f"no {permanents(phrase)} in play"
    if side == "fewer":
        return f"at most {count} {permanents(phrase)} in play"
    count = number(at_least or count)
    return (
        f"{permanents(phrase)} in play" if count == "1" else f"{count} {permanents(phrase)} in play"
    )
