"""The SVM that "The code" shows gives the page's answer."""

import numpy as np
import pytest

from algorithms.svm import RBF, Linear, Polynomial, fit_svm, lift
from explorer.topics import PAGES
from explorer.topics.svm.textbook import dual_by_smo, kernel_trick, line_margin
from tests.topics.support import sample


@pytest.mark.parametrize(
    ("link", "C", "kernel", "plain"),
    [
        ("", 1, Linear(), dual_by_smo.linear_kernel),
        ("", np.inf, Linear(), dual_by_smo.linear_kernel),
        ("data=overlap", 0.02, Linear(), dual_by_smo.linear_kernel),
        ("data=moons", 10, RBF(2), lambda X, Z: kernel_trick.rbf_kernel(X, Z, 2)),
        ("data=xor", 1, Polynomial(2), lambda X, Z: kernel_trick.polynomial_kernel(X, Z, 2)),
    ],
)
def test_plain_smo_finds_the_pages_svm(link, C, kernel, plain):
    points = sample("svm", link)
    model = fit_svm(points.X, points.y, C=C, kernel=kernel)
    alpha, b = dual_by_smo.fit_svm(plain(points.X, points.X), model.t, C)
    scores = plain(points.X_test, points.X) @ (alpha * model.t) + b
    assert scores == pytest.approx(model.decision(points.X_test), abs=1e-4)


def test_trying_every_direction_finds_the_hard_margin():
    points = sample("svm")
    model = fit_svm(points.X, points.y, C=np.inf)
    w, b = line_margin.widest_margin(points.X, model.t)
    assert line_margin.margin(w, b, points.X, model.t) == pytest.approx(model.margin, abs=1e-3)


def test_the_features_are_the_pages():
    X = sample("svm").X
    Phi = kernel_trick.quadratic_features(X)
    assert pytest.approx(Polynomial(2)(X, X)) == Phi @ Phi.T
    assert kernel_trick.lift(X) == pytest.approx(lift(X))


def test_the_explanations_two_points_have_the_multipliers_that_it_works_out():
    model = fit_svm([[0, 1], [2, 2]], [-1, 1], C=np.inf)
    idea = (PAGES["svm"].folder / "idea.md").read_text(encoding="utf-8")
    (w1, w2), b = model.weights, model.bias
    for claim in (f"α = {model.alpha[0]:g}$", f"= ({w1:g}, {w2:g})$", f"b = {b:g}$"):
        assert claim in idea
