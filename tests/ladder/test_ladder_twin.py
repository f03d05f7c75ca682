"""The ladder's solvers against twins, and their error bounds against the truth."""

import math
import random
import statistics
from decimal import Decimal, localcontext
from fractions import Fraction

import pytest
import tomli_w

from deckodds.commands import registry
from deckodds.commands.ladder.request import COMMAND
from deckodds.core.budget import Budget
from deckodds.ladder.chain import Climb, Standing, chain_of
from deckodds.ladder.finished import RandomBlocks, Squaring, Stepping, exact_chance, matrix_of
from deckodds.ladder.mean import mean_games
from deckodds.ladder.numeric import ends
from deckodds.ladder.timing import Timing
from deckodds.rules import loader
from deckodds.rules.ladder import Ladder, League, load_ladder
from twins import ladders as twin

ladder = registry.function(COMMAND)
PERCENTILES = {"percentile_10": "0.1", "median_games": "0.5", "percentile_90": "0.9"}
CONSTRUCTED = twin.mtg_arena([6] * 5, [2, 2, 2, 1, 1])
LIMITED = twin.mtg_arena([4, 5, 5, 5, 5], [2, 2, 1, 1, 1])
PLAYED = [
    ("hearthstone-2014", {}, twin.hearthstone_2014, (25, 0, 0)),
    ("hearthstone-2014", {"start": 6, "stars": 4, "streak": 2}, twin.hearthstone_2014, (6, 4, 2)),
    ("hearthstone-2020", {}, twin.hearthstone_2020, (0, 10, 0, 0, 1)),
    ("hearthstone-2020", {"bonus": 11}, twin.hearthstone_2020, (0, 10, 0, 0, 11)),
    ("hearthstone-2020", {"start": "gold 3", "bonus": 4}, twin.hearthstone_2020, (2, 3, 0, 0, 4)),
    ("mtg-arena-constructed-2019", {}, CONSTRUCTED, (0, 4, 0, 0)),
    ("mtg-arena-limited-2019", {}, LIMITED, (0, 4, 0, 0)),
    ("mtg-arena-limited-2019", {"start": "diamond 2", "stars": 1}, LIMITED, (4, 2, 1, 0)),
]


def whole(system):
    rules = load_ladder(system) if isinstance(system, str) else system
    return chain_of(Climb(rules, Standing(0), 1, len(rules.ranks)), Budget())


def test_every_system_has_a_twin():
    assert {system for system, *_ in PLAYED} == set(loader.shipped("ladder"))


@pytest.mark.parametrize(("system", "flags", "play", "player"), PLAYED)
def test_playing_it_out(system, flags, play, player):
    result = ladder(system=system, win_rate="62%", **flags)
    chance, runs = random.Random(9), 1500
    games = [twin.simulate(play, player, 0.62, chance) for _ in range(runs)]
    error = statistics.stdev(games) / math.sqrt(runs)
    assert abs(statistics.fmean(games) - result.answer.value) < 4 * error
    for key, share in PERCENTILES.items():
        at, share = result.figures[key].exact, float(share)
        error = 4 * math.sqrt(share * (1 - share) / runs)
        assert sum(n < at for n in games) / runs - error < share
        assert sum(n <= at for n in games) / runs + error > share
    # A slip of one star in one rank would hide in a sample, but not in a fraction.
    limit = int(result.figures["fewest_games"].exact) + 12
    wanted = twin.finished_by(play, player, Fraction(1, 2), limit)
    assert wanted[-14] == 0 < wanted[-13]
    assert ladder(system=system, win_rate="1/2", within=limit, **flags).answer.exact == wanted[-1]


@pytest.mark.parametrize("seed", range(40))
def test_made_up_ladders(seed, tmp_path):
    pick = random.Random(seed)
    leagues = [
        {
            "name": name,
            "ranks": [2, 1],
            "stars": pick.randint(1, 3),
            "win": pick.choice([1, 1, 2]),
            "loss": pick.choice([0, 1, 1, 2, 3]),
            "streak": pick.choice([0, 2, 3]),
            "floors": pick.sample([1, 2], pick.randint(0, 2)),
        }
        for name in ("Tin", "Lead", "Iron")
    ]
    rules = {"format": 1, "name": "Metals", "top": "Steel", "max_bonus": 3, "leagues": leagues}
    rules |= {"full_bar_promotes": pick.random() < 0.5, "protection": pick.choice([0, 1, 3])}
    (tmp_path / "metals.toml").write_text(tomli_w.dumps(rules))
    names = ["Tin 2", "Tin 1", "Lead 2", "Lead 1", "Iron 2", "Iron 1", "Steel"]
    start, finish = pick.randint(0, 3), pick.randint(4, 6)
    stars = pick.randint(0, leagues[start // 2]["stars"] - rules["full_bar_promotes"])
    streak, bonus = pick.randint(0, 3), pick.choice([1, 1, 2, 3])
    rate = pick.choice([Fraction(1, 2), Fraction(2, 5), Fraction(3, 4), Fraction(9, 10), 1])
    result = ladder(
        system=tmp_path / "metals.toml",
        win_rate=Fraction(rate),
        start=names[start],
        finish=names[finish],
        stars=stars,
        streak=streak,
        bonus=bonus,
        within=9,
    )
    play, player = twin.from_settings(rules, finish), (start, stars, streak, bonus, 0)
    wanted = twin.finished_by(play, player, rate, 40)
    assert result.answer.exact == wanted[9]
    assert result.figures["mean_games"].exact == twin.mean_games(play, player, rate)
    for key, share in PERCENTILES.items():
        first = sum(chance < Fraction(share) for chance in wanted)
        assert min(result.figures[key].exact, 41) == first
    for row in result.tables["by_games"]:
        low, high = ends(row["chance"])
        assert row["games"] > 40 or low <= wanted[row["games"]] <= high
    if needed := result.figures.get("win_rate_needed"):
        low, high = (twin.finished_by(play, player, end, 9)[9] for end in ends(needed))
        assert low < Fraction(1, 2) <= high
        assert needed.error < 2e-4


@pytest.mark.parametrize(("rate", "games"), [("1/3", 130), ("1/2", 700), ("2/3", 500)])
def test_floats_keep_within_their_bounds(rate, games):
    chain, rate, budget = whole("hearthstone-2014"), Fraction(rate), Budget()
    truth = exact_chance(chain, rate, games, budget)
    squaring = Squaring(chain, matrix_of(chain, rate, budget), budget)
    for method in (Stepping(chain, rate, budget), squaring):
        value, error = method.chance(games)
        assert abs(Fraction(value) - truth) <= error < truth * 1e-9
    close = mean_games(chain, rate, budget, 0)
    low, high = ends(close)
    assert close.method == "numeric"
    assert low < mean_games(chain, rate, budget, math.inf).exact < high < low * (1 + 1e-15)


def unfinished(chain, rate, games):
    """By squaring, with so many digits that rounding cannot matter."""
    with localcontext(prec=90):
        p, states = Decimal(rate.numerator) / rate.denominator, range(chain.size)
        power = [
            [p * (up == to) + (1 - p) * (down == to) for to in states]
            for up, down in zip(chain.win, chain.loss, strict=True)
        ]
        where = [Decimal(state == chain.start) for state in states]

        def after(row):
            return [sum(row[n] * power[n][to] for n in states) for to in states]

        while games:
            where = after(where) if games & 1 else where
            power, games = [after(row) for row in power], games >> 1
        return Fraction(sum(where))


@pytest.mark.parametrize("rate", ["1/20", "1/700", "1/3000", "1/100000", "1/1000000000"])
def test_percentiles_of_very_long_climbs(rate):
    """Three like floors, so that the time is far from exponential."""
    league = League(name="Pit", ranks=(3, 1), stars=4, floors=True)
    chain = whole(Ladder(name="Pits", top="Out", leagues=(league,), full_bar_promotes=True))
    rate, budget = Fraction(rate), Budget()
    mean = mean_games(chain, rate, budget, math.inf)
    for share in map(Fraction, PERCENTILES.values()):
        low, high = ends(Timing(chain, rate, budget).percentile(share, mean))
        assert 1 - unfinished(chain, rate, math.ceil(low) - 1) < share
        assert 1 - unfinished(chain, rate, math.floor(high)) >= share
        assert high < low * 1.001


def test_random_blocks_and_squaring_agree_on_a_real_ladder():
    chain, rate, budget = whole("hearthstone-2014"), Fraction(37, 100), Budget()
    low, high = Squaring(chain, matrix_of(chain, rate, budget), budget).reach(0.5)
    wide_low, wide_high = RandomBlocks(chain, rate, high, budget).reach(0.5)
    assert 2**36 < wide_low <= low <= high <= wide_high < wide_low * 1.001
