"""Every line of every derivation is true, at settings of many kinds."""

import json
from dataclasses import replace

import numpy as np
import pytest

from algorithms.checks import CannotFit
from explorer.core import links
from explorer.core.derivation import DERIVE, Derivation, NotApplicable, Step
from explorer.core.derivation_json import ROUND_OFF, steps_of, with_derivation
from explorer.core.equation import at_most, equal
from explorer.core.picture import picture_json, scene_of
from explorer.core.settings import Choice, Range, Switch, resolve
from explorer.core.topic import Topic
from explorer.lessons.reader import experiments_of
from explorer.session.session import Session
from explorer.topics import PAGES, topic_of
from tests.topics.arithmetic import worked_out
from tests.topics.hard_drawings import HARD_DRAWINGS
from tests.topics.support import drawn, first_fit, hostile_table

CASES = {
    f"{page}-{view.name}-{derivation.name}": (page, view, derivation)
    for page in PAGES
    for view in topic_of(page).views
    for derivation in view.derivations
}
every_derivation = pytest.mark.parametrize(
    ("page", "view", "derivation"), CASES.values(), ids=CASES
)


def suited(topic, derivation, query):
    """The settings, the scene and the steps, after any remedies that the page offers."""
    for _ in range(3):  # a remedy may bring another to light
        settings = topic.read(query)
        scene = first_fit(topic, settings)
        try:
            return settings, scene, steps_of(derivation, settings, scene)
        except NotApplicable as reason:
            query = links.query(links.parse(query) | reason.changes)
    pytest.fail(f"The remedies for {query} lead nowhere.")


def check(step, where):
    for line in step.lines:
        if isinstance(line, str):
            assert "=" not in line, (where, line)
            continue
        assert line.holds, (where, step.title, line.sides)
        for side in line.sides:
            if side and isinstance(side, str):
                value, doubt = worked_out(side)
                assert abs(value - line.values[0]) <= doubt + line.tolerance, (where, line.sides)


def varied(page, view):
    """The view's experiments, each of its settings changed, and other data."""
    topic = topic_of(page)
    settings = topic.read(f"view={view.name}")
    yield {}
    yield from (s for e in experiments_of(page) if e.view == view.name for s in e.slides)
    for setting in (*view.sliders, *view.controls):
        values = []
        if isinstance(setting, Range):
            values = [setting.stops[k] for k in (0, len(setting.stops) // 3, -1)]
        elif isinstance(setting, Choice):
            values = resolve(setting.options, settings)
        elif isinstance(setting, Switch):
            values = [not settings[setting]]
        yield from ({setting.name: setting.write(value)} for value in values)
    if source := topic.source_of(settings):
        yield from ({"data": name, "seed": str(k)} for k, name in enumerate(list(source.sets)[:4]))
        yield from ({"data": "penguins"}, {"data": "iris", "features": "all"}, {"ask": "0.4,0.3"})


@pytest.mark.long
@every_derivation
def test_every_equality_holds(page, view, derivation):
    topic, outcomes = topic_of(page), []
    for query in dict.fromkeys(
        links.query({"view": view.name} | own) for own in varied(page, view)
    ):
        try:
            steps = suited(topic, derivation, query)[2]
        except CannotFit:
            steps = []
        for step in steps:
            check(step, query)
        outcomes.append(bool(steps))
    assert outcomes[0]
    assert np.mean(outcomes) > 0.7


@every_derivation
def test_each_step_is_set_and_shows_its_part_of_the_picture(page, view, derivation):
    topic = topic_of(page)
    settings, scene, steps = suited(topic, derivation, f"view={view.name}")
    for number, step in enumerate(steps, 1):
        at = settings.replace(DERIVE, (derivation.name, number))
        shown = picture_json(topic, at, scene)["derivation"]
        markup = shown["text"] + "".join(piece for line in shown["lines"] for piece in line)
        assert not set(markup) & set("$\\*"), step.title
        assert step.marks or step.figure, step.title
        assert len(step.title) <= 26
        assert bool(shown["then"]) == bool(derivation.then)


@pytest.mark.long
@every_derivation
def test_hard_data_get_a_step_or_a_reason(page, view, derivation):
    topic, tables = topic_of(page), hostile_table()
    queries = [drawn(*points) for points in ([], *HARD_DRAWINGS.values())]
    queries += ["ask=1e9,-1e9", "data=file:own.csv&features=all"]
    for query in queries if topic.source and view.uses_source else [""]:
        settings = topic.read(f"view={view.name}&{query}", tables)
        scene, number, titles = first_fit(topic, settings), 0, [""]
        while (number := number + 1) <= len(titles):
            _, shown = with_derivation(
                topic, settings.replace(DERIVE, (derivation.name, number)), scene
            )
            titles = shown["titles"]
            assert shown.get("refusal") or "<img" not in json.dumps([shown["text"], shown["lines"]])


@pytest.mark.parametrize(
    "line",
    [
        equal(("a", 1), ("b", 1.001)),
        equal(("a", [1, 2]), ("b", [1, 3])),
        equal(("a", 1.5), r"\frac{2.00}{1.30}"),
        equal(("a", np.inf), ("b", np.inf)),
        at_most(("a", 2), ("b", 1)),
        "a = b",
    ],
)
def test_a_false_or_unchecked_line_is_caught(line):
    with pytest.raises(AssertionError), np.errstate(invalid="ignore"):
        check(Step("", "", [line]), "")


def with_only(steps):
    svm = topic_of("svm")
    return Topic([replace(svm.views[0], derivations=[Derivation("own", "it", steps)])], svm.source)


def test_a_line_that_does_not_hold_is_never_shown():
    topic = with_only(lambda *_: [Step("", "", [equal(("a", 1), ("b", 2))])])
    settings = topic.read("derive=own")
    assert with_derivation(topic, settings, scene_of(topic, settings))[1]["refusal"] == ROUND_OFF


def test_a_closed_derivation_is_not_worked_out():
    topic = with_only(lambda *_: pytest.fail("It ran."))
    settings = topic.read("")
    assert picture_json(topic, settings, scene_of(topic, settings))["derivation"] is None


def test_the_step_is_in_the_link_follows_the_slider_and_closes_with_its_view():
    session = Session()

    def after(**action):
        return session.answer({"actions": [action]})

    first = after(kind="open", page="svm", link="view=dual&derive=dual.3")
    moved = after(kind="set", changes={"C": "0.1"})
    assert links.parse(moved["status"]["link"])["derive"] == "dual.3"
    assert moved["picture"]["derivation"]["lines"] != first["picture"]["derivation"]["lines"]
    left = after(kind="set", changes={"view": "line"})
    assert "derive" not in left["status"]["link"]
    assert (left["picture"]["derivation"], left["status"]["notices"]) == (None, [])
    for text in ("dual.0", "dual.x", "dual.²", "nothing.1"):
        (notice,) = after(kind="open", page="svm", link=f"view=dual&derive={text}")["status"][
            "notices"
        ]
        assert "was not used" in notice


@pytest.mark.parametrize(
    ("case", "query", "words"),
    [
        ("descent-batch-gradient", "steps=1", "after 1 step:"),
        ("regression-fit-normal", "degree=0", "1 linear equation in"),
        ("svm-kernels-kernel", "kernel=poly&degree=1", "up to 1 input of"),
    ],
)
def test_one_of_a_thing_is_singular(case, query, words):
    page, view, derivation = CASES[case]
    steps = suited(topic_of(page), derivation, f"view={view.name}&{query}")[2]
    assert any(words in step.text for step in steps)
