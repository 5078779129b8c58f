import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import linprog
from sklearn.datasets import load_iris
from sklearn.linear_model import LinearRegression, LogisticRegression

from algorithms.checks import CannotFit
from algorithms.discriminative.indicators import fit_indicators
from algorithms.discriminative.logistic import fit_logistic
from tests.algorithms.support import mistakes, vowels


def overlapping(K):
    rng = np.random.RandomState(0)
    y = rng.randint(K, size=150)
    return rng.randn(150, 3) + rng.randn(K, 3)[y], y


@pytest.mark.parametrize(
    ("columns", "published"),
    [
        (
            "sbp tobacco ldl famhist obesity alcohol age",
            [-4.130, 0.006, 0.080, 0.185, 0.939, -0.035, 0.001, 0.043],
        ),
        ("tobacco ldl famhist age", [-4.204, 0.081, 0.168, 0.924, 0.044]),
    ],
)
def test_south_african_heart_weights_are_the_published_ones(reference, columns, published):
    table = pd.read_csv(reference / "esl_saheart.csv")
    table["famhist"] = table.famhist == "Present"
    model = fit_logistic(table[columns.split()], table.chd)
    assert model.converged
    assert_allclose([model.intercept, *model.weights], published, atol=1e-3)


def test_vowel_mistakes_are_the_published_ones(reference):
    train, test = vowels(reference)
    model = fit_logistic(*train)
    assert model.converged
    assert mistakes(model, train, test) == [118, 237]


@pytest.mark.parametrize("l2", [0, 0.1, 30])
@pytest.mark.parametrize("K", [2, 4])
def test_the_fit_is_scikit_learns(K, l2):
    X, y = overlapping(K)
    model = fit_logistic(X, y, l2=l2)
    peer = LogisticRegression(C=1 / l2 if l2 else np.inf, solver="newton-cg", tol=1e-11).fit(X, y)
    assert_allclose(model.weights, peer.coef_.squeeze(), atol=1e-7)
    assert_allclose(model.decision(X), peer.decision_function(X), atol=1e-6)
    assert_allclose(model.posterior(X), peer.predict_proba(X), atol=1e-7)
    assert model.parameter_count == 4 * (K - 1)


@pytest.mark.parametrize("l2", [1e-12, 1e-3, 1, 1e12])
@pytest.mark.parametrize("scales", [1, [1e-6, 1, 1e3, 1e6]])
@pytest.mark.parametrize("rows", [100, 150])
def test_a_penalty_gives_an_optimum_even_on_separable_data(rows, scales, l2):
    X, y = (part[:rows] for part in load_iris(return_X_y=True))
    model = fit_logistic(X * scales, y, l2=l2)
    residuals = (model.posterior(X * scales) - np.eye(y.max() + 1)[y])[:, rows == 100 :]
    assert model.converged
    assert_allclose(residuals.T @ X + l2 * model.weights / scales, 0, atol=1e-8)
    assert_allclose(residuals.sum(0), 0, atol=1e-8)


def test_a_small_penalty_converges_on_separable_columns_of_very_different_scales():
    for seed in range(40):
        rng = np.random.RandomState(seed)
        y = np.arange(20) % 2
        X = (rng.randn(20, 3) + 5 * rng.randn(2, 3)[y]) * [1e-6, 1, 1e6]
        assert fit_logistic(X, y, l2=1e-3).converged


@pytest.mark.parametrize("gap", [1, 1e-3, 1e-6])
def test_separable_data_is_parted_by_finite_weights_and_does_not_converge(gap):
    X, y = [[-5], [-1], [0], [gap], [2], [3]], [0, 0, 0, 1, 1, 1]
    model = fit_logistic(X, y)
    assert not model.converged
    assert np.isfinite(model.weights).all()
    assert_array_equal(model.predict(X), y)


def test_one_separable_class_among_three_is_enough_to_have_no_optimum():
    X, y = load_iris(return_X_y=True)
    model = fit_logistic(X, y)
    assert not model.converged
    assert_allclose(
        model.posterior(X[50:])[:, 1:], fit_logistic(X[50:], y[50:]).posterior(X[50:]), atol=1e-6
    )


@given(st.integers(0, 10**6), st.integers(4, 30), st.integers(2, 3), st.booleans())
def test_it_converges_exactly_when_no_direction_helps_some_points_and_harms_none(seed, N, K, ties):
    rng = np.random.RandomState(seed)
    y = np.arange(N) % K
    X = np.round(rng.randn(N, 2) + rng.randn(K, 2)[y], 0 if ties else 2)
    leads = np.array(
        [
            np.kron(np.eye(K)[t] - other, [1, *x])
            for x, t in zip(X, y, strict=True)
            for other in np.eye(K)
        ]
    )
    gain = -linprog(-leads.sum(0), -leads, np.zeros(len(leads)), bounds=(-1, 1)).fun
    assert fit_logistic(X, y).converged == (gain < 1e-7)


def many_columns(K, D, spread=1.5, N=900):
    rng = np.random.RandomState(0)
    y = np.arange(N) % K
    return rng.randn(N, D) + spread * rng.randn(K, D)[y] / D**0.5, y


@pytest.mark.parametrize("l2", [0, 1])
@pytest.mark.parametrize(("K", "D"), [(2, 60), (3, 50), (12, 30)])
def test_the_fit_of_many_weights_is_scikit_learns(K, D, l2):
    X, y = many_columns(K, D)
    model = fit_logistic(X, y, l2=l2)
    peer = LogisticRegression(C=1 / l2 if l2 else np.inf, solver="newton-cg", tol=1e-11).fit(X, y)
    assert model.converged
    assert_allclose(model.weights, peer.coef_.squeeze(), atol=1e-6)


@pytest.mark.parametrize(("K", "D"), [(3, 50), (12, 30)])
def test_many_weights_separate_the_classes_and_converge_only_with_a_penalty(K, D):
    X, y = many_columns(K, D, spread=8)
    bare, penalised = fit_logistic(X, y), fit_logistic(X, y, l2=1e-3)
    assert not bare.converged
    assert_array_equal(bare.predict(X), y)
    assert penalised.converged
    residuals = penalised.posterior(X) - np.eye(K)[y]
    assert_allclose(residuals.T @ X, -1e-3 * penalised.weights, atol=1e-8)


@pytest.mark.parametrize(("K", "D"), [(3, 50), (12, 30)])
def test_among_many_weights_one_category_that_lacks_a_class_leaves_no_optimum(K, D):
    X, y = many_columns(K, D)
    row = np.arange(len(y))
    assert fit_logistic(np.column_stack([X, row < 4 * K]), y).converged
    assert not fit_logistic(np.column_stack([X, (row < 4 * K) & (y > 0)]), y).converged


def test_memory_does_not_grow_with_the_square_of_classes_times_columns():
    X, y = many_columns(30, 200, N=300)
    tracemalloc.start()
    model = fit_logistic(X, y, l2=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert model.converged
    assert peak < 8 * (30 * 200) ** 2 / 10


def test_equal_columns_share_a_weight_and_a_constant_column_gets_none():
    X, y = overlapping(2)
    w = fit_logistic(X, y).weights
    model = fit_logistic(np.column_stack([X, X[:, 0], np.full(150, 0.1)]), y)
    assert model.converged
    assert_allclose(model.weights, [w[0] / 2, w[1], w[2], w[0] / 2, 0], atol=1e-9)


@pytest.mark.parametrize("distance", [30, 1e6])
def test_points_that_are_too_right_drag_least_squares_and_leave_logistic_alone(distance):
    x, y = np.array([-3, -2, -1, 0.5, -0.5, 1, 2, 3]), [0] * 4 + [1] * 4
    more, labels = np.append(x, [distance] * 3)[:, None], y + [1] * 3
    assert fit_logistic(more, labels).converged
    assert_allclose(fit_logistic(more, labels).weights, fit_logistic(x[:, None], y).weights)
    assert fit_indicators(x[:, None], y).decision([[0]]) == pytest.approx(0, abs=1e-12)
    dragged = fit_indicators(more, labels)
    assert -np.diff(dragged.intercept)[0] / np.diff(dragged.weights[:, 0])[0] > 0.9


def test_indicator_outputs_are_least_squares_and_sum_to_one():
    X, y = overlapping(4)
    outputs = fit_indicators(X, y).outputs(X)
    assert_allclose(outputs, LinearRegression().fit(X, np.eye(4)[y]).predict(X), atol=1e-12)
    assert_allclose(outputs.sum(1), 1)


@pytest.mark.parametrize("fit", [fit_logistic, fit_indicators])
def test_one_class_is_explained(fit):
    with pytest.raises(CannotFit, match="two or more"):
        fit([[0], [1]], ["a", "a"])
