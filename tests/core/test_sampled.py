"""The interval of a simulated mean."""

import pytest

from deckodds.core.sampled import estimate


@pytest.mark.parametrize(("value", "most"), [(0, 7), (3, 7), (7, 7), (12, float("inf"))])
def test_trials_that_all_agree_leave_room_for_a_rare_outcome(value, most):
    found = estimate(value, 0, 1000, 0, None, most)
    # One game in 1,000 ends otherwise: over a third of such runs never see it.
    other = value - 1 if value else most
    assert 0 <= found.low <= (999 * value + other) / 1000 <= found.high <= most
