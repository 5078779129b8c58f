"""A user's model in JupyterLab, beside `DecisionBoundaryDisplay` under `ipywidgets.interact`."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import sync_playwright

from benchmarks.common import Row
from tests.browser.driver import launch
from tests.browser.lab import Notebook, jupyter_lab, write_notebook
from tests.support import ROOT

# Importing Streamlit sets MPLBACKEND, which the kernel inherits, so the back end is named here.
SETUP = """
%matplotlib inline
import matplotlib.pyplot as plt
from ipywidgets import SelectionSlider, interact
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.svm import SVC
from explorer import load, show

X, y = load("moons", n=200)
Cs = [round(1.2**k, 2) for k in range(16)]
"""
SWEPT = "show(SVC(), X, y, sweep={'C': Cs})"
PLAIN = "show(SVC(), X, y)"
USUAL = """
@interact(C=SelectionSlider(options=Cs))
def draw(C):
    display = DecisionBoundaryDisplay.from_estimator(SVC(C=C).fit(X, y), X, alpha=0.5)
    display.ax_.scatter(*X.T, c=y, edgecolor="k")
    plt.show()
"""
# From an event to the end of the first frame that shows another picture.
STOPWATCH = """(cell, startsOn) => {
  const stage = cell.querySelector(".ml-explorer")?.stage;
  const picture = () => {
    const isFit = ({ meta }) => meta?.role === "fit";
    if (stage) return JSON.stringify(stage.picture.main.data.find(isFit));
    const image = cell.querySelector("img");
    return image?.complete ? image.src : null;
  };
  const before = picture();
  const changed = () => new Promise((done) =>
    requestAnimationFrame(() => done(![null, before].includes(picture()))));
  window.lap = new Promise((resolve) => addEventListener(startsOn, async ({ timeStamp }) => {
    while (!(await changed()));
    setTimeout(() => resolve(performance.now() - timeStamp));
  }, { once: true, capture: true }));
}"""
LAP = """Promise.race([lap, new Promise((_, fail) =>
  setTimeout(() => fail(new Error("The picture did not change.")), 10000))])"""
IMPORT = "import time; start = time.perf_counter(); {}; print(time.perf_counter() - start)"
LAPS = 11


def _lap(notebook: Notebook, cell: int, event: str, change: Any) -> float:
    notebook.page.wait_for_timeout(900)
    notebook.cell(cell).evaluate(STOPWATCH, event)
    change()
    return float(notebook.page.evaluate(LAP))


def _slider_lap(notebook: Notebook, cell: int, slider: str) -> float:
    notebook.cell(cell).locator(slider).scroll_into_view_if_needed()
    notebook.cell(cell).locator(slider).focus()
    return _lap(notebook, cell, "keydown", lambda: notebook.page.keyboard.press("ArrowRight"))


def _drag(notebook: Notebook, cell: int) -> float:
    host, mouse = notebook.stage(cell), notebook.page.mouse
    point = """({ stage }) => {
      const { x, y } = stage.main.traces.find(({ meta }) => meta?.role === "points");
      return [x[0], y[0]];
    }"""
    mouse.move(*notebook.place(host, *host.evaluate(point)))
    mouse.down()
    # From one class's region to the other's, so that each move changes the fit.
    places = [notebook.place(host, 0.02 * k, 0.7 * (-1) ** k) for k in range(LAPS)]
    laps = [_lap(notebook, cell, "pointermove", lambda at=at: mouse.move(*at)) for at in places]
    mouse.up()
    return median(laps)


def _import_ms(statement: str) -> float:
    command = [sys.executable, "-c", IMPORT.format(statement)]
    return 1000 * median(float(subprocess.check_output(command, cwd=ROOT)) for _ in range(5))


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        write_notebook(Path(folder, "laps.ipynb"), SETUP, SWEPT, USUAL, PLAIN)
        with jupyter_lab(Path(folder), ROOT) as url:
            notebook = Notebook(launch(playwright, "--disable-gpu"), url.format("laps.ipynb"))
            for cell in range(4):
                notebook.run(cell)
            notebook.stage(1)
            # In turns, so that both meet the same load.
            sliders = {1: ".slider input", 2: ".noUi-handle"}
            laps = [[_slider_lap(notebook, *each) for each in sliders.items()] for _ in range(LAPS)]
            ours, usual = map(median, zip(*laps, strict=True))
            yield "`SVC`, N = 200: a step of C, painted", ours, usual, "ms"
            yield (
                "`SVC`, N = 200: a moved point, refitted and painted",
                _drag(notebook, 3),
                usual,
                "ms",
            )
    yield "`import explorer`", _import_ms("import explorer"), None, "ms"
    yield "`from explorer import show`", _import_ms("from explorer import show"), None, "ms"
