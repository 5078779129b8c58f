"""The picture of a model that has more features than the plot."""

import re
from functools import cache

import numpy as np
import pandas as pd
import pytest
from sklearn import datasets
from sklearn.decomposition import PCA
from sklearn.inspection import permutation_importance
from sklearn.linear_model import LinearRegression

from explorer.core import links
from explorer.data.drawing import Drawing, Point, encode
from explorer.figures.palette import class_color
from explorer.session.state import State
from explorer.topics import topic_of
from tests.topics.support import (
    PAGES_WITH_DATA,
    as_chosen,
    curve,
    from_file,
    inside,
    sample,
    scene,
    uploaded,
    view_names,
)

CLASSIFIERS = ["bayes", "naive-bayes", "generative", "network", "trees", "svm", "adaboost"]
CLASSIFIERS += ["knn", "logistic", "forest"]
WITH_FEATURES = [page for page in PAGES_WITH_DATA if "features" in view_names(page)]


@cache
def table(name):
    return uploaded(name, getattr(datasets, f"load_{name}")(as_frame=True).frame)


def shown(page, name, query=""):
    link = as_chosen(page, table(name), query)
    return scene(page, link, table(name)), sample(page, link, table(name))


def colours(figure, points):
    """The class whose region each point lies in, read from the figure's own fills."""
    found = np.full(len(points.y), -1)
    for k in points.offered:
        tint = class_color(k) + "/"
        region = next(t for t in figure.traces if t.get("fillcolor", "").startswith(tint))
        found[inside(region["x"], region["y"], points.points)] = k
    return found


@pytest.mark.parametrize(("name", "least"), [("breast_cancer", 0.9), ("wine", 0.85)])
@pytest.mark.parametrize("page", [*CLASSIFIERS, "compare"])
def test_most_points_lie_in_the_colour_that_the_model_gives_them(page, name, least):
    picture, points = shown(page, name, "view=confusion" if page == "compare" else "")
    assert len(points.features) == len(next(iter(table(name).values())).columns) - 1
    full = picture.predict(points.X)
    truly = np.sum(colours(picture.main, points) == full)
    assert truly >= least * len(full)
    told, total = map(int, re.search(r"(\d+) of (\d+) points", picture.main.note).groups())
    assert (told, total) == (pytest.approx(truly, abs=2), len(full))
    marked = np.column_stack(curve(picture.main, "Full model is wrong"))
    assert np.array_equal(marked, points.points[full != points.y])


@pytest.mark.parametrize(
    ("page", "query"),
    [
        ("trees", "data=tips&target=smoker&x=day&features=all&depth=6"),
        ("trees", "data=tips&target=day&x=time&y=sex&features=all&depth=6&criterion=entropy"),
        ("trees", "data=penguins&features=all&depth=6"),
        ("trees", "data=penguins&axes=pca&depth=6"),
        ("adaboost", "data=tips&features=all&rounds=30&depth=2"),
        ("adaboost", "data=penguins&axes=fisher&classes=Adelie,Chinstrap&rounds=30"),
        ("naive-bayes", "data=penguins"),
        ("svm", "data=tips&features=all&kernel=rbf&C=100"),
    ],
)
def test_the_shading_is_the_models_own_answer_on_the_plane(page, query):
    picture, points = scene(page, query), sample(page, query)
    places = points.frame.corner + points.frame.size * np.random.RandomState(0).rand(2000, 2)
    meant = picture.predict(points.inputs_at(places))
    assert len(set(meant)) > 1
    for k in points.offered:
        tint = class_color(k) + "/"
        region = next(t for t in picture.main.traces if t.get("fillcolor", "").startswith(tint))
        wrong = np.mean(inside(region["x"], region["y"], places) != (meant == k))
        assert wrong <= (0 if page == "trees" else 0.004)


def test_the_other_features_follow_the_two_by_least_squares_on_the_training_rows():
    _, points = shown("svm", "breast_cancer")
    peer = LinearRegression().fit(points.points, points.rows)
    places = points.places(points.test_rows)
    assert points.rows_at(places) == pytest.approx(peer.predict(places), rel=1e-7, abs=1e-9)


def test_principal_components_are_those_of_the_standardised_training_rows():
    picture, points = shown("bayes", "wine", "axes=pca")
    peer = PCA(2).fit((points.rows - points.rows.mean(axis=0)) / points.rows.std(axis=0))
    assert points.points.var(axis=0, ddof=1) == pytest.approx(peer.explained_variance_)
    assert f"{peer.explained_variance_ratio_[0]:.0%}" in picture.main.x.title
    assert "principal components" in picture.main.note


@pytest.mark.long
@pytest.mark.parametrize("axes", ["pca", "fisher"])
@pytest.mark.parametrize("page", [*CLASSIFIERS, "compare"])
def test_other_axes_change_no_number_in_any_view(page, axes):
    for view in topic_of(page).views:
        has_classes = view.uses_source and view.name not in ("tree", "boosting")
        if has_classes and view.name not in ("line", "gain", "indicators"):
            query = f"view={view.name}&data=iris&features=all&ask=0,0"
            plain, turned = scene(page, query), scene(page, f"{query}&axes={axes}")
            assert plain.numbers
            assert [s.value for s in turned.numbers] == pytest.approx(
                [s.value for s in plain.numbers], nan_ok=True
            )


@pytest.mark.parametrize("axes", ["columns", "pca", "fisher"])
def test_a_drawn_point_lands_under_the_hand_and_a_moved_one_keeps_its_offset(axes):
    link = f"data=penguins&features=all&axes={axes}"
    before = sample("bayes", link)
    there = (before.frame.corner + 0.3 * before.frame.size).tolist()
    drawing = Drawing(changed=((5, Point(*there, 1)),), added=(Point(*there, 2),))
    after = sample("bayes", f"{link}&points={encode(drawing)}")
    assert after.points[[5, -1]] == pytest.approx(np.array([there, there]))
    numeric = [not feature.levels for feature in after.features]
    offsets = [(s.rows[5] - s.rows_at(s.points[5])[0])[numeric] for s in (before, after)]
    assert offsets[1] == pytest.approx(offsets[0], abs=1e-9)


@pytest.mark.parametrize("page", CLASSIFIERS)
def test_a_model_of_two_features_has_no_note_and_no_marks(page):
    main = scene(page, "data=penguins&features=").main
    assert main.note == ""
    assert "Full model is wrong" not in [trace["name"] for trace in main.traces]


def test_gamma_starts_from_the_number_of_columns():
    picture, points = shown("svm", "breast_cancer", "kernel=rbf")
    assert picture["support_vectors"] < 0.45 * len(points.y)
    assert picture["test_error"] < 0.06


def test_a_tree_draws_no_line_between_two_cells_of_one_leaf():
    # Gini puts a and b on one branch, and c on the other.
    frame = pd.DataFrame({"kind": list("abc") * 20, "x": np.arange(60) / 7, "y": list("uuv") * 20})
    picture = scene("trees", "data=file:t&x=kind&y=x&depth=1", uploaded("t", frame))
    lines = [t["x"] for t in picture.main.traces if t["mode"] == "lines" and "fill" not in t]
    assert set(np.concatenate(lines).round(9).tolist()) & {0.5, 1.5} == {1.5}


def test_the_weather_table_gives_the_textbooks_numbers(reference):
    tables = from_file(reference / "weather.csv")
    for view in ("gain", "categories"):
        picture = scene(
            "trees", as_chosen("trees", tables, f"view={view}&criterion=entropy"), tables
        )
        (candidates,) = (s.columns for s in picture.details() if "best split" in s.title)
        gains = dict(zip(candidates["Column"], np.round(candidates["Gain"], 3), strict=True))
        assert gains == {"outlook": 0.247, "temperature": 0.029, "humidity": 0.152, "windy": 0.048}
    day = "smoothing=0&hold=temperature = cool,windy = TRUE&ask=2,0"
    asked = scene("naive-bayes", as_chosen("naive-bayes", tables, day), tables)
    assert (asked.main.x.ticks[2], asked.main.y.ticks[0]) == ("sunny", "high")
    assert asked.answer.verdict.endswith("no: 79.5%.")


def planted(classify):
    x = np.random.RandomState(0).normal(size=(400, 5))
    t = 3 * x[:, 3] + x[:, 1]
    frame = pd.DataFrame(x, columns=list("abcde"))
    return uploaded("t", frame.assign(target=np.where(t > 0, "u", "v") if classify else t))


@pytest.mark.parametrize("page", WITH_FEATURES)
def test_the_features_view_finds_the_feature_that_matters(page):
    tables = planted(topic_of(page).source.classify)
    picture = scene(page, "view=features&data=file:t&features=all", tables)
    names, rises, *_ = picture.curve().columns.values()
    assert names[0] == picture.main.y.ticks[0] == "d"
    assert rises[0] > 5 * max(abs(rise) for n, rise in zip(names, rises, strict=True) if n in "ace")
    assert "most on d" in picture.caption


def test_a_lead_within_the_spread_of_the_shuffles_is_not_told_as_one():
    random = np.random.RandomState(0)
    frame = pd.DataFrame(random.normal(size=(600, 3)), columns=list("abc"))
    tables = uploaded("t", frame.assign(target=np.where(frame.a + frame.b > 0, "u", "v")))
    caption = scene("svm", "view=features&data=file:t&features=all", tables).caption
    assert re.search("most on [ab], and about as much on [ab]", caption)


def test_importance_is_scikit_learns_on_the_held_out_rows():
    link, tables = "view=features&data=file:t&features=all&shuffles=20", planted(False)
    points = sample("descent", link, tables)
    peer = LinearRegression().fit(points.X, points.y)
    theirs = permutation_importance(
        peer, points.X_test, points.y_test, scoring="neg_root_mean_squared_error", random_state=0
    )
    names, rises, _, _, weights = scene("descent", link, tables).curve().columns.values()
    order = [points.input_names.index(name) for name in names]
    assert rises == pytest.approx(theirs.importances_mean[order], rel=0.06, abs=1e-9)
    assert weights == pytest.approx(peer.coef_[order], abs=1e-9)


def test_a_click_puts_a_feature_on_an_axis_and_keeps_the_model():
    state = State()
    state.open("trees", links.parse("view=features&data=iris&features=all"))
    before = scene("trees", links.query(state.link()))
    row = list(before.main.y.ticks.values()).index("Petal width (cm)")
    state.act({"kind": "set", "changes": before.main.spots[row].changes})
    after = sample("trees", links.query(state.link()))
    assert [axis.name for axis in after.axes] == ["Petal width (cm)", "Petal length (cm)"]
    assert len(after.features) == 4


@pytest.mark.parametrize("axes", ["pca", "fisher"])
def test_features_on_one_line_give_no_second_axis_of_round_off(axes):
    x = np.random.RandomState(0).normal(size=60)
    tables = uploaded("t", pd.DataFrame({"x": x, "z": 2 * x, "w": 1 - x, "k": x > 0}))
    assert "on one line" in scene("trees", f"data=file:t&axes={axes}", tables).warning


def test_points_that_hide_one_another_are_counted_by_class(reference):
    tables, frame = from_file(reference / "weather.csv"), pd.read_csv(reference / "weather.csv")
    query = as_chosen("trees", tables, "x=outlook&y=humidity&features=windy")
    traces = scene("trees", query, tables).main.traces
    shown = [text for trace in traces for text in trace.get("text", []) if "×" in text]
    expected = [
        "\n".join(f"{name} × {n}" for name, n in cell.value_counts().sort_index().items())
        for _, cell in frame.groupby(["outlook", "humidity"])["play"]
    ]
    assert sorted(shown) == sorted(expected)


def test_one_tree_has_one_test_error_in_every_view(reference):
    tables = from_file(reference / "weather.csv")
    queries = [
        as_chosen("trees", tables, f"criterion=entropy&view={v}") for v in ("grow", "categories")
    ]
    grow, categories = (scene("trees", query, tables)["test_error"] for query in queries)
    assert grow == categories


def test_the_heart_tables_points_do_not_hide_each_other(reference):
    tables = from_file(reference / "user_files" / "Heart.csv")
    points = sample("svm", as_chosen("svm", tables), tables).points
    assert len(np.unique(points, axis=0)) > 0.8 * len(points)


def test_classes_that_only_all_the_features_separate_are_not_said_to_be_parted_by_a_line():
    assert shown("logistic", "breast_cancer")[0].caption.startswith("In all 30 features, a plane")


def test_a_category_that_decides_the_class_gets_an_axis():
    random = np.random.RandomState(0)
    sex = random.choice(["female", "male"], 600)
    survived = (sex == "female") ^ (random.rand(600) < 0.2)
    columns = {name: random.randn(600) + 0.3 * survived for name in ("fare", "age", "size")}
    tables = uploaded("ship.csv", pd.DataFrame({**columns, "sex": sex, "survived": 1 * survived}))
    assert links.parse(as_chosen("trees", tables))["y"] == "sex"


def test_a_support_vectors_share_has_the_colour_of_the_class_that_it_favours():
    *parts, _ = scene("svm", "data=moons&ask=-1.5,-1").answer.parts
    assert {part.value > 0 for part in parts} == {False, True}
    assert [part.color for part in parts] == [class_color(int(part.value > 0)) for part in parts]
