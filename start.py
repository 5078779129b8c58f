"""Sets ML Explorer up in .venv, then runs it.

python3 start.py [ml-explorer's arguments]
python3 start.py test [--quick] [pytest's arguments]
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")


def install(extra: str) -> None:
    """Only when the requirements have changed, so that later starts need no network."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = VENV / f"installed{extra}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up in .venv. The first time, this takes a minute or two.", flush=True)
    if not PYTHON.exists():
        venv.create(VENV, symlinks=os.name != "nt")  # without pip: Debian's Python cannot add it
    pip = [sys.executable, "-m", "pip", "--python", str(PYTHON), "install", "--quiet"]
    if subprocess.call([*pip, "--editable", f".{extra}"], cwd=ROOT):
        sys.exit("The installation failed, for the reason that pip gives above.")
    stamp.write_text(wanted)


def main(arguments: list) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036  # this file is what an older Python meets first
        sys.exit("ML Explorer needs Python 3.11 or later.")
    if arguments[:1] == ["test"]:
        install("[test]")
        pytest = [str(PYTHON), "-m", "pytest", "--numprocesses=auto", "--maxprocesses=8"]
        return subprocess.call([*pytest, *arguments[1:]], cwd=ROOT)
    install("")
    return subprocess.call([str(PROGRAMS / "ml-explorer"), *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
