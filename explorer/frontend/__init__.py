"""The stage: plain JavaScript modules and CSS, with no build step."""

import json
import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path

PLOTLY = "plotly/package_data/plotly.min.js"
MATH_FONT = "ziamath/fonts/STIXTwoMath-Regular.ttf"


def installed(path: str) -> Path:
    """A path that begins with a package, found without an import, which would slow the start."""
    package, _, rest = path.partition("/")
    spec = find_spec(package)
    assert spec is not None
    return Path(next(iter(spec.submodule_search_locations or ())), rest)


@cache
def asset_files() -> dict[str, Path]:
    """Every file that the browser loads, by its path."""
    here = Path(__file__).parent
    own = sorted(file for file in here.rglob("*") if file.suffix in (".js", ".css"))
    return {
        **{file.relative_to(here).as_posix(): file for file in own},
        "plotly.min.js": installed(PLOTLY),
        "math.ttf": installed(MATH_FONT),
    }


def asset_bytes(name: str) -> bytes:
    """A file as the browser gets it.

    Plotly's bundle ends by registering some fifty kinds of trace, which takes two thirds of its
    start-up. The stage uses scatter alone, which is built in, so that list is emptied.
    """
    content = asset_files()[name].read_bytes()
    if name != "plotly.min.js":
        return content
    return re.sub(rb"\.register\(\[(?:[\w$]+\(\),){40,}[\w$]+\(\)\]\)", b".register([])", content)


def asset_text(name: str) -> str:
    return asset_files()[name].read_text(encoding="utf-8")


def compact_json(value: object) -> str:
    """For the browser, which cannot parse a NaN."""
    return json.dumps(value, allow_nan=False, separators=(",", ":"))
