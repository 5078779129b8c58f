import math

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from tests.topics.support import curve, drawn, experiment, run_script, sample, scene, uploaded

SEEDS = range(12)


def weights(picture):
    return picture.details()[0].columns["Value"]


def years():
    year = np.arange(1950.0, 2020)
    noise = np.random.RandomState(0).normal(size=(2, 70))
    frame = pd.DataFrame({"year": year, "z": noise[0], "t": np.sin(year / 9) + 0.1 * noise[1]})
    return uploaded("y.csv", frame)


def test_the_cost_falls_with_the_degree_and_most_at_three():
    costs = [picture["cost"] for picture in experiment("regression/least-cost")]
    assert costs == sorted(costs, reverse=True)
    assert costs[3] < costs[2] / 5


def test_the_fit_is_the_least_squares_polynomial_and_its_residuals_reach_it():
    points, picture = sample("regression"), scene("regression")
    best = np.polynomial.Polynomial.fit(points.X[:, 0], points.y, 3)
    assert_allclose(weights(picture), best.convert().coef)
    x, y = curve(picture.main, "Residuals")
    assert_allclose([y[::3], y[1::3]], [points.y, best(x[::3])])
    assert picture["train_error"] == pytest.approx(math.sqrt(2 * picture["cost"] / 10))


def test_degree_nine_has_no_training_error_and_twice_the_test_error():
    cubic, ninth = experiment("regression/zero-error")
    assert ninth["train_error"] < 1e-9
    assert ninth["test_error"] > 2 * cubic["test_error"]
    assert scene("regression", "degree=9&n=10")["test_error"] == ninth["test_error"]


def test_degree_fifteen_predicts_tips_worse_than_a_line():
    line, wild = experiment("regression/real-data")
    assert 0.8 * line["train_error"] < wild["train_error"] < line["train_error"]
    assert wild["test_error"] > line["test_error"]


def test_the_weights_explode_with_alternating_signs():
    last = experiment("regression/exploding-weights")[-1]
    assert np.abs(sample("regression").y).max() < 2
    assert 2e5 < last["max_weight"] < 1e6
    assert (weights(last)[1:-1] * weights(last)[2:] < 0).all()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_hundred_points_tame_degree_nine(seed):
    few, many = (scene("regression", f"view=weights&degree=9&n={n}&seed={seed}") for n in (10, 100))
    assert many["train_error"] > few["train_error"]
    assert many["test_error"] < min(few["test_error"], 1.2 * many["best_error"])


def test_the_two_errors_meet_near_the_noise():
    ten, fifteen, hundred = experiment("regression/more-data")
    assert ten["test_error"] > fifteen["test_error"] > hundred["test_error"]
    assert_allclose([hundred["train_error"], hundred["test_error"]], 0.25, rtol=0.15)


def test_ridge_tames_degree_nine():
    free, *_, tamed = experiment("regression/ridge")
    assert free["max_weight"] > 2e5
    assert tamed["max_weight"] < 20
    assert tamed["test_error"] < 1.15 * tamed["best_error"]


def test_too_much_penalty_leaves_the_mean():
    right, *_, flat = experiment("regression/too-much")
    assert_allclose(curve(flat.main, "Fit")[1], sample("regression").y.mean(), atol=0.1)
    assert min(flat["train_error"], flat["test_error"]) > 2 * right["test_error"]


def test_only_the_lasso_and_the_elastic_net_give_exact_zeros():
    ridge, lasso = experiment("regression/exact-zeros")
    elastic = experiment("regression/elastic-net")[-1]
    assert 0 == ridge["zero_weights"] < elastic["zero_weights"] < lasso["zero_weights"]
    assert lasso["zero_weights"] > 9 / 2
    assert lasso["test_error"] < 1.3 * lasso["best_error"]
    assert (
        sum("exactly 0" in text for text in lasso.side.traces[-1]["text"]) == lasso["zero_weights"]
    )


@pytest.mark.parametrize("penalty", ["ridge", "lasso", "elastic"])
def test_raising_the_penalty_never_lowers_the_training_error(penalty):
    picture = scene("regression", f"view=penalty&degree=9&penalty={penalty}")
    assert np.diff(curve(picture.side, "Training error")[1]).min() > -1e-9


def test_spare_weights_are_the_smallest_that_fit():
    picture, points = scene("regression", "degree=6&n=4"), sample("regression", "n=4")
    powers = np.vander(points.X[:, 0], 7, increasing=True)[:, 1:]
    shortest = np.linalg.pinv(powers - powers.mean(axis=0), 1e-12) @ points.y
    assert "many curves tie" in picture.caption
    assert_allclose(weights(picture)[1:], shortest)


@pytest.mark.parametrize("data", ["n=20", "n=20&standardize=true", "data=penguins&features=all"])
@pytest.mark.parametrize("view", ["fit", "size", "penalty"])
def test_each_error_curve_passes_through_the_pages_numbers(view, data):
    picture = scene("regression", f"view={view}&degree=5&penalty=lasso&lnlambda=-3&{data}")
    now = picture.side.traces[0]["x"][0]
    for name, key in (("Training error", "train_error"), ("Test error", "test_error")):
        along, error = curve(picture.side, name)
        assert_allclose(error[along == now], [picture[key]])


def test_drawn_points_get_a_cross_validated_curve():
    points = [(k / 9, k % 3) for k in range(10)]
    picture = scene("regression", "view=penalty&lnlambda=-3&" + drawn(*points))
    along, error = curve(picture.side, "Test error")
    assert_allclose(error[along == -3], [picture["test_error"]])


def test_terms_that_cancel_on_years_are_not_shown_as_a_sum():
    query = "data=file:y.csv&x=year&degree=12&ask=1990,0&standardize="
    raw, scaled = (scene("regression", query + on, years()) for on in ("false", "true"))
    assert raw.answer.total is None
    assert "cancel" in raw.answer.verdict
    assert scaled.answer.total == pytest.approx(math.sin(1990 / 9), abs=0.15)
    assert raw["test_error"] == pytest.approx(scaled["test_error"])


def test_raw_years_beside_other_columns_ask_to_be_standardised():
    query = "data=file:y.csv&x=year&degree=12&features=z"
    assert "Standardise" in scene("regression", query + "&standardize=false", years()).warning
    assert scene("regression", query, years())["train_error"] < 0.1


@pytest.mark.parametrize("data", ["n=30", "data=penguins&features=all"])
@pytest.mark.parametrize(
    "model", ["", "lnlambda=-1", "lnlambda=-1&penalty=lasso", "lnlambda=-1&penalty=elastic&mix=0.3"]
)
def test_scikit_learn_fits_the_same_curve(model, data):
    names = run_script("regression", f"view=weights&{data}&{model}")
    assert_allclose(*(names[fit].predict(names["X"]) for fit in ("model", "peer")), 1e-6, 1e-6)


def test_an_error_that_is_only_rounding_shows_as_zero():
    train, test, *_ = scene("regression", "degree=9&n=10").numbers
    assert train.show(train.value) == "0" != test.show(test.value)
