"""Sets ML Explorer up in .venv, then runs it.

python3 start.py [ml-explorer's arguments]
python3 start.py test [--quick] [pytest's arguments]
"""

import hashlib
import os
import re
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")


def venv_works() -> bool:
    """False once its Python is removed, moved, or replaced by another minor version."""
    probe = [str(PYTHON), "-I", "-c", "import sys; print(*sys.version_info[:2], sep='.')"]
    try:
        version = subprocess.check_output(probe, stderr=subprocess.DEVNULL).strip()
        settings = (VENV / "pyvenv.cfg").read_bytes()
    except (OSError, subprocess.CalledProcessError):
        return False
    return version in re.findall(rb"(?m)^version\w* *= *(\d+\.\d+)", settings)


def create_venv() -> None:
    if VENV.is_symlink() or (any(VENV.glob("*")) and not (VENV / "pyvenv.cfg").exists()):
        sys.exit("Cannot use .venv, which start.py did not make. Move it away, and start again.")
    if PYTHON.is_symlink() or PYTHON.exists():
        print("The Python that .venv was made with has gone or changed. Starting afresh.")
    try:
        # Without pip, which Debian's Python cannot add.
        venv.create(VENV, clear=True, symlinks=os.name != "nt")
    except OSError as error:
        sys.exit(f"Could not make .venv ({error}). Delete it if it is there, and start again.")


def install(extra: str) -> None:
    """Only when the requirements or the folder have changed, so later starts need no network."""
    if not venv_works():
        create_venv()
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    for old in VENV.glob("installed*"):
        if old.read_text() != wanted:
            old.unlink()
    stamp = VENV / f"installed{extra}"
    if stamp.exists():
        return
    print("Setting up in .venv. The first time, this takes a minute or two.", flush=True)
    # An activated .venv may have no pip of its own.
    python = sys._base_executable if Path(sys.prefix).resolve() == VENV else sys.executable
    pip = [python, "-m", "pip", "--python", str(PYTHON), "install", "--quiet"]
    if subprocess.call([*pip, "--editable", f".{extra}"], cwd=ROOT):
        sys.exit("The installation failed, for the reason that pip gives above.")
    stamp.write_text(wanted)


def main(arguments: list) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036  # this file is what an older Python meets first
        sys.exit("ML Explorer needs Python 3.11 or later.")
    if arguments[:1] == ["test"]:
        install("[test]")
        # A browser test leaves its core idle at times, so the whole suite takes one process more.
        processes = min((os.cpu_count() or 1) + ("--quick" not in arguments), 8)
        pytest = [str(PYTHON), "-m", "pytest", f"--numprocesses={processes}", "--dist=worksteal"]
        return subprocess.call([*pytest, *arguments[1:]], cwd=ROOT)
    install("")
    return subprocess.call([str(PROGRAMS / "ml-explorer"), *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
