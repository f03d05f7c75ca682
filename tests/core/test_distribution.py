import pickle
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from deckodds import Distribution, InputError

DIE = Distribution(dict.fromkeys(range(1, 7), 1))


def test_a_dies_textbook_figures():
    assert (DIE.mean(), DIE.variance()) == (Fraction(7, 2), Fraction(35, 12))
    assert [DIE.quantile(share) for share in (0, 0.5, Fraction(51, 100), 1)] == [1, 3, 4, 6]
    assert DIE.given(lambda n: n % 2 == 0).items() == [(n, Fraction(1, 3)) for n in (2, 4, 6)]


@pytest.mark.parametrize("dice", range(6))
def test_sums_match_rolling_every_die(dice):
    assert DIE.sum_of(dice) == Distribution(Counter(map(sum, product(range(1, 7), repeat=dice))))


def test_a_float_quantile_means_its_decimal():
    assert Distribution(dict.fromkeys(range(10), 1)).quantile(0.1) == 0


def test_weights_may_be_on_any_scale():
    sixths = Distribution(dict.fromkeys(range(1, 7), Fraction(1, 6)) | {7: 0})
    assert {sixths, DIE, pickle.loads(pickle.dumps(DIE))} == {DIE}


@pytest.mark.parametrize("weights", [{}, {1: 0}, {1: -1, 2: 2}, {1: 0.5}])
def test_bad_weights(weights):
    with pytest.raises(InputError):
        Distribution(weights)
