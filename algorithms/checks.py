"""Input validation: convert arguments to arrays, or raise CannotFit with the reason."""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date
from numbers import Integral, Number, Real

import numpy as np
from numpy.typing import ArrayLike

from algorithms.types import Floats, Ints, Labels

LABEL_KINDS: dict[str, tuple[type, ...]] = {
    "numbers": (Number, np.bool_),
    "text": (str,),
    "bytes": (bytes,),
    "dates": (date, np.datetime64),
}


class CannotFit(ValueError):
    """The problem has no answer as posed. The message is written for a student."""


def as_numbers(values: ArrayLike, name: str) -> Floats:
    """A copy in finite floats, so that no model shares memory with its caller."""
    try:
        if np.iscomplexobj(values):
            raise TypeError
        array = np.array(values, dtype=np.float64)
    except (TypeError, ValueError, OverflowError):
        raise CannotFit(f"{name} must be an array of real numbers.") from None
    if not np.isfinite(array).all():
        raise CannotFit(f"{name} has missing or infinite values.")
    return array


def as_inputs(X: ArrayLike, columns: int | None = None) -> Floats:
    """X as (N, D). To fit, N must be at least 1; to predict, D must be the model's `columns`."""
    array = as_numbers(X, "X")
    if columns is None and array.shape[:1] == (0,):
        raise CannotFit("There are no points to fit.")
    if array.ndim != 2 or array.shape[1] == 0:
        raise CannotFit(f"X needs a row a point and a column a feature, not shape {array.shape}.")
    if columns is not None and array.shape[1] != columns:
        raise CannotFit(f"The model was fitted on {columns} columns, and X has {array.shape[1]}.")
    return array


def as_targets(t: ArrayLike, rows: int) -> Floats:
    array = as_numbers(t, "t")
    if array.shape != (rows,):
        raise CannotFit(f"t needs one value for each of {rows} points, not shape {array.shape}.")
    return array


def as_labels(y: ArrayLike, name: str = "y") -> Labels:
    """Labels of one kind, with none missing."""
    try:
        labels = np.asarray(y)
    except ValueError:
        raise CannotFit(f"{name} needs one label for each point.") from None
    # NumPy turns a list such as ["a", nan] into text, so check the labels as they were given.
    converted = labels.dtype.kind in "SU" and not isinstance(y, np.ndarray)
    given = np.array(y, dtype=object) if converted else labels
    kinds = _kinds(given)
    try:
        missing = "NoneType" in kinds or bool((given != given).any())
    except TypeError:  # pandas' NA is neither equal nor unequal to itself
        missing = True
    if missing:
        raise CannotFit(f"{name} has missing labels.")
    if len(kinds) > 1:
        raise CannotFit(f"{name} mixes labels of different kinds: {' and '.join(sorted(kinds))}.")
    return labels


def require_same_kind(labels: Labels, others: Labels) -> None:
    """0 never equals "0", so comparing them would count every point as a mistake."""
    if len(kinds := _kinds(labels) | _kinds(others)) > 1:
        raise CannotFit(
            f"Labels of different kinds cannot be compared: {' and '.join(sorted(kinds))}."
        )


def _kinds(labels: Labels) -> set[str]:
    types = set(map(type, labels.flat)) if labels.dtype == object else {labels.dtype.type}
    return {
        next((kind for kind, bases in LABEL_KINDS.items() if issubclass(t, bases)), t.__name__)
        for t in types
    }


def as_classes(y: ArrayLike, rows: int) -> tuple[Labels, Ints]:
    """The sorted classes, and the position of each point's class among them."""
    labels = as_labels(y)
    if labels.shape != (rows,):
        raise CannotFit(f"y needs one label for each of {rows} points, not shape {labels.shape}.")
    try:
        return np.unique(labels, return_inverse=True)
    except TypeError:
        raise CannotFit("y has labels that cannot be sorted.") from None


def as_signs(y: ArrayLike, rows: int) -> tuple[Labels, Floats]:
    """The two sorted classes, and t: −1 for the first, +1 for the second."""
    classes, index = as_classes(y, rows)
    if len(classes) != 2:
        raise CannotFit(f"This model parts exactly two classes, and the data has {len(classes)}.")
    return classes, 2.0 * index - 1.0


def as_groups(groups: ArrayLike, rows: int) -> Ints:
    """Each row's group, numbered from 0."""
    if np.shape(groups) != (rows,):
        raise CannotFit(f"groups needs one value for each of {rows} points.")
    return np.unique(groups, return_inverse=True)[1]


def as_categorical(categorical: Iterable[int], columns: int) -> tuple[int, ...]:
    if not np.iterable(categorical):
        raise CannotFit(f"categorical must list column numbers, such as [0], not {categorical!r}.")
    listed = list(categorical)
    for column in listed:
        require_column(column, columns, "A categorical column")
    return tuple(sorted({int(column) for column in listed}))


def require_column(column: object, columns: int, name: str = "A column") -> None:
    is_integer = isinstance(column, Integral) and not isinstance(column, bool)
    if not (is_integer and column in range(columns)):
        raise CannotFit(f"{name} cannot be {column!r}: they are numbered 0 to {columns - 1}.")


def require_choice(name: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise CannotFit(f"{name} must be one of {', '.join(choices)}, not {value!r}.")


def require_non_negative(**numbers: float) -> None:
    for name, value in numbers.items():
        if not (isinstance(value, Real) and 0 <= float(value) < math.inf):
            raise CannotFit(f"{name} must be a finite number, 0 or more, not {value!r}.")


def require_integer(name: str, value: int, minimum: int) -> None:
    if not isinstance(value, Integral) or value < minimum:
        raise CannotFit(f"{name} must be a whole number, {minimum} or more, not {value!r}.")


def as_indicators(y: ArrayLike, rows: int) -> tuple[Labels, Floats]:
    """The sorted classes, and T, (K, N): a 1 at each point's class and 0 elsewhere."""
    classes, index = as_classes(y, rows)
    if len(classes) < 2:
        raise CannotFit("This model learns what separates the classes, so it needs two or more.")
    every_class: Ints = np.arange(len(classes))
    return classes, np.equal.outer(every_class, index).astype(float)


def class_positions(classes: Labels, y: ArrayLike, rows: int) -> Ints:
    """Each label's position among a model's classes, or −1 for one that it never saw."""
    if rows == 0:
        raise CannotFit("There are no points to measure the model on.")
    labels, index = as_classes(y, rows)
    require_same_kind(classes, labels)
    position = {label: k for k, label in enumerate(classes.tolist())}
    return np.array([position.get(label, -1) for label in labels.tolist()], dtype=np.intp)[index]


def require_variance(**variances: float) -> None:
    require_non_negative(**variances)
    for name, value in variances.items():
        if value == 0:
            raise CannotFit(f"{name} must be above 0: a Gaussian with no variance has no density.")


@contextmanager
def raise_on_overflow() -> Iterator[None]:
    """Raise CannotFit on a floating-point error, instead of returning infinities."""
    try:
        with np.errstate(over="raise", divide="raise", invalid="raise"):
            yield
    except FloatingPointError:
        raise CannotFit(
            "These numbers are so large, so small or so close together that their powers or "
            "weights leave the range of floating point. Standardise them, or lower the degree."
        ) from None
