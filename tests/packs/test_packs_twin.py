"""The pack solvers against a twin that opens packs one by one."""

import tomllib
from collections import Counter
from fractions import Fraction
from itertools import islice, pairwise
from math import hypot, sqrt
from pathlib import Path
from random import Random
from statistics import fmean, stdev

import pytest

import deckodds
from twins import packs as twin

PRESETS = Path(deckodds.__file__).parent / "rules" / "packs"


def some_rates(random, names, least=0):
    weights = [random.randint(least, 5) for _ in names]
    weights[random.randrange(len(names))] += 1
    return {name: Fraction(n, sum(weights)) for name, n in zip(names, weights, strict=True)}


def some_layouts(random, names, most_slots, least=0):
    shares = some_rates(random, range(random.randint(1, 2)), 1).values()
    return [
        (share, [some_rates(random, names, least) for _ in range(random.randint(1, most_slots))])
        for share in shares
    ]


def pack_file(folder, layouts, **settings):
    lines = ["format = 1", 'name = "Test"']
    for name in layouts[0][1][0]:
        lines += ["[[rarities]]", f'name = "{name}"']
        for key, values in settings.items():
            if (value := (values or {}).get(name)) is not None:
                lines.append(
                    f'{key} = "{value}"' if key == "golden" else f"{key} = {value}".lower()
                )
    for share, slots in layouts:
        texts = [", ".join(f"{name}={rate}" for name, rate in slot.items()) for slot in slots]
        lines += ["[[layouts]]", f'share = "{share}"', f"slots = {texts}"]
    (folder / "pack.toml").write_text("\n".join(lines))
    return folder / "pack.toml"


def agree(number, sample):
    """Within four standard errors, counting the number's own."""
    own = (number.high - number.low) / 3.92 if number.method == "simulated" else 0
    return abs(number.value - fmean(sample)) <= 4 * hypot(stdev(sample) / sqrt(len(sample)), own)


def same_spread(result, sample):
    """The deviation, and the chance of being done by the middle row."""
    row = result.tables["by_packs"][len(result.tables["by_packs"]) // 3]
    deviation = result.figures["standard_deviation"].value
    close = deviation == pytest.approx(stdev(sample), rel=7 / sqrt(len(sample)))
    return close and agree(row["chance"], [int(packs <= row["packs"]) for packs in sample])


@pytest.mark.parametrize("seed", range(25))
def test_value_matches_listing_every_pack(seed, tmp_path):
    random = Random(seed)
    layouts, packs = some_layouts(random, "abc", 3), random.randint(1, 2)
    dust = {name: random.choice([0, 2, 5, 20, 400]) for name in "abc"}
    result = deckodds.packs_value(
        preset=pack_file(tmp_path, layouts, dust=dust), packs=packs, bin_width=1
    )
    chances = twin.dust_chances(layouts, dust, packs)
    assert {row["from"]: row["chance"].exact for row in result.tables["distribution"]} == chances
    mean = sum(total * chance for total, chance in chances.items())
    variance = sum((total - mean) ** 2 * chance for total, chance in chances.items())
    assert result.answer.exact * packs == mean
    assert result.figures["standard_deviation"].value == pytest.approx(sqrt(variance))
    for row in result.tables["rarities"]:
        none = sum(
            chance for cards, chance in twin.every_pack(layouts) if row["rarity"] not in cards
        )
        assert row["at_least_one"].exact == 1 - none**packs


@pytest.mark.parametrize("seed", range(40))
def test_wait_matches_following_every_run(seed):
    random = Random(seed)
    pity, hits = random.randint(2, 7), random.randint(1, 3)
    rate, since = Fraction(random.randint(0, 6), 7), random.randrange(pity)
    soft = {random.randint(1, pity - 1): Fraction(random.randint(0, 4), 5) for _ in range(seed % 3)}
    result = deckodds.packs_wait(
        hit_rate=rate, pity=pity, soft_pity=soft or None, since_hit=since, hits=hits
    )
    chances = twin.wait_chances(rate, pity, soft, since, hits)

    def by(packs):
        return sum(chance for n, chance in chances.items() if n <= packs)

    mean = sum(n * chance for n, chance in chances.items())
    variance = sum((n - mean) ** 2 * chance for n, chance in chances.items())
    assert result.answer.exact == mean
    assert result.figures["standard_deviation"].value == pytest.approx(sqrt(variance))
    assert result.figures["at_most"].exact == max(chances)
    for row in result.tables["by_packs"]:
        assert row["chance"].exact == by(row["packs"])
    for row in result.tables["percentiles"]:
        packs = row["packs"].exact
        assert by(packs - 1) < Fraction(row["percentile"], 100) <= by(packs)


@pytest.mark.parametrize(
    ("flags", "model"),
    [
        ({"hit_rate": "5%", "pity": 40, "since_hit": 30, "hits": 3}, (0.05, 40, {}, 30, 3)),
        ({"hit_rate": "30%", "hits": 40}, (0.3, None, {}, 0, 40)),
        ({"hit_rate": "1%", "soft_pity": "20=10%"}, (0.01, None, {20: 0.1}, 0, 1)),
        (
            {"preset": "hearthstone", "hits": 2, "since_hit": 25},
            (twin.flat_rate(40, 20), 40, {}, 25, 2),
        ),
        ({"preset": "hearthstone", "new_set": True}, (twin.flat_rate(40, 20), 10, {}, 0, 1)),
    ],
)
def test_wait_matches_opening_packs(flags, model):
    random, result = Random(1), deckodds.packs_wait(**flags)
    sample = [twin.wait_once(random, *model) for _ in range(1500)]
    assert agree(result.answer, sample)
    assert same_spread(result, sample)


def some_collection(seed, folder):
    random, crafts = Random(seed), seed % 2
    layouts = some_layouts(random, "ab", 2, least=1)
    cards = {"a": random.randint(1, 3 - crafts), "b": random.randint(1, 2)}
    limit = {"a": random.randint(1, 2), "b": 1}
    copies = {"a": random.randint(1, 2), "b": random.randint(0, 1)}
    protected = {name: limit[name] for name in "ab" if random.random() < 0.5}
    golden = {"b": Fraction(1, 4)} if seed % 3 == 0 else {}
    more = {"golden": golden, "golden_dust": dict.fromkeys(golden, 4)}
    dust, craft = {"a": 2, "b": 3}, {"a": 3, "b": 5} if crafts else None
    path = pack_file(
        folder,
        layouts,
        dust=dust,
        craft=craft,
        copies=limit,
        protected=dict.fromkeys(protected, True),
        **more,
    )
    have, dust_owned = random.randrange(copies["a"]), random.randint(0, 2) * crafts
    flags = {"set": cards, "copies": copies, "owned": f"a=1x{have}", "dust_owned": dust_owned}
    binder = twin.Binder(cards, copies, protected, dust, craft, dust_owned=dust_owned, **more)
    return flags | {"preset": path}, binder, layouts, [("a", 0, False)] * have


@pytest.mark.parametrize("seed", range(30))
def test_collect_matches_following_every_holding(seed, tmp_path):
    flags, binder, layouts, owned = some_collection(seed, tmp_path)
    exact = deckodds.packs_collect(**flags, exact=True)
    assert exact.answer.exact == binder.mean_packs(layouts, owned)
    simulated = deckodds.packs_collect(**flags, simulate=10_000, seed=seed)
    for one, other in [
        (exact.answer, simulated.answer),
        (exact.figures["standard_deviation"], simulated.figures["standard_deviation"]),
    ]:
        assert abs(one.value - other.value) <= other.high - other.low + 0.01


def test_an_exact_collection_matches_opening_packs():
    rates, random = {"a": 0.8, "b": 0.2}, Random(2)
    result = deckodds.packs_collect(rates=rates, pack_size=3, set="6,3", copies="2,1", exact=True)
    binder = twin.Binder({"a": 6, "b": 3}, {"a": 2, "b": 1})
    packs = twin.plain_packs(random, [(1, [rates] * 3)])
    sample = [binder.collect_once(random, packs) for _ in range(1500)]
    assert agree(result.answer, sample)
    assert same_spread(result, sample)


def test_added_pity_matches_opening_packs():
    rates, pity, random = {"a": 0.9, "b": 0.07, "c": 0.03}, {"b": 4, "c": 9}, Random(3)
    result = deckodds.packs_collect(
        rates=rates, pack_size=2, set="3,2,2", pity=pity, since_hit="c=7", protection="c"
    )
    binder = twin.Binder({"a": 3, "b": 2, "c": 2}, dict.fromkeys("abc", 1), {"c": 1})
    sample = [
        binder.collect_once(random, twin.packs_with_pity(random, rates, 2, pity, {"c": 7}))
        for _ in range(2000)
    ]
    assert agree(result.answer, sample)
    assert same_spread(result, sample)


@pytest.mark.parametrize(
    ("year", "protected", "craft"),
    [
        (2015, [], True),
        (2017, ["legendary"], True),
        (2020, twin.DUST, True),
        (2020, twin.DUST, False),
    ],
)
def test_hearthstone_collections_match_opening_packs(year, protected, craft):
    cards, random = {"common": 5, "rare": 4, "epic": 3, "legendary": 3}, Random(year)
    copies = dict.fromkeys(cards, 2) | {"legendary": 1}
    result = deckodds.packs_collect(
        preset=f"hearthstone-{year}", set=cards, craft=None if craft else "none"
    )
    binder = twin.Binder(
        cards,
        copies,
        {name: copies[name] for name in protected},
        twin.DUST,
        twin.CRAFT if craft else None,
        golden=twin.GOLDEN,
        golden_dust=twin.GOLDEN_DUST,
    )
    first = 40 if year == 2015 else 10
    sample = [
        binder.collect_once(random, twin.hearthstone_packs(random, first)) for _ in range(600)
    ]
    assert agree(result.answer, sample)
    assert same_spread(result, sample)


def test_hearthstones_value_matches_opening_packs():
    random = Random(4)
    packs = list(islice(twin.hearthstone_packs(random), 60_000))
    dust = [
        sum((twin.GOLDEN_DUST if random.random() < twin.GOLDEN[c] else twin.DUST)[c] for c in pack)
        for pack in packs
    ]
    one = deckodds.packs_value(preset="hearthstone")
    assert agree(one.answer, dust)
    for row, after in pairwise(one.tables["distribution"].rows[:6]):
        assert agree(row["chance"], [int(row["from"] <= total < after["from"]) for total in dust])
    for row in one.tables["rarities"].rows[1:]:
        assert agree(row["at_least_one"], [int(row["rarity"] in pack) for pack in packs])
        assert agree(row["per_pack"], [pack.count(row["rarity"]) for pack in packs])

    thirty = deckodds.packs_value(preset="hearthstone", packs=30, simulate=10_000, seed=1)
    starts = range(0, len(packs), 30)
    deviation = thirty.figures["standard_deviation"].value
    assert deviation == pytest.approx(stdev(sum(dust[n : n + 30]) for n in starts), rel=0.07)
    # Independent packs would be spread wider.
    assert deviation < 0.92 * one.figures["standard_deviation"].value * sqrt(30)
    lucky = [int(any("legendary" in pack for pack in packs[n : n + 30])) for n in starts]
    assert agree(thirty.tables["rarities"][-1]["at_least_one"], lucky)


@pytest.mark.parametrize("name", ["pocket-2024-10", "pocket-2025-03", "pocket-2025-07"])
def test_pockets_value_matches_opening_packs(name):
    data = tomllib.loads((PRESETS / f"{name}.toml").read_text(encoding="utf-8"))
    points = {rarity["name"]: rarity["dust"] for rarity in data["rarities"]}

    def slot(text):
        return {n.strip(): float(rate[:-1]) for n, rate in (p.split("=") for p in text.split(","))}

    layouts = [
        (float(kind["share"][:-1]), list(map(slot, kind["slots"]))) for kind in data["layouts"]
    ]
    packs = [Counter(pack) for pack in islice(twin.plain_packs(Random(5), layouts), 6000)]
    result = deckodds.packs_value(preset=name)
    assert agree(result.answer, [sum(points[c] * n for c, n in pack.items()) for pack in packs])
    for row in result.tables["rarities"].rows[1:]:
        assert agree(row["at_least_one"], [int(row["rarity"] in pack) for pack in packs])
