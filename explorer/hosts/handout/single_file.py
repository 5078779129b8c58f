"""An HTML file that holds its scripts, styles and data, and may request nothing."""

import base64
import html
import json
import zlib
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from explorer.frontend import asset_bytes, compact_json
from explorer.frontend.bundle import module_sources, stage_styles, text_font

_PAGE = """\
<!doctype html>
<html lang="en" data-kind="{kind}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; \
script-src 'unsafe-inline' data:; style-src 'unsafe-inline'; font-src blob:; img-src data:">
<title>{title}</title>
<script type="importmap">{modules}</script>
<main><p>Opening the {kind}. It needs a browser from 2023 or later, with JavaScript on.</p></main>
<script type="application/json" id="parts">{parts}</script>
<script type="module">import "{script}";</script>
</html>
"""


def _packed(content: bytes) -> str:
    return base64.b64encode(zlib.compress(content)).decode()


def packed_json(value: object) -> str:
    return _packed(compact_json(value).encode())


@cache
def _modules(script: str) -> str:
    imports = {
        name: f"data:text/javascript;base64,{base64.b64encode(source.encode()).decode()}"
        for name, source in module_sources(script).items()
    }
    return json.dumps({"imports": imports})


@cache
def _assets() -> dict[str, str]:
    names = ("plotly.min.js", "math.ttf", *stage_styles(), "hosts/handout.css", "hosts/paper.css")
    files = {name: asset_bytes(name) for name in names}
    if font := text_font():
        files["text.woff2"] = font.read_bytes()
    return {name: _packed(content) for name, content in files.items()}


def single_file(kind: str, title: str, script: str, parts: Mapping[str, str]) -> str:
    """`kind` is such as "handout". The script gets the packed `parts` from hosts/parts.js."""
    return _PAGE.format(
        kind=kind,
        title=html.escape(title),
        modules=_modules(script),
        parts=json.dumps({**_assets(), **parts}),
        script=script,
    )


def is_of_kind(file: Path, kind: str) -> bool:
    with file.open("rb") as stream:
        return f'data-kind="{kind}"'.encode() in stream.read(100)


def require_writable(output: Path, kind: str, inputs: Iterable[Path] = ()) -> None:
    """Only an earlier web page is replaced, and never an input."""
    if output.is_dir() or not output.parent.is_dir():
        raise ValueError(f"{output} cannot be written: name a file in a folder that exists.")
    if not output.is_file():
        return
    if any(path.exists() and output.samefile(path) for path in inputs):
        raise ValueError(f"{output} is one of the inputs. Give the {kind} another name.")
    if output.stat().st_size and output.suffix.lower() not in (".html", ".htm"):
        raise ValueError(f"{output} exists, and is no web page. Give the {kind} another name.")


def save(output: Path, page: str) -> None:
    try:
        output.write_bytes(page.encode())
    except OSError as error:
        raise ValueError(f"{output}: {error.strerror}.") from None
