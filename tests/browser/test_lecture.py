"""Giving a lecture with a clicker."""

import pytest
from playwright.sync_api import expect

STEP = "/svm?lesson=svm&step=2&beat=1"
PRESENTED = f"{STEP}&present=true"


def position(visitor):
    query = visitor.query
    return visitor.link.partition("?")[0], query["step"], query.get("beat")


def test_a_lecture_crosses_pages_on_pagedown_and_comes_back_in_one_burst(tab):
    seen = [position(tab.go("/probability?lesson=introduction&step=2&present=true"))]
    while seen[-1][0] != "/network":
        seen.append(position(tab.key("PageDown")))
        assert tab.layout_faults() == []
    assert {path for path, _, _ in seen} == {"/probability", "/", "/network"}
    assert len(set(seen)) == len(seen)
    assert position(tab.travel(-1)) == seen[-2]
    assert position(tab.travel(1)) == seen[-1]
    for _ in seen[1:]:
        tab.page.keyboard.press("PageUp")
    assert position(tab.settle()) == seen[0]


def type_a_seed(tab):
    tab.setting("seed").fill("7")
    tab.key("Enter")


DETOURS = {
    "a data set": lambda tab: tab.choose("data", "spirals"),
    "a seed": type_a_seed,
    "a Try button": lambda tab: tab.part(".tries button").first.click(),
    "the menu": lambda tab: tab.menu("Trees"),
}


@pytest.mark.parametrize("detour", DETOURS)
def test_b_comes_back_from_a_detour(tab, detour):
    before = tab.go(STEP).key("p").picture, tab.text("revealed")
    DETOURS[detour](tab.key("s"))
    assert tab.settle().picture != before[0]
    assert not tab.part(".revealed").count()
    assert (tab.key("b").picture, tab.text("revealed")) == before
    assert (position(tab), tab.query["present"]) == (("/svm", "2", "1"), "true")


def test_b_comes_back_from_a_seed_that_is_still_being_typed(tab):
    before = tab.go(PRESENTED).picture
    tab.key("s").setting("seed").fill("7")
    assert tab.key("b").picture == before
    assert tab.setting("seed").input_value() == "0"


def test_share_warns_of_pasted_text_and_b_comes_back_from_it(tab):
    tab.go("/probability?lesson=introduction&step=1&beat=1&present=true")
    before = tab.numbers, tab.text("caption")
    tab.key("s").setting("text").fill("the cat sat on the mat and the dog sat on the cat")
    assert tab.press("Use this text").numbers != before[0]
    dialog = tab.page.get_by_role("dialog")
    for item, close in (("Link as a QR code", "Close"), ("Add to lesson", "Cancel")):
        tab.press("Share").press(item)
        expect(dialog).to_contain_text("not hold your pasted text")
        dialog.get_by_role("button", name=close).click()
    tab.key("b").key("s")
    assert (tab.numbers, tab.text("caption")) == before


def test_while_presenting_editing_is_off_and_escape_closes_the_keys_before_it_stops(tab):
    points = tab.go(PRESENTED).points
    assert tab.click((-2, 1.5)).points == points
    assert "PageDown" in tab.key("?").page.get_by_role("dialog").inner_text()
    assert "present" in tab.key("Escape").query
    assert "present" not in tab.key("Escape").query


def test_the_answer_waits_for_the_next_press_whatever_has_the_focus(tab):
    before = tab.go("/svm?try=widest-margin").numbers
    assert tab.part(".question").is_visible()
    tab.setting("noise").press("PageDown")
    assert tab.settle().part(".revealed").is_visible()
    assert tab.numbers != before
    assert "noise" not in tab.query


def test_a_double_click_on_reveal_stops_at_the_answer(tab):
    tab.go("/svm?lesson=svm&step=2").button("Reveal").dblclick(delay=60)
    assert position(tab.settle()) == ("/svm", "2", "1")


def test_reveal_keeps_the_focus_through_a_detour_by_the_arrow_keys(tab):
    tab.go("/svm?lesson=svm&step=2").button("Reveal").focus()
    before = tab.text("readout")
    assert tab.key("ArrowRight").text("readout") != before
    assert tab.part(":focus").inner_text().startswith("Back to")
    assert tab.key("Enter").text("readout") == before
    assert tab.key("Enter").part(".revealed").is_visible()


def test_a_number_or_path_that_tells_the_answer_waits_for_it(tab):
    assert "?" in tab.go("/regularization?try=cross-validation").numbers.values()
    assert "?" not in tab.press("Reveal").numbers.values()
    legend = tab.go("/regularization?try=diamond").part(".main .legend span")
    before = legend.count()
    tab.press("Next").press("Reveal")
    assert legend.count() == before + 1


def test_the_clicker_does_not_go_on_behind_a_dialog(tab):
    link = tab.go("/regression?try=zero-error").link
    dialog = tab.page.get_by_role("dialog")
    tab.press("Share").press("Link as a QR code")
    expect(tab.page.get_by_role("img", name="The link as a QR code")).to_be_visible()
    assert (tab.key("PageDown").link, dialog.count()) == (link, 0)
    tab.press("Share").press("Add to lesson")
    assert (tab.key("PageDown").link, dialog.count()) == (link, 1)
