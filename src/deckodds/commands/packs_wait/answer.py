"""`deckodds packs wait`: packs to the next hit, or to several."""

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from deckodds.commands.command import Context
from deckodds.commands.packs_wait.request import WaitRequest
from deckodds.commands.shared import pack_tables
from deckodds.commands.shared.pack_flags import as_list, read_preset
from deckodds.core import digits, limits
from deckodds.core.errors import InputError, Place
from deckodds.core.number import exactly
from deckodds.core.result import Assumption, Result
from deckodds.language.numbers import parse_rate
from deckodds.language.rarities import find_rarity, items, rate_at, whole_at
from deckodds.packs.building import in_percent
from deckodds.packs.pack import LONGEST_PITY, LONGEST_WAIT, Timer, bounded
from deckodds.packs.spread import roughly
from deckodds.packs.waiting import Wait, packs_to

_MOST_SOFT_STEPS = 200


class _Asked(NamedTuple):
    wait: Wait
    title: str
    timer: Timer | None = None
    assumptions: tuple[Assumption, ...] = ()


def solve(request: WaitRequest, context: Context) -> Result:
    hits = bounded(request.hits, "--hits", 1, limits.HITS)
    since = bounded(request.since_hit, "--since-hit", 0, 100 * LONGEST_WAIT)
    wait, title, timer, assumed = _read(request, context)
    first = wait
    if request.new_set:
        if not timer or not timer.first:
            raise InputError(
                "--new-set needs a preset whose rarity has a first timer", "leave it out"
            )
        first = replace(wait, pity=timer.first)
        text = f"A new set's first hit is certain within {timer.first} packs, at the same flat rate"
        assumed += (Assumption("first_pity", timer.first, text),)
    sure = min([first.pity or since + 1, *(pack for pack, rate in first.soft if rate == 1)])
    if since >= sure:
        raise InputError(
            f"--since-hit {since} cannot happen: pack {sure} is a hit for certain",
            f"it may be at most {sure - 1}",
        )
    found = packs_to(first.rates(since), wait.rates(), hits, solved=timer is not None)
    mean = found.mean
    figures = pack_tables.spread_figures(found.deviation, found.spread, "packs")
    if timer and timer.mean:
        figures["flat_rate"] = roughly(float(wait.rate), "chance", label="Flat rate a pack")
        if not since and not request.new_set:
            mean = exactly(timer.mean * hits, "mean", "packs")
    if found.spread.most < float("inf"):
        figures["at_most"] = exactly(int(found.spread.most), "count", "packs", "At most")
    goal = "a hit" if hits == 1 else f"{hits:,} hits"
    table, chart = pack_tables.done_by(found.spread, f"The chance of {goal} by each pack")
    return Result(
        title,
        replace(mean, label=f"Mean wait for {goal}"),
        figures,
        {"by_packs": table, "percentiles": pack_tables.packs_needed(found.spread)},
        charts=(chart,),
        assumptions=(*assumed, *_assumptions(wait, timer, since)),
    )


def _read(request: WaitRequest, context: Context) -> _Asked:
    if request.preset is None:
        if request.hit_rate is None:
            hint = "add --hit-rate 5%, or --preset hearthstone"
            raise InputError("say how likely a hit is", hint)
        if request.rarity is not None:
            raise InputError("--rarity chooses among a preset's rarities", "leave it out")
        if request.pity is not None:
            bounded(request.pity, "--pity", 1, LONGEST_PITY)
        rate = parse_rate(request.hit_rate, "--hit-rate")
        return _Asked(Wait(rate, request.pity, _soft(request, request.pity)), "Packs to a hit")
    if request.hit_rate is not None or request.pity is not None:
        hint = "give either --preset, or --hit-rate and --pity"
        raise InputError("--preset brings its own rate and timer", hint)
    product = read_preset(request.preset, context)
    pack, rarity = product.pack, len(product.pack.rarities) - 1
    if request.rarity is not None:
        rarity = find_rarity(Place.whole(request.rarity, "--rarity"), pack.names)
    name, timer = pack.names[rarity], pack.timer_of(rarity)
    assumed = (*product.assumptions, Assumption("rarity", name, f"A hit is a pack with any {name}"))
    title = f"{product.title}: packs to {name}"
    if timer and timer.mean:
        wait = Wait(Fraction(0), timer.pity, _soft(request, timer.pity)).with_mean(timer.mean)
        return _Asked(wait, title, timer, assumed)
    rate = pack.chance_of(rarity)
    if pack.timers and 0 < rate < 1:
        timed = " or ".join(pack.names[timer.rarity] for timer in pack.timers)
        raise InputError(
            f"the wait for {name} depends on other rarities' timers, and is not worked out",
            f"choose {timed}; or for independent packs, give --hit-rate {in_percent(rate)}",
        )
    if request.soft_pity is not None:
        raise InputError(f"{name} has no pity timer to soften", "use --hit-rate with --soft-pity")
    return _Asked(Wait(rate), title, None, assumed)


def _soft(request: WaitRequest, pity: int | None) -> tuple[tuple[int, Fraction], ...]:
    if request.soft_pity is None:
        return ()
    steps: dict[int, Fraction] = {}
    given = items(as_list(request.soft_pity, "--soft-pity"), "--soft-pity")
    bounded(len(given), "the number of --soft-pity steps", 1, _MOST_SOFT_STEPS)
    for name, value in given:
        if name is None:
            raise InputError("each of --soft-pity needs its pack", 'write "30=10%, 35=25%"', value)
        pack = bounded(whole_at(name), "a --soft-pity pack", 1, LONGEST_PITY)
        if pack in steps:
            raise InputError(f"--soft-pity has pack {pack} twice", place=name)
        steps[pack] = rate_at(value)
        if pity and (pack > pity or (pack == pity and steps[pack] != 1)):
            message = f"--soft-pity has pack {pack}, but pack {pity} is a hit for certain"
            raise InputError(message, place=name)
    return tuple(sorted(steps.items()))


def _assumptions(wait: Wait, timer: Timer | None, since: int) -> list[Assumption]:
    if timer and timer.mean:
        text = (
            f"The published 1 in {float(timer.mean):g} includes the pity, "
            f"so the flat rate is solved to give it: {digits.percent(wait.rate)}"
        )
        assumed = [Assumption("mean_wait", digits.fraction(timer.mean), text)]
    else:
        text = f"Each pack hits with a chance of {in_percent(wait.rate)}"
        if wait.pity or wait.soft:
            text += " before any pity (a published rate usually includes it, and is higher)"
        assumed = [Assumption("hit_rate", digits.fraction(wait.rate), text)]
    if wait.soft:
        steps = tuple(f"{pack}={in_percent(rate)}" for pack, rate in wait.soft)
        text = ", ".join(f"{in_percent(rate)} from pack {pack}" for pack, rate in wait.soft)
        assumed.append(Assumption("soft_pity", steps, f"Soft pity: {text}"))
    text = f"Pack {wait.pity} since the last hit is certain" if wait.pity else "No hard pity timer"
    assumed.append(Assumption("pity", wait.pity, text))
    if wait.pity or wait.soft:
        text = f"{digits.counted(since, 'pack')} since the last hit; each hit restarts the count"
        assumed.append(Assumption("since_hit", since, text))
    return assumed
