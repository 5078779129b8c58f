"""The target and the features that a table starts with."""

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_breast_cancer, load_wine

from explorer.data.defaults import can_hold_out, default_features, default_target
from explorer.data.identifiers import identifiers, originals
from explorer.data.reader.from_frame import table_from_frame
from tests.topics.support import from_file

RANDOM = np.random.RandomState(0)
N = 200


def table_with(name, values, position=0):
    rows = len(values)
    frame = pd.DataFrame({"a": RANDOM.rand(rows), "b": RANDOM.rand(rows), "k": np.arange(rows) % 2})
    frame.insert(position, name, values)
    return table_from_frame("t", frame)


def only(path):
    (table,) = from_file(path).values()
    return table


@pytest.mark.parametrize(
    ("name", "values", "position"),
    [
        ("序", np.arange(1, 9), 0),
        ("m", RANDOM.permutation(N) + 1000, 2),
        ("m", np.arange(N)[::-1] * 1.0, 1),
        ("m", 900 + 7 * np.arange(12), 0),
        ("m", np.cumsum(RANDOM.randint(1, 900, N)), 1),
        ("m", RANDOM.choice(3 * N, N, replace=False), 1),
        ("m", np.tile(np.arange(1, 51), 4), 1),
        ("m", np.repeat(np.arange(1, 51), 4), 0),
        ("Kunde", RANDOM.randint(10**5, 10**6, N), 0),
        ("m", RANDOM.randint(10**9, 10**10, N), 1),
        ("Column 1", RANDOM.randint(8000, 10**8, N), 0),
        ("PatientId", RANDOM.randint(40, size=N) * 37, 1),
        ("dose number", np.arange(1, N + 1), 1),
        ("Page", np.cumsum(RANDOM.randint(1, 9, N)), 1),
        ("Day", [f"D{k}" for k in range(14)], 0),
        ("When", pd.date_range("2024-01-01", periods=N), 1),
    ],
)
def test_an_identifier_is_known_by_its_values_or_its_name(name, values, position):
    assert identifiers(table_with(name, values, position)) == (name,)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("age", np.sort(RANDOM.randint(18, 80, N))),
        ("population", (10 ** RANDOM.uniform(5, 9, N)).astype(int)),
        ("salary", 100 * RANDOM.choice(np.arange(200, 999), N, replace=False)),
        ("area", [850, 1100, 1400, 1425, 1550, 1600, 1700, 1875, 2350, 2450]),
        ("Dose (mg)", 5 * np.arange(30)),
        ("YearsExperience", np.arange(1, 31)),
        ("speed_km", np.cumsum(np.arange(1, 31))),
        ("acid", RANDOM.rand(N)),
        ("valid", RANDOM.randint(100, size=N)),
        ("year", np.repeat(np.arange(1990, 2010), 10)),
    ],
)
def test_a_measurement_is_no_identifier(name, values):
    assert identifiers(table_with(name, values)) == ()


def test_a_series_of_two_columns_keeps_its_years():
    table = table_from_frame("t", pd.DataFrame({"year": range(1990, 2020), "t": RANDOM.rand(30)}))
    assert default_features(table, default_target(table)) == ("year",)


def test_rows_of_few_categories_are_copies_only_if_all_are_repeated_alike():
    frame = pd.DataFrame(RANDOM.randint(3, size=(100, 4)))
    assert np.array_equal(originals(table_from_frame("t", frame)), np.arange(100))
    tripled = table_from_frame("t", pd.concat([frame] * 3))
    assert set(np.unique(originals(tripled), return_counts=True)[1]) == {3}


def test_a_passenger_list_predicts_survival_from_most_of_its_rows():
    age = np.where(RANDOM.rand(N) < 0.35, np.nan, RANDOM.randint(1, 80, N))
    frame = pd.DataFrame(
        {
            "PassengerId": range(1, N + 1),
            "Survived": RANDOM.randint(2, size=N),
            "class": RANDOM.randint(1, 4, N),
            "Name": [f"Passenger {k}" for k in range(N)],
            "Age": age,
            "Fare": RANDOM.rand(N),
            "Embarked": RANDOM.choice(list("CQS"), N),
        }
    )
    table = table_from_frame("t", frame)
    assert default_target(table) == "Survived"
    assert default_features(table, "Survived") == ("class", "Fare", "Embarked")


def test_the_declared_target_comes_first_and_ignored_columns_are_no_features():
    frame = pd.DataFrame(RANDOM.randint(3, size=(40, 4)), columns=["a", "b", "w", "class"])
    table = table_from_frame("t", frame, target="a", ignored=("w",))
    assert default_features(table, default_target(table)) == ("b", "class")


def test_a_label_in_front_of_measurements_is_the_target_without_a_name():
    cancer, wine = load_breast_cancer(), load_wine()
    for labels, numbers in (
        (np.array(["M", "B"])[cancer.target], cancer.data),
        (wine.target, wine.data),
    ):
        frame = pd.DataFrame(numbers).rename(columns=str)
        frame.insert(0, "first", labels)
        assert default_target(table_from_frame("t", frame)) == "first"


@pytest.mark.parametrize(
    ("name", "target", "features"),
    [
        ("target_not_last.csv", "diagnosis", ("radius", "texture")),
        ("many_gappy_features.csv", "ok", ("a", "b")),
        ("large_target.csv", "k", ("pop", "area", "gdp")),
        ("twelve_classes.csv", "k", ("x", "y", "t")),
        ("names_like_ours.csv", "Error", ("set", "prediction", "Class", "Weight")),
    ],
)
def test_a_file_starts_on_its_label(name, target, features):
    table = only(name)
    assert (default_target(table), default_features(table, target)) == (target, features)


def test_real_tables_start_as_a_teacher_would_have_them(reference):
    heart = only(reference / "user_files" / "Heart.csv")
    assert (default_target(heart), len(default_features(heart, "AHD"))) == ("AHD", 13)
    towns = only(reference / "user_files" / "Temp_Tunisie.csv")
    assert (default_target(towns), default_features(towns, "Region")[0]) == ("Region", "Janv")
    assert (can_hold_out(heart), can_hold_out(towns)) == (True, False)


def test_an_automatic_cut_gives_two_classes():
    names, codes = only("target_at_ceiling.csv").labels("pct", None)
    assert set(codes) == {0, 1}
    assert names[1] != "> 100"
