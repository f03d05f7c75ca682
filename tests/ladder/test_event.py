"""`deckodds event`, against every sequence of results and against derivations."""

import random
from fractions import Fraction

import pytest

from deckodds.commands import registry
from deckodds.commands.event.request import COMMAND
from deckodds.core.errors import LimitError
from deckodds.ladder.numeric import ends
from twins import ladders as twin

event = registry.function(COMMAND)
DRAFT = ["event", "--wins", 7, "--losses", 3, "--win-rate", "50%"]
GEMS = "50,100,250,1000,1400,1600,1800,2200"


@pytest.mark.parametrize("seed", range(40))
def test_every_sequence_of_results(seed):
    pick = random.Random(seed)
    games = pick.choice([None, None, 1, 3, 6])
    wins, losses = (pick.choice([1, 2, 3, 4, *[None] * bool(games)]) for _ in range(2))
    rate = Fraction(pick.randint(0, 7), 7)
    records = twin.event(wins, losses, games, rate)
    prizes = sorted(pick.sample(range(0, 60, 2), max(won for won, _ in records) + 1))
    entry = pick.randrange(prizes[0] + 1, prizes[-1], 2)
    result = event(wins=wins, losses=losses, games=games, win_rate=rate, prizes=prizes, entry=entry)

    def mean(worth, records=records):
        return sum(chance * worth(*record) for record, chance in records.items())

    def net(won, _):
        return prizes[won] - entry

    assert result.answer.exact == mean(net)
    assert result.figures["mean_wins"].exact == mean(lambda won, _: won)
    assert result.figures["mean_games"].exact == mean(lambda won, lost: won + lost)
    assert result.figures["chance_of_profit"].exact == mean(lambda *record: net(*record) > 0)
    for n, row in enumerate(result.tables["by_wins"]):
        assert row["chance"].exact == sum(c for (won, _), c in records.items() if won == n)
        assert row["at_least"].exact == sum(c for (won, _), c in records.items() if won >= n)
    low, high = ends(result.figures["break_even"])
    assert high - low < 1e-11
    assert mean(net, twin.event(wins, losses, games, low)) <= 0
    assert mean(net, twin.event(wins, losses, games, high)) >= 0


def test_a_draft(run):
    """k wins and 3 losses have the chance C(k+2, 2) / 2^(k+3); 7 wins take the other 23/256."""
    data = run(*DRAFT, "--prizes", GEMS, "--entry", 1500, "--json").json
    assert data["answer"]["exact"] == "-21775/32"
    assert data["tables"]["by_wins"][7]["chance"]["exact"] == "23/256"


def test_a_simple_break_even_rate_is_exact():
    """Three games at 2.50 a win return 7.5p."""
    result = event(games=3, win_rate=0.5, prizes="0, 2.50, 5, 7.50", entry=4.5)
    assert result.figures["break_even"].exact == Fraction(3, 5)


@pytest.mark.parametrize(
    ("prizes", "says"),
    [("1,2,5", "makes a profit"), ("5,6,7", "makes a loss"), ("0,20,0", "more wins can turn")],
)
def test_no_break_even_rate(prizes, says):
    result = event(games=2, win_rate="50%", prizes=prizes, entry=5)
    assert "break_even" not in result.figures
    assert says in result.warnings[0]


def test_a_range_answers_for_its_last_rate():
    result = event(games=10, win_rate="0-100%")
    assert result.answer.exact == 10
    assert [row["mean_wins"].exact * 2 for row in result.tables["by_win_rate"]] == list(range(21))


@pytest.mark.parametrize(
    ("flags", "code", "says"),
    [
        (["--prizes", GEMS.replace("2200", "2,200")], 2, "lists 9 prizes, and this event needs 8"),
        (["--prizes", GEMS.replace("50,100", "-50,100")], 2, "from 0 up"),
        (["--prizes", GEMS, "--entry", "$10"], 2, "no unit"),
        (["--prizes", GEMS, "--entry", "1e999999999"], 2, "from 0 up"),
        (["--prizes", GEMS, "--entry", "9" * 31], 3, "30 digits"),
        (["--entry", "10"], 2, "needs --prizes"),
        (["--losses", "0"], 2, "at least 1"),
        (["--wins", "101"], 3, "at most 100"),
        (["--win-rate", "120%"], 2, "above 100%"),
    ],
)
def test_bad_input(run, flags, code, says):
    ran = run(*DRAFT, *flags)
    assert ran.code == code
    assert says in ran.err


def test_an_event_must_end(run):
    ran = run("event", "--wins", 7, "--win-rate", "50%")
    assert ran.code == 2
    assert "--losses" in ran.err


def test_a_float_cannot_get_round_the_limit_on_digits():
    with pytest.raises(LimitError, match="exponent"):
        event(wins=100, losses=100, win_rate=5e-324)
