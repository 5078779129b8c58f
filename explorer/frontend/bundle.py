"""The stage's files, for a host that has no web server to fetch them from."""

import posixpath
import re
from pathlib import Path

from explorer.frontend import asset_files, installed

_IMPORT = re.compile(r'(?<=from ")\.[\w./-]+\.js(?=")')


def stage_styles() -> list[str]:
    return re.findall(r'"(\S+\.css)"', asset_files()["stage/styles.js"].read_text(encoding="utf-8"))


def text_font() -> Path | None:
    """Streamlit's copy of Source Sans. Without it the stage takes the system's font."""
    return next(installed("streamlit").rglob("SourceSans*Upright*.woff2"), None)


def module_sources(entry: str) -> dict[str, str]:
    """A module and all that it imports, by path, with each module after its imports.

    A module at a data: or blob: URL has no folder, so the sources import each other by these paths.
    """
    sources: dict[str, str] = {}

    def add(name: str) -> None:
        source = asset_files()[name].read_text(encoding="utf-8")
        for relative in _IMPORT.findall(source):
            path = posixpath.normpath(f"{name}/../{relative}")
            source = source.replace(f'"{relative}"', f'"{path}"')
            if path not in sources:
                add(path)
        sources[name] = source

    add(entry)
    return sources
