"""One count stays exact, and cheap, however large the deck."""

from fractions import Fraction
from math import comb

import pytest

from deckodds import odds


def chance(size, copies, seen, holds):
    """The hypergeometric sum, term by term."""
    counts = filter(holds, range(min(copies, seen) + 1))
    ways = sum(comb(copies, n) * comb(size - copies, seen - n) for n in counts)
    return Fraction(ways, comb(size, seen))


def chances(result):
    return [row["chance"].exact for row in next(iter(result.tables.values())).rows]


@pytest.mark.parametrize(
    ("goal", "holds"),
    [
        ("40 A", lambda n: n >= 40),
        ("no A", lambda n: n == 0),
        ("exactly 120 A", lambda n: n == 120),
        ("30-35 A or 90 A", lambda n: 30 <= n <= 35 or n >= 90),
        ("100 A in deck", lambda n: 120 - n >= 100),
    ],
)
def test_every_row_is_the_hypergeometric_sum(goal, holds):
    result = odds("120 A", goal, size=150, seen="0-150", exact=True)
    assert chances(result) == [chance(150, 120, seen, holds) for seen in range(151)]


def test_a_thousand_rows_fit_the_budget_and_end_in_certainty():
    result = odds("500 A", "200 A", size=1000, seen="1-1000", exact=True)
    assert chances(result)[399] == chance(1000, 500, 400, lambda n: n >= 200)
    assert str(result.answer) == "100%"
    # The kth of K copies among N cards lies at k (N + 1) / (K + 1) on average.
    assert result.figures["mean_cards"].exact == Fraction(200 * 1001, 501)


def test_a_condition_on_the_same_count():
    result = odds("120 A", "50 A", given="45 A", size=300, seen=110)
    both, given = (chance(300, 120, 110, need.__le__) for need in (50, 45))
    assert result.answer.exact == both / given


def test_thousands_of_known_cards_on_top_take_little_work():
    result = odds("2 A", "A", size=10_000, on_top="9000 other", draws="9000-9002", budget=0.001)
    assert chances(result) == [chance(1000, 2, drawn, bool) for drawn in range(3)]
