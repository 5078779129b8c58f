import numpy as np
import pytest

from algorithms import fit_forest
from explorer.core import links
from explorer.figures.palette import class_color
from explorer.figures.text import tex
from explorer.practice.marking import problem_of
from explorer.topics.forest.bagging import SHARES
from explorer.topics.forest.columns import with_many_columns
from explorer.topics.forest.practice import KINDS
from tests.session.support import Client
from tests.topics.support import (
    as_chosen,
    boundary,
    curve,
    drawn,
    experiment,
    from_file,
    inside,
    percents,
    queries,
    run_script,
    sample,
    scene,
    with_role,
)


def forest(query="", tables=None):
    return scene("forest", query, tables)


def model_of(query):
    return run_script("forest", query)["model"]


def test_the_vote_beats_its_trees():
    one, *_, many = experiment("forest/many-trees-vote")
    assert one["test_error"] == one["tree_error"]
    assert percents(many["test_error"], many["tree_error"]) == [11, 16]


def test_playing_the_default_picture_shows_the_vote_improving():
    one, some, all_ = (forest(f"trees={trees}") for trees in (1, 15, 100))
    assert all_["test_error"] <= some["test_error"] < 0.75 * one["test_error"]
    assert all_["oob_error"] == pytest.approx(all_["test_error"], abs=0.03)


def test_forests_on_other_samples_differ_less_than_trees_do():
    places = sample("forest").X_test

    def variance(trees):
        fits = [forest(f"trees={trees}&seed={seed}").predict(places) for seed in range(6)]
        return np.var(fits, axis=0).mean()

    assert variance(25) < 0.7 * variance(1)


def test_the_out_of_bag_error_is_near_the_test_error_and_not_the_training_error():
    picture, points = experiment("forest/out-of-bag")[-1], sample("forest", "n=1000&seed=2")
    assert np.array_equal(picture.predict(points.X), points.y)
    assert np.round([picture["oob_error"], picture["test_error"]], 3).tolist() == [0.118, 0.125]
    unseen_by = picture.details()[0].columns["Trees that never saw it"]
    assert round(unseen_by.mean()) == 37


@pytest.mark.long
def test_the_out_of_bag_error_tracks_the_test_error_over_samples_and_is_too_high_at_first():
    gaps = []
    for seed in range(8):
        side = forest(f"n=500&seed={seed}").side
        gaps.append(curve(side, "Out-of-bag error")[1] - curve(side, "Test error")[1])
    gap = np.mean(gaps, axis=0)
    assert abs(gap[-1]) < 0.015  # three standard errors of a mean over 4,000 points
    assert gap[6] > gap[-1] + 0.01


def test_bagging_leaves_a_stumps_bias():
    one, _, many = experiment("forest/bagged-stumps")
    assert min(one["test_error"], many["test_error"]) > 0.2 > 2 * many["best_error"] - 0.01


@pytest.mark.parametrize(
    "query",
    [
        "trees=1",
        "trees=30",
        "trees=10&data=three&method=forest",
        "trees=30&data=penguins",
        "trees=6&data=tips&x=day&features=",
    ],
)
def test_each_depth_of_colour_is_where_a_class_has_that_share_of_the_votes(query):
    picture, points, model = forest(query), sample("forest", query), model_of(query)
    cells = (120, 90) if points.plane else (256, 192)
    places = np.random.RandomState(0).randint(1, cells, (1500, 2)) / cells  # of the map's grid
    places = points.frame.corner + points.frame.size * places
    shares = model.posterior(points.inputs_at(places))
    for k in points.offered:
        fills = [t for t in picture.main.traces if t.get("fillcolor", "")[:7] == class_color(k)]
        for fill, least in zip(fills, (0, *SHARES), strict=True):
            meant = (shares.argmax(axis=1) == k) & (shares[:, k] >= least)
            assert np.array_equal(inside(fill["x"], fill["y"], places), meant)


def test_the_points_and_the_thin_line_are_those_of_the_newest_tree():
    picture, points, model = forest("trees=27"), sample("forest"), model_of("trees=27")
    times = model.drawn[-1]
    hollow = np.column_stack(curve(picture.main, "Not in its sample"))
    assert np.array_equal(hollow, points.points[times == 0])
    assert f"tree 27 never saw {len(hollow)};" in picture.formula
    areas = with_role(picture.main, "points")[0]["marker"]["size"] ** 2
    assert areas / areas.min() == pytest.approx(times[points.y == 0].clip(1))
    line = np.column_stack(curve(picture.main, "Newest tree"))
    line, cell = line[np.isfinite(line[:, 0])], 0.501 * points.frame.size / (256, 192)
    around = [model.votes(line + cell * way)[-1] for way in ((1, 0), (-1, 0), (0, 1), (0, -1))]
    assert np.ptp(around, axis=0).all()


def test_ask_counts_the_votes_and_says_where_a_tie_goes():
    model = model_of("trees=2")
    tied = sample("forest").X[model.posterior(sample("forest").X)[:, 0] == 0.5][0]
    answer = forest("trees=2&ask={},{}".format(*tied)).answer
    assert [part.working for part in answer.parts] == ["1 of 2 trees"] * 2
    assert answer.verdict == "The vote is tied, and goes to the first class: A."


def test_repeated_rows_are_out_of_bag_together():
    tables = from_file("repeated_rows.csv")
    for view in ("bagging", "random"):
        picture = forest(as_chosen("forest", tables, f"view={view}&trees=60"), tables)
        assert picture["oob_error"] > 0.35  # the labels are noise, so anything near 0 is a leak


def test_fewer_features_weaken_each_tree_and_strengthen_the_vote():
    every, *_, two = pictures = experiment("forest/fewer-features")
    assert percents(every["test_error"], two["test_error"]) == [9, 4]
    assert two["correlation"] < every["correlation"] / 2
    assert (np.diff([picture["tree_error"] for picture in pictures]) > 0).all()


@pytest.mark.long
@pytest.mark.parametrize("seed", [0, 1])
def test_they_do_so_on_other_samples(seed):
    picture = forest(queries("forest/fewer-features", seed=seed)[0])
    errors, correlations = curve(picture.main, "Test error")[1], picture.side.traces[1]["y"]
    assert errors[1] < 0.8 * errors[-1]
    assert correlations[1] < 0.6 * correlations[-1]


def test_too_few_features_harm_where_most_are_useless():
    many, *_, one = experiment("forest/too-few-features")
    assert percents(many["test_error"], one["test_error"]) == [21, 25]
    assert one["correlation"] < many["correlation"]
    assert set(many.details()[0].columns["Column"][:2]) == {"z₁", "z₂"}


def test_the_formula_gives_the_variance_of_the_share_of_trees_that_are_wrong():
    picture = forest("view=random")
    points = picture.sample
    model = fit_forest(points.X, points.y, 100, np.random.RandomState(0), features=4)
    wrong = model.votes(points.X_test) != points.y_test
    told = float(picture.formula.rpartition("= ")[2].partition("\\")[0])
    assert told == pytest.approx(wrong.mean(axis=0).var() / wrong.var(axis=1).mean(), abs=0.002)


def test_a_point_keeps_its_columns_as_others_join_it():
    few, more = (with_many_columns(sample("forest", f"n={n}"), 0) for n in (20, 50))
    assert np.array_equal(few.X, more.X[:20])


def test_a_regression_tree_is_a_staircase_of_leaf_means():
    none, *_, picture = experiment("forest/staircase")
    points = sample("forest", "view=tree")
    assert boundary(none.main)[:, 1] == pytest.approx([points.y.mean()] * 2)
    steps = boundary(picture.main).reshape(-1, 2, 2)
    assert len(steps) == picture["leaves"] == 14
    squared = 0
    for (left, height), (right, _) in steps:
        targets = points.y[(left < points.X[:, 0]) & (points.X[:, 0] <= right)]
        assert height == pytest.approx(targets.mean())
        squared += np.sum((targets - height) ** 2)
    assert f"= {tex(squared)} " in picture.formula
    assert np.sum(picture.details()[0].columns["Squared error"]) == pytest.approx(squared)


def test_a_leaf_for_each_point_doubles_the_noises_variance():
    best, *_, full = experiment("forest/a-step-a-point")
    assert (full["leaves"], full["train_error"]) == (60, 0)
    assert np.round([best["test_error"], full["test_error"]], 2).tolist() == [0.36, 0.43]
    assert full["test_error"] == pytest.approx(2**0.5 * full["best_error"], rel=0.01)


def test_ask_names_a_leafs_conditions_and_its_categories():
    labels = [part.label for part in forest("view=tree&depth=3&ask=0.3,0").answer.parts]
    low, _, _, _, high = labels[0].split()
    assert float(low) < 0.3 <= float(high)
    rules = forest("view=tree&depth=1&data=penguins&x=bill_depth&features=species").details()[0]
    assert rules.columns["If"] == ["not species = Gentoo", "species = Gentoo"]


def test_each_stump_is_fitted_to_what_the_sum_before_it_left():
    first, second, *_, last = experiment("forest/fit-what-is-left")
    points = sample("forest", "view=boosting")
    x, residuals = curve(second.side, "Residuals")
    assert residuals == pytest.approx(points.y - first.predict(points.X))
    added = np.interp(x, *curve(second.side, "This round's tree"))
    assert second.predict(points.X) == pytest.approx(first.predict(points.X) + 0.3 * added)
    assert np.array_equal(curve(second.main, "A round earlier"), boundary(first.main).T)
    assert np.round([last["test_error"], last["best_error"]], 2).tolist() == [0.34, 0.31]
    left = [
        np.corrcoef(np.sin(2 * np.pi * x), curve(p.side, "Residuals")[1]) for p in (first, last)
    ]
    assert left[0][0, 1] > 0.9 > 0.2 > abs(left[1][0, 1])


@pytest.mark.parametrize("query", ["view=tree&depth=7", "view=boosting&weak=3&rounds=30"])
def test_the_drawn_staircase_is_the_models_own_prediction(query):
    picture, points = forest(query), sample("forest", query)
    drawn_there = np.interp(points.X_test[:, 0], *boundary(picture.main).T)
    assert drawn_there == pytest.approx(picture.predict(points.X_test))


def test_a_smaller_rate_needs_more_rounds_and_ends_better():
    whole, tenth = pictures = experiment("forest/small-steps")
    assert [curve(p.side, "Lowest")[0][0] for p in pictures] == [49, 123]
    assert np.round([whole["test_error"], tenth["test_error"]], 2).tolist() == [0.38, 0.34]
    assert np.array_equal(
        curve(tenth.side, "Test error with ν = 1"), curve(whole.side, "Test error")
    )


def test_boosting_overfits_though_its_cost_never_rises():
    early, *_, late = experiment("forest/too-many-rounds")
    assert np.round([early["test_error"], late["test_error"]], 2).tolist() == [0.35, 0.43]
    assert late["train_error"] < 0.001
    assert (np.diff(curve(late.side, "Training error")[1]) <= 0).all()


@pytest.mark.parametrize("query", ["view=tree&depth=5&leaf=2", "view=boosting&rounds=40&weak=2"])
def test_scikit_learn_gives_the_same_curve(query):
    names = run_script("forest", query)
    ours, theirs = (names[model].predict(names["X"]) for model in ("model", "peer"))
    assert ours == pytest.approx(theirs)


def test_each_kind_of_data_keeps_its_own_set_drawing_and_undo():
    client = Client("forest", "data=rings&flip=0.1&trees=3&ask=0,0")
    client.act("add", at=[1, 1], label=0).act("pin")
    classes = {name: client.link[name] for name in ("data", "flip", "points")}
    assert client.set(view="random").link.items() >= classes.items()

    client.set(view="tree")
    assert client.link == {"view": "tree", "trees": "3"}
    assert (client.status["notices"], client.status["editing"]["undo"]) == ([], False)
    assert (client.controls["data"]["value"], "flip" in client.controls) == ("sine", False)
    client.set(data="bump").act("add", at=[0.5, 0], label=0)
    curves = {name: client.link[name] for name in ("data", "points")}

    assert client.set(view="bagging").link.items() >= classes.items()
    assert "points" not in client.act("undo").link
    assert client.set(view="boosting").link.items() >= curves.items()
    assert client.restarted().link == client.link
    assert client.act("visit", page="regression").link.items() >= curves.items()


def test_a_link_is_read_by_its_views_own_kind_of_data():
    assert sample("forest", "view=tree&data=penguins").target == "Body mass (g)"
    assert sample("forest", "data=penguins").target == "species"
    client = Client("forest", f"view=tree&data=moons&y=x&{drawn((0, 1), (1, 2))}")
    assert [notice.partition(" ")[0] for notice in client.status["notices"]] == [
        "data=moons",
        "y=x",
    ]
    assert set(links.parse(client.status["link"])) == {"view", "points"}


@pytest.mark.parametrize(("kind", "key"), [(KINDS[0], "oob_error"), (KINDS[1], "cost")])
def test_a_practice_problems_live_picture_shows_its_last_answer(kind, key):
    for seed in range(10):
        problem = problem_of(kind, seed)
        live = scene("forest", problem.link.partition("?")[2])
        assert live[key] == pytest.approx(problem.blanks[-1].value)


@pytest.mark.parametrize("view", ["bagging", "tree"])
def test_a_pin_names_its_set_only_beside_another(view):
    client = Client("forest", f"view={view}").act("pin")
    assert client.seen["picture"]["pinnedOn"] == ""
    other = Client("forest", f"{client.status['link']}&data=iris")
    assert other.seen["picture"]["pinnedOn"] == {"bagging": "moons", "tree": "sine"}[view]
