"""A visitor acts at random, with reloads and restarts. WALK_STEPS and WALK_SEED vary the walk."""

import random

import pytest

from explorer.core.picture import sample_of
from explorer.lessons.library import BUILT_IN, find_lesson
from explorer.topics import PAGES, WITHOUT_STAGE
from tests.session.support import Client
from tests.support import walk

STEPS, SEED = walk(200)
PLAIN = ["next", "next", "previous", "return", "leave", "undo", "redo", "pin", "clear", "restore"]


def value_for(control, chance):
    if control["kind"] == "slider":
        values = control["values"]
        return chance.choice(values[:-3] if control["name"] == "n" else values)
    if control["kind"] == "choice":
        return chance.choice(control["options"])[0]
    if control["kind"] == "multiple":
        return ",".join(value for value, _ in control["options"] if chance.random() < 0.4)
    words = {"switch": ["true", "false"], "paste": ["", "to be or not to be"]}
    return chance.choice(words.get(control["kind"], ["3", "2,5", "", "the", "-1"]))


def actions_on_offer(client, chance):
    status, state = client.status, client.session.state
    lesson = chance.choice(BUILT_IN)
    step = chance.randrange(len(steps := find_lesson(lesson).steps))
    yield {"kind": "visit", "page": chance.choice([*PAGES, *WITHOUT_STAGE])}
    yield {"kind": "open", "page": steps[step].page, "link": f"lesson={lesson}&step={step + 1}"}
    if status["away"]:
        return
    yield from ({"kind": chance.choice(PLAIN)} for _ in range(4))
    yield {"kind": "present", "on": not status["present"]}
    yield {"kind": "set", "changes": {"view": chance.choice(status["views"])["name"]}}
    yield from ({"kind": "try", "name": each["name"]} for each in status["tries"][:1])
    yield from ({"kind": "export", "what": what} for what in client.seen["exports"][-1:])
    if slider := client.seen["slider"]:
        control = slider | {"kind": "slider"}
        yield {"kind": "set", "changes": {slider["name"]: value_for(control, chance)}}
    for control in client.controls.values():
        yield {"kind": "set", "changes": {control["name"]: value_for(control, chance)}}
    if (sample := sample_of(state.topic, state.settings)) and len(sample.y):
        place = (
            sample.frame.corner + sample.frame.size * [chance.random(), chance.random()]
        ).tolist()
        point, label = chance.choice(sample.points.tolist()), chance.choice(sample.offered or [0])
        yield {"kind": "add", "at": place, "label": label}
        yield {
            "kind": chance.choice(["move", "erase", "relabel"]),
            "at": point,
            "to": place,
            "label": label,
        }
        yield {"kind": "set", "changes": {"ask": "{},{}".format(*place)}}


@pytest.mark.long
def test_after_any_actions_a_reload_or_a_new_server_gives_the_same_picture():
    chance, client, restarts = random.Random(SEED), Client("svm"), 0
    for step in range(STEPS):
        action = chance.choice(list(actions_on_offer(client, chance)))
        status = client.ask(actions=[action]).status  # this fails on an internal error
        pasted = any(
            c["kind"] == "paste" and c["value"] == "true" for c in client.controls.values()
        )
        if status["away"] or chance.random() > 0.1:
            continue
        key = client.seen["key"]
        if pasted or chance.random() < 0.5:
            reload = {"kind": "open", "page": status["page"], "link": status["link"]}
            client.ask(first=True, actions=[reload])
        else:
            client, restarts = client.restarted(), restarts + 1
        after = client.seen["key"], client.status["link"], client.status["position"]
        assert after == (key, status["link"], status["position"]), (step, action)
    assert restarts > STEPS // 60
