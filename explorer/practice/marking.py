"""A seed's problem, and the scheme by which the stage marks it."""

import math
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from random import Random

from explorer.figures.figure import Json
from explorer.practice.formulas import Tree, evaluate, keys_in, parse
from explorer.practice.problem import Blank, Choose, Kind, Problem, Unsuitable, require
from explorer.practice.text import cleaned

MAX_DRAWS = 20_000
ROUNDING = "Give a fraction, or a decimal to three significant digits."


def _rounded(value: float) -> float:
    return float(f"{value:.3g}")


def tolerance(blank: Blank, values: Mapping[str, float]) -> float:
    """0.5% or a unit in the third digit, and whatever rounding the earlier answers may add."""
    if blank.exact:
        return 1e-9
    value = values[blank.key]
    own = 0.005 * abs(value) or 0.0005
    if _rounded(value) != value:
        own = max(own, 10.0 ** math.floor(math.log10(abs(value)) - 2))
    tree = parse(blank.follows or "0")
    for key in sorted(keys_in(tree)):
        if (rounded := _rounded(values[key])) != values[key]:
            own += abs(evaluate(tree, {**values, key: rounded}) - value)
    return cleaned(own)


def _tree(wrong: float | str) -> Tree:
    return parse(wrong) if isinstance(wrong, str) else cleaned(wrong)


def _values(problem: Problem) -> dict[str, float]:
    return {blank.key: cleaned(blank.value) for blank in problem.blanks}


def _require_distinct_mistakes(problem: Problem) -> None:
    """No usual mistake may come near the right answer, nor may rounding swamp that."""
    values = _values(problem)
    for blank in problem.blanks:
        value, allowed = values[blank.key], tolerance(blank, values)
        require(allowed <= 0.0501 * abs(value) or value == 0)
        for wrong in blank.mistakes.values():
            require(abs(evaluate(_tree(wrong), values) - value) > 3.001 * allowed)
    for step in problem.steps:
        if isinstance(choose := step.asks, Choose):
            wrongs = [_indices(choose, wrong) for wrong in choose.mistakes.values()]
            require(_indices(choose, choose.right) not in wrongs)


def problem_of(kind: Kind, seed: int) -> Problem:
    """Python's generator is used since it gives the same integers on every platform."""
    random = Random(seed)
    for _ in range(MAX_DRAWS):
        with suppress(Unsuitable):
            _require_distinct_mistakes(problem := kind.draw(random))
            return problem
    raise RuntimeError(f"{kind.name} has no suitable problem for seed {seed}.")


def _indices(choose: Choose, chosen: str | Collection[str]) -> list[int]:
    labels = [option.label for option in choose.options]
    return sorted(map(labels.index, [chosen] if isinstance(chosen, str) else chosen))


def scheme_json(problem: Problem, prose: Callable[[str], str]) -> list[Json]:
    """For each step, what it asks for and how that is marked."""
    values = _values(problem)

    def blank_json(blank: Blank) -> Json:
        return {
            "key": blank.key,
            "label": prose(blank.label),
            "value": values[blank.key],
            "tolerance": tolerance(blank, values),
            "exact": blank.exact,
            "follows": parse(blank.follows) if blank.follows else None,
            "mistakes": [[_tree(wrong), prose(why)] for why, wrong in blank.mistakes.items()],
        }

    def choice_json(choose: Choose) -> Json:
        return {
            "options": [
                {"label": prose(option.label), "place": list(map(float, option.place))}
                for option in choose.options
            ],
            "several": not isinstance(choose.right, str),
            "right": _indices(choose, choose.right),
            "follows": list(map(parse, choose.follows)),
            "mistakes": [
                [_indices(choose, wrong), prose(why)] for why, wrong in choose.mistakes.items()
            ],
        }

    return [
        {"choice": choice_json(step.asks)}
        if isinstance(step.asks, Choose)
        else {"blanks": list(map(blank_json, step.asks))}
        for step in problem.steps
    ]
