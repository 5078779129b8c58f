"""Links, the history, the menu, and going from page to page."""

import pytest

from explorer.topics import PAGES
from tests.browser.uploads import go_to_your_data


def test_a_bad_link_opens_the_page_with_a_notice(tab):
    usual = tab.go("/svm").picture
    assert tab.go("/svm?C=banana&n=-5&kernel=none&points=1.eJw").picture == usual
    notices = tab.text("notices")
    assert all(part in notices for part in ("C=banana", "n=-5", "kernel=none", "cut short"))


def test_back_forward_and_reload_restore_the_picture_and_its_settings(tab):
    straight = tab.go("/svm").picture
    curved = tab.choose("kernel", "rbf").picture
    assert (tab.link, curved != straight) == ("/svm?kernel=rbf", True)
    assert (tab.travel(-1).picture, tab.setting("kernel").input_value()) == (straight, "linear")
    assert tab.travel(1).picture == curved
    assert (tab.reload().picture, tab.setting("kernel").input_value()) == (curved, "rbf")


def test_the_menu_is_in_the_courses_order_and_marks_the_present_page(tab):
    selector = "[data-testid=stTopNavLink], [data-testid=stTopNavSection]"
    entries = tab.go("/network").page.locator(selector).filter(visible=True).all()
    entries.sort(key=lambda entry: entry.bounding_box()["x"])
    titles = [entry.inner_text().split("\n")[0] for entry in entries]
    assert titles == ["ML Explorer", *dict.fromkeys(p.menu for p in PAGES.values() if p.menu)]
    bold = [entry.evaluate("e => getComputedStyle(e).fontWeight === '600'") for entry in entries]
    assert bold == [title == "Classifiers" for title in titles]


def test_a_double_click_that_opens_a_page_draws_nothing_on_it(tab):
    place, mouse = tab.go("/svm").screen(0, 1.6), tab.page.mouse
    tab.go("/knn").part("h1").click()
    tab.go("/svm")
    for count, drawn in ((2, False), (1, True)):
        mouse.move(*place)
        mouse.down(click_count=count)
        mouse.up(click_count=count)
        assert ("points" in tab.settle().query) == drawn


def test_a_card_opens_its_page_in_streamlit_too(tab):
    tab.go("/").part(".card").filter(has_text="AdaBoost").click()
    assert tab.settle().link.startswith("/adaboost")
    assert tab.page.title() == "AdaBoost · ML Explorer"


@pytest.mark.parametrize("link", ["/svm", "/adaboost?data=penguins"])
def test_a_change_of_page_by_the_menu_is_one_step_in_the_history(tab, link):
    seen = [(tab.go(link).link, tab.numbers)]
    seen.append((tab.menu("Trees").link, tab.numbers))
    assert ("?" in tab.link) == ("?" in link), "the data came along"
    seen.append((tab.press("Depth").link, tab.numbers))
    for entries, due in ((-1, 1), (-1, 0), (2, 2)):
        assert (tab.travel(entries).link, tab.numbers) == seen[due]


def test_a_drawing_comes_along_by_the_menu_and_back_shows_the_bare_link_without_it(tab):
    bare = tab.go("/svm").picture
    points = tab.click((-2, 1.5)).points
    assert tab.menu("Trees").points == points
    assert (tab.travel(-2).link, tab.picture) == ("/svm", bare)


def test_chosen_features_come_along_by_the_menu(tab):
    def ticked():
        return tab.setting("features").evaluate_all(
            "boxes => boxes.filter((box) => box.checked).map((box) => box.value)"
        )

    before = tab.go("/svm?data=penguins") and ticked()
    tab.part(".multiple:has([name=features]) summary").click()
    tab.part("[name=features]:not(:checked)").first.click()
    chosen = tab.settle() and ticked()
    assert len(chosen) == len(before) + 1
    for title in ("Trees", "Naive Bayes", "SVM"):
        tab.menu(title)
        assert ticked() == chosen, title


def test_a_look_at_your_data_leaves_the_picture_as_it_was(tab):
    link = "/svm?data=penguins&target=island&x=body_mass&seed=4&C=10"
    before = tab.go(link).picture, tab.query
    assert go_to_your_data(tab).page.locator(".stage").is_hidden()
    assert (tab.menu("SVM").picture, tab.query.items() >= before[1].items()) == (before[0], True)
    assert go_to_your_data(tab).travel(-1).picture == before[0]
