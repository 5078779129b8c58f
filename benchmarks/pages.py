"""Pages in a real browser, beside the usual page: sliders, drags, playback, start-up, memory."""

import math
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import sync_playwright

from benchmarks.common import CORE_PAGES, LATER_PAGES, NOISES, Row, megabytes, usual_server
from explorer.topics import HOME, PAGES, topic_of
from tests.browser.driver import Visitor, launch
from tests.browser.server import app_command, free_port, running, serve

STOPWATCH = Path(__file__).with_name("stopwatch.js").read_text()
MODEL_SLIDERS = {
    "regression": "/regression?",
    "bayes": "/bayes?",
    "svm": "/svm?data=moons&kernel=rbf&",
}
PLAYED = ("/adaboost?n=200", "/trees?n=200&flip=0.2&depth=20", "/descent")
# Of some shares of a slider's track, those at which its thumb does not already stand.
AWAY_FROM_THUMB = """({ min, max, step, value }, shares) =>
  shares.filter((share) => Math.abs(share * (max - min) - (value - min)) > step / 2)"""
COUNT_PICTURES = """() => {
  const own = (window.tally = { pictures: 0, frames: 0, since: performance.now() });
  const seen = new WeakSet(); // so that counting keeps no picture in memory
  document.addEventListener("painted", ({ detail: { main } }) => {
    if (!main || seen.has(main)) return;
    seen.add(main);
    own.pictures += 1;
  });
  const frame = () => { own.frames += 1; if (tally === own) requestAnimationFrame(frame); };
  requestAnimationFrame(frame);
}"""
RATES = "[tally.pictures, tally.frames].map((n) => 1000 * n / (performance.now() - tally.since))"


def page_link(page: str, query: str) -> str:
    return MODEL_SLIDERS.get(page, f"/{page}?") + query


def _rest(visitor: Visitor) -> None:
    if visitor.page.evaluate("Boolean(window.explorer)"):
        visitor.settle()
    visitor.page.wait_for_timeout(400)


def _take_usual_slider(slider: Any) -> Callable[[float], None]:
    """Presses the thumb of Streamlit's slider. Gives a function that moves it, from 0 to 1."""
    mouse, track = slider.page.mouse, slider.bounding_box()
    thumb = slider.get_by_test_id("stSliderThumbValue").locator("..").bounding_box()
    level = thumb["y"] + thumb["height"] / 2
    mouse.move(thumb["x"] + thumb["width"] / 2, level)
    mouse.down()
    return lambda share: mouse.move(track["x"] + 6 + share * (track["width"] - 12), level)


def noise_laps(visitor: Visitor, count: int = len(NOISES)) -> tuple[float, float]:
    """Median ms from the noise slider to the painted picture, and to the whole scene.

    The clock starts with the event that sets the work going: for the usual page the release, and
    for ours, whose picture follows the thumb, the move.
    """
    page, laps = visitor.page, []
    follows = page.evaluate("Boolean(window.explorer)")
    slider = page.get_by_test_id("stSlider").filter(has=page.get_by_text("Noise", exact=True))
    thumb = visitor.setting("Noise") if follows else slider.locator("input[type=range]")
    moves = thumb.evaluate(AWAY_FROM_THUMB, list(NOISES))
    for noise in moves[:count]:
        _rest(visitor)
        slide = visitor.take_slider("Noise") if follows else _take_usual_slider(slider)
        if not follows:
            slide(noise)
        page.wait_for_timeout(100)
        page.evaluate(STOPWATCH, "pointermove" if follows else "pointerup")
        if follows:
            slide(noise)
        else:
            page.mouse.up()
        laps.append(page.evaluate("lap"))
        if follows:
            page.mouse.up()
    painted, whole = zip(*laps, strict=True)
    return median(painted), median(whole)


def main_slider_laps(visitor: Visitor) -> tuple[float, float]:
    """The same for a step of the stage's own slider."""
    page, laps = visitor.page, []
    back = page.evaluate("explorer.stage.slider.index > explorer.stage.slider.last / 2")
    for _ in range(min(5, page.evaluate("Math.floor(explorer.stage.slider.last / 2)")) or 1):
        _rest(visitor)
        page.evaluate(STOPWATCH, "keydown")
        page.keyboard.press("ArrowLeft" if back else "ArrowRight")
        laps.append(page.evaluate("lap"))
    painted, whole = zip(*laps, strict=True)
    return median(painted), median(whole)


def drag_rates(visitor: Visitor) -> list[float]:
    """Refits and screen frames a second, while a point goes round a circle for three seconds."""
    x, y = visitor.screen(*visitor.points[len(visitor.points) // 2][:2])
    mouse = visitor.page.mouse
    mouse.move(x, y)
    mouse.down()
    visitor.page.evaluate(COUNT_PICTURES)
    start = time.perf_counter()
    while (elapsed := time.perf_counter() - start) < 3:
        mouse.move(x + 60 * math.sin(3 * elapsed), y + 60 * (1 - math.cos(3 * elapsed)))
    rates: list[float] = visitor.page.evaluate(RATES)
    mouse.up()
    return rates


def playback_rate(visitor: Visitor) -> float:
    page = visitor.page
    visitor.press("Play fast")
    page.get_by_role("button", name="Play", exact=True).hover()
    page.wait_for_function("explorer.stage.slider.steps.length > explorer.stage.slider.last")
    page.locator(".stage .slider input").press("Home")
    _rest(visitor)
    page.evaluate(COUNT_PICTURES)
    return float(
        page.evaluate(
            f"""async () => {{
              tally.since = performance.now();
              explorer.stage.slider.toggle();
              while (explorer.stage.slider.playing) await new Promise(requestAnimationFrame);
              return {RATES}[0];
            }}"""
        )
    )


def our_command() -> Any:
    port = free_port()
    return running(app_command(port), f"http://127.0.0.1:{port}")


def first_picture(browser: Any, start: Callable[[], Any], link: str) -> float:
    visitor = Visitor(browser, "")
    began = time.perf_counter()
    with start() as server:
        visitor.page.goto(server.url + link)
        # This looks on every frame, where wait_for_selector backs off to half a second.
        visitor.page.wait_for_function("document.querySelector('.js-plotly-plot .point') !== null")
        seconds = time.perf_counter() - began
    visitor.context.close()
    return seconds


def first_pictures(browser: Any) -> tuple[float, float]:
    """Ours and the usual page's, in turns, so that a slow spell of the machine falls on both."""
    turns = [
        (first_picture(browser, our_command, "/svm"), first_picture(browser, usual_server, "/"))
        for _ in range(7)
    ]
    ours, usual = zip(*turns, strict=True)
    return median(ours), median(usual)


def usual_laps(browser: Any, sizes: tuple[int, ...]) -> dict[int, float]:
    laps = {}
    with usual_server() as server:
        visitor = Visitor(browser, server.url)
        for n in sizes:
            visitor.page.goto(f"{server.url}/?n={n}")
            visitor.page.wait_for_selector(".js-plotly-plot .point")
            laps[n] = noise_laps(visitor)[0]
        visitor.context.close()
    return laps


def measure() -> Iterator[Row]:
    with sync_playwright() as playwright:
        browser = launch(playwright)
        usual = usual_laps(browser, (200, 2000))
        with serve() as server:
            visitor = Visitor(browser, server.url)
            for n, peer in usual.items():
                for seed, page in enumerate((*CORE_PAGES, *LATER_PAGES)):
                    lap = noise_laps(visitor.open(page_link(page, f"n={n}&seed={seed}")))[0]
                    yield f"Noise slider, /{page}, N = {n:,}", lap, peer, "ms"
                for page in MODEL_SLIDERS:
                    lap = main_slider_laps(visitor.open(page_link(page, f"n={n}&seed=9")))[0]
                    yield f"Model's slider, /{page}, N = {n:,}", lap, peer, "ms"
            for page in CORE_PAGES:
                refits, frames = drag_rates(visitor.open(page_link(page, "n=200")))
                yield f"Dragging a point, /{page}: refits", refits, None, "a second"
                yield f"Dragging a point, /{page}: the marker", frames, None, "a second"
            for link in PLAYED:
                rate = playback_rate(visitor.open(link))
                yield f"Playback, {link.partition('?')[0]}", rate, None, "a second"
            yield "Server's memory after the rows above", megabytes(server), None, "MB"


def measure_start() -> Iterator[Row]:
    with sync_playwright() as playwright:
        yield "From the command to the first picture", *first_pictures(launch(playwright)), "s"


def measure_views() -> Iterator[Row]:
    """Every view at its defaults: its noise slider, which forces a refit, or else its main one."""
    with sync_playwright() as playwright:
        browser = launch(playwright)
        peer = usual_laps(browser, (200,))[200]
        with serve() as server:
            visitor = Visitor(browser, server.url)
            views = [
                (page, view.name)
                for page in PAGES
                if page not in (HOME, "practice")
                for view in topic_of(page).views
            ]
            for seed, (page, view) in enumerate(views):
                own_seed = f"&seed={100 + seed}" if topic_of(page).source else ""
                visitor.open(f"/{page}?view={view}{own_seed}")
                has_noise = visitor.setting("Noise").count() and own_seed
                painted, whole = noise_laps(visitor, 5) if has_noise else main_slider_laps(visitor)
                yield f"/{page}, {view}", painted, peer, "ms"
                if whole > painted + 100:
                    yield f"/{page}, {view}: until its study is whole", whole, peer, "ms"
            yield "Server's memory after every view", megabytes(server), None, "MB"
