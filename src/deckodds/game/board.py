"""A player's side of the table: what is in play, the mana, and what was used this turn."""

from dataclasses import dataclass, field, replace
from typing import Any


@dataclass(frozen=True, eq=False, slots=True)
class Board:
    """Equal boards are one object, which makes states quick to compare.

    `used` has a bit for each once-per-turn group played.
    """

    in_play: int = 0
    lands: int = 0
    mana: int = 0
    coin: bool = False
    land_drops: int = 0
    used: int = 0
    _known: dict[tuple[object, ...], "Board"] = field(default_factory=dict, repr=False)

    def changed(self, **changes: Any) -> "Board":
        new = replace(self, **changes)
        key = (new.in_play, new.lands, new.mana, new.coin, new.land_drops, new.used)
        return self._known.setdefault(key, new)

    def paid(self, cost: int) -> list["Board"]:
        """Each way to pay. The Coin is spent only when the turn's mana falls short."""
        if cost <= self.mana:
            return [self.changed(mana=self.mana - cost)]
        return [self.changed(mana=0, coin=False)] if cost <= self.mana + self.coin else []

    def with_land(self) -> "Board":
        drops = self.land_drops - 1
        return self.changed(lands=self.lands + 1, mana=self.mana + 1, land_drops=drops)

    def untapped(self, mana: int, land_drops: int) -> "Board":
        """As a turn begins that gives this much mana besides the lands'."""
        return self.changed(mana=mana + self.lands, land_drops=land_drops, used=0)
