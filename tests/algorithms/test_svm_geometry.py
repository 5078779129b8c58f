import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import make_circles

from algorithms.checks import CannotFit
from algorithms.svm import fit_svm, lift, line_through, margins_by_angle, project

X, y = np.array([[3, 3], [4, 3], [1, 1]]), [1, 1, -1]
BEST = fit_svm(X, y, C=math.inf)


def test_a_line_faces_the_same_way_whichever_end_comes_first():
    for line in line_through([2.5, 0], [2.5, 9], X, y), line_through([2.5, 9], [2.5, 0], X, y):
        assert_allclose([*line.weights, line.bias], [1, 0, -2.5])
        assert (line.margin, line.nearest) == (0.5, 0)
        assert not line.mistakes.any()


def test_a_line_with_a_mistake_has_a_negative_margin():
    line = line_through([3.25, 0], [3.25, 1], X, y)
    assert_array_equal(line.mistakes, [True, False, False])
    assert line.margin == -0.25


def test_the_svm_boundary_drawn_by_hand_has_the_svm_margin():
    assert line_through([0, 4], [4, 0], X, y).margin == pytest.approx(BEST.margin)


@given(st.floats(0, 5), st.floats(0, 5), st.floats(0, math.pi))
def test_no_line_has_a_wider_margin_than_the_svm(a, b, angle):
    line = line_through([a, b], [a + math.cos(angle), b + math.sin(angle)], X, y)
    assert line.margin <= BEST.margin + 1e-12


def test_points_project_onto_the_boundary_or_onto_their_own_margin():
    assert_allclose(project(X, BEST.weights, BEST.bias), [[2, 2], [2.5, 1.5], [2, 2]])
    assert_allclose(project(X, BEST.weights, BEST.bias, BEST.t), [[3, 3], [3.5, 2.5], [1, 1]])


def test_the_margin_peaks_at_the_angle_of_the_svm_boundary():
    margins = margins_by_angle(X, y, np.arange(180.0))
    assert margins.argmax() == 135
    assert_allclose(margins[[0, 45, 135]], [1, 0, BEST.margin], atol=1e-12)


def test_a_plane_parts_lifted_rings_where_no_line_can():
    rings, labels = make_circles(60, noise=0.05, factor=0.4, random_state=0)
    assert margins_by_angle(rings + 1, labels, np.arange(180.0)).max() < 0
    model = fit_svm(lift(rings + 1), labels, C=math.inf)
    assert_array_equal(model.predict(lift(rings + 1)), labels)
    assert_array_equal(lift([[1, 2]], 0.5), [[1, 2, 2.5]])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: line_through([1, 1], [1, 1], X, y), "two different points"),
        (lambda: lift([[1, 2, 3]]), "2 columns"),
        (lambda: project(X, np.zeros(2), 1), "no boundary"),
    ],
)
def test_geometry_that_does_not_exist_is_explained(call, message):
    with pytest.raises(CannotFit, match=message):
        call()
