import math
from itertools import pairwise

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import make_moons

from algorithms.checks import CannotFit
from algorithms.svm import RBF, Linear, Polynomial, fit_svm, smo_steps

X, y = make_moons(24, noise=0.2, random_state=1)


@pytest.mark.parametrize("seed", [None, 1, 2])
@pytest.mark.parametrize(
    ("kernel", "C"), [(Linear(), 1), (Polynomial(2), 0.3), (RBF(1), 3), (RBF(3), math.inf)], ids=str
)
def test_from_any_start_the_dual_climbs_pair_by_pair_to_the_fit(kernel, C, seed):
    steps = list(smo_steps(X, y, C=C, kernel=kernel, seed=seed))
    assert steps[0].pair is None
    for before, after in pairwise(steps):
        assert after.dual_objective >= before.dual_objective - 1e-12
        assert set(np.flatnonzero(after.alpha != before.alpha)) <= set(after.pair)
    for step in steps:
        assert abs(step.model.balance) < 1e-12
        assert 0 <= step.alpha.min() <= step.alpha.max() <= C
    best, last = fit_svm(X, y, C=C, kernel=kernel), steps[-1]
    assert last.model.converged
    assert last.dual_objective == pytest.approx(best.dual_objective, rel=1e-12)
    assert last.bias == pytest.approx(best.bias, abs=1e-8)
    assert_allclose(last.alpha, best.alpha, atol=1e-7)
    assert_array_equal(last.model.support, best.support)


def test_seeds_give_different_starts_and_no_seed_starts_from_zero():
    zero, one, two = (next(smo_steps(X, y, seed=seed)) for seed in (None, 1, 2))
    assert not zero.alpha.any()
    assert 0 == zero.dual_objective < one.dual_objective != two.dual_objective
    assert_array_equal(one.alpha, next(smo_steps(X, y, seed=1)).alpha)


def test_a_climb_that_is_cut_short_says_so():
    steps = list(smo_steps(X, y, C=1000, most_steps=5))
    assert len(steps) == 6
    assert not steps[-1].model.converged


def test_a_dual_with_no_top_is_refused_before_the_first_step():
    with pytest.raises(CannotFit, match="No hard margin"):
        smo_steps(X, y, C=math.inf)
