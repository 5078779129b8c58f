"""Every view in a browser: it fits, it reads, and anyone can use it."""

import io

import numpy as np
import pytest
from PIL import Image, ImageFilter

from explorer.topics import HOME, PAGES, topic_of


def path(page):
    return "/" if page == HOME else f"/{page}"


def each_view(visitor, page, query=""):
    visitor.open(f"{path(page)}?{query}")
    for view in topic_of(page).views:
        visitor.page.evaluate("view => stage.act({ kind: 'set', changes: { view } })", view.name)
        visitor.settle()
        yield view.name


@pytest.mark.parametrize("page", PAGES)
def test_at_1280_by_720_each_view_fits_and_no_label_is_cut_or_overlaps(visitor, page):
    queries = ["", "data=penguins"] if topic_of(page).source else [""]
    faults = {
        (view, query): visitor.layout_faults()
        for query in queries
        for view in each_view(visitor, page, query)
    }
    assert {where: found for where, found in faults.items() if found} == {}


@pytest.mark.parametrize("page", PAGES)
def test_each_view_can_be_presented_at_three_sizes(new_visitor, page):
    visitor, faults = new_visitor(size=(1920, 1080)), {}
    for view in each_view(visitor, page, "present=true"):
        size, text = visitor.smallest_text()
        assert size >= 20, (view, text)
        assert page == HOME or visitor.page.locator(".main .graph").bounding_box()["height"] >= 650
        for width, height in [(1280, 720), (1024, 768), (1920, 1080)]:
            visitor.resize(width, height)
            faults[view, width] = visitor.layout_faults()
    assert {where: found for where, found in faults.items() if found} == {}


def test_steps_are_sent_once_and_played_without_the_server(visitor):
    visitor.open("/adaboost")
    visitor.page.locator(".stage .slider").hover()
    visitor.page.wait_for_function("stage.slider.steps.length > stage.slider.last")
    visitor.page.locator(".stage .slider input").press("Home")
    assert visitor.settle().key("ArrowRight").text("readout").endswith("2")
    requests = visitor.press("Play fast").page.evaluate("stage.channel.requests")
    visitor.page.get_by_role("button", name="Play", exact=True).click()
    visitor.page.wait_for_function("stage.slider.index > 30")
    visitor.page.evaluate("stage.slider.playing && stage.slider.playButton.click()")
    visitor.settle()
    assert visitor.page.evaluate("stage.channel.requests") <= requests + 2  # to keep the last round
    shown = visitor.numbers, visitor.text("formula")
    assert (visitor.open(visitor.link).numbers, visitor.text("formula")) == shown


@pytest.mark.parametrize("link", ["/svm?view=line&qy=0.83953", "/svm?view=line&qy=0.8401"])
def test_a_value_that_reads_like_a_sliders_stop_is_not_moved_to_it(visitor, link):
    assert visitor.open(link).link == link
    assert visitor.page.get_by_test_id("stSliderThumbValue").filter(has_text="≈").count() == 1
    visitor.choose("Set", "Rings")
    assert visitor.link.replace("data=rings&", "") == link


def test_the_picture_follows_a_sidebar_slider_and_the_link_waits_for_its_release(visitor):
    meant = {noise: visitor.open(f"/svm?noise={noise}").numbers for noise in (0.5, 1, 0.2)}
    slide = visitor.open("/svm").take_slider("Noise")
    for noise in (0.5, 1):
        key = visitor.page.evaluate("stage.key")
        slide(noise)
        visitor.page.wait_for_function("key => stage.key !== key", arg=key)
        assert (visitor.numbers, visitor.link) == (meant[noise], "/svm")
    visitor.page.mouse.up()
    assert (visitor.settle().numbers, visitor.link) == (meant[1], "/svm?noise=1")

    slide = visitor.take_slider("Noise")  # there and back again: Streamlit hears nothing of this
    slide(0.2)
    slide(1)
    visitor.page.mouse.up()
    assert (visitor.settle().numbers, visitor.link) == (meant[1], "/svm?noise=1")


@pytest.mark.parametrize("link", ["/svm?data=three&kernel=rbf", "/regression", "/adaboost"])
def test_the_canvas_of_a_moving_picture_looks_like_plotlys_at_rest(visitor, link):
    surface = visitor.open(link).page.locator(".main .surface")

    def pixels():
        shot = Image.open(io.BytesIO(surface.screenshot())).convert("RGB")
        return np.asarray(shot.filter(ImageFilter.BoxBlur(1)), float)

    def share_unlike(a, b):
        return np.mean(np.abs(a - b).max(axis=-1) > 40)

    at_rest = pixels()
    visitor.page.evaluate("stage.main.setMoving(true)")
    assert share_unlike(pixels(), at_rest) < 0.002
    visitor.page.evaluate("stage.main.canvas.getContext('2d').reset()")
    assert share_unlike(pixels(), at_rest) > 0.005  # so it was the canvas that was on show


def test_a_leaf_and_its_region_light_each_other(visitor):
    visitor.open("/trees")
    for plot in ("main", "side"):
        visitor.page.mouse.move(0, 0)
        assert visitor.page.locator(".lit").count() == 0
        centre = f"""() => {{
          const plot = stage.{plot}, box = plot.surface.getBoundingClientRect();
          const keys = stage.main.figure.spots.map((spot) => spot.key);
          const spot = plot.figure.spots.findLast((spot) => keys.includes(spot.key));
          const [x, y] = plot.toPixel([(spot.left + spot.right) / 2, (spot.top + spot.bottom) / 2]);
          return [box.left + x, box.top + y];
        }}"""
        visitor.page.mouse.move(*visitor.page.evaluate(centre))
        assert (
            visitor.page.locator(".main .lit").count()
            == visitor.page.locator(".side .lit").count()
            == 1
        )


@pytest.mark.parametrize("link", ["/svm?view=line", "/trees?view=gain"])
def test_a_students_own_line_is_dragged_or_moved_by_keys(visitor, link):
    before = visitor.open(link).numbers
    count, handle = len(visitor.points), visitor.page.locator(".handle").first
    box = handle.bounding_box()
    visitor.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    visitor.page.mouse.down()
    visitor.page.mouse.move(box["x"] + 80, box["y"] - 50, steps=5)
    visitor.page.mouse.up()
    assert visitor.settle().numbers != before
    assert len(visitor.points) == count
    link = visitor.link
    handle.press("ArrowLeft")
    handle.press("ArrowDown")
    assert visitor.settle().link != link


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_no_serious_fault_in_what_we_render(new_visitor, theme):
    visitor = new_visitor(theme=theme)
    links = [
        "/",
        "/svm?ask=0,0&C=x&pin=C%3D9",
        "/svm?lesson=svm&beat=1&present=true",
        "/trees",
        "/probability",
        "/lessons",
    ]
    for link in links:
        if link == "/lessons":
            visitor.page.goto(visitor.url + link)
            visitor.page.wait_for_selector("[data-testid=stBidiComponentRegular] button:visible")
        else:
            assert visitor.open(link).page.locator(".stage").get_attribute("data-theme") == theme
        if link == "/trees":
            visitor.press("Share")
        assert visitor.access_faults(".stage, [data-testid=stBidiComponentRegular]") == [], link


def test_on_a_phone_menus_and_notices_fit_and_presenting_can_be_stopped(new_visitor):
    visitor = new_visitor(size=(390, 844), has_touch=True, is_mobile=True).open("/svm?C=banana")
    assert visitor.page.locator(".notices p").bounding_box()["width"] > 300
    for name in ("Share", "More tools"):
        box = visitor.press(name).page.locator(".menu-list:visible").bounding_box()
        assert 0 <= box["x"] < box["x"] + box["width"] <= 390
        assert 0 <= box["y"] < box["y"] + box["height"] <= 844
        visitor.page.keyboard.press("Escape")
    assert "present" in visitor.press("Present").link
    assert "present" not in visitor.press("Stop presenting").link
