"""What a collector wants, has, and may do about the difference."""

from dataclasses import dataclass
from fractions import Fraction
from math import log
from typing import NamedTuple

from deckodds.core.errors import InputError, LimitError
from deckodds.packs.pack import LONGEST_WAIT, Finish, Pack


class Holding(NamedTuple):
    """What is owned and wanted of one rarity.

    `owned` has a count of copies for each of its cards. While some card has been opened fewer
    than `protected` times, packs give only such cards. `extra` counts the copies owned beyond
    those wanted.
    """

    owned: tuple[int, ...]
    wanted: int
    protected: int = 0
    extra: int = 0

    @property
    def missing(self) -> int:
        return sum(max(0, self.wanted - copies) for copies in self.owned)


@dataclass(frozen=True)
class Collection:
    """With `craft` costs, the set is done once the dust in hand would buy all that is missing.

    Crafting earlier could only make a card that a later pack gives for nothing. `waited` is how
    far each of the pack's timers has run.
    """

    pack: Pack
    holdings: tuple[Holding, ...]
    craft: tuple[int, ...] | None = None
    dust: int = 0
    waited: tuple[int, ...] = ()

    @property
    def shortfall(self) -> int:
        """What stands between us and the end: dust, or with no crafting, cards."""
        return sum(s.missing * self.gain(n) for n, s in enumerate(self.holdings)) - self.dust

    def gain(self, rarity: int) -> int:
        """What a missing copy takes off the shortfall."""
        return self.craft[rarity] if self.craft else 1

    def spare(self, finish: Finish) -> int:
        """What any other card takes off it."""
        return finish.dust if self.craft else 0

    def keeps(self, finish: Finish) -> bool:
        """A crafter disenchants golden cards, and makes the normal ones."""
        return not (finish.golden and self.craft)

    def rough_packs(self) -> float:
        """About how many packs it takes, erring high. Refuses a set that would never be done."""
        pack, income = self.pack, Fraction(0)
        kept = [Fraction(0)] * len(self.holdings)
        for finish in pack.finishes:
            timer = pack.timer_of(finish.rarity)
            opened = max(pack.per_pack[finish.rarity], Fraction(1, timer.pity) if timer else 0)
            income += opened * finish.share * self.spare(finish)
            kept[finish.rarity] += opened * finish.share * self.keeps(finish)
        short = [n for n, holding in enumerate(self.holdings) if holding.missing]
        never = [n for n in short if not kept[n]]
        owed = sum(self.holdings[n].missing * self.gain(n) for n in never) - self.dust
        if owed > 0 and not income:
            raise InputError(
                f"no pack gives the missing {pack.names[never[0]]} cards, nor dust for them",
                "give that rarity a rate, or want none of it with --copies",
            )
        packs = max((self._draws(n) / kept[n] for n in short if kept[n]), default=0.0)
        if income:
            packs = min(packs + float(max(0, owed) / income), float(self.shortfall / income))
        if packs > LONGEST_WAIT:
            raise LimitError(f"finishing this set takes some {LONGEST_WAIT:,} packs or more")
        return max(1.0, packs)

    def _draws(self, rarity: int) -> float:
        """About how many cards of a rarity complete it."""
        holding = self.holdings[rarity]
        if holding.protected >= holding.wanted and not self.craft:
            return float(sum(max(0, holding.protected - copies) for copies in holding.owned))
        return len(holding.owned) * (log(holding.missing) + holding.wanted)
