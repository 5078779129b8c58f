"""Gestures on the plots, with real pointer events."""

import math
import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import PHONE, centre
from tests.topics.support import drawn

PAIR = "/svm?" + drawn((-1, 0, 0), (1, 0, 1))
RANGES = """() => {
  const { xaxis, yaxis } = document.querySelector(".js-plotly-plot").layout;
  return [xaxis.range, yaxis.range];
}"""


def distance(visitor, place, pixel):
    return math.dist(visitor.screen(*place[:2]), pixel)


def only_new(before, after):
    (point,) = (p for p in after if not any(math.dist(p, q) < 1e-5 for q in before))
    return point


def sweep(visitor, start, by):
    mouse = visitor.page.mouse
    mouse.move(*start)
    mouse.down()
    mouse.move(start[0] + by[0], start[1] + by[1], steps=3)
    mouse.up()
    return visitor.settle()


@pytest.mark.parametrize(
    ("path", "free", "goal"),
    [("/regression", (0.3, 1.5), (0.8, 1.2)), ("/svm", (-2, 1.5), (1.9, -1.4))],
)
def test_a_point_is_added_dragged_and_erased_and_each_gesture_is_undone(tab, path, free, goal):
    start, ranges = tab.go(path).points, tab.page.evaluate(RANGES)
    numbers = tab.numbers

    pixel = [round(at) for at in tab.screen(*free)]
    tab.page.mouse.click(*pixel)
    with_one = tab.settle().points
    added = only_new(start, with_one)
    assert distance(tab, added, pixel) <= 1

    moved = only_new(start, tab.drag(added[:2], goal).points)
    assert distance(tab, moved, tab.screen(*goal)) <= 1
    assert tab.numbers != numbers

    assert tab.press("Erase").click(moved).points == start
    assert tab.page.evaluate(RANGES) == ranges
    for expected in (1, 1, 0):
        assert len(tab.key("Control+z").points) == len(start) + expected
    assert (tab.numbers, tab.link) == (numbers, path)
    assert tab.key("Control+Shift+z").points == with_one
    tab.press("Add")


def test_a_drag_is_one_entry_in_the_history(tab):
    before = tab.go(PAIR).points
    assert tab.drag((-1, 0), (-1, 1.5), steps=20).points != before
    assert tab.travel(-1).points == before


def test_each_sweep_of_the_eraser_is_undone_as_one(tab):
    rows = [(x, y, k) for k, y in enumerate((-1, 1)) for x in (-1, -0.5, 0, 0.5, 1)]
    tab.go("/svm?" + drawn(*rows)).press("Erase")
    left = [len(tab.drag((-1, y), (0, y), steps=4).points) for y in (-1, 1)]
    assert left + [len(tab.press("Undo").points) for _ in left] == [7, 4, 7, 10]


def test_an_unsteady_click_erases_one_point_of_a_cluster(tab):
    cluster = [(-1 + 0.02 * k, 0, 0) for k in range(4)]
    tab.go("/svm?" + drawn(*cluster, (1, 0, 1))).press("Erase")
    assert len(sweep(tab, tab.screen(-1, 0), (2, 1)).points) == 4


def test_with_add_neither_a_click_on_a_point_nor_a_stroke_adds_one(tab):
    before = tab.go(PAIR).points
    assert tab.click((-1, 0)).points == before
    assert sweep(tab, tab.screen(0, 1), (0, 60)).points == before
    assert len(tab.click((0, 1)).points) == 3


def test_ask_follows_the_pointer_and_only_a_click_enters_the_link(tab):
    tab.go("/bayes?view=shapes").press("Ask")
    tab.page.mouse.move(*tab.screen(0.5, 0.5))
    expect(tab.part(".answer")).to_be_visible()
    assert "ask" not in tab.settle().query
    assert tab.click((0.502, 0.502)).query["ask"].startswith("0.5")
    assert tab.press("Ask").part(".answer").is_hidden()


def test_a_pin_keeps_its_numbers_until_the_data_set_changes(tab):
    first = next(iter(tab.go("/svm?data=overlap").press("Pin").numbers.values()))
    tab.choose("kernel", "rbf")
    assert tab.part(".numbers .pinned").first.inner_text() == f"pinned {first}"
    assert "Pinned" in tab.text("main .legend")
    assert tab.choose("data", "rings").part(".numbers .pinned").count() == 0


def test_drawing_from_an_empty_plot_says_what_to_add_and_takes_each_class(tab):
    tab.go("/trees").press("More tools").press("Clear all points")
    assert tab.points == []
    assert "Click the plot" in tab.text("notices")
    tab.press("Class B").click((1, 1)).press("Class A").click((-1, 0))
    assert [label for _, _, label in tab.points] == [0, 1]
    tab.press("More tools").press("Change class").click((-1, 0))
    assert [label for _, _, label in tab.points] == [1, 1]
    tab.press("Change class")


def test_a_click_lands_within_a_pixel_after_a_resize(tab):
    start = tab.go("/svm").points
    pixel = [round(at) for at in tab.resize(1700, 900).screen(-2, 1.5)]
    tab.page.mouse.click(*pixel)
    assert distance(tab, only_new(start, tab.settle().points), pixel) <= 1


def test_twenty_quick_clicks_give_twenty_points(tab):
    x, y = tab.go(PAIR).screen(-2, 1.5)
    for k in range(20):
        tab.page.mouse.click(x + 14 * k, y + 3 * k)
    assert len(tab.settle().points) == 22
    assert len(tab.press("Undo").points) == 21


def test_a_finger_scrolls_adds_and_drags_and_edits_only_once_add_is_chosen(new_visitor):
    phone = new_visitor(**PHONE)
    start = phone.open(PAIR).points
    assert phone.swipe(phone.screen(-2, 1.5)).points == start

    phone.button("Add").tap()
    assert phone.settle().swipe(phone.screen(-1, 0)).points == start
    added = only_new(start, phone.swipe(phone.screen(-2, 1.5)).points)
    phone.swipe(*(phone.screen(*place) for place in (added[:2], (0, 1.5), (2, -1))))
    moved = phone.points
    assert distance(phone, only_new(start, moved), phone.screen(2, -1)) <= 1

    x, y = phone.screen(0, -1.5)
    assert phone.swipe(*((x, y - 25 * k) for k in range(7))).points == moved
    assert phone.screen(0, -1.5)[1] < y - 50, "the page has scrolled"


@pytest.mark.parametrize("link", ["/svm?view=line", "/trees?view=gain"])
def test_a_students_own_line_is_dragged_or_moved_by_keys(tab, link):
    before = tab.go(link).numbers
    count, handle = len(tab.points), tab.part(".handle").first
    assert sweep(tab, centre(handle), (80, -50)).numbers != before
    assert len(tab.points) == count
    link, (x, _) = tab.link, centre(handle)
    handle.evaluate(  # all before the first reply
        """(node) => ["ArrowLeft", "ArrowLeft", "ArrowDown"].forEach((key) =>
          node.dispatchEvent(new KeyboardEvent("keydown", { key })))"""
    )
    assert tab.settle().link != link
    assert centre(handle)[0] == pytest.approx(x - 16, abs=2)


def test_a_leaf_and_its_region_highlight_each_other_until_the_picture_goes(tab):
    highlights = tab.go("/trees").part(".highlight")
    for plot in ("main", "side"):
        tab.page.mouse.move(0, 0)
        expect(highlights).to_have_count(0)
        label = tab.part(f".{plot} .textpoint text").get_by_text(re.compile(r"^a\b")).first
        tab.page.mouse.move(*centre(label))
        for each in ("main", "side"):
            expect(tab.part(f".{each} .highlight")).to_have_count(1)
    assert tab.go("/svm").part(".highlight").count() == 0


def test_a_click_on_a_features_bar_puts_it_on_an_axis(tab):
    titles = tab.go("/trees?data=penguins&features=all").part(".main :is(.xtitle, .ytitle)")
    plotted = titles.all_text_contents()
    rows = tab.press("Features").part(".main .ytick text").all()
    row = next(row for row in rows if row.text_content() not in " ".join(plotted))
    name = row.text_content()
    tab.page.mouse.click(tab.screen(0, 0)[0] + 3, centre(row)[1])
    tab.settle().part(".views button").first.click()
    tab.settle()
    x_title, y_title = titles.all_text_contents()
    assert (name in x_title, y_title) == (True, plotted[0])
