"""Keeping the first few components: the scree plot, and each point rebuilt from them."""

from dataclasses import replace

import numpy as np

from algorithms.projection.pca import PCA
from explorer.core.labels import label_points, shown_labels
from explorer.core.scene import Answer, Part, Scene, Stat
from explorer.core.settings import Settings
from explorer.core.topic import ASK
from explorer.data.sample import Sample
from explorer.figures.charts import now_mark
from explorer.figures.figure import Axis, Figure
from explorer.figures.marks import bars, dots, line, segments, xy
from explorer.figures.palette import FIT, INK, MUTED, TEST, pale
from explorer.figures.plane import point_size, sample_figure
from explorer.figures.text import count, lowered, number, percent, tex, without_round_off
from explorer.topics.pca.parts import variance_columns, with_components
from explorer.topics.pca.setup import COMPONENT, SCRIPT, SOURCE, fitted, variance_shares
from explorer.wording import counted

KEPT = replace(
    COMPONENT, name="kept", label="Components M", help="How many components each point keeps."
)
ENOUGH = 0.9


def _scree(model: PCA, M: int) -> Figure:
    shares = variance_shares(model)
    along, y = 1 + np.arange(len(shares)), Axis("Share of variance", 0, 1.04, percent=True)
    ticks = {float(j): str(j) for j in along if len(along) <= 13 or j == 1 or j % 5 == 0}
    traces = [
        bars(along[:M], shares[:M], FIT, name="Kept"),
        bars(along[M:], shares[M:], pale(TEST, 0.7), name="Dropped"),
        now_mark(M + 0.5, y, KEPT) | {"name": "", "showlegend": False},
        line(along, np.cumsum(shares), INK, width=2, name="Cumulative"),
        dots(along, np.cumsum(shares), INK, size=8),
    ]
    x = Axis("Component", 0.4, len(along) + 0.6, ticks=ticks)
    return Figure(x, y, traces, numbers=variance_columns(model))


def _answer(sample: Sample, model: PCA, M: int, place: tuple[float, float]) -> Answer:
    x = sample.inputs_at(place)
    z, total = model.transform(x)[0, :M], float(np.sum((x - model.mean) ** 2))
    error = without_round_off(total - float(z @ z), total)
    parts = [
        *(Part(f"z{lowered(j)}²", own**2, f"({number(own)})²", FIT) for j, own in enumerate(z, 1)),
        Part("Error", error, "‖x − x̃‖²", TEST, constant=True),
    ]
    verdict = "The squared scores are what the kept components hold. The rest is lost."
    return Answer(parts, verdict, total, total_label="‖x − mean‖²", rest_label="other scores")


def reconstruction(settings: Settings) -> Scene:
    sample = SOURCE.sample(settings)
    model, place = fitted(sample), settings[ASK]
    variances, D = model.variances, len(sample.features)
    M = min(settings[KEPT], len(variances))
    scores = model.transform(sample.X)[:, :M]
    rebuilt = sample.inputs_to_plot(model.mean + scores @ model.components[:M])
    held, error = np.cumsum(variances) / variances.sum(), variances[M:].sum()

    traces = [
        segments(*xy(sample.points), *xy(rebuilt), pale(TEST, 0.55), width=1.2, name="Errors"),
        *label_points(sample, shown_labels(sample, settings), sample.points),
        dots(*xy(rebuilt), FIT, size=0.7 * point_size(sample), name="Reconstructions"),
    ]
    note = f"The components use all {D} features. The plot shows only part of each error."
    scene = Scene(
        replace(sample_figure(sample, traces, one_scale=True), note=note * sample.is_wide),
        _scree(model, M),
        [
            Stat(
                "kept_share",
                "Variance kept",
                held[M - 1],
                percent,
                code=f"held[{M - 1}]",
                color=FIT,
            ),
            Stat(
                "total_error",
                "Reconstruction error",
                error,
                code="np.sum((X - rebuilt) ** 2) / len(X)",
                color=TEST,
            ),
            Stat(
                "enough",
                f"M for {ENOUGH:.0%}",
                1 + np.sum(held < ENOUGH),
                count,
                code=f"1 + np.sum(held < {ENOUGH})",
                color=MUTED,
            ),
        ],
        rf"\tilde{{\mathbf{{x}}}} = \bar{{\mathbf{{x}}}} + \sum_{{j ≤ {M}}} z_j\mathbf{{u}}_j"
        r" \qquad \frac{1}{N}\sum_n ‖\mathbf{x}_n - \tilde{\mathbf{x}}_n‖^2"
        rf" = \sum_{{j > {M}}} λ_j = {tex(error)}",
        f"Each point is rebuilt from {counted(M, 'score')} in place of {D} features. "
        "The error is the variance that is dropped.",
        answer=place and _answer(sample, model, M, place),
        stops=range(1, len(variances) + 1),
        script=(
            f"{SCRIPT}\nheld = np.cumsum(model.variances) / model.variances.sum()\n"
            f"kept = fit_pca(X, {M})\nrebuilt = kept.inverse_transform(kept.transform(X))"
        ),
    )
    return with_components(scene, sample, model)
