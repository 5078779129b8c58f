"""The trees that "The code" shows give the page's answers."""

import numpy as np
import pytest

from algorithms import fit_forest, fit_tree
from explorer.topics.forest.textbook import boosted_stumps, leaf_means, random_forest
from tests.topics.support import sample, scene


def test_plain_bagging_draws_the_pages_samples_and_has_its_out_of_bag_error():
    class SamplesOnly(np.random.RandomState):
        """With every feature on offer, the page spends no random numbers on them."""

        def permutation(self, features):
            return features

    points = sample("forest", "n=40")
    trees, oob_error = random_forest.fit_forest(points.X, points.y, 5, 2, SamplesOnly(0))
    votes = [[random_forest.predict(tree, x) for x in points.X_test[:200]] for tree in trees]
    ours = fit_forest(points.X, points.y, 5, np.random.RandomState(0), features=None)
    assert np.array_equal(votes, ours.votes(points.X_test[:200]))
    assert oob_error == scene("forest", "n=40&trees=5")["oob_error"]


def test_a_plain_tree_offered_one_feature_splits_on_either():
    points, rng = sample("forest", "n=20"), np.random.RandomState(0)
    best = [fit_tree(points.X[:, [j]], points.y).root.question.threshold for j in (0, 1)]
    roots = {random_forest.grow(points.X, points.y, 1, rng)[:2] for _ in range(8)}
    assert roots == set(enumerate(best))


@pytest.mark.parametrize("link", ["depth=4", "depth=2&data=iris&features=sepal_length,sepal_width"])
def test_the_plain_regression_tree_is_the_pages(link):
    points, page = sample("forest", f"view=tree&{link}"), scene("forest", f"view=tree&{link}")
    tree = leaf_means.grow(points.X, points.y, int(link[6]))
    asked = points.X_test[:200]
    assert [leaf_means.predict(tree, x) for x in asked] == pytest.approx(page.predict(asked))


def test_plain_boosted_stumps_are_the_pages():
    points, page = sample("forest", "view=boosting"), scene("forest", "view=boosting&rounds=20")
    stumps = boosted_stumps.boost(points.X[:, 0], points.y, 20, 0.3)
    plain = boosted_stumps.predict(points.y.mean(), stumps, 0.3, points.X_test[:, 0])
    assert plain == pytest.approx(page.predict(points.X_test))
