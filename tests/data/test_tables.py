import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris

from algorithms.checks import CannotFit
from explorer.core.settings import OptionalNumber, Settings
from explorer.data.preparation import row_summary
from explorer.data.reader.from_frame import table_from_frame
from explorer.data.real import real_table
from explorer.data.splits import table_sample
from tests.topics.support import sample, uploaded


def sampled(frame, names, target="y", classify=True, cut=None):
    return table_sample(
        table_from_frame("t", pd.DataFrame(frame)), names, target, 0, classify=classify, cut=cut
    )


def test_a_row_is_left_out_only_for_a_gap_in_a_column_in_use():
    frame = {"a": range(10), "b": range(10), "c": [np.nan] * 4 + [1] * 6, "y": list("uv") * 5}
    assert row_summary(sampled(frame, ["a", "b"])) == "10 rows: 7 training, 3 held out."
    with_gaps = sampled(frame, ["a", "b", "c"])
    assert len(with_gaps.y) + len(with_gaps.y_test) == 6
    assert row_summary(with_gaps) == "10 rows: 5 training, 1 held out, 4 with a gap in c."


def test_a_table_with_no_whole_row_says_so():
    with pytest.raises(CannotFit, match="Every row has a gap"):
        sampled({"a": [1, np.nan], "b": [np.nan, 1], "y": ["u", "v"]}, ["a", "b"])


def test_a_large_table_is_sampled_in_proportion_and_keeps_a_rare_class():
    labels = ["common"] * 45_000 + ["less"] * 4_999 + ["rare"]
    large = sampled({"a": range(50_000), "b": range(50_000), "y": labels}, ["a", "b"])
    assert np.bincount(large.y) == pytest.approx([1800, 200, 1], abs=1)
    assert row_summary(large) == "50,000 rows: 2,000 training, 4,000 held out, 44,000 not sampled."
    assert not set(large.rows[:, 0]) & set(large.test_rows[:, 0])


def test_a_number_is_cut_into_classes_at_the_threshold():
    cut = sampled({"a": range(20), "b": range(20), "y": range(20)}, ["a", "b"], cut=4)
    assert cut.classes == ("≤ 4", "> 4")
    assert np.array_equal(cut.y, cut.rows[:, 0] > 4)


def test_categories_reach_a_model_as_indicators_or_as_codes():
    penguins = sample("svm", "data=penguins&features=island&standardize=false")
    assert penguins.input_names[2:] == ("island = Dream", "island = Torgersen")
    assert penguins.coded.categorical == (2,)
    assert np.array_equal(penguins.X[:, 2:] @ [1, 2], penguins.coded.X[:, 2])


def test_standardising_is_learned_from_the_training_rows_alone():
    penguins = sample("svm", "data=penguins")
    assert penguins.X.mean(axis=0) == pytest.approx([0, 0], abs=1e-12)
    assert penguins.X.std(axis=0) == pytest.approx([1, 1])
    assert np.abs(penguins.X_test.mean(axis=0)).max() > 1e-3
    assert penguins.inputs_to_plot(penguins.X) == pytest.approx(penguins.points)


def test_classes_that_are_numerals_come_in_their_numeric_order():
    frame = pd.DataFrame({"x": range(30), "y": np.arange(30) % 7, "k": ["10", "0", "2"] * 10})
    own = sample("trees", "data=file:t&target=k&x=x&y=y&split=all", uploaded("t", frame))
    assert (own.classes, own.y[:3].tolist()) == (("0", "2", "10"), [2, 0, 1])
    assert own.notes == ("30 rows: all for training.",)


def test_iris_is_fishers():
    columns = list(real_table("iris").columns.values())[:4]
    assert np.array_equal(np.column_stack([c.values for c in columns]), load_iris().data)


def test_a_typed_cut_may_have_a_decimal_comma():
    def read(text):
        return OptionalNumber("cut", "", "", None).read(text, Settings({}))

    assert [read(text) for text in ("65,5", " 65.5", "0,125", "1,234.5", "")] == [
        *(65.5, 65.5, 0.125, 1234.5, None)
    ]
    with pytest.raises(ValueError, match=r"1234 or 1\.234"):
        read("1,234")
