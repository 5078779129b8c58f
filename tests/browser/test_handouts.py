"""Handouts, opened from a file with the network cut off."""

import re

import pytest

from explorer.core import links
from explorer.core.picture import scene_of
from explorer.hosts.handout.page import write_handout
from explorer.lessons.library import find_lesson
from explorer.session.state import Visit
from explorer.topics import topic_of


@pytest.fixture
def open_handout(new_visitor, tmp_path):
    file, requests = tmp_path / "handout.html", []

    def opened(name, **options):
        write_handout(name, file, lambda *_: None)
        assert file.stat().st_size < 15_000_000
        reader = new_visitor(file.as_uri(), offline=True, **options)
        reader.page.on("request", lambda request: requests.append(request.url))
        reader.page.goto(reader.url)
        return at_rest(reader)

    yield opened
    fetched = {url.partition("#")[0] for url in requests if not url.startswith(("data:", "blob:"))}
    assert fetched == {file.as_uri()}


def at_rest(reader):
    reader.page.wait_for_function("() => window.stage?.settled")
    return reader


def turn(reader, key):
    reader.page.keyboard.press(key)
    reader.page.wait_for_function("() => !stage.channel.busy && stage.slider.held === null")
    return reader


def numbers_in_the_app(page, texts, changes=None, *, covered=False):
    visit = Visit()
    visit.open(page, texts)
    visit.act({"kind": "set", "changes": changes or {}})
    stats = scene_of(visit.topic, visit.settings).numbers
    return {s.label: "?" if covered and s.spoiler else s.show(s.value) for s in stats}


@pytest.mark.parametrize("name", ["introduction", "generative-discriminative"])
def test_a_lectures_handout_has_the_apps_numbers_at_every_press(open_handout, name):
    reader, slid = open_handout(name), 0
    for number, step in enumerate(find_lesson(name).steps, 1):
        for beat, texts in enumerate(step.beats):
            assert reader.page.url.endswith(f"#step={number}&beat={beat}")
            due = numbers_in_the_app(step.page, texts, covered=step.ahead[beat])
            assert reader.numbers == due, step.title
            revealed = beat == len(step.beats) - 1
            assert reader.page.locator(".stage .said").count() == revealed
            if revealed and reader.page.locator(".stage .slider").is_visible():
                at_start = reader.page.evaluate("stage.slider.index === 0")
                turn(reader, "ArrowRight" if at_start else "ArrowLeft")
                changes = reader.page.evaluate("stage.slider.action.changes")
                assert reader.numbers == numbers_in_the_app(step.page, texts, changes), step.title
                slid += 1
            turn(reader, "PageDown")
    assert slid


def test_a_handout_plays_comes_back_and_keeps_its_place(open_handout, visitor):
    steps = find_lesson("adaboost").steps
    reader = open_handout("adaboost")
    first = reader.numbers
    assert first == visitor.open(f"/adaboost?{links.query(steps[0].beats[0])}").numbers
    topic = topic_of("adaboost")
    assert topic.view(topic.read(steps[0].start)).played

    for name in ("Play fast", "Play"):
        reader.page.get_by_role("button", name=name, exact=True).click()
    reader.page.wait_for_function("() => stage.slider.index === stage.slider.last")
    changes = at_rest(reader).page.evaluate("stage.slider.action.changes")
    assert reader.numbers == numbers_in_the_app("adaboost", steps[0].beats[0], changes) != first
    assert turn(reader, "b").numbers == first

    reader.page.get_by_label("Step", exact=True).select_option(index=1)
    second = at_rest(reader).numbers
    reader.page.reload()
    assert at_rest(reader).numbers == second
    assert turn(reader, "PageUp").text("count") == f"1 / {len(steps)}"
    assert not reader.page.locator(".stage :is(.tools, .leave):visible").count()


def test_a_printed_handout_has_a_sheet_for_each_step_with_its_words_and_pictures(open_handout):
    steps = find_lesson("svm").steps
    page = open_handout("svm").page
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == len(steps)
    for step, sheet in zip(steps, page.locator(".paper article").all(), strict=True):
        assert step.title in sheet.locator("h2").text_content()
        assert sheet.locator(".question").text_content() != sheet.locator(".reveal").text_content()
        first, last = step.beats[0], step.beats[-1]
        stills = sheet.locator(".stage").all()
        for still, texts in zip(stills, [first] if first == last else [first, last], strict=True):
            assert still.locator(".main .scatterlayer path").count() > 0
            numbers = numbers_in_the_app(step.page, texts)
            assert still.locator(".numbers dd").all_text_contents() == list(numbers.values())


def test_a_handout_follows_its_address(open_handout):
    page = open_handout("svm").page
    page.evaluate("location.hash = '#step=3&beat=0'")
    page.wait_for_function("() => stage.frame.place.step === 3")
    assert page.get_by_label("Step", exact=True).input_value().startswith("3. ")


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_no_serious_fault_in_a_handout(open_handout, theme):
    reader = open_handout("svm", theme=theme)
    assert reader.page.locator(".stage:visible").get_attribute("data-theme") == theme
    assert reader.access_faults("html") == []
    assert turn(reader, "PageDown").access_faults("html") == []
