import math

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import multivariate_normal

from algorithms import fit_gaussian_bayes
from explorer.core.posterior import from_log
from tests.topics.support import bend, boundary, curve, drawn, experiment, run_script, sample, scene

SEEDS = range(12)


def posteriors(picture):
    return np.array([part.value for part in picture.answer.parts])


def enclosed(trace):
    """A filled trace's area, in which outlines of opposite directions cancel."""
    x, y = trace["x"], trace["y"]
    return abs(np.nansum(x[:-1] * y[1:] - x[1:] * y[:-1])) / 2


def mean_excess(name, slide):
    pictures = [experiment(name, seed=seed, view="limits")[slide] for seed in SEEDS]
    return np.mean([picture["test_error"] - picture["best_error"] for picture in pictures])


def test_each_shade_ends_where_the_posterior_has_its_value():
    points, traces = sample("bayes"), scene("bayes").main.traces
    model = fit_gaussian_bayes(points.X, points.y)
    for trace, level in zip(traces[3:6], (0.5, 0.75, 0.95), strict=True):
        edge = np.column_stack([trace["x"], trace["y"]])
        inside = edge[(np.abs(edge) < 0.999 * points.frame.size / 2).all(axis=1)]
        assert len(inside) > 20
        assert_allclose(model.posterior(inside)[:, 1], level, atol=0.005)


def test_the_answer_is_prior_times_likelihood_over_evidence():
    points, picture = sample("bayes"), scene("bayes", "prior=0.3&ask=0.2,0.1")
    classes = [points.X[points.y == k] for k in (0, 1)]
    likelihood = [
        multivariate_normal(X.mean(0), np.cov(X.T, ddof=0)).pdf([0.2, 0.1]) for X in classes
    ]
    joint = np.array([0.7, 0.3]) * likelihood
    assert_allclose(posteriors(picture), joint / joint.sum())
    assert picture.answer.parts[1].working == f"0.300 × {likelihood[1]:#.3g} / {joint.sum():#.3g}"


def test_a_density_too_small_for_a_float_is_still_written_out():
    assert from_log(math.log(2.5) - 1000 * math.log(10)) == "2.50×10⁻¹⁰⁰⁰"
    assert from_log(math.log(9.9999) - 1000 * math.log(10)) == "1.00×10⁻⁹⁹⁹"
    assert from_log(-math.inf) == "0"


def test_the_priors_start_as_the_shares_of_the_points_and_setting_one_scales_the_rest():
    points = sample("bayes", "data=penguins")
    priors = scene("bayes", "data=penguins").details()[0].columns["Prior"]
    assert_allclose(priors, np.bincount(points.y) / len(points.y))
    moved = scene("bayes", "data=penguins&prior=0.9").details()[0].columns["Prior"]
    assert moved[1] == 0.9
    assert moved[0] / moved[2] == pytest.approx(priors[0] / priors[2])


def test_a_low_prior_turns_the_call_and_shrinks_the_rare_class():
    even, rare = experiment("bayes/move-the-prior")
    (a, b), (rare_a, rare_b) = posteriors(even), posteriors(rare)
    assert b > a
    assert rare_a > rare_b
    assert rare_a / rare_b == pytest.approx(9 * a / b, rel=0.03)
    assert enclosed(rare.main.traces[3]) < 0.9 * enclosed(even.main.traces[3])


def test_a_bill_between_two_species_leaves_doubt():
    sure, unsure = map(posteriors, experiment("bayes/three-species"))
    assert sure[0] > 0.99
    assert np.sum(unsure > 0.15) == 2
    assert unsure.sum() == pytest.approx(1)


def test_the_prior_scales_a_likelihood_and_moves_the_crossing():
    even, _, rare = experiment("bayes/rare-class")
    assert even["posterior"] / (1 - even["posterior"]) == pytest.approx(2.7, abs=0.05)
    assert rare["posterior"] == pytest.approx(0.23, abs=0.005)
    assert curve(even.main, "Bayes threshold")[0][0] == pytest.approx(0)
    assert curve(rare.main, "Bayes threshold")[0][0] == pytest.approx(math.log(9) / 2)
    likelihood = curve(rare.main, "Likelihood")[1]
    assert_array_equal(likelihood, curve(even.main, "Likelihood")[1])
    assert curve(rare.main, "Prior × likelihood")[1].max() == pytest.approx(0.9 * likelihood.max())


def test_the_shaded_area_is_the_error_and_its_grey_part_the_bayes_error():
    pictures = experiment("bayes/beat-bayes")
    for picture in pictures:
        whole, _, grey = map(enclosed, picture.main.traces[:3])
        assert grey == pytest.approx(0.15866, abs=2e-4)
        assert whole == pytest.approx(picture["threshold_error"], abs=2e-4)
    assert pictures[0]["threshold_error"] == pytest.approx(0.35, abs=0.005)
    assert pictures[-1]["threshold_error"] == pytest.approx(0.15866, abs=5e-6)


@pytest.mark.parametrize(
    "query", ["", "prior=0.1", "spread=3&gap=1", "spread=0.4&prior=0.05", "gap=0"]
)
def test_no_threshold_beats_the_best_one_nor_that_one_bayes_rule(query):
    picture = scene("bayes", f"view=threshold&{query}")
    least = curve(picture.side, "Error of a threshold")[1].min()
    assert picture["best_error"] - 1e-12 <= picture["best_threshold_error"] <= least + 1e-12
    assert picture["best_threshold_error"] == pytest.approx(least, abs=1e-3)


def test_unequal_variances_need_two_thresholds():
    equal, unequal = experiment("bayes/two-thresholds")
    assert equal["threshold_error"] == pytest.approx(equal["best_error"])
    assert np.isfinite(curve(unequal.main, "Bayes threshold")[0]).sum() == 2 * 2
    assert unequal["best_error"] == pytest.approx(0.25, abs=0.005)
    assert unequal["best_threshold_error"] == pytest.approx(0.32, abs=0.005)


def test_a_shared_covariance_straightens_the_boundary_at_a_cost():
    own, shared = experiment("bayes/line-or-conic")
    assert bend(boundary(shared.main)) < 1e-9 < 0.1 < bend(boundary(own.main))
    assert "^2" in own.formula
    assert "^2" not in shared.formula
    assert shared["test_error"] > own["test_error"] + 0.02


def test_two_spherical_classes_are_parted_by_a_circle_around_the_tighter():
    pictures = experiment("bayes/simpler-ellipses")
    assert [picture["parameters"] for picture in pictures] == [11, 9, 7]
    edge = boundary(pictures[-1].main)
    edge = edge[np.isfinite(edge[:, 0])]
    terms = np.column_stack([2 * edge, np.ones(len(edge))])
    centre = np.linalg.lstsq(terms, np.sum(edge**2, axis=1))[0][:2]
    radii = np.linalg.norm(edge - centre, axis=1)
    assert np.ptp(radii) < 0.002
    variances = pictures[-1].details()[1].columns["Covariance 1"][::2]
    assert pictures[-1].predict([centre])[0] == np.argmin(variances)


def test_sharing_wins_with_few_points_and_ties_with_many():
    own, shared = experiment("bayes/three-classes")
    assert shared["test_error"] < own["test_error"] / 2
    sizes, each = curve(own.side, "Own Σ")
    gap = each - curve(own.side, "Shared Σ")[1]
    assert (gap[sizes <= 20] > 0.03).all()
    assert (np.abs(gap[sizes >= 300]) < 0.005).all()


def test_more_points_do_not_mend_a_wrong_form():
    many = experiment("bayes/wrong-form")[-1]
    assert many["test_error"] > 3 * many["best_error"]
    assert "Gaussian form" in many.caption


def test_a_small_sample_costs_though_the_form_is_right():
    many, few = experiment("bayes/small-sample")
    assert "almost as little" in many.caption
    assert "small sample" in few.caption
    assert mean_excess("bayes/small-sample", 0) < 0.005
    assert mean_excess("bayes/small-sample", -1) > 0.05


def test_a_wrong_prior_doubles_the_error_by_the_band_that_it_gives_away():
    right, wrong = experiment("bayes/wrong-prior")
    assert wrong["test_error"] / right["test_error"] == pytest.approx(2, abs=0.15)
    assert "prior that you set" in wrong.caption
    assert enclosed(wrong.main.traces[2]) > 10 * enclosed(right.main.traces[2])


def test_the_caveat_calls_a_flat_class_by_its_name():
    points = drawn((0, 0, 0), (1, 0, 0), (0, 1, 0), (2, 1, 1))
    assert scene("bayes", points).warning.startswith("The points of “B” have no variance")


@pytest.mark.parametrize("model", ["", "prior=0.2", "shared=true", "covariance=diagonal&prior=0.7"])
@pytest.mark.parametrize("data", ["data=unequal&n=30", "data=iris&features=all"])
def test_scikit_learn_gives_the_same_posteriors(data, model):
    points, names = sample("bayes", data), run_script("bayes", f"{data}&{model}")
    theirs = names["peer"].predict_proba(points.X_test)
    assert_allclose(names["model"].posterior(points.X_test), theirs, atol=1e-9)


@pytest.mark.parametrize("query", ["", "data=penguins"])
def test_the_posterior_view_opens_with_a_posterior_worked_at_its_marked_point(query):
    picture = scene("bayes", query)
    (x,), (y,) = curve(picture.main, "Point x")
    assert_allclose(posteriors(picture), posteriors(scene("bayes", f"{query}&ask={x},{y}")))
    assert posteriors(picture).max() < 0.99
    assert picture.answer.keeps_side
