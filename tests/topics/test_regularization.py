import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import lars_path

from explorer.data.sparse import TRUE_WEIGHTS
from tests.topics.support import (
    assert_script_gives_the_numbers,
    curve,
    experiment,
    run_script,
    sample,
    scene,
    uploaded,
)

PAGE = "regularization"
PENALTIES = ["lasso", "ridge", "elastic"]


def weights(picture):
    return np.array(picture.details()[0].columns["Weight"][1:])


def wide(columns):
    X = np.random.RandomState(0).normal(size=(200, columns)) * np.logspace(-6, 6, columns)
    frame = pd.DataFrame(X).add_prefix("c")
    frame["t"] = 1e3 * (frame["c0"] / frame["c0"].std() - frame["c30"] / frame["c30"].std())
    frame["t"] += 100 * np.random.RandomState(1).normal(size=200)
    return uploaded("wide.csv", frame)


def test_a_seed_gives_the_same_sparse_points_in_every_release():
    points = sample(PAGE, "seed=0")
    assert_allclose(
        [points.X[0, 0], points.X[24, 15], points.y[24]], [0.400157208, -0.302486669, -2.144766182]
    )
    assert_allclose(sample(PAGE, "n=100&seed=0").X[:25], points.X)
    assert points.best_error == pytest.approx(0.6, rel=0.05)


def test_the_fit_slides_into_the_diamonds_corner():
    *sides, corner = pictures = experiment("regularization/diamond")
    assert all(side["w2"] > 0 and "on a side" in side.caption for side in sides)
    assert corner["w2"] == 0 < corner["w1"]
    assert "corner" in corner.caption
    assert (np.diff([picture["constraint_size"] for picture in pictures]) < 0).all()


def test_the_disc_shrinks_both_weights_and_drops_neither():
    disc = experiment("regularization/disc")[-1]
    free = np.ravel(curve(disc.main, "Least squares"))
    assert (weights(disc) > 0).all()
    assert (weights(disc) < free).all()
    assert np.ptp(np.hypot(*curve(disc.main, "Constraint"))) < 1e-12


def test_the_elastic_net_bulges_and_keeps_its_corners():
    _, side, corner = experiment("regularization/in-between")
    radius = np.hypot(*curve(side.main, "Constraint"))
    assert radius[0] / 2**0.5 < radius[45] < radius[0]
    assert side["w2"] > 0 == corner["w2"] < corner["w1"]


@pytest.mark.parametrize("penalty", PENALTIES)
def test_no_place_on_the_constraint_has_a_lower_cost_than_the_fit(penalty):
    picture, points = scene(PAGE, f"penalty={penalty}"), sample(PAGE)
    X, t = points.X[:, :2] - points.X[:, :2].mean(axis=0), points.y - points.y.mean()

    def J(w):
        return ((np.transpose(w) @ X.T - t) ** 2).sum(axis=-1) / 2

    at_fit, lowest = J(weights(picture)), J(curve(picture.main, "Constraint")).min()
    assert at_fit - 1e-9 < lowest < at_fit * 1.001
    assert_allclose(J(curve(picture.main, "The fit's contour")), at_fit)
    assert (np.diff(curve(picture.side, "τ")[1]) <= 0).all()


def test_the_lasso_keeps_the_four_columns_that_matter():
    everything, _, four = experiment("regularization/selection")
    assert everything["nonzero_weights"] == 16
    assert (np.sign(weights(four)) == np.sign(TRUE_WEIGHTS)).all()
    assert (np.abs(weights(four)) <= np.abs(TRUE_WEIGHTS)).all()


def test_most_samples_do_not_give_exactly_the_four():
    fits = (weights(scene(PAGE, f"view=paths&seed={seed}")) for seed in range(30))
    assert np.mean([((w != 0) == (TRUE_WEIGHTS != 0)).all() for w in fits]) < 0.5


def test_ridge_keeps_every_column():
    lasso, ridge = experiment("regularization/ridge-keeps-all")
    assert (lasso["nonzero_weights"], ridge["nonzero_weights"]) == (4, 16)


def test_flipper_length_is_the_last_column_to_go():
    first, *_, last = experiment("regularization/penguin-mass")
    points = sample(PAGE, "data=penguins")
    (kept,) = np.flatnonzero(weights(last))
    assert first["nonzero_weights"] > 5
    assert points.input_names[kept].startswith("Flipper")
    assert kept == np.abs(np.corrcoef(points.X.T, points.y)[-1, :-1]).argmax()


def test_the_knots_are_scikit_learns():
    points, knots = sample(PAGE), scene(PAGE, "view=paths").details()[1].columns
    X, t = points.X - points.X.mean(axis=0), points.y - points.y.mean()
    assert_allclose(knots["λ"], len(t) * lars_path(X, t, method="lasso")[0][:-1])
    assert knots["Joins"][0] == "x₁"
    assert all(bool(a) != bool(b) for a, b in zip(knots["Joins"], knots["Leaves"], strict=True))


def test_cross_validation_picks_a_good_penalty():
    weak, chosen = experiment("regularization/cross-validation")
    assert chosen["cv_error"] == curve(chosen.main, "CV error")[1].min()
    assert (
        chosen["test_error"] < 1.05 * curve(chosen.main, "Test error")[1].min() < weak["test_error"]
    )
    assert curve(chosen.main, "Training error")[1].argmin() == 0
    assert chosen["cv_error"] > curve(chosen.main, "Noise level")[1][0]


def test_cross_validation_beats_the_smallest_penalty_on_most_samples():
    gains = []
    for seed in range(20):
        picture = scene(PAGE, f"view=validation&seed={seed}")
        along, test = curve(picture.main, "Test error")
        gains.append(test[along == picture["best_ln_lambda"]][0] / test[0])
    assert np.mean(np.less(gains, 1)) >= 0.8
    assert np.mean(gains) < 0.85


def test_a_large_penalty_trades_variance_for_bias():
    weak, _, strong = experiment("regularization/bias-variance")
    assert weak["bias_squared"] < weak["variance"] / 20
    assert strong["variance"] < weak["variance"] / 4
    assert strong["bias_squared"] > 10 * strong["variance"]


def test_the_sum_is_lowest_in_between():
    weak, best = experiment("regularization/best-trade")
    assert (
        0 < best["bias_squared"] - weak["bias_squared"] < (weak["variance"] - best["variance"]) / 10
    )
    assert best["expected_error"] < weak["expected_error"] / 2
    assert best["expected_error"] == pytest.approx(curve(best.side, "Expected error")[1].min())
    assert best["expected_error"] == pytest.approx(
        best["bias_squared"] + best["variance"] + best["noise"]
    )
    assert best["noise"] == weak["noise"]


def test_a_wide_table_opens_on_the_columns_that_matter():
    picture = scene(PAGE, "view=paths&data=file:wide.csv", wide(45))
    assert np.flatnonzero(weights(picture)).tolist() == [0, 30]


def test_too_many_indicator_columns_get_a_message():
    kinds = np.random.RandomState(0).choice(list("abcdefghijklmnopqrstuvwxyz"), (300, 6))
    frame = pd.DataFrame(kinds).add_prefix("c").assign(t=np.arange(300.0))
    tables = uploaded("k.csv", frame)
    assert "More features" in scene(PAGE, "view=paths&data=file:k.csv", tables).warning


@pytest.mark.long
@pytest.mark.parametrize("view", ["corners", "paths", "validation"])
@pytest.mark.parametrize("data", ["sine", "sparse&n=8", "tips"])
@pytest.mark.parametrize("penalty", PENALTIES)
def test_the_script_gives_the_pages_numbers_and_scikit_learn_agrees(view, data, penalty):
    query = f"view={view}&data={data}&penalty={penalty}&lnlambda=-1.1"
    picture, names = scene(PAGE, query), run_script(PAGE, query)
    assert_script_gives_the_numbers(names, [stat for stat in picture.numbers if stat.code])
    assert picture.peer or (data == "sine" and view != "corners")
    if picture.peer:
        assert_allclose(names["peer"].coef_, weights(picture), atol=1e-6)


def test_a_best_penalty_at_the_end_of_the_range_is_called_so():
    picture = scene(PAGE, "view=validation&noise=0&n=200")
    best = next(stat for stat in picture.numbers if stat.key == "best_ln_lambda")
    assert best.value == picture.main.x.low
    assert best.show(best.value).startswith("≤")
    assert "smallest λ shown" in picture.caption
