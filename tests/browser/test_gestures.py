"""The hand on the main plot, with real pointer events."""

import math

import pytest
from playwright.sync_api import expect

from tests.topics.support import drawn

CORE = ["regression", "bayes", "trees", "svm", "adaboost"]
CLASSIFIERS = CORE[1:]


def free_place(page):
    return (0.3, 1.5) if page == "regression" else (-2.0, 1.5)


def distance(visitor, place, pixel):
    return math.dist(visitor.screen(*place[:2]), pixel)


def only_new(before, after):
    (point,) = (p for p in after if not any(math.dist(p, q) < 1e-5 for q in before))
    return point


def axes(visitor):
    return visitor.page.evaluate("stage.main.axes.map((axis) => [...axis.range, axis._length])")


def tool_menu(visitor, name):
    visitor.press("More tools").press(name)


@pytest.mark.parametrize("page", CORE)
def test_a_point_is_added_dragged_and_erased_and_each_gesture_is_undone(visitor, page):
    start, frame = visitor.open(f"/{page}").points, axes(visitor)
    numbers, history = visitor.numbers, visitor.page.evaluate("history.length")

    pixel = [round(at) for at in visitor.screen(*free_place(page))]
    visitor.page.mouse.click(*pixel)
    with_one = visitor.settle().points
    added = only_new(start, with_one)
    assert distance(visitor, added, pixel) <= 1

    goal = (0.8, 1.2) if page == "regression" else (1.9, -1.4)
    moved = only_new(start, visitor.drag(added[:2], goal, steps=20).points)
    assert distance(visitor, moved, visitor.screen(*goal)) <= 1
    assert visitor.numbers != numbers
    assert visitor.page.evaluate("history.length") == history + 2  # once a gesture

    assert visitor.press("Erase").click(moved).points == start
    assert axes(visitor) == frame
    for expected in (1, 1, 0):
        assert len(visitor.key("Control+z").points) == len(start) + expected
    assert (visitor.numbers, visitor.link) == (numbers, f"/{page}")
    assert visitor.key("Control+Shift+z").points == with_one


def test_each_sweep_of_the_eraser_is_undone_as_one(visitor):
    rows = [(x, y, k) for k, y in enumerate((-1, 1)) for x in (-1, -0.5, 0, 0.5, 1)]
    visitor.open("/svm?" + drawn(*rows)).press("Erase")
    left = [len(visitor.drag((-1, y), (0, y), steps=4).points) for y in (-1, 1)]
    assert left + [len(visitor.press("Undo").points) for _ in left] == [7, 4, 7, 10]


@pytest.mark.parametrize("page", CORE)
def test_ask_answers_pin_keeps_a_ghost_and_the_link_waits_for_the_main_slider(visitor, page):
    visitor.open(f"/{page}").press("Ask")
    visitor.page.mouse.move(*visitor.screen(0.5, 0.5))
    visitor.page.wait_for_selector(".stage .answer tr")
    assert "ask=" not in visitor.settle().link
    assert "ask=0.5" in visitor.click((0.502, 0.502)).link
    visitor.press("Ask").press("Pin")
    assert visitor.page.locator(".stage .answer").is_hidden()

    pinned, formula = visitor.numbers, visitor.text("formula")
    track = visitor.page.locator(".stage .slider input").bounding_box()
    level = track["y"] + track["height"] / 2
    visitor.page.mouse.move(track["x"] + track["width"] / 2, level)
    visitor.page.mouse.down()
    visitor.page.mouse.move(track["x"] + track["width"], level, steps=6)
    visitor.page.mouse.move(track["x"], level, steps=6)
    visitor.page.wait_for_function(
        "text => stage.formula.innerText !== text && !stage.channel.inFlight", arg=formula
    )
    link_while_held = visitor.link
    visitor.page.mouse.up()
    assert visitor.settle().link != link_while_held
    assert visitor.page.evaluate("[stage.slider.spec.index, stage.slider.input.value]") == [0, "0"]
    assert "Pinned" in visitor.text("main .legend")
    assert f"pinned {pinned['Train']}" in visitor.text("numbers")


@pytest.mark.parametrize("page", CORE)
def test_drawing_from_an_empty_plot_says_what_to_add(visitor, page):
    tool_menu(visitor.open(f"/{page}"), "Clear all points")
    assert visitor.points == []
    assert "Click the plot" in visitor.text("notices")
    places = [(0.2, 0.5), (0.2, 0.5), (0.2, -0.5), (0.2, 1), (0.9, 1), (0.6, -1)]
    for count, place in enumerate(places, 1):
        if page != "regression":
            visitor.press(f"Class {'AB'[count % 2]}")
        assert len(visitor.click(place).points) == count
        assert visitor.numbers or visitor.text("notices")
    assert "Best possible" not in visitor.numbers
    assert "cross-validation" in visitor.text("notes")


@pytest.mark.parametrize("page", CLASSIFIERS)
def test_a_point_changes_class(visitor, page):
    visitor.open(f"/{page}?" + drawn((-1, 0, 0), (-1, 1, 0), (1, 0, 1), (1, 1, 1)))
    tool_menu(visitor, "Change class")
    assert (-1, 1, 1) in visitor.click((-1, 1)).points


def test_a_click_lands_within_a_pixel_after_a_resize(visitor):
    start = visitor.open("/svm").points
    pixel = [round(at) for at in visitor.resize(1700, 900).screen(-2, 1.5)]
    visitor.page.mouse.click(*pixel)
    assert distance(visitor, only_new(start, visitor.settle().points), pixel) <= 1


def test_twenty_quick_clicks_give_twenty_points(visitor):
    before = len(visitor.open("/svm?data=moons&n=200&kernel=rbf").points)
    x, y = visitor.screen(-1, 0)
    for k in range(20):
        visitor.page.mouse.click(x + 9 * k, y + 3 * k)
    assert len(visitor.settle().points) == before + 20
    assert len(visitor.press("Undo").points) == before + 19


def test_a_late_reply_never_moves_a_point_back(visitor):
    visitor.open("/svm?" + drawn((-1, 0, 0), (1, 0, 1)))
    visitor.page.evaluate(
        """() => {
          const receive = stage.channel.receive.bind(stage.channel);
          stage.channel.receive = (reply) => setTimeout(receive, 400, reply);
          window.seen = [];
          document.addEventListener("painted", () => stage.gestures.press || seen.push(
            stage.main.traces.find((trace) => trace.meta?.label === 0).y));
        }"""
    )
    visitor.drag((-1, 0), (-1, 1.5), steps=15)
    seen = visitor.page.evaluate("seen")
    assert len(seen) >= 2
    assert all(ys == [pytest.approx(1.5, abs=0.01)] for ys in seen)


def test_on_a_touch_screen_editing_is_off_until_chosen(new_visitor):
    visitor = new_visitor(size=(390, 844), has_touch=True, is_mobile=True)
    start = visitor.open("/svm").points
    assert visitor.page.evaluate("document.documentElement.scrollWidth") <= 390
    touch_action = "getComputedStyle(stage.main.surface).touchAction"
    visitor.page.touchscreen.tap(*visitor.screen(-2, 1.5))
    assert visitor.settle().points == start
    assert visitor.page.evaluate(touch_action) == "auto"

    visitor.page.get_by_role("button", name="Add", exact=True).tap()
    visitor.page.touchscreen.tap(*visitor.settle().screen(-2, 1.5))
    added = only_new(start, visitor.settle().points)
    finger = visitor.context.new_cdp_session(visitor.page)
    for kind, place in [("Start", added[:2]), ("Move", (0, 1.5)), ("Move", (2, -1)), ("End", None)]:
        touches = [dict(zip("xy", visitor.screen(*place), strict=True))] if place else []
        finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})
    assert distance(visitor, only_new(start, visitor.settle().points), visitor.screen(2, -1)) <= 1


def test_a_drawing_comes_along_and_a_new_seed_can_be_undone(visitor):
    points = visitor.open("/svm").click((-2, 1.5)).points
    visitor.page.get_by_role("link", name="Trees").click()
    visitor.page.wait_for_url("**/trees?*")
    assert visitor.settle().points == points
    with visitor.changing():
        visitor.page.get_by_role("button", name="New sample").click()
    assert len(visitor.points) == len(points) - 1
    assert visitor.press("Undo").points == points


def test_the_table_of_points_is_edited_from_the_keyboard(visitor):
    visitor.open("/svm?" + drawn((-1, 0, 0), (1, 0, 1)))
    visitor.page.get_by_role("tab", name="The data").click()
    grid = visitor.page.get_by_test_id("stDataFrame")
    grid.click(position={"x": 150, "y": 50})
    visitor.type_in_cell("-1.23456")
    assert visitor.points[0][0] == pytest.approx(-1.23456)

    visitor.type_in_cell("0.75")  # the focus has gone on to the cell below
    assert [x for x, _, _ in visitor.points] == pytest.approx([-1.23456, 0.75])
    visitor.press("Undo")
    expect(grid.get_by_test_id("glide-cell-1-1")).to_have_text("1")
