"""The fit against worked examples, published values, scikit-learn and its own KKT conditions."""

import math
from functools import partial

import numpy as np
import pandas as pd
import plotly.data
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import linprog
from sklearn.datasets import make_circles, make_moons
from sklearn.svm import SVC

from algorithms.checks import CannotFit
from algorithms.svm import RBF, Linear, Polynomial, fit_svm
from tests.algorithms.support import mixture_errors
from tests.support import ROOT

SHAPES = ["blobs", "overlap", "moons", "rings", "xor", "spirals"]
KERNELS = [Linear(), Polynomial(2), Polynomial(5), RBF(0.01), RBF(1), RBF(100)]
PENGUINS = ROOT / "explorer" / "data" / "sets" / "penguins.csv"
SQUARE = [[1, 1], [-1, -1], [1, -1], [-1, 1]]


def sample(shape, n, flipped=0.0):
    random = np.random.RandomState(0)
    y, noise, u = np.arange(n) % 2, random.randn(n, 2), random.rand(n, 1)
    side = 2 * y[:, None] - 1
    X = {
        "blobs": 1.3 * side + 0.4 * noise,
        "overlap": 0.5 * side + 0.9 * noise,
        "moons": side * np.c_[np.cos(np.pi * u) - 0.5, np.sin(np.pi * u) - 0.25] + 0.2 * noise,
        "rings": (1 + y[:, None]) * np.c_[np.cos(7 * u), np.sin(7 * u)] + 0.15 * noise,
        "xor": np.c_[noise[:, :1], side * np.sign(noise[:, :1]) * 2.5 * u],
        "spirals": side * (0.3 + 2.5 * u) * np.c_[np.cos(9 * u), np.sin(9 * u)] + 0.1 * noise,
    }[shape]
    return X, np.where((random.rand(n) < flipped) & (np.arange(n) > 1), 1 - y, y)


def table(name):
    frame, columns, target, positive = {
        "penguins": (lambda: pd.read_csv(PENGUINS), slice(2, 6), "sex", "male"),
        "iris": (plotly.data.iris, slice(0, 2), "species", "virginica"),
        "tips": (plotly.data.tips, [0, 6], "sex", "Male"),
        "gapminder": (plotly.data.gapminder, [4, 5], "continent", "Asia"),
    }[name]
    rows = frame().dropna()
    return rows.iloc[:, columns].to_numpy(float), (rows[target] == positive).to_numpy()


def assert_optimal(model, tolerance=1e-6):
    """The KKT conditions, from α and the decision function and not from the solver's figures."""
    alpha, margins = model.alpha, model.t * model.decision(model.X)
    assert model.converged
    assert abs(model.gap) <= 1e-6
    assert ((alpha >= 0) & (alpha <= model.C)).all()
    assert abs(alpha @ model.t) <= 1e-11 * alpha.sum()
    assert (margins[alpha < model.C] >= 1 - tolerance).all()
    assert (margins[alpha > 0] <= 1 + tolerance).all()
    K = model.kernel(model.X, model.X)
    rounding = 1e-12 * (np.abs(K) @ alpha).max()
    expansion = K @ (alpha * model.t) + model.bias
    assert_allclose(model.t * expansion, margins, rtol=0, atol=tolerance + rounding)


def test_three_points_give_the_textbook_hard_margin():
    model = fit_svm([[3, 3], [4, 3], [1, 1]], [1, 1, -1], C=math.inf)
    assert_allclose(model.weights, [0.5, 0.5])
    assert_allclose(model.alpha, [0.25, 0, 0.25])
    assert model.bias == pytest.approx(-2)
    assert model.margin == pytest.approx(math.sqrt(2))
    assert model.primal_objective == pytest.approx(0.25)
    assert model.dual_objective == pytest.approx(0.25)
    assert math.inf == model.C


def test_xor_under_a_quadratic_kernel_gives_every_point_an_eighth():
    model = fit_svm(SQUARE, [1, 1, 0, 0], C=math.inf, kernel=Polynomial(2))
    assert_allclose(model.alpha, 1 / 8)
    assert_allclose(model.decision([[2, 3]]), 6)


def test_heart_scale_matches_libsvm(reference):
    rows = pd.read_csv(reference / "libsvm_heart_scale.csv")
    X, y = rows.drop(columns="y"), rows["y"]
    model = fit_svm(X, y, kernel=RBF(1 / 13))
    assert model.dual_objective == pytest.approx(100.877292, abs=1e-6)
    assert model.bias == pytest.approx(-0.424508, abs=1e-6)
    assert (model.support.sum(), model.at_bound.sum()) == (132, 107)
    assert (model.predict(X) == y).sum() == 234


@pytest.mark.parametrize(
    ("kernel", "C", "train", "test"),
    [
        (Linear(), 10_000, 0.270, 0.288),
        (Linear(), 0.01, 0.26, 0.30),
        (RBF(1), 1, 0.160, 0.218),
    ],
)
def test_errors_on_the_esl_mixture_match_the_book(reference, kernel, C, train, test):
    errors = mixture_errors(reference, partial(fit_svm, C=C, kernel=kernel))
    assert errors == pytest.approx((train, test), abs=1e-3)


@pytest.mark.parametrize("C", [0.1, 10])
@pytest.mark.parametrize(
    ("kernel", "theirs"),
    [
        (Linear(), {"kernel": "linear"}),
        (Polynomial(3, 0.5, 2), {"kernel": "poly", "degree": 3, "gamma": 0.5, "coef0": 2}),
        (Polynomial(2, offset=0), {"kernel": "poly", "degree": 2, "gamma": 1}),
        (RBF(2), {"gamma": 2}),
    ],
)
def test_the_fit_agrees_with_scikit_learn(kernel, theirs, C):
    X, y = make_moons(300, noise=0.3, random_state=0)
    model, peer = fit_svm(X, y, C=C, kernel=kernel), SVC(C=C, tol=1e-9, **theirs).fit(X, y)
    assert_allclose(model.decision(X + 0.1), peer.decision_function(X + 0.1), atol=2e-3)
    assert_array_equal(np.flatnonzero(model.support), np.sort(peer.support_))


@pytest.mark.parametrize("kernel", KERNELS, ids=str)
@pytest.mark.parametrize("shape", SHAPES)
def test_both_ends_of_C_reach_the_optimum(shape, kernel):
    for n, flipped in (2, 0), (9, 0.4), (200, 0), (300, 0.4):
        for C in 0.01, 1e4:
            assert_optimal(fit_svm(*sample(shape, n, flipped), C=C, kernel=kernel), 1e-5)


@pytest.mark.long
@pytest.mark.parametrize(
    ("shape", "flipped", "kernel", "C"),
    [
        ("xor", 0.4, Linear(), 1000),
        ("spirals", 0.1, Polynomial(5), 1000),
        ("overlap", 0, RBF(0.01), 1000),
        ("moons", 0, RBF(1), 1),
        ("blobs", 0.1, RBF(10), 1),
        ("rings", 0, RBF(10), math.inf),
        ("blobs", 0.1, RBF(100), 0.01),
        ("spirals", 0.4, RBF(100), 1000),
    ],
)
def test_two_thousand_points_reach_the_optimum(shape, flipped, kernel, C):
    assert_optimal(fit_svm(*sample(shape, 2000, flipped), C=C, kernel=kernel), 1e-5)


@pytest.mark.parametrize("name", ["penguins", "iris", "tips", "gapminder"])
def test_standardised_tables_with_repeated_rows_reach_the_optimum(name):
    X, y = table(name)
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    for kernel in Linear(), Polynomial(3), RBF(1):
        for C in 0.01, 1000:
            assert_optimal(fit_svm(X, y, C=C, kernel=kernel), 1e-5)


@pytest.mark.parametrize("n", [40, 200, 600])
def test_equal_points_share_their_multiplier_equally(n):
    X, y = sample("moons", n // 2, 0.1)
    model = fit_svm(np.r_[X, X], np.r_[y, y], C=10, kernel=RBF(2))
    assert_optimal(model)
    assert_allclose(*np.split(model.alpha, 2), atol=0.05)
    assert_array_equal(*np.split(model.support, 2))


@pytest.mark.parametrize("name", ["penguins", "gapminder"])
def test_a_linear_fit_on_unscaled_columns_reaches_the_optimum(name):
    assert_optimal(fit_svm(*table(name)), 1e-5)


@pytest.mark.parametrize("degree", [2, 3, 5])
def test_a_polynomial_on_unscaled_columns_is_right_or_says_that_it_is_not(degree):
    X, y = table("penguins")
    model = fit_svm(X, y, kernel=Polynomial(degree))
    cost = model.squared_norm / 2 + np.maximum(0, 1 - model.t * model.decision(X)).sum()
    assert model.converged == (abs(cost - model.dual_objective) <= 1e-6 * max(1, cost))


def test_a_kernel_too_large_to_compute_with_asks_for_standardising():
    with pytest.raises(CannotFit, match="Standardise"):
        fit_svm(*table("gapminder"), kernel=Polynomial(5))


@pytest.mark.parametrize("scale", [1e-6, 1, 1e6])
def test_the_hard_margin_follows_a_change_of_unit_and_origin(scale):
    X, y = sample("blobs", 50)
    model, moved = fit_svm(X, y, C=math.inf), fit_svm((X + 2000) * scale, y, C=math.inf)
    assert moved.margin == pytest.approx(model.margin * scale)
    assert_array_equal(moved.support, model.support)


@pytest.mark.parametrize("C", [1e-12, 1e8, 1e12, 1e30])
def test_extreme_C_on_parted_classes_reaches_the_optimum(C):
    assert_optimal(fit_svm(*sample("blobs", 50), C=C))


def test_huge_C_on_overlapping_classes_reaches_the_optimum():
    assert_optimal(fit_svm(*sample("overlap", 200), C=1e9))


@pytest.mark.parametrize("kernel", KERNELS, ids=str)
def test_one_point_under_both_labels_has_a_soft_margin_but_no_hard_one(kernel):
    X, y = [[1, 2], [1, 2]], ["a", "b"]
    model = fit_svm(X, y, C=3, kernel=kernel)
    assert_array_equal(model.alpha, [3, 3])
    assert (model.margin, model.bias) == (math.inf, 0)
    with pytest.raises(CannotFit, match="No hard margin"):
        fit_svm(X, y, C=math.inf, kernel=kernel)


@pytest.mark.parametrize("kernel", [Linear(), Polynomial(3), RBF(0.1)], ids=str)
def test_overlapping_classes_have_no_hard_margin(kernel):
    with pytest.raises(CannotFit, match="No hard margin"):
        fit_svm(*sample("overlap", 500), C=math.inf, kernel=kernel)


def test_a_line_on_xor_has_no_weights_and_no_boundary():
    model = fit_svm(0.3 * np.array(SQUARE) + 0.1, [1, 1, 0, 0], C=7)
    assert_array_equal(model.weights, 0)
    assert model.margin == math.inf


def test_with_no_alpha_inside_its_box_the_bias_is_the_middle_of_its_interval():
    # w = 0.2, and the outer points allow any b from −1 to 0.6.
    model = fit_svm([[0], [2]], [0, 1], C=0.1)
    assert_array_equal(model.alpha, [0.1, 0.1])
    assert model.bias == pytest.approx(-0.2)
    assert_allclose(model.slack, [0.8, 0.8])


def test_a_point_that_touches_the_margin_but_bears_no_weight_has_alpha_exactly_zero():
    model = fit_svm([[0, 0], [2, 0], [2, 1], [0, -3]], [0, 1, 1, 0], C=math.inf)
    assert model.margin == pytest.approx(1)
    assert_optimal(model)
    three = fit_svm([[0, 0], [2, 0], [2, 1]], [0, 1, 1], C=9)
    assert_allclose(three.alpha, [0.5, 0.5, 0])


@pytest.mark.parametrize("kernel", [Linear(), Polynomial(4), RBF(0.5)], ids=str)
def test_constant_equal_and_very_many_columns_reach_the_optimum(kernel):
    X, y = sample("moons", 20)
    wide = np.random.RandomState(0).randn(20, 200) / 10
    for columns in np.c_[X, np.full(20, 3)], X[:, [0, 0]], 0 * X, wide:
        assert_optimal(fit_svm(columns, y, kernel=kernel))


def test_dropping_non_support_vectors_leaves_the_boundary():
    X, y = make_circles(150, noise=0.1, factor=0.5, random_state=0)
    model = fit_svm(X, y, C=10, kernel=RBF(1))
    fewer = fit_svm(X[model.support], y[model.support], C=10, kernel=RBF(1))
    assert model.support.sum() < 40
    assert_allclose(fewer.decision(X), model.decision(X), atol=1e-9)


@pytest.mark.parametrize("kernel", KERNELS, ids=str)
def test_the_grid_equals_the_decision(kernel):
    X = np.random.RandomState(0).randn(40, 2)
    model = fit_svm(X, X[:, 0] > X[:, 1] ** 2, kernel=kernel)
    xs, ys = np.linspace(-3, 2, 13), np.linspace(-1, 2, 4)
    direct = [model.decision([[x, y] for x in xs]) for y in ys]
    assert_allclose(model.decision_on_grid(xs, ys), direct, atol=1e-9)


@pytest.mark.parametrize("columns", [2, 12])
@pytest.mark.parametrize("kernel", KERNELS, ids=str)
def test_the_shares_and_the_bias_sum_to_the_decision(kernel, columns):
    X = np.random.RandomState(0).randn(40, columns)
    model = fit_svm(X, X[:, 0] > X[:, 1] ** 2, kernel=kernel)
    assert model.shares(X[3]).sum() + model.bias == pytest.approx(model.decision(X)[3])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: fit_svm(np.empty((0, 2)), []), "no points"),
        (lambda: fit_svm([[1, 2]], [0]), "exactly two classes"),
        (lambda: fit_svm(SQUARE, [0, 1, 2, 2]), "exactly two classes"),
        (lambda: fit_svm([[0], [math.nan]], [0, 1]), "missing"),
        (lambda: fit_svm([[0], [1]], [0, 1], C=0), "C is the price"),
        (lambda: fit_svm([[0], [1]], [0, 1], C=math.nan), "C is the price"),
        (lambda: fit_svm([[0], [1]], [0, 1], C=1e-300), "C must lie between"),
        (lambda: fit_svm([[0], [1]], [0, 1], kernel="rbf"), "kernel must be"),
        (lambda: fit_svm([[0], [1]], [0, 1]).decision([[0, 1]]), "fitted on 1"),
        (lambda: fit_svm([[0], [1]], [0, 1]).decision_on_grid([0], [0]), "fitted on 1"),
        (lambda: RBF(0), "gamma"),
        (lambda: Polynomial(2.5), "degree"),
        (lambda: Polynomial(2, offset=-1), "offset"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(CannotFit, match=message):
        call()


@st.composite
def points(draw):
    """On a coarse lattice, where twins, ties and points in line are common."""
    coordinate = st.integers(-6, 6).map(lambda step: step / 2)
    rows = draw(st.lists(st.tuples(coordinate, coordinate, st.booleans()), min_size=2, max_size=25))
    X, y = np.array(rows)[:, :2], np.array(rows)[:, 2].astype(int)
    y[:2] = 0, 1
    return X, y


prices = st.sampled_from([0.01, 0.3, 1, 50, 1000])


@given(points(), prices, st.sampled_from(KERNELS))
def test_any_problem_meets_the_kkt_conditions_and_leaves_its_inputs(data, C, kernel):
    X, y = data
    before = X.copy(), y.copy()
    model = fit_svm(X, y, C=C, kernel=kernel)
    assert_optimal(model)
    assert np.isfinite([*model.slack, model.primal_objective, 1 / model.margin]).all()
    assert_array_equal(X, before[0])
    assert_array_equal(y, before[1])


def test_rounding_leaves_no_alpha_just_off_a_bound():
    random = np.random.RandomState(0)
    for _ in range(200):
        X, y = random.randint(-3, 4, (6, 2)) / 10, [0, 1, *random.randint(2, size=4)]
        alpha = fit_svm(X, y, C=10).alpha
        distance = np.minimum(alpha, 10 - alpha)
        assert ((distance == 0) | (distance > 1e-9)).all()


@given(points(), prices, st.sampled_from(KERNELS))
def test_the_order_of_rows_and_the_names_of_labels_change_nothing(data, C, kernel):
    X, y = data
    model = fit_svm(X, y, C=C, kernel=kernel)
    other = fit_svm(X[::-1], np.array(["yes", "no"])[y[::-1]], C=C, kernel=kernel)
    assert_allclose(other.decision(X), -model.decision(X), rtol=1e-5, atol=1e-5)


@given(points())
def test_a_hard_margin_exists_exactly_when_a_linear_program_finds_a_line(data):
    X, y = data
    rows = (1 - 2 * y[:, None]) * np.c_[X, np.ones(len(X))]
    if linprog([0, 0, 0], rows, -np.ones(len(X)), bounds=(None, None)).success:
        assert_optimal(fit_svm(X, y, C=math.inf))
    else:
        with pytest.raises(CannotFit, match="No hard margin"):
            fit_svm(X, y, C=math.inf)


@pytest.mark.parametrize("C", [0.1, 1, 1000])
def test_a_crowd_on_the_margin_leaves_few_free_multipliers(C):
    random = np.random.RandomState(0)
    X = np.column_stack([random.randint(2, size=600), random.randn(600, 3)])
    y = np.where(random.rand(600) < 0.15, 1 - X[:, 0], X[:, 0])
    model, peer = fit_svm(X, y, C=C), SVC(kernel="linear", C=0.1, tol=1e-6).fit(X, y)
    assert_allclose(np.abs(model.decision(X)), 1, atol=1e-7)  # every point is on a margin's line
    assert np.sum((model.alpha > 0) & (model.alpha < C)) <= 5
    assert model.support.sum() <= len(peer.support_)
    assert model.gap == pytest.approx(0, abs=1e-8)
    assert model.alpha @ model.t == pytest.approx(0, abs=1e-8 * C)
