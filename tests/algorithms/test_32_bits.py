"""On the site, NumPy's default integer has 32 bits. Sort keys and seeded draws must not notice."""

import json
import shutil
import subprocess

import pytest

from explorer.hosts.site.packages import PACKAGES, package_files
from tests.algorithms import tree_digests
from tests.support import ROOT

RUN = """
import { loadPyodide } from "./pyodide/pyodide.mjs";
const pyodide = await loadPyodide({ indexURL: "pyodide/" });
pyodide.mountNodeFS("/numpy", "numpy");
pyodide.mountNodeFS("/ours", process.argv[2]);
pyodide.runPython(`
import runpy, sys
sys.dont_write_bytecode = True
sys.path[:0] = "/numpy", "/ours"
runpy.run_path("/ours/tests/algorithms/tree_digests.py", run_name="__main__")
`);
"""


@pytest.mark.install
@pytest.mark.skipif(not shutil.which("npm"), reason="npm is not on PATH")
def test_trees_and_seeded_forests_are_the_same_under_pyodide(tmp_path):
    files = {"run.mjs": RUN.encode(), "node_modules/ws/index.js": b""}  # which Pyodide imports
    for package in (own for own in PACKAGES if own.name in ("pyodide", "numpy")):
        files |= {f"{package.name}/{k}": v for k, v in package_files(package, print).items()}
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    printed = subprocess.check_output(["node", "run.mjs", ROOT], cwd=tmp_path)
    assert json.loads(printed) == {"bits": 32, "digests": tree_digests.digests()}
