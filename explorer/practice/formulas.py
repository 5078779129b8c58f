"""How an answer follows from earlier ones: arithmetic in Python's syntax, sent as a tree.

The stage works a tree out on a student's own earlier answers, so a handout can mark them too.
"""

import ast
import math
import operator
from collections.abc import Callable, Mapping
from functools import lru_cache

Tree = float | str | tuple["Tree", ...]  # a number, an answer's key, or (function, *arguments)

# The same as in frontend/practice/marking.js.
FUNCTIONS: dict[str, Callable[..., float]] = {
    "Add": operator.add,
    "Sub": operator.sub,
    "Mult": operator.mul,
    "Div": operator.truediv,
    "Pow": math.pow,
    "USub": operator.neg,
    "ln": math.log,
    "log2": math.log2,
    "exp": math.exp,
    "sqrt": math.sqrt,
    "abs": abs,
    "max": max,
    "min": min,
}


def _tree(node: ast.expr) -> Tree:
    match node:
        case ast.Constant(int(value) | float(value)):
            return float(value)
        case ast.Name(key):
            return key
        case ast.UnaryOp(ast.USub(), operand):
            return ("USub", _tree(operand))
        case ast.BinOp(left, sign, right) if type(sign).__name__ in FUNCTIONS:
            return (type(sign).__name__, _tree(left), _tree(right))
        case ast.Call(ast.Name(name), arguments) if name in FUNCTIONS:
            return (name, *map(_tree, arguments))
    raise SyntaxError(f"A problem's formula cannot hold {ast.unparse(node)}.")


@lru_cache(maxsize=1024)
def parse(formula: str) -> Tree:
    return _tree(ast.parse(formula, mode="eval").body)


def keys_in(tree: Tree) -> set[str]:
    if isinstance(tree, tuple):
        return set().union(*map(keys_in, tree[1:]))
    return {tree} if isinstance(tree, str) else set()


def evaluate(tree: Tree, values: Mapping[str, float]) -> float:
    if isinstance(tree, tuple):
        return FUNCTIONS[str(tree[0])](*[evaluate(part, values) for part in tree[1:]])
    return values[tree] if isinstance(tree, str) else tree
