"""The pack commands: known answers, presets, users' files, and what is refused."""

import pickle
import shlex
from fractions import Fraction
from math import comb

import pytest

import deckodds
from deckodds import InputError
from deckodds.commands import json as json_request
from deckodds.commands import registry
from deckodds.commands.command import Context
from deckodds.packs.building import PackRules, load_pack
from deckodds.report.chart import chart_spec
from deckodds.rules import loader

RATES = "common=71.44%, rare=22.77%, epic=4.59%, legendary=1.2%"
FILE = """format = 1
name = "Mine"
pack_size = 5
guaranteed = "rare"
[[rarities]]
name = "common"
rate = "70%"
dust = 5
[[rarities]]
name = "rare"
rate = 0.28
dust = 20
[[rarities]]
name = "mythic"
rate = "1/50"
dust = 400
pity = 30
mean_wait = 12.5
"""


def assumed(result, key):
    return [assumption.value for assumption in result.assumptions if assumption.key == key]


def test_the_simple_model_is_the_weighted_sum():
    card = Fraction(7144 * 5 + 2277 * 20 + 459 * 100 + 120 * 400, 10_000)
    result = deckodds.packs_value(preset="simple", explain=True)
    assert (result.figures["card_mean"].exact, result.answer.exact) == (card, 5 * card)
    assert "+ 1.2% x 400 = 4.8 (legendary)" in result.notes["explain"].text
    assert deckodds.packs_value(rates=RATES, dust=[5, 20, 100, 400]).tables == result.tables
    assert result.tables["distribution"][0]["chance"].exact >= Fraction("0.7144") ** 5


def test_many_packs_are_worked_in_floating_point_as_the_binomial():
    result = deckodds.packs_value(rates="a=1/3, b=2/3", dust="3,0", pack_size=5, packs=2000)
    row, after = result.tables["distribution"].rows[8:10]
    counts = [n for n in range(3000, 3600) if row["from"] <= 3 * n < after["from"]]
    wanted = sum(comb(10_000, n) * 2 ** (10_000 - n) for n in counts) / 3**10_000
    assert row["chance"].method == "numeric"
    assert wanted > 0.01
    assert abs(row["chance"].value - wanted) <= row["chance"].error
    assert sum(row["chance"].value for row in result.tables["distribution"]) == pytest.approx(1)
    assert result.tables["rarities"][0]["at_least_one"].value < 1


def test_hearthstone_gives_back_what_was_published():
    result = deckodds.packs_value(preset="hearthstone")
    rarities = result.tables["rarities"]
    published = [718393, 228684, 42782, 10140]
    assert [row["rate"].exact for row in rarities] == [Fraction(n, 999_999) for n in published]
    assert [row["at_least_one"].exact for row in rarities][2:] == [Fraction(1, 5), Fraction(1, 20)]
    # HearthSim's figure, from its counts and not from its rounded rates.
    assert result.answer.value == pytest.approx(98.25, abs=0.01)
    # Never five commons.
    assert result.tables["distribution"][0]["from"] == 4 * 5 + 20
    assert assumed(result, "normalised") == [("99.9999%",)]
    assert assumed(result, "preset") == ["hearthstone-2020"]


def test_a_timer_makes_a_rarity_certain_in_enough_packs():
    result = deckodds.packs_value(preset="hearthstone", packs=10, simulate=100)
    epic, legendary = (row["at_least_one"] for row in result.tables["rarities"].rows[2:])
    assert (epic.exact, legendary.method) == (1, "simulated")


def test_pockets_crown_by_its_slots():
    regular, rare = 1 - Fraction("0.9996") * Fraction("0.9984"), 1 - Fraction("0.95") ** 5
    chance = Fraction("0.9995") * regular + Fraction("0.0005") * rare
    assert deckodds.packs_wait(preset="pocket-2024-10").answer.exact == 1 / chance


@pytest.mark.parametrize("name", loader.shipped("pack"))
def test_every_preset_passes_the_checks_on_users_files(name):
    rules = load_pack(name)
    path = loader._HERE / "packs" / f"{name}.toml"
    assert loader.load(PackRules, "pack", path, files=True) == rules
    assert rules.sources
    assert name == "simple" or rules.date.startswith(name.partition("-")[2])
    expected = deckodds.packs_value(preset=name)
    opened = deckodds.packs_open(preset=name, packs=100_000, seed=1)
    assert abs(opened.answer.value - expected.answer.value) < opened.answer.high - opened.answer.low
    for row in opened.tables["rarities"]:
        assert (
            abs(row["share"].value - row["rate"].value) < 4 * (row["rate"].value / 500_000) ** 0.5
        )


def test_a_capped_wait_is_the_cut_geometric_series():
    miss = Fraction(19, 20)
    assert deckodds.packs_wait(hit_rate="5%", pity=40).answer.exact == (1 - miss**40) * 20
    three = deckodds.packs_wait(hit_rate=0.05, pity=40, since_hit=30, hits=3)
    assert three.answer.exact == (1 - miss**10) * 20 + 2 * (1 - miss**40) * 20


@pytest.mark.parametrize("hits", [3, 400])
def test_a_wait_with_no_pity_is_negative_binomial(hits):
    result = deckodds.packs_wait(hit_rate="1/4", hits=hits)
    row = result.tables["by_packs"][5]
    packs = row["packs"]
    short = sum(comb(packs, n) * 3 ** (packs - n) for n in range(hits))
    assert result.answer.exact == 4 * hits
    assert row["chance"].value == pytest.approx(1 - short / 4**packs, abs=1e-9)
    assert row["chance"].method == ("exact" if hits == 3 else "numeric")
    assert result.tables["by_packs"][-1]["chance"].value < 1


@pytest.mark.parametrize(("rarity", "pity", "mean"), [("epic", 10, 5), ("legendary", 40, 20)])
def test_a_preset_solves_for_the_flat_rate(rarity, pity, mean):
    result = deckodds.packs_wait(preset="hearthstone", rarity=rarity)
    flat = result.figures["flat_rate"].value
    assert result.answer.exact == mean
    assert (1 - (1 - flat) ** pity) / flat == pytest.approx(mean, abs=1e-9)


def test_soft_pity_on_a_preset_keeps_the_published_mean():
    flat = deckodds.packs_wait(preset="hearthstone", soft_pity="30=30%").figures["flat_rate"].value
    again = deckodds.packs_wait(hit_rate=flat, pity=40, soft_pity="30=30%")
    assert again.answer.value == pytest.approx(20, abs=1e-9)


def test_the_coupon_collector():
    flags = {"rates": "common=100%", "pack_size": 1, "set": 10}
    harmonic = sum(Fraction(1, n) for n in range(1, 11))
    result = deckodds.packs_collect(**flags, price=1.5)
    assert (result.answer.exact, result.figures["money"].exact) == (10 * harmonic, 15 * harmonic)
    assert deckodds.packs_collect(**flags, owned="8").answer.exact == 15
    sure = deckodds.packs_collect(**flags, copies=2, protection="all")
    assert sure.answer.exact == 20
    assert sure.tables["by_packs"][-1]["chance"].exact == 1


def test_a_finished_set_needs_no_packs():
    assert deckodds.packs_collect(preset="hearthstone", owned="53,38,27,27").answer.exact == 0
    nearly = {"preset": "hearthstone", "owned": "53,38,27,26"}
    assert deckodds.packs_collect(**nearly, dust_owned=1600).answer.exact == 0
    # Any pack gives 40 dust.
    assert deckodds.packs_collect(**nearly, dust_owned=1560).answer.value == 1


def test_a_rarity_that_no_pack_gives_can_be_crafted():
    flags = {"rates": "a=1, b=0", "pack_size": 1, "set": "0,1", "dust": "5,0", "craft": "1,100"}
    assert deckodds.packs_collect(**flags).answer.exact == 20
    assert deckodds.packs_collect(**flags, simulate=50).answer.value == 20


def test_progress_is_reported():
    command, request = json_request.build_request(
        "packs collect", {"preset": "hearthstone", "simulate": 50}
    )
    seen = []
    registry.answer(
        command, request, Context(progress=lambda done, total: seen.append((done, total)))
    )
    assert seen == sorted(seen)
    assert seen[0] == (0, 50) != seen[-1]


@pytest.mark.parametrize("preset", ["simple", "hearthstone", "pocket"])
def test_more_packs_with_one_seed_begin_with_the_same(preset):
    few, many = (deckodds.packs_open(preset=preset, packs=n, seed=7) for n in (144, 10_000))
    assert few.tables["running"][-1] in many.tables["running"].rows
    assert few == deckodds.packs_open(preset=preset, packs=144, seed=7)
    assert few.answer.value != deckodds.packs_open(preset=preset, packs=144, seed=8).answer.value


def test_opened_packs_obey_the_timers_and_the_guarantee():
    for seed in range(60):
        cards = deckodds.packs_open(preset="hearthstone", packs=40, seed=seed).tables["rarities"]
        common, _, epic, legendary = (row["cards"] for row in cards)
        assert (common <= 160, epic >= 4, legendary >= 1) == (True, True, True)


@pytest.mark.parametrize("command", ["value", "wait", "collect", "open"])
def test_results_have_charts_and_can_be_pickled(command):
    more = {"simulate": 100} if command == "collect" else {}
    result = getattr(deckodds, f"packs_{command}")(preset="hearthstone", **more)
    assert pickle.loads(pickle.dumps(result)) == result
    assert result.charts
    assert all(chart_spec(result, n)["data"]["values"] for n in range(len(result.charts)))


def test_a_users_file(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(FILE.replace("\n", "\r\n"), encoding="utf-8-sig")
    assert deckodds.packs_value(preset=path).answer.exact == Fraction(5 * (350 + 560 + 800), 100)
    assert deckodds.packs_wait(preset=str(path)).answer.exact == Fraction(25, 2)
    command, request = json_request.build_request("packs value", {"preset": str(path)})
    with pytest.raises(InputError, match="cannot be given as a file"):
        registry.answer(command, request, Context(files=False))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("70%", "60%", "add up to 90%"),
        ("70%", "70.01%", "100.01%.*rounded = true"),
        ('pack_size = 5\nguaranteed = "rare"', "", "needs a pack_size"),
        ("pack_size = 5", "pack_size = 2", "no pack has these rates"),
        ("12.5", "5", "no pack has these rates"),
        ("12.5", "31", "between 1 and its pity"),
        ("12.5", "nan", "mean_wait"),
        ("mean_wait = 12.5", "", "both pity and mean_wait"),
        ("dust = 5", "dusts = 5", 'unknown setting "dusts"'),
        ("dust = 5", "dust = -5", "common's dust must be 0 or more"),
        ("dust = 5", "golden_dust = 5", "needs golden"),
        ('name = "rare"', 'name = "Common"', "two rarities"),
        ('guaranteed = "rare"', 'guaranteed = "rar"', 'closest match: "rare"'),
        ("12.5", '12.5\n[[layouts]]\nslots = ["rare=1"]', "layouts do not go with"),
    ],
)
def test_a_faulty_file_is_named(tmp_path, old, new, words):
    path = tmp_path / "mine.toml"
    path.write_text(FILE.replace(old, new))
    with pytest.raises(InputError, match=f"mine.toml.*{words}"):
        deckodds.packs_value(preset=path)


@pytest.mark.parametrize(
    ("command", "code", "words"),
    [
        ("value", 2, "--preset or --rates"),
        ("value --rates a=70%,b=20% --dust 5,20", 2, "add up to 90%"),
        ("value --rates a=70%,b=30.0000001% --dust 5,20", 2, "100.0000001%"),
        ("value --rates a=70,b=30 --dust 5,20", 2, "write 70%"),
        ("value --rates 70%,30% --dust 5,20", 2, "name"),
        ("value --rates a=70%,b=30%", 2, "add --dust"),
        ("value --rates a=70%,b=30% --dust 5,1,600", 2, "and has 3"),
        ("value --rates a=70%,b=30% --dust a=5,b=1,600", 2, "no comma"),
        ("value --rates a=1 --dust 0.5", 2, "whole numbers"),
        ("value --preset simple --pack-size 3", 2, "its own rates"),
        ("value --preset hearthstoen", 2, "closest match"),
        ("value --preset simple --packs 0", 2, "1 or more"),
        ("value --preset simple --packs 10001", 3, "10,000"),
        ("value --preset simple --packs 500 --bin-width 1", 3, "--bin-width"),
        ("value --preset simple --packs 9999 --simulate 999999", 3, "--budget 10"),
        ("open --preset simple --packs 99999999999", 3, "10,000,000"),
        ("open --preset simple --seed -1", 2, "--seed"),
        ("wait", 2, "--hit-rate"),
        ("wait --hit-rate 0", 2, "never"),
        ("wait --hit-rate 1/9999999", 3, "100,000"),
        ("wait --hit-rate 5% --pity 40 --since-hit 40", 2, "at most 39"),
        ("wait --hit-rate 5% --pity 40 --soft-pity 50=9%", 2, "pack 40"),
        ("wait --hit-rate 5% --new-set", 2, "--new-set"),
        ("wait --preset hearthstone --new-set --since-hit 10", 2, "at most 9"),
        ("wait --preset hearthstone --soft-pity 5=90%", 2, "no flat rate"),
        ("wait --preset hearthstone --rarity rare", 2, "other rarities' timers"),
        ("collect --preset simple", 2, "add --set"),
        ("collect --rates a=1,b=0 --set 3,1", 2, "no pack gives the missing b"),
        ("collect --rates a=0.9999999,b=0.0000001 --set 3,1", 3, "100,000"),
        ("collect --preset hearthstone --owned rare=76", 2, "only 38"),
        ("collect --preset hearthstone --since-hit legendary=20", 2, "add --owned"),
        ("collect --preset hearthstone --pity legendary=20", 2, "independent cards"),
        ("collect --preset hearthstone --exact", 3, "--pity none"),
        ("collect --preset hearthstone --exact --pity none", 3, "budget"),
        ("collect --preset hearthstone --simulate 9999999", 3, "--budget 10"),
        ("collect --preset hearthstone --price nan", 2, "--price"),
        ("collect --preset pocket --dust-owned 5", 2, "--craft"),
    ],
)
def test_refusals(run, command, code, words):
    ran = run("packs", *shlex.split(command))
    assert (ran.code, words in ran.err) == (code, True), ran.err


def test_golden_values_that_dust_leaves_alone_are_stated():
    result = deckodds.packs_value(preset="hearthstone", dust="common=0")
    assert {a.key: a.value for a in result.assumptions}["golden_dust"] == ("common 50",)


@pytest.mark.parametrize(("copies", "spare"), [(2, 1), (4, 3), (150, 149)])
def test_extra_copies_already_owned_are_worth_their_dust(copies, spare):
    flags = {"rates": "c=100%", "pack_size": 1, "set": 3, "copies": 1, "dust": 2, "craft": 9}
    with_copies = deckodds.packs_collect(owned=f"c=1x{copies}", **flags)
    with_dust = deckodds.packs_collect(owned="c=1x1", dust_owned=2 * spare, **flags)
    assert with_copies.answer == with_dust.answer
    assert with_copies.answer.value < deckodds.packs_collect(owned="c=1x1", **flags).answer.value
