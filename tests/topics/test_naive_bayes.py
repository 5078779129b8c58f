import math

import numpy as np
import pytest
from numpy.testing import assert_allclose

from algorithms import fit_naive_bayes
from explorer.figures.palette import ACCENT
from explorer.topics import topic_of
from explorer.topics.naive_bayes.setup import DENSITY
from tests.topics.support import curve, drawn, experiment, queries, run_script, sample, scene

PAGE = "naive-bayes"


def shares(picture):
    columns = picture.details()[0].columns
    return {part.split(" = ")[0]: share for part, share in zip(*columns.values(), strict=True)}


def chances(picture):
    return [text.strip() for text in picture.side.traces[-1]["text"]]


@pytest.mark.parametrize("density", ["gaussian", "kde", "histogram"])
def test_the_shares_add_up_to_the_models_log_odds(density):
    points = sample(PAGE, "data=penguins")
    model = fit_naive_bayes(points.X, points.y, density=density, categorical=points.categorical)
    second, first = np.sort(model.log_posterior(points.inputs_at([45, 18]))[0])[-2:]
    answer = scene(PAGE, f"data=penguins&density={density}&ask=45,18").answer
    assert len(answer.parts) == 1 + len(points.features) == 7
    assert answer.total == pytest.approx(first - second)


def test_a_density_along_an_axis_is_learned_from_its_own_feature_alone():
    points = [(0, 0, 0), (0.4, 1, 0), (1, 0.2, 0), (1, 1, 1), (1.5, 0, 1), (2, 0.4, 1)]
    squashed = [(x, y * y, k) for x, y, k in points]
    before, after = (scene(PAGE, drawn(*own)).side.traces[1]["y"] for own in (points, squashed))
    gap = np.flatnonzero(np.isnan(before))[0]
    assert_allclose(before[:gap], after[:gap])
    assert not np.allclose(before[gap + 1 :], after[gap + 1 :])


def test_the_features_likelihood_ratios_multiply():
    answer = experiment("naive-bayes/multiply")[-1].answer
    across, up = (math.exp(part.value) for part in answer.parts[1:])
    assert "B against C" in answer.verdict
    assert (round(across, 1), round(up), round(across * up)) == (1.8, 11, 20)


@pytest.mark.parametrize("seed", range(3))
def test_freer_densities_close_only_part_of_the_gap(seed):
    gaussian, *freer = experiment("naive-bayes/other-densities", seed=seed)
    for picture in freer:
        assert 1.3 * picture["best_error"] < picture["test_error"] < gaussian["test_error"] - 0.02


def test_a_zero_count_denies_a_class_any_region_until_it_is_smoothed():
    raw, smoothed = experiment("naive-bayes/zero-count")
    points = sample(PAGE, queries("naive-bayes/zero-count")[0])
    chinstrap = points.classes.index("Chinstrap")
    (island,) = set(points.rows_at(points.points)[:, 2])
    assert points.features[2].levels[int(island)] == "Biscoe"
    assert island not in points.rows[points.y == chinstrap, 2]
    everywhere = np.stack(np.meshgrid(*points.frame.grid()), axis=-1)
    assert chinstrap not in raw.predict(points.inputs_at(everywhere))
    typical = points.points[points.y == chinstrap].mean(axis=0)
    assert smoothed.predict(points.inputs_at(typical))[0] == chinstrap


def test_a_mistake_is_traced_to_the_bill_and_the_island():
    right, wrong = experiment("naive-bayes/who-decided")
    points = sample(PAGE, "data=penguins")
    assert points.y_test[7:9].tolist() == [0, 0]
    assert right.predict(points.X_test[7:9]).tolist() == [0, 1]
    parts = shares(wrong)
    assert sorted(parts, key=parts.get)[:2] == ["island", "Bill length (mm)"]
    assert -(parts["Bill length (mm)"] + parts["island"]) > parts["Prior"] > 0
    assert sum(shares(right).values()) > 0 > sum(parts.values())
    for unchanged in ("Prior", "island"):
        assert parts[unchanged] == pytest.approx(shares(right)[unchanged])
    assert wrong.caption.endswith("island.")


def test_smoothing_turns_a_certainty_into_two_chances_in_three():
    raw, smoothed = experiment("naive-bayes/false-certainty")
    assert shares(raw)["Bill length (mm)"] == math.inf
    assert "zero count in Bill length (mm) rules Chinstrap out" in raw.caption
    assert chances(raw) == ["100.0%", "0", "0"]
    assert chances(smoothed)[0] == "64.5%"
    assert shares(smoothed)["Flipper length (mm)"] < -1
    assert shares(smoothed)["island"] < -1


def test_correlation_along_the_means_keeps_the_error_and_spoils_the_confidence():
    independent, _, copies = experiment("naive-bayes/too-sure")
    assert independent["expected_error"] == pytest.approx(independent["test_error"], abs=0.015)
    assert (round(copies["expected_error"], 2), round(copies["test_error"], 2)) == (0.13, 0.24)
    test, expected, best = (
        curve(copies.side, name)[1] for name in ("Test error", "Predicted error", "Bayes error")
    )
    assert_allclose(test, best, atol=0.01)
    assert (np.diff((test - expected)[::3]) > 0).all()


def test_correlation_across_the_means_leaves_naive_bayes_behind():
    independent, _, copies = experiment("naive-bayes/falls-behind")
    assert independent["test_error"] == pytest.approx(independent["best_error"], abs=0.005)
    assert copies["best_error"] < 0.002
    assert_allclose(curve(copies.side, "Test error")[1], 1 / 6, atol=0.012)
    assert copies.predict([[-0.5, -2], [-0.5, 2], [0.5, -2], [0.5, 2]]).tolist() == [0, 0, 1, 1]


def test_no_density_rescues_xor():
    for picture in experiment("naive-bayes/xor"):
        assert picture["test_error"] > 0.4
        assert picture["best_error"] < 0.02


@pytest.mark.long
def test_more_features_hurt_a_full_covariance_that_has_few_points():
    few_features, many_features, few_points = experiment("naive-bayes/more-features")
    for form in ("full_error", "shared_error", "naive_error"):
        assert many_features[form] < few_features[form] - 0.02
    along, full = curve(few_points.main, "Full")
    assert few_points["full_error"] / full[along == 5][0] == pytest.approx(2, abs=0.15)
    assert few_points["naive_error"] < few_points["shared_error"] < few_points["full_error"]
    assert (np.diff(curve(few_points.main, "Bayes error")[1]) < 0).all()
    counts = [curve(few_points.side, form)[1] for form in ("Full", "Shared", "Naive")]
    assert_allclose(
        counts, [along**2 + 3 * along + 1, (along**2 + 5 * along) / 2 + 1, 4 * along + 1]
    )
    assert (counts[0][-1], counts[2][-1]) == (1721, 161)


@pytest.mark.parametrize("data", ["", "data=iris"])
def test_scikit_learn_gives_the_same_posteriors(data):
    points, names = sample(PAGE, data), run_script(PAGE, data)
    theirs = names["peer"].predict_proba(points.X_test)
    assert_allclose(names["model"].posterior(points.X_test), theirs, atol=1e-9)


def test_guides_run_from_the_asked_place_to_the_densities_on_both_axes():
    plot = scene(PAGE, "ask=0.5,-0.3").main
    (guides,) = (t for t in plot.traces if t.get("line", {}).get("color") == ACCENT)
    corners = np.column_stack([guides["x"], guides["y"]])[:3]
    assert_allclose(corners, [(plot.x.low, -0.3), (0.5, -0.3), (0.5, plot.y.low)], atol=1e-3)


def test_a_table_of_categories_has_no_choice_of_density():
    topic = topic_of("naive-bayes")
    assert DENSITY.when(topic.read("data=penguins"))
    assert not DENSITY.when(topic.read("data=penguins&x=island&y=sex&features="))
