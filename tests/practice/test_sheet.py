"""`ml-explorer practice`: what its two files hold, and what it will not overwrite."""

import json
import re

import pytest

from explorer import cli
from explorer.topics.practice.catalogue import kinds_by_page
from tests.hosts.support import refusal
from tests.lessons.support import part_of
from tests.topics.support import scene


def problems_in(file):
    return part_of(file.read_text("utf-8"), "sheet")["problems"]


@pytest.mark.long
@pytest.mark.parametrize("page", kinds_by_page())
def test_the_key_has_the_problems_of_the_seeds_links_and_the_sheet_has_no_answer(page, tmp_path):
    cli.main(["practice", page, "--seed", "7", "-o", str(tmp_path / "week.html")])
    sheet, key = (problems_in(tmp_path / name) for name in ("week.html", "week-key.html"))
    for kind, asked, solved in zip(kinds_by_page()[page], sheet, key, strict=True):
        live = scene("practice", f"problem={kind.name}&seed=7").practice["problem"]
        assert solved["steps"] == json.loads(json.dumps(live["steps"]))
        assert (asked["statement"], asked["table"]) == (live["statement"], live["table"])
        assert [s["question"] for s in asked["steps"]] == [s["question"] for s in live["steps"]]
    answers = r'"(?:value|right|follows|mistakes|hint|working|solution|live)":'
    assert re.search(answers, json.dumps(key))
    assert not re.search(answers, json.dumps(sheet))


def test_a_wrong_page_seed_or_folder_is_named_and_nothing_is_written(tmp_path):
    output = ("-o", tmp_path / "a.html")
    assert re.search("“home”. These pages have some: .*svm", refusal("practice", "home", *output))
    for seed in (-1, 10**6):
        assert "between 0 and 999999" in refusal("practice", "svm", "--seed", seed, *output)
    assert "folder that exists" in refusal("practice", "svm", "-o", tmp_path / "no" / "a.html")
    assert "folder that exists" in refusal("practice", "svm", "-o", tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_only_a_web_page_and_an_earlier_key_are_replaced(tmp_path):
    own = [tmp_path / name for name in ("marks.csv", "marks.html", "quiz-key.html")]
    for file in own:
        file.write_text("mine")
    assert "no web page" in refusal("practice", "svm", "-o", own[0])
    assert "one of the inputs" in refusal("--data", own[1], "practice", "svm", "-o", own[1])
    assert "no earlier key" in refusal("practice", "svm", "-o", tmp_path / "quiz.html")
    assert {file: file.read_text() for file in tmp_path.iterdir()} == dict.fromkeys(own, "mine")

    keys = []
    for seed in "12":
        cli.main(["practice", "/svm", "--seed", seed, "-o", str(tmp_path / "week.html")])
        keys.append(problems_in(tmp_path / "week-key.html"))
    assert keys[0] != keys[1]
