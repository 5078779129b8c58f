import numpy as np
import pytest
from numpy.testing import assert_allclose

from tests.topics.support import curve, drawn, experiment, run_script, sample, scene

FOUR_POINTS = drawn((0, 1), (1, 3), (2, 2), (3, 5))
SEEDS = range(10)


def history(picture):
    columns = picture.details()[1].columns
    return np.column_stack([columns["θ₀"], columns["θ₁"]]), columns["Cost J"]


def theta(picture):
    return picture.details()[0].columns["θ"]


def excess(picture):
    return picture["cost"] / picture["min_cost"] - 1


def test_the_line_through_four_points_has_its_known_answer_and_limit():
    last = scene("descent", f"{FOUR_POINTS}&rate=0.85&steps=100")
    assert_allclose([*theta(last), last["cost"]], [1.1, 1.1, 1.35], atol=1e-4)
    assert "= 0.119" in scene("descent", f"{FOUR_POINTS}&view=rate").formula


def test_the_path_drops_into_the_valley_and_then_creeps_to_least_squares():
    last = experiment("descent/downhill")[-1]
    path, _ = history(last)
    moves, straight = np.diff(path, axis=0), path[-1] - path[0]
    lengths = np.linalg.norm(moves, axis=1)
    assert moves[0] @ straight < 0.6 * lengths[0] * np.linalg.norm(straight)
    assert lengths[10] < lengths[0] / 5
    assert excess(last) < 0.002
    assert last.side.ratio == 1


@pytest.mark.parametrize("data", ["line", "sine", "tips", "tips&standardize=false&features=all"])
def test_no_step_raises_the_cost_below_the_limit_and_past_it_the_cost_explodes(data):
    _, costs = history(scene("descent", f"data={data}&rate=0.98&steps=100"))
    assert (np.diff(costs) <= 1e-9).all()
    past = scene("descent", f"view=rate&data={data}&rate=1.04&steps=100")
    assert past["cost"] > 100 * past["initial_cost"]
    assert "diverges" in past.caption


def test_at_the_limit_the_line_swings_for_ever():
    path, costs = history(scene("descent", "rate=1&steps=100"))
    assert_allclose(path[-1], path[-3], atol=1e-3)
    assert costs[-1] > 10 * scene("descent")["min_cost"]


def test_a_step_a_sixth_longer_turns_a_zigzag_into_divergence():
    zigzag, *_, last = experiment("descent/past-the-limit")
    moves = np.diff(history(zigzag)[0], axis=0)[:5, 0]
    assert (moves[1:] * moves[:-1] < 0).all()
    assert zigzag["cost"] < zigzag["initial_cost"] / 20
    assert (np.diff(history(last)[1]) > 0).all()


def test_a_descent_that_blows_up_stops_with_finite_numbers_and_says_so():
    blown = scene("descent", "rate=1.2&steps=100")
    assert f"stopped at step {blown.stops[-1]}" in blown.warning
    assert np.isfinite(history(blown)[0]).all()
    assert blown.side.x == scene("descent").side.x


def test_a_vanished_gradient_is_least_squares():
    last = scene("descent", "data=penguins&features=bill_depth&steps=100&rate=0.7")
    assert "vanished" in last.caption
    assert_allclose(theta(last), last.details()[0].columns["Least squares"])


def test_without_the_constant_input_the_line_is_held_at_the_origin():
    free, held = experiment("descent/why-a-one")
    assert not history(held)[0][:, 0].any()
    assert round(held["cost"] / free["cost"]) == 5


def test_standardising_does_in_five_steps_what_a_hundred_could_not():
    raw, scaled = experiment("descent/units-matter")
    assert excess(raw) > 3
    assert excess(scaled) < 1e-4


def test_the_first_line_passes_through_its_handles():
    first = scene("descent", "data=penguins&left=0.2&right=0.7&steps=0")
    for handle in first.main.handles:
        assert np.interp(handle.x, *curve(first.main, "Fit")) == pytest.approx(handle.y)
    assert len(first.main.handles) == 2


def test_the_best_step_is_a_little_under_the_limit():
    tiny, middling, good, past = experiment("descent/step-size")
    assert past["cost"] > past["initial_cost"] > tiny["cost"] > middling["cost"]
    assert theta(tiny)[1] < 0.1 * theta(good)[1]
    rates, costs = curve(good.side, "Cost J")
    assert 0.8 < rates[costs.argmin()] < 1
    assert costs[rates == 0.85] == pytest.approx(good["cost"])


def test_each_update_moves_the_line_towards_the_ringed_point():
    _, *updates, last = experiment("descent/one-point")
    for update in updates:
        (x,), (t,) = curve(update.main, "Point in use")
        now, before = (
            np.interp(x, *np.array(curve(update.main, name))[:, :2]) for name in ("Fit", "Before")
        )
        assert abs(now - t) < abs(before - t)
    assert (np.diff(history(last)[1]) > 0).any()
    assert last["cost"] - last["min_cost"] < 0.02 * history(last)[1][0]


def test_past_its_limit_an_update_can_leave_its_point_farther_from_the_line():
    grew = []
    for updates in range(1, 21):
        picture = scene("descent", f"view=lms&rate=1.2&updates={updates}")
        (x,), (t,) = curve(picture.main, "Point in use")
        before, now = history(picture)[0][-2:] @ [1, x] - t
        grew.append(now / before < -1)
    assert any(grew)
    assert "overshoot" in picture.caption


@pytest.mark.parametrize("seed", SEEDS)
def test_one_pass_of_lms_beats_one_step_of_batch_descent(seed):
    first, last = experiment("descent/one-pass", seed=seed)
    assert last["cost"] - last["min_cost"] < 0.05 * first["cost"]
    assert last["batch_cost"] > 5 * last["cost"]
    assert len(curve(last.side, "Batch")[0]) == 2


@pytest.mark.parametrize("seed", SEEDS)
def test_lms_hovers_until_its_step_decays(seed):
    steady, decaying = experiment("descent/hovering", seed=seed)
    wander = [history(picture)[0][-20:].std(axis=0).sum() for picture in (steady, decaying)]
    assert wander[0] > 8 * wander[1]
    assert excess(decaying) < 0.1


@pytest.mark.parametrize("query", ["", "data=penguins&features=all", "ones=false"])
def test_lms_is_scikit_learns_stochastic_gradient_descent(query):
    names = run_script("descent", f"view=lms&{query}")
    assert_allclose(names["peer"].coef_, names["model"].theta)


def test_the_least_squares_slope_is_the_most_likely():
    pictures = experiment("descent/most-likely")
    assert np.diff([picture["log_likelihood"] for picture in pictures]).min() > 0
    assert_allclose(theta(pictures[-1]), np.polyfit(*sample("descent").points.T, 1)[::-1])


@pytest.mark.parametrize("query", ["sigma=3", "data=tips&features=all", FOUR_POINTS])
def test_the_log_likelihood_mirrors_the_cost(query):
    picture = scene("descent", f"view=likelihood&{query}")
    (slopes, costs), (_, likelihoods) = (curve(picture.side, n) for n in ("J/σ²", "Log-likelihood"))
    assert np.ptp(costs + likelihoods) < 1e-9
    assert slopes[likelihoods.argmax()] == picture.details()[0].columns["Least squares"][1]


def test_wider_bells_lower_and_flatten_the_peak_but_do_not_move_it():
    narrow, wide = (curve(p.side, "Log-likelihood") for p in experiment("descent/wider-bells"))
    assert narrow[0][narrow[1].argmax()] == wide[0][wide[1].argmax()]
    assert wide[1].max() < narrow[1].max()
    assert np.ptp(wide[1]) == pytest.approx(np.ptp(narrow[1]) / 4)


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ("view=likelihood&noise=0", "no variance"),
        ("view=likelihood&" + drawn((1, 0), (1, 1), (1, 2)), "same x"),
        ("ones=false&" + drawn((0, 1)), "Every input is 0"),
    ],
)
def test_a_problem_with_no_answer_is_explained(query, reason):
    assert reason in scene("descent", query).warning
