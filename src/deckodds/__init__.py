"""Exact odds and best decisions for card games.

>>> import deckodds
>>> deck = deckodds.parse_deck("2 Buzzard, 2 Unleash", size=30)
>>> deckodds.odds(deck, "Buzzard and Unleash", seen=10).answer.exact
Fraction(554, 1827)
"""

import sys
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from deckodds.core.cards import Deck
from deckodds.core.distribution import Distribution
from deckodds.core.errors import DeckOddsError, InputError, LimitError
from deckodds.core.number import Number
from deckodds.core.result import Result
from deckodds.core.version import __version__ as __version__

__all__ = [
    "Deck",
    "DeckOddsError",
    "Distribution",
    "InputError",
    "LimitError",
    "Number",
    "Result",
    "batch",
    "cards",
    "cards_add",
    "cards_fetch",
    "cards_lookup",
    "curve",
    "damage",
    "deck",
    "event",
    "games",
    "ladder",
    "lineup",
    "load_deck",
    "mana",
    "match",
    "mulligan",
    "odds",
    "opponent",
    "packs_collect",
    "packs_open",
    "packs_value",
    "packs_wait",
    "parse_deck",
    "report",
    "swiss",
    "tune",
]

if TYPE_CHECKING:
    from deckodds.commands.batch import batch
    from deckodds.commands.cards.request import COMMAND as _CARDS
    from deckodds.commands.cards_add.request import COMMAND as _CARDS_ADD
    from deckodds.commands.cards_fetch.request import COMMAND as _CARDS_FETCH
    from deckodds.commands.cards_lookup.request import COMMAND as _CARDS_LOOKUP
    from deckodds.commands.curve.request import COMMAND as _CURVE
    from deckodds.commands.damage.request import COMMAND as _DAMAGE
    from deckodds.commands.deck.request import COMMAND as _DECK
    from deckodds.commands.event.request import COMMAND as _EVENT
    from deckodds.commands.games.request import COMMAND as _GAMES
    from deckodds.commands.ladder.request import COMMAND as _LADDER
    from deckodds.commands.lineup.request import COMMAND as _LINEUP
    from deckodds.commands.mana.request import COMMAND as _MANA
    from deckodds.commands.match.request import COMMAND as _MATCH
    from deckodds.commands.mulligan.request import COMMAND as _MULLIGAN
    from deckodds.commands.odds.request import COMMAND as _ODDS
    from deckodds.commands.opponent.request import COMMAND as _OPPONENT
    from deckodds.commands.packs_collect.request import COMMAND as _PACKS_COLLECT
    from deckodds.commands.packs_open.request import COMMAND as _PACKS_OPEN
    from deckodds.commands.packs_value.request import COMMAND as _PACKS_VALUE
    from deckodds.commands.packs_wait.request import COMMAND as _PACKS_WAIT
    from deckodds.commands.registry import function as _function
    from deckodds.commands.report.request import COMMAND as _REPORT
    from deckodds.commands.swiss.request import COMMAND as _SWISS
    from deckodds.commands.tune.request import COMMAND as _TUNE
    from deckodds.decks.load import load_deck, parse_deck

    cards = _function(_CARDS)
    cards_add = _function(_CARDS_ADD)
    cards_fetch = _function(_CARDS_FETCH)
    cards_lookup = _function(_CARDS_LOOKUP)
    curve = _function(_CURVE)
    damage = _function(_DAMAGE)
    deck = _function(_DECK)
    event = _function(_EVENT)
    games = _function(_GAMES)
    ladder = _function(_LADDER)
    lineup = _function(_LINEUP)
    mana = _function(_MANA)
    match = _function(_MATCH)
    mulligan = _function(_MULLIGAN)
    odds = _function(_ODDS)
    opponent = _function(_OPPONENT)
    packs_collect = _function(_PACKS_COLLECT)
    packs_open = _function(_PACKS_OPEN)
    packs_value = _function(_PACKS_VALUE)
    packs_wait = _function(_PACKS_WAIT)
    report = _function(_REPORT)
    swiss = _function(_SWISS)
    tune = _function(_TUNE)
else:
    # Functions load on first use, so that each command pays only for its own imports.
    _MODULES = {
        "batch": "commands.batch",
        "load_deck": "decks.load",
        "parse_deck": "decks.load",
    }

    def __getattr__(name):
        if name in _MODULES:
            found = getattr(import_module(f"deckodds.{_MODULES[name]}"), name)
        elif name in __all__:
            registry = import_module("deckodds.commands.registry")
            found = registry.function(registry.command(name.replace("_", " ")))
        else:
            raise AttributeError(f"module 'deckodds' has no attribute {name!r}")
        globals()[name] = found
        return found

    def __dir__():
        return [*__all__, "__version__"]

    class _Package(ModuleType):
        def __setattr__(self, name, value):
            # Importing the folder damage/ would otherwise replace the function damage().
            if name not in __all__ or not isinstance(value, ModuleType):
                super().__setattr__(name, value)

    sys.modules[__name__].__class__ = _Package
