"""The neighbours that "The code" shows give the page's answer."""

import pytest

from algorithms.neighbours.knn import distance_ratio, fit_knn
from explorer.topics.knn.textbook import many_dimensions, nearest_neighbours
from tests.topics.support import sample


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
@pytest.mark.parametrize("k", [1, 4, 15])
def test_measuring_every_distance_gives_the_pages_vote_with_its_ties(k, metric):
    points = sample("knn", "data=three")
    X, asked = (4 * points.X).round(), (4 * points.X_test[:300]).round()
    plain = [nearest_neighbours.predict(x, X, points.y, k, metric) for x in asked]
    assert plain == fit_knn(X, points.y, k, metric=metric).predict(asked).tolist()


def test_the_distance_ratio_is_the_pages():
    X = sample("knn").X
    assert many_dimensions.distance_ratio(X) == pytest.approx(distance_ratio(X))
