"""`damage` as people use it: known answers, presets, limits and mistakes."""

import pickle
import shlex
import tomllib
from fractions import Fraction
from math import comb
from pathlib import Path

import pytest

import deckodds
from deckodds import InputError, LimitError, damage
from deckodds.commands.damage.question import Preset
from deckodds.rules import loader

ONE_TO_SEVEN = [1, 2, 3, 4, 5, 6, 7]


def heads(at_least, flips):
    return Fraction(sum(comb(flips, n) for n in range(at_least, flips + 1)), 2**flips)


def dies(result):
    return {row["target"]: row["dies"].exact for row in result.tables["targets"]}


def assumed(result):
    return {assumption.key: assumption.value for assumption in result.assumptions}


def test_a_lone_minion_is_a_run_of_coin_flips(run):
    assert damage(12, minions=[6], hero=30).answer.exact == heads(6, 12) == Fraction(1255, 2048)
    assert run("damage", 12, "--minions", "5s", "--hero", 30, "--json").json["answer"]["exact"] == (
        "1255/2048"
    )


@pytest.mark.parametrize("hits", [300, 1000])
def test_long_volleys_are_exact(hits):
    result = damage(hits, minions=hits // 2, hero=5000)
    assert result.answer.exact == heads(hits // 2, hits)
    assert result.tables["by_hits"][-2]["chance"].exact == heads(
        hits // 2, result.tables["by_hits"][-2]["hits"]
    )
    assert len(result.tables["by_hits"]) <= 40
    assert pickle.loads(pickle.dumps(result)) == result
    assert type(result.answer.exact.numerator) is int


def test_thirty_missiles_agree_with_icepool():
    # From `python benchmarks/peers.py missiles-30`.
    assert damage(30, minions=ONE_TO_SEVEN, hero=30).answer.exact == Fraction(
        4844617314460551409055029234047151807565910678228487337813,
        182726893881130612120031141996512583614464000000000000000000,
    )


def test_a_full_board_is_exact_and_symmetric():
    board = {"minions": ONE_TO_SEVEN, "friendly": ONE_TO_SEVEN[::-1], "hero": 7, "me": 7}
    result = damage(20, want="m2", exact=True, **board)
    chances = dies(result)
    assert all(chances[f"m{n}"] == chances[f"f{8 - n}"] for n in ONE_TO_SEVEN)
    assert chances["hero"] == chances["me"] == chances["m7"] > 0
    assert result.answer.exact == chances["m2"]
    assert result.figures["mean_kills"].exact == sum(chances[f"m{n}"] for n in ONE_TO_SEVEN)


def test_sixteen_equal_targets_share_the_deaths():
    result = damage(5, minions=[1] * 7, friendly=[1] * 7, hero=1, me=1)
    assert set(dies(result).values()) == {Fraction(5, 16)}
    assert {row["kills"]: row["chance"].exact for row in result.tables["kills"]} == {
        n: Fraction(comb(7, n) * comb(9, 5 - n), comb(16, 5)) for n in range(6)
    }


def test_hits_past_the_last_death_are_lost():
    result = damage(1000, minions="2,3", hero=4)
    assert [row["hits"] for row in result.tables["by_hits"]] == [*range(1, 10), 1000]
    assert result.answer.exact == result.figures["lethal"].exact == 1


def test_a_dead_hero_changes_the_minions_odds_but_not_lethal():
    skipped, hit = (damage(2, minions=1, hero=1, hit_dead_hero=rule) for rule in (False, True))
    assert dies(skipped) == {"m1": 1, "hero": 1}
    assert dies(hit) == {"m1": Fraction(3, 4), "hero": 1}


def test_with_no_minions_the_goal_is_lethal():
    assert damage(3, hero=2, me=30).answer.exact == heads(2, 3)


def test_the_fewest_hits():
    fewest = next(hits for hits in range(99) if heads(6, hits) >= Fraction(9, 10))
    alone = damage(minions=6, hero=30, chance="90%")
    assert (alone.answer.exact, alone.figures["chance"].exact) == (fewest, heads(6, fewest))
    beside = damage(12, minions=6, hero=30, chance=0.9)
    assert (beside.answer.exact, beside.figures["fewest_hits"].exact) == (heads(6, 12), fewest)
    assert beside.tables["by_hits"][-1]["hits"] == fewest


def test_a_chance_out_of_reach():
    with pytest.raises(InputError, match=r"no number of hits gives.*50.00%, with 1 hit"):
        damage(minions="1,1", want="m1 and no m2", chance="60%")
    with pytest.raises(LimitError, match=r"up to 1,000.*>99.99%, with 1,000 hits"):
        damage(minions="1", hero="30i", chance="100%")
    result = damage(3, minions="1i", hero=30, chance="1%")
    assert result.answer.exact == 0
    assert "the best is 0%" in result.warnings[0]


def test_past_the_budget_it_simulates_or_refuses():
    question = {"minions": [6, "1i"], "hero": 30, "want": "m1", "budget": 1e-6}
    result = damage(100, **question)
    assert result.answer.method == result.figures["mean_kills"].method == "simulated"
    assert "simulated" in result.warnings[0]
    assert dies(result)["m2"] == 0
    with pytest.raises(LimitError, match="budget"):
        damage(100, exact=True, **question)


def test_the_fewest_hits_can_be_simulated():
    # 17 flips give 6 heads with 92.8%, and 16 with 89.5%.
    result = damage(minions=6, hero=30, chance="91%", budget=1e-6)
    found = result.answer
    assert result.figures["chance"] == result.figures["clear"]
    assert (found.method, found.low, found.value, found.high) == ("simulated", 17, 17, 17)


def test_a_sure_wipe_is_exact_even_past_the_budget():
    result = damage(9, minions="1,2", hero=3, budget=1e-6)
    assert result.answer.exact == result.figures["lethal"].exact == 1
    assert result.tables["by_hits"][3]["chance"].method == "simulated"


@pytest.mark.parametrize(
    ("preset", "flags", "same"),
    [
        ("Arcane Missiles", {"spell_damage": 2}, {"hits": 5, "hero": 30}),
        ("avenging-wrath", {"hero": 3, "friendly": 1, "me": 2}, {"hits": 8, "hero": 3}),
        ("C’Thun", {"hits": 6, "spell_damage": 2, "armor": 1}, {"hits": 6, "hero": 30, "armor": 1}),
        ("greater-arcane-missiles", {"spell_damage": 1}, {"hits": 3, "each": 4, "hero": 30}),
        ("mad-bomber", {"friendly": 1}, {"hits": 3, "friendly": 1, "hero": 30, "me": 30}),
        ("volcano", {"friendly": 12, "hero": 30}, {"hits": 15, "friendly": 12}),
    ],
)
def test_a_preset_is_its_flags(preset, flags, same):
    assert damage(preset=preset, minions="2,4", **flags).tables == (
        damage(minions="2,4", **same).tables
    )


def test_a_preset_says_whom_it_adds_and_leaves_out():
    result = damage(3, preset="cthun", minions=1, friendly="2,2", spell_damage=1)
    assert (assumed(result)["hero"], assumed(result)["not_hit"]) == (30, ("f1", "f2"))
    assert result.warnings == ("Spell Damage does nothing for C'Thun.",)


@pytest.mark.parametrize("name", loader.shipped("missile"))
def test_shipped_presets_are_valid_and_documented(name):
    path = Path(deckodds.__file__).parent / "rules" / "missiles" / f"{name}.toml"
    preset = loader.load(Preset, "missile", path, files=True)
    assert preset.sources
    assert damage(1, preset=tomllib.loads(path.read_text())["name"], minions=1).answer.exact > 0
    row = f"| `{name}` | {preset.hits or 'its Attack'} | {preset.each} | {preset.targets} |"
    assert row in (Path(__file__).parents[2] / "docs" / "damage.md").read_text()


def test_a_preset_of_ones_own(tmp_path):
    path = tmp_path / "tonk.toml"
    path.write_text('format = 1\nname = "Tonk"\nhits = 4\neach = 2\ntargets = "enemies"\n')
    assert damage(preset=path, minions=3).answer.exact == heads(2, 4)
    [refused] = deckodds.batch([{"command": "damage", "preset": str(path), "minions": [3]}])
    assert "cannot be given as a file" in str(refused)
    path.write_text(path.read_text().replace("each = 2", "each = 0"))
    with pytest.raises(InputError, match=r"tonk.toml: each must be 1 or more"):
        damage(preset=path, minions=3)


def test_boards_that_are_likely_slips_get_a_warning():
    assert "--me" in damage(3, minions=1, hero=30, friendly=2).warnings[0]
    assert "fails whoever dies" in damage(3, minions="1,2", want="3 minions").warnings[0]


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        ("3 --minions 1,-2", 2, "m2 has a negative health"),
        ("3 --minions 1 --hero -30", 2, "hero has a negative health"),
        ("3 --friendly 0 --hero 30", 2, "f1 has no health"),
        ("3", 2, "the board is empty"),
        ("3 --minions '' --preset cthun", 2, "the board is empty"),
        ("3 --minions 3/2", 2, '"3/2" is not a health'),
        ("3 --minions 1,1,1,1,1,1,1,1", 2, "at most 7 minions"),
        ("3 --hero 30,5", 2, "--hero takes one health"),
        ("3 --minions 1 --armor 2", 2, "add --hero"),
        ("3 --hero 1 --armor -2", 2, "--armor takes a whole number from 0"),
        ("3 --hero 1 --each 0", 2, "--each takes a whole number from 1"),
        ("3 --friendly 1", 2, "no enemy to kill"),
        ("--minions 1", 2, "needs a number of hits"),
        ("--minions 1 --preset cthun", 2, "C'Thun needs a number of hits"),
        ("--minions 1 --preset vulcano", 2, 'closest match: "volcano"'),
        ("--hero 3 --preset volcano", 2, "Volcano can hit nobody"),
        ("--minions 1 --preset volcano --want hero", 2, "Volcano does not hit the enemy hero"),
        ("3 --minions 1,2 --want m5", 2, 'no target called "m5"'),
        ("3 --minions 1 --want 'no friendly'", 2, "add --friendly"),
        ("3 --hero 1 --want clear", 2, "no enemy minion"),
        ("3 --minions 1 --want cost:2", 2, 'no target called "cost:2"'),
        ("3 --minions 1 --want '2 clear'", 2, "cannot be counted"),
        ("3 --minions 1 --want 'clear + m1'", 2, "cannot be counted"),
        ("3 --minions 1 --want 'm1 by turn 2'", 2, "no turns"),
        ("3 --minions 1 --want 'm1 in deck'", 2, "only the dead"),
        ("3 --minions 1 --chance 90", 2, "write 90%"),
        ("1000 --minions 1 --spell-damage 1", 3, "at most 1,000 hits"),
        (f"3 --minions {'9' * 31}", 3, "at most 30 digits"),
    ],
)
def test_mistakes_name_their_cause(run, arguments, code, cause):
    ran = run("damage", *shlex.split(arguments))
    assert (ran.code, ran.out) == (code, "")
    assert cause in ran.err


@pytest.mark.parametrize("minions", [[1.5], [True], {1: 2}, [[1, 2]], [10**5000], [None]], ids=type)
def test_python_values_that_are_no_health(minions):
    with pytest.raises(InputError, match="health"):
        damage(3, minions=minions)
