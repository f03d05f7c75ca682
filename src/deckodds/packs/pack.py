"""A pack as the solvers see it: one of a few layouts, each a row of independent slots."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import prod
from typing import NamedTuple, TypeAlias

from deckodds.core.errors import InputError, LimitError

# docs/packs.md lists these.
MOST_RARITIES = 20
MOST_SLOTS = 100
MOST_LAYOUTS = 8
MOST_TIMERS = 3
MOST_DUST = 1_000_000
LONGEST_PITY = 1_000
LONGEST_WAIT = 100_000

# The chance of each rarity.
Slot: TypeAlias = tuple[Fraction, ...]


def bounded(number: int, name: str, least: int, most: int) -> int:
    if number < least:
        raise InputError(f"{name} must be {least} or more, not {number}")
    if number > most:
        raise LimitError(f"{name} may be at most {most:,}")
    return number


@dataclass(frozen=True)
class Rarity:
    """`golden` is the share of its cards that are. `copies` is the most that a deck may hold."""

    name: str
    dust: int | None = None
    golden: Fraction = Fraction(0)
    golden_dust: int | None = None
    craft: int | None = None
    cards: int | None = None
    copies: int = 1
    protected: bool = False


class Finish(NamedTuple):
    """The normal or the golden cards of a rarity, and their `share` of it."""

    rarity: int
    golden: bool
    share: Fraction
    dust: int


class Layout(NamedTuple):
    share: Fraction
    slots: tuple[Slot, ...]


class Timer(NamedTuple):
    """Pack number `pity` since the rarity's last hit has one for certain; `first`, in a new set.

    With a published `mean` wait, the timer makes every hit, at the flat rate that gives that
    mean. Without one, it only adds to the hits that the slots give by themselves.
    """

    rarity: int
    pity: int
    mean: Fraction | None = None
    first: int | None = None


@dataclass(frozen=True)
class Pack:
    """With timers, bit n of a layout's number says that timer n put a card in it.

    The layouts' shares are those of the long run, unless a timer has no mean.
    """

    rarities: tuple[Rarity, ...]
    layouts: tuple[Layout, ...]
    timers: tuple[Timer, ...] = ()

    @property
    def names(self) -> list[str]:
        return [rarity.name for rarity in self.rarities]

    @property
    def most_cards(self) -> int:
        return max(len(layout.slots) for layout in self.layouts)

    @cached_property
    def finishes(self) -> list[Finish]:
        found = []
        for number, rarity in enumerate(self.rarities):
            dust = rarity.dust or 0
            shiny = dust if rarity.golden_dust is None else rarity.golden_dust
            found.append(Finish(number, False, 1 - rarity.golden, dust))
            found.append(Finish(number, True, rarity.golden, shiny))
        return [finish for finish in found if finish.share]

    @cached_property
    def per_pack(self) -> list[Fraction]:
        """The mean number of cards of each rarity."""
        slots = [(share, slot) for share, slots in self.layouts for slot in slots]
        return [
            Fraction(sum(share * slot[n] for share, slot in slots))
            for n in range(len(self.rarities))
        ]

    @cached_property
    def size(self) -> Fraction:
        return Fraction(sum(self.per_pack))

    @cached_property
    def mean_dust(self) -> Fraction:
        return Fraction(sum(self.per_pack[f.rarity] * f.share * f.dust for f in self.finishes))

    def chance_of(self, rarity: int) -> Fraction:
        """The chance that a pack has at least one card of this rarity."""
        missed = Fraction(0)
        for share, slots in self.layouts:
            misses = Counter(1 - slot[rarity] for slot in slots)
            missed += share * prod(miss**times for miss, times in misses.items())
        return 1 - missed

    def timer_of(self, rarity: int) -> Timer | None:
        return next((timer for timer in self.timers if timer.rarity == rarity), None)
