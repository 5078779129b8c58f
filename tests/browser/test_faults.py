"""Links, history, restarts and dropped connections."""

import random

from explorer.session.session import FAULT
from tests.browser.driver import FAULT_WORDS
from tests.browser.lag import HOLDS_STREAMLITS_MESSAGES, streamlit_lagging
from tests.browser.server import free_port, serve
from tests.topics.support import drawn


def act_until_mirrored(visitor, action):
    key = visitor.page.evaluate("stage.key")
    visitor.page.evaluate("action => stage.act(action)", action)
    visitor.page.wait_for_function("key => stage.key !== key && stageIsMirrored()", arg=key)


def picture(visitor):
    return visitor.points, visitor.numbers, visitor.text("formula")


def test_the_words_that_every_browser_test_watches_for_are_the_products():
    assert FAULT_WORDS in FAULT


def test_a_bad_link_opens_the_page_with_a_notice(visitor):
    usual = picture(visitor.open("/svm"))
    assert picture(visitor.open("/svm?C=banana&n=-5&kernel=none&points=1.eJw")) == usual
    notices = visitor.text("notices")
    assert all(part in notices for part in ("C=banana", "n=-5", "kernel=none", "cut short"))


def test_500_drawn_points_look_the_same_on_another_server(new_visitor):
    chance = random.Random(0)
    points = [
        (round(chance.uniform(-2, 2), 3), round(chance.uniform(-1.5, 1.5), 3), k % 2)
        for k in range(499)
    ]
    first = new_visitor().open("/svm?kernel=rbf&" + drawn(*points))
    assert len(first.click((2.2, 1.7)).points) == 500
    assert len(first.page.url) < 8000
    with serve() as other:
        assert picture(new_visitor(other.url).open(first.link)) == picture(first)


def test_back_forward_and_reload_restore_the_picture_and_a_second_tab_leaves_it(visitor):
    start = picture(visitor.open("/svm"))
    visitor.choose("Kernel", "RBF")
    curved = picture(visitor)
    assert visitor.link == "/svm?kernel=rbf"
    with visitor.changing():
        visitor.page.go_back()
    assert picture(visitor) == start
    assert visitor.page.get_by_role("combobox", name="Kernel").input_value() == "Linear"
    with visitor.changing():
        visitor.page.go_forward()
    assert picture(visitor) == curved

    first, visitor.page = visitor.page, visitor.context.new_page()
    visitor.open("/svm").choose("Set", "Rings")
    visitor.page = first
    first.bring_to_front()
    assert picture(visitor) == curved
    first.reload()
    assert picture(visitor.settle()) == curved


def test_a_line_that_drops_in_the_middle_of_a_drag_loses_nothing(visitor):
    visitor.open("/svm?" + drawn((-1, 0, 0), (1, 0, 1)))
    mouse = visitor.page.mouse
    mouse.move(*visitor.screen(-1, 0))
    mouse.down()
    mouse.move(*visitor.screen(-1, 0.5), steps=4)
    visitor.page.evaluate("stageSocket.line.close()")
    mouse.move(*visitor.screen(-1, 1.5), steps=4)
    mouse.up()
    assert abs(visitor.settle().points[0][1] - 1.5) < 0.01
    shown = picture(visitor)
    assert picture(visitor.open(visitor.link)) == shown


def test_a_control_that_was_replaced_does_not_bring_its_old_value_back(visitor):
    visitor.page.add_init_script(HOLDS_STREAMLITS_MESSAGES)
    visitor.open("/svm?kernel=rbf")
    with streamlit_lagging(visitor):
        for changes in ({"kernel": "linear"}, {"C": "10"}, {"C": "100"}):
            act_until_mirrored(visitor, {"kind": "set", "changes": changes})
    assert visitor.settle().page.evaluate("stage.frame.link") == "C=100"


def test_a_table_of_points_that_was_replaced_does_not_bring_an_undone_edit_back(visitor):
    visitor.page.add_init_script(HOLDS_STREAMLITS_MESSAGES)
    before = visitor.open("/svm?" + drawn((-1, 0, 0), (1, 0, 1))).points
    visitor.page.get_by_role("tab", name="The data").click()
    visitor.page.get_by_test_id("stDataFrame").click(position={"x": 150, "y": 50})
    visitor.type_in_cell("-1.5")
    assert visitor.points != before
    with streamlit_lagging(visitor):
        act_until_mirrored(visitor, {"kind": "undo"})
        for C in ("10", "100"):
            act_until_mirrored(visitor, {"kind": "set", "changes": {"C": C}})
    assert visitor.settle().points == before


def test_a_lecture_survives_a_restart_of_the_server(new_visitor):
    port = free_port()
    with serve(port) as server:
        visitor = new_visitor(server.url).open("/svm?lesson=svm&step=2&present=true")
        visitor.key("a").click((-2, 1.5))
        points, token = visitor.points, visitor.page.evaluate("stageSocket.token")
    visitor.page.mouse.click(*visitor.screen(2, -1.5))  # while there is no server at all
    with serve(port):
        visitor.page.wait_for_function("token => stageSocket.token !== token", arg=token)
        assert len(visitor.settle().points) == len(points) + 1
        assert set(points) < set(visitor.points)
        assert "lesson=svm&step=2" in visitor.link
        assert "step=2&beat=1" in visitor.key("PageDown").link


def test_a_rendering_that_is_cleaned_up_late_leaves_the_next_one_its_link(visitor):
    visitor.open("/svm").page.evaluate(
        """async () => {
          const beside = document.querySelector("script[src$='plotly.min.js']").src;
          const { default: render } = await import(new URL("streamlit.js", beside));
          const component = {
            data: { token: stageSocket.token, sliders: {} },
            parentElement: stage.root.parentElement,
            setTriggerValue: (name) => { window.asked = name; },
          };
          const cleanUp = render(component);
          render(component);
          cleanUp();
          stage.act({ kind: "set", changes: { C: "10" } });
        }"""
    )
    assert visitor.page.wait_for_function("window.asked").json_value() == "rest"
