"""The pinned packages of packages.toml: fetched through npm and pip, checked, and kept."""

import hashlib
import shutil
import subprocess
import sys
import tarfile
import tempfile
import tomllib
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_cache_path

PINS = tomllib.loads(Path(__file__).with_name("packages.toml").read_text(encoding="utf-8"))
TIMEOUT = 600  # seconds for one program

Files = dict[str, bytes]  # by path


@dataclass(frozen=True)
class Package:
    tool: str
    name: str
    version: str
    file: str
    sha256: str

    def is_at(self, path: Path) -> bool:
        return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == self.sha256


PACKAGES = [Package(**entry) for entry in PINS["package"]]


def program(name: str) -> str:
    if not (path := shutil.which(name)):
        raise ValueError(
            f"Building a site needs {name}, which is not on PATH. Install Node.js 20 or later, "
            "which comes with npm."
        )
    return path


def run(command: list[str], failure: str, folder: Path) -> None:
    try:
        done = subprocess.run(
            command, cwd=folder, capture_output=True, errors="replace", timeout=TIMEOUT
        )
    except subprocess.TimeoutExpired:
        raise ValueError(f"{failure}: it did not end within {TIMEOUT // 60} minutes.") from None
    if done.returncode:
        last_lines = [line[:300] for line in done.stderr.strip().splitlines()[-8:]]
        raise ValueError("\n  ".join([f"{failure}:", *last_lines]))


def _command(package: Package) -> list[str]:
    """One that downloads the package into the current folder, and runs none of its code."""
    if package.tool == "npm":
        return [program("npm"), "pack", "--ignore-scripts", f"{package.name}@{package.version}"]
    # start.py makes its environment without pip, and uses that of the Python behind it.
    python = sys.executable if find_spec("pip") else vars(sys)["_base_executable"]
    return [
        *(python, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"),
        *(f"--platform={PINS['platform']}", f"--python-version={PINS['python']}"),
        f"{package.name}=={package.version}",
    ]


def kept_file(package: Package, report: Callable[[str], None]) -> Path:
    path = user_cache_path("ml-explorer", appauthor=False, ensure_exists=True) / package.file
    if package.is_at(path):
        return path
    what = f"{package.name} {package.version}"
    report(f"Getting {what} through {package.tool}")
    with tempfile.TemporaryDirectory(dir=path.parent) as name:
        folder = Path(name)
        run(_command(package), f"A site needs {what}, and {package.tool} could not get it", folder)
        if not package.is_at(folder / package.file):
            raise ValueError(f"{package.tool} gave a copy of {what} with the wrong checksum.")
        return (folder / package.file).replace(path)


def package_files(package: Package, report: Callable[[str], None]) -> Files:
    path = kept_file(package, report)
    if package.tool == "pip":
        with zipfile.ZipFile(path) as wheel:
            return {name: wheel.read(name) for name in wheel.namelist() if name[-1] != "/"}
    with tarfile.open(path) as archive:
        return {
            member.name.removeprefix("package/"): stream.read()
            for member in archive
            if (stream := archive.extractfile(member))
        }
