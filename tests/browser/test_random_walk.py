"""Seeded actions over every page with a stage, and its controls and gestures."""

import random

import pytest

from explorer.lessons.reader import experiments_of
from explorer.topics import HOME, PAGES
from tests.browser.driver import FAULT_WORDS
from tests.browser.walks import IS_DRAWN, SEED, STEPS, one_of, pick_from_list

CHECK_EVERY = 50
KEYS = ["ArrowLeft", "ArrowRight", "Control+z", "Control+Shift+z", "a", "e", "q", "g", "b"]
TYPED = ["", "0", "1", "3", "0.5", "-2", "40", "1e9"]
SHOWN = "[stage.picture.main, stage.picture.side, stage.picture.numbers, stage.formula.innerText]"
PICTURE_IS_IN = """!stage.channel.actions.length && stage.slider.held === null
  && !stage.frameRequest && stage.root.isConnected
  && location.pathname === "/" + stage.frame.page.replace("home", "")"""
# The stage hears that its link is written by its own line, which can outrun Streamlit's.
LINK_IS_IN = """String(new URLSearchParams(location.search))
  === String(new URLSearchParams(stage.frame.link))"""
SIDEBAR_IS_STILL = """async () => {
  const text = () => document.querySelector("[data-testid=stSidebar]")?.textContent;
  const before = text();
  await new Promise((done) => setTimeout(() => requestAnimationFrame(done), 150));
  const loading = document.querySelector("[data-testid=stSidebar] [data-testid=stSkeleton]");
  return text() === before && !loading;
}"""
HISTORY = "[navigation.currentEntry.index, navigation.entries().map(({ url }) => url)]"
STATE = """({
  request: stage.channel.inFlight, done: stage.done, held: [stage.isHeld, stage.slider.held],
  moving: [stage.main.moving, stage.side.moving], mirrored: stageIsMirrored(),
  link: stage.frame.link, connected: stage.root.isConnected,
  script: document.querySelector("[data-test-script-state]").dataset.testScriptState,
})"""


def anywhere(chance, box):
    return box["x"] + chance.random() * box["width"], box["y"] + chance.random() * box["height"]


def sweep(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()


def on_the_plot(visitor, chance):
    if not (box := visitor.page.locator(".main .surface").bounding_box()):
        return
    start = anywhere(chance, box)
    points = visitor.page.evaluate(
        """stage.main.traces.filter((t) => t.meta?.role === "points" && t.x.length)
           .map((t) => [t.x[0], t.y[0]])"""
    )
    if handle := chance.random() < 0.5 and one_of(chance, visitor.page.locator(".handle")):
        start = anywhere(chance, handle.bounding_box())
    elif points and chance.random() < 0.5:
        start = visitor.screen(*chance.choice(points))
    sweep(visitor.page, start, start if chance.random() < 0.5 else anywhere(chance, box))


def main_slider(visitor, chance):
    if box := visitor.page.locator(".stage .slider input").bounding_box():
        sweep(visitor.page, anywhere(chance, box), anywhere(chance, box))


def playback(visitor, chance):
    slider = visitor.page.locator(".stage .slider")
    if button := one_of(chance, slider.locator("button:visible")):
        button.click()
        visitor.page.wait_for_timeout(chance.randrange(400))
        if visitor.page.evaluate("stage.slider.playing"):
            visitor.page.keyboard.press("ArrowRight")  # a step ends the playing


def stage_button(visitor, chance):
    within = ":is(.views, .tries, .caption, .tools, .cards) button:enabled:visible"
    if button := one_of(
        chance,
        visitor.page.locator(f".stage {within}")
        .filter(has_not_text="Your data")
        .filter(has_not_text="Lessons"),
    ):
        button.click()


def key(visitor, chance):
    visitor.page.evaluate("document.activeElement.blur()")
    in_lesson = visitor.page.evaluate("Boolean(stage.frame.place)")
    visitor.page.keyboard.press(chance.choice(KEYS + ["PageDown", "PageUp"] * 2 * in_lesson))


def caught_up(visitor):
    """The page, once the run that writes the link has also renewed the sidebar and the tabs."""
    visitor.settle().page.wait_for_function(LINK_IS_IN)
    assert any(visitor.page.evaluate(SIDEBAR_IS_STILL) for _ in range(200))
    return visitor.settle().page


def sidebar(visitor, chance):
    page = caught_up(visitor)
    kinds = """:is(.stSlider, .stSelectbox, .stMultiSelect, .stCheckbox label, .stButton button,
      .stNumberInput input, .stTextInput input, textarea)"""
    if not (control := one_of(chance, page.locator(f"[data-testid=stSidebar] {kinds}:visible"))):
        return
    kind = control.get_attribute("data-testid")
    if kind == "stSlider":
        control.get_by_role("slider").press(
            chance.choice(["Home", "End", "ArrowLeft", "ArrowRight"])
        )
    elif kind == "stSelectbox":
        pick_from_list(visitor, chance, control)
    elif kind == "stMultiSelect":
        if tag := chance.random() < 0.5 and one_of(chance, control.locator("[data-tag] button")):
            tag.click()
        else:
            control.get_by_role("combobox").press("ArrowDown")
            for name in ("ArrowDown", "Enter", "Escape"):
                page.keyboard.press(name)
    elif control.evaluate("control => control.matches('input, textarea')"):
        control.fill(chance.choice(TYPED))
        control.blur()
    else:
        control.click(position={"x": 8, "y": 8})
    page.wait_for_timeout(250)
    visitor.settle()


def go_to(visitor, name):
    visitor.page.evaluate("page => stage.act({ kind: 'open', page })", name)
    assert visitor.settle().link.startswith("/" if name == HOME else f"/{name}")


def another_page(visitor, chance):
    go_to(visitor, chance.choice(list(PAGES)))


def experiment(visitor, chance):
    """Each in turn, to its answer, so that a long walk leaves none out."""
    if not visitor.untried:
        every = [(page, each) for page in PAGES for each in experiments_of(page)]
        visitor.untried = chance.sample(every, len(every))
    page, chosen = visitor.untried.pop()
    go_to(visitor, page)
    visitor.page.evaluate("name => stage.act({ kind: 'try', name })", chosen.name)
    for _ in chosen.beats[1:]:
        visitor.settle().page.locator(".stage .caption button.primary").click()
    assert visitor.settle().page.locator(".stage .said").is_visible(), chosen.name


def share(visitor, chance):
    page = visitor.press("Share").page
    item = one_of(chance, page.locator(".stage .menu-list button:visible"))
    name = item.inner_text()
    if name in ("Link as a QR code", "Add to lesson"):
        item.click()
        page.locator(".stage dialog[open]").wait_for()
        one_of(chance, page.locator(".stage dialog[open] button")).click()
        page.keyboard.press("Escape")  # a full lesson leaves its dialog up
    elif name == "Copy the link":
        item.click()
    else:
        with page.expect_download() as download:
            item.click()
        assert download.value.path().stat().st_size, name


def stop_presenting(visitor):
    """Other actions need the menu and the sidebar, which presenting hides."""
    if caught_up(visitor).evaluate("stage.frame.present"):
        visitor.page.evaluate("document.activeElement.blur()")
        assert not caught_up(visitor.key("Escape")).evaluate("stage.frame.present")


def presenting(visitor, chance):
    caught_up(visitor.press("Present"))
    chance.choice([on_the_plot, main_slider, key])(visitor, chance)
    stop_presenting(visitor)


def menu(visitor, chance):
    page = caught_up(visitor)
    name = chance.choice([name for name in PAGES if name != page.evaluate("stage.frame.page")])
    entry = PAGES[name]
    within = page.get_by_test_id("stTopNav")
    if entry.menu:
        within.get_by_test_id("stTopNavSection").filter(has_text=entry.menu).first.click()
        within = page.get_by_test_id("stTopNavPopoverBody")
    within.get_by_text(entry.title, exact=True).first.click()
    page.wait_for_function("name => stage.frame.page === name", arg=name)
    caught_up(visitor)


def back_or_forward(visitor, chance):
    page = caught_up(visitor)
    here, links = page.evaluate(HISTORY)
    there = min(max(here + chance.choice([-9, -2, -1, -1, 1]), 0), len(links) - 1)
    if there != here:
        page.evaluate("entries => history.go(entries)", there - here)
        page.wait_for_function("there => navigation.currentEntry.index === there", arg=there)
        caught_up(visitor)
        now, after = page.evaluate(HISTORY)
        assert (now, after) == (there, links), f"{links[there : here + 1]} became {after[there:]}"
        stop_presenting(visitor)


def back_to_the_top(visitor):
    visitor.page.wait_for_timeout(250)
    visitor.settle().page.get_by_test_id("stMain").evaluate("main => main.scrollTo(0, 0)")


def tab(visitor, chance):
    one_of(chance, caught_up(visitor).get_by_role("tab")).click()
    back_to_the_top(visitor)


def cell(visitor, chance):
    page = caught_up(visitor)
    if not (data := page.get_by_role("tab", name="The data")).count():
        return
    data.click()
    page.get_by_text("Edit a cell").wait_for()
    grid = caught_up(visitor).get_by_test_id("stDataFrame")
    field = page.locator(".gdg-input")
    for _ in range(10):  # a click selects the cell, and a further one opens it
        grid.click(position={"x": 150, "y": 50})
        page.wait_for_timeout(400)
        if field.count():
            break
    field.fill(chance.choice(TYPED))
    page.keyboard.press("Enter")
    back_to_the_top(visitor)


ACTIONS = {
    on_the_plot: 30,
    main_slider: 12,
    stage_button: 28,
    key: 17,
    sidebar: 8,
    another_page: 3,
    menu: 1,
    back_or_forward: 3,
    tab: 1,
    experiment: 3,
    playback: 2,
    share: 2,
    presenting: 1,
    cell: 1,
}


def test_a_random_walk_never_breaks_the_page_or_parts_from_its_link(new_visitor):
    chance = random.Random(SEED)
    visitor, stranger = new_visitor(permissions=["clipboard-write"]).open("/svm"), new_visitor()
    visitor.untried = []
    for step in range(1, STEPS + 1):
        (action,) = chance.choices(list(ACTIONS), list(ACTIONS.values()))
        where = f"step {step}, {action.__name__}, {visitor.link[:300]}"
        try:
            action(visitor, chance)
            # Only as far as the picture: the next action may come before the link has caught up.
            visitor.page.wait_for_function(PICTURE_IS_IN)
        except Exception as error:
            pytest.fail(f"{where}: {error}\n{visitor.link[:300]}\n{visitor.page.evaluate(STATE)}")
        assert visitor.page.evaluate(IS_DRAWN), where
        assert FAULT_WORDS not in visitor.text("notices"), where
        assert visitor.faults == [], where
        if step % CHECK_EVERY == 0:
            visitor.page.mouse.move(0, 0)
            shown = visitor.settle().page.evaluate(SHOWN)
            visitor.page.wait_for_function(LINK_IS_IN)
            link = visitor.page.evaluate("location.pathname + location.search")
            assert stranger.open(link).page.evaluate(SHOWN) == shown, f"{where}, then {link}"
