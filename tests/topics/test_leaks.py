"""No page learns from its test rows, from a row's number or from its copies."""

import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explorer.core.repeats import resampled_split
from explorer.data.drawing import Drawing, encode
from explorer.topics import topic_of
from tests.topics.support import PAGES_WITH_DATA, as_chosen, from_file, sample, scene, uploaded

# Each page at its most able to memorise, and the number that is its test error.
CLASSIFIERS = [
    ("bayes", "", "test_error"),
    ("naive-bayes", "density=kde", "test_error"),
    ("generative", "", "discriminative_error"),
    ("generative", "view=rematch", "generative_error"),
    ("knn", "k=1", "test_error"),
    ("logistic", "", "test_error"),
    ("network", "steps=100", "test_error"),
    ("trees", "view=depth&depth=20", "test_error"),
    ("trees", "view=categories&depth=20", "test_error"),
    ("trees", "view=prune", "cv_error"),
    ("forest", "", "test_error"),
    ("forest", "", "oob_error"),
    ("svm", "kernel=rbf&gamma=10&C=100", "test_error"),
    ("adaboost", "depth=3&rounds=20", "test_error"),
    ("compare", "view=confusion&model=tree&depth=12", "cv_error"),
]
CURVES = [("regression", ""), ("bayesian-fit", ""), ("regularization", "view=paths")]
CURVES += [("forest", "view=tree&depth=12"), ("forest", "view=boosting&weak=3&rounds=30")]


@st.composite
def noise(draw, classify):
    """Rows of noise in order of their target, then numbered, repeated and perhaps shuffled."""
    random = np.random.RandomState(draw(st.integers(0, 10_000)))
    rows = draw(st.sampled_from([48, 200]))
    frame = pd.DataFrame(random.normal(size=(rows, draw(st.integers(2, 6)))).round(4))
    target = np.repeat(["u", "v"], rows // 2) if classify else np.sort(random.normal(size=rows))
    frame = frame.rename(columns=lambda j: f"m{j}").assign(outcome=target)
    repeats = draw(st.sampled_from([1, 3, random.randint(1, 5, rows)]))
    renumbered = draw(st.booleans())
    frame = frame.loc[frame.index.repeat(repeats)]
    serial = np.arange(len(frame)) if renumbered else frame.index.to_numpy()
    name = draw(st.sampled_from(["CustomerID", "编号", "laufend", "n"]))
    frame.insert(draw(st.integers(0, 2)), name, draw(st.sampled_from([1, 52_000])) + serial)
    if draw(st.booleans()):
        frame = frame.sample(frac=1, random_state=random)
    return uploaded("t", frame), rows


def links_to(page, tables, query):
    """Every way in that names no column."""
    bare = f"data=file:t&{query}"
    return [as_chosen(page, tables, query), bare, f"{bare}&features=all&split=all"]


@pytest.mark.long
@settings(max_examples=max(settings.default.max_examples // 8, 1))
@given(noise(classify=True))
def test_no_classifier_beats_chance_on_noise(case):
    tables, rows = case
    luck = 3.5 * 0.5 / math.sqrt(0.3 * rows if rows > 50 else rows) * 1.1  # repeats weigh unevenly
    for page, query, key in CLASSIFIERS:
        for link in links_to(page, tables, query):
            assert scene(page, link, tables)[key] > 0.5 - luck, (page, link)


@settings(max_examples=max(settings.default.max_examples // 5, 1))
@given(noise(classify=False))
def test_no_curve_beats_a_constant_on_noise(case):
    tables, _ = case
    for page, query in CURVES:
        for link in links_to(page, tables, query):
            points = sample(page, link, tables)
            spread = (points.y_test if len(points.y_test) else points.y).std()
            assert scene(page, link, tables)["test_error"] > 0.8 * spread, (page, link)


@pytest.mark.parametrize(
    ("name", "page", "query"),
    [
        ("sorted_with_id.csv", "naive-bayes", ""),
        ("repeated_rows.csv", "trees", "view=depth&depth=20"),
    ],
)
def test_noise_has_an_error_of_about_a_half(name, page, query):
    assert 0.4 < scene(page, f"data=file:{name}&{query}", from_file(name))["test_error"] < 0.6


@pytest.mark.parametrize("name", ["row_number_feature.csv", "row_number_no_header.data"])
@pytest.mark.parametrize("page", PAGES_WITH_DATA)
def test_a_row_number_is_a_feature_only_when_it_is_chosen(page, name):
    tables = from_file(name)
    number = next(iter(tables[f"file:{name}"].columns))
    bare = f"data=file:{name}"
    for link in (bare, f"{bare}&features=all", as_chosen(page, tables)):
        assert number not in [feature.name for feature in sample(page, link, tables).features]
    assert sample(page, f"{bare}&x={number}", tables).features[0].name == number


def test_with_only_an_identifier_left_the_page_asks_for_a_choice():
    tables = uploaded(
        "t", pd.DataFrame({"n": range(20), "a": np.sqrt(range(20)), "k": ["u", "v"] * 10})
    )
    assert "Choose a feature under" in scene("svm", "data=file:t", tables).warning
    assert scene("svm", "data=file:t&y=n", tables).numbers


@pytest.mark.parametrize("split", ["holdout", "all"])
def test_copies_stay_on_one_side_of_every_split_and_fold(split):
    points = sample(
        "trees", f"data=file:repeated_rows.csv&split={split}", from_file("repeated_rows.csv")
    )
    sides = [
        (part.rows, part.test_rows) for part in (*points.test_splits, resampled_split(points, 1))
    ]
    sides += [(points.rows[out], points.rows[~out]) for out in [points.folds(7) == 0]]
    for ours, theirs in sides:
        assert len(ours) > 60 < len(theirs)
        assert not set(map(tuple, ours)) & set(map(tuple, theirs))


def test_a_table_of_categories_whose_rows_recur_by_nature_is_learned():
    a, b = np.random.RandomState(0).randint(2, size=(2, 80))
    frame = pd.DataFrame({"a": np.array(["p", "q"])[a], "b": np.array(["r", "s"])[b], "xor": a ^ b})
    for split in ("holdout", "all"):
        assert scene("trees", f"data=file:t&split={split}", uploaded("t", frame))["test_error"] == 0


def test_the_test_rows_have_no_say_in_the_axes_the_plane_or_the_scale():
    random = np.random.RandomState(0)
    frame = pd.DataFrame(random.normal(size=(100, 6)), columns=list("abcdef"))
    frame["k"] = ["u", "v"] * 50

    def chosen(frame, query):
        tables = uploaded("t", frame)
        return sample("svm", as_chosen("svm", tables, query), tables)

    for axes in ("columns", "pca", "fisher"):
        before = chosen(frame, f"axes={axes}")
        tested = frame[before.features[0].name].isin(before.test_rows[:, 0])
        spoiled = frame.copy()
        spoiled.loc[tested, before.features[-1].name] = 50.0 * (frame.k[tested] == "u")
        after = chosen(spoiled, f"axes={axes}")
        assert after.features == before.features
        assert np.array_equal(after.inputs_at(after.points), before.inputs_at(before.points))


def test_a_fold_is_standardised_without_its_test_rows():
    for split in sample("svm", "data=penguins&split=all").test_splits:
        assert split.X.mean(axis=0) == pytest.approx([0, 0], abs=1e-12)


def test_every_row_is_accounted_for():
    random = np.random.RandomState(0)
    frame = pd.DataFrame(
        {"a": random.rand(7200), "b": random.rand(7200), "k": np.arange(7200) % 12}
    )
    frame.loc[:119, "b"] = np.nan
    points = sample("svm", "data=file:t", uploaded("t", frame))
    trained, tested = len(points.y), len(points.y_test)
    assert points.notes == (
        f"7,200 rows: {trained} training, {tested} held out, {1180 - trained - tested} not "
        "sampled, 5,900 of other classes, 120 with a gap in b.",
    )
    assert "99 held out" in sample("compare", "data=penguins").notes[0]


def test_a_drawing_names_the_same_rows_whatever_the_split():
    erase = f"&points={encode(Drawing(erased=(3, 90)))}"
    gone = []
    for link in ("data=penguins", "data=penguins&split=all"):
        whole, rest = sample("bayes", link), sample("bayes", link + erase)
        gone.append(whole.rows[~np.isin(whole.ids, rest.ids)])
    assert gone[0].shape == (2, 2)
    assert np.array_equal(*gone)


def test_a_stored_drawing_keeps_the_columns_that_it_was_made_on():
    tables, link = from_file("target_not_last.csv"), "data=file:target_not_last.csv"
    stored = topic_of("svm").read(f"{link}&points={encode(Drawing(erased=(3,)))}", tables).values
    assert (stored["target"], stored["x"], stored["y"]) == ("texture", "id", "radius")
    assert topic_of("svm").read(link, tables).values["target"] == "diagnosis"
