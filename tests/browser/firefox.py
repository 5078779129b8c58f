"""An installed Firefox, driven by WebDriver BiDi. Playwright needs a build of its own."""

import json
import shutil
import subprocess
import time
from contextlib import contextmanager, suppress
from itertools import count

from websockets.sync.client import connect

from tests.browser.server import free_port

PROGRAM = shutil.which("firefox-esr") or shutil.which("firefox")
TIMEOUT = 120  # seconds


def until(attempt):
    deadline = time.monotonic() + TIMEOUT
    while not (result := attempt()):
        assert time.monotonic() < deadline, "Firefox kept us waiting"
        time.sleep(0.1)
    return result


class Tab:
    def __init__(self, socket):
        self.socket, self.numbers = socket, count(1)
        self.ask("session.new", capabilities={})
        self.context = self.ask("browsingContext.create", type="tab")["context"]
        size = {"width": 1280, "height": 720}
        self.ask("browsingContext.setViewport", context=self.context, viewport=size)

    def ask(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.numbers), "method": method, "params": params}))
        reply = json.loads(self.socket.recv(TIMEOUT))
        assert reply["type"] == "success", reply
        return reply["result"]

    def evaluate(self, script):
        reply = self.ask(
            "script.evaluate",
            expression=f"JSON.stringify({script})",
            target={"context": self.context},
            awaitPromise=False,
        )
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def wait_for(self, condition):
        until(lambda: self.evaluate(f"Boolean({condition})"))

    def open(self, url):
        self.ask("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def drag(self, start, end):
        first, last = (
            {"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in (start, end)
        )
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        mouse = {"type": "pointer", "id": "mouse", "actions": [first, down, last, up]}
        self.ask("input.performActions", context=self.context, actions=[mouse])


@contextmanager
def firefox(profile):
    port = free_port()

    def try_to_connect():
        with suppress(OSError):
            return connect(f"ws://127.0.0.1:{port}/session", proxy=None)

    command = [PROGRAM, "--headless", "--profile", profile, "--remote-debugging-port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            with until(try_to_connect) as connection:
                yield Tab(connection)
        finally:
            process.kill()
