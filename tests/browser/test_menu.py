"""The menu, and going from page to page."""

import pytest
from playwright.sync_api import expect

from tests.browser.uploads import SMALL, go_to_your_data, take_to, upload


def test_the_menu_is_in_the_lectures_order_and_a_card_opens_its_page(visitor):
    visitor.open("/")
    entries = (
        visitor.page.locator("[data-testid=stTopNavLink], [data-testid=stTopNavSection]")
        .filter(visible=True)
        .all()
    )
    order = [
        entry.inner_text().split("\n")[0]
        for entry in sorted(entries, key=lambda entry: entry.bounding_box()["x"])
    ]
    assert order == ["ML Explorer", "Regression", "Bayes", "Trees", "SVM", "AdaBoost", "More"]
    visitor.page.locator(".card", has_text="AdaBoost").click()
    assert visitor.settle().link == "/adaboost"


def test_the_menu_of_the_present_page_is_marked(visitor):
    menus = visitor.open("/network").page.get_by_test_id("stTopNavSection").filter(visible=True)
    bold = "menu => getComputedStyle(menu).fontWeight === '600'"
    marked = [menu.inner_text().split("\n")[0] for menu in menus.all() if menu.evaluate(bold)]
    assert marked == ["Bayes"]


def test_a_page_with_no_controls_shows_no_empty_sidebar_left_from_the_last(new_visitor):
    visitor = new_visitor(size=(1280, 720)).open("/svm")
    sidebar = visitor.page.get_by_test_id("stSidebar")
    assert sidebar.is_visible()
    go_to_your_data(visitor)
    visitor.page.get_by_role("tab", name="Paste cells").wait_for()
    visitor.page.locator("[data-test-script-state=notRunning]").wait_for()
    expect(sidebar).to_be_hidden()


@pytest.mark.parametrize("link", ["/svm", "/svm?data=moons&kernel=rbf", "/adaboost?data=penguins"])
def test_a_change_of_page_by_the_menu_is_one_step_in_the_history(visitor, link):
    page = visitor.open(link).page
    seen = [(visitor.link, visitor.numbers)]
    for step in (
        page.get_by_role("link", name="Trees").first.click,
        page.get_by_role("button", name="Depth", exact=True).click,
    ):
        with visitor.changing():
            step()
        seen.append((visitor.link, visitor.numbers))
    assert ("?" in seen[1][0]) == ("?" in link), "the data came along"
    for go, due in ((page.go_back, seen[-2::-1]), (page.go_forward, seen[1:])):
        for picture in due:
            with visitor.changing():
                go()
            assert (visitor.link, visitor.numbers) == picture


@pytest.mark.parametrize("by_way_of", ["your data", "another page"])
def test_back_to_a_bare_link_shows_its_own_data_and_not_what_was_chosen_since(visitor, by_way_of):
    page = visitor.open("/svm").page
    first = (visitor.link, visitor.numbers)
    if by_way_of == "your data":
        go_to_your_data(visitor)
        upload(visitor, "small.csv", SMALL.encode())
        take_to(visitor, "Trees")
    else:
        with visitor.changing():
            page.get_by_role("link", name="Trees").first.click()
        visitor.choose("Set", "Spirals")
    last = (visitor.link, visitor.numbers)
    for entries, picture in ((-2, first), (2, last)):
        with visitor.changing():
            page.evaluate("entries => history.go(entries)", entries)
        assert (visitor.link, visitor.numbers) == picture
