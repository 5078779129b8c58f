import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import beta
from sklearn.datasets import make_moons
from sklearn.tree import DecisionTreeClassifier

from algorithms.checks import CannotFit
from algorithms.tree import best_subtree, fit_tree, fold_errors, grow_tree, make_problem, prune
from algorithms.tree.pessimistic import pessimistic_error, prune_pessimistically

small = st.integers(0, 4)


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
def test_the_sequence_without_ties_is_scikit_learns(criterion):
    random = np.random.RandomState(0)
    X, y = random.permutation(300)[:, None], random.randint(3, size=300)
    # Weights that add up exactly, or rounding makes scikit-learn split nodes that are pure.
    weights = random.randint(2**19, 2**21, 300) / 2**20
    ours = prune(grow_tree(make_problem(X, y, criterion=criterion, weights=weights)))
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


def test_a_fold_tries_each_subtree_at_the_middle_of_its_range():
    X, y = make_moons(90, noise=0.4, random_state=0)
    pruning, rival = prune(fit_tree(X, y)), fit_tree(X[30:], y[30:])
    geometric_means = [*np.sqrt(pruning.alphas[:-1] * pruning.alphas[1:]), 1]
    wrong = [prune(rival).at(alpha).predict(X[:30]) != y[:30] for alpha in geometric_means]
    np.testing.assert_allclose(fold_errors(pruning, rival, X[:30], y[:30]), np.mean(wrong, axis=1))


def test_of_subtrees_that_tie_the_smallest_is_best():
    assert best_subtree(np.array([0.3, 0.1, 0.2, 0.1, 0.5])) == 3


def test_a_negative_alpha_is_refused():
    with pytest.raises(CannotFit, match="alpha"):
        prune(fit_tree([[0], [1]], [0, 1])).at(-1)


def test_pessimistic_errors_are_quinlans():
    """The example of education spending in C4.5: Programs for Machine Learning."""
    U = pessimistic_error([0, 0, 0, 1], [6, 9, 1, 16]).round(3)
    assert U.tolist() == [0.206, 0.143, 0.750, 0.157]
    X, y = np.repeat([0, 1, 2], [6, 9, 1])[:, None], ["democrat"] * 15 + ["republican"]
    pruning = prune_pessimistically(fit_tree(X, y, criterion="gain_ratio", categorical=[0]))
    # The book multiplies the rates after it has rounded them.
    assert (pruning.as_subtree[0], pruning.as_leaf[0]) == pytest.approx((3.273, 2.512), abs=0.006)
    assert len(pruning.tree.leaves) == 1


@pytest.mark.parametrize("confidence", [0.01, 0.1, 0.25])
def test_the_pessimistic_error_is_near_the_binomials_upper_limit(confidence):
    E, N = np.array([0, 0, 3, 10, 40]), np.array([1, 30, 20, 100, 100])
    exact = beta.ppf(1 - confidence, E + 1, N - E)
    assert pessimistic_error(E, N, confidence) == pytest.approx(exact, rel=0.04)


@given(
    st.lists(st.tuples(small, small, st.integers(0, 2)), min_size=1, max_size=12),
    st.sampled_from([0.001, 0.25, 0.5]),
)
def test_c45_keeps_the_subtree_with_the_fewest_predicted_errors(rows, confidence):
    tree = fit_tree(np.array(rows)[:, :2], np.array(rows)[:, 2], criterion="entropy")

    def every_total(node):
        N = node.counts.sum()
        below = itertools.product(*(every_total(tree.nodes[child]) for child in node.children))
        own = N * pessimistic_error(N - node.counts.max(), N, confidence)
        return [own, *(sum(parts) for parts in below if parts)]

    pruning = prune_pessimistically(tree, confidence)
    assert pruning.predicted_errors == pytest.approx(min(every_total(tree.root)))


@pytest.mark.parametrize("confidence", [0, 1, -1, np.nan, "high"])
def test_a_confidence_that_is_no_chance_is_refused(confidence):
    with pytest.raises(CannotFit, match="confidence"):
        prune_pessimistically(fit_tree([[0], [1]], [0, 1]), confidence)
