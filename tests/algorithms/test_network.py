import numpy as np
import pytest
from numpy.random import RandomState
from numpy.testing import assert_allclose
from scipy.special import expit, softmax
from sklearn.datasets import make_circles, make_moons

from algorithms.checks import CannotFit
from algorithms.discriminative.indicators import fit_indicators
from algorithms.discriminative.logistic import fit_logistic
from algorithms.discriminative.network import FORMS, backpropagate, fit_network, train_network


def xor(seed):
    rng = RandomState(seed)
    corners = np.tile([[1, 1], [1, -1], [-1, 1], [-1, -1]], (50, 1))
    return 1.5 * corners + 0.4 * rng.randn(200, 2), corners.prod(1)


def moons(seed):
    return make_moons(200, noise=0.1, random_state=seed)


def rings(seed):
    X, y = make_circles(200, noise=0.08, factor=0.5, random_state=seed)
    return 2.4 * X, y


@pytest.mark.parametrize(
    ("form", "K", "shapes"),
    [
        ("linear", 2, [(1, 3)]),
        ("linear", 3, [(3, 3)]),
        ("softmax", 3, [(3, 3)]),
        ("hidden", 3, [(4, 3), (3, 5)]),
    ],
)
def test_gradients_are_those_of_finite_differences(form, K, shapes):
    rng = RandomState(0)
    x, T = rng.randn(2, 20), np.eye(K)[rng.randint(K, size=20)].T
    layers = tuple(rng.randn(*shape) for shape in shapes)
    for layer, gradient in zip(layers, backpropagate(form, layers, x, T)[1], strict=True):
        for at in np.ndindex(layer.shape):
            layer[at] += 1e-6
            above = backpropagate(form, layers, x, T)[0]
            layer[at] -= 2e-6
            below = backpropagate(form, layers, x, T)[0]
            layer[at] += 1e-6
            assert gradient[at] == pytest.approx((above - below) / 2e-6, abs=1e-6)


@pytest.mark.long
@pytest.mark.parametrize("make", [xor, moons, rings])
def test_the_hidden_layer_solves_what_no_line_can(make):
    for seed in range(4):
        X, y = make(seed)
        errors = {
            form: np.mean(fit_network(X, y, RandomState(seed), form=form).predict(X) != y)
            for form in FORMS
        }
        assert errors["hidden"] <= 0.01
        assert min(errors["linear"], errors["softmax"]) > 0.08


def test_with_no_hidden_layer_it_reaches_least_squares_and_logistic_regression():
    X, y = make_moons(200, noise=0.3, random_state=0)
    X = X * [1e3, 1e-3] + 2000
    linear, soft = (fit_network(X, y, RandomState(0), form=form) for form in FORMS[:2])
    assert_allclose(linear.scores(X)[:, 1], fit_indicators(X, y).decision(X), atol=1e-4)
    assert_allclose(soft.posterior(X), fit_logistic(X, y).posterior(X), atol=1e-4)


def test_each_step_keeps_its_own_weights_and_their_cost():
    X, y = moons(0)
    steps = list(train_network(X, y, RandomState(0), units=3, steps=20))
    assert len(steps) == 21
    assert steps[-1].cost < steps[0].cost
    for step in steps:
        model = step.model
        hidden = expit(X @ model.weights + model.bias)
        P = softmax(hidden @ model.layers[1][:, 1:].T + model.layers[1][:, 0], axis=1)
        assert_allclose(model.activations(X), hidden, atol=1e-14)
        assert_allclose(model.posterior(X), P)
        assert step.cost == pytest.approx(-np.log(P[np.arange(200), y]).sum())
        assert model.parameter_count == 3 * 3 + 2 * 4


@pytest.mark.parametrize(
    "option", [{"form": "deep"}, {"units": 0}, {"steps": -1}, {"rate": -1}, {"rate": 1e300}]
)
def test_a_bad_option_is_named_before_the_first_step(option):
    with pytest.raises(CannotFit, match=next(iter(option))):
        train_network(*moons(0), RandomState(0), **option)


def test_the_linear_form_has_no_probabilities():
    with pytest.raises(CannotFit, match="no probability"):
        fit_network(*moons(0), RandomState(0), form="linear", steps=0).posterior([[0, 0]])
