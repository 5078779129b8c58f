"""What the benchmarks share."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psutil

from tests.browser.server import serve

Row = tuple[str, float, float | None, str]  # the work, ours, the peer's, the unit

CORE_PAGES = ("regression", "bayes", "trees", "svm", "adaboost")
LATER_PAGES = ("knn", "logistic", "forest", "clustering", "pca")
NOISES = (0.25, 0.15, 0.3, 0.1, 0.35, 0.05, 0.4)  # no value twice, so no cache can help


@contextmanager
def usual_server() -> Iterator[Any]:
    """Started away from our own settings, but still on loopback and sending nothing."""
    env = {"STREAMLIT_SERVER_ADDRESS": "127.0.0.1", "STREAMLIT_BROWSER_GATHER_USAGE_STATS": "false"}
    script = str(Path(__file__).with_name("usual_page.py"))
    with (
        tempfile.TemporaryDirectory() as folder,
        serve(script=script, cwd=folder, env=env) as server,
    ):
        yield server


def megabytes(process: Any) -> float:
    return float(psutil.Process(process.pid).memory_info().rss) / 2**20
