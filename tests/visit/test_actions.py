import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from explorer.scenes.picture import sample_of
from explorer.session.session import Conversation
from tests.visit.support import opened

PLACE = st.tuples(st.floats(-2, 2), st.floats(-1.5, 1.5)).map(list)
ADD = {"kind": "add", "at": [0.5, 0.5], "label": 1}
EDITS = ["add", "move", "erase", "relabel", "clear", "restore"]
CHANGES = {"seed": ["1", "2"], "data": ["penguins", "iris"]}


def points(visit):
    sample = sample_of(visit.topic, visit.settings)
    return np.column_stack([sample.points, sample.y]).tolist()


@given(st.sampled_from(["svm", "trees", "regression"]), st.data())
def test_any_run_of_edits_undone_gives_back_the_start_and_redone_the_end(page, data):
    visit = opened(page, "n=8")
    visit.act(ADD)
    start, depth = points(visit), len(visit.history.past)
    for kind in data.draw(st.lists(st.sampled_from([*EDITS, *CHANGES]), max_size=12)):
        if kind in CHANGES:
            value = data.draw(st.sampled_from(CHANGES[kind]))
            visit.act({"kind": "set", "changes": {kind: value}})
        else:
            own = [point[:2] for point in points(visit)]
            at = data.draw(st.sampled_from(own) if own and kind != "add" else PLACE)
            to, label = data.draw(PLACE), data.draw(st.integers(0, 1))
            visit.act({"kind": kind, "at": at, "to": to, "label": label})
    end, steps = points(visit), len(visit.history.past) - depth
    for _ in range(steps):
        visit.act({"kind": "undo"})
    assert points(visit) == start
    for _ in range(steps):
        visit.act({"kind": "redo"})
    assert points(visit) == end


def test_chosen_data_comes_along_to_the_next_classifier_even_past_regression():
    visit = opened("svm", "data=rings&noise=0.3")
    visit.act(ADD)
    drawn = points(visit)
    visit.open("regression", {})
    assert visit.link() == {}
    visit.open("adaboost", {})
    assert points(visit) == drawn


def test_an_experiment_puts_a_drawing_aside_for_undo():
    visit = opened("svm", "data=rings&n=30")
    visit.act(ADD)
    drawn = points(visit)
    visit.act({"kind": "next"})
    assert visit.on_path
    assert points(visit) != drawn
    visit.act({"kind": "undo"})
    assert points(visit) == drawn


def test_a_detour_hides_the_claim_and_returning_restores_the_picture():
    visit = opened("svm", "lesson=svm&step=2")
    link = visit.link()
    visit.act({"kind": "set", "changes": {"noise": "0.85"}})
    assert not visit.on_path
    visit.act({"kind": "return"})
    assert (visit.on_path, visit.link()) == (True, link)


def test_a_repeated_request_is_applied_once_and_a_preview_keeps_nothing():
    talk = Conversation(opened("svm", "n=4"))
    request = {"client": "a", "number": 1, "actions": [ADD | {"number": 1}]}
    talk.answer(request)
    talk.answer(request | {"number": 2, "preview": {"kind": "clear"}})
    assert len(points(talk.visit)) == 5


def test_only_a_fit_can_be_pinned_but_a_pin_can_always_be_let_go():
    visit = opened("svm", "")
    for kind in ("pin", "clear"):
        visit.act({"kind": kind})
    assert "pin" in visit.link()
    visit.act({"kind": "pin"})
    assert ("pin" in visit.link(), visit.notices) == (False, [])
    visit.act({"kind": "pin"})
    assert ("pin" in visit.link(), visit.notices) == (False, ["There is no fit to pin."])


def test_pasted_text_stays_out_of_the_link():
    visit = opened("probability", "")
    (private,) = (s for s in visit.topic.settings if getattr(s, "private", False))
    visit.act({"kind": "set", "changes": {private.name: "my own words"}})
    visit.act({"kind": "pin"})
    assert visit.settings[private] == "my own words"
    assert "own" not in str(visit.link())
    visit.act({"kind": "set", "changes": {private.name: "x" * 1_000_001}})
    assert "limit" in visit.notices[0]
    assert visit.settings[private] == "my own words"
