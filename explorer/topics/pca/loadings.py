"""One component at a time: each point's score, and each feature's loading."""

from dataclasses import replace

import numpy as np

from algorithms.projection.pca import PCA
from algorithms.types import Floats
from explorer.core.labels import label_points, shown_labels
from explorer.core.scene import Scene, Stat
from explorer.core.settings import Settings
from explorer.data.sample import Sample
from explorer.figures.charts import largest, named_bars
from explorer.figures.figure import Axis, Figure
from explorer.figures.marks import as_guide, segments
from explorer.figures.palette import FAINT, FIT, MUTED
from explorer.figures.text import input_name, lowered, tex, tex_name
from explorer.topics.pca.parts import share_stat, with_components
from explorer.topics.pca.setup import (
    SCRIPT,
    SOURCE,
    component_of,
    fitted,
    tie_warning,
    variance_shares,
)

MAX_BARS, MAX_TERMS = 10, 3


def _scores(sample: Sample, model: PCA, j: int, settings: Settings) -> Figure:
    """Every component has the first one's scale, so a small one looks small."""
    Z, shares = model.transform(sample.X), variance_shares(model)
    reach = 1.08 * max(np.abs(Z).max(), 4 / 3 * np.abs(Z[:, 1:]).max())
    pair = [0, max(j, 1)]
    x, y = (
        Axis(f"Component {k + 1} ({shares[k]:.0%} of variance)", -half, half)
        for k, half in zip(pair, (reach, 0.75 * reach), strict=True)
    )
    cross = as_guide(segments([x.low, 0], [0, y.low], [x.high, 0], [0, y.high], FAINT))
    ends = (0.0, y.low, 0.0, y.high) if j else (x.low, 0.0, x.high, 0.0)
    traces = [
        cross,
        segments(*ends, FIT, width=3, name=f"Component {j + 1}"),
        *label_points(sample, shown_labels(sample, settings), Z[:, pair]),
    ]
    return Figure(x, y, traces, ratio=1)


def _bars(sample: Sample, u: Floats, j: int) -> Figure:
    shown = largest(u, MAX_BARS)
    figure = named_bars(
        [sample.input_names[column] for column in shown],
        u[shown],
        Axis(f"Loading on component {j + 1}", -1.05, 1.45, ticks={-1.0: "−1", 0.0: "0", 1.0: "1"}),
        kind="Feature",
        texts=[f"{w:z.2f}".replace("-", "−") for w in u[shown]],
        colors=[FIT if w >= 0 else MUTED for w in u[shown]],
    )
    note = f"The {MAX_BARS} largest of {len(u)}." if len(u) > MAX_BARS else ""
    return replace(figure, note=note, numbers={"Feature": sample.input_names, "Loading": u})


def _formula(sample: Sample, u: Floats, j: int) -> str:
    terms = [
        rf"{tex(u[column], 2, signed=k > 0)}\,{tex_name(input_name(sample, column))}"
        for k, column in enumerate(np.argsort(-np.abs(u), kind="stable")[:MAX_TERMS])
    ]
    rest = r" + \dots" * (len(u) > MAX_TERMS)
    each = "each standardised" if sample.scaling else "each less its mean"
    return rf"z_{{{j + 1}}} = {' '.join(terms)}{rest} \qquad \text{{{each}}}"


def loadings(settings: Settings) -> Scene:
    sample = SOURCE.sample(settings)
    model = fitted(sample)
    j = component_of(settings, model)
    u, code = model.components[j].round(12), f"model.variances[{j}]"
    scene = Scene(
        _scores(sample, model, j, settings),
        _bars(sample, u, j),
        [
            Stat("eigenvalue", f"Variance λ{lowered(j + 1)}", model.variances[j], code=code),
            share_stat(model, j),
        ],
        _formula(sample, u, j),
        "Each point stands at its scores. A loading is one feature's weight in a score.",
        warning=tie_warning(model, j),
        stops=range(1, len(model.variances) + 1),
        script=SCRIPT,
    )
    return with_components(scene, sample, model)
