"""Which records of the card data a listed card could be."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeAlias

from deckodds.cards import places, table
from deckodds.cards.table import Found
from deckodds.core.cards import Card
from deckodds.core.errors import InputError

Hits: TypeAlias = dict[str, list[Found]]
Options: TypeAlias = dict[Card, list[Found]]

PRINTING = re.compile(r"[A-Z0-9-]+ [A-Z]*[0-9]+[A-Z]?")
# An alternate art's passcode lies at most this far above the card's own.
_ARTS = 10


class Search:
    """Each source is asked only for the cards that those before it lack.

    `coded` holds the ids of a deck code, which tell reprints apart.
    """

    def __init__(self, game: str, cards: Iterable[Card], coded: frozenset[str]) -> None:
        self.game = game
        self.found: Options = {card: [] for card in cards}
        self.warnings: list[str] = []
        self._coded = coded

    def in_added(self) -> None:
        self._in_index(self.game)

    def in_extra(self, *, build: bool, progress: places.Progress) -> None:
        """Without `build`, the hearthstone extra is used only if it is already indexed."""
        file = places.extra_file()
        if not file:
            return
        # Indexing takes seconds, and adds only other languages to a table of the same build.
        if places.extra_build(file) == table.built_in(self.game).source.added:
            self.in_tables()
        if all(map(is_settled, self.found.values())):
            return
        if not build and not places.index_path(places.EXTRA).exists():
            return
        from deckodds.cards import extra

        try:
            if not extra.is_indexed(file):
                if not build:
                    return
                extra.index(file, progress)
        except InputError as error:
            self._leave_out(error)
        else:
            self._in_index(places.EXTRA)

    def in_tables(self) -> None:
        """Those that were looked up, and then those that are built in."""
        self._ask(partial(_in_table, places.looked_up_path(self.game)))
        self._ask(lambda texts: table.built_in(self.game).find(texts))

    def guess_arts(self) -> None:
        """An unknown passcode just above a known one is another art of that card."""
        for card in [card for card, found in self.found.items() if not found]:
            if not card.name.isdecimal():
                continue
            below = [Card(str(int(card.name) - step)) for step in range(1, _ARTS + 1)]
            near = Search(self.game, below, frozenset())
            near.in_added()
            near.in_tables()
            for other in below:
                if near.found[other]:
                    self.found[card] = near.found[other]
                    self.warnings.append(
                        f"The unknown passcode {card.name} is taken to be an alternate art of "
                        f'"{near.found[other][0].card.name}" ({other.name}).'
                    )
                    break

    def _in_index(self, name: str) -> None:
        path = places.index_path(name)
        if path.exists():
            from deckodds.cards import store

            self._ask(partial(store.find, path))

    def _ask(self, find: Callable[[set[str]], Hits]) -> None:
        lacking = [card for card, found in self.found.items() if not is_settled(found)]
        if not lacking:
            return
        try:
            hits = find({text for card in lacking for text in (card.name, *card.aliases)})
        except InputError as error:
            self._leave_out(error)
            return
        for card in lacking:
            choose = _pokemon_options if self.game == "pokemon" else _options
            options = choose(card, hits)
            options = [one for one in options if one.id in self._coded] or options
            if card.cost is not None:
                options = [one for one in options if one.card.cost == card.cost] or options
            best = min((one.rank for one in options), default=0)
            self.found[card] = self._joined(
                self.found[card], [one for one in options if one.rank == best]
            )

    def _joined(self, before: list[Found], later: list[Found]) -> list[Found]:
        """An index that an earlier deckodds made holds no effects, so a later source adds them."""
        if not before or not is_settled(later):
            return before or later
        if self.game == "pokemon" or len(before) > 1 or len(later) > 1:
            return later if {one.card.name for one in before} == {later[0].card.name} else before
        old, new = before[0].card, later[0].card
        # Yu-Gi-Oh!'s types were once read less well.
        is_same = old.name == new.name and old.cost == new.cost
        if not is_same or (old.types != new.types and self.game != "yugioh"):
            return before
        return [before[0]._replace(card=new)]

    def _leave_out(self, error: InputError) -> None:
        self.warnings.append(f"Card data is left out: {error}.")


def is_settled(found: list[Found]) -> bool:
    """Whether a card was found, with all that its text says."""
    return bool(found) and all(one.card.traits is not None for one in found)


def _in_table(path: Path, texts: set[str]) -> Hits:
    cards = table.load(path)
    return cards.find(texts) if cards else {}


def _options(card: Card, hits: Hits) -> list[Found]:
    by_alias = [one for alias in sorted(card.aliases) for one in hits.get(alias, [])]
    by_number = [one for one in by_alias if one.id in card.aliases]
    return by_number or hits.get(card.name) or by_alias


def _pokemon_options(card: Card, hits: Hits) -> list[Found]:
    """Pokémon of one name may differ, so the printings decide where the data has them all."""
    printings = set(filter(PRINTING.fullmatch, (card.name, *card.aliases)))
    printed = [one for text in sorted(printings) for one in hits.get(text, [])]
    named = [one for text in {card.name, *card.aliases} - printings for one in hits.get(text, [])]
    # A few sets share a code, and then the name tells their cards apart.
    names = {one.card.name for one in named}
    printed = [one for one in printed if one.card.name in names] or printed
    # "Pidgeot ex" and "Pidgeot-EX" differ only in what a key leaves out.
    if card.name.endswith((" ex", "-EX")):
        named = [one for one in named if one.card.name == card.name] or named
    if printings <= hits.keys():
        return printed or named
    return [_stage_only(one) for one in printed + named]


def _stage_only(one: Found) -> Found:
    """A new printing of a Pokémon has the stage of its namesakes, and its own HP and Abilities."""
    if "pokemon" not in (one.card.types or ()):
        return one
    return one._replace(card=replace(one.card, traits=None, effect=None, reading=None))
