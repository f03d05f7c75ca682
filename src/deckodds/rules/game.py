"""A game's rules for dealing and drawing. docs/games.md explains each setting."""

from dataclasses import dataclass, fields
from os import PathLike
from typing import Literal

from deckodds.core import limits
from deckodds.core.errors import InputError
from deckodds.rules import loader


@dataclass(frozen=True, kw_only=True)
class Game:
    """A setting that ends in `_second` is the second player's, where that differs."""

    name: str
    deck_size: int
    deck_sizes: tuple[int, ...] = ()
    min_deck_size: int | None = None
    max_deck_size: int | None = None
    max_copies: int | None = None
    any_copies_of: tuple[str, ...] = ()
    one_copy_of: tuple[str, ...] = ()
    any_copies_at_sizes: tuple[int, ...] = ()
    opening_hand: int
    opening_hand_second: int | None = None
    draws_per_turn: int = 1
    draws_per_turn_second: int | None = None
    first_turn_draws: int | None = None
    first_turn_draws_second: int | None = None
    turns: int = 10
    mulligan: Literal[
        "none", "swap", "bottom", "redraw", "london", "vancouver", "paris", "forced"
    ] = "none"
    swap_at_most: int | None = None
    swap_whole_hand: bool = False
    free_mulligans: int = 0
    sure_basic: Literal["redraw", "first", "swap"] = "redraw"
    prizes: int = 0
    life_cards: int = 0
    mana: Literal["unknown", "none", "turn", "lands"] = "unknown"
    first_turn_mana: int = 1
    first_turn_mana_second: int | None = None
    mana_per_turn: int = 1
    max_mana: int | None = None
    coin: bool = False
    ink: bool = False
    one_a_turn: str | None = None
    none_on_first_turn: bool = False
    mana_unconfirmed: bool = False
    notes: tuple[str, ...] = ()
    unconfirmed: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if type(value) is int and not 0 <= value <= limits.DECK_CARDS:
                raise InputError(
                    f"{field.name} must lie between 0 and {limits.DECK_CARDS:,}, not at {value}"
                )
        dealt = max(self.hand(False), self.hand(True)) + self.set_aside
        if max(dealt, 1) > self.deck_size:
            raise InputError(f"a deck_size of {self.deck_size} cannot deal {max(dealt, 1)} cards")
        if self.mulligan not in ("swap", "bottom") and (
            self.swap_at_most is not None or self.swap_whole_hand
        ):
            raise InputError('swap_at_most and swap_whole_hand need a "swap" or "bottom" mulligan')
        if self.free_mulligans and self.mulligan not in ("london", "vancouver", "paris"):
            raise InputError('free_mulligans needs a "london", "vancouver" or "paris" mulligan')
        if self.sure_basic != "redraw" and self.mulligan != "forced":
            raise InputError('sure_basic needs a "forced" mulligan')

    @property
    def set_aside(self) -> int:
        """Cards that leave the top, face down, once the hand is kept."""
        return self.prizes + self.life_cards

    def hand(self, second: bool) -> int:
        return _either(self.opening_hand_second if second else None, self.opening_hand)

    def seen(self, turn: int, second: bool) -> int:
        """The opening hand and all draws up to and including this turn's."""
        if turn == 0:
            return self.hand(second)
        each = _either(self.draws_per_turn_second if second else None, self.draws_per_turn)
        first = _either(self.first_turn_draws_second if second else self.first_turn_draws, each)
        return self.hand(second) + first + (turn - 1) * each

    def mana_on(self, turn: int, second: bool) -> int:
        first = _either(self.first_turn_mana_second if second else None, self.first_turn_mana)
        mana = first + (turn - 1) * self.mana_per_turn
        return min(mana, _either(self.max_mana, mana))

    def allows(self, size: int) -> bool:
        """Whether a deck of this size is an ordinary one in this game."""
        if size == self.deck_size or size in self.deck_sizes:
            return True
        if self.min_deck_size is None and self.max_deck_size is None:
            return False
        return _either(self.min_deck_size, 0) <= size <= _either(self.max_deck_size, size)


def load_game(wanted: str | PathLike[str], *, files: bool = True) -> Game:
    return loader.load(Game, "game", wanted, files=files)


def _either(chosen: int | None, usual: int) -> int:
    return usual if chosen is None else chosen
