"""How numbers, names and legends are written."""

import numpy as np
import pytest

from explorer.figures.figure import Axis, Figure, figure_json
from explorer.figures.marks import line
from explorer.figures.text import digits_for, number, percent
from explorer.wording import shorten_all
from tests.topics.support import scene


def test_a_small_number_that_is_no_round_off_is_shown():
    assert r"λ = 9.36\times 10^{-14}" in scene("regression", "view=penalty&lnlambda=-30").formula
    assert (percent(-1e-17), percent(-0.001)) == ("0.0%", "−0.1%")


def test_a_legend_leaves_out_what_cannot_be_seen():
    traces = [
        line([-1, 2], [-1, 2], name="Crosses"),
        line([2, 3], [0, 1], name="Beside"),
        line([np.nan], [np.nan], name="Gap"),
        line([], [], name="Empty"),
    ]
    figure = figure_json(Figure(Axis("", 0, 1), Axis("", 1, 0), traces))
    assert [trace["name"] for trace in figure["data"]] == ["Crosses", "", "", ""]
    assert "Newest split" in figure_json(scene("trees", "splits=0").main)["absent"]


def test_the_values_of_one_column_have_the_same_decimals():
    assert [number(x, digits_for(x, 2)) for x in (1.5, 2.5, 12.5)] == ["1.50", "2.50", "12.50"]


def test_shortened_names_stay_distinct():
    segments = tuple(f"Customer segment {letter}" for letter in "ABC")
    assert shorten_all(segments, 14) == ("Customer seg…A", "Customer seg…B", "Customer seg…C")
    hard = ("x" * 30 + "1" + "y" * 30, "x" * 30 + "1" + "y" * 29 + "z", "x" * 30 + "2", "short")
    for most in range(4, 40):
        labels = shorten_all(hard, most)
        assert len(set(labels)) == 4
        assert max(map(len, labels)) <= most


@pytest.mark.parametrize(
    ("page", "view"), [("forest", "view=tree"), ("forest", "view=boosting"), ("regression", "")]
)
@pytest.mark.parametrize(("n", "on_top"), [(20, "points"), (500, "fit")])
def test_a_crowd_of_points_does_not_hide_the_fitted_curve(page, view, n, on_top):
    roles = [t.get("meta", {}).get("role") for t in scene(page, f"n={n}&{view}").main.traces]
    assert [role for role in roles if role in ("points", "fit")][-1] == on_top
