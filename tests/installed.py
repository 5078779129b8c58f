"""The package as a user installs it, away from the checkout."""

import fcntl
import os
import shutil
import subprocess
import sys

from tests.support import ROOT

PIP = [sys.executable, "-m", "pip", "--quiet"]


def made_once(tmp_path_factory, name, make):
    """The folder that `make(folder)` fills, once for all of the run's processes."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / name
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (done := folder.with_suffix(".done")).exists():
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            make(folder)
            done.touch()
    return folder


def copy_sources(copy):
    for name in ("algorithms", "explorer", ".streamlit"):
        shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, copy)
    return copy


def install(origin, target):
    subprocess.run([*PIP, "install", "--no-deps", "--target", target, origin], check=True)
    return target


def installed_wheel(tmp_path_factory):
    """The folder for PYTHONPATH. The command is its bin/ml-explorer."""

    def make(folder):
        copy = copy_sources(folder / "copy")
        subprocess.run([*PIP, "wheel", "--no-deps", "-w", folder, copy], check=True)
        install(*folder.glob("*.whl"), folder / "installed")

    return made_once(tmp_path_factory, "wheel", make) / "installed"
