"""A server of the app on loopback."""

import os
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import ExitStack, contextmanager

from tests.support import ROOT


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until_up(url, process):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for _ in range(2400):
        assert process.poll() is None, "the server ended"
        try:
            direct.open(f"{url}/_stcore/health", timeout=5).close()
            return
        except OSError:
            time.sleep(0.05)
    raise TimeoutError(f"nothing answers at {url}")


@contextmanager
def running(command, url, *, log=subprocess.DEVNULL, cwd=ROOT, env=None):
    process = subprocess.Popen(
        command, cwd=cwd, stdout=log, stderr=log, env=os.environ | (env or {})
    )
    try:
        wait_until_up(url, process)
        process.url = url
        yield process
    finally:
        process.kill()
        process.wait()


def serve(port=None, script="explorer/app.py", **options):
    """`with serve() as server:` gives a process with a `.url`."""
    port = port or free_port()
    command = [sys.executable, "-m", "streamlit", "run", script, f"--server.port={port}"]
    return running([*command, "--server.headless=true"], f"http://127.0.0.1:{port}", **options)


class Server(ExitStack):
    """A server that can be restarted at its address."""

    def __init__(self, log):
        super().__init__()
        self.log, self.port, self.starts = log, free_port(), 0
        self._start()

    def _start(self):
        self.url = self.enter_context(serve(self.port, log=self.log)).url
        self.starts += 1

    @contextmanager
    def stopped(self):
        self.close()
        try:
            yield
        finally:
            self._start()

    def restart(self):
        self.close()
        self._start()


def app_command(port, *arguments):
    main = [sys.executable, "-c", "from explorer.cli import main; main()"]
    return [*main, "--no-browser", f"--port={port}", *arguments]
