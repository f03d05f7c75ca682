"""`deckodds tune`: what is varied, what is claimed, and how a long search behaves."""

import multiprocessing
import subprocess
import sys
from fractions import Fraction
from math import comb

import pytest

import deckodds
from deckodds.commands import registry
from deckodds.commands.command import Context
from deckodds.commands.tune import search
from deckodds.commands.tune.request import COMMAND
from deckodds.report.chart import sheet_spec


def between(low, high, copies, size, seen):
    hands = sum(comb(copies, k) * comb(size - copies, seen - k) for k in range(low, high + 1))
    return Fraction(hands, comb(size, seen))


def assumed(result):
    return {each.key: each for each in result.assumptions}


def by_copies(result):
    return {row["copies"]: row["chance"].exact for row in result.tables["by_copies"]}


def answer(context, *arguments, **flags):
    return registry.answer(COMMAND, COMMAND.request(*arguments, **flags), context)


def test_the_fewest_copies_for_a_chance(run):
    found = run("tune", "4 two", "two", "--size", 30, "--game", "vs", "--turn", "1-2",
                "--vary", "two=1-12", "--chance", "80%", "--json").json  # fmt: skip
    assert between(1, 8, 4, 30, 8) < Fraction(4, 5) <= between(1, 8, 5, 30, 8)
    assert (found["answer"]["exact"], found["answer"]["quantity"]) == ("5", "count")
    assert found["figures"]["chance"]["exact"] == str(between(1, 8, 5, 30, 8))
    assert found["figures"]["current"]["exact"] == str(between(1, 8, 4, 30, 8))


def test_a_chance_out_of_reach_gives_the_best_there_is():
    result = deckodds.tune("20 land", "2 to 4 land", size=60, seen=7, vary="land=15-35", chance=0.9)
    best, copies = max((between(2, 4, n, 60, 7), n) for n in range(15, 36))
    assert (result.answer.quantity, result.answer.exact) == ("chance", best)
    assert assumed(result)["reached"].value is False
    assert f"reaches 90%: the best is {result.answer}, with {copies} land" in result.warnings[0]


def test_counts_that_do_not_fit_are_skipped_and_a_tie_keeps_the_deck():
    result = deckodds.tune("14 A, 4 B, 2 C", "A or B", seen=19, vary="A=0-100")
    assert list(by_copies(result)) == list(range(17))
    assert assumed(result)["room"].value == 16
    assert result.answer.label.endswith("with 14 A")


@pytest.mark.parametrize(
    ("deck", "goal", "vary", "more"),
    [
        ("0 Flare, 30 Wolf", "Flare", "Flare", {}),
        ("30 Wolf", "Flare", "Flare", {}),
        ("30 (1) Wolf", "cost:2", "(2) Flare", {}),
        ("30 Wolf", "answer", "Flare", {"tag": "answer=Flare"}),
        ("Deck\n30 Wolf\n\nSideboard\n2 Bright Flare", "Bright Flare", "Flare", {}),
        ("1 A, 2 B, 27 Wolf", "pair", "pair", {"tag": "pair=A, B"}),
        ("1 (2) A, 2 (2) B, 27 (1) Wolf", "cost:2", "cost:2", {}),
        ("2 Forest, 1 Island, 27 Wolf", "land", "land", {}),
    ],
)
def test_what_may_be_varied(deck, goal, vary, more):
    result = deckodds.tune(deck, goal, seen=7, vary=f"{vary}=0-5", **more)
    assert by_copies(result) == {n: between(1, 7, n, 30, 7) for n in range(6)}


def test_a_tag_keeps_its_proportions_and_shows_them_where_they_matter():
    result = deckodds.tune("4 A, 2 B", "A and B", size=20, seen=2, tag="t=A, B", vary="t=3-9")
    rows = {row["copies"]: row for row in result.tables["by_copies"]}
    assert [rows[n]["cards"] for n in (3, 6, 9)] == ["2 A, 1 B", "4 A, 2 B", "6 A, 3 B"]
    assert rows[9]["chance"].exact == Fraction(6 * 3, comb(20, 2))


def test_against_a_tag_leaves_out_the_varied_card():
    options = {"size": 20, "seen": 2, "tag": "t=A, B", "against": "t"}
    result = deckodds.tune("4 A, 2 B", "A and B", vary="A=0-9", **options)
    assert by_copies(result) == {n: Fraction(n * (6 - n), comb(20, 2)) for n in range(7)}


def test_mid_game_the_cards_named_stay_in_the_deck():
    result = deckodds.tune("2 A, 1 Wolf, 17 Ox", "3 A", hand="2 A, Wolf", draws=1, vary="A=0-30")
    assert by_copies(result) == {n: Fraction(n - 2, 17) for n in range(2, 20)}
    assert assumed(result)["skipped"].value == 2


def test_a_deck_with_no_basic_yet():
    result = deckodds.tune("0 basic", "2 basic", game="pokemon", turn=0, vary="basic=0-4")
    wanted = {n: between(2, 7, n, 60, 7) / between(1, 7, n, 60, 7) for n in range(1, 5)}
    assert by_copies(result) == wanted
    assert "current" not in result.figures


def test_a_study_gives_the_goal_and_the_range(tmp_path):
    study = tmp_path / "study.toml"
    study.write_text(
        'format = 1\ndeck = "2 A"\nsize = 30\nseen = 5\nvary = ["A=1-3"]\n[goals]\npair = "2 A"\n'
    )
    assert deckodds.tune(study).answer.exact == between(2, 3, 3, 30, 5)


def test_with_nothing_to_cut_only_one_fewer_is_ranked():
    result = deckodds.tune("12 A, 8 B", "A and B", seen=2)
    rows = [(r["card"], r["one_more"], r["with_one_fewer"].exact) for r in result.tables["by_card"]]
    assert rows == [("B", None, Fraction(12 * 7, 190)), ("A", None, Fraction(11 * 8, 190))]
    assert "--against" in result.warnings[-1]


def test_a_simulated_best_is_not_proven_and_is_run_again():
    asked = {"size": 30, "seen": 7, "vary": "A=2-6", "simulate": 4000, "seed": 1}
    result = deckodds.tune("2 A", "A", **asked)
    assert result.answer.low < between(1, 7, 6, 30, 7) < result.answer.high
    assert result.answer.value != result.tables["by_copies"][-1]["chance"].value
    assert assumed(result)["proven"].value is False
    count = deckodds.tune("2 A", "A", chance="62%", **asked).answer
    assert (count.value, count.exact, count.method) == (4, None, "simulated")


def test_past_the_budget_a_best_policy_gives_bounds_or_is_refused():
    asked = {"game": "magic", "turn": 4, "mulligan": "best", "vary": "A=3-4", "budget": 0.001}
    deck, goal = "4 A, 4 B, 4 C, 24 land", "A and B and C and 3 land"
    result = deckodds.tune(deck, goal, **asked)
    assert (result.answer.bound, assumed(result)["proven"].value) == ("lower", False)
    with pytest.raises(deckodds.LimitError, match="budget"):
        deckodds.tune(deck, goal, exact=True, **asked)


FIVE = {"size": 40, "seen": 5, "vary": [f"{name}=0-40" for name in "ABCDE"]}
FIVE_CARDS = ("1 A, 2 B, 3 C, 4 D, 5 E", "A and B and C and D and E")


def test_too_many_splits_are_climbed():
    result = deckodds.tune(*FIVE_CARDS, **FIVE, budget=0.03)
    # The product of five counts with a fixed sum is largest when they are equal.
    assert result.answer.exact == Fraction(8**5, comb(40, 5))
    assert (result.answer.bound, assumed(result)["proven"].value) == ("lower", False)
    assert f"of {comb(45, 5):,} splits" in result.warnings[0]


def test_the_fewest_from_a_search_cut_short_is_an_upper_bound():
    found = deckodds.tune(*FIVE_CARDS, **FIVE, budget=0.01, chance="1%")
    assert found.answer.bound == "upper"
    assert found.figures["chance"].exact >= Fraction(1, 100)


def test_ctrl_c_keeps_what_was_found():
    reports = []

    def progress(done, total):
        reports.append(done / total)
        if len(reports) == 30:
            raise KeyboardInterrupt

    result = answer(Context(progress=progress), *FIVE_CARDS, **FIVE)
    assert reports == sorted(reports)
    assert "Only 30 of" in result.warnings[0]
    assert "stopped" in result.warnings[0]


def test_processes_change_nothing_and_none_is_left(monkeypatch):
    pools = []
    monkeypatch.setattr(search, "_LONG", 0)
    monkeypatch.setattr(search, "cores", lambda: pools.append(1) or 2)
    before = multiprocessing.active_children()
    alone = answer(Context(files=False), *FIVE_CARDS, **FIVE, budget=0.01)
    assert not pools
    assert answer(Context(progress=lambda *_: None), *FIVE_CARDS, **FIVE, budget=0.01) == alone
    assert pools
    assert multiprocessing.active_children() == before


def test_a_script_with_no_main_guard_runs_once(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import deckodds\n"
        "from deckodds.commands.tune import search\n"
        "search._LONG, search.cores = 0, lambda: 2\n"
        "print('started', flush=True)\n"
        "print(deckodds.tune('1 A', 'A', size=20, seen=1, vary='A=1-5').answer.exact)\n"
    )
    ran = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    assert (ran.stdout, ran.stderr) == ("started\n1/4\n", "")


@pytest.mark.parametrize("vary", [None, "A=1-5", ["A=1-5", "B=1-5"]])
def test_each_form_draws_its_table(vary):
    result = deckodds.tune("2 A, 2 B", "A and B", size=20, seen=5, vary=vary)
    chart = result.charts[0]
    drawn = [value["y"] for value in sheet_spec(result)["data"]["values"]]
    assert drawn == [row[key].value for key in chart.y for row in result.tables[chart.table]]


@pytest.mark.parametrize(
    ("flags", "code", "message"),
    [
        (["--vary", "Buzard=1-4"], 2, 'closest match: "Buzzard"'),
        (["--vary", "two", "--tag", "two=Buzzard, Wolf"], 2, "needs the counts to try"),
        (["--vary", "size"], 2, "the size is varied once"),
        (["--vary", "size=1-1"], 2, "no size fits"),
        (["--vary", "Buzzard", "--slots", "2"], 2, "two or more cards"),
        (["--vary", "Buzzard", "--vary", "Wolf=0-2", "--slots", "5"], 2, "never 5"),
        (["--vary", "Buzzard", "--vary", "size=30-31", "--chance", "5%"], 2, "not both"),
        (["--both-seats", "--second"], 2, "exclude each other"),
        (["--vary", "Buzzard=4-1"], 2, "the fewest and the most"),
        (["--vary", "2 Buzzard=1-4"], 2, "no count before it"),
        (["--vary", "Buzzard=31-40"], 2, "no count fits"),
        (["--vary", "other=1-4"], 2, "what makes room"),
        (["--vary", "Buzzard=1-2", "--vary", "buzzards=3"], 2, "varied twice"),
        (["--vary", "Buzzard=1-2", "--against", "Buzzard"], 2, "cannot also make room"),
        (["--vary", "Buzzard=1-2", "--against", "Wlf"], 2, 'closest match: "Wolf"'),
        (["--chance", "90%"], 2, "needs a card to vary"),
        (["--vary", "Buzzard=1-2", "--chance", "90"], 2, "write 90%"),
        (["--vary", "Buzzard=1-2", "--given", "Wolf", "--mulligan", "best"], 2, "fixed policy"),
        (["--vary", "Buzzard=0-99999999"], 3, "spans at most"),
        (["--vary", "Buzzard=1-2", "--simulate", "100000000"], 3, "lower --simulate"),
        (["--vary", "Buzzard=1"] * 41, 3, "at most 40"),
    ],
)
def test_bad_input(flags, code, message, run):
    ran = run("tune", "2 Buzzard, 2 Wolf", "Buzzard", "--game", "hearthstone", *flags)
    assert ran.code == code
    assert message in ran.err


def test_past_the_budget_every_count_gets_its_share_of_trials():
    deck, goal = (
        "6 A, 6 B, 6 C, 6 D, 6 E, 24 land",
        "2 different (A + B + C + D + E) by turn 1 and A and 4 land",
    )
    asked = {"game": "magic", "turn": 9, "mulligan": "lands", "vary": "A=4-6"}
    simulated, exact = (deckodds.tune(deck, goal, budget=b, **asked) for b in (0.002, 1))
    assert "simulated" in simulated.warnings[0]
    for row, truth in zip(*(r.tables["by_copies"] for r in (simulated, exact)), strict=True):
        assert row["chance"].trials
        assert row["chance"].value == pytest.approx(truth["chance"].value, abs=0.03)


def test_castable_with_a_land_that_is_new_to_the_deck():
    asked = {"size": 20, "seen": 2, "makes": "Dual=WU", "against": "Island"}
    result = deckodds.tune("4 Plains, 4 Island", "castable {W}{U}", vary="Dual=0-4", **asked)
    # Any two of the 8 lands will do, but for two Plains or two Islands.
    pairs = {n: comb(8, 2) - comb(4, 2) - comb(4 - n, 2) for n in range(5)}
    assert by_copies(result) == {n: Fraction(ways, comb(20, 2)) for n, ways in pairs.items()}


def test_a_best_among_upper_bounds_is_not_proven():
    asked = {"game": "magic", "turn": 3, "makes": "Temple=WU", "tapped": "Temple"}
    deck, goal = "8 Plains, 8 Island, 4 Temple", "castable {1}{W}{U}"
    result = deckodds.tune(deck, goal, vary="Temple=2-6", **asked)
    assert (result.answer.bound, assumed(result)["proven"].value) == ("upper", False)
    assert (
        deckodds.tune(deck, goal, vary="Temple=2-6", chance="55%", **asked).answer.bound == "lower"
    )


def test_the_largest_deck_that_reaches_a_chance():
    found = deckodds.tune("12 A", "A", game="yugioh", turn=0, vary="size=38-45", chance="83%")
    chances = {size: between(1, 5, 12, size, 5) for size in range(38, 46)}
    assert {row["size"]: row["chance"].exact for row in found.tables["by_size"]} == chances
    assert found.answer.exact == max(size for size in chances if chances[size] >= 0.83)
    assert found.warnings == ("Yu-Gi-Oh! has no usual deck of 38 or 39 cards.",)


def test_advice_keeps_to_the_limit_on_copies():
    found = deckodds.tune("2 Axe, 1 Bow", "2 Axe or 3 Bow", game="hearthstone", turn=5)
    assert "Axe" not in found.answer.label
    assert found.answer.exact == between(2, 2, 2, 30, 8)
    legal = {row["card"]: row["may_add"] for row in found.tables["by_card"]}
    assert legal == {"Axe": False, "Bow": True}


@pytest.mark.parametrize(
    ("deck", "game", "size", "warned"),
    [
        ("2 Axe", "hearthstone", 30, True),
        ("4 Bolt", "magic", 60, True),
        ("4 Bolt", "magic", 40, False),
        ("4 Island", "magic", 60, False),
        ("1 land", "commander", 99, False),
        ("5 Rats", "magic", 60, False),
    ],
)
def test_a_range_past_the_limit_is_answered_with_a_warning(deck, game, size, warned):
    name = deck.split()[1]
    found = deckodds.tune(deck, name, game=game, size=size, seen=7, vary={name: "1-6"})
    assert found.answer.exact == between(1, 6, 6, size, 7)
    assert any("allows only" in warning for warning in found.warnings) == warned


def test_both_seats_choose_by_their_mean():
    found = deckodds.tune(
        "9 A", "exactly 1 A", game="hearthstone", turn=0, vary="A=1-20", both_seats=True
    )
    means = [(between(1, 1, n, 30, 3) + between(1, 1, n, 30, 4)) / 2 for n in range(1, 21)]
    assert [row["chance"].exact for row in found.tables["by_copies"]] == means
    best = means.index(max(means)) + 1
    assert found.answer.exact == max(means)
    assert found.figures["second"].exact == between(1, 1, best, 30, 4)


def test_a_simulated_count_at_the_start_of_its_range_is_no_lower_bound():
    # Three copies would do: 3 in 10 is over 20%.
    found = deckodds.tune("5 A", "A", size=10, seen=1, vary="A=5-6", chance="20%", simulate=500)
    assert (found.answer.value, found.answer.method, found.answer.bound) == (5, "simulated", None)
