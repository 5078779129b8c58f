"""The PCA page: its experiments' answers, and what its pictures claim."""

import numpy as np
import pandas as pd
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from tests.session.support import Client
from tests.topics.support import (
    as_chosen,
    boundary,
    curve,
    drawn,
    experiment,
    sample,
    scene,
    uploaded,
    view_names,
)


def test_the_most_variance_is_the_least_error_at_the_first_component():
    end = experiment("pca/turn-the-line")[-1]
    angles, variances = curve(end.side, "Variance")
    errors = curve(end.side, "Reconstruction error")[1]
    assert angles[variances.argmax()] == angles[errors.argmin()] == round(end["best_angle"]) == 27
    assert variances + errors == pytest.approx(sample("pca", "data=ellipse").X.var(axis=0).sum())
    assert end["variance"] == pytest.approx(end["eigenvalue"], rel=1e-4)


def test_standardising_turns_the_first_component_to_a_diagonal():
    raw, scaled = experiment("pca/units-matter")
    assert (round(raw["best_angle"]), scaled["best_angle"]) == (174, 135)
    assert raw.main.ratio == 1
    assert scaled.main.ratio


def test_two_components_hold_the_marks_until_there_is_more_noise():
    one, two = experiment("pca/two-are-enough")
    assert one["kept_share"] < 0.9
    assert (round(two["kept_share"], 2), two["enough"]) == (0.92, 2)
    assert scene("pca", "view=scree&kept=2&noise=0")["total_error"] == 0
    noisy = experiment("pca/nothing-to-drop")[-1]
    assert (round(noisy["kept_share"], 2), noisy["enough"]) == (0.47, 7)


def test_the_first_component_is_a_level_and_the_second_a_contrast():
    first, second = experiment("pca/name-the-components")
    assert (first.side.numbers["Loading"] > 0.25).all()
    assert np.sign(second.side.numbers["Loading"]).tolist() == [1] * 4 + [-1] * 4
    arts, science = (curve(second.main, name)[1] for name in ("Arts", "Science"))
    assert min(np.mean(arts < 0), np.mean(science > 0)) > 0.9


def test_in_grams_the_first_component_is_body_mass():
    scaled, raw = experiment("pca/one-loud-column")
    assert np.abs(scaled.side.numbers["Loading"]).min() > 0.39
    assert raw.side.numbers["Feature"][3] == "Body mass (g)"
    assert min(raw.side.numbers["Loading"][3], raw["share"]) > 0.999


def test_the_classes_differ_along_the_last_component():
    first, last = experiment("pca/the-last-component")
    assert round(first["share"], 2) == 0.69
    assert first["separation"] < 0.05 < 0.8 < last["separation"] < last["fisher"]
    u, w = (np.diff(curve(last.main, name))[:, 0] for name in ("Component 2", "Fisher's direction"))
    assert abs(u @ w) / np.hypot(*u) / np.hypot(*w) > np.cos(np.radians(15))


def test_with_many_features_the_plot_shows_the_separations_that_the_numbers_tell():
    picture = scene("pca", "view=classes")
    arts, science = (curve(picture.main, name) for name in ("Arts", "Science"))
    for a, b, key in zip(arts, science, ("separation", "fisher"), strict=True):
        means = np.repeat([a.mean(), b.mean()], [len(a), len(b)])
        assert means.var() / np.r_[a, b].var() == pytest.approx(picture[key], rel=1e-3)


def test_iris_has_its_published_variances():
    variances = scene("pca", "view=scree&data=iris&standardize=false").side.numbers["Variance"]
    assert variances * 150 / 149 == pytest.approx([4.2282, 0.2427, 0.0782, 0.0238], abs=1e-4)


@pytest.mark.parametrize("standardize", ["true", "false"])
def test_fishers_separation_is_scikit_learns_in_any_units(standardize):
    query = f"view=classes&data=penguins&standardize={standardize}"
    points = sample("pca", query)
    y = points.labelling.of(points.ids)
    z = pd.Series(LinearDiscriminantAnalysis().fit_transform(points.X, y)[:, 0])
    expected = z.groupby(y).transform("mean").var() / z.var()
    assert scene("pca", query)["fisher"] == pytest.approx(expected)


@pytest.mark.parametrize("query", ["data=ellipse", "data=penguins&features=", "data=marks"])
def test_the_errors_are_at_right_angles_to_the_line_and_the_handle_is_on_it(query):
    picture = scene("pca", f"{query}&angle=60")
    stretch = np.array([1, picture.main.ratio])
    start, end = boundary(picture.main) * stretch
    along = (end - start) / np.hypot(*(end - start))
    errors = (np.column_stack(curve(picture.main, "Errors")) * stretch).reshape(-1, 3, 2)
    assert along == pytest.approx([0.5, 0.75**0.5])
    assert (errors[:, 1] - errors[:, 0]) @ along == pytest.approx(0, abs=1e-9)
    (handle,) = picture.main.handles
    x, y = (np.array([handle.x, handle.y]) - handle.turns.centre) / handle.turns.units
    assert np.degrees(np.arctan2(y, x)) == pytest.approx(60)
    assert picture.main.y.low < handle.y < picture.main.y.high


def test_with_every_component_each_point_is_rebuilt_exactly():
    picture = scene("pca", "view=scree&data=penguins&kept=50")
    rebuilt = np.column_stack(curve(picture.main, "Reconstructions"))
    assert rebuilt == pytest.approx(sample("pca", "data=penguins").points)
    assert picture["total_error"] == 0


def test_equal_eigenvalues_and_empty_directions_are_explained():
    square = drawn((1, 0), (-1, 0), (0, 1), (0, -1))
    assert "the same variance" in scene("pca", f"data=ellipse&{square}").warning
    flat = scene("pca", f"view=loadings&component=3&{square}")
    assert "no variance" in flat.warning
    assert flat["eigenvalue"] == 0


def test_more_columns_than_rows():
    tables = uploaded("t", pd.DataFrame(np.random.RandomState(0).randn(5, 30)).add_prefix("g"))
    picture = scene("pca", "view=scree&data=file:t&kept=4", tables)
    assert (picture["kept_share"], picture["total_error"]) == (pytest.approx(1), 0)


def test_an_upload_is_first_plotted_on_columns_of_many_values():
    k = np.arange(40)
    tables = uploaded("t", pd.DataFrame({"age": k * 7 % 31, "smokes": k % 2, "pulse": k * k % 37}))
    link = as_chosen("pca", tables)
    assert sample("pca", link, tables).input_names == ("age", "pulse", "smokes")


def test_only_the_views_that_plot_features_offer_a_choice_of_axes():
    controls = {v: Client("pca", f"data=iris&view={v}").controls for v in view_names("pca")}
    assert [view for view in controls if "axes" in controls[view]] == ["line", "scree"]


@pytest.mark.parametrize("standardize", [False, True])
def test_the_loadings_formula_says_how_a_score_is_made(standardize):
    picture = scene("pca", f"view=loadings&data=iris&standardize={standardize}")
    X = sample("pca", "data=iris&standardize=false").X
    inputs = X - X.mean(axis=0)
    if "each standardised" in picture.formula:
        inputs /= X.std(axis=0)
    scores = inputs @ picture.side.numbers["Loading"]
    assert curve(picture.main, "Points")[0] == pytest.approx(scores, abs=1e-6)
