"""What is wrong with a user's model, as a short message that quotes the user's own line."""

import inspect
import linecache
import sysconfig
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any
from warnings import WarningMessage

from algorithms.checks import CannotFit
from explorer.core.incremental import Unfinished
from explorer.wording import shorten

_ROOT = Path(__file__).parents[2]
_LIBRARIES = (_ROOT / "explorer", _ROOT / "algorithms", Path(sysconfig.get_path("stdlib")))
INTERRUPTED = "Interrupted. The next change tries again."
_refused = ContextVar("refused", default=False)


class ModelError(CannotFit):
    """The user's model failed."""


def _is_users(file: str) -> bool:
    path = Path(file)
    installed = {"site-packages", "dist-packages"} & set(path.parts)
    compiled = path.suffix in (".pyx", ".pxi", ".tp") or file.startswith("<frozen")
    return not (installed or compiled or any(map(path.is_relative_to, _LIBRARIES)))


def _quoted(number: int | None, line: str | None) -> str:
    return f" Line {number}" + (f": {shorten(line.strip(), 90)}" if line else ".")


def _summary(problem: BaseException | str) -> str:
    first_line = shorten(next(iter(str(problem).strip().splitlines()), ""), 160).rstrip(".: ")
    return f"{type(problem).__name__}{': ' * bool(first_line)}{first_line}."


def describe(doing: str, error: BaseException) -> str:
    """With the innermost line of the traceback that is in no library."""
    own = [at for at in traceback.extract_tb(error.__traceback__) if _is_users(at.filename)]
    where = _quoted(own[-1].lineno, own[-1].line) if own else ""
    return f"{doing} raised {_summary(error)}{where}"


def describe_warning(warning: WarningMessage) -> str:
    file, number = warning.filename, warning.lineno
    where = _quoted(number, linecache.getline(file, number)) * _is_users(file)
    return f"fit gave {_summary(warning.message)}{where}"


@contextmanager
def without_user_code() -> Iterator[None]:
    """After an interrupt, every call of the user's code fails at once, and says why."""
    token = _refused.set(True)
    try:
        yield
    finally:
        _refused.reset(token)


@contextmanager
def reported(doing: str) -> Iterator[None]:
    """Around a call of the user's code. An interrupt goes through."""
    if _refused.get():
        raise ModelError(INTERRUPTED)
    try:
        yield
    except (ModelError, Unfinished):
        raise
    except (Exception, SystemExit) as error:
        raise ModelError(describe(doing, error)) from None


def bad_result(function: Any, problem: str) -> ModelError:
    """For a function that returned the wrong thing: with its one `return`, or else its `def`."""
    try:
        code = inspect.unwrap(function).__code__
        lines, start = inspect.getsourcelines(code)
    except (AttributeError, OSError, TypeError):
        return ModelError(problem)
    returns = [k for k, line in enumerate(lines) if line.split()[:1] == ["return"]]
    k = returns[0] if len(returns) == 1 else 0
    return ModelError(problem + _quoted(start + k, lines[k]) * _is_users(code.co_filename))
