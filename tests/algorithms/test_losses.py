import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.optimize import minimize

from algorithms import fit_logistic
from algorithms.checks import CannotFit
from algorithms.discriminative.logistic_descent import logistic_descent
from algorithms.discriminative.losses import LOSSES, minimise_loss
from tests.algorithms.support import awkward


def overlapping(seed):
    t = np.resize([1, -1], 60)
    return np.random.RandomState(seed).randn(60, 2) + 0.6 * t[:, None] + 0.5, t


def cost(theta, X, t, loss, l2):
    return LOSSES[loss](t * (X @ theta[1:] + theta[0])).sum() + l2 / 2 * theta[1:] @ theta[1:]


def theta_of(model):
    return np.append(model.intercept, model.weights)


@pytest.mark.parametrize("l2", [0.1, 10])
@pytest.mark.parametrize("loss", LOSSES)
def test_each_line_minimises_its_own_loss(loss, l2):
    problem = (*overlapping(0), loss, l2)
    model = minimise_loss(*problem[:3], l2=l2)
    options = {"xatol": 1e-9, "fatol": 1e-12, "maxfev": 5000}
    found = minimize(cost, np.ones(3), problem, method="Nelder-Mead", options=options)
    assert model.converged
    assert found.fun - 1e-3 < cost(theta_of(model), *problem) <= found.fun + 1e-9


@given(awkward(), st.sampled_from(list(LOSSES)))
def test_awkward_points_get_a_line_no_worse_than_none(data, loss):
    X, t = data[0], np.where(data[1] > 0, 1, -1)
    model = minimise_loss(X, t, loss, l2=0.1)
    none = cost(np.zeros(X.shape[1] + 1), X, t, loss, 0.1)
    assert cost(theta_of(model), X, t, loss, 0.1) <= none * (1 + 1e-6) or not model.converged


def test_no_penalty_and_an_unknown_loss_are_refused():
    with pytest.raises(CannotFit, match="above 0"):
        minimise_loss(*overlapping(0), "hinge", l2=0)
    with pytest.raises(CannotFit, match="hinge, logistic"):
        minimise_loss(*overlapping(0), "0-1", l2=1)


@given(awkward(), st.sampled_from([0, 1]))
def test_no_step_of_gradient_descent_raises_the_cross_entropy(data, l2):
    X, t = data[0], np.where(data[1] > 0, 1, -1)
    steps = logistic_descent(X, t, l2=l2, steps=20)
    costs = [cost(theta_of(model), X, t, "logistic", l2) for model in steps]
    assert len(costs) == 21
    assert np.diff(costs).max() <= 1e-12


@pytest.mark.parametrize("l2", [0, 3])
def test_gradient_descent_reaches_newtons_answer(l2):
    *_, last = logistic_descent(*overlapping(1), l2=l2, steps=1000)
    assert_allclose(theta_of(last), theta_of(fit_logistic(*overlapping(1), l2=l2)), rtol=1e-6)
