import mpmath
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from algorithms.checks import CannotFit
from algorithms.regression.polynomial import fit_polynomial, polynomial_fits, terms


def sample(N, low=0, high=1):
    random = np.random.RandomState(N)
    u = random.rand(N)
    return low + (high - low) * u, np.sin(2 * np.pi * u) + 0.3 * random.randn(N)


@mpmath.workdps(300)
def assert_exact(fit, x, t, l1, l2, *, free=1):
    """Solve with the fit's signs in 300 digits, prove that optimal, and compare the curves."""
    columns = range(len(fit.weights))
    signs = [int(np.sign(w)) * (j >= free) for j, w in enumerate(fit.weights)]
    active = [j for j in columns if j < free or signs[j] or not l1]

    def powers(places):
        return np.array([[mpmath.mpf(float(v)) ** j for j in columns] for v in places])

    P = powers(x)
    ridge = np.diag([mpmath.mpf(l2 or 1e-120) * (j >= free) for j in columns])
    G, b, w = P.T @ P + ridge, P.T @ np.asarray(t, dtype=object), np.zeros(len(columns), object)
    if active:
        right = (b - l1 * np.array(signs, dtype=object))[active]
        w[active] = list(mpmath.lu_solve(G[np.ix_(active, active)].tolist(), right.tolist()))
    if l1:
        assert all(w[j] * signs[j] >= -1e-12 for j in columns)
        assert all(abs(pull) <= l1 * (1 + 1e-6) + 1e-14 for pull in b - G @ w)
    places = x if l1 else np.linspace(min(x), max(x), 9)
    curve = (powers(places) @ w).astype(float)
    assert_allclose(fit.predict(places), curve, atol=1e-7 * (1 + np.abs(curve).max()), rtol=0)
    return w.astype(float)


@pytest.mark.parametrize(
    ("degree", "l2", "weights"),
    [
        (0, 0, "0.19"),
        (1, 0, "0.82 -1.27"),
        (3, 0, "0.31 7.99 -25.43 17.37"),
        (9, 0, "0.35 232.37 -5321.83 48568.31 -231639.30 640042.26 -1061800.52 1042400.18 "
               "-557682.99 125201.43"),
        (9, np.exp(-16.0813), "0.35 4.74 -0.77 -31.97 -3.89 55.28 41.32 -45.95 -91.53 72.68"),
        (9, 10, "0.13 -0.05 -0.06 -0.05 -0.03 -0.02 -0.01 -0.00 0.00 0.01"),
    ],
)  # fmt: skip
def test_bishops_tables(reference, degree, l2, weights):
    data = pd.read_csv(reference / "bishop_curvefitting.csv")
    fit = fit_polynomial(data.x, data.t, degree, l2=l2, penalize_intercept=True)
    assert_allclose(fit.weights, np.array(weights.split(), float), atol=0.005, rtol=2e-5)


@pytest.mark.parametrize(
    ("name", "digits"),
    [
        ("Filip", 12),
        ("Pontius", 11.4),
        ("Wampler1", 8.3),
        ("Wampler2", 11.3),
        ("Wampler3", 8.6),
        ("Wampler4", 8.2),
        ("Wampler5", 6.6),
    ],
)
def test_nists_certified_weights(reference, name, digits):
    data = pd.read_csv(reference / "nist_strd" / f"{name}.csv")
    certified = pd.read_csv(reference / "nist_strd" / "certified.csv")
    expected = certified.value[certified["set"] == name]
    assert_allclose(
        fit_polynomial(data.x, data.y, len(expected) - 1).weights, expected, 10**-digits
    )


@pytest.mark.parametrize("degree", [9, 15])
@pytest.mark.parametrize("origin", [0, 2000])
def test_enough_weights_pass_through_ten_points(degree, origin):
    x, t = origin + np.linspace(0, 1, 10), sample(10)[1]
    assert_allclose(fit_polynomial(x, t, degree).predict(x), t, atol=1e-12)


@pytest.mark.parametrize("N", [6, 20])
@pytest.mark.parametrize("span", [(0, 1), (-2, 2), (1950, 2010)])
@pytest.mark.parametrize(("l1", "l2"), [(0, 0), (0, 1e-13), (1e-13, 0), (1e-3, 1e-3)])
def test_degree_15_is_exact_wherever_x_lies(N, span, l1, l2):
    x, t = sample(N, *span)
    assert_exact(fit_polynomial(x, t, 15, l1=l1, l2=l2), x, t, l1, l2)


def test_the_lasso_has_the_exact_weights_from_the_weakest_penalty_to_the_strongest():
    x, t = sample(15)
    pairs = [(l1, 0) for l1 in np.exp(np.linspace(-30, 5, 8))]
    for fit, (l1, _) in zip(polynomial_fits(x, t, 15, pairs), pairs, strict=True):
        assert_allclose(fit.weights, assert_exact(fit, x, t, l1, 0), rtol=1e-5)
        assert_allclose(fit.weights, fit_polynomial(x, t, 15, l1=l1).weights, rtol=1e-5)
    assert not fit.weights[1:].any()


points = st.lists(st.tuples(st.integers(-8, 8), st.integers(-3, 3)), min_size=1, max_size=10)
penalties = st.sampled_from([0, 1e-13, 1e-4, 1, 150])


@given(points, st.integers(0, 7), penalties, penalties, st.booleans())
def test_every_fit_is_exact_even_with_repeated_x(points, degree, l1, l2, penalize):
    x, t = np.array(points).T / 4
    x.flags.writeable = t.flags.writeable = False
    fit = fit_polynomial(x, t, degree, l1=l1, l2=l2, penalize_intercept=penalize)
    assert_exact(fit, x, t, l1, l2, free=int(not penalize))


@given(points, st.integers(0, 15), st.integers(-6, 6), st.sampled_from([0, 2000]))
def test_units_origin_and_row_order_change_no_fitted_value(points, degree, unit, origin):
    x, t = np.array(points).T
    moved = (x + origin) * 10.0**unit
    fit = fit_polynomial(moved[::-1], t[::-1], degree)
    assert_allclose(fit.predict(moved), fit_polynomial(x, t, degree).predict(x), atol=1e-8)


def test_the_terms_add_up_to_the_prediction():
    fit = fit_polynomial([0, 1, 2], [1, 6, 17], 2)
    assert_allclose(terms(fit.weights, np.array([3.0])), [1, 6, 27])
    assert_allclose(fit.predict([3]), [34])


def test_x_may_be_a_column():
    x, t = sample(8)
    fit = fit_polynomial(x[:, None], t, 3)
    assert_array_equal(fit.predict(x[:, None]), fit_polynomial(x, t, 3).predict(x))


@pytest.mark.parametrize(
    ("x", "degree", "options", "message"),
    [
        ([], 1, {}, "no points"),
        ([[1, 2], [3, 4]], 1, {}, "one x for each"),
        ([1, 2], -1, {}, "degree must"),
        ([1, 2], 1.5, {}, "degree must"),
        ([1, 2], 1, {"l2": np.nan}, "l2 must"),
        ([1e30, 2e30], 15, {}, "Standardise"),
    ],
)
def test_bad_input_is_explained(x, degree, options, message):
    with pytest.raises(CannotFit, match=message):
        fit_polynomial(x, np.ones(len(x)), degree, **options)
