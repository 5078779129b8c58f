"""One regression tree, and gradient boosting."""

from itertools import islice, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.tree import DecisionTreeRegressor

from algorithms import fit_gradient_boosting, fit_regression_tree, gradient_boosting_steps
from algorithms.checks import CannotFit
from tests.algorithms.support import awkward, samples

FITS = {"tree": fit_regression_tree, "boosting": lambda X, t: fit_gradient_boosting(X, t, 5)}
every_fit = pytest.mark.parametrize("fit", FITS.values(), ids=FITS)


def noisy(N, seed=0):
    random = np.random.RandomState(seed)
    X = random.normal(size=(N, 3)).astype(np.float32).astype(float)
    return X, X[:, 0] * X[:, 1] + X[:, 2] + random.normal(size=N)


def leaves_by_definition(X, t, min_leaf):
    errors = {}
    for j, x in enumerate(X.T):
        for low, high in pairwise(np.unique(x)):
            left = x <= low
            if min(left.sum(), (~left).sum()) >= min_leaf:
                errors[j, (low + high) / 2] = sum(s.sum() * t[s].var() for s in (left, ~left))
    if not (errors and np.ptp(t)):
        return [(t.mean(), len(t))]
    j, at = next(cut for cut, error in errors.items() if error < min(errors.values()) + 1e-9)
    sides = X[:, j] <= at, X[:, j] > at
    return [leaf for s in sides for leaf in leaves_by_definition(X[s], t[s], min_leaf)]


@given(samples(), st.integers(1, 3))
def test_each_split_is_the_first_of_those_with_the_least_squared_error(sample, min_leaf):
    X, t = sample
    tree = fit_regression_tree(X, t, min_leaf=min_leaf)
    assert_allclose([(n.mean, n.size) for n in tree.leaves], leaves_by_definition(X, t, min_leaf))
    for x in X + 0.5:  # many of these lie on a threshold
        (leaf,) = (n for n in tree.leaves if ((n.box.lower < x) & (x <= n.box.upper)).all())
        assert tree.predict([x]) == leaf.mean


@pytest.mark.parametrize("depth", [1, 4, None])
def test_a_tree_without_ties_is_scikit_learns(depth):
    (X, t), (fresh, _) = noisy(600), noisy(2000, 1)
    ours = fit_regression_tree(X, t, max_depth=depth, min_leaf=10)
    theirs = DecisionTreeRegressor(max_depth=depth, min_samples_leaf=10).fit(X, t)
    assert (len(ours.leaves), ours.depth) == (theirs.get_n_leaves(), theirs.get_depth())
    assert_allclose(ours.predict(fresh), theirs.predict(fresh), atol=1e-12)


@pytest.mark.parametrize(("rate", "depth"), [(0.1, 3), (1, 1)])
def test_boosting_is_scikit_learns(rate, depth):
    X, t = noisy(400)
    ours = fit_gradient_boosting(X, t, 40, rate=rate, depth=depth)
    theirs = GradientBoostingRegressor(n_estimators=40, learning_rate=rate, max_depth=depth)
    assert_allclose(ours.predict(X), theirs.fit(X, t).predict(X), atol=1e-10)
    assert_allclose(ours.costs, [np.sum((t - F) ** 2) / 2 for F in theirs.staged_predict(X)])


@given(awkward(), st.sampled_from([0.1, 1, 1.9]))
def test_each_round_fits_what_is_left_and_the_cost_never_rises(data, rate):
    X, t = data
    X.flags.writeable = t.flags.writeable = False
    before = np.full(len(t), t.mean())
    for step in islice(gradient_boosting_steps(X, t, rate=rate, depth=2), 5):
        assert_allclose(step.residuals, t - before, atol=1e-12)
        after = step.model.predict(X)
        assert_allclose(after, before + rate * step.tree.predict(X), atol=1e-12)
        assert step.cost == step.model.costs[-1] == pytest.approx(np.sum((t - after) ** 2) / 2)
        assert step.cost <= np.sum((t - before) ** 2) / 2 + 1e-12
        before = after


@given(samples(), st.sampled_from([(1e-9, 0), (1e9, 0), (1, 1e9)]), st.randoms())
def test_units_origins_and_row_order_change_no_tree(sample, unit, random):
    (X, t), (times, plus) = sample, unit
    scale, shift, order = [1e-6, 1e6, 1], [0, 0, 1e9], random.sample(range(len(t)), len(t))
    moved = fit_regression_tree((X * scale + shift)[order], (t * times + plus)[order], max_depth=2)
    plain = fit_regression_tree(X, t, max_depth=2)
    predicted = moved.predict((X + 0.3) * scale + shift)
    assert_allclose((predicted - plus) / times, plain.predict(X + 0.3), atol=1e-6)


@pytest.mark.parametrize("low", [0.0, 5e-324, 1.0, -1.7e308])
def test_values_one_float_apart_are_split_and_fitted_exactly(low):
    t = [0.1, np.nextafter(0.1, 1)]
    X = [[low], [np.nextafter(low, np.inf)]]
    assert fit_regression_tree(X, t).predict(X).tolist() == t


@every_fit
@pytest.mark.parametrize(("X", "t"), [([[1]], [2]), ([[1], [1]], [1, 3]), ([[1], [2]], [2, 2])])
def test_with_nothing_to_split_the_prediction_is_the_mean(fit, X, t):
    assert fit(X, t).predict([[-9], [9]]).tolist() == [2, 2]
    assert fit(X, t).predict(np.empty((0, 1))).shape == (0,)


@every_fit
@pytest.mark.parametrize(
    ("X", "t", "cause"),
    [
        ([], [], "no points"),
        ([[0], [1]], [0, np.nan], "missing"),
        ([[0], [1]], [0], "one value"),
        ([[0], [1]], ["a", "b"], "real numbers"),
        ([[0], [1]], [-1e308, 1e308], "so large"),
    ],
)
def test_bad_data_is_explained(fit, X, t, cause):
    with pytest.raises(CannotFit, match=cause):
        fit(X, t)


@pytest.mark.parametrize(
    "options", [{"rounds": 0}, {"rate": 0}, {"rate": 2}, {"rate": np.nan}, {"depth": 0}]
)
def test_a_bad_setting_of_boosting_is_named(options):
    with pytest.raises(CannotFit, match=next(iter(options))):
        fit_gradient_boosting([[0], [1]], [0, 1], **{"rounds": 1} | options)


@pytest.mark.parametrize("options", [{"max_depth": -1}, {"min_leaf": 0}])
def test_a_bad_setting_of_a_tree_is_named(options):
    with pytest.raises(CannotFit, match=next(iter(options))):
        fit_regression_tree([[0], [1]], [0, 1], **options)
