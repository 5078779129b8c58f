"""Tables with no target: their columns, their labels, and what is saved of them."""

import io

import numpy as np
import pandas as pd
import pytest
from sklearn import datasets

from explorer.core.data_settings import AXES
from explorer.session.exports import export
from explorer.session.state import State
from tests.session.support import Client
from tests.topics.support import as_chosen, sample, scene, uploaded, view_names

both_pages = pytest.mark.parametrize("page", ["clustering", "pca"])


def numbers(rows=40):
    return pd.DataFrame(np.random.RandomState(0).randn(rows, 3), columns=["a", "b", "c"])


def chosen(frame, page="clustering", query=""):
    tables = uploaded("t", frame)
    link = as_chosen(page, tables, query)
    return scene(page, link, tables), sample(page, link, tables)


@both_pages
@pytest.mark.parametrize("columns", [["a", "b"], ["a", "b", "c"]])
def test_a_table_of_numbers_alone_is_used_whole(page, columns):
    for view in view_names(page):
        picture, points = chosen(numbers()[columns], page, f"view={view}")
        assert points.rows.tolist() == numbers()[columns].values.tolist()
        assert points.labelling is None
        assert picture.numbers


@pytest.mark.parametrize(
    ("more", "labels"),
    [
        ({"kind": ["u", "v"] * 20}, "kind"),
        ({"group": [1, 2, 2, 3] * 10}, "group"),
        ({"ID": range(40), "same": 1.0}, None),
        ({"class": [0, 1] * 20, "colour": ["r", "g", "b", "g"] * 10}, "class"),
    ],
)
def test_labels_and_identifiers_are_no_features(more, labels):
    points = chosen(numbers().assign(**more))[1]
    assert points.input_names == ("a", "b", "c")
    assert (points.labelling and points.labelling.name) == labels


@pytest.mark.parametrize(
    "columns", [{"a": numbers()["a"], "n": [1, 2] * 20}, {**numbers(), "n": [0.5, 2] * 20}]
)
def test_a_last_column_of_few_values_may_be_a_measurement(columns):
    assert chosen(pd.DataFrame(columns))[1].input_names == tuple(columns)


@both_pages
@pytest.mark.parametrize(("columns", "axes"), [("abc", ["a", "b"]), ("a", ["a", "rooms"])])
def test_a_link_with_no_axes_plots_the_columns_of_most_values(page, columns, axes):
    few = pd.DataFrame({"sex": [0, 1] * 20, "rooms": [1.5, 2, 3, 4] * 10})
    points = sample(page, "data=file:t", uploaded("t", few.join(numbers()[list(columns)])))
    assert [feature.name for feature in points.features[:2]] == axes
    assert len(points.features) == 2 + len(columns)


def test_wine_clusters_into_its_cultivars_on_its_principal_components():
    picture, points = chosen(datasets.load_wine(as_frame=True).frame, query="view=k&labels=true")
    assert (len(points.features), points.projection.kind) == (13, "pca")
    assert 0.89 < picture["agreement"] < 0.92


def test_gapminders_income_counts_once():
    names = [feature.name for feature in sample("pca", "data=gapminder").features]
    assert (len(names), sum("GDP" in name for name in names)) == (3, 1)


def test_a_row_with_no_label_is_clustered_and_left_out_of_the_comparison():
    frame = numbers().assign(kind=["u", "v", None, "u"] * 10)
    picture, points = chosen(frame, query="labels=true")
    assert len(points.rows) == 40
    assert sum(own.sum() for name, own in picture.side.numbers.items() if name != "Label") == 30


def test_turning_the_labels_off_does_not_make_them_a_feature():
    client = Client("clustering", "data=tips&target=size").set(target="")
    assert (client.controls["target"]["value"], client.controls["features"]["value"]) == ("", "")
    assert "labels" not in client.controls


def test_a_drawn_point_has_no_label_and_a_moved_one_keeps_its_own():
    client = Client("clustering", "data=iris&features=").act("add", at=[3, 3], label=0)
    client.act("move", at=[1.4, 3.6], to=[2.5, 4], label=0)
    text = client.act("export", what="data").seen["results"][0]["text"]
    table = pd.read_csv(io.StringIO(text), keep_default_na=False)
    assert list(table)[2:] == ["species", "cluster", "source"]
    assert table.iloc[-1, :3].tolist() == [3, 3, ""]
    assert table[table.iloc[:, 0] == 2.5]["species"].tolist() == ["setosa"]


def test_the_saved_data_has_each_rows_scores():
    picture, points = chosen(numbers(), "pca", "view=loadings")
    table = pd.read_csv(io.StringIO(export("data", picture, points)))
    assert list(table) == ["a", "b", "c", "component 1", "component 2", "component 3"]
    assert table["component 1"].var(ddof=0) == pytest.approx(picture["eigenvalue"])


def test_data_comes_along_between_the_two_pages():
    client = Client("clustering", "data=six").act("add", at=[0, 1], label=0)
    link = client.link
    assert client.act("visit", page="pca").link == link


def test_clusterings_default_axes_do_not_come_along_to_pca():
    state = State()
    state.tables.update(uploaded("t", numbers()))
    state.open("clustering", {"data": "file:t"})
    assert state.settings[AXES] == "pca"
    state.visit("pca")
    assert (state.link()["data"], state.settings[AXES]) == ("file:t", "columns")


def test_too_few_numeric_columns_are_explained():
    tables = uploaded("t", numbers()[["a"]].assign(ID=range(40)))
    assert "two numeric features" in scene("pca", "data=file:t", tables).warning
