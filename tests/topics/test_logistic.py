from itertools import pairwise

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from explorer.topics.logistic.losses import NAMES, turn
from tests.topics.support import boundary, curve, drawn, experiment, sample, scene


def weights(picture, name="Weight"):
    """The intercept comes first."""
    return picture.details()[0].columns[name]


def history(picture, name):
    return next(v for k, v in picture.curve().columns.items() if k.startswith(name))


def test_after_the_first_step_the_sigmoid_steepens_and_the_line_stays():
    start, first, _, last = experiment("logistic/line-to-probability")
    assert np.all(curve(start.side, "σ(y(x))")[1] == 0.5)
    assert start["cross_entropy"] == pytest.approx(60 * np.log(2))
    assert last["length"] / first["length"] == pytest.approx(3, abs=0.05)
    assert turn(weights(first)[1:], weights(last)[1:]) < 5
    assert np.all(np.diff(history(last, "Cost")) < 1e-12)


def test_newtons_method_needs_five_steps_and_gradient_descent_many():
    slow, quick = experiment("logistic/two-methods")
    assert history(slow, "Cost")[[0, 5, -1]] == pytest.approx([41.6, 15.9, 12.1], abs=0.05)
    assert quick["cross_entropy"] == pytest.approx(scene("logistic")["cross_entropy"], abs=1e-3)
    assert "above its minimum, which is 12.1" in slow.caption


def test_separable_classes_send_the_weights_off():
    first, _, last = experiment("logistic/no-minimum")
    assert first["train_error"] == 0
    assert np.diff(history(last, "Length")).min() > 0.5
    assert last["length"] > 30
    assert "no minimum" in last.caption


def test_a_penalty_holds_the_weights():
    before, after = experiment("logistic/penalty-holds")
    points = sample("logistic", "data=blobs")
    peer = LogisticRegression(C=1, tol=1e-10).fit(points.X, points.y)
    assert weights(after) == pytest.approx([*peer.intercept_, *peer.coef_[0]], abs=1e-6)
    assert before["length"] > 10 * after["length"] == pytest.approx(28.7, abs=0.05)
    assert after["train_error"] == 0


@pytest.mark.parametrize("link", ["steps=2", "data=penguins&features=all&l2=3"])
def test_the_sigmoid_gives_each_point_the_models_probability(link):
    picture, points = scene("logistic", link), sample("logistic", link)
    b, *w = weights(picture)
    own = points.X[points.y == points.y.max()]
    read = np.interp(picture.side.traces[-1]["x"], *curve(picture.side, "σ(y(x))"))
    assert read == pytest.approx(1 / (1 + np.exp(-own @ w - b)), abs=2e-3)


def test_the_perceptron_stops_on_separable_classes_though_its_error_rises_on_the_way():
    *early, last = experiment("logistic/mistake-by-mistake")
    assert (last["updates"], last["train_error"]) == (16, 0)
    assert np.diff(history(last, "Training error")).max() > 0
    assert "it stops" in last.caption
    points = sample("logistic", "data=gap")
    for before, after in pairwise(early):
        x = np.append(1, curve(after.main, "Last mistake"))
        t = 2 * points.y[(x[1:] == points.X).all(axis=1)] - 1
        assert t * (weights(before) @ x) <= 0
        assert weights(after) == pytest.approx(weights(before) + t * x)
        dotted = np.column_stack(curve(after.main, "Before the update"))
        np.testing.assert_allclose(dotted, boundary(before.main))


def test_a_narrower_gap_raises_the_bound_and_the_length_stays_between_its_lines():
    pictures = experiment("logistic/the-bound")
    assert [(p["updates"], round(p["bound"])) for p in pictures] == [(11, 58), (29, 276)]
    for picture in pictures:
        k, length = np.log(curve(picture.side, "‖w‖"))
        low, high = (np.log(curve(picture.side, name)) for name in ("At least kγ", "At most R√k"))
        assert np.all(np.interp(k, *low) <= length)
        assert np.all(length <= np.interp(k, *high))
        assert low[:, -1] == pytest.approx(high[:, -1])


def test_on_overlapping_classes_it_keeps_leaving_good_lines():
    before, after = experiment("logistic/never-stops")
    assert (before["updates"], before["train_error"]) == (2, 0)
    assert (after["updates"], after["bound"]) == (200, np.inf)
    late = history(after, "Training error")[-30:]
    assert late.max() > 2 * late.min() > 0
    assert "never stops" in after.caption


def test_separable_classes_that_need_more_updates_are_not_called_inseparable():
    picture = scene("logistic", "view=perceptron&" + drawn((30, 0, 0), (31, 0, 1)))
    assert picture["updates"] == 200 < picture["bound"] < np.inf
    assert "it will stop" in picture.caption


def test_the_losses_penalise_different_points_and_give_nearly_one_line():
    pictures = hinge, *_, squared = experiment("logistic/four-losses")
    assert np.mean(hinge.details()[1].columns["Hinge loss"] == 0) > 0.5
    table = squared.details()[1].columns
    assert table["Squared loss"].min() > 0
    assert table["t·y(x)"][-1] > 1.5
    X = sample("logistic").X_test
    assert all(np.mean(p.predict(X) != hinge.predict(X)) < 0.05 for p in pictures)
    for picture, name in zip(pictures, NAMES.values(), strict=True):
        losses = np.concatenate([trace["y"] for trace in picture.side.traces[-2:]])
        margins = np.concatenate([trace["x"] for trace in picture.side.traces[-2:]])
        assert losses == pytest.approx(np.interp(margins, *curve(picture.side, name)), abs=0.02)
        assert losses.sum() == pytest.approx(picture["loss"])


def test_outliers_turn_the_exponential_line_most_and_the_hinge_line_least():
    before, after = experiment("logistic/outliers")
    angles = {
        name: np.degrees(
            np.angle(complex(*weights(after, name)[1:]) / complex(*weights(before, name)[1:]))
        )
        for name in NAMES.values()
    }
    least, *_, most = sorted(angles, key=lambda name: abs(angles[name]))
    assert (least, most) == ("Hinge", "Exponential")
    assert f"exponential {abs(angles[most]):.0f}°" in after.caption


def test_points_that_are_only_partly_separable_are_not_called_separable():
    picture = scene("logistic", drawn((-1, 0, 0), (0, 1, 0), (0, 1, 1), (1, 0, 1)))
    assert picture["train_error"] > 0
    assert picture.caption.startswith("A line separates some of the points")


@pytest.mark.parametrize("loss", NAMES)
def test_the_loss_chart_leaves_out_only_points_of_almost_no_loss_and_counts_them(loss):
    picture = scene("logistic", f"view=losses&loss={loss}&noise=0.1")
    columns, axis = picture.details()[1].columns, picture.side.x
    beyond = columns["t·y(x)"] > axis.high
    assert (axis.low, axis.high) == (-4, 6)
    assert np.all(columns[f"{NAMES[loss]} loss"][beyond] < 0.01)
    assert f" {beyond.sum()} point" in picture.side.note if beyond.any() else not picture.side.note
