"""A user's unfitted model: an object with `fit` and `predict`, a class, or a function."""

import time
from collections.abc import Mapping
from contextlib import suppress
from copy import deepcopy
from functools import partial
from types import SimpleNamespace
from typing import Any

import numpy as np

from explorer.cache import Owner, Shared
from explorer.core import fitting
from explorer.core.fitting import CLASSIFICATION, REGRESSION
from explorer.core.incremental import count_as_work
from explorer.core.user_errors import ModelError, bad_result, reported
from explorer.data.encoding import Encoding
from explorer.wording import shorten

SLOW = 0.25  # seconds for a fit and a coarse map, from which a model does not follow a drag
COARSE_ROWS = 500


def name_of(model: Any) -> str:
    if steps := getattr(model, "steps", None):
        with suppress(TypeError, LookupError):
            return f"{name_of(steps[-1][1])} pipeline"
    named = model.func if isinstance(model, partial) else model
    name = getattr(named, "__name__", type(named).__name__)
    return "Your model" if name == "<lambda>" else str(name)


def _copy(model: Any) -> Any:
    """scikit-learn's clone forgets an earlier fit, from which a warm start would leak."""
    with suppress(Exception):
        return model.__sklearn_clone__()
    return deepcopy(model)


class UserModel(Shared):
    """Every fit is made on a copy. Results are cached by this object's identity."""

    def __init__(self, model: Any, name: str = "", encoding: Encoding | None = None) -> None:
        self.name = shorten(name or name_of(model), 40)
        self.encoding = encoding or Encoding()
        self.owner: Owner = Owner()
        self.origin: tuple[str, str] | None = None  # its file, and its name there
        self.fit_seconds = self.seconds_per_row = 0.0  # as last measured
        self._is_object = hasattr(model, "fit") and not isinstance(model, type)
        if not (self._is_object or callable(model)):
            raise TypeError(
                f"{self.name} has no fit method. Give an object with fit and predict, or a "
                "function fit(X, y) that returns a model."
                + " A model that is already fitted cannot follow the points."
                * hasattr(model, "predict")
            )
        try:
            self._model = _copy(model) if self._is_object else model
        except Exception as error:
            raise TypeError(
                f"{self.name} cannot be copied ({error}), and each fit needs a copy. "
                "Give its class, or a function that makes and fits one."
            ) from None

    def __repr__(self) -> str:
        return f"<{self.name} at {id(self):x}>"

    @property
    def nbytes(self) -> int:
        return 1000

    @property
    def is_slow(self) -> bool:
        return self.fit_seconds + COARSE_ROWS * self.seconds_per_row > SLOW

    def parameter(self, name: str) -> Any:
        """Its present value, or None if it has none. Raises ValueError for an unknown name."""
        if not self._is_object:
            known = fitting.settings_of(self._model)
            if fitting.takes(self._model, name):
                return known.get(name)
        elif hasattr(self._model, "get_params"):
            known = self._model.get_params()
        else:
            known = {key: getattr(self._model, key, None) for key in dir(self._model)}
            known = {k: v for k, v in known.items() if k[0] != "_" and not callable(v)}
        if name not in known:
            alike = [key for key in known if key.endswith(f"__{name}")]
            choices = shorten(", ".join(alike or known), 300) or "none"
            raise ValueError(f"{self.name} has no parameter {name!r}. It has: {choices}.")
        return known[name]

    def fit(self, X: Any, y: Any, parameters: Mapping[str, Any]) -> Any:
        """The fitted model, which has `predict`. Raises ModelError."""
        start = time.perf_counter()
        with reported("fit"), count_as_work():
            try:
                return self._fit(X, y, parameters)
            finally:
                self.fit_seconds = time.perf_counter() - start

    def _fit(self, X: Any, y: Any, parameters: Mapping[str, Any]) -> Any:
        if self._is_object:
            model = deepcopy(self._model)
            if parameters and hasattr(model, "set_params"):
                model.set_params(**deepcopy(parameters))
            else:
                for name, value in parameters.items():
                    setattr(model, name, deepcopy(value))
        elif isinstance(self._model, type) and hasattr(self._model, "fit"):
            model = self._model(**deepcopy(parameters))
        else:
            model = fitting.call_fit(self._model, X, y, parameters)
            if hasattr(model, "predict"):
                return model
            if callable(model):
                return SimpleNamespace(predict=model)
            problem = f"{self.name} returned {shorten(repr(model))}, which has no predict method."
            raise bad_result(self._model, problem)
        returned = model.fit(X, y)
        if not hasattr(model := returned if hasattr(returned, "predict") else model, "predict"):
            raise ModelError(f"{self.name} has no predict method.")
        return model

    def declared_task(self) -> str | None:
        """What scikit-learn's tags say, or the signature of one of our fits."""
        if not self._is_object and fitting.is_ours(self._model):
            return fitting.task_of(self._model)
        with suppress(Exception):
            model = self._model() if isinstance(self._model, type) else self._model
            kind = model.__sklearn_tags__().estimator_type
            return {"classifier": CLASSIFICATION, "regressor": REGRESSION}[kind]
        return None

    def guessed_task(self, parameters: Mapping[str, Any]) -> str:
        """With no data to go by: a regressor, fitted to 0s and 1s, predicts other numbers too."""
        X, y = np.random.RandomState(0).normal(size=(60, 2)), np.arange(60) % 2
        for inputs in (X, X[:, :1]):
            with suppress(Exception):
                model = self.fit(inputs.copy(), y.copy(), parameters)
                predicted = np.asarray(model.predict(inputs + 0.5), dtype=np.float64)
                has_classes = hasattr(model, "classes") or hasattr(model, "classes_")
                is_curve = np.isfinite(predicted).all() and (predicted % 1).any()
                return REGRESSION if is_curve and not has_classes else CLASSIFICATION
        return CLASSIFICATION
