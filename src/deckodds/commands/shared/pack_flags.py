"""The flags that say what a pack holds, and the assumptions that follow from them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import isfinite
from os import PathLike, fspath
from typing import Annotated, NamedTuple, TypeAlias

from deckodds.commands.command import Context, Flag
from deckodds.commands.shared.assumptions import about_rules
from deckodds.core import digits
from deckodds.core.errors import DeckOddsError, InputError, LimitError, Place, listed
from deckodds.core.result import Assumption
from deckodds.language.numbers import as_written, check_no_thousands
from deckodds.language.rarities import by_rarity, items, rate_at, whole_at
from deckodds.packs.building import PackRules, Sums, check_names, from_rules, in_percent, load_pack
from deckodds.packs.pack import MOST_DUST, MOST_SLOTS, Layout, Pack, Rarity, bounded
from deckodds.rules import loader

Amount: TypeAlias = str | int | float | Fraction
ByRarity: TypeAlias = str | int | Sequence[Amount] | Mapping[str, Amount]
PresetFlag: TypeAlias = Annotated[
    str | PathLike[str] | None,
    Flag("simple, hearthstone, pocket, a dated name, or your own file.", metavar="NAME|FILE"),
]

_USUAL_SIZE = 5


@dataclass(frozen=True, kw_only=True)
class PackRequest:
    preset: PresetFlag = None
    rates: Annotated[
        ByRarity | None,
        Flag('Each card\'s chances, in place of a preset: "common=80%, rare=20%".', metavar="LIST"),
    ] = None
    dust: Annotated[
        ByRarity | None, Flag('What a card of each rarity is worth: "5,20".', metavar="LIST")
    ] = None
    pack_size: Annotated[
        int | None, Flag("Cards in a pack, with --rates. Default: 5.", int, "N")
    ] = None


class Product(NamedTuple):
    """A pack as it is sold."""

    pack: Pack
    title: str
    currency: str
    price: Fraction | None
    assumptions: tuple[Assumption, ...]


def as_list(value: ByRarity, flag: str) -> str:
    """A list as the command line writes it. Python may give a sequence or a mapping.

    >>> as_list({"common": 0.99999, "rare": 1e-5}, "--rates"), as_list([5, 20], "--dust")
    ('common=99999/100000, rare=1/100000', '5, 20')
    """

    def text(amount: object) -> str:
        if isinstance(amount, float) and isfinite(amount):
            amount = as_written(amount)
        if isinstance(amount, int | Fraction) and not isinstance(amount, bool):
            return digits.fraction(Fraction(amount))
        return str(amount)

    if isinstance(value, Mapping):
        return ", ".join(f"{name}={text(amount)}" for name, amount in value.items())
    if isinstance(value, Sequence) and not isinstance(value, str):
        return ", ".join(map(text, value))
    if not isinstance(value, str | int):
        raise InputError(f"{flag} is text, a sequence or a mapping, not {type(value).__name__}")
    check_no_thousands(text(value), flag)
    return text(value)


def amounts(
    value: ByRarity | None, flag: str, names: Sequence[str], least: int, most: int
) -> dict[int, int]:
    """A whole number for each rarity that the flag gives one."""
    given = {} if value is None else by_rarity(as_list(value, flag), flag, names)
    return {n: bounded(whole_at(at), f"{flag} {names[n]}", least, most) for n, at in given.items()}


def each(values: Sequence[int | None], pack: Pack, flag: str, what: str) -> tuple[int, ...]:
    """The values, provided that every rarity has one."""
    if absent := [name for name, value in zip(pack.names, values, strict=True) if value is None]:
        raise InputError(f"nothing says {what} for {listed(absent)}", f"add {flag}")
    return tuple(value or 0 for value in values)


def named(pack: Pack, values: Sequence[object]) -> str:
    return ", ".join(f"{name} {value}" for name, value in zip(pack.names, values, strict=True))


def read_price(price: object, name: str) -> Fraction:
    if not isinstance(price, int | float) or not 0 < price <= 10**9:
        raise InputError(f"{name} must be above 0 and at most 1,000,000,000, not {price}")
    return Fraction(str(price))


def read_product(request: PackRequest, context: Context, *, needs_dust: bool = True) -> Product:
    if request.preset is not None:
        if request.rates is not None or request.pack_size is not None:
            raise InputError(
                "--preset brings its own rates and pack size",
                "give either --preset, or --rates and --pack-size",
            )
        product = read_preset(request.preset, context)
    elif request.rates is not None:
        product = _from_rates(as_list(request.rates, "--rates"), request.pack_size)
    else:
        raise InputError(
            "say what a pack holds, with --preset or --rates",
            f"the presets are {listed(loader.shipped('pack'))}",
        )
    pack = product.pack
    dust = amounts(request.dust, "--dust", pack.names, 0, MOST_DUST)
    rarities = (replace(r, dust=dust.get(n, r.dust)) for n, r in enumerate(pack.rarities))
    pack = replace(pack, rarities=tuple(rarities))
    if needs_dust:
        each([rarity.dust for rarity in pack.rarities], pack, "--dust", "the dust")
    assumed = product.assumptions
    kept = [r for n, r in enumerate(pack.rarities) if n in dust and r.golden and r.golden_dust]
    if kept:
        values = tuple(f"{rarity.name} {rarity.golden_dust}" for rarity in kept)
        text = f"--dust is for normal cards; golden ones keep their own: {', '.join(values)}"
        assumed += (Assumption("golden_dust", values, text),)
    return product._replace(pack=pack, assumptions=assumed)


def read_preset(wanted: str | PathLike[str], context: Context) -> Product:
    if not isinstance(wanted, str | PathLike):
        raise InputError(f"preset must be a name or a path, not {type(wanted).__name__}")
    name = loader.resolve("pack", wanted) if isinstance(wanted, str) else fspath(wanted)
    rules = load_pack(wanted, files=context.files)
    sums = Sums(rules.rounded)
    try:
        pack = from_rules(rules, sums)
        price = None if rules.price is None else read_price(rules.price, "price")
    except DeckOddsError as error:
        kind = LimitError if isinstance(error, LimitError) else InputError
        raise kind(f"{name}: {error.message}", error.hint, error.place) from None
    return Product(
        pack, rules.name, rules.currency, price, tuple(_assumptions(name, rules, pack, sums))
    )


def _from_rates(text: str, size: int | None) -> Product:
    given = items(text, "--rates")
    if unnamed := [item.value for item in given if item.name is None]:
        hint = 'write --rates "common=80%, rare=20%"'
        raise InputError("each of --rates needs its rarity's name", hint, unnamed[0])
    names = [" ".join(item.name.text.split()) for item in given if item.name]
    check_names(names)
    hint = "each is a card's chance of that rarity, so together they make 100%"
    try:
        rates = Sums().whole([rate_at(item.value) for item in given], "the rates", hint)
    except InputError as error:
        raise InputError(
            error.message, error.hint, error.place or Place.whole(text, "--rates")
        ) from None
    size = bounded(_USUAL_SIZE if size is None else size, "--pack-size", 1, MOST_SLOTS)
    pack = Pack(tuple(map(Rarity, names)), (Layout(Fraction(1), (rates,) * size),))
    assumed = (_independent(size), Assumption("rates", None, _rates_text(pack)))
    return Product(pack, f"Packs of {digits.counted(size, 'card')}", "dust", None, assumed)


def _independent(size: int) -> Assumption:
    text = "1 card a pack" if size == 1 else f"{size} cards a pack, each drawn independently"
    return Assumption("pack_size", size, text)


def _rates_text(pack: Pack) -> str:
    return "Of all cards: " + named(pack, [digits.percent(n / pack.size) for n in pack.per_pack])


def _assumptions(name: str, rules: PackRules, pack: Pack, sums: Sums) -> Iterator[Assumption]:
    dated = f", as of {rules.date}" if rules.date else ""
    yield Assumption("preset", name, f"Preset {name}: {rules.name}{dated}")
    if rules.pack_size is None:
        kinds = "; ".join(
            f"{in_percent(share)} of packs have {len(slots)} cards" for share, slots in pack.layouts
        )
        text = f"Each slot is drawn independently at its own rates, in {len(pack.layouts)} layouts"
        yield Assumption("layouts", len(pack.layouts), f"{text} ({kinds})")
    elif rules.guaranteed or pack.timers:
        sure = f", at least one of them {rules.guaranteed} or better" if rules.guaranteed else ""
        yield Assumption("pack_size", rules.pack_size, f"{rules.pack_size} cards a pack{sure}")
    else:
        yield _independent(rules.pack_size)
    if sums.scaled:
        totals = tuple(map(in_percent, sorted(sums.scaled)))
        text = f"Published rates are rounded: sums of {', '.join(totals)} were normalised to 100%"
        yield Assumption("normalised", totals, text)
    yield from about_rules(rules.notes, rules.unconfirmed)


def about_timers(pack: Pack) -> Iterator[Assumption]:
    for timer in pack.timers:
        name = pack.names[timer.rarity]
        text = f"Pity timer for {name}: certain within {timer.pity} packs"
        if timer.mean:
            text += f", and 1 pack in {float(timer.mean):g} with that included"
        else:
            text += ". When it runs out, one card of that pack is set and the rest drawn as usual"
        yield Assumption("pity", f"{name}={timer.pity}", text)
