"""A JupyterLab on loopback, with settings of its own, and a notebook open in it."""

import os
import secrets
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import nbformat
import psutil

from tests.browser.driver import Visitor
from tests.browser.server import free_port

FLAGS = [
    "--no-browser",
    "--allow-root",
    "--ip=127.0.0.1",
    "--ServerApp.port_retries=0",
    "--ServerApp.jpserver_extensions=jupyter_lsp=False",
    "--LabApp.expose_app_in_browser=True",
    "--LabApp.extension_manager=readonly",
]
OFFLINE = """c.LabApp.news_url = None
c.LabApp.check_for_updates_class = "jupyterlab.NeverCheckForUpdate"
"""
NO_NEWS = "lab/user-settings/@jupyterlab/apputils-extension/notification.jupyterlab-settings"
NOTEBOOK = "jupyterapp.shell.currentWidget"
RUN = f"""async ([index, source]) => {{
  const notebook = {NOTEBOOK}.content, cell = notebook.widgets[index];
  if (source) cell.model.sharedModel.setSource(source);
  notebook.activeCellIndex = index;
  await jupyterapp.commands.execute("notebook:run-cell");
  return cell.model.toJSON().outputs;
}}"""
SETTLED = """async ({ stage }) => {
  do await new Promise(requestAnimationFrame); while (!stage.settled);
}"""
TO_SCREEN = """({ stage: { main } }, place) => {
  const box = main.surface.getBoundingClientRect(), [x, y] = main.toPixel(place);
  return [box.left + x, box.top + y];
}"""


@contextmanager
def jupyter_lab(folder, packages):
    """Serves the notebooks in `folder`, with kernels that import from `packages` first."""
    port, token, home = free_port(), secrets.token_hex(), folder / ".home"
    (home / NO_NEWS).parent.mkdir(parents=True)
    (home / NO_NEWS).write_text('{"fetchNews": "false", "checkForUpdates": false}')
    (home / "jupyter_server_config.py").write_text(OFFLINE)
    own = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    env = dict.fromkeys(own, str(home)) | {"JUPYTER_TOKEN": token, "PYTHONPATH": str(packages)}
    with (home / "log").open("w") as log:
        server = psutil.Popen(
            [sys.executable, "-m", "jupyterlab", f"--port={port}", *FLAGS],
            cwd=folder,
            env=os.environ | env | {"OPENBLAS_NUM_THREADS": "1"},
            stdout=log,
            stderr=subprocess.STDOUT,
        )
    try:
        while True:
            assert server.poll() is None, (home / "log").read_text()
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.05)
        yield f"http://127.0.0.1:{port}/lab/tree/{{}}?reset&token={token}"
    finally:
        for process in (*server.children(recursive=True), server):
            with suppress(psutil.NoSuchProcess):
                process.kill()
        server.wait()


def write_notebook(path, *sources):
    cells = list(map(nbformat.v4.new_code_cell, sources))
    kernel = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)


class Notebook(Visitor):
    """A request to any other host is refused, and is a fault."""

    def __init__(self, browser, url, size=(1440, 900)):
        super().__init__(browser, url, size)
        self.context.route(lambda to: not to.startswith("http://127.0.0.1:"), lambda r: r.abort())
        self.load()

    def load(self):
        self.page.goto(self.url)
        kernel = f"window.{NOTEBOOK.replace('.', '?.')}?.sessionContext?.session?.kernel"
        self.wait_for(
            f"{kernel}?.status === 'idle' && !document.querySelector('#jupyterlab-splash')"
        )

    def command(self, name, **arguments):
        self.page.evaluate(
            "async ([name, given]) => { await jupyterapp.commands.execute(name, given); }",
            [name, arguments],
        )

    def run(self, index, source=None):
        """Gives what the cell prints."""
        outputs = self.page.evaluate(RUN, [index, source])
        assert not [out["traceback"] for out in outputs if out["output_type"] == "error"]
        return "".join("".join(out.get("text", "")) for out in outputs).strip()

    def cell(self, index):
        return self.page.locator(f'.jp-Cell[data-windowed-list-index="{index}"]')

    def stage(self, index):
        """The cell's widget, in view and with its final picture."""
        host = self.cell(index).locator(".ml-explorer")
        host.locator(".stage").wait_for()
        host.scroll_into_view_if_needed()
        host.evaluate(SETTLED)
        return host

    def place(self, host, x, y):
        return host.evaluate(TO_SCREEN, [x, y])
