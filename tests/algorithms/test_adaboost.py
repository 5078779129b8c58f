from itertools import islice, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn.datasets import make_moons
from sklearn.ensemble import AdaBoostClassifier
from sklearn.tree import DecisionTreeClassifier

from algorithms.boosting.adaboost import RunningVote, boost, fit_adaboost
from algorithms.boosting.patchwork import patchwork
from algorithms.boosting.stumps import Stump
from algorithms.checks import CannotFit
from algorithms.tree import Threshold

LINE = np.arange(10.0)[:, None], np.array([1, 1, 1, -1, -1, -1, 1, 1, 1, -1])
XOR = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
depths = st.integers(1, 3)


@st.composite
def samples(draw):
    """Small whole numbers, so that ties and repeated points abound, and both signs."""
    N = draw(st.integers(2, 16))
    X = draw(arrays(float, (N, 2), elements=st.integers(-3, 3), fill=st.nothing()))
    t = draw(arrays(int, N - 2, elements=st.sampled_from([-1, 1]), fill=st.nothing()))
    return X, np.append(t, [-1, 1])


def test_the_worked_example_needs_three_rounds():
    rounds = list(islice(boost(*LINE), 3))
    assert [r.error for r in rounds] == pytest.approx([3 / 10, 3 / 14, 2 / 11])
    assert [r.alpha for r in rounds] == pytest.approx([0.4236, 0.6496, 0.7520], abs=5e-5)
    assert [r.rule.question.threshold for r in rounds] == [2.5, 8.5, 5.5]
    assert [np.mean(r.model.predict(LINE[0]) != LINE[1]) for r in rounds] == [0.3, 0.3, 0]


@given(samples())
def test_each_stump_is_the_first_of_those_with_least_weighted_error(sample):
    X, t = sample
    cuts = [Threshold(j, (a + b) / 2) for j in (0, 1) for a, b in pairwise(np.unique(X[:, j]))]
    stumps = [Stump(question, left) for question in [None, *cuts] for left in (1, -1)]
    for r in islice(boost(X, t), 8):
        errors = np.array([r.distribution[h.sign(X) != t].sum() for h in stumps])
        assert r.error == pytest.approx(errors.min())
        assert r.rule == stumps[np.argmax(errors <= errors.min() + 5e-13)]


@given(samples(), depths)
def test_every_round_obeys_the_formulas(sample, depth):
    X, t = sample
    D, bound = np.full(len(t), 1 / len(t)), 1
    for r in list(islice(boost(X, t, depth=depth), 10)):
        np.testing.assert_array_equal(r.distribution, D)
        np.testing.assert_array_equal(r.mistakes, r.rule.sign(X) != t)
        D, bound = r.reweighted, bound * r.Z
        assert r.bound == bound < 1 + 1e-12
        assert np.mean(r.model.predict(X) != t) <= bound
        if r.error:
            loss = np.exp(-t * r.model.decision(X))
            assert loss.mean() == pytest.approx(bound)
            np.testing.assert_allclose(D, loss / loss.sum())
            assert r.error_after == pytest.approx(0.5)


@given(samples(), depths, st.randoms())
def test_row_order_label_names_and_units_change_no_decision(sample, depth, random):
    X, t = sample
    X.flags.writeable = t.flags.writeable = False
    order = random.sample(range(len(t)), len(t))
    scale, shift, names = [1e-6, 1e6], [0, 1e9], np.where(t > 0, "yes", "no")
    model = fit_adaboost(X, t, 8, depth=depth)
    other = fit_adaboost(X[order] * scale + shift, names[order], 8, depth=depth)
    moved = (X + 0.3) * scale + shift
    np.testing.assert_allclose(other.decision(moved), model.decision(X + 0.3), atol=1e-9)
    np.testing.assert_array_equal(other.predict(moved) == "yes", model.predict(X + 0.3) == 1)


def test_with_deeper_trees_the_votes_are_half_of_scikit_learns():
    X, y = make_moons(400, noise=0.4, random_state=0)
    theirs = AdaBoostClassifier(DecisionTreeClassifier(max_depth=2), n_estimators=8, random_state=0)
    theirs.fit(X, y)
    ours = fit_adaboost(X, y, 8, depth=2)
    np.testing.assert_allclose(2 * ours.alphas, theirs.estimator_weights_)
    np.testing.assert_array_equal(ours.predict(X), theirs.predict(X))


@pytest.mark.parametrize("depth", [1, 2])
def test_a_running_tally_gives_what_each_rounds_own_model_gives(depth):
    rounds = boost(*make_moons(100, noise=0.3, random_state=0), depth=depth)
    X, y = make_moons(50, noise=0.3, random_state=1)
    tally = RunningVote(X, 2.0 * y - 1, np.zeros(50))
    for r in islice(rounds, 12):
        tally, model = tally.after(r), r.model
        np.testing.assert_array_equal(tally.decision, model.decision(X))
        np.testing.assert_array_equal(tally.margins, model.margins(X, y))
        np.testing.assert_allclose(tally.margins, tally.t * tally.decision / model.alphas.sum())
        assert tally.error == np.mean(model.predict(X) != y)
        assert model.votes_at(X[0]).sum() == pytest.approx(tally.decision[0])


@given(samples(), depths)
def test_the_patchwork_predicts_as_the_vote_does_even_on_a_threshold(sample, depth):
    X, t = sample
    model = fit_adaboost(X, t, 8, depth=depth)
    votes = zip(model.alphas, model.rules, strict=True)
    plane = patchwork([patch for alpha, h in votes for patch in h.patches(alpha)])
    halves = np.arange(-7, 8) / 2
    places = np.array([(x, y) for x in halves for y in halves])
    np.testing.assert_array_equal(plane.favours_second(places), model.predict(places) == 1)


@pytest.mark.parametrize("depth", [1, 3])
def test_the_vote_is_constant_on_each_rectangle_between_its_cuts(depth):
    model = fit_adaboost(*make_moons(100, noise=0.3, random_state=0), 20, depth=depth)
    points = np.random.RandomState(0).uniform(-2, 3, (1000, 2))
    edges = [np.append(model.cuts(j), 3) for j in (0, 1)]
    corners = np.column_stack([e[np.searchsorted(e, points[:, j])] for j, e in enumerate(edges)])
    np.testing.assert_array_equal(model.decision(corners), model.decision(points))


def test_a_perfect_stump_gets_a_finite_vote_and_is_the_last():
    X = [[1 + 2**-52], [1 + 2**-51]]
    (only,) = boost(X, ["a", "b"])
    assert (only.error, only.bound, only.model.ending) == (0, 0, "perfect")
    assert 0 < only.alpha < np.inf
    assert fit_adaboost(X, ["a", "b"], 50).predict(X).tolist() == ["a", "b"]


def test_a_perfect_tree_that_comes_late_outvotes_all_before_it():
    X, y = make_moons(20, noise=0.3, random_state=0)
    model = fit_adaboost(X, y, 100, depth=3)
    assert model.ending == "perfect"
    assert model.rounds > 1
    assert model.alphas[-1] > model.alphas[:-1].sum()
    np.testing.assert_array_equal(model.predict(X), y)


def test_on_xor_no_stump_beats_chance_but_two_levels_are_perfect():
    assert list(boost(*XOR)) == []
    model = fit_adaboost(*XOR, 5)
    assert (model.rounds, model.ending) == (0, "chance")
    assert model.decision(XOR[0]).tolist() == model.margins(*XOR).tolist() == [0, 0, 0, 0]
    assert fit_adaboost(*XOR, 5, depth=2).ending == "perfect"


def test_on_a_constant_column_the_constant_rule_votes_once():
    model = fit_adaboost([[4], [4], [4]], ["a", "b", "b"], 10)
    assert (model.rules, model.ending) == ((Stump(None, 1),), "chance")
    assert model.decision([[-9], [9]]) == pytest.approx(0.5 * np.log(2))


def test_thousands_of_rounds_lose_no_point_to_underflow():
    X, y = make_moons(30, noise=0.1, random_state=0)
    rounds = list(islice(boost(X, y), 6000))
    last = rounds[-1]
    assert last.model.rounds == 6000
    assert 0 < last.distribution.min() < 1e-290
    assert last.distribution.sum() == pytest.approx(1, abs=1e-14)
    assert last.model.margins(X, y).min() > 0
    assert all(a.bound >= b.bound for a, b in pairwise(rounds))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: boost([], []), "no points"),
        (lambda: boost([[0], [1]], [1, 1]), "two classes"),
        (lambda: boost([[0], [1], [2]], [0, 1, 2]), "two classes"),
        (lambda: boost(*LINE, depth=0), "depth"),
        (lambda: fit_adaboost(*LINE, 0), "rounds"),
        (lambda: fit_adaboost(*LINE, 1).predict([[1, 2]]), "columns"),
        (lambda: fit_adaboost(*LINE, 1).margins([[1]], [7]), "neither"),
    ],
)
def test_bad_input_is_refused_at_once_with_its_cause(call, cause):
    with pytest.raises(CannotFit, match=cause):
        call()
