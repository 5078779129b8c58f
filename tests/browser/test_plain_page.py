"""Stages on a plain page, each with a session of its own and no Streamlit."""

import pytest
from playwright.sync_api import expect

from explorer.session.session import Session

PAGE = """<!doctype html><meta charset="utf-8"><title>Two stages</title>
<input aria-label="Notes">
<div id="a" style="width:660px;height:500px"></div>
<div id="b" style="width:1200px;height:600px"></div>"""
COUNTS_TIMERS = """{
  window.timers = new Set();
  for (const [start, stop] of [
    ["setTimeout", "clearTimeout"], ["requestAnimationFrame", "cancelAnimationFrame"],
  ]) {
    const [begin, end] = [window[start], window[stop]];
    window[start] = (run, ...more) => {
      const id = begin((time) => (timers.delete(start + id), run(time)), ...more);
      timers.add(start + id);
      return id;
    };
    window[stop] = (id) => (timers.delete(start + id), end(id));
  }
}"""
# Plotly adds a style sheet and a hidden SVG to the page once, for all of its plots.
LOAD = """async () => {
  window.mount = (await import("/_stage/0/stage/index.js")).mount;
  Plotly.purge(await Plotly.react(document.createElement("div"), [], {}, { staticPlot: true }));
}"""
MOUNT = """(pages) => {
  window.stages = Object.entries(pages).map(([id, page]) => {
    const stage = mount(document.getElementById(id), (request) => answer(id, request));
    stage.act({ kind: "open", page, link: "" });
    return stage;
  });
  window.explorer = { get settled() { return stages.every((stage) => stage.settled); } };
}"""
NODES = "document.querySelectorAll('*:not(#js-plotly-tester *)').length"
CLEAR_OF_TERMS = {"x": 5, "y": 10}  # in a heading, whose glossary terms take a click


@pytest.fixture
def host(new_visitor):
    visitor, sessions = new_visitor(size=(1280, 1200)), {"a": Session(), "b": Session()}
    page, url = visitor.page, f"{visitor.url}/plain.html"
    page.add_init_script(COUNTS_TIMERS)
    page.expose_function("answer", lambda name, request: sessions[name].answer(request))
    page.route(url, lambda route: route.fulfill(body=PAGE, content_type="text/html"))
    page.goto(url)
    page.evaluate(LOAD)
    return visitor


def mount(host, **pages):
    host.page.evaluate(MOUNT, pages)
    return host.settle()


def readouts(host):
    return host.part(".readout").all_inner_texts()


def listeners(host):
    """The kinds of event that the window and the document are listened to for."""
    tools, found = host.context.new_cdp_session(host.page), []
    for target in ("window", "document"):
        handle = tools.send("Runtime.evaluate", {"expression": target})["result"]["objectId"]
        listed = tools.send("DOMDebugger.getEventListeners", {"objectId": handle})["listeners"]
        found += [(target, listener["type"]) for listener in listed]
    return sorted(found)


def test_keys_go_to_the_stage_that_has_the_focus_and_to_no_other(host):
    first = readouts(mount(host, a="svm", b="regression"))
    assert readouts(host.key("ArrowRight")) == first
    host.page.get_by_label("Notes").press_sequentially("pgs")
    assert host.page.get_by_label("Notes").input_value() == "pgs"

    host.page.locator("#a h1").click(position=CLEAR_OF_TERMS)
    second = readouts(host.key("ArrowRight"))
    assert (second[0] != first[0], second[1]) == (True, first[1])
    host.page.locator("#b h1").click(position=CLEAR_OF_TERMS)
    third = readouts(host.key("ArrowRight"))
    assert (third[0], third[1] != second[1]) == (second[0], True)

    host.key("p").key("PageDown")
    expect(host.page.locator("#b .presenting .question, #b .presenting h1 span")).to_be_visible()
    assert readouts(host)[0] == third[0]


def test_stages_that_are_disposed_of_in_use_leave_no_nodes_listeners_or_timers(host):
    host.page.get_by_label("Notes").evaluate(
        "box => box.focus()"
    )  # Playwright adds listeners of its own
    before = host.page.evaluate(NODES), listeners(host)
    mount(host, a="adaboost", b="svm")
    assert listeners(host) != before[1]
    host.page.locator("#a").get_by_role("button", name="Play", exact=True).click()
    host.page.locator("#b [name=noise]").press("ArrowRight")
    left = host.page.evaluate("stages.forEach((stage) => stage.dispose()), [...timers]")
    assert left == []
    assert (host.page.evaluate(NODES), listeners(host)) == before


def test_in_660_by_500_the_plot_and_its_slider_show_and_the_rest_scrolls_inside(host):
    frame = mount(host, a="svm").page.locator("#a")
    assert host.page.locator(".stage").bounding_box() == frame.bounding_box()
    surface = host.part(".main .surface")
    assert surface.bounding_box()["height"] >= 300
    for part in (surface, host.part(".slider input"), host.part(".readout")):
        assert host.can_be_tapped(part)
    before = host.press("Settings").numbers
    assert host.can_be_tapped(surface)
    assert host.can_be_tapped(host.setting("data"))
    assert host.choose("data", "rings").numbers != before
    assert host.page.evaluate("scrollY") == 0
