import itertools

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from algorithms.checks import CannotFit
from algorithms.tree import (
    Groups,
    best_question_on,
    evaluate_split,
    fit_tree,
    gain_curve,
    grow,
    make_problem,
)


@pytest.fixture
def weather(reference):
    """Outlook, temperature, humidity, windy, and a fifth column that numbers the days."""
    table = pd.read_csv(reference / "weather.csv")
    codes = [pd.factorize(table[name])[0] for name in table.columns[:4]]
    return np.column_stack([*codes, np.arange(14)]), table["play"].to_numpy()


def root_splits(X, y, criterion):
    columns = range(X.shape[1])
    problem = make_problem(X, y, criterion=criterion, categorical=columns)
    rows = problem.rows
    return [evaluate_split(problem, rows, best_question_on(problem, rows, j)) for j in columns]


def test_the_weather_table_has_quinlans_gains_and_ratios(weather):
    splits = root_splits(*weather, "gain_ratio")[:4]
    assert splits[0].before == pytest.approx(0.940, abs=1e-3)
    assert [s.gain for s in splits] == pytest.approx([0.247, 0.029, 0.152, 0.048], abs=1e-3)
    assert [s.score for s in splits] == pytest.approx([0.156, 0.019, 0.152, 0.049], abs=1e-3)


@pytest.mark.parametrize("criterion", ["entropy", "gain_ratio"])
def test_an_id_column_wins_until_two_branches_must_hold_two_rows(weather, criterion):
    options = {"criterion": criterion, "categorical": range(5)}
    assert len(fit_tree(*weather, **options).root.children) == 14
    tree = fit_tree(*weather, min_leaf=2, **options)
    assert [node.question.column for node in tree.splits] == [0, 2, 3]
    assert [leaf.counts.tolist() for leaf in tree.leaves] == [
        [3, 0],
        [0, 2],
        [0, 4],
        [0, 3],
        [2, 0],
    ]


def test_a_small_third_branch_is_allowed_beside_two_large_ones():
    options = {"criterion": "entropy", "categorical": [0], "min_leaf": 2}
    assert len(fit_tree([[0], [0], [1], [1], [2]], list("aabbc"), **options).leaves) == 3
    assert len(fit_tree([[0], [0], [0], [1], [2]], list("aabbc"), **options).leaves) == 1


def best_gain_of_all_subsets(x, y, min_leaf=1):
    def mixed(labels):
        return len(labels) - (np.bincount(labels) ** 2).sum() / len(labels)

    codes, category = np.unique(x, return_inverse=True)
    sides = itertools.product([False, True], repeat=len(codes) - 1)
    lefts = (np.array([True, *side])[category] for side in sides)
    allowed = (left for left in lefts if min(left.sum(), (~left).sum()) >= min_leaf)
    return max(((mixed(y) - mixed(y[s]) - mixed(y[~s])) / len(y) for s in allowed), default=None)


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 3)), min_size=1), st.integers(1, 3))
def test_cart_finds_the_best_subset_of_a_few_categories(rows, min_leaf):
    x, y = np.array(rows).T
    problem = make_problem(x[:, None], y, categorical=[0], min_leaf=min_leaf)
    question = best_question_on(problem, problem.rows, 0)
    gain = question and evaluate_split(problem, problem.rows, question).gain
    assert gain == pytest.approx(best_gain_of_all_subsets(x, y, min_leaf))


def test_with_two_classes_ranking_many_categories_finds_the_best_subset():
    random = np.random.RandomState(0)
    x, y = random.randint(13, size=150), random.randint(2, size=150)
    (split,) = root_splits(x[:, None], y, "gini")
    assert split.gain == pytest.approx(best_gain_of_all_subsets(x, y))


@pytest.mark.parametrize("min_leaf", [1, 6])
@pytest.mark.parametrize("criterion", ["gini", "entropy", "gain_ratio"])
def test_every_node_asks_about_the_first_of_its_best_columns(criterion, min_leaf):
    random = np.random.RandomState(0)
    X, y = random.randint([3, 20, 50, 20, 9], size=(150, 5)), random.randint(4, size=150)
    problem = make_problem(X, y, criterion=criterion, min_leaf=min_leaf, categorical=[0, 1, 3, 4])
    for step in grow(problem):
        if np.count_nonzero(step.node.counts) > 1:
            offers = filter(None, (best_question_on(problem, step.rows, j) for j in range(5)))
            scores = {q: evaluate_split(problem, step.rows, q).score for q in offers}
            best = (q for q in scores if scores[q] > max(scores.values()) - 1e-10)
            assert step.node.question == next(best, None)


def test_hundreds_of_categories_are_grouped_by_class_whatever_its_name():
    X, y = np.arange(300)[:, None], np.arange(300) % 3
    tree = fit_tree(X, y, categorical=[0])
    assert len(tree.leaves) == 3
    assert fit_tree(X, -y, categorical=[0]).root.question == tree.root.question
    leaves = fit_tree(X, y, categorical=[0], min_leaf=120).leaves
    assert [leaf.counts.sum() >= 120 for leaf in leaves] == [True, True]


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
def test_an_unseen_category_is_answered_by_the_node_that_cannot_place_it(criterion):
    X = [[0, 0], [0, 0], [0, 1], [5, 0], [5, 1], [5, 1]]
    tree = fit_tree(X, list("aabccc"), criterion=criterion, categorical=[1])
    assert [node.question.column for node in tree.path([0, 7])] == [0, 1]
    np.testing.assert_allclose(tree.posterior([[0, 7], [5, 7]]), [[2 / 3, 1 / 3, 0], [0, 0, 1]])


def test_categories_have_no_thresholds_and_each_needs_a_branch():
    problem = make_problem([[0], [1], [2]], [0, 1, 0], categorical=[0])
    with pytest.raises(CannotFit, match="no order"):
        gain_curve(problem, problem.rows, 0)
    with pytest.raises(CannotFit, match="every category"):
        evaluate_split(problem, problem.rows, Groups(0, ((0,), (1,))))
