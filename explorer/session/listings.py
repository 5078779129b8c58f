"""What "The code" shows of a module, a function or a class: source that runs as it stands."""

import ast
import inspect
import sys
import textwrap
from collections import defaultdict
from collections.abc import Callable, Sequence
from types import ModuleType
from typing import Any


def _imports(definition: Callable[..., Any], source: str, defined: set[str]) -> list[str]:
    """A line for each name that the source takes from its module, as that module has it."""
    module = sys.modules[definition.__module__]
    used = {node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)}
    wanted, lines = (used & vars(module).keys()) - defined, []
    for node in ast.parse(inspect.getsource(module)).body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                if (name := alias.asname or alias.name) in wanted:
                    wanted.remove(name)
                    origin = f"from {node.module} " if isinstance(node, ast.ImportFrom) else ""
                    lines.append(f"{origin}import {ast.unparse(alias)}")
    return lines + [f"from {module.__name__} import {name}" for name in wanted]


def _merged(imports: set[str]) -> str:
    names = defaultdict(list)
    for line in sorted(imports, key=lambda line: (line.startswith("from"), line)):
        origin, _, name = line.partition("import ")
        names[origin, "" if origin else name].append(name)
    return "\n".join(f"{origin}import {', '.join(own)}" for (origin, _), own in names.items())


def definitions_listing(definitions: Sequence[Callable[..., Any]]) -> str:
    """Functions and classes of `algorithms`, under the imports that they need."""
    sources = [textwrap.dedent(inspect.getsource(each)).strip() for each in definitions]
    defined = {each.__name__ for each in definitions}
    pairs = zip(definitions, sources, strict=True)
    imports = _merged({line for each, source in pairs for line in _imports(each, source, defined)})
    return "\n\n\n".join([f"from __future__ import annotations\n\n{imports}".strip(), *sources])


def module_listing(module: ModuleType) -> tuple[str, str]:
    """A textbook module's docstring, which says what it is, and the rest of its source."""
    return inspect.getdoc(module) or "", inspect.getsource(module).split('"""', 2)[2].strip()
