"""ML Explorer: the dashboard around `algorithms`, and the same pictures in a notebook.

The notebook's functions are imported when first used, since every host imports this package.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from explorer.hosts.notebook.estimators import estimator
    from explorer.hosts.notebook.loading import load
    from explorer.hosts.notebook.showing import compare, show

__all__ = ["compare", "estimator", "load", "show"]
_MODULES = {"compare": "showing", "estimator": "estimators", "load": "loading", "show": "showing"}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'explorer' has no attribute {name!r}")
    return getattr(import_module(f"explorer.hosts.notebook.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return [*globals(), *__all__]
