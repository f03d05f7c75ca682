"""From the flags to a collection, and what is assumed of it."""

from collections.abc import Iterator
from dataclasses import replace

from deckodds.commands.command import card_list
from deckodds.commands.packs_collect.request import CollectRequest
from deckodds.commands.shared.pack_flags import (
    about_timers,
    amounts,
    as_list,
    each,
    named,
)
from deckodds.core import digits
from deckodds.core.errors import InputError, Place
from deckodds.core.result import Assumption
from deckodds.language.rarities import by_rarity, find_rarity, held_at, items
from deckodds.packs.building import MOST_CARDS, MOST_COPIES, with_added_pity
from deckodds.packs.collection import Collection, Holding
from deckodds.packs.pack import LONGEST_PITY, MOST_DUST, Pack, Timer, bounded


def read_collection(request: CollectRequest, pack: Pack) -> Collection:
    if _is_word(request.pity, "none"):
        pack = replace(pack, timers=())
    elif request.pity is not None:
        caps = amounts(request.pity, "--pity", pack.names, 1, LONGEST_PITY)
        pack = with_added_pity(pack, [Timer(rarity, cap) for rarity, cap in sorted(caps.items())])
    holdings = _holdings(request, pack)
    craft = _craft(request, pack)
    if bounded(request.dust_owned, "--dust-owned", 0, 10**12) and not craft:
        raise InputError("--dust-owned is of no use without crafting", "add --craft")
    dust = request.dust_owned + (_extra_dust(pack, holdings) if craft else 0)
    return Collection(pack, holdings, craft, dust, _waited(request, pack, holdings))


def _extra_dust(pack: Pack, holdings: tuple[Holding, ...]) -> int:
    """What the extra copies already owned are worth."""
    pairs = zip(holdings, pack.rarities, strict=True)
    return sum(holding.extra * (rarity.dust or 0) for holding, rarity in pairs)


def _is_word(value: object, word: str) -> bool:
    return isinstance(value, str) and value.strip().lower() == word


def _holdings(request: CollectRequest, pack: Pack) -> tuple[Holding, ...]:
    names = pack.names
    given = amounts(request.set, "--set", names, 0, MOST_CARDS)
    sizes = [given.get(n, rarity.cards) for n, rarity in enumerate(pack.rarities)]
    copies = request.copies
    if copies is not None and as_list(copies, "--copies").strip().isdecimal():
        copies = [as_list(copies, "--copies")] * len(names)
    wanted = amounts(copies, "--copies", names, 0, MOST_COPIES)
    owned = {}
    if request.owned is not None:
        owned = by_rarity(as_list(request.owned, "--owned"), "--owned", names)
    protected, holdings = _protected(request, pack), []
    for n, cards in enumerate(each(sizes, pack, "--set", "how many cards the set has")):
        rarity = pack.rarities[n]
        want = wanted.get(n, rarity.copies)
        # A game that has protection runs it up to its deck limit, whatever you want.
        limit = 0 if n not in protected else rarity.copies if rarity.protected else want
        held = _owned(owned.get(n), cards, want, rarity.name)
        extra = sum(max(0, copies - want) for copies in held)
        counted = tuple(min(copies, MOST_COPIES) for copies in held)
        holdings.append(Holding(counted, want, limit, extra))
    return tuple(holdings)


def _owned(place: Place | None, cards: int, wanted: int, name: str) -> tuple[int, ...]:
    groups = held_at(place) if place else []
    total = sum(count for count, _ in groups)
    if total > cards:
        raise InputError(
            f"--owned has {total} {name} cards, and the set only {cards}",
            "count different cards: 10x2+15x1 is two copies of 10 cards and one of 15 more",
            place,
        )
    held = [wanted if copies is None else copies for count, copies in groups for _ in range(count)]
    return (*held, *[0] * (cards - total))


def _protected(request: CollectRequest, pack: Pack) -> list[int]:
    if request.protection is None:
        return [n for n, rarity in enumerate(pack.rarities) if rarity.protected]
    text = card_list(request.protection)
    if _is_word(text, "all") or _is_word(text, "none"):
        return list(range(len(pack.rarities))) if _is_word(text, "all") else []
    given = items(text, "--protection")
    if any(item.name for item in given):
        raise InputError("--protection takes names only", f"write --protection {pack.names[-1]}")
    return [find_rarity(item.value, pack.names) for item in given]


def _craft(request: CollectRequest, pack: Pack) -> tuple[int, ...] | None:
    if _is_word(request.craft, "none"):
        return None
    given = amounts(request.craft, "--craft", pack.names, 1, MOST_DUST)
    costs = [given.get(n, rarity.craft) for n, rarity in enumerate(pack.rarities)]
    if not any(costs):
        return None
    each([rarity.dust for rarity in pack.rarities], pack, "--dust", "the dust")
    return each(costs, pack, "--craft", "the cost to craft")


def _waited(request: CollectRequest, pack: Pack, holdings: tuple[Holding, ...]) -> tuple[int, ...]:
    since = amounts(request.since_hit, "--since-hit", pack.names, 0, 10**9)
    if untimed := [pack.names[n] for n in since if since[n] and not pack.timer_of(n)]:
        raise InputError(f"--since-hit: {untimed[0]} has no pity timer", "leave it out")
    waited = []
    for timer in pack.timers:
        name, packs = pack.names[timer.rarity], since.get(timer.rarity, 0)
        new = timer.first and not any(holdings[timer.rarity].owned)
        sure = timer.first if new and timer.first else timer.pity
        if packs >= sure:
            hint = f"with no {name} owned the set counts as new: add --owned" if new else None
            message = f"--since-hit {name}={packs} cannot happen: pack {sure} is a hit for certain"
            raise InputError(message, hint)
        # The rate is flat, so a shorter timer is the usual one with a head start.
        waited.append(timer.pity - sure + packs)
    return tuple(waited)


def about_collection(collection: Collection, currency: str) -> Iterator[Assumption]:
    pack, holdings = collection.pack, collection.holdings
    cards, held = sum(len(s.owned) for s in holdings), sum(sum(s.owned) for s in holdings)
    text = f"A set of {digits.counted(cards, 'card')}, each as likely as any other of its rarity"
    yield Assumption("set", cards, text)
    yield Assumption("owned", held, f"{digits.counted(held, 'copy', 'copies')} owned at the start")
    guarded = {
        pack.names[n]: holding.protected for n, holding in enumerate(holdings) if holding.protected
    }
    limits = ", ".join(f"{name} {copies}" for name, copies in guarded.items())
    text = f"Duplicate protection, until every card has been opened this often: {limits}"
    yield Assumption("protection", tuple(guarded), text if guarded else "No duplicate protection")
    yield from about_timers(pack)
    for timer, waited in zip(pack.timers, collection.waited, strict=True):
        left = timer.pity - waited
        if waited:
            text = (
                f"The first {pack.names[timer.rarity]} comes within {digits.counted(left, 'pack')}"
            )
            yield Assumption("first_hit", f"{pack.names[timer.rarity]}={left}", text)
    if not pack.timers:
        yield Assumption("pity", None, "No pity timers")
    golden = any(finish.golden for finish in pack.finishes)
    if collection.craft:
        spare = "Extra copies and all golden cards" if golden else "Extra copies"
        dust = named(pack, [rarity.dust for rarity in pack.rarities])
        yield Assumption("disenchant", True, f"{spare} are disenchanted at the end ({dust})")
        start = f"{collection.dust:,} at the start"
        if extra := _extra_dust(pack, holdings):
            start += f" with {extra:,} from extra copies"
        text = (
            f"You stop once your {currency}, {start}, "
            f"would craft all the rest ({named(pack, collection.craft)})"
        )
        yield Assumption("craft", True, text)
    else:
        text = "No crafting" + ("; a golden card counts as a copy" if golden else "")
        yield Assumption("craft", False, text)
