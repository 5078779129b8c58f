"""The probabilities that "The code" shows give the pages' answers."""

import numpy as np
import pytest

from algorithms.bayes.gaussian_bayes import fit_gaussian_bayes, log_odds_form
from algorithms.bayes.naive_bayes import fit_naive_bayes
from algorithms.bayes.probability import common_cause, joint_table, update_on_tests
from algorithms.bayes.thresholds import two_normals
from algorithms.bayes.words import count_words
from algorithms.discriminative.indicators import fit_indicators
from algorithms.discriminative.logistic import fit_logistic
from explorer.topics.bayes.textbook import gaussian_classes, on_a_line
from explorer.topics.generative.textbook import least_squares_classes, two_ways
from explorer.topics.naive_bayes.textbook import one_feature_at_a_time
from explorer.topics.probability.textbook import counting_words, two_rules
from tests.topics.support import sample


def table(chances):
    """From an event's probability without its cause and with it."""
    return np.column_stack([1 - np.array(chances), chances])


def test_the_two_rules_give_the_pages_tables():
    prior, first, second = np.array([0.7, 0.3]), (0.2, 0.9), (0.1, 0.6)
    joint, expected = two_rules.product_rule(prior, table(first)), joint_table(0.3, first)
    assert joint == pytest.approx(expected.joint)
    assert two_rules.dependence(joint) == pytest.approx(expected.distance_from_independence)
    pooled = common_cause(0.3, first, second).pooled.joint
    assert two_rules.two_effects(prior, table(first), table(second)) == pytest.approx(pooled)


def test_repeating_bayes_rule_gives_the_pages_beliefs():
    belief, results = np.array([0.98, 0.02]), [True, True, False]
    for result, update in zip(results, update_on_tests(0.02, 0.9, 0.8, results), strict=True):
        belief = two_rules.bayes_rule(belief, table((0.2, 0.9)), int(result))
        assert belief == pytest.approx(update.posterior)


@pytest.mark.parametrize(("context", "s"), [("", 0), ("the", 0), ("the", 1), ("on the", 0.5)])
def test_counting_gives_the_pages_next_word(context, s):
    text = "the cat sat on the mat and the cat slept on the"
    plain = counting_words.next_word(text.split(), context.split(), s)
    found = count_words(text).next_word(context, smoothing=s)
    expected = dict.fromkeys(plain, 0) | dict(zip(found.words, found.probabilities, strict=True))
    assert plain == pytest.approx(expected)


@pytest.mark.parametrize("shared", [False, True])
@pytest.mark.parametrize("form", ["full", "diagonal", "spherical"])
def test_inverting_each_covariance_gives_the_pages_posterior(form, shared):
    points = sample("bayes", "data=penguins")
    plain, asked = gaussian_classes.fit(points.X, points.y, form, shared), points.X_test[:20]
    model = fit_gaussian_bayes(points.X, points.y, covariance=form, shared=shared)
    found = np.array([gaussian_classes.posterior(plain, x) for x in asked])
    assert found == pytest.approx(model.posterior(asked))


def test_thin_strips_add_up_to_the_pages_errors():
    priors, means, sds, x = map(np.array, ([0.7, 0.3], [-1, 1], [1, 3], [-2, 0.5]))
    model, joints = (
        two_normals(means, sds, priors),
        on_a_line.joint(on_a_line.STRIPS, priors, means, sds),
    )
    assert on_a_line.threshold_error(joints, 0.4) == pytest.approx(model.error(0.4), abs=1e-6)
    assert on_a_line.bayes_error(joints) == pytest.approx(model.bayes_error, abs=1e-6)
    found = on_a_line.posterior(on_a_line.joint(x, priors, means, sds))
    assert found == pytest.approx(model.posterior(x))


@pytest.mark.parametrize("s", [0, 1, 5])
def test_multiplying_the_factors_gives_the_pages_posterior(s):
    points = sample("naive-bayes", "data=penguins")
    X, y = np.column_stack([points.X, (points.X[:, 0] // 6) % 3]), points.y
    found = np.array([one_feature_at_a_time.posterior(X, y, x, [2], s) for x in X[:20]])
    expected = fit_naive_bayes(X, y, categorical=[2], smoothing=s).posterior(X[:20])
    assert found == pytest.approx(expected)


def test_both_ways_give_the_pages_weights():
    points = sample("generative", "data=overlap")
    X, y = points.X[:-7], points.y[:-7]
    _, b, c = log_odds_form(fit_gaussian_bayes(X, y, covariance="diagonal", shared=True))
    assert two_ways.naive_bayes(X, y) == pytest.approx([c, *b])
    for lam in (0, 2):
        model = fit_logistic(X, y, l2=lam)
        expected = [*np.ravel(model.intercept), *np.ravel(model.weights)]
        assert two_ways.logistic_regression(X, y, lam) == pytest.approx(expected)


def test_least_squares_on_indicators_gives_the_pages_outputs():
    points = sample("generative", "data=penguins")
    W, model = least_squares_classes.fit(points.X, points.y), fit_indicators(points.X, points.y)
    assert least_squares_classes.with_ones(points.X) @ W == pytest.approx(model.outputs(points.X))
    assert (least_squares_classes.predict(W, points.X) == model.predict(points.X)).all()
