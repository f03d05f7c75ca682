"""Hearthstone's clipboard text, whose comment lines give names and costs, or its code alone."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, takewhile

from deckodds.core.cards import Card, Deck, Entry, Skipped, merged, total
from deckodds.core.digits import counted
from deckodds.core.errors import DeckOddsError, InputError, Place
from deckodds.decks.formats.deckcode import Code, decode
from deckodds.language.numbers import whole_number

# The headers are translated, so only the shape of a card's line can be relied on.
_SHAPE = r"([0-9]+)\s?[x×]\s*[(（]([0-9]+)[)）]"
_CARD = re.compile(rf"(?:\s*\\?(#))?(\s*+){_SHAPE}\s*(\S.*)", re.I)
_COUNTED = re.compile(r"\s*#\s*[0-9]+\s?[x×]\s", re.I)
_CODE = re.compile(r"(?<![^\s`#：])AAE[^\s`]{5,}")
_BASE64 = re.compile(r"[A-Za-z0-9+/]*=*")
_INVISIBLE = re.compile("[\u200b-\u200f\u2060\ufeff]")
# Past these sizes a list is no export of the game's, and the search for its sideboards too long.
_MOST_LINES, _MOST_SIDEBOARDS = 60, 3


def is_clipboard(lines: list[str]) -> bool:
    return any(
        _CODE.search(line) or ((card := _CARD.match(line)) and card[1])
        for _, line in _numbered(lines)
    )


def read_clipboard(lines: list[str]) -> Deck:
    numbered = list(_numbered(lines))
    listed: list[tuple[int, Entry]] = []
    skipped = []
    title = None
    found = _find_code(numbered)
    for number, line in numbered:
        text = line.strip().removeprefix("\\")
        if card := _CARD.match(line):
            listed.append((len(card[2].expandtabs(4)), _entry(card, line, number)))
        elif text.startswith("###") and not listed:
            title = _CODE.sub("", text).lstrip("#").strip() or title
        elif not text.strip("`") or (found and number in found[2]):
            continue
        elif _COUNTED.match(text):
            skipped.append(Skipped(number, text, "no cost in brackets"))
        elif not text.startswith("#") and (listed or title or text[0].isdigit()):
            skipped.append(Skipped(number, text, "no count, cost and name"))
        elif not text.startswith("#"):
            title = text
    deck = Deck(
        (), format="Hearthstone clipboard", game="hearthstone", title=title, skipped=tuple(skipped)
    )
    # A sideboard is indented under its owner, and the first card is never in one.
    deeper = max(listed[0][0], 1) + 2 if listed else 0
    main = [entry for indent, entry in listed if indent < deeper]
    side = [entry for indent, entry in listed if indent >= deeper]
    if not found:
        return _holding(deck, main, side)
    try:
        code = decode(found[0], found[1])
    except DeckOddsError as error:
        if not listed:
            raise
        warning = f"Only the card lines are used, since {error.message}."
        return _holding(replace(deck, warnings=(warning,)), main, side)
    if not listed:
        return _from_code(deck, code)
    if _counts(main) != sorted(code.cards.values()) and code.sideboards:
        every = [entry for _, entry in listed]
        if _counts(every) == sorted([*code.cards.values(), *code.sideboard.values()]):
            return _with_lost_indent(deck, every, code)
    return _holding(_compared(deck, main, code), main, side)


def _numbered(lines: list[str]) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(lines, 1):
        line = _INVISIBLE.sub("", line)
        # Pasted into a one-line box, the text loses its line breaks.
        run_together = len(re.findall(rf"#\s*+{_SHAPE}", line)) > 1
        for part in re.split(r"\s(?=#|AAE)", line) if run_together else [line]:
            yield number, part


def _entry(card: re.Match[str], line: str, number: int) -> Entry:
    place = Place.whole(line, f"line {number}")
    name = " ".join(card[5].split())
    return Entry(Card(name, whole_number(card[4], place)), whole_number(card[3], place))


def _find_code(numbered: list[tuple[int, str]]) -> tuple[str, Place, range] | None:
    """The code, its place, and the lines that it takes up."""
    codes = [
        (at, code)
        for at, (_, line) in enumerate(numbered)
        if not _CARD.match(line)
        for code in _CODE.finditer(line)
    ]
    if not codes:
        return None
    if (different := len({code[0] for _, code in codes})) > 1:
        at, code = next(found for found in codes if found[1][0] != codes[0][1][0])
        raise InputError(
            f"the text holds {different} deck codes",
            "give one deck at a time",
            Place(code.string, *code.span(), f"line {numbered[at][0]}"),
        )
    at, code = codes[0]
    number = numbered[at][0]
    place = Place(code.string, *code.span(), f"line {number}")
    try:
        decode(code[0], place)
    except InputError:
        # Mail and chat programs wrap a long code.
        after = (line.strip() for _, line in numbered[at + 1 :])
        rest = list(takewhile(lambda line: line and _BASE64.fullmatch(line), after))
        return code[0] + "".join(rest), place, range(number, number + 1 + len(rest))
    except DeckOddsError:
        pass
    return code[0], place, range(number, number + 1)


def _holding(deck: Deck, main: list[Entry], side: list[Entry]) -> Deck:
    return replace(deck, cards=merged(main), zones={"sideboard": merged(side)} if side else {})


def _by_id(cards: Counter[int]) -> list[Entry]:
    return [Entry(Card(str(card)), copies) for card, copies in cards.items()]


def _from_code(deck: Deck, code: Code) -> Deck:
    deck = replace(deck, format="Hearthstone deck code")
    return _holding(deck, _by_id(code.cards), _by_id(code.sideboard))


def _counts(entries: list[Entry]) -> list[int]:
    return sorted(copies for _, copies in entries)


def _compared(deck: Deck, main: list[Entry], code: Code) -> Deck:
    """Only the counts can be compared here. Card data, where there is some, compares the names."""
    coded = _by_id(code.cards)
    if _counts(coded) in (_counts(main), _counts(list(merged(main)))):
        return replace(deck, coded=tuple(coded))
    warning = (
        f"The card lines and the deck code disagree: the lines give {counted(total(main), 'card')} "
        f"({len(main)} different) and the code {total(coded):,} ({len(coded)} different). "
        "The lines are used; delete them to use the code."
    )
    return replace(deck, warnings=(warning,))


def _with_lost_indent(deck: Deck, every: list[Entry], code: Code) -> Deck:
    """The game lists a deck by cost, so a sideboard is a run of lines that breaks that order."""
    runs = [sorted(cards.values()) for cards in code.sideboards.values()]
    readings = set()
    if len(every) <= _MOST_LINES and len(runs) <= _MOST_SIDEBOARDS:
        for taken in _placings(every, runs, frozenset()):
            costs = [card.cost or 0 for at, (card, _) in enumerate(every) if at not in taken]
            if all(cheaper <= dearer for cheaper, dearer in pairwise(costs)):
                readings.add(taken)
    if len(readings) != 1:
        warning = (
            "The card lines do not show which cards are in the sideboard, so the deck code is used."
        )
        return _from_code(replace(deck, warnings=(warning,)), code)
    taken = readings.pop()
    main = [entry for at, entry in enumerate(every) if at not in taken]
    return _holding(_compared(deck, main, code), main, [every[at] for at in sorted(taken)])


def _placings(
    every: list[Entry], runs: list[list[int]], taken: frozenset[int]
) -> Iterator[frozenset[int]]:
    """Each way to lay the sideboards, as runs of lines with these counts, under an owner."""
    if not runs:
        yield taken
        return
    width = len(runs[0])
    for start in range(1, len(every) - width + 1):
        fits = every[start - 1].copies == 1 and _counts(every[start : start + width]) == runs[0]
        if fits and taken.isdisjoint(range(start - 1, start + width + 1)):
            yield from _placings(every, runs[1:], taken.union(range(start, start + width)))
