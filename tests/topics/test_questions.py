"""Over every experiment: a question does not show its answer, and words fit their picture."""

import html
import re
from functools import cache

import numpy as np
import pytest

from explorer.core import links
from explorer.core.picture import picture_json, scene_of
from explorer.core.slide import concealed, masked, names_in
from explorer.lessons.reader import experiments_of
from explorer.session.panes import panes_of
from explorer.topics import PAGES, topic_of
from tests.topics.support import figures

EVERY = {f"{page}/{each.name}": each for page in PAGES for each in experiments_of(page)}
GESTURE = re.compile(r"\b(drag|click|tap|erase)\b", re.IGNORECASE)
NUMERAL = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?%?")
ADVICE = "Name it under `hide` in the experiment, unless the question does not ask for it."
NOT_ASKED = {  # results that lie on another line by chance, or that the question does not ask for
    "compare/no-threshold-helps": {"true_positive_rate", "false_positive_rate"},
    "generative/irises": {"generative_error"},
    "generative/right-model": {"best_error"},
    "naive-bayes/more-features": {"best_error"},
    "pca/turn-the-line": {"variance", "error"},  # each is the other, a quarter turn away
    "trees/pessimistic": {"test_error"},  # CART's, as the mark to reach
}

pytestmark = [pytest.mark.long, pytest.mark.parametrize("name", EVERY)]


@cache
def slides(name):
    """The settings, the slide and the whole scene of each picture."""
    step, topic = EVERY[name], topic_of(EVERY[name].page)
    every = [topic.read(links.query(params)) for params in step.slides]
    return [(own, step.slide_for(k, own), scene_of(topic, own)) for k, own in enumerate(every)]


def traces_of(scene):
    return [trace for figure in figures(scene) for trace in figure.traces]


def cells(name, settings, slide):
    blocks = panes_of(PAGES[EVERY[name].page], settings, slide)["Details"]
    tables = [getattr(block, "columns", {}) for block in blocks(PAGES[EVERY[name].page], settings)]
    return [cell for table in tables for column in table.values() for cell in column]


def written(name, settings, slide, scene):
    """All the text that the stage is sent with a picture."""
    picture = picture_json(topic_of(EVERY[name].page), settings, scene, slide)
    plots = [plot for plot in (picture["main"], picture["side"]) if plot]
    texts = [
        *(text for plot in plots for trace in plot["data"] for text in trace.get("text", ())),
        *picture["descriptions"],
        *(picture[part] for part in ("formula", "caption", "notes", "answer", "derivation")),
    ]
    return html.unescape(re.sub(r"<[^>]*>", " ", " ".join(map(str, texts))))


def test_no_number_that_the_answer_tells_is_written_before_it(name):
    step = EVERY[name]
    told = set(NUMERAL.findall(step.answer)) - set(NUMERAL.findall(step.question))
    *questions, (_, _, last) = slides(name)
    results = {
        stat.show(stat.value)
        for stat in last.numbers
        if round(stat.value, 9) % 1 and any(masked(text, [stat.value]) != text for text in told)
    }
    for question in questions:
        assert not results & set(NUMERAL.findall(written(name, *question))), ADVICE


def test_no_result_of_the_last_picture_is_drawn_or_listed_before_it(name):
    *questions, (_, _, last) = slides(name)
    for settings, slide, scene in questions:
        seen = concealed(scene, slide)
        present = [stat.value for stat in seen.numbers]
        numbers = [cell for cell in cells(name, settings, slide) if isinstance(cell, float)]
        shown = np.hstack([numbers, *(trace[axis] for trace in traces_of(seen) for axis in "xy")])
        early = {
            stat.key
            for stat in last.numbers
            if round(stat.value, 3) != stat.value and not np.isclose(present, stat.value).any()
            if np.isclose(shown, stat.value, rtol=1e-9, atol=0).any()
        }
        assert early <= NOT_ASKED.get(name, set()), ADVICE


def test_what_is_hidden_is_there_to_hide_and_comes_with_the_answer(name):
    (_, _, first), *_, (_, slide, last) = slides(name)
    assert set(EVERY[name].hide) <= names_in(first)
    assert concealed(last, slide) is last


def test_the_words_go_when_the_picture_is_another(name):
    step, topic = EVERY[name], topic_of(EVERY[name].page)
    for k, (settings, slide, _) in enumerate(slides(name)):
        assert slide
        moved = {"ask": "0.123,4.56"} if "ask" in step.slides[k] else {}
        if slider := topic.view(settings).slider(settings):
            stop = next(stop for stop in slider.stops if stop != settings[slider])
            moved[slider.name] = slider.write(stop)
        for key, text in moved.items():
            other, _ = links.read(topic.settings, step.slides[k] | {key: text}, {})
            assert bool(step.slide_for(k, other)) == (key in step.free), key


def test_only_a_hint_asks_for_a_gesture(name):
    """A handout has the words and the captions, but nothing to drag."""
    step = EVERY[name]
    captions = [f"{scene.caption} {scene.comparison}" for _, _, scene in slides(name)]
    assert not GESTURE.findall(" ".join([step.question, step.answer, *captions]))
