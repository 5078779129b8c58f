"""Calling a function that fits, such as `fit_svm`, with settings that were given by name."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from copy import deepcopy
from functools import partial
from inspect import Parameter, signature
from itertools import takewhile
from numbers import Integral
from typing import Any

import numpy as np

from algorithms.checks import CannotFit
from algorithms.discriminative.one_vs_rest import fit_one_vs_rest

CLASSIFICATION, REGRESSION = TASKS = ("classification", "regression")
DATA = ("X", "x", "y", "t")
FitFunction = Callable[..., Any]


def checked_task(task: str | None) -> str | None:
    if task not in (None, *TASKS):
        raise ValueError(f'task must be "{CLASSIFICATION}" or "{REGRESSION}", not {task!r}.')
    return task


def is_ours(fit: FitFunction) -> bool:
    function = fit.func if isinstance(fit, partial) else fit
    return str(getattr(function, "__module__", "")).startswith("algorithms.")


def task_of(fit: FitFunction) -> str | None:
    """Of one of our fits, which call labels `y` and numbers `t`. None if it takes neither."""
    names = signature(fit).parameters
    return CLASSIFICATION if "y" in names else REGRESSION if "t" in names else None


def settings_of(fit: FitFunction) -> dict[str, Any]:
    """Its parameters other than the data, each with its default or None."""
    return {
        name: None if parameter.default is Parameter.empty else parameter.default
        for name, parameter in signature(fit).parameters.items()
        if name not in DATA
        and parameter.kind not in (Parameter.VAR_KEYWORD, Parameter.VAR_POSITIONAL)
    }


def takes(fit: FitFunction, name: str) -> bool:
    kinds = {parameter.kind for parameter in signature(fit).parameters.values()}
    return name in settings_of(fit) or Parameter.VAR_KEYWORD in kinds


def call_fit(fit: FitFunction, X: Any, y: Any, settings: Mapping[str, Any]) -> Any:
    """`rng` may be a seed, and is 0 by default. Our two-class fits take more, one against rest."""
    parameters = signature(fit).parameters
    named = dict(settings)
    if "rng" in parameters:
        default = parameters["rng"].default
        rng = named.get("rng", 0 if default is Parameter.empty else default)
        named["rng"] = np.random.RandomState(int(rng)) if isinstance(rng, Integral) else rng
    leading = [named.pop(name) for name in list(takewhile(named.__contains__, parameters))]

    def call(*data: Any) -> Any:
        return fit(*leading, *data, **deepcopy(named))

    if is_ours(fit) and task_of(fit) is None:
        return call(X)
    try:
        return call(X, y)
    except CannotFit:
        if is_ours(fit) and task_of(fit) == CLASSIFICATION and len(set(np.ravel(y).tolist())) > 2:
            with suppress(CannotFit):
                return fit_one_vs_rest(call, X, y)
        raise
