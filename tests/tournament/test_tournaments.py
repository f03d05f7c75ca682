"""Known answers, advice, refusals, and the same question on every face."""

import json
from fractions import Fraction
from itertools import product
from math import comb
from random import Random

import pytest

import deckodds
from deckodds.core.budget import Budget
from deckodds.report.chart import chart_spec
from deckodds.tournament.draw_in import LastRounds, Rules
from deckodds.tournament.pairing import field_of

TWO_DECKS = "60%, 45%; 35%, 70%"
THREE_DECKS = "60%, 45%, 55%; 35%, 70%, 50%; 50%, 40%, 65%"
# An even field of 32 after four rounds.
ROUND_4 = "2 on 4-0, 8 on 3-1, 12 on 2-2, 8 on 1-3, 2 on 0-4"


def advice(result):
    return result.notes["advice"].text


def test_a_best_of_three():
    rate = Fraction(3, 5)
    assert deckodds.match(win_rate="60%").answer.exact == rate**2 * (3 - 2 * rate)


def test_a_field_of_64():
    """It ends with one 6-0, six 5-1 and fifteen 4-2, of whom one makes the cut."""
    p, q = Fraction(11, 20), Fraction(9, 20)
    result = deckodds.swiss(players=64, win_rate="55%")
    assert result.answer.exact == p**6 + 6 * p**5 * q + p**4 * q**2
    rows = [(row["players"].exact, row["status"]) for row in result.tables["by_record"]]
    assert rows[:4] == [(1, "safe"), (6, "safe"), (15, "bubble"), (20, "out")]


@pytest.mark.parametrize("players", [9, 23, 77, 117])
def test_an_even_player_has_a_fair_share_of_the_cut(players):
    assert deckodds.swiss(players=players).answer.exact == Fraction(8, players)


@pytest.mark.parametrize(
    "flags",
    [
        {"need": "6-3"},
        {"need": "5-2-2"},
        {"need": "X-3", "rounds": 9},
        {"need": "18 points", "rounds": 9},
        {"need": "x-3", "players": 256},
    ],
)
def test_day_two(flags):
    wins = sum(comb(9, won) * 11**won * 9 ** (9 - won) for won in range(6, 10))
    assert deckodds.swiss(win_rate="55%", **flags).answer.exact == Fraction(wins, 20**9)


def test_a_field_past_the_budget_is_simulated_or_refused():
    result = deckodds.swiss(players=9, rounds=3, top=4, budget=0.00001)
    assert result.answer.method == "simulated"
    assert result.answer.value == pytest.approx(4 / 9, abs=0.005)
    assert result.tables["by_record"][0]["status"] == "likely safe"
    assert "simulated" in result.warnings[0]
    with pytest.raises(deckodds.LimitError):
        deckodds.swiss(players=9, rounds=3, top=4, budget=0.00001, exact=True)


def test_a_lineup_past_the_budget_is_rounded_or_refused():
    exact, rounded = (deckodds.lineup(matchups=THREE_DECKS, budget=n) for n in (1, 0.00001))
    assert (exact.answer.method, rounded.answer.method) == ("exact", "numeric")
    assert rounded.answer.value == pytest.approx(exact.answer.value, abs=rounded.answer.error)
    with pytest.raises(deckodds.LimitError):
        deckodds.lineup(matchups=THREE_DECKS, budget=0.00001, exact=True)


def test_the_undefeated_are_in_whatever_happens():
    """At most two are on 13 or more from the top table, and four on 12 from below."""
    result = deckodds.swiss(standings=ROUND_4, record="4-0")
    assert (result.answer.exact, result.warnings) == (1, ())
    assert "whether you draw, win or lose" in advice(result)


def test_a_draw_that_only_the_first_tables_can_take():
    """Two such draws make eight on 10 points or more, and a third makes nine."""
    result = deckodds.swiss(standings=ROUND_4, record="3-1")
    assert result.answer.exact == 1
    assert result.figures["draw_unseen"].exact < 1
    assert "See who has drawn" in advice(result)
    assert "a draw could leave you in place 10" in result.warnings[0]


def test_only_tiebreakers_decide():
    """We both end on 10, behind the winner of the other table and ahead of its loser."""
    result = deckodds.swiss(standings="4 on 9 points, 4 on 0 points", me="9 points", top=2)
    assert result.answer.exact == Fraction(1, 2)
    assert "only tiebreakers decide" in advice(result)


@pytest.mark.parametrize("seed", range(20))
def test_the_worst_place_is_that_of_some_results(seed):
    pick = Random(seed)
    mine, theirs, *others = (pick.randint(6, 12) for _ in range(10))
    others.sort(reverse=True)
    everybody = [mine, theirs, *others]
    field = field_of({points: everybody.count(points) for points in everybody})
    last = LastRounds(field, 1, Rules(4, 3, 1), Fraction(1, 2), Budget())
    for drawn, me, opponent in ((True, mine + 1, theirs + 1), (False, mine, theirs + 3)):
        places = [
            1 + (opponent >= me) + sum(a + b >= me for a, b in zip(others, gains, strict=True))
            for results in product([(3, 0), (0, 3), (1, 1)], repeat=4)
            for gains in [sum(results, ())]
        ]
        assert last.worst_place(mine, theirs, drawn=drawn) == max(places)


def test_standings_that_stop_too_soon_are_doubted():
    standings = "2 on 12 points, 8 on 9 points"
    assert "paste more" in deckodds.swiss(standings=standings, me="9 points").warnings[0]
    with pytest.raises(deckodds.InputError, match="10 of the 32 players"):
        deckodds.swiss(standings=standings, me="9 points", players=32)


WINS = "2 on 4, 8 on 3, 12 on 2, 8 on 1, 2 on 0"


def test_wins_are_not_taken_for_points():
    with pytest.raises(deckodds.InputError, match="do not look like 3 points"):
        deckodds.swiss(standings=WINS, me="3 points")
    by_wins = deckodds.swiss(standings=WINS, me="3 points", scoring="1,0.5")
    by_record = deckodds.swiss(standings=ROUND_4, me="3-1")
    assert by_wins.figures["play"].exact == by_record.figures["play"].exact == Fraction(1, 2)


@pytest.mark.parametrize(
    ("command", "flags", "code", "message"),
    [
        ("match", {"best-of": 4, "win-rate": "55%"}, 2, "odd"),
        ("match", {"best-of": 53, "win-rate": "55%"}, 3, "at most 51"),
        ("match", {"win-rate": "120%"}, 2, "above 100%"),
        ("match", {"win-rate": "1,1,1,1"}, 2, "4 rates for a best of 3"),
        ("match", {"on-play": "55%"}, 2, "both --on-play and --on-draw"),
        ("swiss", {}, 2, "needs --players"),
        ("swiss", {"players": 32, "record": "6-0"}, 2, "only 5"),
        ("swiss", {"players": 3, "rounds": 3, "top": 1, "record": "0-3"}, 2, "nobody can be 0-3"),
        ("swiss", {"players": 6, "top": 8}, 2, "more than the 6 players"),
        ("swiss", {"players": 100_001}, 3, "at most 100,000"),
        ("swiss", {"players": 64, "rounds": 21}, 3, "at most 20"),
        ("swiss", {"players": 64, "me": "Ann"}, 2, "--me needs --standings"),
        ("swiss", {"need": "X-2"}, 2, "needs --rounds"),
        ("swiss", {"need": "X-6", "rounds": 5}, 2, "does not fit 5 rounds"),
        ("swiss", {"need": "6-3", "rounds": 15}, 2, "9 rounds, not of 15"),
        ("swiss", {"standings": ROUND_4}, 2, "which player you are"),
        ("swiss", {"standings": ROUND_4, "me": "9"}, 2, "a rank or points"),
        ("swiss", {"standings": ROUND_4, "me": "4-1"}, 2, "after 4"),
        ("swiss", {"standings": ROUND_4, "me": "3-1", "rounds": 8}, 3, "at most 2 rounds"),
        ("swiss", {"standings": "1 on 3, 10000 on 0", "me": "1-0"}, 3, "10,000 players"),
        ("swiss", {"standings": "nowhere.txt", "me": "Ann"}, 2, "no file"),
        ("lineup", {"matchups": "60%, 45%; 35%"}, 2, "row 2 has 1 rate"),
        ("lineup", {"matchups": "160%, 45%; 35%, 70%"}, 2, "above 100%"),
        ("lineup", {"matchups": ";".join(["50%"] * 6)}, 3, "at most 5 decks"),
        ("lineup", {"matchups": TWO_DECKS, "bans": 2}, 2, "0 to 1"),
        ("lineup", {"matchups": TWO_DECKS, "format": "conqest"}, 2, '"conquest"'),
    ],
)
def test_refusals(run, command, flags, code, message):
    ran = run(command, *(f"--{flag}={value}" for flag, value in flags.items()))
    assert ran.code == code
    assert message in ran.err


@pytest.mark.parametrize(
    ("command", "flags"),
    [
        ("match", {"best_of": 5, "on_play": "60%", "on_draw": "45%"}),
        ("swiss", {"players": 23, "win_rate": "60%"}),
        ("swiss", {"standings": ROUND_4, "me": "3-1"}),
        ("lineup", {"matchups": THREE_DECKS, "format": "last-hero", "bans": 1}),
    ],
)
def test_every_face_gives_the_same_answer_and_a_chart(run, command, flags):
    result = getattr(deckodds, command)(**flags)
    [in_batch] = deckodds.batch([json.dumps({"command": command} | flags)])
    assert in_batch == result
    typed = [f"--{flag.replace('_', '-')}={value}" for flag, value in flags.items()]
    assert run(command, *typed, "--json").json["answer"]["exact"] == str(result.answer.exact)
    assert result.charts
    for index, chart in enumerate(result.charts):
        assert chart.title in json.dumps(chart_spec(result, index))


def test_a_request_opens_no_file(tmp_path):
    path = tmp_path / "table.csv"
    path.write_text(TWO_DECKS)
    assert deckodds.lineup(matchups=str(path)) == deckodds.lineup(matchups=TWO_DECKS)
    asked = [{"command": "lineup", "matchups": str(path)}]
    asked.append({"command": "swiss", "standings": str(path), "me": "Ann"})
    assert all("cannot be given as a file" in error.message for error in deckodds.batch(asked))
