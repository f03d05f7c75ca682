"""`deckodds ladder`: published figures, derived ones, ranks, users' files and bad input."""

import math
import pickle
import re
from fractions import Fraction
from pathlib import Path

import pytest

import deckodds
from deckodds.commands import registry
from deckodds.commands.command import Context
from deckodds.commands.ladder.request import COMMAND
from deckodds.core.errors import InputError
from deckodds.rules import loader
from deckodds.rules.ladder import Ladder, League, find_rank, load_ladder

ladder = registry.function(COMMAND)
MANUAL = (Path(__file__).parents[2] / "docs" / "ladder.md").read_text(encoding="utf-8")
OLD, NEW = "hearthstone-2014", "hearthstone-2020"
OWN = 'format = 1\nname = "Club"\ntop = "Master"\n[[leagues]]\nname = "Class"\nstars = 3\n'

# Mean games at win rates of 50% to 70%, computed apart from deckodds.
EXPECTED = [
    (OLD, {"start": "rank 20", "finish": "rank 5"}, (444.3, 223.1, 146.0, 106.9, 83.3)),
    (OLD, {"start": "rank 20"}, (1369.3, 450.3, 266.6, 188.3, 144.6)),
    (NEW, {"start": "diamond 5"}, (272.0, 116.8, 70.0, 49.4, 38.1)),
    (NEW, {}, (1034.6, 569.8, 379.6, 279.4, 218.1)),
    (NEW, {"bonus": 10}, (324.9, 160.1, 106.3, 80.3, 64.7)),
    (NEW, {"bonus": 11}, (70.0, 57.4, 48.3, 41.4, 36.0)),
]
# Means of 10,000 simulated players, from rank 20 to 5 and on to Legend:
# reddit.com/r/hearthstone/comments/2gkz9n
PUBLISHED = {
    45: (2743, 114416),
    48: (708, 3066),
    50: (444, 929),
    52: (318, 447),
    55: (223, 227),
    58: (169, 149),
    60: (147, 120),
    65: (108, 82),
    70: (83, 62),
    75: (67, 49),
}


def means(system, rates, **flags):
    table = ladder(system=system, win_rate=rates, **flags).tables["by_win_rate"]
    return {row["win_rate"].exact * 100: row["mean_games"].value for row in table}


def own(tmp_path, text):
    (tmp_path / "club.toml").write_text(text + "\n")
    return tmp_path / "club.toml"


@pytest.mark.parametrize(("system", "flags", "wanted"), EXPECTED)
def test_games_to_legend(system, flags, wanted):
    found = means(system, "50%-70%", **flags)
    assert [found[rate] for rate in range(50, 71, 5)] == pytest.approx(wanted, abs=0.0501)


def test_the_published_simulations_of_2014():
    to_five, to_legend = (
        means(OLD, "45%-60%", start=20, finish=end) | means(OLD, "65%-75%", start=20, finish=end)
        for end in (5, "legend")
    )
    for rate, wanted in PUBLISHED.items():
        found = to_five[rate], to_legend[rate] - to_five[rate]
        # Their standard error is up to 1%.
        assert found == pytest.approx(wanted, rel=0.025), rate


def test_a_published_figure_for_mtg_arena(tmp_path):
    """Gold's 24 steps at 55% with no protection, in Karsten's expected_games_to_mythic.py."""
    text = "full_bar_promotes = true\n" + OWN.replace("stars = 3", "stars = 6\nranks = [4, 1]")
    answer = ladder(system=own(tmp_path, text), win_rate="55%").answer
    assert answer.value == pytest.approx(195.364, abs=0.0005)


def test_sixteen_stars_over_a_floor():
    """A fair walk takes n(n+1) games to rise n, and only a clean sweep takes n."""
    result = ladder(system="hearthstone", win_rate="1/2", start="d5", within=16, minutes=7.5)
    assert result.answer.exact == Fraction(1, 2**16)
    assert result.figures["mean_games"].exact == 16 * 17
    assert result.figures["mean_hours"].exact == 34
    needed = result.figures["win_rate_needed"]
    assert abs(needed.value - 0.5 ** (1 / 16)) <= needed.error < 1e-4
    too_few = ladder(system="hearthstone", win_rate="1/2", start="d5", within=15)
    assert too_few.answer.exact == 0
    assert "win_rate_needed" not in too_few.figures
    assert "16 games" in too_few.warnings[0]


def test_a_median_on_the_very_edge():
    """One win finishes, so the first game gives exactly an even chance."""
    figures = ladder(system=OLD, win_rate="1/2", stars=2, finish=24).figures
    keys = "percentile_10", "median_games", "percentile_90"
    assert [figures[key].exact for key in keys] == [1, 1, 4]


@pytest.mark.parametrize("rate", ["30%", "10%"])
def test_an_astronomical_climb_is_one_long_wait(rate):
    result = ladder(system=OLD, win_rate=rate)
    for key, share in (("percentile_10", 0.1), ("median_games", 0.5), ("percentile_90", 0.9)):
        figure = result.figures[key]
        assert abs(figure.value + math.log(1 - share) * result.answer.value) < figure.error
        assert figure.error < figure.value / 1000


def test_a_lucky_few_finish_before_the_long_wait():
    figures = ladder(system=OLD, win_rate="30%", start=1, stars=5).figures
    assert figures["percentile_10"].exact == 1
    assert figures["median_games"].value > 1e19


def test_a_chance_is_never_0_or_1_unless_it_is_certain():
    for rate in ("1/100000000000000000000", "90%"):
        answer = ladder(
            system="mtg-arena-limited", win_rate=rate, start="diamond", within=10**6
        ).answer
        assert answer.method == "numeric"
        assert 0 < answer.value < 1
    assert ladder(system=OLD, win_rate="100%", start=1, within=10**6).answer.exact == 1


def test_what_is_too_long_is_left_out_and_said(run, tmp_path):
    path = own(tmp_path, OWN + "ranks = [500, 1]\nstreak = 3")
    data = run("ladder", "--system", path, "--win-rate", "0.01%", "--minutes", 5, "--json").json
    assert data["answer"]["value"] > 1e308
    assert "median_games" not in data["figures"]
    assert "the median" in data["warnings"][0]
    short = ladder(system=NEW, win_rate="30%", budget=0.004)
    assert short.answer.value == pytest.approx(ladder(system=NEW, win_rate="30%").answer.value)
    assert "--budget 0.04" in short.warnings[0]


@pytest.mark.parametrize(
    ("system", "flags", "formula"),
    [
        (OLD, {}, "p^3 + 2p - 1"),
        (OLD, {"start": 5}, "2p - 1"),
        (OLD, {"finish": 20}, "p^3 + p"),
        (NEW, {"bonus": 10}, "10p^3 + 11p - 1"),
        ("mtg-arena-constructed", {}, "3p - 1"),
    ],
)
def test_stars_a_game(system, flags, formula):
    result = ladder(system=system, win_rate="3/5", per_game=True, formula=True, **flags)
    assert f"{result.answer.label}: {formula}" in result.notes["formula"].text.splitlines()
    python = re.sub(r"(\d)p", r"\1*p", formula).replace("^", "**")
    assert result.answer.exact == eval(python, {"p": Fraction(3, 5)})


def test_stars_a_game_are_the_pace_of_a_long_climb(tmp_path):
    path = own(tmp_path, OWN + "ranks = [200, 1]\nwin = 2\nloss = 3\nstreak = 4")
    far, near = (means(path, "70%-70%", finish=n)[70] for n in (1, 101))
    pace = ladder(system=path, win_rate="70%", per_game=True)
    assert pace.answer.value == pytest.approx(300 / (far - near), rel=1e-6)
    even = pace.figures["break_even"].value
    assert 2 * (even + even**4) - 3 * (1 - even) == pytest.approx(0, abs=1e-10)


@pytest.mark.parametrize(
    ("system", "name", "ways"),
    [
        (OLD, "Rank 20", ["rank 20", "20", 20, "R20", " RANK  20 "]),
        (NEW, "Diamond 5", ["diamond 5", "d5", "Diamond5", "dia-5", "diamond rank 5"]),
        (NEW, "Platinum 10", ["plat", "Platinum", "p10"]),
        (NEW, "Legend", ["legend", "leg", "Legend rank"]),
        ("mtg-arena-limited", "Gold 4", ["Gold IV", "gold tier 4", "gold"]),
    ],
)
def test_ranks_as_players_say_them(system, name, ways):
    rules = load_ladder(system)
    assert {rules.names[find_rank(rules, way, "--start")] for way in ways} == {name}


def test_a_bare_name_is_shown_as_the_dated_one():
    result = ladder(system="Hearthstone", win_rate="60%", start="d1")
    assert result.assumptions[0][:2] == ("system", NEW)
    assert sum(a.key == "unconfirmed" for a in result.assumptions) == 4
    assert pickle.loads(pickle.dumps(result)) == result


@pytest.mark.parametrize("name", loader.shipped("ladder"))
def test_a_shipped_file_is_sound_and_in_the_manual(name):
    rules = load_ladder(name)
    assert load_ladder(Path(loader.__file__).parent / "ladders" / f"{name}.toml") == rules
    assert rules.sources
    assert [text for text in (f"`{name}`", *rules.unconfirmed) if text not in MANUAL] == []


def test_the_manual_explains_every_setting_and_its_file_works(tmp_path):
    settings = [*Ladder.__dataclass_fields__, *League.__dataclass_fields__]
    assert [name for name in settings if f"`{name}`" not in MANUAL] == []
    text = re.search(r"```toml\n(.*?)```", MANUAL, re.S)[1]
    (tmp_path / "mine.toml").write_text(text, encoding="utf-16", newline="\r\n")
    # 48 steps at 2 a match.
    assert ladder(system=tmp_path / "mine.toml", win_rate=1).answer.exact == 24


def test_a_stranger_cannot_name_a_file(tmp_path):
    request = COMMAND.request(system=str(own(tmp_path, OWN)), win_rate="50%")
    with pytest.raises(InputError, match="cannot be given as a file"):
        registry.answer(COMMAND, request, Context(files=False))


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (OWN + "streaks = 3", 'closest match: "streak"'),
        (OWN + "protection = 3", 'unknown setting "protection"'),
        (OWN + "ranks = [3, 2, 1]", "two numbers"),
        (OWN + "ranks = [3, 1]\nfloors = [5]", "floor 5"),
        (OWN + 'floors = "yes"', "floors"),
        (OWN + "win = 0", "win in Class"),
        (OWN + "streak = 1", "streak in Class"),
        (OWN.replace("Master", "class"), "two ranks"),
        (OWN.replace("stars = 3", ""), "leagues.1.stars"),
        (OWN[: OWN.index("[[")] + "leagues = []", "stars of all"),
    ],
)
def test_a_faulty_ladder_file(run, tmp_path, text, says):
    ran = run("ladder", "--system", own(tmp_path, text), "--win-rate", "50%")
    assert ran.code == 2
    assert says in ran.err
    assert "club.toml" in ran.err


@pytest.mark.parametrize(
    ("flags", "code", "says"),
    [
        (["--system", "hearthstone-2021"], 2, "closest match"),
        (["--win-rate", "0"], 2, "Legend is never reached"),
        (["--win-rate", "101%"], 2, "above 100%"),
        (["--win-rate", "55"], 2, "55%"),
        (["--win-rate", "60%-50%"], 2, "backwards"),
        (["--start", "diamond 11"], 2, '"Diamond 10" to "Diamond 1"'),
        (["--start", "dimond 5"], 2, 'closest match: "diamond"'),
        (["--start", "rank 5"], 2, '"Bronze 5", "Silver 5"'),
        (["--finish", "mythic"], 2, "Bronze 10 to Diamond 1, then Legend"),
        (["--finish", ""], 2, "has no rank"),
        (["--start", "legend"], 2, "not above"),
        (["--start", "gold 1", "--finish", "gold 5"], 2, "not above"),
        (["--stars", "4"], 2, "0 to 3"),
        (["--system", "mtg-arena-limited", "--stars", "4"], 2, "0 to 3"),
        (["--streak", "-1"], 2, "negative"),
        (["--bonus", "12"], 2, "between 1 and 11"),
        (["--system", OLD, "--bonus", "2"], 2, "no star bonus"),
        (["--minutes", "nan"], 2, "--minutes"),
        (["--within", "-1"], 2, "negative"),
        (["--per-game", "--within", "9"], 2, "--per-game takes no"),
        (["--within", "1000001"], 3, "at most 1,000,000"),
        (["--budget", "0.0001"], 3, "--budget 0.001"),
    ],
)
def test_bad_input(run, flags, code, says):
    ran = run("ladder", "--system", "hearthstone", "--win-rate", "55%", *flags)
    assert ran.code == code
    assert says in ran.err


def test_a_bonus_that_has_run_out_by_the_start_gets_a_warning():
    """Nine floors up to Diamond 5 leave x2 of x11, and nothing of x10."""
    ask = {"system": "hearthstone", "win_rate": "55%", "start": "diamond 5"}
    assert deckodds.ladder(**ask, bonus=2).warnings == ()
    assert "give --bonus 1" in deckodds.ladder(**ask, bonus=10).warnings[0]
