"""The model that a picture shows, for the user's code."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np

from explorer.core.adapter import SCORE_METHODS
from explorer.core.scene import Scene
from explorer.data.encoding import Encoding
from explorer.data.sample import Sample
from explorer.session.exports import script

TAKE_INPUTS = ("predict", "transform", "spread", *SCORE_METHODS)
Methods = dict[str, Callable[[Any], Any]]


class PreparedModel:
    """A page's model, which takes X as the widget's `points` have it, and gives their labels.

    The page standardised the columns, reordered them, added some or numbered the classes. Other
    attributes, such as the weights, are those of `.fitted`: the `model` of the page's script.
    """

    def __init__(self, fitted: Any, methods: Methods, sample: Sample, encoding: Encoding) -> None:
        self.fitted, self.input_names = fitted, sample.input_names
        self._methods, self._sample, self._encoding = methods, sample, encoding

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name == "fitted":
            raise AttributeError(name)
        sample, encoding = self._sample, self._encoding
        if name == "classes":
            return encoding.labels(sample)[list(self.fitted.classes)]
        if name not in TAKE_INPUTS:
            return getattr(self.fitted, name)
        if name not in self._methods:
            raise AttributeError(f"This picture's model has no {name} for the points as given.")

        def method(X: Any) -> Any:
            result = self._methods[name](sample.inputs(encoding.rows(sample, X)))
            is_class = name == "predict" and sample.classes and result.dtype.kind in "iu"
            return encoding.targets(sample, result) if is_class else result

        return method

    def __dir__(self) -> list[str]:
        others = set(dir(self.fitted)) - set(TAKE_INPUTS)
        return sorted({"fitted", "input_names", *self._methods, *others})

    def __repr__(self) -> str:
        own = repr(self.fitted) if hasattr(self.fitted, "__dataclass_fields__") else "<model>"
        return own + ", on standardised columns" * bool(self._sample.scaling)


def _predicts_as_shown(model: Any, scene: Scene, sample: Sample) -> bool:
    """A script's model may take other columns than the sample's, such as powers of x."""
    if scene.sample or not scene.predict:
        return True
    with suppress(AttributeError, ValueError):
        return bool(np.allclose(model.predict(sample.X), scene.predict(sample.X), atol=0))
    return False


def page_model(scene: Scene, sample: Sample | None, encoding: Encoding) -> Any:
    """None if the picture has no model.

    The page's script makes a fit of its own, so nothing that the user does to it reaches the cache.
    """
    names: dict[str, Any] = {"print": lambda *_: None}
    if scene.script:
        exec(script(Scene(None, script=scene.script, sample=scene.sample), sample), names)
    model, sample = names.get("model"), scene.sample or sample
    if sample is None:
        return model
    if scene.predict and not _predicts_as_shown(model, scene, sample):
        return PreparedModel(model, {"predict": scene.predict}, sample, encoding)
    methods = {name: own for name in TAKE_INPUTS if callable(own := getattr(model, name, None))}
    X, y = encoding.inputs(sample, sample.rows), encoding.targets(sample, sample.y)
    same = np.array_equal(X, sample.X) and np.array_equal(y, sample.y) and y.dtype == sample.y.dtype
    return model if same or not methods else PreparedModel(model, methods, sample, encoding)
