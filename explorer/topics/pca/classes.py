"""PCA never sees the labels, so it may drop the very direction in which the classes differ."""

from dataclasses import replace

import numpy as np

from algorithms.projection.fisher import between_class_share, fisher_directions
from algorithms.types import Floats, Ints
from explorer.cache import cached
from explorer.core.labels import label_points, labels_of
from explorer.core.scene import Scene, Stat
from explorer.core.settings import Settings
from explorer.core.topic import ASK
from explorer.data.frame import Frame
from explorer.data.labelling import UNKNOWN
from explorer.data.sample import Sample
from explorer.figures.figure import Axis, Figure, Trace
from explorer.figures.marks import area, as_fit, keyed, line, segments, text_labels, xy
from explorer.figures.palette import INK, MUTED, class_color, pale
from explorer.figures.plane import sample_figure
from explorer.figures.text import percent
from explorer.topics.pca.parts import (
    asked_projection,
    direction_ends,
    projected,
    score_answer,
    share_stat,
    with_components,
)
from explorer.topics.pca.setup import SCRIPT, SOURCE, component_of, fitted, tie_warning

FISHER = "Fisher's direction"
EDGES = np.linspace(-3.5, 3.5, 29)  # in standard deviations
NO_CLASSES = "This view needs points of two labels. Choose a data set or a column that has them."
FISHER_SCRIPT = """from algorithms.projection.fisher import between_class_share, fisher_directions

known, classes = X[labels >= 0], labels[labels >= 0]
sd = np.where(np.ptp(known, axis=0) > 0, known.std(axis=0), 1)
fisher = fisher_directions(known / sd, classes)[0] / sd"""


@cached
def _labelled(sample: Sample) -> tuple[Floats, Ints]:
    codes = sample.labelling.of(sample.ids) if sample.labelling else np.full(len(sample.y), UNKNOWN)
    return sample.X[codes != UNKNOWN], codes[codes != UNKNOWN]


@cached
def _fisher(sample: Sample) -> Floats:
    """Found on standardised features, so that the solver's small ridge does not depend on units."""
    X, y = _labelled(sample)
    sd = np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 1)
    w = fisher_directions(X / sd, y)[0] / sd
    return np.asarray(w / np.linalg.norm(w))


def _histograms(sample: Sample, directions: dict[str, Floats]) -> Figure:
    """For each direction, from the top down: each class's scores."""
    (X, y), traces = _labelled(sample), list[Trace]()
    assert sample.labelling is not None
    numbers: dict[str, Floats] = {"Score (SD)": (EDGES[1:] + EDGES[:-1]) / 2}
    for row, (name, u) in enumerate(directions.items()):
        z = (X - X.mean(axis=0)) @ u
        z = np.clip(z / (z.std() or 1), EDGES[0], EDGES[-1])
        counts = {k: np.histogram(z[y == k], EDGES)[0] for k in np.unique(y).tolist()}
        top, key = np.max(list(counts.values())), "fisher" if row else "component"
        for k, own in counts.items():
            heights, color = np.r_[0, np.repeat(0.75 * own / top, 2), 0] - row, class_color(k)
            traces.append(
                keyed(key, area(np.repeat(EDGES, 2), heights, pale(color, 0.4), edge=color))
            )
            numbers[f"{name}: {sample.labelling.classes[k]}"] = own.astype(np.float64)
        traces.append(text_labels(EDGES[0], 0.87 - row, [f" {name}"], position="middle right"))
    x = Axis("Score, in standard deviations", EDGES[0], EDGES[-1])
    return Figure(x, Axis("", -1.03, 1, hidden=True), traces, numbers=numbers)


def _scores_figure(sample: Sample, j: int, w: Floats) -> Figure:
    """Two of many features would show neither the angle between the directions nor the classes."""
    model = fitted(sample)
    scores = (sample.X - model.mean) @ np.column_stack([model.components[j], w])
    if not model.variances[j]:
        scores[:, 0] = 0
    left, right, bottom, top = Frame.around(scores)
    x = Axis(f"Score on component {j + 1}", left, right)
    y = Axis(f"Score on {FISHER}", bottom, top)
    note = f"Each direction blends all {len(sample.features)} features."
    return Figure(x, y, label_points(sample, labels_of(sample), scores), note=note)


def _directions_figure(
    sample: Sample, j: int, w: Floats | None, place: tuple[float, float] | None
) -> Figure:
    model = fitted(sample)
    u = model.components[j]
    feet = projected(sample, model, u, sample.X)
    traces = [
        segments(*xy(sample.points), *xy(feet), pale(MUTED, 0.3), width=1, name="Projections"),
        *label_points(sample, labels_of(sample), sample.points),
        *asked_projection(sample, model, u, place),
        as_fit(line(*direction_ends(sample, model, u), INK, width=3.5, name=f"Component {j + 1}")),
    ]
    if w is not None:
        fisher = line(*direction_ends(sample, model, w), INK, dash="dashdot", name=FISHER)
        traces.append(keyed("fisher", fisher))
    note = f"The direction has {len(sample.features)} features, and is projected on these axes."
    return replace(sample_figure(sample, traces, one_scale=True), note=note * sample.is_wide)


def _with_fisher(scene: Scene, sample: Sample, j: int, w: Floats) -> Scene:
    model, (X, y) = fitted(sample), _labelled(sample)
    u = model.components[j]
    own, best = between_class_share(X @ u, y), between_class_share(X @ w, y)
    code = "between_class_share(known @ {}, classes)"
    return replace(
        scene,
        side=_histograms(sample, {f"Component {j + 1}": u, FISHER: w}),
        numbers=[
            *scene.numbers,
            Stat(
                "separation", "Separation", own, percent, code=code.format(f"model.components[{j}]")
            ),
            Stat("fisher", "Fisher's separation", best, percent, code=code.format("fisher")),
        ],
        formula=r"\text{separation} = \text{Var(class mean)}/"
        rf"\text{{Var(score)}} = {100 * own:.1f}\%",
        warning=tie_warning(model, j),
        basis="Fisher's direction is fitted to these labels, and measured on the same points.",
        script=f"{FISHER_SCRIPT}\n\n{SCRIPT}",
    )


def classes(settings: Settings) -> Scene:
    sample, place = SOURCE.sample(settings), settings[ASK]
    model = fitted(sample)
    j = component_of(settings, model)
    w = _fisher(sample) if len(np.unique(_labelled(sample)[1])) > 1 else None
    if w is not None and sample.is_wide:
        main, answer = _scores_figure(sample, j, w), None
    else:
        main = _directions_figure(sample, j, w, place)
        answer = score_answer(sample, model, model.components[j], place)
    scene = Scene(
        main,
        None,
        [share_stat(model, j)],
        caption="PCA looks for variance, and never sees the labels. Fisher's direction uses them.",
        warning=NO_CLASSES,
        answer=answer,
        stops=range(1, len(model.variances) + 1),
        script=SCRIPT,
    )
    return with_components(scene if w is None else _with_fisher(scene, sample, j, w), sample, model)
