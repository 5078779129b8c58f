"""The picture of a model that has more features than the plot."""

import re
from functools import cache

import numpy as np
import pandas as pd
import pytest
from sklearn import datasets
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression

from explorer.data.drawing import Drawing, Point, encode
from explorer.figures.palette import class_color
from explorer.topics import topic_of
from tests.topics.support import as_chosen, curve, inside, sample, scene, uploaded

CLASSIFIERS = ["bayes", "naive-bayes", "generative", "network", "trees", "svm", "adaboost"]
CLASSIFIERS += ["knn", "logistic", "forest"]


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


@pytest.mark.parametrize("axes", ["pca", "fisher"])
def test_features_on_one_line_give_no_second_axis_of_round_off(axes):
    x = np.random.RandomState(0).normal(size=60)
    tables = uploaded("t", pd.DataFrame({"x": x, "z": 2 * x, "w": 1 - x, "k": x > 0}))
    assert "on one line" in scene("trees", f"data=file:t&axes={axes}", tables).warning


def test_classes_that_only_all_the_features_separate_are_not_said_to_be_parted_by_a_line():
    assert shown("logistic", "breast_cancer")[0].caption.startswith("In all 30 features, a plane")
