import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from explorer.data.drawing import Drawing, Point, encode
from explorer.data.real import REAL_SETS
from tests.session.support import Client
from tests.topics.support import curve, experiment, run_script, sample, scene, uploaded

PAGE = "bayesian-fit"
SEEDS = range(10)
SIGMA = 0.25


def spread_at(picture, places):
    """The predictive standard deviation, read from the band."""
    x, y = curve(picture.main, "Predictive band, ± 2 SD")
    (x, _), (low, high) = np.split(x, 2), np.split(y, 2)
    return np.interp(places, x, (high[::-1] - low) / 4)


def drawn_at(picture, places):
    x, y = (
        np.append(v, np.nan).reshape(12, -1)[:, :-1] for v in curve(picture.main, "Sampled curves")
    )
    return np.array([np.interp(places, x[0], row) for row in y])


def weight_spreads(picture):
    return picture.details()[0].columns["Posterior SD"]


def test_the_band_narrows_at_the_points_and_then_between_them():
    pictures, places = experiment("bayesian-fit/points-arrive"), np.linspace(0, 1, 10)
    spreads = np.array([spread_at(picture, places) for picture in pictures])
    assert (np.diff(spreads, axis=0) <= 1e-9).all()
    assert spreads[3, 4] < 1.5 * SIGMA < spreads[3, 7] / 5
    assert (spreads[-1] > SIGMA).all()
    assert (spreads[-1] ** 2 < 2 * SIGMA**2).all()


def test_sixteen_weights_do_not_overfit_eight_points():
    few, many = experiment("bayesian-fit/sixteen-weights")
    assert many["test_error"] < 1.35 * many["best_error"]
    assert spread_at(many, 0.95) > spread_at(few, 0.95)
    errors = np.array(
        [
            [p["test_error"] for p in experiment("bayesian-fit/sixteen-weights", seed=s)]
            for s in SEEDS
        ]
    )
    assert errors[:, 1].mean() < 1.15 * errors[:, 0].mean()


def test_a_band_is_only_as_honest_as_the_assumed_noise():
    shares = [
        [picture["coverage"] for picture in experiment("bayesian-fit/too-sure", seed=seed)]
        for seed in SEEDS
    ]
    honest, too_sure = np.array(shares).T
    assert honest == pytest.approx(0.95, abs=0.025)
    assert (too_sure < 0.4).all()


def test_one_point_pins_the_lines_and_leaves_the_slope_free():
    prior, one, two, twenty = map(weight_spreads, experiment("bayesian-fit/plausible-lines"))
    assert_allclose(prior, 1)
    assert one[0] < 0.25
    assert one[1] == pytest.approx(1)
    assert two[1] < 0.35
    assert (twenty < 0.2).all()


def test_drawn_curves_agree_at_the_points_and_fan_out_between_them():
    first, posterior = experiment("bayesian-fit/plausible-curves")
    at_points = drawn_at(posterior, sample(PAGE).rows[:4, 0]).std(axis=0)
    assert at_points.max() < 2 * SIGMA
    assert drawn_at(posterior, [0.2, 0.9]).std(axis=0).min() > 1.5 * at_points.mean()
    assert drawn_at(first, [0.2, 0.9]).std(axis=0).min() > 2
    assert drawn_at(scene(PAGE, "view=curves"), [0.2, 0.9]).std(axis=0).max() < 1.6 * SIGMA


def test_a_narrower_prior_tames_the_fit():
    wide, sensible = experiment("bayesian-fit/prior-is-ridge")
    assert wide["train_error"] < sensible["train_error"]
    assert wide["test_error"] > 1.5 * sensible["test_error"]
    for seed in SEEDS:
        wide, sensible = experiment("bayesian-fit/prior-is-ridge", seed=seed)
        assert wide["test_error"] > sensible["test_error"]


@pytest.mark.parametrize("query", ["", "degree=15&spread=0.1", "data=penguins&degree=5"])
def test_the_peak_is_our_ridge_and_scikit_learns(query):
    picture, points = scene(PAGE, f"view=prior&{query}"), sample(PAGE, query)
    x, ridge = curve(picture.main, "Ridge")
    assert_allclose(picture.predict(points.inputs_at(x)), ridge, atol=1e-9)
    peer = run_script(PAGE, f"view=prior&{query}")["peer"]
    assert_allclose(peer.predict(points.inputs_at(x)), ridge, atol=1e-7)


def test_too_narrow_a_prior_flattens_the_curve():
    sensible, narrow = experiment("bayesian-fit/too-narrow")
    assert np.ptp(curve(narrow.main, "MAP fit")[1]) < 0.4
    assert narrow["test_error"] > 2 * sensible["test_error"]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_evidence_chooses_a_cubic_for_the_sine(seed):
    ninth, line, cubic = experiment("bayesian-fit/occams-razor", seed=seed)
    assert cubic["best_degree"] == 3
    assert cubic["log_evidence"] > max(ninth["log_evidence"], line["log_evidence"])
    exact_fit = -5 * np.log(2 * np.pi * SIGMA**2)
    assert curve(ninth.side, "Maximum likelihood")[1][9] == pytest.approx(exact_fit)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_evidence_chooses_a_line_although_more_weights_never_fit_worse(seed):
    line = experiment("bayesian-fit/simple-truth", seed=seed)[-1]
    best_fits, evidences = (curve(line.side, n)[1] for n in ("Maximum likelihood", "Evidence"))
    assert line["best_degree"] == 1
    assert (np.diff(best_fits) > -1e-9).all()
    assert (evidences < best_fits).all()


@pytest.mark.parametrize("name", REAL_SETS)
def test_the_default_beliefs_suit_real_data_in_its_own_units(name):
    picture, points = scene(PAGE, f"data={name}"), sample(PAGE, f"data={name}")
    assert picture["test_error"] < 0.85 * points.y_test.std()
    assert picture["coverage"] > 0.75


@pytest.mark.parametrize("noise", [0.05, 0.3, 3])
def test_the_band_of_an_upload_holds_about_95_percent_whatever_its_noise(noise):
    random = np.random.RandomState(0)
    x = random.uniform(-2, 2, 600)
    tables = uploaded("t", pd.DataFrame({"x": x, "t": random.normal(np.sin(2 * x), noise)}))
    assert scene(PAGE, "data=file:t", tables)["coverage"] == pytest.approx(0.95, abs=0.035)


def test_a_point_drawn_far_away_leaves_the_prior_alone():
    far = encode(Drawing(added=(Point(200, 1e5),)))
    before, after = (scene(PAGE, f"data=penguins&seen=0&points={p}") for p in ("", far))
    assert_allclose(weight_spreads(before), weight_spreads(after))


def test_a_table_offers_no_feature_but_the_plotted_one():
    assert sample(PAGE, "data=penguins&features=all").X.shape[1] == 1


def test_on_a_table_the_sliders_read_what_the_fit_uses():
    link = "view=prior&data=penguins&spread=2&sigma=0.5"
    client, model = Client(PAGE, link).finish(), run_script(PAGE, link)
    slider, noise = client.seen["slider"], client.controls["sigma"]
    s = float(slider["texts"][slider["index"]].replace(",", ""))
    sigma = float(noise["texts"][noise["values"].index("0.5")].replace(",", ""))
    assert s > 2
    assert model["model"].noise_variance == pytest.approx(sigma**2)
    assert scene(PAGE, link).details()[0].columns["Prior SD"][0] == s


def test_the_evidence_of_every_degree_past_the_best_is_on_the_chart():
    picture = scene(PAGE, "view=evidence&data=penguins")
    later = picture.side.numbers["ln evidence"][int(picture["best_degree"]) :]
    assert picture.side.y.low < later.min() < later.max() - 25
