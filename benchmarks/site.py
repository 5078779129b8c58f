"""The static site in a real browser, from a file server that compresses as GitHub Pages does."""

import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median
from typing import Any

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.common import CORE_PAGES, LATER_PAGES, Row, usual_server
from benchmarks.pages import drag_rates, first_picture, noise_laps, page_link, usual_laps
from explorer.hosts.site.build import build_site
from explorer.topics import PAGES
from tests.browser.driver import Visitor, launch
from tests.browser.file_server import serve_files

PHONE_BYTES_A_SECOND = 10e6 / 8
PHONE_SLOWDOWN = 4
TURN = 0.005  # seconds for which a slowed process runs
# The time and the bytes so far, at the first picture and at the first reply of the engine.
TIMES = """
  const bytes = () => performance.getEntries().reduce((sum, e) => sum + (e.transferSize ?? 0), 0);
  window.times = new Promise((done) => document.addEventListener("painted", async () => {
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    const first = [performance.now() / 1000, bytes() / 1e6];
    while (!explorer.transport.used) await new Promise((wait) => setTimeout(wait, 10));
    done([...first, performance.now() / 1000, bytes() / 1e6]);
  }, { once: true }));
"""


def _renderers(browser: Any) -> list[psutil.Process]:
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return [psutil.Process(each["id"]) for each in processes if each["type"] == "renderer"]


@contextmanager
def _slowed(processes: list[psutil.Process]) -> Iterator[None]:
    """Chromium's own throttle leaves workers out, so the tab's process is paused in turns."""
    over = threading.Event()

    def pause_in_turns() -> None:
        while not over.wait(TURN):
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.suspend()
            time.sleep(TURN * (PHONE_SLOWDOWN - 1))
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.resume()

    (thread := threading.Thread(target=pause_in_turns)).start()
    try:
        yield
    finally:
        over.set()
        thread.join()


def _visit(visitor: Visitor, link: str) -> list[float]:
    visitor.page.goto(visitor.url + link, wait_until="commit")
    visitor.page.wait_for_function("window.times !== undefined")
    times: list[float] = visitor.page.evaluate("times")
    return times


def _newcomer(browser: Any, url: str) -> Visitor:
    visitor = Visitor(browser, url)
    visitor.context.add_init_script(TIMES)
    return visitor


def _two_visits(browser: Any, url: str, link: str) -> list[float]:
    visitor = _newcomer(browser, url)
    first = _visit(visitor, link)
    visitor.wait_for("navigator.serviceWorker.controller")
    second = _visit(visitor, link)
    visitor.context.close()
    return [*first, second[2]]


def _phone_visit(browser: Any, url: str, link: str) -> list[float]:
    visitor = _newcomer(browser, url)
    network = visitor.context.new_cdp_session(visitor.page)
    network.send("Network.enable")
    speed = dict.fromkeys(("downloadThroughput", "uploadThroughput"), PHONE_BYTES_A_SECOND)
    network.send("Network.emulateNetworkConditions", {"offline": False, "latency": 40, **speed})
    visitor.page.goto(f"{url}/licences.txt")  # so that the site's process exists
    with _slowed(_renderers(browser)):
        times = _visit(visitor, link)
    visitor.context.close()
    return times


def _opening(browser: Any, url: str) -> Iterator[Row]:
    turns = [
        [*_two_visits(browser, url, f"/{page}/"), first_picture(browser, usual_server, "/")]
        for page in CORE_PAGES
    ]
    picture, early, ready, whole, again, usual = map(median, zip(*turns, strict=True))
    yield "First picture, cold", picture, None, "s"
    yield "Downloaded by then", early, None, "MB"
    yield "Until it follows the hand", ready, usual, "s"
    yield "Downloaded by then", whole, None, "MB"
    yield "The same on a second visit", again, usual, "s"
    turns = [_phone_visit(browser, url, f"/{page}/") for page in CORE_PAGES[:3]]
    picture, _, ready, _ = map(median, zip(*turns, strict=True))
    yield "As a phone: first picture", picture, None, "s"
    yield "As a phone: until it follows the hand", ready, None, "s"


def _handling(browser: Any, url: str) -> Iterator[Row]:
    peer = usual_laps(browser, (200,))[200]
    visitor = Visitor(browser, url)
    for seed, page in enumerate((*CORE_PAGES, *LATER_PAGES), 1):
        visitor.go(page_link(page, f"n=200&seed={seed}"))
        yield f"Noise slider, /{page}, N = 200", noise_laps(visitor)[0], peer, "ms"
    for page in CORE_PAGES:
        refits, _ = drag_rates(visitor.go(page_link(page, "n=200")))
        yield f"Dragging a point, /{page}: refits", refits, None, "a second"
    for path, entry in PAGES.items():
        for view in entry.topic.views:
            visitor.page.evaluate(
                "action => explorer.stage.act(action)",
                {"kind": "open", "page": path, "link": f"view={view.name}"},
            )
            visitor.settle()
    largest = max(process.memory_full_info().uss for process in _renderers(browser))
    yield "The tab's private memory after every view", largest / 2**20, None, "MB"


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        build_site(Path(folder), lambda step: None)
        with serve_files(folder, compress=True) as server:
            browser = launch(playwright)
            _two_visits(browser, server.url, "/svm/")  # the server compresses each file once
            yield from _opening(browser, server.url)
            yield from _handling(browser, server.url)
