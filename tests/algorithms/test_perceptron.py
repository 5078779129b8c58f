import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import nnls
from sklearn.linear_model import Perceptron

from algorithms import perceptron
from algorithms.checks import CannotFit
from algorithms.discriminative.perceptron import perceptron_bound
from tests.algorithms.support import awkward

XOR = [[0, 0], [1, 1], [0, 1], [1, 0]], [0, 0, 1, 1]


def separable(seed):
    random = np.random.RandomState(seed)
    X = random.randn(random.randint(10, 300), D := random.randint(1, 6))
    side = X @ random.randn(D)
    side = (side - np.median(side)) / side.std()
    kept = np.abs(side) > 0.15
    return X[kept] + random.randn(D), side[kept] > 0


def test_the_worked_example_of_three_points():
    updates = list(perceptron([[3, 3], [4, 3], [1, 1]], [1, 1, -1]))
    assert [update.row for update in updates] == [0, 2, 2, 2, 0, 2, 2]
    assert (updates[-1].weights.tolist(), updates[-1].intercept) == ([1, 1], -3)
    assert [update.model.converged for update in updates] == [False] * 6 + [True]


@pytest.mark.parametrize("epochs", [1, 7])
def test_the_weights_are_scikit_learns_after_each_pass(epochs):
    random = np.random.RandomState(0)
    X, y = random.randn(300, 3), random.choice(["no", "yes"], 300)
    *_, last = perceptron(X, y, epochs=epochs)
    peer = Perceptron(shuffle=False, tol=None, max_iter=epochs).fit(X, y)
    assert_allclose([last.intercept, *last.weights], [*peer.intercept_, *peer.coef_[0]])
    assert_array_equal(last.model.predict(X), peer.predict(X))
    assert (last.epoch, last.model.converged) == (epochs, False)


@given(st.integers(0, 10**6))
def test_on_separable_classes_it_stops_within_its_bound(seed):
    X, y = separable(seed)
    bound, updates = perceptron_bound(X, y), list(perceptron(X, y, epochs=10**6))
    assert len(updates) <= bound.updates < np.inf
    assert_array_equal(updates[-1].model.predict(X), y)
    lengths = np.array([np.hypot(np.linalg.norm(u.weights), u.intercept) for u in updates])
    k = np.arange(1, len(updates) + 1)
    assert np.all(k * bound.margin <= lengths * (1 + 1e-9))
    assert np.all(lengths <= bound.radius * np.sqrt(k) * (1 + 1e-9))


@given(st.integers(0, 10**6))
def test_the_margin_is_the_distance_from_the_origin_to_the_signed_points_hull(seed):
    X, y = separable(seed)
    signed = np.where(y, 1, -1) * np.vstack([np.ones(len(y)), X.T])
    shares = nnls(np.vstack([signed, np.ones(len(y))]), np.append(0 * signed[:, 0], 1))[0]
    distance = np.linalg.norm(signed @ shares / shares.sum())
    assert perceptron_bound(X, y).margin == pytest.approx(distance, rel=1e-6)


def test_the_bound_can_be_met():
    X, y = [[1], [-1]], [1, 0]
    assert perceptron_bound(X, y).updates == pytest.approx(len(list(perceptron(X, y))))


def test_on_xor_it_cycles_and_has_no_bound():
    updates = list(perceptron(*XOR))
    assert updates[-1].epoch == 100
    assert len({(*update.weights, update.intercept) for update in updates}) < 12
    assert perceptron_bound(*XOR).updates == np.inf


def test_separable_classes_far_from_zero_have_a_bound_though_it_is_huge():
    assert 1e20 < perceptron_bound([[1e6], [1e6 + 1]], [0, 1]).updates < np.inf


@given(awkward())
def test_awkward_points_keep_the_bound_and_are_left_alone(data):
    X, y = data[0], data[1] > 0
    X.flags.writeable = False
    updates = list(perceptron(X, y, epochs=5))
    assert 0 < len(updates) <= perceptron_bound(X, y).updates * (1 + 1e-9)
    assert np.isfinite(updates[-1].model.decision(X)).all()


@pytest.mark.parametrize(
    ("X", "y", "epochs", "message"),
    [
        ([], [], 1, "no points"),
        ([[0], [1]], [0, 0], 1, "two classes"),
        ([[0], [1], [2]], [0, 1, 2], 1, "two classes"),
        ([[0], [1e200]], [0, 1], 1, "Change its unit"),
        (*XOR, 0, "epochs must be"),
    ],
)
def test_bad_arguments_are_explained(X, y, epochs, message):
    with pytest.raises(CannotFit, match=message):
        next(perceptron(X, y, epochs=epochs))
