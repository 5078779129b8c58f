"""What holds for every model that has a posterior."""

from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from algorithms.bayes.gaussian_bayes import COVARIANCES, fit_gaussian_bayes
from algorithms.bayes.naive_bayes import DENSITIES, fit_naive_bayes
from algorithms.checks import CannotFit
from algorithms.discriminative.logistic import fit_logistic
from algorithms.discriminative.network import fit_network
from algorithms.neighbours.knn import fit_knn
from tests.algorithms.support import awkward

BAYES = {
    **{c: partial(fit_gaussian_bayes, covariance=c) for c in COVARIANCES},
    **{f"shared {c}": partial(fit_gaussian_bayes, covariance=c, shared=True) for c in COVARIANCES},
    **{f"naive {d}": partial(fit_naive_bayes, density=d, smoothing=0) for d in DENSITIES},
    "categorical": partial(fit_naive_bayes, categorical=[0], smoothing=0),
}
FITS = {**BAYES, "logistic": fit_logistic, "penalised": partial(fit_logistic, l2=1)}
FITS["neighbours"] = lambda X, y: fit_knn(X, y, max(min(len(y), 4), 1))
ALL = {**FITS, "network": lambda X, y: fit_network(X, y, np.random.RandomState(0), steps=3)}
IN_ANY_UNITS = ["full", "diagonal", "shared full", "shared diagonal", "naive gaussian"]
IN_ANY_UNITS += ["naive kde", "naive histogram", "logistic"]
seeds = st.integers(0, 10**6)


def healthy(seed):
    rng = np.random.RandomState(seed)
    y = np.arange(60) % rng.randint(2, 4)
    return rng.randn(60, 2) + 0.3 * y[:, None], y, rng


@given(awkward())
def test_posteriors_sum_to_one_near_and_far_and_inputs_are_left_alone(data):
    X, y = data
    X.flags.writeable = y.flags.writeable = False
    asked = np.vstack([X, X[::-1] * -1e9 + 1e12])
    for name, fit in ALL.items():
        model = fit(X, y)
        P = model.posterior(asked)
        assert (P >= 0).all(), name
        assert_allclose(P.sum(1), 1, err_msg=name)
        chosen = np.searchsorted(model.classes, model.predict(asked))
        assert_array_equal(P[np.arange(len(P)), chosen], P.max(1), err_msg=name)


@given(seeds)
def test_row_order_and_label_names_change_nothing(seed):
    X, y, rng = healthy(seed)
    order, names = rng.permutation(60), np.array(["z", "m", "a"])
    for name, fit in FITS.items():
        renamed = fit(X[order], names[y[order]]).posterior(X)[:, ::-1]
        assert_allclose(renamed, fit(X, y).posterior(X), atol=1e-7, err_msg=name)


@given(seeds)
def test_units_and_origin_change_nothing(seed):
    X, y, rng = healthy(seed)
    moved = (X + 2000) * 10.0 ** rng.randint(-6, 7, size=2)
    for name in IN_ANY_UNITS:
        expected = FITS[name](X, y).posterior(X)
        assert_allclose(FITS[name](moved, y).posterior(moved), expected, atol=1e-7, err_msg=name)


@pytest.mark.parametrize("name", FITS)
def test_the_same_point_under_both_labels_gets_their_shares(name):
    assert_allclose(FITS[name]([[1, 2]] * 4, [0, 0, 0, 1]).posterior([[1, 2]]), [[0.75, 0.25]])


@pytest.mark.parametrize("name", BAYES)
def test_a_single_point_is_a_single_sure_class(name):
    assert_array_equal(BAYES[name]([[1, 2]], ["a"]).posterior([[5, 5]]), [[1]])


@pytest.mark.parametrize("name", FITS)
def test_points_on_a_line_are_classified_along_it(name):
    x, y = np.array([0, 1, 2, 10, 11, 12]), [0, 0, 0, 1, 1, 1]
    X = np.column_stack([x, 0.3 * x + 1])
    assert_array_equal(FITS[name](X, y).predict(X), y)


@pytest.mark.parametrize("name", ALL)
def test_asking_about_no_points_gives_no_rows(name):
    assert ALL[name]([[0], [1]], [0, 1]).posterior(np.empty((0, 1))).shape == (0, 2)


@pytest.mark.parametrize("name", ALL)
@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        ([], [], "no points"),
        ([[0], [np.nan]], [0, 1], "missing"),
        ([[0], [1]], [0], "one label"),
        ([[0], [1e200]], [0, 1], "Change its unit"),
        ([[0], [1e-200]], [0, 1], "Change its unit"),
    ],
)
def test_bad_data_is_explained(name, X, y, message):
    with pytest.raises(CannotFit, match=message):
        ALL[name](X, y)
