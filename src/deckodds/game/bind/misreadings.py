"""Names that would be read as something else than was meant, and hints for those not found."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from difflib import get_close_matches

from deckodds.core.cards import Card, Deck
from deckodds.core.errors import InputError, Place, listed
from deckodds.core.names import stems, words
from deckodds.language.syntax import Name

# What makes the grammar take a name apart if it stands outside quotes.
KEYWORDS = re.compile(
    r"^(?:\d+x?\s|no\s|not\s|exactly\s|different\s|castable\s|at (?:least|most)\s)|[,+()<>=]"
    r"|\s(?:and|or|by turn|in (?:the )?deck|in (?:the )?prizes?)(?:\s|$)"
    r"|\sprized$|^(?:(?:more|fewer|less) than|up to) \d"
)
# What programmers write for "not", "and" and "or": before a name, alone, or as the start of "!=".
SIGN = re.compile(r"^[!~¬^-]+|(?<=\s)[!~&|^]+(?!\S)|(?<=\s)[!~¬](?=\w)")
# Types that players ask for by a bare word, for when there is no card data to say so.
_TYPES = (
    "minion spell weapon secret location beast demon dragon draenei elemental mech murloc naga "
    "pirate quilboar totem undead creature instant sorcery artifact enchantment planeswalker "
    "goblin elf zombie wizard monster trap pokemon trainer energy item supporter"
)


def doubts(name: Name, meant: str, deck: Deck, cards: Sequence[Card]) -> Iterator[str]:
    """Warnings for a part of a name, taken to be the card `meant`."""
    taken = f'"{name.text}" is taken to be {meant}'
    if kind := _type_called(name, [card for card in cards if card.name != meant]):
        yield f"{taken}. For every card of that type, write type:{kind}."
    for zone in ("commander", "companion", "leader"):
        for card, _ in deck.zones.get(zone, ()):
            if set(stems(name.text)) <= set(stems(card.name)):
                yield f"{taken}, and not the {zone} {card.name}, which is never drawn."


def _type_called(name: Name, cards: Sequence[Card]) -> str | None:
    kind = " ".join(words(name.text)).removesuffix("s")
    return (
        kind
        if kind in _TYPES.split() or any(kind in (card.types or ()) for card in cards)
        else None
    )


def refuse_other_zone(name: Name, deck: Deck, *, whole: bool) -> None:
    stem = stems(name.text)
    for zone, entries in deck.zones.items():
        for card, _ in entries:
            names = map(stems, (card.name, *card.aliases))
            if stem in names if whole else set(stem) <= set(stems(card.name)):
                raise InputError(
                    f'"{card.name}" is listed under {zone}, so it is never drawn',
                    "ask about a card that is shuffled into the deck",
                    name.place,
                )


def refuse_split_name(place: Place, awkward: Iterable[str]) -> None:
    """Unquoted, the card No Mercy would silently mean "no copy of it"."""
    for name in awkward:
        pattern = r"\s*".join(map(re.escape, name.split())).replace("'", "['’]?")
        start = max(0, place.start - 2 * len(name))
        near = re.compile(rf"(?<!\w){pattern}(?!\w)", re.I)
        for found in near.finditer(place.source, start, place.end + 2 * len(name)):
            around = found.start() <= place.start and place.end <= found.end()
            if around and found.span() != (place.start, place.end):
                raise InputError(
                    f'"{found[0]}" is one name in this deck, but here it reads as parts',
                    f'put it in quotes, "{found[0]}", or quote each part that you mean',
                    place._replace(start=found.start(), end=found.end()),
                )


def refuse_sign(name: Name, matched: Iterable[str]) -> None:
    """Punctuation is ignored in a name, so `!Brick` would silently mean Brick."""
    spelled = " ".join(matched)
    for sign in SIGN.finditer(name.text):
        if sign[0] + " " in spelled + " " if sign.start() else f" {sign[0]}" in f" {spelled}":
            continue
        start = name.place.start + sign.start()
        raise InputError(
            f'"{sign[0]}" means nothing here',
            'write "no A", "not exactly 1 A", "A and B" or "A or B"',
            name.place._replace(start=start, end=start + len(sign[0])),
        )


def what_was_meant(
    name: Name, cards: Sequence[Card], tags: Iterable[str], or_data: Callable[[str], str]
) -> str:
    if name.place.label != "goal" and re.search(r"\s(?:and|or|\+)\s", name.text, re.I):
        return "in a list of cards, put a comma between them"
    wanted = " ".join(words(name.text))[:100]
    if kind := _type_called(name, cards):
        return f"for cards of that type, write type:{kind}"
    if re.search(r"\b(?:on|at|before) turn\b", wanted):
        return 'a deadline is written "by turn 2"'
    if wanted == "commander":
        return 'name it with --commander NAME, or list it under a line "Commander"'
    if re.fullmatch(r"[0-9]*[WUBRGC]+", name.text) and name.place.source[
        : name.place.start
    ].lower().endswith("cast "):
        symbols = re.findall(r"[0-9]+|.", name.text)
        return f"a cost is written in braces, as in cast {''.join(f'{{{s}}}' for s in symbols)}"
    if wanted == "other":
        return '"other" belongs in card lists such as --hand, not in goals or tags'
    if any(card.name.isdecimal() for card in cards) and not wanted.isdecimal():
        return or_data("some cards are known only by number: ask for that, in quotes")
    width = len(wanted.split())
    choices = {}
    for full in (*(card.name for card in cards), *tags):
        parts = words(full)
        for start in range(len(parts)):
            choices[" ".join(parts[start : start + width])] = full
        choices[" ".join(parts)] = full
    if close := get_close_matches(wanted, choices, n=1):
        return f'closest match: "{choices[close[0]]}"'
    return f"it has {listed((card.name for card in cards), 8)}"
