"""The trees and the boosting that "The code" shows give the pages' answers."""

import numpy as np
import pytest

from algorithms.boosting.adaboost import fit_adaboost
from algorithms.tree.growth import fit_tree
from algorithms.tree.problem import make_problem
from algorithms.tree.pruning import prune
from algorithms.tree.splits import best_question, evaluate_split
from explorer.topics.adaboost.textbook import boosted_stumps
from explorer.topics.trees.textbook import category_splits, cost_complexity, greedy_tree
from tests.topics.support import sample


def predictions(tree, X):
    return [greedy_tree.predict(tree, x) for x in X]


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
@pytest.mark.parametrize(("link", "depth"), [("", 2), ("data=moons&n=60", 20), ("data=iris", 4)])
def test_recursion_grows_the_pages_tree(link, depth, criterion):
    points = sample("trees", link)
    plain = greedy_tree.grow(points.X, points.y, depth, getattr(greedy_tree, criterion))
    model = fit_tree(points.X, points.y, criterion=criterion, max_depth=depth)
    assert predictions(plain, points.X_test) == model.predict(points.X_test).tolist()


def test_pruning_at_one_alpha_gives_the_pages_subtree():
    points = sample("trees", "data=overlap&n=60")
    X, y = points.X, points.y
    full, pruning = greedy_tree.grow(X, y, 60), prune(fit_tree(X, y))
    assert len(pruning.alphas) > 3
    for alpha in [*(pruning.alphas[1:] + pruning.alphas[:-1]) / 2, 1]:
        plain, _ = cost_complexity.prune(full, X, y, alpha, len(y))
        expected = pruning.at(alpha).predict(points.X_test)
        assert predictions(plain, points.X_test) == expected.tolist()


@pytest.mark.parametrize(
    ("criterion", "plain"),
    [
        ("entropy", category_splits.information_gain),
        ("gain_ratio", category_splits.gain_ratio),
        ("gini", category_splits.best_gini_gain),
    ],
)
def test_a_column_of_categories_gets_the_pages_score(criterion, plain):
    rng = np.random.default_rng(0)
    x = rng.integers(5, size=60)
    y = (x + rng.integers(2, size=60)) % 3
    problem = make_problem(x[:, None], y, criterion=criterion, categorical=[0])
    split = evaluate_split(problem, problem.rows, best_question(problem, problem.rows))
    assert plain(x, y) == pytest.approx(split.score)


@pytest.mark.parametrize("link", ["", "data=moons&n=40"])
def test_trying_every_stump_gives_the_pages_vote(link):
    points = sample("adaboost", link)
    votes = boosted_stumps.adaboost(points.X, 2 * points.y - 1, 12)
    model = fit_adaboost(points.X, points.y, 12)
    assert [alpha for alpha, _ in votes] == pytest.approx(model.alphas)
    assert boosted_stumps.f(votes, points.X_test) == pytest.approx(model.decision(points.X_test))
