"""One pass of backpropagation, for one point, along one path through the network."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

import numpy as np

from algorithms.discriminative.network import Layers, backpropagate
from algorithms.types import Floats
from explorer.core.derivation import Derivation, NotApplicable, Step
from explorer.core.equation import derivative, equal, factor, products, score_working
from explorer.core.scene import Scene
from explorer.core.settings import Settings
from explorer.core.topic import VIEW
from explorer.figures.figure import Axis, Figure
from explorer.figures.highlights import highlighted
from explorer.figures.marks import as_guide, dots, joined, line, rings, text_labels, xy
from explorer.figures.palette import ACCENT, INK, MUTED, PAPER, pale
from explorer.figures.plane import level_lines, on_grid
from explorer.figures.text import class_tex, lowered, number, tex
from explorer.topics.network.setup import FORM, SOURCE, STEPS
from explorer.topics.network.training import trained
from explorer.topics.network.views import params_of

MAX_NODES = 12
MAX_LABELLED = 6
Node = tuple[int, int]  # a layer, from the inputs at 0, and a unit
Edge = tuple[Node, Node]


def _diagram(sizes: Sequence[int], texts: dict[Node, str], bold: Sequence[Edge]) -> Figure:
    """The network, with some nodes labelled and some edges marked."""
    sizes = [min(size, MAX_NODES) for size in sizes]
    layers = [[(layer, unit) for unit in range(size)] for layer, size in enumerate(sizes)]

    def places(nodes: Sequence[Node]) -> Floats:
        found = [(layer, 1 - (unit + 0.5) / sizes[layer]) for layer, unit in nodes]
        return np.reshape(found, (-1, 2))

    edges = [*product(*layers[:2]), *product(*layers[1:])]
    marked = [node for edge in bold for node in edge]
    labelled = [node for node in texts if sizes[node[0]] <= MAX_LABELLED or node in marked]
    names = {0.0: "Inputs", 1.0: "Hidden units", 2.0: "Outputs"}
    return Figure(
        Axis("", -0.35, 2.35, ticks=names),
        Axis("", 0, 1.04, hidden=True),
        [
            as_guide(line(*joined(map(places, edges)), pale(MUTED, 0.45), width=1.2)),
            as_guide(line(*joined(map(places, bold)), ACCENT, width=4)),
            rings(*xy(places([node for layer in layers for node in layer])), size=24, fill=PAPER),
            dots(*xy(places(marked)), ACCENT, size=22),
            text_labels(
                *xy(places(labelled)),
                [f"{texts[node]}\n " for node in labelled],
                INK,
                size=17,
                position="top center",
            ),
        ],
    )


def _loss(scores: Any, k: int) -> Any:
    shifted = scores - scores.real.max()
    return np.log(np.exp(shifted).sum()) - shifted[k]


def _measured(layers: Layers, x: Floats, k: int, layer: int, weight: tuple[int, int]) -> float:
    """The derivative of one point's loss by one weight, from moving that weight."""

    def loss(change: complex) -> Any:
        moved = [own.astype(complex) for own in layers]
        moved[layer][weight] += change
        h = (1 + np.tanh(moved[0] @ np.r_[1, x] / 2)) / 2
        return _loss(moved[1] @ np.r_[1, h], k)

    return derivative(loss)


def _steps(settings: Settings, _: Scene) -> Iterator[Step]:
    if settings[VIEW] != "units" and settings[FORM] != "hidden":
        raise NotApplicable(
            "This form has no hidden layer to go back through.", "Add one", form="hidden"
        )
    sample = SOURCE.sample(settings)
    model = trained(sample, params_of(settings, "hidden"), settings[STEPS]).model
    T, posteriors = sample.y[:, None] == model.classes, model.posterior(sample.X)
    n = int(posteriors[T].argmin())
    x, t, P, k = sample.X[n], T[n], posteriors[n], int(T[n].argmax())
    layers, h, s = model.layers, model.activations(x[None])[0], model.scores(x[None])[0]
    Q, delta = layers[1][:, 1:], P - t
    hidden_delta = h * (1 - h) * (delta @ Q)
    j = int(np.abs(hidden_delta).argmax())
    (b, *w), J, K = layers[0][j], f"{{{j + 1}}}", f"{{{k + 1}}}"
    a, size = float(w @ x + b), 1e-3 * (1 + float(np.abs(Q).max()))

    grid = sample.frame.grid(2, 2)
    sums = on_grid(sample, lambda X: X @ model.weights[:, j] + b, grid)
    own_line = line(*level_lines(grid, sums), ACCENT, width=5, name=f"Unit {j + 1}'s line")
    on_plot = [own_line, *highlighted(sample.points[n], ["x"])]
    yield Step(
        "Forward: a hidden unit",
        f"Take the ringed point, which has the highest loss, and hidden unit {j + 1}. The unit "
        "forms a weighted sum $a$ of the inputs, and the **sigmoid** σ squeezes that to between 0 "
        "and 1.",
        [
            equal(
                (f"a_{J}", a),
                (rf"\mathbf{{w}}_{J} \cdot \mathbf{{x}} + b_{J}", model.weights[:, j] @ x + b),
                score_working(w, x, b),
            ),
            equal((f"h_{J}", h[j]), (f"σ(a_{J})", 1 / (1 + np.exp(-a))), scale=1e-3),
        ],
        on_plot,
    )

    def labels(layer: int, symbol: str, values: Floats) -> dict[Node, str]:
        shown = enumerate(values[:MAX_NODES])
        return {(layer, i): f"{symbol}{lowered(i + 1)} = {number(v)}" for i, v in shown}

    sizes, inputs = (len(x), len(h), len(P)), labels(0, "x", x)
    yield Step(
        "Forward: the loss",
        "Each output forms a weighted sum $s$ of the hidden units, with weights $Q$. The "
        f"**softmax** turns the sums into probabilities. The point's class is output {k + 1}, "
        f"${class_tex(sample, int(model.classes[k]))}$, which gives its **cross-entropy** $E$.",
        [
            equal(("s", s), (r"Q^\mathsf{T}\mathbf{h} + \mathbf{q}", Q @ h + layers[1][:, 0])),
            equal(
                (f"P_{K}", P[k]),
                (rf"\frac{{\exp s_{K}}}{{\sum_k \exp s_k}}", np.exp(s[k] - np.logaddexp.reduce(s))),
            ),
            equal(("E", _loss(s, k)), (rf"-\ln P_{K}", -np.log(P[k])), scale=1e-3),
        ],
        figure=_diagram(
            sizes,
            inputs | labels(1, "h", h) | labels(2, "P", P),
            [((1, i), (2, k)) for i in range(len(h))],
        ),
    )
    output_deltas = labels(2, "δ", delta)
    yield Step(
        "Back: the outputs",
        "A unit's **error** δ is the derivative of $E$ by its sum. At an output that is its "
        "probability less its target, which is 1 or 0. A weight's derivative is the δ at its end "
        "times the value at its start.",
        [
            equal(
                ("δ_k", [_measured(layers, x, k, 1, (i, 0)) for i in range(len(P))]),
                ("P_k - t_k", P - t),
                scale=1e-3,
            ),
            equal(
                (rf"\frac{{∂E}}{{∂Q_{{{j + 1},{k + 1}}}}}", _measured(layers, x, k, 1, (k, j + 1))),
                (rf"δ_{K}\,h_{J}", delta[k] * h[j]),
                products([delta[k]], [h[j]]),
                scale=1e-3,
            ),
        ],
        figure=_diagram(sizes, labels(1, "h", h) | output_deltas, [((1, j), (2, k))]),
    )
    hidden_deltas = labels(1, "δ′", hidden_delta)
    yield Step(
        "Back: a hidden unit",
        "A hidden unit affects $E$ through every output. By the **chain rule**, its error $δ'$ "
        "gathers theirs, along the same weights, times the sigmoid's slope $h(1 - h)$. This is "
        "**backpropagation**.",
        [
            equal(
                (f"δ'_{J}", _measured(layers, x, k, 0, (j, 0))),
                (rf"h_{J}(1 - h_{J}) \sum_k Q_{{{j + 1},k}}\,δ_k", hidden_delta[j]),
                rf"{products([h[j]], [1 - h[j]])} \times {factor(delta @ Q[:, j])}",
                scale=size,
            )
        ],
        figure=_diagram(
            sizes, hidden_deltas | output_deltas, [((1, j), (2, i)) for i in range(len(P))]
        ),
    )
    by_weight = rf"\frac{{∂E}}{{∂W_{{1,{j + 1}}}}}"
    yield Step(
        "Back: its weights",
        "The rule for a weight is the same as before: the error at its end times the value at its "
        "start. So one pass forward and one back give the derivative by every weight.",
        [
            equal(
                (by_weight, _measured(layers, x, k, 0, (j, 1))),
                (rf"δ'_{J}\,x_1", hidden_delta[j] * x[0]),
                products([hidden_delta[j]], [x[0]]),
                scale=size * abs(x[0]),
            )
        ],
        figure=_diagram(sizes, inputs | hidden_deltas, [((0, 0), (1, j))]),
    )
    H = model.activations(sample.X)[:, j]
    terms = H * (1 - H) * ((posteriors - T) @ Q[:, j]) * sample.X[:, 0]
    gradients = backpropagate("hidden", layers, sample.X.T, T.T.astype(np.float64))[1]
    yield Step(
        "Add up the points",
        "The cost is the sum of the points' losses, so its derivative is the sum of theirs. "
        "Gradient descent would subtract a multiple of it from the weight. The page uses Adam's "
        "rule, on standardised inputs. The rings mark the largest terms.",
        [
            equal(
                (rf"\frac{{∂}}{{∂W_{{1,{j + 1}}}}} \sum E_n", gradients[0][j, 1]),
                (rf"\sum_n δ'_{{n,{j + 1}}}\,x_{{n,1}}", terms.sum()),
                f"{tex(terms[terms > 0].sum())} - {tex(abs(terms[terms < 0].sum()))}",
                scale=size * float(np.abs(sample.X[:, 0]).max()),
            )
        ],
        [own_line, *highlighted(sample.points[np.argsort(-np.abs(terms))[:6]])],
    )


BACKPROPAGATION = Derivation("backpropagation", "backpropagation", _steps)
