"""Steps that ask for a choice, for one of the picture's numbers, or for a problem's steps."""

import re

import pytest

from explorer.hosts.handout.page import Handout
from explorer.lessons.reader import lesson_from, read_lesson
from explorer.lessons.writer import lesson_data, lesson_toml
from tests.session.support import Client, lesson, playing
from tests.topics.support import scene

CHOICE = {"choices": ["Up", r"$\theta$", "<b>"], "correct": "<b>"}
NUMBER = {"number": "test_error", "within": 0.02}


def shown(client):
    return {number["key"]: number["text"] for number in client.seen["picture"]["numbers"]}


@pytest.mark.parametrize("keys", [CHOICE, NUMBER])
def test_what_a_step_asks_for_is_saved_and_read_back(keys):
    read = lesson_from(lesson("svm", **keys))
    assert lesson_data(read) == lesson("svm", **keys)
    assert read_lesson(lesson_toml(read).encode()) == read


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"choices": ["a", "b"]}, "“correct” must be one of the choices: “a”, “b”"),
        ({"choices": ["a", "b"], "correct": "A"}, "“correct” must be one of"),
        ({"choices": ["a", "b"], "correct": 1}, "“correct” must be text"),
        ({"choices": [1, 2], "correct": "1"}, "“choices” must be text"),
        ({"correct": "a"}, "“choices” needs two or more"),
        *[
            ({"choices": c, "correct": "a"}, "all different")
            for c in (["a"], ["a", "a "], ["a", ""])
        ],
        ({"choices": list("abcdefg"), "correct": "a"}, "at most 6"),
        (CHOICE | NUMBER, "not for both"),
        ({"within": 1}, "“within” needs a “number”"),
        *[(NUMBER | {"within": w}, "at least 0") for w in (-1, "5%", True, float("nan"), 10**400)],
    ],
)
def test_a_mistake_in_what_is_asked_is_named(keys, cause):
    with pytest.raises(ValueError, match=rf"^Step 1\b.*{re.escape(cause)}"):
        lesson_from(lesson("svm", **keys))


def test_choices_are_lesson_text():
    asks = playing("svm", **CHOICE).seen["status"]["position"]["asks"]
    assert asks["choices"][1].startswith("<math")
    assert asks["choices"][asks["correct"]] == "&lt;b&gt;"


def test_a_number_is_hidden_until_the_answer_which_brings_its_value():
    client = playing("svm", start="C=1", **NUMBER)
    assert (shown(client)["test_error"], client.seen["picture"]["asked"]) == ("?", None)
    asked = client.act("next").finish().seen["picture"]["asked"]
    assert asked["value"] == scene("svm", "C=1")["test_error"]
    assert asked["text"] == shown(client)["test_error"]


def test_a_number_to_predict_stands_until_the_picture_is_the_answers():
    client = playing("svm", start="noise=1", steps=["noise=0.2"], **NUMBER)
    assert shown(client) == shown(Client("svm", "noise=1").finish())
    assert shown(client.act("next").finish())["test_error"] == "?"
    asked = client.act("next").finish().seen["picture"]["asked"]
    assert asked["value"] == scene("svm", "noise=0.2")["test_error"]


def test_a_misspelt_number_is_named_on_the_stage_and_refused_in_a_handout():
    cause = "no number “eror” to ask for. This picture has: .*test_error"
    warning = playing("svm", number="eror").act("next").finish().seen["picture"]["warning"]
    assert re.search(cause, warning)
    with pytest.raises(ValueError, match=f"^Step 1.*{cause}"):
        list(Handout(lesson_from(lesson("svm", number="eror")), {}).work())


def test_the_editor_is_told_a_pictures_numbers_or_why_it_has_none():
    def result(page, link):
        return Client("svm").act("lesson", task="numbers", page=page, link=link).seen["results"][0]

    while not (numbers := result("svm", "C=1")["numbers"]):
        pass
    assert numbers == [[stat.key, stat.label] for stat in scene("svm", "C=1").numbers]
    assert "marks.csv" in result("svm", "data=file:marks.csv")["error"]
    assert "no numbers" in result("practice", "")["error"]
