"""Giving a lecture with a clicker."""

import pytest

from explorer.core import links
from explorer.lessons.library import find_lesson
from tests.topics.support import queries

PLACE = "[stage.frame.place.step, stage.frame.place.beat, stage.frame.place.onPath]"


def beats(name):
    steps = enumerate(find_lesson(name).steps, 1)
    return [
        [step, beat, True] for step, experiment in steps for beat in range(len(experiment.beats))
    ]


@pytest.mark.parametrize("name", ["introduction", "generative-discriminative"])
def test_a_lecture_goes_by_on_pagedown_and_comes_back_on_pageup(new_visitor, name):
    visitor = new_visitor(size=(1920, 1080)).open(f"/?lesson={name}&present=true")
    page, places, faults = visitor.page, beats(name), {}
    for place in places:
        assert page.evaluate(PLACE) == place
        size, text = visitor.smallest_text()
        if found := visitor.layout_faults() + ([f"small: {text}"] if size < 20 else []):
            faults[visitor.link] = found
        visitor.key("PageDown")
    assert not faults, "\n".join(map(str, faults.items()))

    # Back in bursts, faster than any page can load: no press is lost or counts twice.
    for index in range(len(places) - 8, -1, -7):
        for _ in range(7):
            page.keyboard.press("PageUp")
        assert visitor.settle().page.evaluate(PLACE) == places[index]
        assert links.parse(visitor.link.partition("?")[2])["step"] == str(places[index][0])


def test_the_answer_waits_for_the_next_press_whatever_has_the_focus(visitor):
    visitor.open("/svm").press("Widest margin")
    assert visitor.page.locator(".stage .asked").is_visible()
    before = visitor.numbers
    slider = visitor.page.get_by_role("group", name="Noise", exact=True).get_by_role("slider")
    slider.press("PageDown")
    assert visitor.settle().page.locator(".stage .said").is_visible()
    assert visitor.numbers != before
    assert "noise" not in visitor.link


def test_the_curve_ahead_is_covered_until_the_answer(visitor):
    veil = visitor.open("/regression?try=least-cost").page.locator(".side .veil rect")
    first = veil.bounding_box()["width"]
    assert first > 0.7 * visitor.page.locator(".side .surface").bounding_box()["width"]
    visitor.press("Next")
    assert veil.bounding_box()["width"] < first
    for _ in queries("regression/least-cost")[2:]:
        visitor.key("PageDown")
    assert visitor.page.locator(".stage .said").count()
    assert not veil.count()


@pytest.mark.parametrize(
    ("link", "covered"),
    [
        ("/regression?try=ridge", {"side": "right"}),  # from ln λ = −∞, which is off the axis
        ("/svm?try=one-outlier", {"side": "left"}),
        ("/trees?try=weakest-link", {"side": "left"}),  # more pruning leaves fewer leaves
        ("/regularization?try=selection", {"main": "right"}),
        ("/bayes?try=rare-class", {}),  # the mark stands at x = ½, and the prior is ½ too
    ],
)
def test_only_a_curve_along_the_main_slider_is_covered(visitor, link, covered):
    page, found = visitor.open(link).page, {}
    for plot in ("main", "side"):
        if page.locator(f".{plot} .veil rect").count():
            veil, whole = (
                page.locator(f".{plot} {part}").bounding_box()
                for part in (".veil rect", ".surface")
            )
            room = whole["x"] + whole["width"] - veil["x"] - veil["width"]
            found[plot] = "right" if room < 18 else "left"
    assert found == covered


def test_a_presenter_leaves_the_path_and_comes_back(visitor):
    link = visitor.open("/svm?lesson=svm&step=2&beat=1").link
    keyboard, points = visitor.page.keyboard, visitor.points
    assert visitor.key("p").click((-2, 1.5)).points == points  # editing is off until chosen
    keyboard.press("?")
    assert "PageDown" in visitor.page.get_by_role("dialog").inner_text()
    keyboard.press("Escape")
    keyboard.press("s")
    visitor.choose("Set", "Spirals")
    sidebar = visitor.page.get_by_test_id("stSidebar").bounding_box()
    assert visitor.page.locator(".stage").bounding_box()["x"] >= sidebar["x"] + sidebar["width"]
    assert not visitor.page.locator(".stage .said").count()
    visitor.page.locator(".stage .return").click()
    assert visitor.settle().points == points
    assert set(link.partition("?")[2].split("&")) < set(visitor.link.partition("?")[2].split("&"))
    assert visitor.page.locator(".stage .said").is_visible()


def test_a_number_or_path_that_tells_the_answer_waits_for_it(visitor):
    assert visitor.open("/regularization?try=cross-validation").numbers["Best ln λ"] == "?"
    assert visitor.press("Reveal").numbers["Best ln λ"] == "1"
    assert "Path" not in visitor.open("/regularization?try=diamond").text("main .legend")
    assert "Path" in visitor.press("Next").press("Reveal").text("main .legend")


def test_back_and_forward_cross_from_page_to_page_in_one_press(visitor):
    steps = find_lesson("introduction").steps
    last = max(k for k, step in enumerate(steps) if step.page == "svm")
    before = visitor.open(f"/svm?lesson=introduction&step={last + 1}&beat=0").link
    while visitor.link.startswith("/svm"):
        before = visitor.link
        visitor.key("PageDown")
    after = visitor.link
    for go, link in ((visitor.page.go_back, before), (visitor.page.go_forward, after)):
        with visitor.changing():
            go()
        assert (visitor.link, visitor.text("notices")) == (link, "")


def test_a_lit_leaf_does_not_outlive_its_picture(visitor):
    page = visitor.open("/trees?lesson=trees&step=1&beat=1").page
    page.mouse.move(*visitor.screen(0, 1.5))
    assert page.locator(".main .lit").count()
    while visitor.page.evaluate("stage.frame.view") == "grow":
        visitor.key("PageDown")
    assert not page.locator(".lit").count()


def test_the_clicker_does_not_go_on_behind_a_dialog(visitor):
    link = visitor.open("/regression?try=zero-error").link
    dialog = visitor.page.get_by_role("dialog")
    visitor.press("Share").press("Link as a QR code")
    assert (visitor.key("PageDown").link, dialog.count()) == (link, 0)
    visitor.press("Share").press("Add to lesson")
    assert (visitor.key("PageDown").link, dialog.count()) == (link, 1)
