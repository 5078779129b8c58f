"""A Chromium, and a page's stage as a user handles it."""

import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.browser.server import ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# Plotly's private axis objects say where a place in the data is on the screen.
TO_SCREEN = """([x, y]) => {
  const graph = document.querySelector(".js-plotly-plot"), box = graph.getBoundingClientRect();
  const { xaxis, yaxis } = graph._fullLayout;
  return [box.left + xaxis._offset + xaxis.d2p(x), box.top + yaxis._offset + yaxis.d2p(y)];
}"""
SMALLEST_TEXT = """() => {
  const isText = (child) => child.nodeType === Node.TEXT_NODE && child.data.trim();
  const sizes = [...document.querySelectorAll(".stage *")]
    .filter((node) => node.checkVisibility() && [...node.childNodes].some(isText))
    .map((node) => [parseFloat(getComputedStyle(node).fontSize), node.textContent]);
  return sizes.sort((a, b) => a[0] - b[0])[0];
}"""
SETTLED = """() => document.querySelector('[data-testid=stException]') || (window.explorer?.settled
  && !document.querySelector('[data-test-script-state=running]'))"""
LAYOUT_FAULTS = (Path(__file__).parent / "layout_faults.js").read_text("utf-8").rstrip(";\n")
FAULT_WORDS = "fault of ours"


def launch(playwright):
    return playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)


class Visitor:
    """One browser tab. `faults` gathers script errors and requests to any other host."""

    def __init__(self, browser, url, size=(1280, 720), theme="light", **options):
        viewport = {"width": size[0], "height": size[1]}
        self.context = browser.new_context(viewport=viewport, color_scheme=theme, **options)
        self.context.set_default_timeout(60_000)
        self.page, self.url, self.faults = self.context.new_page(), url, []
        self.page.on("pageerror", lambda error: self.faults.append(error.stack or str(error)))
        self.page.on("request", self._check_host)

    def _check_host(self, request):
        if not request.url.startswith(("http://127.0.0.1:", "data:", "blob:", "file:")):
            self.faults.append(f"requested {request.url}")

    def open(self, link):
        self.page.goto(self.url + link)
        return self.settle()

    def settle(self):
        """Waits until the picture is final, and fails if the page shows an exception."""
        self.page.wait_for_function(SETTLED)
        assert not self.page.get_by_test_id("stException").count(), "the page shows an exception"
        assert FAULT_WORDS not in self.text("notices")
        return self

    @contextmanager
    def changing(self):
        """Around the use of one of Streamlit's controls, which the stage hears of only later."""
        before = self.link
        yield
        self.page.wait_for_url(lambda url: url != self.url + before)
        self.settle()

    def let_frames_pass(self):
        self.page.evaluate(
            "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
        )

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})
        self.let_frames_pass()
        return self.settle()

    def press(self, name):
        self.page.locator(".stage").get_by_role("button", name=name, exact=True).click()
        return self.settle()

    def key(self, name):
        self.page.keyboard.press(name)
        return self.settle()

    def pick(self, label, option):
        """In one of Streamlit's lists."""
        self.page.get_by_role("combobox", name=label).click()
        self.page.get_by_role("option", name=option, exact=True).click()

    def setting(self, label):
        return self.page.locator(".settings").get_by_label(label, exact=True)

    def choose(self, label, option):
        """In one of the stage's lists."""
        self.setting(label).select_option(label=option)
        return self.settle()

    def menu(self, title, within=None):
        """Goes to a page by Streamlit's menu."""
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
        return self.page.url.removeprefix(self.url)

    @property
    def numbers(self):
        return self.page.evaluate(
            """Object.fromEntries([...document.querySelectorAll(".stage .numbers > div")]
               .map((stat) => [stat.children[0].textContent, stat.children[1].textContent]))"""
        )

    @property
    def points(self):
        """(x, y, class) of each point that the main plot shows."""
        found = self.page.evaluate(
            """document.querySelector(".js-plotly-plot").data
               .filter((trace) => trace.meta?.role === "points")
               .flatMap((trace) => trace.x.map((x, i) => [x, trace.y[i], trace.meta.label]))
               .filter(([x]) => !Number.isNaN(x))"""
        )
        return sorted(map(tuple, found))

    def text(self, part):
        return self.page.locator(f".stage .{part}").inner_text()

    def smallest_text(self):
        """Its size in pixels, and its words."""
        return self.page.evaluate(SMALLEST_TEXT)

    def layout_faults(self):
        """Whatever does not fit the window, is cut off, or overlaps other text."""
        return self.page.evaluate(LAYOUT_FAULTS)

    def access_faults(self, within):
        """What axe finds serious or critical within a CSS selector."""
        if not AXE.exists():
            pytest.skip("axe-core is not installed: run `npm install`")
        self.page.evaluate(AXE.read_text(encoding="utf-8"))
        found = self.page.evaluate("within => axe.run(within)", within)["violations"]
        return [
            (fault["id"], fault["nodes"][0]["html"])
            for fault in found
            if fault["impact"] in ("serious", "critical")
        ]
