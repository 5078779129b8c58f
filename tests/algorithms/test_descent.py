from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from algorithms.checks import CannotFit
from algorithms.regression.cost import cost
from algorithms.regression.descent import batch_descent, lms, lms_limit, step_limit, with_ones

x, t = np.arange(4.0)[:, None], np.array([1, 3, 2, 5])
X = with_ones(x)


def test_converged_descent_is_least_squares():
    *_, last = batch_descent(X, t, 0.1, steps=1000)
    assert last.status == "converged"
    assert_allclose([*last.theta, last.cost], [1.1, 1.1, 1.35])


def test_without_the_ones_the_line_passes_through_the_origin():
    *_, last = batch_descent(x, t, 0.05)
    assert_allclose(last.predict([[0], [1]]), [0, 22 / 14])


@pytest.mark.parametrize(("step_size", "status"), [(0.118, "converged"), (0.12, "diverged")])
def test_the_step_limit_parts_convergence_from_divergence(step_size, status):
    assert step_limit(X) == pytest.approx(0.11898, abs=5e-6)
    assert list(batch_descent(X, t, step_size, steps=5000))[-1].status == status


def test_a_step_follows_the_rule_on_the_board():
    start, first = batch_descent(X, t, 0.1, steps=1, start=[1, 0])
    assert_allclose(start.gradient, [-7, -16])
    assert_allclose(first.theta, [1.7, 1.6])
    assert (first.point, first.status) == (None, "out of steps")

    steps = list(lms(X, t, 0.1, steps=5))
    assert_allclose([step.theta for step in steps[:3]], [[0, 0], [0.1, 0], [0.39, 0.29]])
    assert [step.point for step in steps] == [None, 0, 1, 2, 3, 0]


def test_lms_hovers_unless_its_step_decays():
    def distance(decay):
        steps = list(lms(X, t, 0.1, steps=3000, decay=decay))
        return max(np.linalg.norm(step.theta - 1.1) for step in steps[-4:])

    assert distance(0) > 0.2
    assert distance(0.01) < 0.03


@pytest.mark.parametrize(("share", "shrinks"), [(0.99, True), (1.01, False)])
def test_below_its_limit_lms_shrinks_the_error_on_the_point_in_use(share, shrinks):
    assert lms_limit(X) == pytest.approx(0.2)
    steps = list(lms(X, t, share * lms_limit(X), steps=8))
    errors = np.abs([step.predict(X) - t for step in steps])
    assert shrinks == all(
        errors[s.number, s.point] < errors[s.number - 1, s.point] for s in steps[1:]
    )


def test_lms_does_not_rest_at_the_bottom_while_a_point_pulls():
    assert list(lms(X, t, 0.1, steps=3, start=[1.1, 1.1]))[-1].number == 3


def test_a_shuffled_pass_uses_each_point_once():
    points = [step.point for step in lms(X, t, 0.1, steps=4, rng=np.random.RandomState(0))][1:]
    assert points != sorted(points) == [0, 1, 2, 3]


points = st.lists(st.tuples(st.integers(-9, 9), st.integers(-9, 9)), min_size=1, max_size=8)


@given(points, st.floats(0, 0.99))
def test_below_the_limit_the_cost_never_rises(points, fraction):
    table = np.array(points)
    X, t = with_ones(table[:, :1]), table[:, 1]
    for before, step in pairwise(batch_descent(X, t, fraction * step_limit(X), steps=20)):
        assert step.cost <= before.cost + 1e-10
        assert step.cost == pytest.approx(cost(step.predict(X), t), abs=1e-10)


@given(points, st.floats(0, 1e308), st.sampled_from([batch_descent, lms]))
def test_any_step_size_ends_with_a_reason_and_finite_numbers(points, step_size, method):
    table = np.array(points)
    steps = list(method(with_ones(table[:, :1]), table[:, 1], step_size, steps=30))
    assert [step.status != "running" for step in steps] == [False] * (len(steps) - 1) + [True]
    assert all(np.isfinite([*step.theta, *step.gradient, step.cost]).all() for step in steps)


@pytest.mark.parametrize("options", [{"steps": -1}, {"decay": -1}, {"start": [0]}])
def test_bad_input_is_refused_before_the_first_step(options):
    with pytest.raises(CannotFit, match=next(iter(options))):
        lms(X, t, 0.1, **options)
