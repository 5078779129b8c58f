import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.stats import norm

from algorithms.bayes.thresholds import two_normals
from algorithms.checks import CannotFit


def test_unit_gaussians_two_apart_have_the_textbook_bayes_error():
    classes = two_normals([-1, 1], [1, 1])
    assert_allclose(classes.bayes_thresholds, [0], atol=1e-15)
    assert classes.bayes_error == pytest.approx(0.15866, abs=5e-6)
    assert_allclose(classes.mistakes(1), [norm.sf(2) / 2, 0.25])
    assert_allclose(two_normals([1, -1], [1, 1]).mistakes(1), [0.25, norm.sf(2) / 2])


@pytest.mark.parametrize(
    ("means", "sds", "priors", "count"),
    [
        ([0, 0], [1, 2], [0.5, 0.5], 2),
        ([0, 0], [1, 1], [0.5, 0.5], 0),
        ([0, 0], [1, 2], [0.1, 0.9], 0),
        ([0, 1], [1, 1], [1, 0], 0),
    ],
)
def test_unequal_variances_need_two_thresholds_unless_one_class_always_wins(
    means, sds, priors, count
):
    assert len(two_normals(means, sds, priors).bayes_thresholds) == count


@given(st.floats(-3, 3), st.floats(0.3, 3), st.floats(0, 1))
def test_bayes_error_is_the_lesser_area_and_no_threshold_beats_it(mean, sd, prior):
    classes = two_normals([0.5, mean], [1, sd], [1 - prior, prior])
    x = np.linspace(-15, 15, 6001)
    lesser = np.minimum((1 - prior) * norm.pdf(x, 0.5), prior * norm.pdf(x, mean, sd))
    assert classes.bayes_error == pytest.approx(np.trapezoid(lesser, x), abs=2e-5)
    assert classes.error(x).min() >= classes.bayes_error - 1e-12


def test_a_class_with_no_spread_is_refused():
    with pytest.raises(CannotFit, match="above 0"):
        two_normals([0, 1], [1, 0])
