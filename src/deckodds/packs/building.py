"""A pack file, and the pack built from it, which in the long run gives its published rates back."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import isfinite, lcm, prod
from os import PathLike
from typing import TypeAlias

from deckodds.core import digits
from deckodds.core.errors import InputError, LimitError, Place
from deckodds.core.names import identity
from deckodds.language.numbers import parse_rate
from deckodds.language.rarities import by_rarity, find_rarity, rate_at
from deckodds.packs.pack import (
    LONGEST_PITY,
    MOST_DUST,
    MOST_LAYOUTS,
    MOST_RARITIES,
    MOST_SLOTS,
    MOST_TIMERS,
    Layout,
    Pack,
    Rarity,
    Slot,
    Timer,
    bounded,
)
from deckodds.rules import loader

Rate: TypeAlias = str | float
MOST_CARDS = 1_000
MOST_COPIES = 20
_ROUNDING = Fraction(1, 1000)
_FINEST = 10**24


@dataclass(frozen=True, kw_only=True)
class RarityRules:
    """`rate` is its share of all cards opened, with any guarantee and pity timer included."""

    name: str
    rate: Rate | None = None
    dust: int | None = None
    craft: int | None = None
    golden: Rate | None = None
    golden_dust: int | None = None
    cards: int | None = None
    copies: int = 1
    protected: bool = False
    pity: int | None = None
    mean_wait: float | None = None
    first_pity: int | None = None


@dataclass(frozen=True, kw_only=True)
class LayoutRules:
    """One kind of pack. Each slot is a card, with its rates written as for --rates."""

    share: Rate = "100%"
    slots: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class PackRules:
    """Either each rarity has a `rate` and there is a `pack_size`, or there are `layouts`.

    docs/packs.md explains each setting.
    """

    name: str
    date: str | None = None
    pack_size: int | None = None
    guaranteed: str | None = None
    rounded: bool = False
    currency: str = "dust"
    price: float | None = None
    rarities: tuple[RarityRules, ...]
    layouts: tuple[LayoutRules, ...] = ()
    notes: tuple[str, ...] = ()
    unconfirmed: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()


def load_pack(wanted: str | PathLike[str], *, files: bool = True) -> PackRules:
    return loader.load(PackRules, "pack", wanted, files=files)


def in_percent(share: Fraction) -> str:
    """With enough places that a sum just off 100% does not look like it.

    >>> in_percent(Fraction(9, 10)), in_percent(Fraction(999999, 10**6))
    ('90%', '99.9999%')
    """
    places = 6
    while share != 1 and abs(share - 1) * 100 * 10**places < 1:
        places += 1
    scaled = digits.whole(round(share * 100 * 10**places)).zfill(places + 1)
    return f"{scaled[:-places]}.{scaled[-places:]}".rstrip("0").rstrip(".") + "%"


class Sums:
    """Holds rates to a sum of 100%. `rounded` ones are scaled to it, and their sums remembered."""

    def __init__(self, rounded: bool = False) -> None:
        self.rounded = rounded
        self.scaled: set[Fraction] = set()

    def whole(self, rates: Sequence[Fraction], what: str, hint: str | None = None) -> Slot:
        if lcm(*(rate.denominator for rate in rates)) > _FINEST:
            raise LimitError(f"{what} are too finely divided", "round them to 20 decimal places")
        total = Fraction(sum(rates))
        if total != 1:
            near = abs(total - 1) <= _ROUNDING
            if not (near and self.rounded):
                hint = hint or ("if they are rounded, say: rounded = true" if near else None)
                raise InputError(f"{what} add up to {in_percent(total)}, not 100%", hint)
            self.scaled.add(total)
        return tuple(rate / total for rate in rates)


def check_names(names: Sequence[str]) -> None:
    bounded(len(names), "the number of rarities", 1, MOST_RARITIES)
    known = list(map(identity, names))
    for name, same in zip(names, known, strict=True):
        if not same or len(name) > 40 or "," in name or "=" in name:
            hint = 'a name has 1 to 40 characters, and no "," or "="'
            raise InputError(f'a rarity cannot be called "{name[:60]}"', hint)
        if known.count(same) > 1:
            raise InputError(f'two rarities are called "{name}"')


def from_rules(rules: PackRules, sums: Sums) -> Pack:
    names = [rarity.name for rarity in rules.rarities]
    check_names(names)
    rarities = tuple(map(_rarity, rules.rarities))
    timers = tuple(filter(None, (_timer(n, rarity) for n, rarity in enumerate(rules.rarities))))
    if rules.layouts:
        rated = any(rarity.rate is not None for rarity in rules.rarities)
        if rated or timers or rules.pack_size is not None or rules.guaranteed is not None:
            raise InputError("layouts do not go with rate, pack_size, guaranteed or pity")
        return Pack(rarities, _listed_layouts(rules, names, sums))
    given = [rarity.rate for rarity in rules.rarities if rarity.rate is not None]
    if rules.pack_size is None or len(given) < len(names):
        raise InputError("a pack needs a pack_size and a rate for each rarity, or else layouts")
    size = bounded(rules.pack_size, "pack_size", 1, MOST_SLOTS)
    rates = sums.whole([parse_rate(rate, "rate") for rate in given], "the rates")
    floor = None
    if rules.guaranteed is not None:
        floor = find_rarity(Place.whole(rules.guaranteed, "guaranteed"), names)
    return Pack(rarities, _fitted_layouts(rates, size, floor, timers, names), timers)


def with_added_pity(pack: Pack, timers: Sequence[Timer]) -> Pack:
    """A timer that runs out sets one card of the pack. The others are drawn as usual."""
    slots = pack.layouts[0].slots
    if pack.timers or len(pack.layouts) > 1 or len(set(slots)) > 1:
        raise InputError("--pity can be added only to packs of independent cards", "leave it out")
    bounded(len(timers), "the number of pity timers", 1, MOST_TIMERS)
    if len(timers) > len(slots):
        raise InputError(f"{len(timers)} pity timers need a pack of {len(timers)} cards or more")
    layouts = []
    for hits in _subsets(timers):
        sure = tuple(_only(timer.rarity, len(pack.rarities)) for timer in hits)
        layouts.append(Layout(Fraction(not hits), sure + slots[len(sure) :]))
    return replace(pack, layouts=tuple(layouts), timers=tuple(timers))


def _rarity(rules: RarityRules) -> Rarity:
    for key, least, most in (
        ("dust", 0, MOST_DUST),
        ("golden_dust", 0, MOST_DUST),
        ("craft", 1, MOST_DUST),
        ("cards", 0, MOST_CARDS),
        ("copies", 1, MOST_COPIES),
    ):
        value = getattr(rules, key)
        if value is not None:
            bounded(value, f"{rules.name}'s {key}", least, most)
    if rules.golden is None and rules.golden_dust is not None:
        raise InputError(f"{rules.name} has golden_dust, so it needs golden: the share that are")
    golden = parse_rate(rules.golden or "0", "golden")
    return Rarity(
        rules.name,
        rules.dust,
        golden,
        rules.golden_dust,
        rules.craft,
        rules.cards,
        rules.copies,
        rules.protected,
    )


def _timer(number: int, rules: RarityRules) -> Timer | None:
    if rules.pity is None and rules.mean_wait is None and rules.first_pity is None:
        return None
    if rules.pity is None or rules.mean_wait is None:
        raise InputError(
            f"{rules.name}'s timer needs both pity and mean_wait",
            "mean_wait is the published mean number of packs to a hit, timer included",
        )
    pity = bounded(rules.pity, f"{rules.name}'s pity", 1, LONGEST_PITY)
    if not (isfinite(rules.mean_wait) and 1 <= rules.mean_wait <= pity):
        raise InputError(f"{rules.name}'s mean_wait must lie between 1 and its pity of {pity}")
    if rules.first_pity is not None and not 1 <= rules.first_pity <= pity:
        raise InputError(f"{rules.name}'s first_pity must lie between 1 and its pity of {pity}")
    return Timer(number, pity, Fraction(str(rules.mean_wait)), rules.first_pity)


def _listed_layouts(rules: PackRules, names: list[str], sums: Sums) -> tuple[Layout, ...]:
    bounded(len(rules.layouts), "the number of layouts", 1, MOST_LAYOUTS)
    shares = [parse_rate(layout.share, "share") for layout in rules.layouts]
    found = []
    for n, share in enumerate(sums.whole(shares, "the layouts' shares")):
        texts, slots = rules.layouts[n].slots, []
        bounded(len(texts), "the number of slots", 1, MOST_SLOTS)
        for count, text in enumerate(texts, 1):
            where = f"layout {n + 1}, slot {count}"
            given = by_rarity(text, where, names)
            rates = [rate_at(given[r]) if r in given else Fraction(0) for r in range(len(names))]
            slots.append(sums.whole(rates, f"the rates of {where}"))
        found.append(Layout(share, tuple(slots)))
    return tuple(layout for layout in found if layout.share)


def _fitted_layouts(
    rates: Slot, size: int, floor: int | None, timers: Sequence[Timer], names: Sequence[str]
) -> tuple[Layout, ...]:
    """Each timer that hits sets one card. If none does, the guarantee sets one.

    The other slots make up what is still owed of each rarity. They hold a timer's rarity only in
    a pack where it hit, so both the rate a card and the mean wait come out as published.
    """
    bounded(len(timers), "the number of pity timers", 0, MOST_TIMERS)
    if len(timers) >= size:
        raise InputError("a pack needs more cards than pity timers")
    if floor is not None and any(timer.rarity < floor for timer in timers):
        raise InputError(f"a rarity below the guaranteed {names[floor]} cannot have a pity timer")
    count, subsets = len(rates), _subsets(timers)
    hit = {timer.rarity: 1 / timer.mean for timer in timers if timer.mean}
    patterns = [{timer.rarity for timer in hits} for hits in subsets]
    shares = [
        Fraction(prod(h if r in hits else 1 - h for r, h in hit.items())) for hits in patterns
    ]
    owed = [size * rate - hit.get(r, 0) for r, rate in enumerate(rates)]
    sure = [[_only(r, count) for r in sorted(hits)] for hits in patterns]
    if floor is not None:
        sure[0] = [_among(rates, (r for r in range(floor, count) if r not in hit))]
        owed = [due - shares[0] * part for due, part in zip(owed, sure[0][0], strict=True)]
    extra = {}
    for r in hit:
        room = sum(
            s * (size - len(hits)) for s, hits in zip(shares, patterns, strict=True) if r in hits
        )
        extra[r] = owed[r] / room
    untimed = [r for r in range(count) if r not in hit]
    if min(owed) < 0 or sum(extra.values()) > 1 or (floor is not None and not any(sure[0][0])):
        raise InputError(
            "no pack has these rates together with this guarantee and these mean waits",
            "a rate is a share of all cards opened, guaranteed ones included",
        )
    plain, layouts = _among(owed, untimed), []
    for share, hits, cards in zip(shares, patterns, sure, strict=True):
        rest = 1 - sum(extra[r] for r in hits)
        slot = tuple(extra[r] if r in hits else rest * plain[r] for r in range(count))
        if share and len(cards) < size and sum(slot) != 1:
            raise InputError("a rarity with no pity timer must fill the packs that miss")
        layouts.append(Layout(share, (*cards, *[slot] * (size - len(cards)))))
    return tuple(layouts)


def _subsets(timers: Sequence[Timer]) -> list[list[Timer]]:
    return [
        [timer for n, timer in enumerate(timers) if bits >> n & 1]
        for bits in range(1 << len(timers))
    ]


def _only(rarity: int, count: int) -> Slot:
    return tuple(Fraction(n == rarity) for n in range(count))


def _among(weights: Sequence[Fraction], rarities: Iterable[int]) -> Slot:
    """These rarities in their own proportions, or all zeros if they have no weight."""
    kept = set(rarities)
    total = sum(weights[n] for n in kept) or 1
    return tuple(weight / total if n in kept else Fraction(0) for n, weight in enumerate(weights))
