"""Every order that a deck may be in, each with its chance, given all that the player has seen.

A world is the deck from the top down, the prizes, and the zones as they were at past deadlines.
"""

from collections import defaultdict
from fractions import Fraction
from functools import cache

from twins.dealing import orders


def shuffles(cards):
    return orders("".join(sorted(cards)))


def evenly(decks, prizes=0):
    """The top cards of each deck are its `prizes`."""
    chances = defaultdict(Fraction)
    for deck in decks:
        chances[deck[prizes:], "".join(sorted(deck[:prizes])), ()] += Fraction(1, len(decks))
    return frozenset(chances.items())


def split(worlds, look):
    """`look` gives a deck's equally likely (what is seen, the deck left). So, for each sight, its
    chance and the worlds that remain."""
    groups = defaultdict(lambda: defaultdict(Fraction))
    for (deck, prizes, past), chance in worlds:
        results = look(deck)
        for seen, left in results:
            groups[seen][left, prizes, past] += chance / len(results)
    found = []
    for seen, group in groups.items():
        total = sum(group.values())
        found.append((total, seen, frozenset((w, p / total) for w, p in group.items())))
    return found


def changed(worlds, decks):
    return split(worlds, lambda deck: [(None, left) for left in decks(deck)])[0][2]


@cache
def top(worlds, cards):
    return split(worlds, lambda deck: [("".join(sorted(deck[:cards])), deck[cards:])])


@cache
def unseen(worlds, cards):
    return changed(worlds, lambda deck: [deck[cards:]])


@cache
def put(worlds, on_top="", under=""):
    return changed(worlds, lambda deck: [on_top + deck + low for low in shuffles(under)])


@cache
def shuffled(worlds, more=""):
    return changed(worlds, lambda deck: shuffles(deck + more))


@cache
def one_of(worlds, wanted):
    """A random one of these cards, and where it lay."""

    def look(deck):
        places = [at for at, card in enumerate(deck) if card in wanted]
        return [((deck[at], at), deck[:at] + deck[at + 1 :]) for at in places] or [(("", 0), deck)]

    return split(worlds, look)


@cache
def down_to(worlds, wanted):
    """The cards passed, and the first that is wanted."""

    def look(deck):
        at = next((at for at, card in enumerate(deck) if card in wanted), len(deck))
        return [(("".join(sorted(deck[:at])), deck[at : at + 1]), deck[at + 1 :])]

    return split(worlds, look)
