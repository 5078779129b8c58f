import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from explorer.core.picture import sample_of
from tests.session.support import Client, opened

PLACE = st.tuples(st.floats(-2, 2), st.floats(-1.5, 1.5)).map(list)
ADD = {"kind": "add", "at": [0.5, 0.5], "label": 1}
EDITS = ["add", "move", "erase", "relabel", "clear", "restore"]
CHANGES = {"seed": ["1", "2"], "data": ["penguins", "iris"]}


def points(state):
    sample = sample_of(state.topic, state.settings)
    return np.column_stack([sample.points, sample.y]).tolist()


@given(st.sampled_from(["svm", "trees", "regression"]), st.data())
def test_any_run_of_edits_undone_gives_back_the_start_and_redone_the_end(page, data):
    state = opened(page, "n=8")
    state.act(ADD)
    start, depth = points(state), len(state.history.past)
    for kind in data.draw(st.lists(st.sampled_from([*EDITS, *CHANGES]), max_size=12)):
        if kind in CHANGES:
            value = data.draw(st.sampled_from(CHANGES[kind]))
            state.act({"kind": "set", "changes": {kind: value}})
        else:
            own = [point[:2] for point in points(state)]
            at = data.draw(st.sampled_from(own) if own and kind != "add" else PLACE)
            to, label = data.draw(PLACE), data.draw(st.integers(0, 1))
            state.act({"kind": kind, "at": at, "to": to, "label": label})
    end, steps = points(state), len(state.history.past) - depth
    for _ in range(steps):
        state.act({"kind": "undo"})
    assert points(state) == start
    for _ in range(steps):
        state.act({"kind": "redo"})
    assert points(state) == end


def test_chosen_data_comes_along_to_the_next_classifier_even_past_regression():
    state = opened("svm", "data=rings&noise=0.3")
    state.act(ADD)
    drawn = points(state)
    state.visit("regression")
    assert state.link() == {}
    state.visit("adaboost")
    assert points(state) == drawn


def test_an_experiment_puts_a_drawing_aside_for_undo():
    state = opened("svm", "data=rings&n=30")
    state.act(ADD)
    drawn = points(state)
    state.act({"kind": "next"})
    assert state.slide
    assert points(state) != drawn
    state.act({"kind": "undo"})
    assert points(state) == drawn


def test_a_detour_hides_the_claim_and_returning_restores_the_picture():
    state = opened("svm", "lesson=svm&step=2")
    link = state.link()
    state.act({"kind": "set", "changes": {"noise": "0.85"}})
    assert not state.slide
    state.act({"kind": "return"})
    assert (bool(state.slide), state.link()) == (True, link)


def test_a_preview_keeps_nothing():
    client = Client("svm", "n=4")
    link, key = client.status["link"], client.seen["key"]
    assert client.ask(preview={"kind": "clear"}).seen["key"] != key
    assert (client.ask().status["link"], client.seen["key"]) == (link, key)


def test_only_a_fit_can_be_pinned_but_a_pin_can_always_be_let_go():
    state = opened("svm", "")
    for kind in ("pin", "clear"):
        state.act({"kind": kind})
    assert "pin" in state.link()
    state.act({"kind": "pin"})
    assert ("pin" in state.link(), state.notices) == (False, [])
    state.act({"kind": "pin"})
    assert ("pin" in state.link(), state.notices) == (False, ["There is no fit to pin."])


def test_pasted_text_stays_out_of_the_link():
    state = opened("probability", "")
    (private,) = (s for s in state.topic.settings if getattr(s, "private", False))
    state.act({"kind": "set", "changes": {private.name: "my own words"}})
    state.act({"kind": "pin"})
    assert state.settings[private] == "my own words"
    assert "own" not in str(state.link())
    state.act({"kind": "set", "changes": {private.name: "x" * 1_000_001}})
    assert "limit" in state.notices[0]
    assert state.settings[private] == "my own words"
