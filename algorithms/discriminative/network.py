"""Three networks, each able to do more than the last, trained by back-propagation.

    linear    y = wᵀx + b                               cost ½ Σ (y − t)², with t = ±1
    softmax   y = softmax(Wᵀx + b)                      cost −Σ ln P(tₙ given xₙ)
    hidden    y = softmax(Qᵀ sigmoid(Wᵀx + b) + q)      the same cost

With more than two classes the linear form has one output for each. Every step uses all the
points, and Adam's rule sets its size for each weight.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from algorithms.checks import (
    CannotFit,
    as_indicators,
    as_inputs,
    require_choice,
    require_integer,
    require_non_negative,
)
from algorithms.discriminative.softmax import cross_entropy, softmax
from algorithms.solvers.whitening import as_columns, centred, feature_sds, require_safe_range
from algorithms.types import Floats, Labels

FORMS = ("linear", "softmax", "hidden")
# A layer has a row for each unit: its bias, then its weights.
Layers = tuple[Floats, ...]


@dataclass(frozen=True, eq=False)
class Network:
    classes: Labels
    form: str
    layers: Layers

    @property
    def weights(self) -> Floats:
        """W, (D, units). First-layer unit j changes sides on the line Wⱼᵀx + bⱼ = 0."""
        return self.layers[0][:, 1:].T

    @property
    def bias(self) -> Floats:
        return self.layers[0][:, 0]

    @property
    def parameter_count(self) -> int:
        return sum(layer.size for layer in self.layers)

    def activations(self, X: ArrayLike) -> Floats:
        """The last layer's inputs: the hidden units' values, (N, units), or else X itself."""
        return forward(self.layers, self._columns(X))[0].T

    def scores(self, X: ArrayLike) -> Floats:
        """The last layer's outputs before any softmax, (N, K). A single output y gives (−y, y)."""
        scores = forward(self.layers, self._columns(X))[1]
        return (np.vstack([-scores, scores]) if len(scores) == 1 else scores).T

    def posterior(self, X: ArrayLike) -> Floats:
        if self.form == "linear":
            raise CannotFit("wᵀx + b can be any number, so it is no probability. Add a softmax.")
        return softmax(self.scores(X).T).T

    def predict(self, X: ArrayLike) -> Labels:
        return np.asarray(self.classes[self.scores(X).argmax(axis=1)])

    def contrast(self, k: int, other: int) -> Floats:
        """The last layer's bias and weights for one class's score less another's.

        Under a softmax that difference is the log-odds. A single output is its own contrast.
        """
        last = self.layers[-1]
        return np.asarray((k - other) * last[0] if len(last) == 1 else last[k] - last[other])

    def _columns(self, X: ArrayLike) -> Floats:
        return as_columns(as_inputs(X, len(self.weights)))


@dataclass(frozen=True, eq=False)
class TrainingStep:
    model: Network
    cost: float


def sigmoid(a: Floats) -> Floats:
    """1 / (1 + e⁻ᵃ), in a form that cannot overflow."""
    return 0.5 + 0.5 * np.tanh(0.5 * a)


def forward(layers: Layers, x: Floats) -> tuple[Floats, Floats]:
    """The last layer's inputs, and its outputs before any softmax. Points are columns."""
    h = sigmoid(_affine(layers[0], x)) if len(layers) == 2 else x
    return h, _affine(layers[-1], h)


def backpropagate(form: str, layers: Layers, x: Floats, T: Floats) -> tuple[float, Layers]:
    """The cost and its gradient, by the chain rule from the outputs back."""
    h, a = forward(layers, x)
    if form == "linear":
        delta = a - (2 * T[-len(a) :] - 1)
        cost = float((delta**2).sum()) / 2
    else:
        delta = softmax(a) - T
        cost = cross_entropy(a, T)
    if form != "hidden":
        return cost, (_gradient(delta, x),)
    hidden_delta = (layers[1][:, 1:].T @ delta) * h * (1 - h)
    return cost, (_gradient(hidden_delta, x), _gradient(delta, h))


def _affine(layer: Floats, inputs: Floats) -> Floats:
    return layer[:, 1:] @ inputs + layer[:, :1]


def _gradient(delta: Floats, inputs: Floats) -> Floats:
    return np.concatenate([delta.sum(axis=1, keepdims=True), delta @ inputs.T], axis=1)


def train_network(
    X: ArrayLike,
    y: ArrayLike,
    rng: np.random.RandomState,
    *,
    form: str = "hidden",
    units: int = 8,
    steps: int = 400,
    rate: float = 0.1,
) -> Iterator[TrainingStep]:
    """The random start, then the network after each step, with weights in the data's units."""
    require_choice("form", form, FORMS)
    require_integer("units", units, 1)
    require_integer("steps", steps, 0)
    require_non_negative(rate=rate)
    if rate > 1e6:
        raise CannotFit("Each step moves a weight by about `rate`, so keep that below a million.")
    columns = as_columns(as_inputs(X))
    require_safe_range(columns)
    classes, T = as_indicators(y, columns.shape[1])

    # Train on standardised inputs, so that one learning rate suits all data.
    mean, offsets = centred(columns)
    sd = feature_sds(offsets)
    per_sd = np.divide(1, sd, out=np.zeros_like(sd), where=sd > 0)
    to_data_units = np.diag([1, *per_sd])
    to_data_units[1:, 0] = -mean * per_sd

    D, outputs = len(columns), 1 if form == "linear" and len(T) == 2 else len(T)
    start: Layers = (0.5 * rng.randn(outputs, 1 + (units if form == "hidden" else D)),)
    if form == "hidden":
        start = (rng.randn(units, 1 + D) * 2 / np.sqrt(D), *start)
    return (
        TrainingStep(Network(classes, form, (layers[0] @ to_data_units, *layers[1:])), cost)
        for layers, cost in adam(form, start, offsets * per_sd[:, None], T, steps, rate)
    )


def adam(
    form: str, layers: Layers, x: Floats, T: Floats, steps: int, rate: float
) -> Iterator[tuple[Layers, float]]:
    """Each weight moves by its gradient's running mean over its running root mean square."""
    m = [np.zeros_like(layer) for layer in layers]
    v = [np.zeros_like(layer) for layer in layers]
    for step in range(1, steps + 2):
        cost, gradients = backpropagate(form, layers, x, T)
        yield layers, cost
        size = rate * (1 - 0.999**step) ** 0.5 / (1 - 0.9**step)  # m and v started at 0
        for i, g in enumerate(gradients):
            m[i] = 0.9 * m[i] + 0.1 * g
            v[i] = 0.999 * v[i] + 0.001 * g**2
        layers = tuple(w - size * m[i] / (np.sqrt(v[i]) + 1e-8) for i, w in enumerate(layers))


def fit_network(
    X: ArrayLike,
    y: ArrayLike,
    rng: np.random.RandomState,
    *,
    form: str = "hidden",
    units: int = 8,
    steps: int = 400,
    rate: float = 0.1,
) -> Network:
    training = train_network(X, y, rng, form=form, units=units, steps=steps, rate=rate)
    return deque(training, maxlen=1)[0].model
