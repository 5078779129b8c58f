"""What the PCA page's views share: a direction on the plot, a worked score, and tables."""

from dataclasses import replace

import numpy as np

from algorithms.projection.pca import PCA
from algorithms.types import Floats
from explorer.core.scene import Answer, DetailTable, Part, Scene, Stat
from explorer.data.sample import Sample
from explorer.figures.figure import Columns, Trace
from explorer.figures.marks import as_guide, dots, segments, xy
from explorer.figures.palette import ACCENT, FIT, MUTED
from explorer.figures.text import input_name, number, percent
from explorer.topics.pca.setup import PEER, variance_shares


def direction_ends(sample: Sample, model: PCA, u: Floats) -> tuple[Floats, Floats]:
    """The line through the mean along u, as the plot shows it: long enough to cross the plot."""
    centre, ahead = sample.inputs_to_plot(model.mean + np.outer([0, model.variances[0] ** 0.5], u))
    reach = np.abs((ahead - centre) / sample.frame.size).max()
    return xy(centre + np.outer([-1.5, 1.5], ahead - centre) / (reach if reach > 1e-9 else np.inf))


def projected(sample: Sample, model: PCA, u: Floats, X: Floats) -> Floats:
    """Where the plot shows the projections of these inputs on the line along u."""
    return sample.inputs_to_plot(model.mean + np.outer((X - model.mean) @ u, u))


def asked_projection(
    sample: Sample, model: PCA, u: Floats, place: tuple[float, float] | None
) -> list[Trace]:
    asked = np.reshape(place or (), (-1, 2))
    foot = projected(sample, model, u, sample.inputs_at(asked))
    return [
        as_guide(segments(*xy(asked), *xy(foot), ACCENT, width=2.5, dash="dot")),
        dots(*xy(foot), ACCENT, size=13),
    ]


def score_answer(
    sample: Sample, model: PCA, u: Floats, place: tuple[float, float] | None
) -> Answer | None:
    if place is None:
        return None
    offsets = sample.inputs_at(place)[0] - model.mean
    parts = [
        Part(
            input_name(sample, j), w * x, f"{number(w)} × {number(x)}", FIT if w * x >= 0 else MUTED
        )
        for j, (w, x) in enumerate(zip(u.round(14), offsets, strict=True))
    ]
    unit = ", in standard deviations" if sample.scaling else ""
    verdict = f"Each is loading × offset from the mean{unit}."
    total = sum(part.value for part in parts)
    return Answer(parts, verdict, total, total_label="Score z", rest_label="other features")


def share_stat(model: PCA, j: int) -> Stat:
    share, code = variance_shares(model)[j], f"model.variances[{j}] / model.variances.sum()"
    return Stat("share", "Share of variance", share, percent, code=code, color=FIT)


def variance_columns(model: PCA) -> Columns:
    shares = variance_shares(model)
    return {
        "Component": 1 + np.arange(len(shares)),
        "Variance": model.variances,
        "Share of variance": shares,
        "Cumulative share": np.cumsum(shares),
    }


def with_components(scene: Scene, sample: Sample, model: PCA) -> Scene:
    """With the tables, the scores to save, and scikit-learn's fit."""

    def tables() -> list[DetailTable]:
        loadings = {f"Component {j}": u for j, u in enumerate(model.components, 1)}
        return [
            DetailTable("Variances", variance_columns(model)),
            DetailTable("Loadings", {"Feature": sample.input_names, **loadings}),
        ]

    def scores() -> Columns:
        return {f"component {j}": z for j, z in enumerate(model.transform(sample.X).T, 1)}

    units = "The features are standardised." if sample.scaling else ""
    basis = f"{scene.basis} {units}".strip()
    return replace(scene, basis=basis, details=tables, outputs=scores, peer=PEER)
