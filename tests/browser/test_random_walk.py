"""Seeded actions over every page with a stage, and its controls and gestures.

A step waits only for its reply, so the next may come before the link or Streamlit has caught up.
"""

import random

from tests.browser.app import PATHS
from tests.browser.connections import drop_connections, wait_until_reconnected, watched
from tests.browser.driver import SHOWN_FAULT, TIMEOUT
from tests.browser.walks import SEED, STEPS, one_of

CHECK_EVERY = 50
KEYS = ["ArrowLeft", "ArrowRight", "Control+z", "Control+Shift+z", "a", "e", "q", "g", "b"]
TYPED = ["", "0", "1", "3", "0.5", "-2", "40", "1e9"]
SHOWN = """({
  plots: [...document.querySelectorAll(".plot:not([hidden]) .js-plotly-plot")]
    .map(({ data }) => JSON.stringify(data.map(({ x, y }) => [x, y]))),
  texts: [...document.querySelectorAll(".stage :is(h1, .numbers, .formula, .caption p)")]
    .map((node) => node.textContent),
})"""
# Gives what is wrong once the actions are answered, and their picture is painted.
AFTER_THE_REPLY = f"""async () => {{
  const start = performance.now();
  while (request && !(request.idle && request.time > start)) {{
    if (performance.now() - start > {TIMEOUT}) return "no reply came";
    await new Promise((done) => setTimeout(done, 2));
  }}
  const parts = ".main:not([hidden]) .main-svg, .card, .steps, .subjects";
  const drawn = document.querySelector(`.stage :is(${{parts}})`);
  return ({SHOWN_FAULT})() ?? (drawn ? null : "nothing is drawn");
}}"""
BOX_OF_ONE = """([selector, share]) => {
  const all = [...document.querySelectorAll(selector)].filter((node) => node.checkVisibility());
  const node = all[Math.floor(share * all.length)];
  node?.scrollIntoView({ block: "nearest" });
  return node && { ...node.getBoundingClientRect().toJSON(), type: node.type, name: node.name };
}"""
HISTORY = "[navigation.currentEntry.index, navigation.entries().map(({ url }) => url)]"


class Walker:
    def __init__(self, visitor, server):
        self.visitor, self.page, self.server = visitor, visitor.page, server
        self.chance = random.Random(SEED)

    def box(self, selector):
        """Of one of the stage's visible parts that match, if any does."""
        return self.page.evaluate(BOX_OF_ONE, [f".stage {selector}", self.chance.random()])

    def inside(self, box):
        x, y = (self.chance.uniform(0.1, 0.9) for _ in range(2))
        return box["x"] + x * box["width"], box["y"] + y * box["height"]

    def sweep(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=2)
        self.page.mouse.up()

    def click(self, selector):
        if box := self.box(selector):
            self.page.mouse.click(*self.inside(box))

    def shown(self):
        self.page.mouse.move(0, 0)
        return self.visitor.settle().page.evaluate(SHOWN)

    def on_the_plot(self):
        if not (plot := self.box(".main .surface")):
            return
        marker = self.chance.random() < 0.5 and self.box(".main :is(.handle, .point)")
        if self.chance.random() < 0.5:
            self.page.mouse.click(*self.inside(marker or plot))
        else:
            self.sweep(self.inside(marker or plot), self.inside(plot))

    def main_slider(self):
        if box := self.box(".slider input"):
            self.sweep(self.inside(box), self.inside(box))

    def playback(self):
        self.click(".slider button")
        self.visitor.let_frames_pass()
        self.page.keyboard.press("ArrowRight")  # a step ends the playing

    def button(self):
        self.click(":is(.views, .tries, .caption, .tools) button:enabled")

    def key(self):
        in_lesson = self.page.evaluate(
            "document.activeElement.blur(), !document.querySelector('.stage .navigation').hidden"
        )
        self.page.keyboard.press(self.chance.choice(KEYS + ["PageDown", "PageUp"] * 3 * in_lesson))

    def setting(self):
        if not (box := self.box(".settings :is(input, select, textarea, button, summary)")):
            return
        if box["type"] == "select-one":
            field = self.visitor.setting(box["name"])
            field.select_option(index=self.chance.randrange(field.locator("option").count()))
        elif box["type"] in ("text", "textarea"):
            self.visitor.setting(box["name"]).fill(self.chance.choice(TYPED))
            self.page.evaluate("document.activeElement.blur()")
        else:
            self.page.mouse.click(*self.inside(box))

    def another_page(self):
        self.visitor.settle().go(self.chance.choice(list(PATHS)))

    def menu(self):
        here = self.visitor.settle().link.partition("?")[0]
        page = self.chance.choice([page for path, page in PATHS.items() if path != here])
        self.visitor.menu(page.title, page.menu)

    def back_or_forward(self):
        here, links = self.visitor.settle().page.evaluate(HISTORY)
        there = min(max(here + self.chance.choice([-9, -2, -1, -1, 1]), 0), len(links) - 1)
        if there != here:
            self.page.evaluate("entries => history.go(entries)", there - here)
            self.visitor.wait_for("there => navigation.currentEntry.index === there", there)
            assert self.visitor.settle().page.evaluate(HISTORY) == [there, links]
            if "present" in self.visitor.query:
                self.visitor.key("Escape")

    def tab(self):
        one_of(self.chance, self.visitor.settle().page.get_by_role("tab")).click()
        self.visitor.settle().page.get_by_test_id("stMain").evaluate("main => main.scrollTo(0, 0)")

    def share(self):
        item = one_of(self.chance, self.visitor.press("Share").part(".menu-list button:visible"))
        name = item.inner_text()
        if name in ("Link as a QR code", "Add to lesson"):
            item.click()
            dialog = self.visitor.part("dialog[open]")
            dialog.or_(self.page.get_by_text("too long for a QR code")).wait_for()
            if button := one_of(self.chance, dialog.locator("button")):
                button.click()
            self.page.keyboard.press("Escape")  # a full lesson leaves its dialog up
        elif name.startswith("Copy"):
            item.click()
        else:
            with self.page.expect_download() as download:
                item.click()
            assert download.value.path().stat().st_size, name

    def presenting(self):
        self.visitor.press("Present")
        self.chance.choice([self.on_the_plot, self.main_slider, self.key])()
        self.page.evaluate("document.activeElement.blur()")
        assert "present" not in self.visitor.settle().key("Escape").query

    def reload(self):
        before = self.shown()
        self.visitor.reload()
        assert self.shown() == before

    def drop(self):
        before = self.shown()
        drop_connections(self.visitor)
        wait_until_reconnected(self.visitor)
        assert self.shown() == before

    def restart(self):
        before, pasted = self.shown(), self.uses_pasted_text()
        self.server.restart()
        wait_until_reconnected(self.visitor)
        assert self.shown() == before or pasted  # after a reload, only the server has that text

    def uses_pasted_text(self):
        return self.visitor.button("Use the built-in text").is_visible()


WEIGHTS = {
    Walker.on_the_plot: 300,
    Walker.main_slider: 120,
    Walker.button: 280,
    Walker.key: 170,
    Walker.setting: 120,
    Walker.playback: 20,
    Walker.another_page: 15,
    Walker.back_or_forward: 10,
    Walker.menu: 5,
    Walker.tab: 5,
    Walker.share: 5,
    Walker.presenting: 5,
    Walker.reload: 2,
    Walker.drop: 2,
    Walker.restart: 1,
}


def test_a_random_walk_never_breaks_the_page_or_parts_from_its_link(new_visitor, server):
    visitor = watched(new_visitor(permissions=["clipboard-write"])).open("/svm")
    walker, stranger = Walker(visitor, server), new_visitor()
    actions = [*WEIGHTS]  # each comes at least once, however short the walk
    actions += walker.chance.choices(actions, list(WEIGHTS.values()), k=STEPS - len(actions))
    walker.chance.shuffle(actions)
    for step, action in enumerate(actions, 1):
        try:
            action(walker)
            assert visitor.page.evaluate(AFTER_THE_REPLY) is None
            assert visitor.faults == []
            if step % CHECK_EVERY == 0:
                shown = walker.shown()
                if not (walker.uses_pasted_text() or "too large" in visitor.text("notices")):
                    assert stranger.go(visitor.link).page.evaluate(SHOWN) == shown
        except Exception as error:
            error.add_note(f"At step {step}, {action.__name__}, on {visitor.page.url[:300]}")
            raise
