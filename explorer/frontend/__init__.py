"""The stage: plain JavaScript modules and CSS, with no build step."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path


def _inside(package: str, path: str) -> Path:
    """Found without importing the package, which would slow the start."""
    spec = find_spec(package)
    assert spec is not None
    return Path(str(spec.origin)).parent / path


@cache
def asset_files() -> dict[str, Path]:
    """Every file that the browser loads, by name."""
    own = sorted(file for file in Path(__file__).parent.iterdir() if file.suffix in (".js", ".css"))
    return {
        **{file.name: file for file in own},
        "plotly.min.js": _inside("plotly", "package_data/plotly.min.js"),
        "math.ttf": _inside("ziamath", "fonts/STIXTwoMath-Regular.ttf"),
    }
