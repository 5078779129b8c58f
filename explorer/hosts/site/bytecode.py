"""Runs under Pyodide during a build. Compiling modules would take most of a visitor's wait."""

import marshal
import sys
from importlib import import_module
from importlib.machinery import SourceFileLoader
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipimport import zipimporter

# A .pyc's header, with the flag that says not to check it against its source.
HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
LOADED_ON_USE = ("markdown_it", "numpy.fft", "numpy.ma", "numpy.polynomial", "numpy.random")


def compile_imported(folder: str) -> None:
    """Load the whole engine, and write the bytecode of every module that this took."""
    import_module("explorer.hosts.site.engine")
    for name in LOADED_ON_USE:
        import_module(name)
    for page in import_module("explorer.topics").PAGES.values():
        _ = page.topic
    for module in list(sys.modules.values()):
        spec = getattr(module, "__spec__", None)
        if spec and isinstance(spec.loader, SourceFileLoader | zipimporter):
            code = compile(spec.loader.get_data(spec.origin), spec.origin, "exec")
            file = Path(folder + spec.origin)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(HEADER + marshal.dumps(code))
