import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import norm

from algorithms.checks import CannotFit
from algorithms.probability import (
    JointTable,
    common_cause,
    head_counts,
    joint_table,
    update_on_tests,
)
from algorithms.thresholds import two_normals
from algorithms.words import count_words, split_words


@given(arrays(int, (2, 3), elements=st.integers(1, 50)))
def test_the_sum_and_product_rules_rebuild_the_table(counts):
    table = JointTable(counts / counts.sum())
    assert_allclose(table.given_row * table.row_marginal[:, None], table.joint)
    assert_allclose(table.turned.given_row[2], counts[:, 2] / counts[:, 2].sum())
    assert_array_equal(head_counts(table, int(counts.sum())), counts)
    assert head_counts(table, 7).sum() == 7


def test_a_perfect_copy_is_half_the_mass_from_independence():
    assert joint_table(0.5, [0, 1]).distance_from_independence == 0.5


def test_a_condition_that_cannot_hold_has_no_conditional():
    assert_allclose(joint_table(0, [0.2, 0.8]).given_row, [[0.8, 0.2], [np.nan, np.nan]])


def test_a_good_test_for_a_rare_illness_leaves_one_chance_in_a_hundred():
    first, second = update_on_tests(1e-4, 0.99, 0.99, [True, True])
    assert first.posterior[1] == pytest.approx(0.0098, abs=5e-5)
    assert_allclose(first.posterior, first.prior * first.likelihood / first.evidence)
    assert second.posterior[1] == pytest.approx(99**2 / (99**2 + 9999))
    assert_array_equal(head_counts(first.outcomes, 10**6), [[989_901, 9999], [1, 99]])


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


def test_words_lose_case_and_punctuation_and_keep_accents_and_apostrophes():
    assert split_words("'Don’t,' said <b>Zoë</b>—हिन्दी") == [
        "don't",
        "said",
        "b",
        "zoë",
        "b",
        "हिन्दी",
    ]


def test_the_next_word_is_counted_given_the_words_before():
    text = count_words("The cat sat. The cat ran. A cat sat. The dog")
    assert text.next_word().words[:3] == ("cat", "the", "sat")
    after_cat = text.next_word("cat")
    assert after_cat.words[:2] == ("sat", "ran")
    assert_allclose(after_cat.probabilities, [2 / 3, 1 / 3, 0, 0, 0, 0])
    assert list(text.next_word("the CAT").counts) == [1, 1, 0, 0, 0, 0]
    assert_allclose(text.next_word("cat", smoothing=1).probabilities * 9, [3, 2, 1, 1, 1, 1])
    assert_allclose(text.next_word("unicorn " * 20, smoothing=0.1).probabilities, 1 / 6)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: joint_table(0.5, [1, -1]), "between 0 and 1"),
        (lambda: joint_table(0.5, [1, 0, 0]), "shape"),
        (lambda: update_on_tests(1.5, 1, 1, [True]), "prevalence"),
        (lambda: update_on_tests(0.5, 1, 1, [True, False]), "cannot happen"),
        (lambda: update_on_tests(0.5, 1, 1, "+-"), "True"),
        (lambda: two_normals([0, 1], [1, 0]), "above 0"),
        (lambda: count_words(" … ' "), "no words"),
        (lambda: count_words("the end").next_word("end"), "add smoothing"),
    ],
)
def test_what_has_no_answer_is_explained(call, message):
    with pytest.raises(CannotFit, match=message):
        call()
