"""The stage's files. A page asks the kernel for them once, and no notebook stores them."""

import json
import zlib
from functools import cache

from explorer.frontend import asset_bytes
from explorer.frontend.bundle import module_sources, style_sheet, text_font

STYLES = ("panes/panes.css", "hosts/notebook/notebook.css")


@cache
def _sources() -> dict[str, object]:
    return {
        "modules": module_sources("hosts/notebook/view.js"),
        "styles": style_sheet(*STYLES),
    }


@cache
def version() -> str:
    return f"{zlib.crc32(json.dumps(_sources()).encode()):08x}"


@cache
def packed() -> dict[str, bytes]:
    """By name. A font is named by its family."""
    files = {
        "sources": json.dumps(_sources()).encode(),
        "plotly": asset_bytes("plotly.min.js"),
        "STIX Two Math": asset_bytes("math.ttf"),
    }
    if font := text_font():
        files["Source Sans"] = font.read_bytes()
    return {name: zlib.compress(content, 1) for name, content in files.items()}
