"""How many clusters? k-means' cost against k, or a mixture's BIC."""

import math

import numpy as np

from algorithms.clustering.mixture import Mixture
from algorithms.types import Floats
from explorer.cache import cached
from explorer.core.incremental import incremental_map
from explorer.core.labels import shown_labels
from explorer.core.scene import Scene, Stat
from explorer.core.settings import Settings
from explorer.data.sample import Sample
from explorer.figures.charts import axis_from_zero, now_mark, round_up
from explorer.figures.figure import Axis, Figure
from explorer.figures.marks import as_guide, dots, line
from explorer.figures.palette import FIT, MUTED
from explorer.figures.text import count, percent, tex
from explorer.topics.clustering.axes import axis_around
from explorer.topics.clustering.fits import RESTARTS, best_kmeans, best_mixture
from explorer.topics.clustering.plot import kmeans_figure, mixture_figure
from explorer.topics.clustering.results import (
    cost_of,
    cost_stat,
    likelihood_stat,
    show_cost,
    with_kmeans,
    with_mixture,
)
from explorer.topics.clustering.setup import COVARIANCE, MAX_K, MODEL, SOURCE, K

K_AXIS = Axis("Clusters k", 0.5, MAX_K + 0.5, ticks={float(k): str(k) for k in K.stops})
BASIS = f"Each k has the best of {RESTARTS} restarts, which may miss the optimum."


@cached
def _possible(sample: Sample) -> range:
    return range(1, min(MAX_K, len(np.unique(sample.X, axis=0))) + 1)


def _cost(sample: Sample, k: int) -> float:
    return cost_of(best_kmeans(sample, k))


def _by_cost(sample: Sample, settings: Settings) -> Scene:
    k = settings[K]
    model, total = best_kmeans(sample, k), _cost(sample, 1)
    costs = np.array(incremental_map(_cost, _possible(sample), sample))
    ks, y = 1 + np.arange(len(costs)), axis_from_zero("Cost J", round_up(1.05 * total))
    traces = [now_mark(k, y, K), as_guide(line(ks, costs, FIT)), dots(ks, costs, FIT, size=11)]
    scene = Scene(
        kmeans_figure(sample, model, shown_labels(sample, settings)),
        Figure(K_AXIS, y, traces, numbers={"k": ks, "Cost J": costs}),
        [
            cost_stat(model),
            Stat(
                "cost_left",
                "J, relative to k = 1",
                cost_of(model) / total if total else math.nan,
                percent,
                code="model.inertia / np.sum((X - X.mean(axis=0)) ** 2)",
            ),
        ],
        rf"J = \sum_n ‖\mathbf{{x}}_n - \mathbf{{μ}}_{{c_n}}‖^2 = {tex(cost_of(model), 4)}",
        "Another centre can always lower J, so J cannot choose k. Look for an elbow in its curve.",
        basis=BASIS,
        script=(
            "from algorithms import fit_kmeans\n\n"
            f"model = fit_kmeans(X, {k}, np.random.RandomState(0))"
        ),
        peer=(
            "from sklearn.cluster import KMeans\n\n"
            f"peer = KMeans({k}, n_init={RESTARTS}, random_state=0).fit(X)\n"
            'print("scikit-learn, cost:", peer.inertia_)'
        ),
    )
    return with_kmeans(scene, sample, model, settings)


def _scores(sample: Sample, covariance: str, k: int) -> tuple[float, float]:
    """BIC and −2 ln L. A collapsed fit has neither: its likelihood is set by the floor."""
    model = best_mixture(sample, covariance, k)
    return (math.nan,) * 2 if model.collapsed.any() else (model.bic, -2 * model.log_likelihood)


def _bic_figure(bic: Floats, misfit: Floats, k: int) -> Figure:
    ks, y = 1 + np.arange(len(bic)), axis_around("BIC", np.r_[bic, misfit])
    traces = [
        now_mark(k, y, K),
        line(ks, misfit, MUTED, dash="dot", name="−2 ln L"),
        line(ks, bic, FIT, name="BIC"),
        dots(ks, bic, FIT, size=11),
    ]
    note = "A k whose every run collapses is left out." * bool(np.isnan(bic).any())
    return Figure(K_AXIS, y, traces, note=note, numbers={"k": ks, "BIC": bic, "−2 ln L": misfit})


def _bic_formula(model: Mixture) -> str:
    law = r"\text{BIC} = -2\ln L + M\ln N"
    if model.collapsed.any():
        return law
    misfit, penalty = tex(-2 * model.log_likelihood, 4), rf"{model.parameter_count}\ln {model.rows}"
    return f"{law} = {misfit} + {penalty} = {tex(model.bic, 4)}"


def _by_bic(sample: Sample, settings: Settings) -> Scene:
    k, covariance, ks = settings[K], settings[COVARIANCE], _possible(sample)
    model = best_mixture(sample, covariance, k)
    bic, misfit = np.reshape(incremental_map(_scores, ks, sample, covariance), (-1, 2)).T
    is_known = len(bic) == len(ks) and np.isfinite(bic).any()
    gamma, now = model.posterior(sample.X), _scores(sample, covariance, k)[0]
    code = "np.nan if model.collapsed.any() else model.bic"
    scene = Scene(
        mixture_figure(sample, model, gamma, shown_labels(sample, settings)),
        _bic_figure(bic, misfit, k),
        [
            Stat("bic", "BIC", now, show_cost, code=code, color=FIT),
            likelihood_stat(model),
            Stat(
                "best_k",
                "k of lowest BIC",
                1 + int(np.nanargmin(bic)) if is_known else math.nan,
                count,
                code="min(sound, key=lambda k: fits[k].bic, default=np.nan)",
                setup="sound = [k for k in fits if not fits[k].collapsed.any()]",
            ),
        ],
        _bic_formula(model),
        "More components can fit better. BIC penalises each parameter, and lowest is best.",
        basis=BASIS,
        script=(
            "from algorithms import fit_mixture\n\n"
            f"fits = {{}}\nfor k in {ks}:\n"
            f"    fits[k] = fit_mixture(X, k, np.random.RandomState(0), {covariance=})\n"
            f"model, gamma = fits[{k}], fits[{k}].posterior(X)"
        ),
        peer=(
            "from sklearn.mixture import GaussianMixture\n\n"
            f'peer = GaussianMixture({k}, covariance_type="{covariance.removesuffix("onal")}",'
            f" n_init={RESTARTS}, tol=1e-6, random_state=0)\n"
            'print("scikit-learn, bic:", peer.fit(X).bic(X))'
        ),
    )
    return with_mixture(scene, sample, model, gamma, settings)


def choice_of_k(settings: Settings) -> Scene:
    draw = _by_cost if settings[MODEL] == "kmeans" else _by_bic
    return draw(SOURCE.sample(settings), settings)
