"""A Chromium, and a page's stage as a user handles it."""

import shutil
from contextlib import contextmanager
from copy import copy
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest

from explorer.topics import PAGES, WITHOUT_STAGE
from tests.support import ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# Plotly's private axis objects say where a place in the data is on the screen.
TO_SCREEN = """([x, y]) => {
  const graph = document.querySelector(".js-plotly-plot"), box = graph.getBoundingClientRect();
  const { xaxis, yaxis } = graph._fullLayout;
  return [box.left + xaxis._offset + xaxis.d2p(x), box.top + yaxis._offset + yaxis.d2p(y)];
}"""
POINTS = """document.querySelector(".js-plotly-plot").data
  .filter((trace) => trace.meta?.role === "points")
  .flatMap((trace) => trace.x.map((x, i) => [x, trace.y[i], trace.meta.label]))
  .filter(([x]) => !Number.isNaN(x))"""
SMALLEST_TEXT = """() => {
  const isText = (child) => child.nodeType === Node.TEXT_NODE && child.data.trim();
  const sizes = [...document.querySelectorAll(".stage *")]
    .filter((node) => node.checkVisibility() && [...node.childNodes].some(isText))
    .map((node) => [parseFloat(getComputedStyle(node).fontSize), node.textContent]);
  return sizes.sort((a, b) => a[0] - b[0])[0];
}"""
SETTLED = """() => Boolean(document.querySelector("[data-testid=stException]")
  || (window.explorer?.settled && !document.querySelector("[data-test-script-state=running]")))"""
SHOWN_FAULT = """() => (document.querySelector("[data-testid=stException]")?.textContent
  ?? document.querySelector(".stage .notices")?.textContent.match(/.*fault of ours.*/)?.[0])"""
# Makes the link the previous entry of the history, and goes back to it.
GO_BACK_TO = """(url) => new Promise((done) => {
  history.replaceState(null, "", url);
  history.pushState(null, "", url);
  addEventListener("popstate", () => done(), { once: true });
  history.back();
})"""
RESET = """() => {
  localStorage.clear();
  document.querySelector("dialog[open]")?.close();
  document.querySelector(".with-controls button[title=S]")?.click();
  document.querySelector("[role=tab][aria-selected=false]:first-of-type")?.click();
  document.querySelector("body:not(.presenting) .tools .class")?.click();
  document.querySelector("[data-testid=stMain]")?.scrollTo(0, 0);
  document.activeElement.blur();
}"""
# In ms. It only ends a hang: on busy cores, the site's engine alone can take 20 s to start.
TIMEOUT = 120_000
PHONE = {"size": (390, 844), "has_touch": True, "is_mobile": True}
LAYOUT_FAULTS = (Path(__file__).parent / "layout_faults.js").read_text("utf-8").rstrip(";\n")


def launch(playwright, *flags):
    program = shutil.which("chromium")
    return playwright.chromium.launch(executable_path=program, args=[*QUIET, *flags])


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Visitor:
    """One browser tab. `faults` gathers script errors and requests to any other host."""

    def __init__(self, browser, url, size=(1280, 720), theme="light", **options):
        viewport = {"width": size[0], "height": size[1]}
        self.context = browser.new_context(viewport=viewport, color_scheme=theme, **options)
        self.context.set_default_timeout(TIMEOUT)
        self.url, self.faults = url, []
        self.context.on("weberror", lambda event: self.faults.append(event.error.stack))
        self.context.on("request", self._check_host)
        self.page = self.context.new_page()

    def other_tab(self, page=None):
        """Another tab of the same browser."""
        other = copy(self)
        other.page = page or self.context.new_page()
        return other

    def _check_host(self, request):
        if not request.url.startswith(("http://127.0.0.1:", "data:", "blob:", "file:")):
            self.faults.append(f"requested {request.url}")

    def open(self, link):
        self.page.goto(self.url + link)
        return self.settle()

    def go(self, link):
        """As Back does, which is far quicker than loading the page."""
        if not self.page.url.startswith(self.url):
            return self.open(link)
        self.page.evaluate(GO_BACK_TO, self.url + link)
        return self.settle()

    def reset(self):
        """Undoes what a link does not: the size, the scrolling, the open tab and the tools."""
        page = self.page
        if page.evaluate("Boolean(document.fullscreenElement)"):
            page.evaluate("document.exitFullscreen()")
        page.set_viewport_size({"width": 1280, "height": 720})
        page.mouse.move(0, 0)
        page.evaluate(RESET)

    def reload(self):
        self.page.reload()
        return self.settle()

    def travel(self, entries):
        """Back, or Forward."""
        with self.changing():
            self.page.evaluate("entries => history.go(entries)", entries)
        return self

    def wait_for(self, condition, argument=None):
        self.page.wait_for_function(condition, arg=argument, polling=20)

    def settle(self):
        """Waits until the picture is final, and fails if the page shows an exception."""
        self.wait_for(SETTLED)
        assert not self.page.evaluate(SHOWN_FAULT)
        return self

    @contextmanager
    def changing(self):
        """Around the use of one of Streamlit's controls, which the stage hears of only later."""
        before = self.page.evaluate("location.href")
        yield
        self.wait_for("before => location.href !== before", before)
        self.settle()

    def let_frames_pass(self):
        self.page.evaluate(
            "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
        )

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})
        self.let_frames_pass()
        return self.settle()

    def part(self, selector):
        return self.page.locator(f".stage {selector}")

    def button(self, name):
        return self.page.locator(".stage").get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()
        return self.settle()

    def key(self, name):
        self.page.keyboard.press(name)
        return self.settle()

    def pick(self, label, option):
        """In one of Streamlit's lists."""
        self.page.get_by_role("combobox", name=label).click()
        self.page.get_by_role("option", name=option, exact=True).click()

    def setting(self, name):
        """By its name in a link, or by its label."""
        return self.part(f'.settings :is([name="{name}"], [aria-label="{name}"])')

    def choose(self, name, option):
        """In one of the stage's lists, which keeps the focus."""
        self.setting(name).focus()
        self.setting(name).select_option(option)
        return self.settle()

    def open_tab(self, name):
        """Below the stage."""
        self.page.get_by_role("tab", name=name).click()
        return self.page.get_by_role("tabpanel", name=name)

    def saved(self, item):
        """The file that an item of the Share menu saves."""
        self.press("Share")
        with self.page.expect_download() as download:
            self.press(item)
        return download.value.path()

    def swipe(self, *pixels):
        """One finger, with the browser's own touch events."""
        finger = self.context.new_cdp_session(self.page)
        for index, (x, y) in enumerate(pixels):
            kind = "touchMove" if index else "touchStart"
            touch = {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            finger.send("Input.dispatchTouchEvent", touch)
        finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        finger.detach()
        return self.settle()

    def menu(self, title, within=None):
        """Goes to a page by Streamlit's menu."""
        listed = {entry.title: entry.menu for entry in (PAGES | WITHOUT_STAGE).values()}
        within = within or listed[title]
        entries = self.page.get_by_test_id("stTopNavLink")
        if within:
            self.page.get_by_test_id("stTopNavSection").filter(has_text=within).first.click()
            entries = self.page.get_by_test_id("stTopNavPopoverBody")
        with self.changing():
            entries.get_by_text(title, exact=True).filter(visible=True).first.click()
        return self

    def type_in_cell(self, text):
        """In the table's cell that has the focus."""
        self.page.keyboard.press("Enter")
        with self.changing():
            self.page.locator(".gdg-input").fill(text)
            self.page.keyboard.press("Enter")

    def take_slider(self, label):
        """Presses a setting's slider. Gives a function that moves it, from 0 to 1."""
        slider, mouse = self.setting(label), self.page.mouse
        slider.scroll_into_view_if_needed()
        track = slider.bounding_box()

        def move(share):
            across = 8 + share * (track["width"] - 16)
            mouse.move(track["x"] + across, track["y"] + track["height"] / 2)

        move(slider.evaluate("input => input.value / input.max"))
        mouse.down()
        return move

    def screen(self, x, y):
        return self.page.evaluate(TO_SCREEN, [x, y])

    def click(self, place):
        """At a place in the data, or on one of `points`."""
        self.page.mouse.click(*self.screen(*place[:2]))
        return self.settle()

    def drag(self, start, end, steps=8):
        """Between two places in the data."""
        self.page.mouse.move(*self.screen(*start))
        self.page.mouse.down()
        self.page.mouse.move(*self.screen(*end), steps=steps)
        self.page.mouse.up()
        return self.settle()

    @property
    def link(self):
        return self.page.evaluate("location.href").removeprefix(self.url)

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.link).query))

    @property
    def picture(self):
        return self.points, self.numbers, self.text("formula")

    @property
    def numbers(self):
        return self.page.evaluate(
            """Object.fromEntries([...document.querySelectorAll(".stage .numbers > div")]
               .map((stat) => [stat.children[0].textContent, stat.children[1].textContent]))"""
        )

    @property
    def points(self):
        """(x, y, class) of each point that the main plot shows."""
        return sorted(map(tuple, self.page.evaluate(POINTS)))

    def text(self, part):
        return self.page.locator(f".stage .{part}").inner_text()

    def smallest_text(self):
        """Its size in pixels, and its words."""
        return self.page.evaluate(SMALLEST_TEXT)

    def layout_faults(self):
        """Whatever does not fit the window, is cut off, or overlaps other text."""
        return self.page.evaluate(LAYOUT_FAULTS)

    def can_be_tapped(self, locator):
        """Whether it is in the window, with nothing on top of it."""
        return locator.evaluate(
            """(node) => {
              const { left, right, top, bottom } = node.getBoundingClientRect();
              return [top + 2, bottom - 2].every((y) =>
                node.contains(document.elementFromPoint((left + right) / 2, y)));
            }"""
        )

    def access_faults(self, within):
        """What axe finds serious or critical within a CSS selector."""
        if not AXE.exists():
            pytest.skip("axe-core is not installed: run `npm install`")
        if not self.page.evaluate("Boolean(window.axe)"):
            self.page.evaluate(AXE.read_text(encoding="utf-8"))
        found = self.page.evaluate("within => axe.run(within)", within)["violations"]
        return [
            (fault["id"], fault["nodes"][0]["html"])
            for fault in found
            if fault["impact"] in ("serious", "critical")
        ]
