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
    """Every file that the browser loads, by its path."""
    here = Path(__file__).parent
    own = sorted(file for file in here.rglob("*") if file.suffix in (".js", ".css"))
    return {
        **{file.relative_to(here).as_posix(): file for file in own},
        "plotly.min.js": _inside("plotly", "package_data/plotly.min.js"),
        "math.ttf": _inside("ziamath", "fonts/STIXTwoMath-Regular.ttf"),
    }
