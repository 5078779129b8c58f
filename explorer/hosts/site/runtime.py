"""What the worker loads: Pyodide, the packages and our engine, with their bytecode."""

import io
import re
import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

import algorithms
import explorer
from explorer.hosts.site.packages import PINS, Files, program, run

PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
LIBRARY = "python_stdlib.zip"
VERSION = PINS["python"].replace(".", "")
_UNUSED = re.compile(
    r"/(tests|f2py|testing|include|_examples)/|\.(pyi|pxd|a|h)$|\.dist-info/(?!METADATA)"
)
_OUR_KINDS = (".py", ".toml", ".md", ".csv", ".js", ".css")
_OUR_UNUSED = ("explorer/hosts/streamlit/", "explorer/hosts/notebook/", "explorer/.streamlit/")


def our_files() -> Files:
    folders = [Path(package.__path__[0]) for package in (algorithms, explorer)]
    found = {
        file.relative_to(folder.parent).as_posix(): file
        for folder in folders
        for file in sorted(folder.rglob("*"))
        if file.suffix in _OUR_KINDS
    }
    return {
        name: file.read_bytes() for name, file in found.items() if not name.startswith(_OUR_UNUSED)
    }


def _write(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _bytecode(pyodide: Files, packages: Files) -> Files:
    """By the path of its source in Pyodide's file system."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        _write(folder / "pyodide", {name: pyodide[name] for name in (*PYODIDE, LIBRARY)})
        _write(folder / "packages", packages)
        # Under Node.js, Pyodide imports this package, for sockets that a build never opens.
        _write(folder / "node_modules/ws", {"index.js": b""})
        (compiled := folder / "compiled").mkdir()
        command = [program("node"), str(Path(__file__).with_name("compile.mjs"))]
        run(command, "Node.js could not compile the engine (it must be 20 or later)", folder)
        files = filter(Path.is_file, compiled.rglob("*"))
        return {file.relative_to(compiled).as_posix(): file.read_bytes() for file in files}


def _compiled(files: Files, bytecode: Files, folder: str) -> Files:
    """With bytecode in place of each source that has some."""
    return dict(
        (f"{name}c", bytecode[folder + name]) if folder + name in bytecode else (name, content)
        for name, content in files.items()
    )


def _library(archive: bytes, bytecode: Files) -> bytes:
    """Stored without compression: the browser unpacks far quicker than Python does."""
    with zipfile.ZipFile(io.BytesIO(archive)) as old:
        files = {name: old.read(name) for name in old.namelist()}
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as new:
        for name, content in _compiled(files, bytecode, f"lib/python{VERSION}.zip/").items():
            new.writestr(zipfile.ZipInfo(name), content)
    return buffer.getvalue()


def runtime(pyodide: Files, wheels: Files, ours: Files) -> dict[str, Files]:
    """In three archives, so that a new engine leaves the two large ones as they are."""
    wheels = {name: content for name, content in wheels.items() if not _UNUSED.search(name)}
    bytecode = _bytecode(pyodide, wheels | ours)
    # Our sources stay beside their bytecode, since pages show them.
    cached = {
        f"{path.parent}/__pycache__/{path.stem}.cpython-{VERSION}.pyc": code
        for path in map(PurePosixPath, ours)
        if (code := bytecode.get(f"packages/{path}"))
    }
    return {
        "pyodide": {name: pyodide[name] for name in PYODIDE}
        | {LIBRARY: _library(pyodide[LIBRARY], bytecode)},
        "wheels": _compiled(wheels, bytecode, "packages/"),
        "engine": ours | cached,
    }
