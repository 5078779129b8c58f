"""The installed wheel in a real JupyterLab. One test does it all, since Lab is slow to start."""

import base64
import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.lab import NOTEBOOK, Notebook, jupyter_lab, write_notebook
from tests.installed import installed_wheel

SETUP = """
import gc, json, os, time
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
import explorer
from explorer import load, show
from explorer.cache import CACHE

X, y = load("moons", n=30)
pipeline = make_pipeline(StandardScaler(), SVC(C=100))
print(explorer.__file__)
"""
READ_BACK = """
points, labels = mine.points
own = make_pipeline(StandardScaler(), SVC(C=100)).fit(points, labels)
moved = (points != X).any(axis=1)
error = 1 - own.score(*mine.test_points)
changed = hasattr(pipeline, "classes_")
print(json.dumps([points[moved].tolist(), f"{error:.1%}", page.link, changed]))
"""
STUCK = """
class Stuck(SVC):
    def fit(self, X, y):
        while len(X) == 31:
            open("stuck", "w").close()
            time.sleep(0.01)
        return super().fit(X, y)

stuck = show(Stuck(), X, y)
"""
KERNELS_USE = """
gc.collect()
live = [w for w in gc.get_objects() if type(w).__name__ == "Widget" and w.comm]
print(json.dumps({"widgets": len(live), "cache": CACHE.size, "objects": len(gc.get_objects())}))
"""
PAGE, MINE, SCRATCH = 1, 2, 3  # cells


def error_shown(host):
    return host.locator(".numbers > div", has_text="Test error").locator("dd").inner_text()


def cell_count(notebook):
    return notebook.page.evaluate(f"{NOTEBOOK}.content.widgets.length")


def check_drag(notebook):
    """Gives the test error after it."""
    other = error_shown(notebook.stage(PAGE))
    start = json.loads(notebook.run(SCRATCH, "print(X[y == 0][0].tolist())"))
    host, mouse = notebook.stage(MINE), notebook.page.mouse
    before = error_shown(host)
    mouse.move(*notebook.place(host, *start))
    mouse.down()
    mouse.move(*notebook.place(host, 1.0, -1.0), steps=5)
    expect(host.locator(".numbers")).not_to_contain_text(f"Test error{before}")  # still held
    mouse.up()
    after = error_shown(notebook.stage(MINE))
    moved, error, link, changed = json.loads(notebook.run(SCRATCH, READ_BACK))
    assert moved == [pytest.approx([1, -1], abs=0.02)]
    assert (after, link, changed) == (error, "trees?depth=2", False)
    assert error_shown(notebook.stage(PAGE)) == other
    return after


def check_link_keys_and_theme(notebook):
    notebook.run(SCRATCH, "page.link = 'svm?kernel=rbf'")
    host, keyboard, cells = notebook.stage(PAGE), notebook.page.keyboard, cell_count(notebook)
    expect(host.get_by_label("Kernel", exact=True)).to_have_value("rbf")
    host.locator("h1").click()
    keyboard.press("e")
    expect(host.get_by_role("button", name="Erase")).to_have_attribute("aria-pressed", "true")
    keyboard.press("a")
    host.locator("[name=seed]").fill("")
    keyboard.type("12")  # to the notebook, these would make the cell a heading
    keyboard.press("Enter")
    notebook.stage(PAGE)
    assert cell_count(notebook) == cells
    keyboard.press("Escape")
    keyboard.press("b")
    notebook.wait_for(f"{NOTEBOOK}.content.widgets.length === {cells + 1}")
    notebook.command("notebook:delete-cell")
    assert "seed=12" in notebook.run(SCRATCH, "print(page.link)")

    host = notebook.stage(PAGE)
    expect(host.locator(".stage")).to_have_attribute("data-theme", "light")
    notebook.command("apputils:change-theme", theme="JupyterLab Dark")
    notebook.wait_for("document.body.dataset.jpThemeLight === 'false'")
    host.scroll_into_view_if_needed()
    expect(host.locator(".stage")).to_have_attribute("data-theme", "dark")
    assert notebook.page.evaluate("window.Plotly") is None


def check_saved(notebook, path, error):
    expect(notebook.cell(MINE).locator("img")).to_have_attribute("alt", re.compile(error))
    expect(notebook.cell(MINE).locator("img")).to_be_hidden()
    notebook.command("docmanager:save")
    assert path.stat().st_size < 300_000
    _, snapshot = json.loads(path.read_text())["cells"][MINE]["outputs"]
    (image,) = re.findall(r'base64,(.*?)"', "".join(snapshot["data"]["text/html"]))
    assert f">{error}<" in base64.b64decode(image).decode()


def check_interrupt(notebook, folder):
    notebook.run(SCRATCH, STUCK)
    host = notebook.stage(SCRATCH)
    notebook.page.mouse.click(*notebook.place(host, 1.0, 1.0))
    expect(host.locator(".waiting")).to_be_visible()
    assert (folder / "stuck").exists()
    notebook.command("notebook:interrupt-kernel")
    expect(host.locator(".notices")).to_contain_text("Interrupted")
    host.get_by_role("button", name="Undo").click()
    assert error_shown(notebook.stage(SCRATCH)).endswith("%")


def browsers_use_after(notebook, runs):
    for _ in range(runs):
        notebook.run(MINE)
        notebook.stage(MINE).evaluate("({ stage }) => { stages.push(new WeakRef(stage)); }")
    tools = notebook.context.new_cdp_session(notebook.page)
    notebook.let_frames_pass()
    tools.send("HeapProfiler.collectGarbage")
    counts = tools.send("Memory.getDOMCounters") | tools.send("Runtime.getHeapUsage")
    tools.detach()
    return counts


def check_twenty_runs(notebook):
    """No other cell is run between the browser's counts: Lab keeps a toolbar at each such move."""
    notebook.page.evaluate("window.stages = []")
    # Lab adds some listeners once, over the first few runs of any widget.
    before = json.loads(notebook.run(SCRATCH, KERNELS_USE)) | browsers_use_after(notebook, 5)
    after = browsers_use_after(notebook, 20)
    assert notebook.page.evaluate("stages.filter((stage) => stage.deref()).length") == 1
    after |= json.loads(notebook.run(SCRATCH, KERNELS_USE))
    growth = {name: (after[name] - before[name]) / 20 for name in before}
    print(growth)
    assert growth["widgets"] == 0
    assert growth["cache"] < 1000
    assert growth["objects"] < 300
    assert growth["jsEventListeners"] < 1
    # Lab keeps some 4 nodes and 100 kB for each run of any widget, even an empty one.
    assert growth["nodes"] < 10
    assert growth["usedSize"] < 200_000


@pytest.mark.install
def test_two_widgets_in_jupyter_lab(browser, tmp_path, tmp_path_factory):
    packages, path = installed_wheel(tmp_path_factory), tmp_path / "own.ipynb"
    write_notebook(
        path, SETUP, "page = show('trees?depth=2')\npage", "mine = show(pipeline, X, y)", ""
    )
    with jupyter_lab(tmp_path, packages) as url:
        notebook = Notebook(browser, url.format(path.name))
        with notebook.context:
            assert notebook.run(0).startswith(str(packages))
            notebook.run(PAGE)
            notebook.run(MINE)
            error = check_drag(notebook)
            assert notebook.page.locator(".ml-explorer").count() == 2
            check_saved(notebook, path, error)
            check_link_keys_and_theme(notebook)
            check_interrupt(notebook, tmp_path)
            notebook.run(SCRATCH, "pass")  # which closes that widget
            check_twenty_runs(notebook)
    assert notebook.faults == []
