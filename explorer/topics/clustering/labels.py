"""The clusters beside the labels: a table of counts, and the adjusted Rand index."""

from dataclasses import replace

import numpy as np

from algorithms.clustering.agreement import adjusted_rand_index
from algorithms.types import Ints
from explorer.core.labels import shown_labels
from explorer.core.scene import Scene, Stat
from explorer.core.settings import Settings
from explorer.data.labelling import UNKNOWN, Labelling
from explorer.data.sample import Sample
from explorer.figures.figure import Axis, Figure
from explorer.figures.marks import boxes, text_labels
from explorer.figures.palette import FAINT, MUTED, PAPER, pale
from explorer.figures.plane import scale_note
from explorer.wording import shorten, shorten_all


def with_labels(
    scene: Scene, sample: Sample, settings: Settings, clusters: Ints, k: int, code: str
) -> Scene:
    """While the labels are shown, the side plot counts them in each cluster."""
    scene = replace(scene, basis=f"{scene.basis} {scale_note(sample)}".strip())
    if not (labelling := shown_labels(sample, settings)):
        return scene
    labels = labelling.of(sample.ids)
    labels, clusters = labels[labels != UNKNOWN], clusters[labels != UNKNOWN]
    counts = np.zeros((len(labelling.classes), k), np.intp)
    np.add.at(counts, (labels, clusters), 1)
    agreement = Stat(
        "agreement",
        "Adjusted Rand index",
        adjusted_rand_index(labels, clusters),
        lambda value: f"{value:z.2f}".replace("-", "−"),
        code=f"adjusted_rand_index(labels[labels >= 0], {code}[labels >= 0])",
        setup="from algorithms import adjusted_rand_index",
    )
    return replace(
        scene,
        side=_count_table(labelling, counts),
        numbers=[*scene.numbers, agreement],
        basis=f"An index of 1 means that clusters and labels agree; 0 is chance. {scene.basis}",
    )


def _count_table(labelling: Labelling, counts: Ints) -> Figure:
    """A row a label and a column a cluster. A cell is shaded by its share of the row."""
    rows, k = counts.shape
    label, cluster = np.indices(counts.shape).reshape(2, -1)
    shares = (counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)).ravel()
    edges = cluster - 0.5, cluster + 0.5, -label - 0.5, -label + 0.5
    levels = np.ceil(4 * shares)
    traces = [
        boxes(*edges, PAPER, edge=FAINT),
        *(
            boxes(x - 0.5, x + 0.5, y - 0.5, y + 0.5, pale(MUTED, 0.1 * n))
            for n in range(1, 5)
            for x, y in [(cluster[levels == n], -label[levels == n])]
        ),
        text_labels(
            cluster, -label, list(map(str, counts.flat)), size=22 if max(rows, k) <= 4 else 13
        ),
    ]
    names = shorten_all(labelling.classes, 12)
    return Figure(
        Axis("Cluster", -0.5, k - 0.5, ticks={float(j): str(j + 1) for j in range(k)}),
        Axis(
            shorten(labelling.name, 24),
            0.5 - rows,
            0.5,
            ticks={-float(j): name for j, name in enumerate(names)},
        ),
        traces,
        numbers={
            "Label": labelling.classes,
            **{f"Cluster {j + 1}": counts[:, j] for j in range(k)},
        },
    )
