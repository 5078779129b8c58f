"""The tables that courses hand out, uploaded and left untouched."""

import numpy as np
import pandas as pd

from explorer.core import links
from tests.topics.support import as_chosen, from_file, sample, scene, uploaded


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


def test_a_category_that_decides_the_class_gets_an_axis():
    random = np.random.RandomState(0)
    sex = random.choice(["female", "male"], 600)
    survived = (sex == "female") ^ (random.rand(600) < 0.2)
    columns = {name: random.randn(600) + 0.3 * survived for name in ("fare", "age", "size")}
    tables = uploaded("ship.csv", pd.DataFrame({**columns, "sex": sex, "survived": 1 * survived}))
    assert links.parse(as_chosen("trees", tables))["y"] == "sex"
