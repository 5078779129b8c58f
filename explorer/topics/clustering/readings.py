"""What the views share beside the plot: a worked answer, tables, and the labels' comparison."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from algorithms.clustering.agreement import adjusted_rand_index
from algorithms.clustering.kmeans import KMeans
from algorithms.clustering.mixture import Mixture
from algorithms.types import Floats, Ints
from explorer.core.labels import labels_of
from explorer.core.posterior import from_log
from explorer.core.scene import Answer, DetailTable, Part, Scene, Stat
from explorer.core.settings import Settings
from explorer.core.topic import ASK
from explorer.data.labelling import UNKNOWN, Labelling
from explorer.data.sample import Sample
from explorer.figures.charts import round_up
from explorer.figures.figure import Axis, Columns, Figure
from explorer.figures.marks import boxes, text_labels
from explorer.figures.palette import FAINT, FIT, MUTED, PAPER, class_color, pale
from explorer.figures.plane import scale_note
from explorer.figures.text import bracketed, lowered, number
from explorer.topics.clustering.setup import SHOW_LABELS
from explorer.wording import listed, shorten, shorten_all

Place = tuple[float, float] | None


def shown_labels(sample: Sample, settings: Settings) -> Labelling | None:
    return labels_of(sample) if settings[SHOW_LABELS] else None


def cost_of(model: KMeans) -> float:
    """J, or 0 where it is only the round-off of the centres."""
    round_off = model.X.size * (1e-15 * np.abs(model.X).max()) ** 2
    return model.inertia if model.inertia > round_off else 0.0


def show_cost(value: float) -> str:
    """A fourth digit tells one local optimum from the next."""
    return number(value, 4)


def cost_stat(model: KMeans) -> Stat:
    return Stat("cost", "Cost J", cost_of(model), show_cost, code="model.inertia", color=FIT)


def likelihood_stat(model: Mixture, color: str = "") -> Stat:
    value, code = model.log_likelihood, "model.log_likelihood"
    return Stat("log_likelihood", "Log-likelihood", value, show_cost, code=code, color=color)


def iteration_axis(first: int, last: float) -> Axis:
    top = max(round_up(last), 4)
    ticks = {float(n): str(n) for n in range(first, int(top) + 1)} if top <= 10 else None
    return Axis("Iteration", first - 0.04 * top, 1.04 * top, ticks=ticks)


def axis_around(title: str, values: Floats) -> Axis:
    """For a quantity whose zero means nothing. Its ends are round, so that it seldom moves."""
    known = values[np.isfinite(values)] if np.isfinite(values).any() else np.zeros(1)
    unit = round_up(max(np.ptp(known), 1) / 8)
    low, high = np.floor(known.min() / unit - 0.3), np.ceil(known.max() / unit + 0.3)
    return Axis(title, unit * low, unit * high)


def nearest_answer(sample: Sample, model: KMeans, place: Place) -> Answer | None:
    if place is None:
        return None
    distances = np.sum((sample.inputs_at(place) - model.centres) ** 2, axis=1)
    parts = [
        Part(f"‖x − μ{lowered(k + 1)}‖²", float(distance), color=class_color(k))
        for k, distance in enumerate(distances)
    ]
    return Answer(parts, f"The nearest is centre {distances.argmin() + 1}, so x joins its cluster.")


def responsibility_answer(sample: Sample, model: Mixture, place: Place) -> Answer | None:
    if place is None:
        return None
    x = sample.inputs_at(place)
    log_densities, gamma = model.log_densities(x)[0], model.posterior(x)[0]
    total = bracketed(from_log(np.logaddexp.reduce(np.log(model.weights) + log_densities)))
    parts = [
        Part(
            f"γ{lowered(k + 1)}",
            float(gamma[k]),
            f"{number(model.weights[k])} × {from_log(log_densities[k])} / {total}",
            class_color(k),
        )
        for k in range(len(gamma))
    ]
    verdict = f"Each is weight × density / p(x). Component {gamma.argmax() + 1} has the most."
    return Answer(parts, verdict, 1.0)


def collapse_warning(model: Mixture) -> str:
    if not (numerals := [str(k + 1) for k in np.flatnonzero(model.collapsed)]):
        return ""
    is_wide = model.mu.shape[1] > 2 and model.units.covariance != "spherical"
    advice = " Drop features of few values, or try Spherical." * is_wide
    which = f"Components {listed(numerals, len(numerals), 4)} have"
    return (
        f"{which if numerals[1:] else f'Component {numerals[0]} has'} collapsed: a variance has "
        "fallen to 0, and only a floor keeps the likelihood finite." + advice
    )


def centre_tables(
    sample: Sample, centres: Floats, sizes: Columns
) -> Callable[[], list[DetailTable]]:
    def tables() -> list[DetailTable]:
        rows = centres * sample.scaling[1] + sample.scaling[0] if sample.scaling else centres
        numerals = [str(k + 1) for k in range(len(centres))]
        by_cluster = {f"Centre {name}": row for name, row in zip(numerals, rows, strict=True)}
        return [
            DetailTable("The clusters", {"Cluster": numerals, **sizes}),
            DetailTable(
                "Their centres, in the data's own units",
                {"Feature": sample.input_names, **by_cluster},
            ),
        ]

    return tables


def with_kmeans(scene: Scene, sample: Sample, model: KMeans, settings: Settings) -> Scene:
    """With all that follows from the model alone. The script calls it `model`."""
    k = len(model.centres)
    sizes: Columns = {
        "Points": np.bincount(model.labels, minlength=k),
        "Cost": np.bincount(model.labels, model.costs, k),
    }
    scene = replace(
        scene,
        answer=nearest_answer(sample, model, settings[ASK]),
        details=centre_tables(sample, model.centres, sizes),
        outputs=lambda: {"cluster": model.labels + 1},
    )
    return _compared(scene, sample, settings, model.labels, k, "model.labels")


def with_mixture(
    scene: Scene, sample: Sample, model: Mixture, gamma: Floats, settings: Settings
) -> Scene:
    """The script calls the responsibilities `gamma`."""
    clusters = gamma.argmax(axis=1)
    scene = replace(
        scene,
        warning=collapse_warning(model),
        answer=responsibility_answer(sample, model, settings[ASK]),
        details=centre_tables(sample, model.means, {"Weight π": model.weights}),
        outputs=lambda: {
            "cluster": clusters + 1,
            **{f"responsibility {k + 1}": own for k, own in enumerate(gamma.T)},
        },
    )
    return _compared(scene, sample, settings, clusters, gamma.shape[1], "gamma.argmax(axis=1)")


def _compared(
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
