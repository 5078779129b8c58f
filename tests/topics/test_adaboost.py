import numpy as np
import pytest

from algorithms import fit_adaboost
from explorer.core import links
from explorer.core.incremental import time_budget
from explorer.core.measures import errors
from explorer.core.picture import picture_json, scene_of
from explorer.core.playback import slider_json
from explorer.topics.adaboost import TOPIC, run
from tests.topics.support import curve, drawn, experiment, sample, scene, with_role

XOR = (-1, -1, 0), (1, 1, 0), (-1, 1, 1), (1, -1, 1)
LINE = drawn(*((x, 0, k) for x, k in enumerate([1, 1, 1, 0, 0, 0, 1, 1, 1, 0])))


def slider(query):
    return slider_json(TOPIC, TOPIC.read(query), scene("adaboost", query))


def sizes(shown):
    """Each point's marker size, by its place."""
    return {
        (x, y): size
        for t in with_role(shown.main, "points")
        for x, y, size in zip(t["x"], t["y"], t["marker"]["size"], strict=True)
    }


def test_a_vote_of_stumps_gets_what_one_stump_cannot():
    first, *_, last = experiment("adaboost/weak-to-strong")
    assert (first["train_error"], last["train_error"]) == (15 / 80, 0)
    assert len(curve(first.main, "Its mistakes")[0]) == 15
    assert (round(first["test_error"], 2), round(last["test_error"], 2)) == (0.23, 0.08)


def test_a_markers_area_is_its_weight_and_mistakes_grow():
    before, after = scene("adaboost", "rounds=2"), scene("adaboost", "rounds=3")
    points = after.details()[1].columns
    places = sample("adaboost").points[points["Point"] - 1]
    areas = np.array([sizes(after)[tuple(place)] for place in places]) ** 2
    np.testing.assert_allclose(areas / areas.sum(), points["Weight"])
    grown = {place for place, size in sizes(before).items() if sizes(after)[place] > size}
    assert grown == set(zip(*curve(before.main, "Its mistakes"), strict=True))


def test_a_perfect_rule_gets_a_finite_vote_and_ends_the_rounds():
    overlapping, apart = experiment("adaboost/perfect-rule")
    assert min(overlapping.details()[0].columns["ε"]) > 0
    rounds = apart.details()[0].columns
    assert rounds["ε"] == [0]
    assert 0 < rounds["α"][0] < np.inf
    assert apart.stops == [1]
    assert "no mistakes" in apart.caption
    assert slider("view=steps&data=blobs&move=9")["values"] == ["1", "2", "3", "4"]


def test_learners_no_better_than_chance_are_explained():
    assert "ε = ½" in scene("adaboost", drawn(*XOR)).warning
    assert scene("adaboost", drawn(*XOR) + "&depth=2")["train_error"] == 0
    stuck = scene("adaboost", drawn((0, 0, 0), (0, 0, 1), (0, 0, 1)))
    assert stuck.stops == [1]
    assert "no weak learner beats chance" in stuck.caption


def test_the_four_steps_each_change_one_thing_and_lead_to_a_new_learner():
    find, weigh, reweight, vote, again = experiment("adaboost/four-steps")
    known = [
        sum(not np.isnan(s.value) for s in shown.numbers) for shown in (find, weigh, reweight, vote)
    ]
    assert known == [0, 2, 3, 4]
    assert sizes(find) == sizes(weigh) != sizes(reweight) == sizes(vote) == sizes(again)
    first, second = again.details()[0].columns["Weak learner"]
    assert first != second
    assert slider("view=steps")["texts"][6] == "2, step 3: reweight the points"


def test_reweighting_gives_the_mistakes_exactly_half():
    before, after = experiment("adaboost/exactly-half")
    error, points = before["weighted_error"], after.details()[1].columns
    wrong = points["The weak learner is"] == "wrong"
    assert round(error, 2) == 0.23
    assert points["New weight"][wrong].sum() == pytest.approx(0.5)
    factors = np.where(wrong, 1 / (2 * error), 1 / (2 - 2 * error))
    np.testing.assert_allclose(points["New weight"], factors * points["Weight"])
    assert after.side.traces[-1]["text"] == ["Mistakes: 23.3%", "Mistakes: 50.0%"]


def test_the_worked_example_can_be_drawn_and_stepped_through():
    shown = [scene("adaboost", f"{LINE}&view=steps&move={move}") for move in (4, 8, 12)]
    assert [s["weighted_error"] for s in shown] == pytest.approx([3 / 10, 3 / 14, 2 / 11])
    assert [s["alpha"] for s in shown] == pytest.approx([0.4236, 0.6496, 0.7520], abs=5e-5)
    assert shown[-1]["train_error"] == 0


def test_the_bound_always_falls_and_the_error_stays_under_it():
    *_, last = experiment("adaboost/under-the-bound")
    rounds = last.details()[0].columns
    bound, train = np.array(rounds["∏Z"]), np.array(rounds["Training error"])
    assert (np.diff(bound) < 0).all()
    assert (np.diff(train) > 0).any()
    assert (train <= bound).all()
    assert np.corrcoef(rounds["Round"], np.log(bound))[0, 1] < -0.99
    assert last["train_error"] == 0 < last["bound"] < 1 / 80 < last["test_error"]
    assert last["reweighted_error"] == pytest.approx(0.5)


@pytest.mark.parametrize("seed", range(5))
def test_on_xor_stumps_barely_beat_chance(seed):
    moons, xor = experiment("adaboost/stumps-on-xor", seed=seed)
    assert moons["bound"] < 0.3 < 0.7 < xor["bound"]
    assert np.mean(xor.details()[0].columns["ε"]) > 0.45
    assert xor["test_error"] > 0.45


def test_a_second_question_solves_xor():
    stumps, trees = experiment("adaboost/deeper-rules")
    assert min(stumps.details()[0].columns["ε"]) > 0.4
    assert (trees["train_error"], round(trees["test_error"], 2)) == (0, 0.03)


def test_after_the_last_mistake_the_least_margin_grows_and_the_test_error_halves():
    first, last = experiment("adaboost/margins-grow")
    assert first["train_error"] == last["train_error"] == 0
    assert last["test_error"] / first["test_error"] == pytest.approx(0.5, abs=0.03)
    assert [round(s["min_margin"], 2) for s in (first, last)] == [0.01, 0.11]


@pytest.mark.parametrize("seed", range(8))
def test_the_least_margin_is_positive_without_mistakes_and_goes_on_growing(seed):
    side = scene("adaboost", f"view=margins&data=rings&seed={seed}").side
    train, least = curve(side, "Training error")[1], curve(side, "Smallest margin")[1]
    np.testing.assert_array_equal(least > 0, train == 0)
    assert least[-1] > least[np.argmax(train == 0)] > 0


def test_flipped_labels_soak_up_the_weight():
    first, _, last = experiment("adaboost/flipped-labels")
    assert len(curve(first.main, "Flipped label")[0]) == 12
    assert [round(s["flipped_weight"], 2) for s in (first, last)] == [0.12, 0.45]
    assert "12.0% of the points, and hold 44.6%" in last.caption
    assert (last["train_error"], round(first["test_error"], 2)) == (0, 0.12)
    assert 0.17 < last["test_error"] < 0.18
    for seed in range(1, 7):
        first, _, last = experiment("adaboost/flipped-labels", seed=seed)
        assert last["flipped_weight"] > 2 * first["flipped_weight"]
        assert last["test_error"] > first["test_error"]


def test_deeper_trees_have_wider_margins():
    stumps, trees = experiment("adaboost/deeper-margins")
    assert (round(stumps["min_margin"], 2), round(trees["min_margin"], 1)) == (0.01, 0.3)
    assert trees["test_error"] < stumps["test_error"]


@pytest.mark.parametrize("query", ["", "depth=2&"])
def test_the_shading_is_the_models_own_answer(query):
    shown, points = scene("adaboost", query + "rounds=30"), sample("adaboost", query)
    random, covered = np.random.RandomState(0), 0
    for k, fill in zip(points.offered, shown.main.traces, strict=False):
        corners = np.stack([fill["x"], fill["y"]], axis=-1).reshape(-1, 6, 2)
        low, size = corners[:, 0], corners[:, 2] - corners[:, 0]
        inside = low + size * random.uniform(size=(20, *size.shape))
        assert (shown.predict(points.inputs_at(inside)) == k).all()
        covered += size.prod(axis=1).sum()
    assert covered == pytest.approx(points.frame.size.prod())


@pytest.mark.long
def test_a_link_can_ask_for_thousands_of_rounds_and_the_slider_stays_short():
    points, shown = sample("adaboost"), scene("adaboost", "rounds=3000&ask=0.3,0.2")
    model = fit_adaboost(points.X, points.y, 3000)
    assert shown["test_error"] == np.mean(model.predict(points.X_test) != points.y_test)
    assert len(shown.answer.parts) == 3000
    assert shown.answer.total == pytest.approx(model.decision([[0.3, 0.2]])[0])
    assert slider("rounds=3000")["values"][-3:] == ["199", "200", "3000"]
    assert len(slider("rounds=200")["values"]) == 200
    assert "500 rounds" in scene("adaboost", "rounds=501&depth=2&n=60&flip=0.3").warning


def test_the_picture_does_not_wait_for_rounds_that_it_does_not_show(monkeypatch):
    done, boost = [], run.boost
    monkeypatch.setattr(
        run, "boost", lambda *data, depth: (done.append(r) or r for r in boost(*data, depth=depth))
    )
    with time_budget(0) as budget:
        scene("adaboost", "seed=4321&rounds=7")
    assert len(done) == 7
    assert budget.side_waits


def test_a_large_drawing_and_its_pinned_ghost_are_boosted_only_once(monkeypatch):
    places = np.random.RandomState(0).uniform(-1.5, 1.5, (400, 2)).round(3).tolist()
    points = [(x, y, int(x * x + y > 0.5)) for x, y in places]
    settings = TOPIC.read(f"{drawn(*points)}&{links.query({'pin': drawn(*points[:-1])})}")
    begun, boost = [], run.boost
    monkeypatch.setattr(
        run, "boost", lambda X, y, depth: begun.append(len(y)) or boost(X, y, depth=depth)
    )

    def runs_begun_for_the_picture():
        begun.clear()
        picture_json(TOPIC, settings, scene_of(TOPIC, settings))
        return list(begun)

    first = runs_begun_for_the_picture()
    assert {400, 399} < set(first)
    assert min(first) > 300  # even the folds are too large for the cache of small runs
    assert runs_begun_for_the_picture() == []


def test_drawn_points_are_tested_by_cross_validation():
    query = f"{LINE}&rounds=4"
    _, test = errors(sample("adaboost", query), lambda s: fit_adaboost(s.X, s.y, 4).predict)
    assert scene("adaboost", query)["test_error"] == pytest.approx(test)


def test_with_deeper_trees_scikit_learn_agrees():
    query = "data=overlap&n=500&depth=2&rounds=8"
    shown, points = scene("adaboost", query), sample("adaboost", query)
    names = {"X": points.X, "y": points.y}
    exec(shown.peer, names)
    np.testing.assert_array_equal(names["peer"].predict(points.X), shown.predict(points.X))
