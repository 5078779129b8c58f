"""The page that a problem opens shows the problem's own answers."""

import math

import pytest

from explorer.practice.marking import problem_of
from explorer.topics.practice.catalogue import all_kinds
from tests.topics.support import boundary, scene, with_role

# For each kind: the key of a number on the live page, and that of the blank that it equals.
NUMBERS = {
    "regression-line": {"cost": "J"},
    "descent-batch": {"initial_cost": "J"},
    "probability-joint": {"marginal": "late", "posterior": "inverse"},
    "probability-test": {"evidence": "evidence", "posterior": "posterior"},
    "bayes-posterior": {"likelihood": "pB", "evidence": "evidence", "posterior": "posterior"},
    "trees-best-split": {"best_score": "gain"},
    "adaboost-round": {"weighted_error": "error", "alpha": "alpha", "normalizer": "Z"},
    "compare-rates": {"likelihood": "tpr", "posterior": "precision"},
}


def each_seed(name):
    for seed in range(4):
        problem = problem_of(all_kinds()[name], seed)
        yield {blank.key: blank.value for blank in problem.blanks}, scene(*problem.link.split("?"))


@pytest.mark.parametrize("name", NUMBERS)
def test_its_numbers_are_the_answers(name):
    for answers, live in each_seed(name):
        for stat, blank in NUMBERS[name].items():
            assert live[stat] == pytest.approx(answers[blank], rel=1e-6)


def test_your_split_has_the_gain():
    for answers, live in each_seed("trees-gain"):
        assert pytest.approx(answers["gain"]) in (live["x_split_score"], live["y_split_score"])


@pytest.mark.parametrize(
    ("name", "total"),
    [
        ("naive-bayes-smoothing", lambda answers: math.log(answers["jointB"] / answers["jointA"])),
        ("naive-bayes-log-odds", lambda answers: answers["a"]),
        ("adaboost-vote", lambda answers: answers["score"]),
    ],
)
def test_ask_works_out_the_same_case(name, total):
    for answers, live in each_seed(name):
        assert abs(live.answer.total) == pytest.approx(abs(total(answers)))  # for the winner


@pytest.mark.parametrize(
    ("name", "key"),
    [("regression-penalties", "ridge"), ("descent-batch", "theta1"), ("descent-lms", "theta1B")],
)
def test_the_fitted_line_has_the_slope(name, key):
    for answers, live in each_seed(name):
        (fit,) = with_role(live.main, "fit")
        slope = (fit["y"][-1] - fit["y"][0]) / (fit["x"][-1] - fit["x"][0])
        assert slope == pytest.approx(answers[key], abs=1e-6)


@pytest.mark.parametrize(("name", "bias"), [("bayes-boundary", "w0"), ("svm-three-points", "b")])
def test_the_boundary_is_the_line_of_the_weights(name, bias):
    for answers, live in each_seed(name):
        levels = boundary(live.main) @ (answers["w1"], answers["w2"]) + answers[bias]
        assert max(abs(level) for level in levels if not math.isnan(level)) < 1e-3


def test_a_live_picture_with_other_weights_than_the_problems_says_so():
    problem = problem_of(all_kinds()["logistic-cross-entropy"], 0)
    (cost,) = (blank.value for blank in problem.blanks if blank.key == "E")
    assert scene(*problem.link.split("?"))["cross_entropy"] != pytest.approx(cost, rel=0.01)
    assert "own fit" in problem.live_note
