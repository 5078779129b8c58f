"""What the views share beside the plot: numbers, a worked answer and tables."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from algorithms.clustering.kmeans import KMeans
from algorithms.clustering.mixture import Mixture
from algorithms.types import Floats
from explorer.core.posterior import from_log
from explorer.core.scene import Answer, DetailTable, Part, Scene, Stat
from explorer.core.settings import Settings
from explorer.core.topic import ASK
from explorer.data.sample import Sample
from explorer.figures.figure import Columns
from explorer.figures.palette import FIT, class_color
from explorer.figures.text import bracketed, lowered, number
from explorer.topics.clustering.labels import with_labels
from explorer.wording import listed

Place = tuple[float, float] | None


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
    return with_labels(scene, sample, settings, model.labels, k, "model.labels")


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
    return with_labels(scene, sample, settings, clusters, gamma.shape[1], "gamma.argmax(axis=1)")
