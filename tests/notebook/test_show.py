"""`show` with a page, `load`, and what Python can read from a widget."""

import base64
import re
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

from algorithms import RBF, fit_svm
from explorer import load, show
from explorer.core.picture import sample_of, scene_of
from explorer.hosts.notebook.opening import source_for
from explorer.hosts.notebook.snapshot import snapshot_html
from explorer.topics import PAGES, topic_of
from tests.notebook.support import Centroid, View
from tests.support import ROOT
from tests.topics.support import (
    HOSTILE,
    PAGES_WITH_DATA,
    drawn,
    hostile_frame,
    sample,
    scene,
    view_names,
)

WITHOUT_EXTRAS = """
import sys
sys.modules |= dict.fromkeys(["anywidget", "IPython", "sklearn"])
import explorer
assert "numpy" not in sys.modules
from algorithms import fit_svm
from explorer import estimator, load, show
print(estimator(fit_svm).fit(*load("blobs")).score(*load("blobs", test=True)) > 0.8)
try:
    show("svm")
except ImportError as error:
    print(error)
"""


def snapshot_of(view):
    (data,) = re.findall(r'base64,(.*?)"', snapshot_html(view.seen, "snapshot"))
    return ElementTree.fromstring(base64.b64decode(data))


def own_frame():
    random = np.random.RandomState(0)
    X = pd.DataFrame(random.normal(size=(90, 3)) * [1, 50, 1], columns=["width", "mass", "age"])
    return X, X["age"] + X["mass"] / 50


@pytest.mark.long
def test_load_and_estimator_need_no_extra_and_show_names_the_missing_one():
    out = subprocess.check_output([sys.executable, "-c", WITHOUT_EXTRAS], text=True, cwd=ROOT)
    assert out.startswith("True\n")
    assert 'pip install ".[notebook]"' in out


@pytest.mark.parametrize("page", PAGES)
def test_every_view_is_shown_and_has_a_snapshot_with_its_numbers(page):
    for name in view_names(page):
        widget = show(f"{page}?view={name}")
        view = View(widget)
        words = set(snapshot_of(view).itertext())
        assert view.status["question"] in words
        if view.seen["picture"]["main"]:
            assert set(view.numbers.values()) <= words


@pytest.mark.long
@pytest.mark.parametrize("page", PAGES_WITH_DATA)
def test_every_page_takes_a_data_frame_and_gives_back_its_points_and_model(page):
    X, t = own_frame()
    for name in view_names(page, with_data=True):
        source = source_for(topic_of(page), {"view": name})
        y = t.rename("price") if source.kind == "curves" else np.where(t > 0, "old", "new")
        widget = show(f"{page}?view={name}", X, y)
        state = widget.session.state
        shown, used = scene_of(state.topic, state.settings), sample_of(state.topic, state.settings)
        points, targets = widget.points
        assert list(points) == list(X) or (source.one_feature and points.columns[0] in X)
        rows = [X.index[X[points.columns[0]] == value][0] for value in points.iloc[:, 0]]
        assert np.array_equal(np.asarray(y)[rows], targets)
        if shown.predict and not shown.sample:
            expected = shown.predict(used.X)
            expected = np.array(used.classes)[expected] if used.classes else expected
            assert list(widget.model.predict(points)) == pytest.approx(list(expected)), name


def test_a_page_with_no_target_takes_x_alone_and_keeps_any_labels_from_its_model():
    X, t = own_frame()
    widget = show("pca?view=loadings&standardize=false", X)
    assert widget.model.variances == pytest.approx(np.linalg.eigvalsh(np.cov(X.T, ddof=0))[::-1])
    assert widget.points[0].equals(X)
    labels = np.where(t > 0, "old", "new")
    bare, labelled = show("clustering", X.iloc[:, :2]), show("clustering", X.iloc[:, :2], labels)
    assert np.array_equal(bare.model.centres, labelled.model.centres)
    View(labelled).act("add", at=[0, 0], label=0)
    assert labelled.points[1].tolist() == [*labels, None]
    assert np.bincount(load("clustering?data=iris")[1]).tolist() == [50, 50, 50]


def test_a_page_of_classes_and_curves_opens_on_the_kind_that_y_is():
    X, t = own_frame()
    for data in [(X, t), load("sine", n=25)]:
        widget = show("forest", *data)
        assert "view=tree" in widget.link
        assert set(widget.points[1]) <= set(data[1])
    assert "view=" not in show("forest", X, t > 0).link


def test_a_forests_model_is_given_where_rows_repeat_and_none_is_held_out():
    X, y = load("moons", n=20)
    widget = show("forest", np.tile(X, (2, 1)), np.tile(y, 2))
    assert np.mean(widget.model.predict(X) != y) < 0.2


def test_a_card_for_a_page_with_no_stage_leaves_the_picture_and_says_why():
    reply = show("home")._answer("view", {"actions": [{"kind": "visit", "page": "lessons"}]})
    assert reply["status"]["notices"] == ["Lessons is in the app, not in a notebook."]
    assert not reply["status"]["away"]
    assert reply["picture"]["cards"]
    assert len(reply["results"]) == 1


def test_a_drawing_becomes_data_and_the_model_is_fitted_to_it():
    widget = show("svm?kernel=rbf&C=10&gamma=2")
    view = View(widget).act("clear")
    places = [[0, 0], [1, 1], [0, 1], [1, 0]]
    for place, label in zip(places, [0, 0, 1, 1], strict=True):
        view.act("add", at=place, label=label)
    X, y = widget.points
    assert (X.tolist(), y.tolist()) == (places, [0, 0, 1, 1])
    assert widget.model.alpha == pytest.approx(fit_svm(X, y, C=10, kernel=RBF(2)).alpha)
    assert load(widget.link)[0].tolist() == places
    X[:] = 9
    assert widget.points[0].tolist() == places


def test_a_drawing_too_long_for_an_address_is_whole_in_the_link():
    points = [(x, y, int(x > y)) for x, y in np.random.RandomState(0).rand(1500, 2).round(4)]
    widget = show(f"bayes?{drawn(*points)}")
    assert len(widget.link) > 8000
    assert len(show(widget.link).points[1]) == 1500


def test_the_link_can_be_set_and_a_wrong_one_changes_nothing():
    X, y = load("rings", n=50, seed=4)
    widget = show("svm", X, y)
    widget.link = "trees?depth=2"
    assert np.array_equal(widget.points[0], X)
    assert (
        widget.numbers["test_error"]
        == scene("trees", "data=rings&n=50&seed=4&noise=0.2&depth=2")["test_error"]
    )
    before = widget.link
    for link, message in [("depth=-3", "depth=-3 was not used"), ("tree", "no page “tree”")]:
        with pytest.raises(ValueError, match=message):
            widget.link = link
    assert widget.link == before
    View(widget).set(data=topic_of("trees").source.data)
    chosen = widget.points[0]
    widget.link = widget.link
    assert np.array_equal(widget.points[0], chosen)


def test_a_link_chooses_the_axes_of_given_data_and_keeps_every_column():
    X, t = own_frame()
    widget = show("svm?x=width&y=age", X, t > 0)
    assert list(widget.points[0]) == list(X)
    axes = View(widget).seen["picture"]["main"]["layout"]
    assert [axes[axis]["title"]["text"] for axis in ("xaxis", "yaxis")] == ["width", "age"]


def test_load_gives_the_points_of_the_same_link():
    for name, settings, link in [
        ("moons", {"n": 50, "noise": 0.3, "seed": 3}, "svm?data=moons&n=50&noise=0.3&seed=3"),
        ("penguins", {}, "trees?data=penguins"),
        ("sine", {"n": 12, "noise": 0.1}, "regression?data=sine&n=12&noise=0.1&seed=0"),
    ]:
        shown = sample(*link.split("?"))
        for X, y in (load(name, **settings), load(f"http://127.0.0.1:8501/{link}")):
            assert np.array_equal(X, shown.rows)
            assert np.array_equal(y, shown.y)
        assert np.array_equal(load(name, test=True, **settings)[1], shown.y_test)


def test_loaded_points_keep_their_truth_until_they_are_changed():
    X, y = load("moons", n=80)
    assert "best_error" in show(Centroid(), X, y).numbers
    assert "best_error" not in show(Centroid(), 2 * X, y).numbers


def test_users_names_stay_text_in_the_snapshot():
    frame = hostile_frame().rename(columns={HOSTILE[1]: "a\0b"})
    svg = snapshot_of(View(show("bayes", frame.iloc[:, :2], frame.iloc[:, -1])))
    assert HOSTILE[0] in svg.itertext()
    assert not [node for node in svg.iter() if node.tag.endswith("img")]


GRID = np.arange(20.0).reshape(10, 2)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: load("moon"), "no data set “moon”. The sets are .*moons"),
        (lambda: load("moons", n=-1), "n=-1 was not used"),
        (lambda: load("svm?data=file:marks.csv"), "file='marks.csv'"),
        (lambda: show("svm?colour=red"), "no such setting"),
        (lambda: show(GRID, [0, 1] * 5), "after a page or a model"),
        (lambda: show("svm", GRID), "needs y as well"),
        (lambda: show("svm", GRID, [0, 1]), "one value for each of 10 points"),
        (lambda: show("svm", GRID, [1] * 10), "between 2 and 12"),
        (lambda: show("svm", GRID[:, 0], [0, 1] * 5), "two features or more"),
        (lambda: show("svm", np.ones((9, 784)), range(9)), "784 columns, and the limit is 50"),
        (lambda: show("regression", GRID, list("ab") * 5), "needs numbers"),
        (lambda: show("pca", GRID, GRID[:, 0] / 3), "Leave y out"),
        (lambda: show("pca", pd.DataFrame(GRID).assign(town="Oslo")), "Leave “town” out"),
        (lambda: show("probability", GRID, [0, 1] * 5), "takes none of yours"),
        (lambda: show(3), "no fit method"),
        (lambda: show(Centroid(), sweep={"k": [1, 2]}), "no parameter 'k'"),
        (lambda: show(Centroid(), link="svm"), "not another page"),
    ],
)
def test_a_wrong_call_is_refused_with_its_cause(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()
