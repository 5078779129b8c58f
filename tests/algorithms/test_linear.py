import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import ElasticNet, LinearRegression, Ridge, lars_path

from algorithms.checks import CannotFit
from algorithms.regression.lasso import lasso_path
from algorithms.regression.linear import fit_linear, linear_fits


def sample(N=40, D=6, seed=0):
    random = np.random.RandomState(seed)
    X = random.randn(N, D) + random.randn(N, 1)
    return X, X[:, 0] - 2 * X[:, 1] + 3 + random.randn(N)


@st.composite
def tied_problems(draw):
    """Small whole numbers, so that ties and equal, constant and dependent columns are common."""
    N, D = draw(st.integers(1, 9)), draw(st.integers(1, 8))
    reach = draw(st.sampled_from([1, 4]))
    table = draw(arrays(float, (N, D + 1), elements=st.integers(-reach, reach), fill=st.nothing()))
    columns = draw(st.lists(st.integers(0, D - 1), max_size=2))
    return np.column_stack([table[:, :D], table[:, columns]]), table[:, D]


penalties = st.sampled_from([0, 1e-13, 1e-6, 0.1, 0.5, 1, 2, 150])


def assert_on_path(X, t, path, l1):
    w = path.weights_at(l1)
    assert_optimal(X, t, w, np.mean(t) - np.mean(X, axis=0) @ w, l1)


def assert_optimal(X, t, w, intercept, l1, l2=0):
    residual = t - X @ w - intercept
    pull = X.T @ residual - l2 * w
    slack = 1e-10 * (1 + np.linalg.norm(X, axis=0))
    assert abs(residual.sum()) < 1e-9
    assert np.all(np.abs(pull) <= l1 + slack)
    assert np.all((np.abs(pull - l1 * np.sign(w)) <= slack)[w != 0])


def test_the_line_through_four_points():
    fit = fit_linear([[0], [1], [2], [3]], [1, 3, 2, 5])
    assert_allclose([fit.intercept, *fit.weights], [1.1, 1.1])


@pytest.mark.parametrize(
    ("l1", "l2", "peer"),
    [
        (0, 0, LinearRegression()),
        (0, 3, Ridge(3)),
        (8, 0, ElasticNet(8 / 40, l1_ratio=1, tol=1e-14, max_iter=10**5)),
        (6, 2, ElasticNet(8 / 40, l1_ratio=0.75, tol=1e-14, max_iter=10**5)),
    ],
)
def test_fits_agree_with_scikit_learn_down_to_the_zeros(l1, l2, peer):
    X, t = sample()
    fit = fit_linear(X, t, l1=l1, l2=l2)
    assert_allclose(fit.weights, peer.fit(X, t).coef_, rtol=1e-9)
    assert_allclose(fit.predict(X), peer.predict(X), rtol=1e-9)


def test_the_published_prostate_fits(reference):
    table = pd.read_csv(reference / "esl_prostate.csv")
    Z = table.drop(columns=["lpsa", "train"])
    Z, train = ((Z - Z.mean()) / Z.std()).to_numpy(), table.train.to_numpy() == 1
    X, t = Z[train], table.lpsa[train]

    plain = fit_linear(X, t)
    expected = [2.465, 0.680, 0.263, -0.141, 0.210, 0.305, -0.288, -0.021, 0.267]
    assert_allclose([plain.intercept, *plain.weights], expected, atol=0.001)
    test_error = np.mean((plain.predict(Z[~train]) - table.lpsa[~train]) ** 2)
    assert test_error == pytest.approx(0.521, abs=0.001)

    expected = [0.420, 0.238, -0.046, 0.162, 0.227, 0.000, 0.040, 0.133]
    assert_allclose(fit_linear(X, t, l2=24).weights, expected, atol=0.003)

    lasso = fit_linear(X / X.std(axis=0), t, l1=67 * 0.2092)
    expected = [2.468, 0.533, 0.169, 0, 0.002, 0.094, 0, 0, 0]
    assert_allclose([lasso.intercept, *lasso.weights / X.std(axis=0)], expected, atol=0.001)
    assert np.count_nonzero(lasso.weights) == 4


@given(tied_problems(), penalties, penalties)
def test_every_fit_is_optimal_and_leaves_its_inputs_alone(problem, l1, l2):
    X, t = problem
    X.flags.writeable = t.flags.writeable = False
    fit = fit_linear(X, t, l1=l1, l2=l2)
    assert_optimal(X, t, fit.weights, fit.intercept, l1, l2)


@given(tied_problems(), st.lists(st.tuples(penalties, penalties), max_size=5))
def test_fits_that_start_from_each_other_are_optimal(problem, pairs):
    for fit, pair in zip(linear_fits(*problem, pairs), pairs, strict=True):
        assert_optimal(*problem, fit.weights, fit.intercept, *pair)


@given(tied_problems(), penalties, penalties)
def test_the_order_of_the_rows_changes_no_fitted_value(problem, l1, l2):
    X, t = problem
    forwards, backwards = fit_linear(X, t, l1=l1, l2=l2), fit_linear(X[::-1], t[::-1], l1=l1, l2=l2)
    assert_allclose(forwards.predict(X), backwards.predict(X), atol=1e-9)


@given(tied_problems())
def test_least_squares_is_the_shortest_answer_and_the_limit_of_ridge(problem):
    X, t = problem
    shortest = np.linalg.pinv(X - X.mean(axis=0), rtol=1e-10) @ (t - t.mean())
    assert_allclose(fit_linear(X, t).weights, shortest, atol=1e-8)
    assert_allclose(fit_linear(X, t, l2=1e-20).weights, shortest, atol=1e-8)


@given(tied_problems(), st.data())
def test_units_and_origins_change_no_fitted_value(problem, data):
    X, t = problem
    units = 10.0 ** data.draw(arrays(int, X.shape[1], elements=st.integers(-6, 6)))
    origins = data.draw(arrays(float, X.shape[1], elements=st.sampled_from([0, 0.1, 2000])))
    moved = (X + origins) * units
    assert_allclose(fit_linear(moved, t).predict(moved), fit_linear(X, t).predict(X), atol=1e-6)


def test_equal_large_columns_share_their_weight_beside_a_tiny_column():
    X, t = sample(D=2)
    a, b = fit_linear(X, t).weights
    fit = fit_linear(X[:, [1, 0, 0]] * [1e-6, 1e6, 1e6], t)
    assert_allclose(fit.weights, [b * 1e6, a / 2e6, a / 2e6], rtol=1e-10)


def test_a_column_far_from_zero_keeps_its_signal():
    X = 1e12 + np.arange(5.0)[:, None]
    assert_allclose(fit_linear(X, 0.3 * np.arange(5)).predict(X), 0.3 * np.arange(5), atol=1e-14)


def test_a_constant_column_gets_no_weight():
    X, t = sample()
    X[:, 2] = 0.1
    assert fit_linear(X, t).weights[2] == 0


def test_the_path_has_the_knots_of_least_angle_regression():
    X, t = sample(N=14, D=10, seed=3)
    alphas, _, weights = lars_path(X - X.mean(axis=0), t - t.mean(), method="lasso")
    path = lasso_path(X, t)
    assert len(path.penalties) > 11, "a weight should leave on this path"
    assert_allclose(path.penalties, 14 * alphas, atol=1e-10)
    assert_allclose(path.weights, weights.T, atol=1e-10)


@given(tied_problems())
def test_the_path_is_optimal_at_its_knots_and_between_them(problem):
    path = lasso_path(*problem)
    knots = path.penalties
    assert knots[-1] == 0
    assert np.all(knots[1:] < knots[:-1] * (1 - 1e-12))
    assert np.all(knots[:-1] > 1e-10)
    assert not path.weights[0].any()
    for l1 in [knots[0] + 1, *knots, *(knots[1:] + knots[:-1]) / 2]:
        assert_on_path(*problem, path, l1)


def test_an_uncorrelated_column_has_no_knot_but_zero():
    assert lasso_path([[1], [0], [0], [0], [1]], [-1, 0, 0, 0, 1]).penalties.tolist() == [0]


@pytest.mark.parametrize("l2", [1e-13, 1e-30])
def test_equal_columns_stay_equal_under_a_vanishing_ridge(l2):
    X = np.zeros((6, 4))
    X[0, [0, 3]] = X[5, 2] = 1
    assert_allclose(fit_linear(X, X[:, 2], l2=l2).weights, [0, 0, 1, 0], atol=1e-12)


@pytest.mark.parametrize("seed", range(10))
def test_the_lasso_is_optimal_on_dependent_columns_of_very_different_sizes(seed):
    X, t = sample(N=5 + 3 * seed, D=5, seed=seed)
    X = np.column_stack([X, X[:, 0], X[:, 1] + X[:, 2]]) * [1e6, 1e3, 1, 1e-3, 1e-6, 1e6, 10]
    path = lasso_path(X, t)
    for l1 in np.exp(np.linspace(-30, 5, 8)):
        fit = fit_linear(X, t, l1=l1)
        assert_optimal(X, t, fit.weights, fit.intercept, l1)
        assert_on_path(X, t, path, l1)


def test_at_a_knot_the_joining_weight_is_exactly_zero():
    X, t = sample(N=14, D=10, seed=3)
    path = lasso_path(X, t)
    for l1, weights in zip(path.penalties, path.weights, strict=True):
        assert_array_equal(fit_linear(X, t, l1=l1).weights == 0, weights == 0)


def test_a_column_that_only_ties_keeps_a_weight_of_exactly_zero():
    X = [[0, 1, -1, -1], [-1, 1, 1, 1], [0, 0, 0, -1], [1, -1, 0, 0], [-1, 1, 0, 1]]
    assert not lasso_path(X, [0, 1, 0, 0, 0]).weights[:, 3].any()


def test_tied_columns_join_at_one_knot():
    path = lasso_path([[1, 1], [1, -1], [-1, 1], [-1, -1]], [2, 0, 0, -2])
    assert_allclose(path.penalties, [4, 0])
    assert_allclose(path.weights, [[0, 0], [1, 1]])


def test_with_more_columns_than_points_the_fit_lies_on_the_path():
    X, t = sample(N=12, D=40)
    path = lasso_path(X, t)
    for l1 in [1e-13, 1e-3, 1, 5]:
        weights = fit_linear(X, t, l1=l1).weights
        assert np.count_nonzero(weights) <= 11
        assert_array_equal(weights == 0, path.weights_at(l1) == 0)
        assert_allclose(weights, path.weights_at(l1), atol=1e-10)


@pytest.mark.parametrize(
    ("X", "t", "options", "message"),
    [
        ([], [], {}, "no points"),
        ([[1], [2]], [1], {}, "one value for each"),
        ([[1], [np.nan]], [1, 2], {}, "missing"),
        ([[1], [2]], [1, 2], {"l1": -1}, "l1 must"),
        ([[1e300], [-1e300]], [1, 2], {}, "range of floating point"),
    ],
)
def test_bad_input_is_explained(X, t, options, message):
    with pytest.raises(CannotFit, match=message):
        fit_linear(X, t, **options)
