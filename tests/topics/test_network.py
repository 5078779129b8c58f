import numpy as np
import pytest

from algorithms import fit_network
from explorer.core.incremental import time_budget
from tests.topics.support import bend, boundary, curve, drawn, experiment, sample, scene

COST = "Cost on the training points"


def test_a_softmax_adds_probabilities_and_leaves_the_boundary_straight():
    linear, softmax = experiment("network/score-to-probability", ask="2,1.5")
    assert linear.answer.total > 1
    assert "%" not in linear.answer.verdict
    assert "%" in softmax.answer.verdict
    shades = [t for t in softmax.main.traces if "fill" in t and len(t["x"])]
    assert len(shades) == 6
    assert max(bend(boundary(linear.main)), bend(boundary(softmax.main))) < 1e-9


@pytest.mark.long
def test_xor_needs_the_hidden_layer():
    linear, softmax, hidden = experiment("network/xor")
    assert [linear["test_error"], softmax["test_error"]] == pytest.approx([0.5, 0.5], abs=0.02)
    assert hidden["test_error"] < 0.03
    assert bend(boundary(hidden.main)) > 0.3
    assert np.isfinite(curve(hidden.main, "A hidden unit's line")[0]).sum() == 2 * 4
    for seed in range(1, 7):
        linear, softmax, hidden = experiment("network/xor", seed=seed)
        assert hidden["test_error"] < 0.1 < 0.3 < min(linear["test_error"], softmax["test_error"])


def test_training_finds_the_slope_before_the_bends():
    start, early, _, last = experiment("network/training")
    straight = scene("network", "data=moons&form=softmax&steps=500")
    assert early["test_error"] == pytest.approx(straight["test_error"], abs=0.03)
    assert last["test_error"] < early["test_error"] / 2 < start["test_error"] / 4
    assert bend(boundary(early.main)) < bend(boundary(last.main)) / 2
    cost = curve(last.side, COST)[1]
    assert cost[300] < cost[20] / 2


def test_two_units_make_xor_a_matter_of_one_straight_line():
    start, _, last = experiment("network/two-units")
    assert last["train_error"] == 0 < 0.4 < start["train_error"]
    assert bend(boundary(last.side)) < 1e-9 < 0.3 < bend(boundary(last.main))


@pytest.mark.long
def test_some_starts_get_stuck_and_spare_units_make_that_rarer():
    lucky, unlucky = experiment("network/unlucky-start")
    assert lucky["train_error"] == 0
    assert unlucky["train_error"] == pytest.approx(0.2, abs=0.03)
    stuck = {
        units: sum(
            scene("network", f"units={units}&start={k}&steps=500")["train_error"] > 0.1
            for k in range(1, 9)
        )
        for units in (2, 6)
    }
    assert stuck[6] < stuck[2] / 2


def test_it_takes_three_lines_to_close_a_fence():
    points = sample("network", "data=rings")
    turn = np.linspace(0, 2 * np.pi, 360)
    around = 2.5 * np.column_stack([np.cos(turn), np.sin(turn)])
    shown = experiment("network/fence-a-ring")
    assert [(s.predict(around) == 0).all() for s in shown] == [False, False, True]
    np.testing.assert_array_equal(shown[-1].predict(points.X), points.y)


def test_a_unit_is_a_half_on_its_line_and_higher_on_the_side_of_its_name():
    points, shown = sample("network"), scene("network", "view=units")
    model = fit_network(points.X, points.y, np.random.RandomState(8), units=4, steps=80)
    ends = np.column_stack(curve(shown.main, "A hidden unit's line"))
    (names,) = (t for t in shown.main.traces if "text" in t)
    for j in range(4):
        np.testing.assert_allclose(model.activations(ends[3 * j : 3 * j + 2])[:, j], 0.5)
        assert model.activations([[names["x"][j], names["y"][j]]])[0, j] > 0.5


@pytest.mark.parametrize("data", ["xor", "three"])
@pytest.mark.parametrize("form", ["linear", "softmax", "hidden"])
def test_the_shares_add_up_to_the_networks_own_output(data, form):
    query, x = f"data={data}&form={form}&ask=0.4,-0.3", [[0.4, -0.3]]
    points, answer = sample("network", query), scene("network", query).answer
    model = fit_network(points.X, points.y, np.random.RandomState(8), form=form, units=4, steps=80)
    scores = model.scores(x)[0] if form == "linear" else np.log(model.posterior(x)[0])
    lead = np.diff(scores if data == "xor" else np.sort(scores))[-1]
    assert answer.total == pytest.approx(scores[1] if (data, form) == ("xor", "linear") else lead)
    assert len(answer.parts) == 1 + (4 if form == "hidden" else 2)
    assert f"class is {points.classes[model.predict(x)[0]]}" in answer.verdict


def test_the_picture_waits_neither_for_later_steps_nor_for_cross_validation():
    query = drawn(*((k, k % 3, k % 2) for k in range(10))) + "&steps=7"
    with time_budget(0):
        first = scene("network", query)
    whole = scene("network", query)
    assert [len(curve(s.side, COST)[0]) for s in (first, whole)] == [8, 501]
    assert np.isnan(first["test_error"])
    assert 0 <= whole["test_error"] <= 1
