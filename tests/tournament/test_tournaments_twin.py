"""Matches, Swiss rounds and lineups, held equal to their slow twins on seeded questions."""

import random
from fractions import Fraction

import pytest

import deckodds
from twins import tournaments as twin


def some_rate(pick):
    return Fraction(pick.randint(0, 10), 10)


@pytest.mark.parametrize("seed", range(20))
def test_match(seed):
    pick = random.Random(seed)
    best_of, seat = pick.choice([1, 3, 5, 7]), pick.choice(["first", "second", None])
    play, draw = ([some_rate(pick) for _ in range(pick.randint(1, best_of))] for _ in range(2))

    def rate(game, starts):
        rates = play if starts else draw
        return [*rates, *rates[-1:] * best_of][game]

    seats = {"first": [True], "second": [False], None: [True, False]}[seat]
    scores = [twin.match(best_of, rate, starts) for starts in seats]
    wanted = {score: sum(each[score] for each in scores) / len(seats) for score in scores[0]}
    flags = {seat: True} if seat else {}
    result = deckodds.match(best_of=best_of, on_play=play, on_draw=draw, **flags)
    found = {row["score"]: row["chance"].exact for row in result.tables["by_score"]}
    assert found == {f"{won}-{lost}": chance for (won, lost), chance in wanted.items()}
    assert result.answer.exact == sum(c for (won, lost), c in wanted.items() if won > lost)
    assert result.figures["mean_games"].exact == sum(sum(s) * c for s, c in wanted.items())


def some_swiss(seed, most_players, draw_rate=0):
    """A question, and the twin's ends."""
    pick = random.Random(seed)
    while True:
        players, rounds = pick.randint(2, most_players), pick.randint(1, 4)
        past = pick.choices("wwlld", k=pick.choice([0, pick.randint(0, rounds)]))
        record, rate = tuple(map(past.count, "wld")), Fraction(pick.randint(2, 8), 10)
        if ends := twin.swiss(players, rounds, rate, draw_rate, record):
            question = {"players": players, "rounds": rounds, "top": pick.randint(1, players)}
            return question | {"win_rate": rate, "record": "-".join(map(str, record))}, ends


def twin_rows(ends, top):
    """For each total of mine: its chance, the mean players on it, and my chance of the cut."""
    rows = {}
    for points in {mine for mine, _ in ends}:
        there = {others: chance for (mine, others), chance in ends.items() if mine == points}
        cut = sum(chance * twin.cut_chance(points, others, top) for others, chance in there.items())
        players = sum(c * [mine, *others].count(points) for (mine, others), c in ends.items())
        rows[points] = sum(there.values()), players, cut / sum(there.values())
    return rows


@pytest.mark.parametrize("seed", range(45))
def test_swiss(seed):
    question, ends = some_swiss(seed, 13)
    result, wanted = deckodds.swiss(**question), twin_rows(ends, question["top"])
    assert wanted == {
        row["points"]: (row["chance"].exact, row["players"].exact, row["cut"].exact)
        for row in result.tables["by_record"]
    }
    assert result.answer.exact == sum(chance * cut for chance, _, cut in wanted.values())


def assert_close(number, truth):
    """Within five standard errors on both sides, as hundreds of figures are compared."""
    assert abs(number.value - truth) <= 5 / 3.92 * (number.high - number.low) + 1e-9


@pytest.mark.parametrize("seed", range(18))
def test_simulated_swiss(seed):
    draw_rate = Fraction(seed % 3, 5)
    question, ends = some_swiss(seed, 7, draw_rate)
    result = deckodds.swiss(**question, draw_rate=draw_rate, simulate=20_000, seed=seed)
    wanted = twin_rows(ends, question["top"])
    assert result.answer.method == "simulated"
    assert_close(result.answer, sum(chance * cut for chance, _, cut in wanted.values()))
    for row in result.tables["by_record"]:
        for key, truth in zip(("chance", "players", "cut"), wanted[row["points"]], strict=True):
            assert_close(row[key], truth)


@pytest.mark.parametrize("seed", range(80))
def test_drawing_in(seed):
    pick = random.Random(seed)
    rounds, (win, draw) = 1 + seed % 2, pick.choice([(3, 1), (3, 1), (2, 1), (1, 0)])
    results = [win, win, 0, 0, draw]
    mine, *others = (sum(pick.choices(results, k=5)) for _ in range(pick.randint(3, 11)))
    top, rate = pick.randint(1, len(others)), some_rate(pick)
    opponent = pick.choice([None, None, pick.choice(others)])
    result = deckodds.swiss(
        standings=", ".join(map(str, [mine, *others])),
        me=f"{mine} points",
        opponent=None if opponent is None else f"{opponent} points",
        scoring=f"{win},{draw}",
        rounds_left=rounds,
        top=top,
        win_rate=rate,
    )

    def wanted(action, again=False):
        ends = twin.DrawIn(top, win, draw, rate).ends(mine, others, rounds, action, opponent, again)
        cuts = [(chance, twin.cut_chance(*end, top)) for end, chance in ends.items()]
        return (
            sum(chance * cut for chance, cut in cuts),
            sum(chance for chance, cut in cuts if cut == 1),
            sum(chance for chance, cut in cuts if cut == 0),
        )

    found = [
        (row["cut"].exact, row["on_points"].exact, row["out"].exact)
        for row in result.tables["by_choice"]
    ]
    assert found == [wanted("draw"), wanted("play"), wanted("draw", again=True)][: rounds + 1]
    assert result.figures.get("draw_unseen", result.answer).exact == wanted("unseen")[0]


@pytest.mark.parametrize("seed", range(40))
def test_lineup(seed):
    pick = random.Random(seed)
    height, width = pick.randint(1, 4), pick.randint(1, 4)
    bans = pick.randint(int(height + width > 6), min(height, width) - 1)
    # Coarse rates make ties between choices, which are the hard case for the simplex method.
    steps, format = pick.choice([2, 4, 20]), pick.choice(["conquest", "last-hero"])
    rates = [[Fraction(pick.randint(0, steps), steps) for _ in range(width)] for _ in range(height)]
    result = deckodds.lineup(matchups=rates, format=format, bans=bans)
    lineup = twin.Lineup(rates, format)
    cells = lineup.first_choice(bans)
    assert result.answer.exact == twin.game_value(cells)

    mine, theirs = list(result.tables.values())[:2]
    for table, other, lines, best in (
        (mine, theirs, cells, max),
        (theirs, mine, zip(*cells, strict=True), min),
    ):
        mix = [row["share"].exact for row in other]
        assert sum(mix) == 1 and min(mix) >= 0
        chances = [sum(map(Fraction.__mul__, mix, line)) for line in lines]
        assert [row["chance"].exact for row in table] == chances
        assert best(chances) == result.answer.exact

    for row in result.tables.get("after_bans", ()):
        my_decks, their_decks = (
            frozenset(deck for deck in range(size) if str(deck + 1) not in row[key])
            for size, key in ((height, "their_ban"), (width, "my_ban"))
        )
        mix = [row[f"my_deck_{deck + 1}"].exact for deck in sorted(my_decks)]
        replies = zip(*lineup.picks(my_decks, their_decks), strict=True)
        worst = min(sum(map(Fraction.__mul__, mix, reply)) for reply in replies)
        assert row["chance"].exact == worst == lineup.value(my_decks, their_decks)
