"""What Share saves says what the page says."""

import csv
import io
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from explorer.data.real import real_table
from explorer.session.exports import export, exports_of
from explorer.topics import PAGES, topic_of
from tests.topics.curve_columns import FROM_CURVE, NO_CURVE, ON_A_STOP, ON_CURVE
from tests.topics.support import (
    PAGES_WITH_DATA,
    QUICK,
    as_chosen,
    drawn,
    from_file,
    sample,
    scene,
    uploaded,
    view_names,
)


def repeated_rows():
    random = np.random.RandomState(0)
    frame = pd.DataFrame(random.normal(size=(24, 3)), columns=["a", "b", "c"])
    frame["t"] = frame["a"] + 2 * frame["b"] + random.normal(size=24)
    frame["label"] = np.where(frame["t"] + random.normal(size=24) > 0, "yes", "no")
    return uploaded("thrice.csv", pd.concat([frame] * 3, ignore_index=True))


TABLES = repeated_rows()
DATA = {
    "defaults": "",
    "penguins": "data=penguins&features=all",
    "folds": "data=iris&features=all&split=all",
    "copies": "data=file:thrice.csv&features=all&split=all",
}
CASES = [
    pytest.param(page, DATA[name], id=f"{page}-{name}", marks=[pytest.mark.long] * bool(DATA[name]))
    for name in DATA
    for page in (PAGES_WITH_DATA if DATA[name] else PAGES)
    if "split" not in DATA[name] or topic_of(page).source.kind != "unlabelled"
    if page != "practice"  # which has nothing to export
]


def saved(what, page, query, tables=None):
    return export(what, scene(page, query, tables), sample(page, query, tables))


def printed(text, capsys):
    exec(text, {})
    out = capsys.readouterr().out
    assert out.isascii()
    return dict(line.rsplit(": ", 1) for line in out.splitlines() if ": " in line)


def assert_prints_every_number(page, query, capsys):
    picture = scene(page, query, TABLES)
    text = export("script", replace(picture, peer=""), sample(page, query, TABLES))
    found = printed(text, capsys)
    assert "scipy" not in text
    for stat in picture.numbers:
        if stat.code or not np.isnan(stat.value):
            value = float(found[stat.key])
            assert value == pytest.approx(stat.value, 1e-7, 1e-9, True), (query, stat.key)
        if stat.code == repr(stat.value):
            assert f"# {stat.key} is copied from the page" in text


@pytest.mark.long
@pytest.mark.parametrize(("page", "data"), CASES)
def test_the_script_prints_every_number_of_the_page(page, data, capsys):
    for view in view_names(page, with_data=bool(data)):
        if f"{page}/{view}" != "home/pages":
            assert_prints_every_number(page, f"view={view}&{data}&{QUICK.get(page, '')}", capsys)


@pytest.mark.parametrize(
    ("page", "query"),
    [
        ("adaboost", "view=margins&flip=0.1"),
        ("bayesian-fit", "data=tips&split=all&seen=20"),
        ("bayesian-fit", "seen=0"),
        ("generative", "data=iris&split=all&far=true"),
        ("regression", drawn(*((k / 9, k * k % 5) for k in range(9)))),
        ("regression", drawn((0, 1), (1, 0), (0.5, 2))),
        ("svm", drawn(*((k / 9, k * k % 5, k == 0) for k in range(7)))),
        ("trees", "view=categories&data=penguins&split=all"),
        ("home", "view=words&word=10"),
    ],
)
def test_scripts_follow_drawings_and_other_settings(page, query, capsys):
    assert_prints_every_number(page, query, capsys)


@pytest.mark.parametrize(("page", "data"), CASES)
def test_the_curve_holds_the_numbers_of_the_page(page, data):
    for view in view_names(page, with_data=bool(data)):
        name = view if view == "features" else f"{page}/{view}"
        query = f"view={view}&{data}&{QUICK.get(page, '')}&{ON_A_STOP.get(name, '')}"
        picture = scene(page, query, TABLES)
        assert ("curve" in exports_of(picture, None)) == (name not in NO_CURVE), name
        if name in NO_CURVE:
            continue
        table = pd.read_csv(io.StringIO(export("curve", picture, None)))
        if name in FROM_CURVE:
            assert FROM_CURVE[name](picture, table), name
            continue
        for label, start in ON_CURVE[name].items():
            (column,) = (column for column in table if column.startswith(start))
            assert np.isclose(abs(table[column]), abs(picture[label]), 1e-6).any(), (name, label)


def test_scikit_learn_is_stopped_short_and_the_script_says_so(capsys):
    text = saved("script", "svm", "data=tips&kernel=poly&standardize=false")
    exec(text, {})
    assert "scikit-learn stopped short" in capsys.readouterr().out
    exec(saved("script", "svm", ""), {})
    assert "stopped short" not in capsys.readouterr().out
    assert "pip install /path/to/checkout" in text


def test_a_users_names_are_kept_and_ours_give_way():
    tables = from_file("names_like_ours.csv")
    header, *_ = csv.reader(
        io.StringIO(saved("data", "trees", as_chosen("trees", tables), tables)[1:])
    )
    assert sorted(header[:-2]) == ["Class", "Error", "Weight", "prediction", "set"]
    assert header[-2:] == ["set (2)", "prediction (2)"]


@pytest.mark.parametrize("separator", ",;\t")
def test_no_cell_is_a_formula_whatever_the_separator(separator):
    labels = ["a;=1+1", "b\t@x", 'c;"=2', "d\n-3+4", "=5"]
    frame = pd.DataFrame(
        {"x;+1": np.sin(range(60)) + 2, "y": np.cos(range(60)) + 2, "k": labels * 12}
    )
    tables = uploaded("t.csv", frame)
    for what in ("data", "curve"):
        text = saved(what, "naive-bayes", "data=file:t.csv&target=k", tables)
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
        assert any("1+1" in cell for cell in cells)
        assert not [cell for cell in cells if cell.lstrip(' "').startswith(tuple("=+-@"))]


@pytest.mark.parametrize("what", ["data", "curve", "script"])
def test_a_data_sets_credit_goes_with_its_exports(what):
    text = saved(what, "svm", "data=penguins").replace("\n# ", " ")
    assert real_table("penguins").credit in text
