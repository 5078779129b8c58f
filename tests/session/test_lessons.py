"""Giving a lesson: its slides, its detours, and a server that starts anew."""

import pytest

from explorer.core import links
from explorer.lessons.library import BUILT_IN, find_lesson
from explorer.topics import topic_of
from tests.session.support import Client

IN_LESSON = "lesson=svm&step=2&beat=1&present=true"


def own_lesson(question):
    step = {"title": "T", "page": "svm", "question": question, "answer": "A", "change": "C=10"}
    return {"name": "own-1", "content": {"format": 1, "title": "Mine", "step": [step, step]}}


@pytest.mark.long
@pytest.mark.parametrize("name", BUILT_IN)
def test_a_clicker_goes_through_every_slide_of_a_lesson(name):
    lesson = find_lesson(name)
    client = Client(lesson.steps[0].page, f"lesson={name}")
    for number, step in enumerate(lesson.steps, 1):
        for index, slide in enumerate(step.slides):
            position, topic = client.status["position"], topic_of(step.page)
            assert (client.status["page"], client.status["notices"]) == (step.page, [])
            assert (position["step"], position["slide"], client.seen["picture"]["onSlide"]) == (
                number,
                index,
                True,
            )
            assert bool(position["answer"]) == (index == len(step.slides) - 1)
            meant = links.write(topic.settings, topic.read(links.query(slide)))
            assert client.status["pictureLink"] == links.query(meant)
            client.act("next")


DETOURS = {
    "a set": lambda client: client.set(data="rings"),
    "a Try button": lambda client: client.act("try", name=client.status["tries"][0]["name"]),
    "the menu": lambda client: client.act("visit", page="trees"),
    "Your data": lambda client: client.act("visit", page="data").act("visit", page="bayes"),
}


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("detour", DETOURS)
def test_after_a_detour_one_key_is_back_on_the_step(detour, restart):
    client = Client("svm", IN_LESSON)
    before = client.status
    DETOURS[detour](client)
    assert client.status["link"] != before["link"]
    assert client.status["present"]
    away = client.status
    client = client.restarted() if restart else client
    assert client.status["link"] == away["link"]
    assert client.status["position"] == away["position"]
    after = client.act("return").status
    assert [after[key] for key in ("page", "link", "position")] == [
        before[key] for key in ("page", "link", "position")
    ]


def test_going_on_from_an_experiment_that_interrupted_a_lesson_leads_back_to_it():
    client = DETOURS["a Try button"](Client("svm", IN_LESSON))
    for _ in range(client.status["position"]["slides"]):
        client.act("next")
    assert links.parse(IN_LESSON).items() <= client.link.items()


def test_pasted_text_gives_way_to_the_lessons_own_picture():
    client = Client("probability", "lesson=introduction&step=1")
    before = client.seen["picture"]
    client.set(text="to be or not to be")
    assert (client.seen["picture"]["onSlide"], client.controls["text"]["value"]) == (
        False,
        "true",
    )
    client.act("return")
    assert client.seen["picture"] == before


def test_a_reworded_lesson_keeps_its_position_and_shows_the_new_words():
    client = Client("svm", "lesson=own-1&step=2", lesson=own_lesson("Old"))
    client.ask(lesson=own_lesson("New"), actions=[{"kind": "next"}])
    position = client.status["position"]
    assert (position["question"], position["step"], position["slide"]) == ("New", 2, 1)


def test_a_lesson_of_ones_own_with_a_mistake_names_it():
    client = Client("svm", "lesson=own-1", lesson=own_lesson(""))
    assert "“question” is missing" in client.status["notices"][0]
