import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from explorer.data.drawing import Drawing, Point, encode
from explorer.figures.palette import class_color
from tests.topics.support import (
    boundary,
    curve,
    drawn,
    experiment,
    inside,
    queries,
    run_script,
    sample,
    scene,
)


def neighbours(picture):
    return picture.details()[0].columns["Point"] - 1


def shape(picture):
    return np.column_stack(curve(picture.main, "Neighbourhood"))


def flatness(picture):
    """The share of the boundary's length that runs along the x axis."""
    steps = np.nansum(np.abs(np.diff(boundary(picture.main), axis=0)), axis=0)
    steps /= picture.main.x.high - picture.main.x.low, picture.main.y.high - picture.main.y.low
    return steps[0] / steps.sum()


def test_one_neighbour_has_no_training_error_and_a_higher_test_error():
    before, after = experiment("knn/one-neighbour")
    assert before["train_error"] > after["train_error"] == 0
    assert before["test_error"] + 0.03 < after["test_error"] == pytest.approx(0.17, abs=0.005)


def test_too_many_neighbours_double_both_errors():
    before, after = experiment("knn/too-many")
    for key in ("train_error", "test_error"):
        assert after[key] / before[key] == pytest.approx(2, abs=0.3)


def test_a_larger_k_depends_less_on_the_sample():
    links = queries("knn/another-sample")
    points = sample("knn", links[0])
    bayes = points.class_truth.predict(points.X_test, (0, 1))
    rough, smooth = (
        [scene("knn", own).predict(points.X_test) for own in (link, f"data=overlap&k={k}")]
        for link, k in zip(links, (1, 25), strict=True)
    )
    assert np.mean(rough[0] != rough[1]) > 2.5 * np.mean(smooth[0] != smooth[1])
    assert all(np.mean(own != bayes) < 0.06 for own in smooth)


def test_seven_neighbours_outvote_the_nearest():
    one, seven = experiment("knn/count-the-votes")
    assert [part.value for part in one.answer.parts] == [0, 1]
    assert "class is A" in seven.answer.verdict
    points = sample("knn", queries("knn/count-the-votes")[0])
    assert seven.answer.parts[0].value == np.mean(points.y[neighbours(seven)] == 0)
    nearest, second = seven.details()[0].columns["Distance"][:2]
    assert second / 2 > nearest > 0.2  # so the cross hides no point, and the eye can tell


def test_a_change_of_unit_turns_the_regions_into_bands():
    before, _, after = experiment("knn/change-a-unit")
    assert (before["test_error"], after["test_error"]) == pytest.approx((0.12, 0.22), abs=0.005)
    assert flatness(before) < 0.6 < 0.9 < flatness(after)
    width, height = np.ptp(shape(after), axis=0)
    assert width == pytest.approx(100 * height)


def test_standardising_lets_the_bill_count():
    before, after = experiment("knn/grams")
    assert (before["test_error"], after["test_error"]) == pytest.approx((0.22, 0.10), abs=0.005)
    assert flatness(after) < 0.6 < 0.75 < flatness(before)


def test_standardising_cancels_a_change_of_unit():
    picture, points = scene("knn", "view=units&scale=100&standardize=true"), sample("knn")
    peer = make_pipeline(StandardScaler(), KNeighborsClassifier(5))
    peer.fit(points.X * [1, 100], points.y)
    error = 1 - peer.score(points.X_test * [1, 100], points.y_test)
    assert picture["test_error"] == pytest.approx(error)
    assert curve(picture.side, "Test error")[1] == pytest.approx(error)
    assert "/ s_2" in picture.formula
    assert "100" not in picture.formula


def test_manhattan_distance_gives_a_diamond_and_much_the_same_error():
    disc, diamond = experiment("knn/manhattan")
    assert np.ptp(np.hypot(*shape(disc).T)) < 1e-12 > np.ptp(np.abs(shape(diamond)).sum(axis=1))
    assert set(neighbours(disc)) != set(neighbours(diamond))
    assert diamond["test_error"] == pytest.approx(disc["test_error"], abs=0.005)


def test_noise_features_scatter_the_neighbours_and_triple_the_error():
    before, _, after = experiment("knn/useless-features")
    assert 3 < after["test_error"] / before["test_error"] < 3.5
    assert after["distance_ratio"] == pytest.approx(0.75, abs=0.01)
    near, far = (np.hypot(*sample("knn").points[neighbours(p)].T).mean() for p in (before, after))
    assert far > 3 * near
    assert np.all(np.diff(curve(after.side, "Nearest / farthest distance")[1]) > 0)


def test_more_points_barely_help_in_many_dimensions():
    before, after = experiment("knn/more-data")
    assert 0.29 < before["test_error"] < 0.3
    assert round(after["test_error"], 2) == 0.26
    assert after["dimensions"] == 22


@pytest.mark.parametrize(
    "link",
    ["k=15", "view=units&metric=manhattan&k=9", "view=units&scale=0.2&data=gapminder&k=3"],
)
def test_the_neighbourhood_holds_the_neighbours_and_no_other_point(link):
    picture, points = scene("knn", link), sample("knn", link).points
    edge = shape(picture)
    middle = (edge.min(axis=0) + edge.max(axis=0)) / 2
    held = inside(*(middle + 1.001 * (edge - middle)).T, points)
    assert set(np.flatnonzero(held)) == set(neighbours(picture))


@pytest.mark.parametrize("link", ["k=1", "k=5&data=three", "view=units&metric=manhattan"])
def test_the_shading_is_the_vote(link):
    picture, points = scene("knn", link), sample("knn", link)
    places = points.frame.corner + points.frame.size * np.random.RandomState(0).rand(1500, 2)
    region = next(t for t in picture.main.traces if t["fillcolor"].startswith(class_color(0)))
    assert (
        np.mean(inside(region["x"], region["y"], places) != (picture.predict(places) == 0)) < 0.006
    )


def test_the_curve_against_k_is_scikit_learns():
    points = sample("knn", "n=40")
    ks, errors = curve(scene("knn", "n=40&metric=manhattan").side, "Test error")
    peers = (KNeighborsClassifier(int(k), p=1).fit(points.X, points.y) for k in ks)
    assert errors == pytest.approx([1 - p.score(points.X_test, points.y_test) for p in peers])
    assert ks[-1] == 31


def test_the_distance_ratio_is_that_of_the_scripts_points(capsys):
    X = run_script("knn", "view=dimensions")["X"]
    apart = np.sort(cdist(X, X), axis=1)
    expected = np.mean(apart[:, 1] / apart[:, -1])
    assert scene("knn", "view=dimensions")["distance_ratio"] == pytest.approx(expected)


def test_a_point_added_far_away_changes_no_neighbour_among_the_noise_features():
    far = f"points={encode(Drawing(added=(Point(2.3, 1.7, 0),)))}"
    before, after = (scene("knn", f"view=dimensions&extra=3&{own}") for own in ("", far))
    assert set(neighbours(before)) == set(neighbours(after))


def test_with_fewer_points_than_k_the_page_says_so_and_explains_a_tie():
    picture = scene("knn", drawn((0, 0, 0), (1, 0, 1)) + "&ask=0.9,0")
    assert "k is 2 here" in picture.basis
    assert picture.stops == [1, 2]
    assert picture.answer.verdict.startswith("The vote is tied. Of the tied classes B")
