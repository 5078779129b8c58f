import itertools
import math
import pickle
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.testing import assert_allclose
from sklearn.datasets import load_wine
from sklearn.tree import DecisionTreeClassifier

from algorithms.checks import CannotFit
from algorithms.evaluation.importance import gain_shares
from algorithms.tree import (
    Threshold,
    errors_by_depth,
    evaluate_split,
    fit_tree,
    gain_curve,
    grow,
    grow_tree,
    make_problem,
)
from tests.algorithms.support import questions, samples

CRITERIA = ["gini", "entropy", "gain_ratio"]
criteria = st.sampled_from(CRITERIA)


def noisy(N, seed=0):
    random = np.random.RandomState(seed)
    X = random.normal(size=(N, 3)).astype(np.float32).astype(float)
    return X, np.digitize(X[:, 0] * X[:, 1] + X[:, 2] + random.normal(size=N), [-0.5, 0.5])


def score_by_definition(y, left, criterion):
    def mix(labels):
        p = [count / len(labels) for count in Counter(labels.tolist()).values()]
        if criterion == "gini":
            return 1 - sum(q * q for q in p)
        return -sum(q * math.log2(q) for q in p)

    gain = mix(y) - left.mean() * mix(y[left]) - (~left).mean() * mix(y[~left])
    return gain / mix(left) if criterion == "gain_ratio" else gain


@given(samples(), criteria, st.integers(1, 3))
def test_every_node_takes_the_first_of_the_best_splits(sample, criterion, min_leaf):
    X, y = sample
    problem = make_problem(X, y, criterion=criterion, min_leaf=min_leaf)
    for step in grow(problem):
        here, labels, scores = X[step.rows], y[step.rows], {}
        for j in range(3):
            curve = {}
            for low, high in itertools.pairwise(np.unique(here[:, j])):
                left = here[:, j] <= low
                if min(left.sum(), (~left).sum()) >= min_leaf:
                    curve[(low + high) / 2] = score_by_definition(labels, left, criterion)
            thresholds, gains = gain_curve(problem, step.rows, j)
            assert dict(zip(thresholds, gains, strict=True)) == pytest.approx(curve)
            scores |= {Threshold(j, threshold): gain for threshold, gain in curve.items()}
        best = [q for q, score in scores.items() if score > max(scores.values()) - 1e-10]
        assert step.node.question == (best[0] if best and len(set(labels)) > 1 else None)


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
def test_a_weighted_tree_without_ties_is_scikit_learns(criterion):
    X, y = noisy(600)
    weights = np.random.RandomState(1).uniform(0.5, 2, 600)
    ours = grow_tree(make_problem(X, y, criterion=criterion, min_leaf=15, weights=weights))
    theirs = DecisionTreeClassifier(criterion=criterion, min_samples_leaf=15, random_state=0)
    theirs.fit(X, y, sample_weight=weights)
    fresh, _ = noisy(2000, seed=2)
    assert len(ours.leaves) == theirs.get_n_leaves()
    np.testing.assert_allclose(ours.posterior(fresh), theirs.predict_proba(fresh), atol=1e-12)


@given(samples(), criteria, st.sampled_from([(), (1,), (0, 1, 2)]), st.randoms())
def test_row_order_and_label_names_change_nothing(sample, criterion, categorical, random):
    X, y = sample
    X.flags.writeable = y.flags.writeable = False
    order = random.sample(range(len(y)), len(y))
    names = np.array(["c", "b", "a"])
    tree = fit_tree(X, y, criterion=criterion, categorical=categorical)
    other = fit_tree(X[order], names[y[order]], criterion=criterion, categorical=categorical)
    assert questions(other) == questions(tree)
    posterior = tree.posterior(X + 1)
    np.testing.assert_allclose(posterior.sum(axis=1), 1)
    np.testing.assert_array_equal(other.posterior(X + 1), posterior[:, ::-1])
    np.testing.assert_array_equal(tree.predict(X + 1), tree.classes[posterior.argmax(axis=1)])


@given(samples(), criteria)
def test_units_change_no_prediction(sample, criterion):
    X, y = sample
    scale, shift = [1e-6, 1e6, 1], [0, 0, 1e9]
    np.testing.assert_array_equal(
        fit_tree(X * scale + shift, y, criterion=criterion).posterior((X + 0.3) * scale + shift),
        fit_tree(X, y, criterion=criterion).posterior(X + 0.3),
    )


@given(samples(), criteria, arrays(int, 20, elements=st.integers(0, 3)))
def test_a_weight_acts_as_that_many_copies_even_where_tenths_round(sample, criterion, copies):
    X, y = sample
    copies = np.append(1, copies)[: len(y)]
    weighted = grow_tree(make_problem(X, y, criterion=criterion, weights=copies / 10))
    repeated = fit_tree(X.repeat(copies, axis=0), y.repeat(copies), criterion=criterion)
    assert questions(weighted) == questions(repeated)
    np.testing.assert_array_equal(weighted.predict(X), repeated.predict(X))


@given(samples(), criteria, st.sampled_from([(), (0, 2)]))
def test_one_fit_holds_the_tree_and_its_error_at_every_stage(sample, criterion, categorical):
    X, y = sample
    options = {"criterion": criterion, "categorical": categorical}
    tree = fit_tree(X, y, **options)
    fresh, truth = np.vstack([X, X + 1]), np.append(y, y + 1)
    shallow = [fit_tree(X, y, max_depth=depth, **options) for depth in range(tree.depth + 1)]
    early = [tree.after(k) for k in range(len(tree.splits) + 1)]
    for depth, expected in enumerate(shallow):
        assert questions(tree.keeping(lambda node, d=depth: node.depth < d)) == questions(expected)
    assert [len(stage.splits) for stage in early] == list(range(len(early)))
    expected = [np.mean(stage.predict(fresh) != truth) for stage in shallow]
    assert errors_by_depth(tree, fresh, truth).tolist() == expected


@given(samples())
def test_boxes_paths_and_rules_describe_one_partition(sample):
    X, y = sample
    tree = fit_tree(X, y)
    for x in X + 0.5:  # many of these lie on a threshold
        boxes = {leaf: tree.boxes[leaf.number] for leaf in tree.leaves}
        (leaf,) = [n for n, box in boxes.items() if ((box.lower < x) & (x <= box.upper)).all()]
        *above, last = tree.path(x)
        assert last is leaf
        assert list(tree.conditions(leaf)) == [
            (node.question, int(x[node.question.column] > node.question.threshold))
            for node in above
        ]


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
def test_rows_of_negligible_weight_at_the_ends_of_a_column_win_no_split(criterion):
    X, y = noisy(200)
    light = np.abs(X).max(axis=1) > 1.5
    weights = np.where(light, 1e-200, np.random.RandomState(0).rand(200))
    tree = grow_tree(make_problem(X, y, criterion=criterion, weights=weights), 2)
    without = grow_tree(make_problem(X, y, criterion=criterion, weights=weights * ~light), 2)
    np.testing.assert_allclose(tree.posterior(X[~light]), without.posterior(X[~light]), atol=1e-12)


def test_a_cut_is_found_among_more_rows_than_sixteen_bits_can_number():
    x = np.random.RandomState(0).permutation(70_000)
    assert fit_tree(x[:, None], x > 69_000).root.question == Threshold(0, 69_000.5)


def test_each_step_holds_the_rows_that_reach_its_node():
    X, y = noisy(80)
    visited = {node.number: rows.tolist() for node, rows in fit_tree(X, y).visits(X)}
    assert {step.node.number: step.rows.tolist() for step in grow(make_problem(X, y))} == visited


def test_a_proposed_split_shows_every_term_of_its_gain():
    problem = make_problem([[0], [1], [2], [3]], list("aabb"))
    split = evaluate_split(problem, problem.rows, Threshold(0, 0.2))
    assert split.counts.tolist() == [[1, 0], [1, 2]]
    assert split.shares.tolist() == [0.25, 0.75]
    assert [split.before, *split.impurities, split.gain] == pytest.approx([0.5, 0, 4 / 9, 1 / 6])


@pytest.mark.parametrize("criterion", CRITERIA)
def test_a_proposed_split_that_parts_nothing_gains_nothing(criterion):
    problem = make_problem([[0], [1]], [0, 1], criterion=criterion)
    assert evaluate_split(problem, problem.rows, Threshold(0, 7)).score == 0


@pytest.mark.parametrize("criterion", CRITERIA)
def test_xor_is_solved_through_a_split_of_no_gain(criterion):
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    tree = fit_tree(X, y, criterion=criterion)
    assert tree.root.question == Threshold(0, 0.5)
    assert [leaf.majority for leaf in tree.leaves] == y


@pytest.mark.parametrize("low", [0.0, 5e-324, 1.0, 1 + 2**-52, -1 - 2**-52, 1.7e308, -1.7e308])
def test_values_one_float_apart_are_parted(low):
    X = [[low], [np.nextafter(low, np.inf)]]
    assert fit_tree(X, [0, 1]).predict(X).tolist() == [0, 1]


@pytest.mark.parametrize(
    ("X", "y", "posterior"),
    [([[1]], ["a"], [1]), ([[1], [2]], ["a", "a"], [1]), ([[1], [1]], ["b", "a"], [0.5, 0.5])],
)
def test_with_nothing_to_part_the_root_is_the_only_leaf(X, y, posterior):
    tree = fit_tree(X, y)
    assert tree.leaves == (tree.root,)
    assert tree.posterior([[9]]).tolist() == [posterior]
    assert tree.predict([[9]]).tolist() == ["a"]
    assert tree.posterior(np.empty((0, 1))).shape == (0, len(posterior))


def test_a_tree_deeper_than_pythons_stack_works_throughout():
    X, y = np.arange(1200.0)[:, None], np.arange(1200) % 2
    tree = pickle.loads(pickle.dumps(fit_tree(X, y)))
    assert tree.depth == len(tree.path([1199])) - 1 == len(tree.conditions(tree.leaves[-1])) == 1199
    assert len(tree.boxes) == len(tree.nodes)
    assert tree.after(1100).depth == 1100
    assert errors_by_depth(tree, X, y)[-1] == 0
    np.testing.assert_array_equal(tree.predict(X), y)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"criterion": "luck"}, "criterion"),
        ({"max_depth": -1}, "max_depth"),
        ({"max_depth": 1.5}, "max_depth"),
        ({"min_leaf": 0}, "min_leaf"),
        ({"categorical": [1]}, "numbered 0 to 0"),
        ({"categorical": [False]}, "numbered 0 to 0"),
        ({"categorical": 0}, "must list column numbers"),
    ],
)
def test_a_bad_setting_is_named(options, cause):
    with pytest.raises(CannotFit, match=cause):
        fit_tree([[0], [1]], [0, 1], **options)


@pytest.mark.parametrize("weights", [[1], [2, -1], [0, 0], [1, np.nan], [1e308, 1e308]])
def test_weights_that_make_no_distribution_are_refused(weights):
    with pytest.raises(CannotFit, match=r"[Ww]eights"):
        make_problem([[0], [1]], [0, 1], weights=weights)


def test_a_trees_gain_shares_are_scikit_learns_importances():
    X, y = load_wine(return_X_y=True)
    peer = DecisionTreeClassifier(max_depth=2, random_state=0).fit(X, y)
    assert_allclose(gain_shares(fit_tree(X, y, max_depth=2)), peer.feature_importances_)
