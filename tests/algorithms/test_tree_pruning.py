import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import make_moons
from sklearn.tree import DecisionTreeClassifier

from algorithms.checks import CannotFit
from algorithms.tree import cross_validate_pruning, fit_tree, grow_tree, pose, prune

small = st.integers(0, 4)


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
def test_the_sequence_without_ties_is_scikit_learns(criterion):
    random = np.random.RandomState(0)
    X, y = random.permutation(300)[:, None], random.randint(3, size=300)
    # Weights that add up exactly, or rounding makes scikit-learn split nodes that are pure.
    weights = random.randint(2**19, 2**21, 300) / 2**20
    ours = prune(grow_tree(pose(X, y, criterion=criterion, weights=weights)))
    theirs = DecisionTreeClassifier(criterion=criterion).cost_complexity_pruning_path(X, y, weights)
    np.testing.assert_allclose(ours.alphas, theirs.ccp_alphas, atol=1e-12)
    np.testing.assert_allclose(ours.costs, theirs.impurities, atol=1e-12)


def cheapest(tree, node, alpha):
    """The least R + α · leaves below a node, and the fewest leaves that reach it."""
    as_leaf = node.counts.sum() / tree.root.counts.sum() * tree.impurity(node) + alpha
    parts = [cheapest(tree, tree.nodes[child], alpha) for child in node.children]
    if parts and sum(cost for cost, _ in parts) < as_leaf - 1e-10:
        return np.sum(parts, axis=0)
    return as_leaf, 1


@given(
    st.lists(st.tuples(small, small, st.integers(0, 2)), min_size=1, max_size=30),
    st.sampled_from(["gini", "entropy", "gain_ratio"]),
    st.sampled_from([None, 1, 2]),
)
def test_each_subtree_is_the_smallest_of_the_cheapest_across_its_range(rows, criterion, depth):
    X, y = np.array(rows)[:, :2], np.array(rows)[:, 2]
    tree = fit_tree(X, y, criterion=criterion, categorical=[1], max_depth=depth)
    pruning = prune(tree)
    assert (np.diff(pruning.leaves) < 0).all()
    assert pruning.leaves[-1] == 1
    errors = pruning.errors(X + 1, y)
    for k, (start, end) in enumerate(itertools.pairwise([*pruning.alphas, 9])):
        for alpha in (start, 0.01 * start + 0.99 * end):
            cost, leaves = cheapest(tree, tree.root, alpha)
            assert len(pruning.at(alpha).leaves) == pruning.leaves[k] == leaves
            assert pruning.costs[k] + alpha * leaves == pytest.approx(cost)
            assert errors[k] == np.mean(pruning.at(alpha).predict(X + 1) != y)


def test_cross_validation_tests_each_fold_on_trees_that_never_saw_it():
    X, y = make_moons(90, noise=0.4, random_state=0)
    alphas, folds = prune(fit_tree(X, y, max_depth=5)).alphas, np.arange(90) % 3
    validation = cross_validate_pruning(pose(X, y), alphas, folds, max_depth=5)
    middles = [*np.sqrt(alphas[:-1] * alphas[1:]), 1]
    for k, errors in enumerate(validation.errors):
        pruning = prune(fit_tree(X[folds != k], y[folds != k], max_depth=5))
        wrong = [pruning.at(alpha).predict(X[folds == k]) != y[folds == k] for alpha in middles]
        np.testing.assert_allclose(errors, np.mean(wrong, axis=1))
    spread = validation.errors.std(axis=0, ddof=1)
    np.testing.assert_allclose(validation.standard_error, spread / np.sqrt(3))


def test_the_subtree_that_cross_validation_picks_beats_the_full_tree_on_fresh_points():
    X, y = make_moons(400, noise=0.4, random_state=0)
    pruning = prune(fit_tree(X, y))
    best = cross_validate_pruning(pose(X, y), pruning.alphas, np.arange(400) % 5).best
    errors = pruning.errors(*make_moons(5000, noise=0.4, random_state=1))
    assert errors[best] < errors[0] - 0.02


def test_one_fold_and_a_negative_alpha_are_refused():
    problem = pose([[0], [1]], [0, 1])
    pruning = prune(grow_tree(problem))
    with pytest.raises(CannotFit, match="two folds"):
        cross_validate_pruning(problem, pruning.alphas, [0, 0])
    with pytest.raises(CannotFit, match="alpha"):
        pruning.at(-1)
