import numpy as np
import pandas as pd
import pytest

from tests.topics.support import (
    assert_script_gives_the_numbers,
    bend,
    curve,
    experiment,
    run_script,
    sample,
    scene,
    uploaded,
)

SEEDS = range(8)


def weights(picture):
    columns = picture.details()[0].columns
    return np.array(columns["Naive Bayes"]), np.array(columns["Logistic"])


def new_points(picture):
    """The open markers of each class."""
    marks = [t for t in picture.main.traces if t.get("marker", {}).get("color") == "@paper/0"]
    return [np.c_[t["x"], t["y"]] for t in marks[:2]]


def means(picture):
    return curve(picture.main, "Generative")[1], curve(picture.main, "Discriminative")[1]


def test_only_the_generative_model_makes_points_and_they_fall_where_their_class_does():
    before, after = experiment("generative/new-points")
    data = sample("generative")
    assert abs(before["generative_error"] - before["discriminative_error"]) < 0.005
    assert [sum(map(len, new_points(s))) for s in (before, after)] == [0, 150]
    for k, points in enumerate(new_points(after)):
        assert points.mean(axis=0) == pytest.approx(data.X[data.y == k].mean(axis=0), abs=0.15)
    assert sum(len(t["x"]) for t in after.side.traces if t["mode"] == "markers") == 100


@pytest.mark.parametrize("seed", SEEDS)
def test_far_points_move_only_the_generative_boundary(seed):
    before, after = experiment("generative/far-points", seed=seed)
    assert after["discriminative_error"] == pytest.approx(before["discriminative_error"], abs=0.001)
    X = np.vstack([(data := sample("generative", f"seed={seed}")).X, data.X_test])
    changed = np.mean(before.predict(X) != after.predict(X))
    assert changed > 0.04
    assert f"change {changed:.1%} of" in after.caption


def test_gaussians_fitted_to_moons_put_points_where_the_moons_have_none():
    query = "data=moons&noise=0.1&n=2000"
    real, fresh = sample("generative", query).X, sample("generative", query).X_test[:200]
    made = np.vstack(new_points(experiment("generative/made-up-moons")[-1]))

    def stray(points):
        return np.mean(np.linalg.norm(points[:, None] - real, axis=2).min(axis=1) > 0.1)

    assert stray(made) > 0.1 > 0.03 > stray(fresh)


def test_both_thetas_approach_the_true_one():
    gaps = []
    for seed in SEEDS:
        few, _, many = experiment("generative/same-weights", seed=seed)
        gaps.append([np.abs(np.subtract(*weights(s))).max() for s in (few, many)])
        for theta in weights(many):
            assert theta == pytest.approx([0, 4.5, 2.5], abs=0.6)
    few, many = np.median(gaps, axis=0)
    assert many < 0.3 < 1 < few


def test_three_classes_give_a_softmax_that_predicts_as_naive_bayes_does():
    after = experiment("generative/softmax")[-1]
    X = sample("generative", "data=three").X_test
    ours, learned = (
        (np.c_[np.ones(len(X)), X] @ theta.reshape(3, 3).T).argmax(axis=1)
        for theta in weights(after)
    )
    assert (ours == after.predict(X)).all()
    assert np.mean(ours == learned) > 0.97


def test_unsharing_the_variances_bends_the_boundary_and_lowers_the_error():
    before, after = experiment("generative/unshare")
    assert bend(np.column_stack(curve(before.main, "Naive Bayes"))) < 1e-9
    assert bend(np.column_stack(curve(after.main, "Naive Bayes"))) > 0.1
    ours, learned = weights(after)
    assert (np.abs(ours[3:]) > 1).all()
    assert not learned[3:].any()
    assert (
        after["naive_bayes_error"]
        < min(before["naive_bayes_error"], after["logistic_error"]) - 0.01
    )


@pytest.mark.long
def test_the_generative_model_learns_sooner():
    after = experiment("generative/sooner")[-1]
    assert after["generative_error"] < after["discriminative_error"] - 0.04
    generative, discriminative = after.side.traces[1]["x"], after.side.traces[1]["y"]
    wins = np.sum(generative < discriminative)
    assert wins >= 16
    assert f"wins on {wins} of 20" in after.caption


def test_the_discriminative_model_ends_better_when_the_generative_one_is_wrong():
    after = experiment("generative/in-the-end")[-1]
    assert (
        after["discriminative_error"]
        < after["best_error"] + 0.01
        < after["generative_error"] - 0.03
    )
    assert np.ptp(means(after)[0][-3:]) < 0.005
    assert "discriminative on 20." in after.caption


@pytest.mark.long
def test_the_right_model_leads_all_the_way():
    after = experiment("generative/right-model")[-1]
    assert np.less(*means(after)).all()
    assert after["discriminative_error"] < after["best_error"] + 0.01


def test_a_penalty_makes_up_for_the_slow_start():
    before, after = (np.subtract(*means(s)[::-1]) for s in experiment("generative/penalty"))
    assert (after[2:] < 0.01).all()
    assert (before[2:] > 0.04).all()


def test_the_generative_model_learns_irises_sooner():
    generative, discriminative = means(experiment("generative/irises")[-1])
    assert generative[0] < generative[-1] + 0.03
    assert discriminative[0] > generative[0] + 0.08
    assert abs(discriminative[-1] - generative[-1]) < 0.025


def test_learning_curves_that_would_take_minutes_ask_for_fewer_features():
    frame = pd.DataFrame(np.random.RandomState(0).randn(120, 30)).add_prefix("x")
    tables = uploaded("wide", frame.assign(y=list("abcdefghijkl") * 10))
    picture = scene("generative", "view=rematch&data=file:wide&features=all", tables)
    assert "341 weights" in picture.warning


@pytest.mark.parametrize("seed", SEEDS)
def test_points_that_are_too_right_drag_only_least_squares(seed):
    before, _, after = experiment("generative/too-right", seed=seed)
    assert abs(before["least_squares_error"] - before["logistic_error"]) < 0.01
    assert after["least_squares_error"] > before["least_squares_error"] + 0.03
    assert after["logistic_error"] == pytest.approx(before["logistic_error"], abs=0.001)
    assert (after.side.traces[2]["x"] > 2).all()


def test_squared_error_rises_again_and_the_logistic_cost_only_falls():
    costs = scene("generative", "view=indicators&outliers=0").side
    margin, squared = curve(costs, "Squared loss")
    assert (np.diff(squared[margin > 1]) > 0).all()
    assert (np.diff(curve(costs, "Cross-entropy loss")[1]) < 0).all()


def test_least_squares_loses_the_middle_of_three_classes():
    before, after = experiment("generative/lost-class")
    data = sample("generative", "data=row")
    assert before["least_squares_error"] < before["best_error"] + 0.02
    assert np.mean(after.predict(data.X_test[data.y_test == 1]) == 1) < 0.5
    assert after["logistic_error"] < after["best_error"] + 0.01
    assert not after.warning


@pytest.mark.parametrize(
    "query", ["far=true", "view=weights&data=three&penalty=ridge", "view=indicators&lnlambda=2"]
)
def test_the_exported_script_agrees_with_the_page_and_with_scikit_learn(query):
    names = run_script("generative", query)
    assert names["model"].posterior(names["X"]) == pytest.approx(
        names["peer"].predict_proba(names["X"]), abs=1e-4
    )
    assert_script_gives_the_numbers(names, scene("generative", query).numbers[:2])


def test_each_fit_stands_under_its_diagram():
    picture = scene("generative", "data=penguins")
    assert (picture.main.title, picture.side.title) == (
        "Generative: Y → X",
        "Discriminative: X → Y",
    )
