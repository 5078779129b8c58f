"""Our fits as scikit-learn's estimators. It is imported only when scikit-learn itself calls."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import fields, is_dataclass, replace
from typing import Any, Self, get_origin, get_type_hints

import numpy as np
from numpy.typing import ArrayLike

from explorer.core import fitting
from explorer.core.fitting import CLASSIFICATION, REGRESSION, FitFunction

# scikit-learn's name for a method, and ours.
METHODS = {
    "predict": ("predict",),
    "predict_proba": ("posterior",),
    "predict_log_proba": ("log_posterior",),
    "decision_function": ("decision", "scores"),
    "transform": ("transform",),
    "inverse_transform": ("inverse_transform",),
}


class Estimator:
    """After `fit`, `.model_` is what the function returned, and `.weights_` is its `.weights`."""

    def __init__(self, function: FitFunction, task: str | None, settings: dict[str, Any]) -> None:
        self.function, self.task = function, task
        self.settings: dict[str, Any] = {}
        self.__name__ = getattr(function, "__name__", "fit")
        self.set_params(**settings)

    def __repr__(self) -> str:
        settings = "".join(f", {name}={value!r}" for name, value in self.settings.items())
        return f"estimator({self.__name__}{settings})"

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """A setting with no value and no default is None. `kernel__gamma` is the kernel's."""
        params = fitting.settings_of(self.function) | self.settings
        for name, value in list(params.items()) if deep else ():
            if is_dataclass(value):
                params |= {f"{name}__{f.name}": getattr(value, f.name) for f in fields(value)}
        return params

    def set_params(self, **params: Any) -> Self:
        for key in sorted(params, key=len):  # a kernel before its own parameters
            name, _, part = key.partition("__")
            known = self.get_params()
            if key not in known and (part or not fitting.takes(self.function, name)):
                raise ValueError(
                    f"{self.__name__} has no setting {key!r}. It has: {', '.join(known)}."
                )
            self.settings[name] = (
                replace(known[name], **{part: params[key]}) if part else params[key]
            )
        return self

    def fit(self, X: ArrayLike, y: ArrayLike | None = None) -> Self:
        self.model_ = fitting.call_fit(self.function, X, y, self.settings)
        self.n_features_in_ = np.shape(X)[1] if np.ndim(X) > 1 else 1
        if self.task == CLASSIFICATION:
            self.classes_ = np.asarray(getattr(self.model_, "classes", np.unique(np.asarray(y))))
        return self

    def score(self, X: ArrayLike, y: ArrayLike | None = None) -> float:
        """The share of right answers or, for regression, R²."""
        if self.task is None:
            raise TypeError(f"{self.__name__} predicts no target, so give a `scoring` of your own.")
        predicted, actual = self.predict(X), np.ravel(np.asarray(y))
        if self.task == CLASSIFICATION:
            return float(np.mean(predicted == actual))
        residual, total = np.sum((actual - predicted) ** 2), np.sum((actual - actual.mean()) ** 2)
        return float(1 - residual / total if total else residual == 0)

    def __getattr__(self, name: str) -> Any:
        """A method is there if the model has it. scikit-learn asks before the fit, too."""
        if name.startswith("_") or name in ("function", "settings", "model_"):
            raise AttributeError(name)
        if name.endswith("_"):
            return getattr(self.model_, name[:-1])
        if name == "fit_transform" and hasattr(self, "transform"):
            return lambda X, y=None: self.fit(X, y).transform(X)
        model = vars(self).get("model_") or self._model_type()
        if name == "predict" and model is None:
            return self._method(name)
        if not any(callable(getattr(model, own, None)) for own in METHODS.get(name, ())):
            raise AttributeError(f"{self!r} has no {name}.")
        return self._method(name)

    def _method(self, name: str) -> Callable[[ArrayLike], Any]:
        def method(X: ArrayLike) -> Any:
            if "model_" not in vars(self):
                raise ValueError(f"{self!r} is not fitted yet. Call fit first.")
            own = next(own for own in METHODS[name] if hasattr(self.model_, own))
            result = getattr(self.model_, own)(X)
            if name == "decision_function" and np.shape(result)[1:] == (2,):
                return (result[:, 1] - result[:, 0]) / 2  # of two classes, the second's alone
            return result

        method.__name__ = name  # scikit-learn's scorers go by it
        return method

    def _model_type(self) -> Any:
        try:
            kind = get_type_hints(self.function).get("return")
        except (NameError, TypeError):
            return None
        return get_origin(kind) or kind

    def __sklearn_clone__(self) -> "Estimator":
        return Estimator(self.function, self.task, deepcopy(self.settings))

    def __sklearn_is_fitted__(self) -> bool:
        return "model_" in vars(self)

    def __sklearn_tags__(self) -> Any:
        from sklearn import utils

        kinds = {CLASSIFICATION: "classifier", REGRESSION: "regressor"}
        return utils.Tags(
            estimator_type=kinds.get(self.task or ""),
            target_tags=utils.TargetTags(required=self.task is not None),
            classifier_tags=utils.ClassifierTags() if self.task == CLASSIFICATION else None,
            regressor_tags=utils.RegressorTags() if self.task == REGRESSION else None,
            transformer_tags=utils.TransformerTags() if hasattr(self, "transform") else None,
        )


def estimator(fit: FitFunction, /, *, task: str | None = None, **settings: Any) -> Estimator:
    """One of our fits with its settings, for `cross_val_score`, `GridSearchCV` and pipelines.

        cross_val_score(estimator(fit_svm, C=10), X, y)

    `rng` may be a seed, and is 0 if left out. A function of your own, `fit(X, y)`, is taken for a
    classifier unless `task="regression"`.
    """
    if not callable(fit):
        raise TypeError(f"estimator takes a function such as fit_svm, not {type(fit).__name__}.")
    usual = fitting.task_of(fit) if fitting.is_ours(fit) else CLASSIFICATION
    return Estimator(fit, fitting.checked_task(task) or usual, settings)
