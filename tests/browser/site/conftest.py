"""One site, built by the installed command with a table and a lesson, served under a sub-path."""

import os
import random
import shutil
import subprocess

import pytest

from tests.browser.driver import Visitor
from tests.browser.file_server import serve_files
from tests.installed import installed_wheel, made_once

LESSON = """format = 1
title = "Week <b>three</b>"

[[step]]
use = "svm/price-of-slack"

[[step]]
title = "Marks"
page = "trees"
start = "data=file:marks.csv&depth=1"
question = "Does a deeper tree do better?"
change = "depth=4"
answer = "On its training rows it does."
"""


def marks():
    chance = random.Random(0)
    rows = [(chance.gauss(20, 6), chance.gauss(7, 1), chance.choice("xyz")) for _ in range(120)]
    return "id;hours;sleep;group;result\n" + "".join(
        f"{number};{hours:.1f};{sleep:.1f};{group};{result}\n".replace(".", ",")
        for number, (hours, sleep, group) in enumerate(rows, 1)
        for result in ["pass" if hours + 3 * sleep + chance.gauss(0, 4) > 41 else "fail"]
    )


@pytest.fixture(scope="session")
def course(tmp_path_factory):
    """A folder with marks.csv, week3.toml, and their site in ml/."""
    if not shutil.which("npm"):
        pytest.skip("npm is not on PATH")

    def build(folder):
        installed = installed_wheel(tmp_path_factory)
        (folder / "marks.csv").write_text(marks())
        (folder / "week3.toml").write_text(LESSON)
        arguments = ["site", "ml", "--data", "marks.csv", "--lesson", "week3.toml"]
        built = subprocess.run(
            [installed / "bin" / "ml-explorer", *arguments],
            cwd=folder,
            env=os.environ | {"PYTHONPATH": str(installed)},
            capture_output=True,
            text=True,
        )
        assert built.returncode == 0, built.stderr
        assert "for anyone who can open it to read: marks.csv" in built.stdout

    return made_once(tmp_path_factory, "course", build)


@pytest.fixture
def files(course):
    with serve_files(course) as server:
        yield server


@pytest.fixture
def student(new_visitor, files):
    return new_visitor(f"{files.url}/ml")


@pytest.fixture(scope="module")
def loaded(browser, course):
    """A tab whose engine has started. Tests share it, so begin with `go`."""
    with serve_files(course) as server:
        clipboard = ["clipboard-read", "clipboard-write"]
        tab = Visitor(browser, f"{server.url}/ml", permissions=clipboard)
        yield tab.open("/svm?C=10")
        tab.context.close()
    assert tab.faults == []
