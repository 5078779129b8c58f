"""The stage's files, for a host that has no web server to fetch them from."""

import posixpath
import re
from pathlib import Path

from explorer.frontend import asset_text, installed

_IMPORT = re.compile(r'(?<=from ")\.[\w./-]+\.js(?=")')


def stage_styles() -> list[str]:
    return re.findall(r'"(\S+\.css)"', asset_text("stage/styles.js"))


def style_sheet(*more: str) -> str:
    """The stage's styles and these, for a host that installs the fonts itself."""
    styles = "".join(map(asset_text, (*stage_styles(), *more)))
    return re.sub(r"@font-face \{.*?\}", "", styles, flags=re.DOTALL)


def text_font() -> Path | None:
    """Streamlit's copy of Source Sans. Without it the stage takes the system's font."""
    return next(installed("streamlit").rglob("SourceSans*Upright*.woff2"), None)


def module_sources(entry: str) -> dict[str, str]:
    """A module and all that it imports, by path, with each module after its imports.

    A module at a data: or blob: URL has no folder, so the sources import each other by these paths.
    """
    sources: dict[str, str] = {}

    def add(name: str) -> None:
        source = asset_text(name)
        for relative in _IMPORT.findall(source):
            path = posixpath.normpath(f"{name}/../{relative}")
            source = source.replace(f'"{relative}"', f'"{path}"')
            if path not in sources:
                add(path)
        sources[name] = source

    add(entry)
    return sources
