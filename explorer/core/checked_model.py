"""A user's fitted model behind the interface of ours, with each of its answers checked."""

import pickle
import time
import warnings
from collections.abc import Callable, Hashable
from contextlib import suppress
from copy import copy
from functools import cached_property, partial
from typing import Any

import numpy as np

from algorithms.types import Floats, Ints, Labels
from explorer.cache import cached
from explorer.core.adapter import PROBABILITY_METHODS, SCORE_METHODS, Adapter
from explorer.core.incremental import cached_chunk, count_as_work
from explorer.core.measures import require_points, require_two_classes
from explorer.core.user_errors import ModelError, bad_result, describe_warning, reported
from explorer.core.user_model import UserModel
from explorer.data.sample import Sample
from explorer.wording import listed, shorten

CHUNK_SECONDS = 0.1
UNMEASURED_ROWS = 100  # so few are predicted without asking how long that takes


class CheckedModel:
    """It takes rows of a sample that keeps its codes, and predicts positions among its classes.

    It has `decision_function` and `predict_proba` where the user's model has the like.
    """

    def __init__(self, user: UserModel, sample: Sample, model: Any, key: Hashable) -> None:
        self.user, self.sample, self.model, self._key = user, sample, model, key
        self.warning = ""
        self.methods: dict[str, str] = {}  # from our name to the user's
        self._in_chunks = False
        self._labels = user.encoding.labels(sample).tolist()
        if sample.classes:
            self.classes = self._seen_classes()
            scores = [name for name in SCORE_METHODS if name not in PROBABILITY_METHODS]
            self._offer("decision_function", scores)
            self._offer("predict_proba", list(PROBABILITY_METHODS))

    def __getattr__(self, name: str) -> Callable[[Floats], Labels]:
        if name not in vars(self).get("methods", ()):
            raise AttributeError(name)
        return partial(self._call, self.methods[name])

    def predict(self, X: Floats) -> Labels:
        return self._call("predict", X)

    def in_chunks(self) -> "CheckedModel":
        """The same model, whose slow predictions can be spread over requests."""
        other = copy(self)
        other._in_chunks, other._original = True, self
        return other

    @cached_property
    def _original(self) -> "CheckedModel":
        return self

    @cached_property
    def seconds_per_row(self) -> float:
        """Beyond the cost of the call itself, which is most of a forest's."""

        def seconds(rows: int) -> float:
            X, start = self.sample.X[np.arange(rows) % len(self.sample.y)], time.perf_counter()
            self._checked("predict", X)
            return time.perf_counter() - start

        one, rate = seconds(1), 0.0
        noticeable = 0.004 + one / 2
        for rows in (16, 512):
            if (extra := seconds(rows) - one) > noticeable:
                extra = min(extra, seconds(rows) - one)  # the machine may have been busy
            rate = max(extra, 0) / rows
            if extra > noticeable:
                break
        self.user.seconds_per_row = rate
        return rate

    @cached_property
    def nbytes(self) -> int:
        """For the cache. A class that cannot be pickled is taken to keep its training points."""
        with suppress(Exception):
            return len(pickle.dumps(self.model))
        return 1000 + 2 * self.sample.X.nbytes

    def _seen_classes(self) -> Ints:
        """In the order of the model's scores: that of its own list, if it has one, or sorted."""
        seen = np.unique(self.sample.y)
        for name in ("classes_", "classes"):
            with suppress(Exception):
                own = np.array([self._labels.index(label) for label in getattr(self.model, name)])
                if np.array_equal(np.sort(own), seen):
                    return own
        return np.array(sorted(seen, key=self._labels.__getitem__))

    def _offer(self, ours: str, names: list[str]) -> None:
        """A score that does not work is left out, since `predict` alone gives a picture."""
        for name in names:
            try:
                with reported(name):
                    found = callable(getattr(self.model, name, None))
                if found:
                    self._checked(name, self.sample.X[: len(self.classes) + 1])
                    self.methods[ours] = name
                    return
            except ModelError as error:
                self.warning = f"The scores are not used. {error}"

    def _call(self, method: str, X: Floats) -> Labels:
        if self._in_chunks and len(X) > UNMEASURED_ROWS:
            rate = self._original.seconds_per_row
            if len(X) * rate > CHUNK_SECONDS:
                size = max(int(CHUNK_SECONDS / rate), 1)
                key = self.user, self.sample, self._key, method
                return np.concatenate(
                    [
                        cached_chunk(
                            (*key, hash(rows.tobytes())), partial(self._checked, method, rows)
                        )
                        for rows in np.split(X, range(size, len(X), size))
                    ]
                )
        return self._checked(method, X)

    def _checked(self, method: str, X: Floats) -> Labels:
        if method == "predict" and not len(X):
            return self.sample.y[:0]
        inputs = self.user.encoding.inputs(self.sample, X)
        with reported(method), count_as_work():
            function = getattr(self.model, method)
            result = function(inputs)
        try:
            if result is None:
                raise ValueError("None")
            if method != "predict":
                return self._as_scores(np.asarray(result), len(X))
            return self._as_predictions(np.asarray(result), len(X))
        except (TypeError, ValueError) as problem:
            text = shorten(str(problem), 160).rstrip(".")
            raise bad_result(function, f"{method} returned {text}.") from None

    def _as_predictions(self, result: Labels, rows: int) -> Labels:
        if result.shape != (rows,):
            raise ValueError(f"shape {result.shape} where {(rows,)} is needed, one for each row")
        if not self.sample.classes:
            return _as_numbers(result, infinite=False)
        if result.dtype.kind == "f":
            _as_numbers(result, infinite=True)
        position = {label: k for k, label in enumerate(self._labels)}
        try:
            return np.array([position[label] for label in result.tolist()])
        except KeyError as unknown:
            labels = listed(map(repr, self._labels), len(self._labels), 4)
            raise ValueError(
                f"{unknown.args[0]!r}, which is not one of the labels: {labels}"
            ) from None

    def _as_scores(self, result: Labels, rows: int) -> Floats:
        K = len(self.classes)
        if K == 2 and result.shape in ((rows,), (rows, 1)):
            result = result.ravel()
        elif result.shape != (rows, K):
            raise ValueError(
                f"shape {result.shape} where {(rows, K)} is needed, one for each class"
            )
        return _as_numbers(result, infinite=True)


def _as_numbers(result: Labels, *, infinite: bool) -> Floats:
    if result.dtype.kind not in "biufO":
        raise ValueError(f"{result.flat[0].item()!r}, which is not a real number")
    numbers = result.astype(np.float64)
    if np.isnan(numbers).any():
        raise ValueError("NaN")
    if not infinite and np.isinf(numbers).any():
        raise ValueError("an infinite value")
    return numbers


class Parameters(dict[str, Any]):
    """A model's parameters, of any type, as a cache key. It is known by its identity."""

    def __hash__(self) -> int:  # type: ignore[override]
        return id(self)

    def __eq__(self, other: object) -> bool:
        return self is other


AS_GIVEN = Parameters()


@cached
def user_fit(sample: Sample, user: UserModel, parameters: Parameters) -> CheckedModel:
    (require_two_classes if sample.classes else require_points)(sample)
    X, y = user.encoding.inputs(sample, sample.X), user.encoding.targets(sample, sample.y)
    # A sweep or a drag fits many times, and each fit would print the same warning.
    with warnings.catch_warnings(record=True) as caught:
        fitted = user.fit(X, y, parameters)
    model = CheckedModel(user, sample, fitted, parameters)
    if caught and not model.warning:
        model.warning = describe_warning(caught[0])
    return model


def user_adapter(sample: Sample, user: UserModel, parameters: Parameters = AS_GIVEN) -> Adapter:
    """Its slow predictions are made in chunks, and so can raise Unfinished."""
    return Adapter(user_fit(sample, user, parameters).in_chunks(), sample)
