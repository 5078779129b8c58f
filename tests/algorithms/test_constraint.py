import numpy as np
import pytest
from numpy.testing import assert_allclose

from algorithms.checks import CannotFit
from algorithms.regression.constraint import constraint_outline, constraint_size, split_penalty
from algorithms.regression.cost import cost
from algorithms.regression.cost_surface import cost_surface
from algorithms.regression.linear import fit_linear


@pytest.mark.parametrize("ratio", [0, 0.4, 1])
def test_the_contour_through_a_penalised_fit_touches_its_constraint(ratio):
    random = np.random.RandomState(0)
    X = random.randn(30, 2) + 5
    t = X @ [2, 0.3] + random.randn(30)
    l1, l2 = split_penalty(25, ratio)
    fit, surface = fit_linear(X, t, l1=l1, l2=l2), cost_surface(X, t, free_intercept=True)
    J, tau = cost(fit.predict(X), t), constraint_size(fit.weights, ratio)
    outline, contour = constraint_outline(tau, ratio), surface.contour(fit.weights)
    assert_allclose([constraint_size(w, ratio) for w in outline], tau)
    assert_allclose(surface.at(contour), J)
    assert J * (1 - 1e-12) <= surface.at(outline).min() < J * 1.001


def test_the_diamond_has_its_corners_and_the_empty_constraint_is_a_point():
    assert constraint_outline(2, 1)[::90].tolist() == [[2, 0], [0, 2], [-2, 0], [0, -2], [2, 0]]
    assert not constraint_outline(0, 0).any()


def test_a_share_above_one_is_refused():
    with pytest.raises(CannotFit, match="share"):
        constraint_outline(1, 2)
