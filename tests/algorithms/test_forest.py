import math
from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import make_classification, make_moons
from sklearn.ensemble import RandomForestClassifier

from algorithms import fit_forest, fit_tree, forest_steps
from algorithms.checks import CannotFit
from algorithms.evaluation.importance import gain_shares
from algorithms.tree import problem
from algorithms.tree.forest import tree_correlation
from tests.algorithms.support import questions, samples

rng = np.random.RandomState


def wide(N, seed=0):
    X, y = make_classification(N + 3000, 16, n_informative=6, flip_y=0.1, random_state=seed)
    return X[:N], y[:N], X[N:], y[N:]


@given(samples(), st.sampled_from([None, 0, 2]))
def test_bagging_is_the_vote_of_plain_trees_on_the_bootstrap_samples(sample, depth):
    X, y = sample
    forest = fit_forest(X, y, 4, rng(0), features=None, max_depth=depth)
    assert (forest.drawn.sum(axis=1) == len(y)).all()
    trees = [fit_tree(X.repeat(n, axis=0), y.repeat(n), max_depth=depth) for n in forest.drawn]
    asked = np.vstack([X, X + 0.5])  # many of these lie on a threshold
    votes = np.array([tree.predict(asked) for tree in trees])
    assert np.array_equal(forest.classes[forest.votes(asked)], votes)
    shares = np.mean(votes[..., None] == forest.classes, axis=0)
    assert np.array_equal(forest.posterior(asked), shares)
    assert np.array_equal(forest.predict(asked), forest.classes[shares.argmax(axis=1)])


@given(samples(), st.integers(1, 6))
def test_the_out_of_bag_error_is_the_vote_of_the_trees_that_never_saw_a_row(sample, trees):
    X, y = sample
    forest, wrong = fit_forest(X, y, trees, rng(1)), []
    for votes, drawn, label in zip(forest.votes(X).T, forest.drawn.T, y, strict=True):
        if (drawn == 0).any():
            wrong.append(forest.classes[np.bincount(votes[drawn == 0]).argmax()] != label)
    assert forest.oob_error == pytest.approx(np.mean(wrong) if wrong else math.nan, nan_ok=True)


@given(samples())
def test_a_tree_is_grown_in_full_even_where_the_drawn_feature_is_constant(sample):
    X, _ = sample
    y = X.sum(axis=1) % 3
    forest = fit_forest(np.column_stack([X, 0 * X]), y, 5, rng(0), features=1)
    right = forest.classes[forest.votes(np.column_stack([X, 0 * X]))] == y
    assert right[forest.drawn > 0].all()


@given(samples())
def test_units_change_no_vote(sample):
    X, y = sample
    scale, shift = [1e-6, 1e6, 1], [0, 0, 1e9]
    moved, plain = fit_forest(X * scale + shift, y, 5, rng(0)), fit_forest(X, y, 5, rng(0))
    assert np.array_equal(moved.votes((X + 0.3) * scale + shift), plain.votes(X + 0.3))


def test_a_larger_forest_only_adds_trees_and_the_steps_are_those_forests():
    X, y = make_moons(60, noise=0.3, random_state=0)
    votes = fit_forest(X, y, 60, rng(0)).votes(X + 0.1)
    for count, step in enumerate(islice(forest_steps(X, y, rng(0)), 60), 1):
        assert np.array_equal(step.votes(X + 0.1), votes[:count])
    assert np.array_equal(fit_forest(X, y, 7, rng(0)).votes(X + 0.1), votes[:7])


def test_a_sample_misses_one_row_in_e_and_a_split_is_offered_each_feature_alike():
    X = rng(0).normal(size=(100, 9))
    forest = fit_forest(X, X[:, 8] > 0, 600, rng(0), max_depth=1)
    assert np.mean(forest.drawn == 0) == pytest.approx(0.99**100, abs=0.005)
    roots = np.concatenate([batch.nodes.columns[:count] for batch, count in forest.voters()])
    assert np.mean(roots == 8) == pytest.approx(3 / 9, abs=0.05)


@pytest.mark.long
def test_the_out_of_bag_error_tracks_the_test_error_and_both_are_scikit_learns():
    errors = []
    for seed in range(4):
        X, y, X_test, y_test = wide(400, seed)
        ours = fit_forest(X, y, 80, rng(seed))
        theirs = RandomForestClassifier(80, oob_score=True, random_state=seed).fit(X, y)
        tested = [np.mean(m.predict(X_test) != y_test) for m in (ours, theirs, fit_tree(X, y))]
        errors.append([ours.oob_error, 1 - theirs.oob_score_, *tested])
        assert np.abs(ours.posterior(X_test) - theirs.predict_proba(X_test)).mean() < 0.07
        assert ours.gain_shares() == pytest.approx(theirs.feature_importances_, abs=0.03)
    oob, their_oob, test, their_test, one_tree = np.mean(errors, axis=0)
    assert oob == pytest.approx(test, abs=0.02)
    assert oob == pytest.approx(their_oob, abs=0.02)  # of 1,600 rows, and so the less sure
    assert test == pytest.approx(their_test, abs=0.005)
    assert test < one_tree - 0.05


def test_copies_of_a_row_are_out_of_bag_together_and_so_do_not_flatter_the_error():
    X, y, *_ = wide(100)
    thrice = X.repeat(3, axis=0), y.repeat(3)
    grouped = fit_forest(*thrice, 20, rng(0), features=None, groups=np.arange(300) // 3)
    once = fit_forest(X, y, 20, rng(0), features=None)
    assert np.array_equal(grouped.drawn, once.drawn.repeat(3, axis=1))
    assert grouped.oob_error == once.oob_error > 3 * fit_forest(*thrice, 20, rng(0)).oob_error


def test_only_the_trees_that_vote_count_towards_a_features_gain():
    X, y, *_ = wide(80)
    forest = fit_forest(X, y, 1, rng(0), features=None)
    (drawn,) = forest.drawn
    tree = fit_tree(X.repeat(drawn, axis=0), y.repeat(drawn))
    assert forest.gain_shares() == pytest.approx(gain_shares(tree))


def test_the_correlation_is_the_mean_over_pairs_of_trees():
    votes, y = rng(0).randint(3, size=(6, 40)), rng(1).randint(3, size=40)
    pairs = np.corrcoef(votes != y)[np.triu_indices(6, 1)]
    assert tree_correlation(np.vstack([votes, y]), y) == pytest.approx(pairs.mean())
    assert math.isnan(tree_correlation(votes[:1], y))


@pytest.mark.parametrize(("X", "y"), [([[1]], ["a"]), ([[1], [2]], ["a", "a"])])
def test_one_class_gets_every_vote(X, y):
    forest = fit_forest(X, y, 3, rng(0))
    assert forest.posterior([[9]]).tolist() == [[1]]
    assert forest.posterior(np.empty((0, 1))).shape == (0, 1)


def test_a_row_that_every_sample_holds_has_no_out_of_bag_error():
    assert math.isnan(fit_forest([[1]], ["a"], 5, rng(0)).oob_error)


def test_keys_too_long_to_hold_a_position_give_the_same_tree(monkeypatch):
    X, y, *_ = wide(60)
    expected = questions(fit_tree(X.round(), y))
    monkeypatch.setattr(problem, "KEY_BITS", 0)
    assert questions(fit_tree(X.round(), y)) == expected


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"trees": 0}, "trees"),
        ({"features": 0}, "between 1 and the 2 columns"),
        ({"features": 3}, "between 1 and the 2 columns"),
        ({"features": 0.5}, "whole number"),
        ({"features": "log2"}, "whole number"),
        ({"max_depth": -1}, "max_depth"),
        ({"groups": [0]}, "one value for each of 2"),
        ({"X": [], "y": []}, "no points"),
        ({"X": [[0, 0], [np.nan, 1]]}, "missing"),
    ],
)
def test_bad_input_is_named(options, cause):
    with pytest.raises(CannotFit, match=cause):
        fit_forest(**{"X": [[0, 0], [1, 1]], "y": [0, 1], "trees": 2, "rng": rng(0)} | options)
