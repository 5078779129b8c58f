"""Runs the stage's own tests, which need Node and no browser."""

import shutil
import subprocess
from pathlib import Path

import pytest

FILES = sorted(Path(__file__).parent.glob("*.test.js"))


@pytest.mark.skipif(not shutil.which("node"), reason="node is not on PATH")
@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_each_claim_of_the_file_holds(file):
    run = subprocess.run(["node", "--test", file], capture_output=True, text=True, timeout=120)
    assert run.returncode == 0, run.stdout + run.stderr
