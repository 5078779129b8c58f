"""The main slider and the panel of settings."""

import pytest
from playwright.sync_api import expect

from tests.browser.app import numbers_of

COUNT_REQUESTS = """() => {
  const send = WebSocket.prototype.send;
  window.requests = 0;
  WebSocket.prototype.send = function (data) {
    window.requests += typeof data === "string" && data.includes('"preview":{');
    send.call(this, data);
  };
}"""


def test_the_picture_follows_the_main_slider_and_the_link_waits_for_its_release(tab):
    formula, mouse = tab.go("/svm").text("formula"), tab.page.mouse
    track = tab.part(".slider input").bounding_box()
    level = track["y"] + track["height"] / 2
    mouse.move(track["x"] + track["width"] / 2, level)
    mouse.down()
    mouse.move(track["x"], level, steps=6)
    expect(tab.part(".numbers dd")).to_have_text(list(numbers_of("svm", "C=0.01").values()))
    assert (tab.text("formula") != formula, tab.link) == (True, "/svm")
    mouse.up()
    assert tab.settle().link == "/svm?C=0.01"


def test_the_picture_follows_a_settings_slider_and_the_link_waits_for_its_release(tab):
    slide = tab.go("/svm").take_slider("noise")
    for noise in (0.5, 1):
        slide(noise)
        due = numbers_of("svm", f"noise={noise}")
        expect(tab.part(".numbers dd")).to_have_text(list(due.values()))
        assert tab.link == "/svm"
    tab.page.mouse.up()
    assert (tab.settle().numbers, tab.link) == (due, "/svm?noise=1")


def test_two_settings_moved_by_keys_in_quick_succession_both_count(tab):
    tab.go("/svm").setting("noise").press("End")
    tab.setting("n").press("Home")
    assert tab.settle().query.keys() == {"n", "noise"}


def test_a_value_between_a_sliders_stops_is_not_moved_to_one(tab):
    assert tab.go("/svm?view=line&qy=0.83953").choose("data", "rings").query["qy"] == "0.83953"


def test_rounds_are_played_without_a_request_for_each(tab):
    tab.go("/adaboost").page.evaluate(COUNT_REQUESTS)
    slider = tab.part(".slider input")
    slider.press("Home")
    tab.settle().press("Play fast").button("Play").click()
    tab.wait_for("document.querySelector('.slider input').valueAsNumber > 30")
    assert tab.page.evaluate("requests") < 5
    tab.key("ArrowLeft").press("Play fast")
    assert tab.numbers == numbers_of("adaboost", tab.link.partition("?")[2])


def test_more_depth_after_the_last_split_gives_a_deeper_tree(tab):
    slider = tab.go("/trees").part(".slider input")
    slider.press("Home")
    tab.settle()
    slider.press("End")
    before = tab.settle().text("readout")
    tab.setting("depth").press("ArrowRight")
    assert tab.settle().text("readout") != before
    assert slider.input_value() == slider.get_attribute("max")


@pytest.mark.parametrize(("typed", "cut"), [("4500,5", "4500.5"), ("", None)])
def test_a_cut_is_typed_with_either_decimal_mark_or_cleared(tab, typed, cut):
    box = tab.go("/trees?data=penguins&target=body_mass&cut=4000").setting("cut")
    assert box.input_value() == "4000"
    box.fill(typed)
    assert tab.key("Enter").query.get("cut") == cut


def test_a_refused_value_is_named_and_put_back(tab):
    tab.go("/svm?seed=3").setting("seed").fill("-1")
    assert "seed=-1" in tab.key("Enter").text("notices")
    assert (tab.setting("seed").input_value(), tab.link) == ("3", "/svm?seed=3")


def test_a_new_sample_sets_a_drawing_aside_and_undo_brings_it_back(tab):
    points = tab.go("/svm").click((-2, 1.5)).points
    assert len(tab.press("New sample").points) == len(points) - 1
    assert tab.press("Undo").points == points
