import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.testing import assert_allclose, assert_array_equal

from algorithms.bayes.probability import (
    JointTable,
    common_cause,
    expected_counts,
    joint_table,
    update_on_tests,
)
from algorithms.checks import CannotFit


@given(arrays(int, (2, 3), elements=st.integers(1, 50)))
def test_the_sum_and_product_rules_rebuild_the_table(counts):
    table = JointTable(counts / counts.sum())
    assert_allclose(table.given_row * table.row_marginal[:, None], table.joint)
    assert_allclose(table.turned.given_row[2], counts[:, 2] / counts[:, 2].sum())
    assert_array_equal(expected_counts(table, int(counts.sum())), counts)
    assert expected_counts(table, 7).sum() == 7


def test_a_perfect_copy_is_half_the_mass_from_independence():
    assert joint_table(0.5, [0, 1]).distance_from_independence == 0.5


def test_a_condition_that_cannot_hold_has_no_conditional():
    assert_allclose(joint_table(0, [0.2, 0.8]).given_row, [[0.8, 0.2], [np.nan, np.nan]])


def test_a_good_test_for_a_rare_illness_leaves_one_chance_in_a_hundred():
    first, second = update_on_tests(1e-4, 0.99, 0.99, [True, True])
    assert first.posterior[1] == pytest.approx(0.0098, abs=5e-5)
    assert_allclose(first.posterior, first.prior * first.likelihood / first.evidence)
    assert second.posterior[1] == pytest.approx(99**2 / (99**2 + 9999))
    assert_array_equal(expected_counts(first.outcomes, 10**6), [[989_901, 9999], [1, 99]])


def test_sensitivity_is_about_the_ill_and_specificity_about_the_well():
    assert_allclose(update_on_tests(0.5, 0.9, 0.7, [False])[0].posterior, [7 / 8, 1 / 8])


def test_a_long_run_of_results_can_be_undone():
    updates = update_on_tests(0.3, 0.99, 0.99, [True] * 200 + [False] * 200)
    assert updates[-1].posterior[1] == pytest.approx(0.3)


def test_two_effects_are_dependent_until_their_cause_is_given():
    world = common_cause(0.25, [0.1, 0.9], [0.2, 0.8])
    assert world.pooled.joint[1, 1] == pytest.approx(0.75 * 0.02 + 0.25 * 0.72)
    assert world.pooled.distance_from_independence == pytest.approx(0.18)
    assert_allclose([t.distance_from_independence for t in world.given_cause], 0, atol=1e-15)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: joint_table(0.5, [1, -1]), "between 0 and 1"),
        (lambda: joint_table(0.5, [1, 0, 0]), "shape"),
        (lambda: update_on_tests(1.5, 1, 1, [True]), "prevalence"),
        (lambda: update_on_tests(0.5, 1, 1, [True, False]), "cannot happen"),
        (lambda: update_on_tests(0.5, 1, 1, "+-"), "True"),
    ],
)
def test_what_has_no_answer_is_explained(call, message):
    with pytest.raises(CannotFit, match=message):
        call()
