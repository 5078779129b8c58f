"""`start.py` in a scratch checkout, with real virtual environments and no pip."""

import importlib.util
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import ROOT

pytestmark = pytest.mark.skipif(os.name == "nt", reason="breaks a .venv through its symlinks")


@pytest.fixture
def checkout(tmp_path):
    (folder := tmp_path / "ΔT one").mkdir()
    for name in ("start.py", "pyproject.toml"):
        shutil.copy(ROOT / name, folder)
    return folder


def installs(checkout, extra="", status=0):
    """Gives the pip commands that a start runs."""
    spec = importlib.util.spec_from_file_location("start", checkout / "start.py")
    spec.loader.exec_module(start := importlib.util.module_from_spec(spec))
    commands = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(subprocess, "call", lambda command, **_: commands.append(command) or status)
        start.install(extra)
    subprocess.run([start.PYTHON, "-c", ""], check=True)
    return commands


def remove_python(venv):
    for link in venv.glob("bin/python*"):
        link.unlink()
        link.symlink_to(venv.parent / "gone")


def break_python(venv):
    """As Windows' launcher does when it finds no Python."""
    (python := venv / "bin" / "python").unlink()
    python.write_text("#!/bin/sh\nexit 103\n")
    python.chmod(0o755)


def change_version(venv, version="3.10.4"):
    settings = venv / "pyvenv.cfg"
    settings.write_text(re.sub("(?m)^version = .*", f"version = {version}", settings.read_text()))


@pytest.mark.parametrize("damage", [remove_python, break_python, change_version])
def test_a_venv_whose_python_has_gone_or_changed_is_made_again(checkout, damage, capsys):
    assert installs(checkout)
    (package := checkout / ".venv" / "old-package").touch()
    damage(checkout / ".venv")
    assert installs(checkout)
    assert "has gone or changed" in capsys.readouterr().out
    assert not package.exists()
    assert not installs(checkout)


def test_a_patch_release_needs_no_installation(checkout):
    installs(checkout)
    change_version(checkout / ".venv", "{}.{}.99".format(*sys.version_info))
    assert not installs(checkout)


def test_a_checkout_is_installed_again_after_each_move_and_keeps_its_packages(checkout):
    installs(checkout)
    (package := checkout / ".venv" / "package").touch()
    moved = checkout.rename(checkout.with_name("moved"))
    assert installs(moved, "[test]")
    assert installs(moved.rename(checkout))
    assert package.exists()


def test_a_failed_installation_is_tried_again(checkout):
    with pytest.raises(SystemExit, match="installation failed"):
        installs(checkout, status=1)
    assert installs(checkout)


def test_an_activated_venv_uses_the_pip_of_its_base(checkout, monkeypatch):
    installs(checkout)
    monkeypatch.setattr(sys, "prefix", str(checkout / ".venv"))
    monkeypatch.setattr(sys, "executable", str(checkout / ".venv" / "bin" / "python"))
    (command,) = installs(checkout, "[test]")
    assert not Path(command[0]).is_relative_to(checkout)


def test_a_folder_that_is_no_venv_is_not_emptied(checkout):
    (checkout / ".venv").mkdir()
    (notes := checkout / ".venv" / "notes").touch()
    with pytest.raises(SystemExit, match="Move it away"):
        installs(checkout)
    assert notes.exists()
