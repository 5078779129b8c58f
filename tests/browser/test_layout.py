"""Every view in a browser: it fits, it reads, and anyone can use it."""

import io

import numpy as np
import pytest
from PIL import Image, ImageFilter
from playwright.sync_api import expect

from tests.browser.app import PATHS, idea_of
from tests.browser.driver import PHONE
from tests.browser.lessons import with_draft

IDEA_FAULTS = """(idea) => {
  const prose = idea.cloneNode(true);
  for (const node of prose.querySelectorAll(".katex")) node.remove();
  const formulas = [...idea.querySelectorAll(".katex")];
  const isRed = (node) => node.querySelector("[mathcolor='#cc0000']"); // an unknown command
  return {
    errors: [...idea.querySelectorAll(".katex-error"), ...formulas.filter(isRed)]
      .map((node) => node.textContent),
    raw: prose.textContent.match(/.{0,20}[$\\\\].{0,20}/g),
    displayed: idea.querySelectorAll(".katex-display").length,
  };
}"""
FONT_SIZE = "node => parseFloat(getComputedStyle(node).fontSize)"


def each_view(tab, path, query=""):
    for view in PATHS[path].topic.views:
        tab.go(f"{path}?view={view.name}{query}")
        yield view.name


@pytest.mark.parametrize("path", PATHS)
def test_at_1280_by_720_each_view_fits_and_no_label_is_cut_or_overlaps(tab, path):
    faults = {view: tab.layout_faults() for view in each_view(tab, path)}
    if PATHS[path].for_tables:
        faults["penguins"] = tab.go(f"{path}?data=penguins").layout_faults()
    assert {where: found for where, found in faults.items() if found} == {}


@pytest.mark.parametrize("path", PATHS)
def test_each_view_can_be_presented_on_a_wide_and_on_an_old_projector(tab, path):
    faults = {}
    for width, height in [(1920, 1080), (1024, 768)]:
        tab.page.set_viewport_size({"width": width, "height": height})
        for view in each_view(tab, path, "&present=true"):
            faults[view, width] = tab.layout_faults()
            if width == 1920:
                size, text = tab.smallest_text()
                assert size >= 20, (view, text)
                if path not in ("/", "/practice"):
                    assert tab.part(".main .graph").bounding_box()["height"] >= 620, view
    assert {where: found for where, found in faults.items() if found} == {}


@pytest.mark.parametrize("path", PATHS)
def test_every_formula_of_the_idea_is_rendered(tab, path):
    source = idea_of(path)
    idea = tab.go(path).page.get_by_role("tabpanel", name="The idea")
    displayed = source.count("$$") // 2
    formulas = displayed + source.replace("$$", "").count("$") // 2
    expect(idea.locator(".katex, .katex-error")).to_have_count(formulas)
    assert idea.evaluate(IDEA_FAULTS) == {"errors": [], "raw": None, "displayed": displayed}


def test_at_1920_by_1080_the_settings_and_the_menu_grow_and_the_tabs_are_in_view(tab):
    menu = tab.page.get_by_test_id("stTopNavSection").get_by_text("Classifiers").first
    texts = tab.go("/svm").setting("kernel"), menu
    small = [text.evaluate(FONT_SIZE) for text in texts]
    assert tab.can_be_tapped(tab.page.get_by_role("tab", name="Details"))
    assert tab.resize(1920, 1080).layout_faults() == []
    assert tab.can_be_tapped(tab.page.get_by_role("tab", name="Details"))
    for text, before in zip(texts, small, strict=True):
        assert text.evaluate(FONT_SIZE) > 1.35 * before


@pytest.mark.parametrize("link", ["/svm?data=three&kernel=rbf", "/regression"])
def test_the_canvas_of_a_moving_picture_looks_like_plotlys(tab, link):
    surface = tab.go("/knn").go(link).part(".main .surface")  # a first picture has no canvas

    def pixels(style=""):
        shot = Image.open(io.BytesIO(surface.screenshot(style=style))).convert("RGB")
        return np.asarray(shot.filter(ImageFilter.BoxBlur(1)), float)

    def share_unlike(a, b):
        return np.mean(np.abs(a - b).max(axis=-1) > 40)

    plotly, bare = pixels(), ".scatterlayer { display: none }"
    assert share_unlike(pixels(bare), plotly) > 0.005
    assert share_unlike(pixels(bare + "canvas { display: block !important }"), plotly) < 0.002


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_no_serious_fault_in_what_we_render(new_visitor, theme):
    visitor, within = new_visitor(theme=theme), ".stage, .lessons"
    for link in ("/", "/svm?lesson=svm&beat=1&present=true", "/probability"):
        assert visitor.go(link).access_faults(within) == [], link
    visitor.go("/svm?data=penguins&ask=40,18&C=x").press("Pin").press("Share")
    assert visitor.access_faults(within) == []
    assert visitor.page.locator(".stage").get_attribute("data-theme") == theme
    with_draft(visitor, "a", "b")
    assert visitor.access_faults(within) == []


@pytest.mark.parametrize("size", [(390, 844), (844, 390)])
def test_on_a_phone_the_plot_comes_first_and_all_else_is_in_reach(new_visitor, size):
    phone = new_visitor(**PHONE | {"size": size}).open("/svm")
    surface, slider = phone.part(".main .surface"), phone.part(".slider input")
    plot = surface.bounding_box()
    assert plot["height"] >= 235
    assert phone.page.evaluate("document.documentElement.scrollWidth") <= size[0]
    assert phone.can_be_tapped(slider)
    assert phone.can_be_tapped(phone.part(".readout"))
    assert min(each.bounding_box()["y"] for each in phone.part("button:visible").all()) > plot["y"]

    phone.press("Settings")
    assert phone.can_be_tapped(surface)
    assert phone.can_be_tapped(phone.setting("kernel"))
    phone.press("Settings")
    for name in ("Share", "More tools"):
        box = phone.press(name).part(".menu-list:visible").bounding_box()
        assert 0 <= box["x"] < box["x"] + box["width"] <= size[0]
        assert 0 <= box["y"] < box["y"] + box["height"] <= size[1]
        phone.key("Escape")

    if size[0] < size[1]:
        formula = phone.go("/forest").part(".formula")
        assert formula.evaluate("node => node.scrollWidth - node.clientWidth") == 0
        assert formula.locator("math").last.evaluate(FONT_SIZE) >= 15

    assert "present" in phone.go("/svm?lesson=svm&step=2").press("Present").query
    assert phone.can_be_tapped(surface)
    assert phone.can_be_tapped(phone.button("Reveal"))
    phone.button("Reveal").tap()
    assert phone.settle().can_be_tapped(phone.part(".caption p"))
    assert phone.part(".revealed").is_visible()
    assert "present" not in phone.press("Stop presenting").query
