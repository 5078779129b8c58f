"""EM for a Gaussian mixture, step by step: responsibilities, then parameters."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from algorithms.clustering.mixture import Mixture
from explorer.core.labels import shown_labels
from explorer.core.scene import Scene, Stat
from explorer.core.settings import Settings
from explorer.figures.figure import Figure
from explorer.figures.marks import as_guide, dots, line
from explorer.figures.palette import FIT
from explorer.figures.text import count, tex
from explorer.topics.clustering.axes import axis_around, iteration_axis
from explorer.topics.clustering.fits import em_run
from explorer.topics.clustering.plot import mixture_figure
from explorer.topics.clustering.results import likelihood_stat, with_mixture
from explorer.topics.clustering.setup import (
    COVARIANCE,
    SOURCE,
    centre_handles,
    start_of,
    step_stops,
    steps_slider,
)

STEPS = steps_slider("E", "M")
SURE = 0.9
E_STEP = r"γ_{nk} = π_k\,N(\mathbf{x}_n | \mathbf{μ}_k, Σ_k)\,/\,p(\mathbf{x}_n)"
M_STEP = (
    r"N_k = \sum_n γ_{nk} \qquad π_k = N_k/N"
    r" \qquad \mathbf{μ}_k = \sum_n γ_{nk}\mathbf{x}_n/N_k"
)


def _likelihood_curve(models: Sequence[Mixture], done: int) -> Figure:
    whole = np.array([model.log_likelihood for model in models])
    along, own = np.arange(done + 1), whole[: done + 1]
    return Figure(
        replace(iteration_axis(0, len(models) - 1), title="M steps made"),
        axis_around("Log-likelihood", whole),
        [as_guide(line(along, own, FIT)), dots(done, own[-1], FIT, size=13)],
        numbers={"M steps made": along, "Log-likelihood": own},
    )


def _caption(now: int, last: int, model: Mixture) -> str:
    if now == last and model.converged:
        return "The log-likelihood never fell, and is now level. A shared point has a mixed colour."
    if now == last:
        return f"After {last // 2} iterations the log-likelihood is still rising slowly."
    if now % 2:
        return (
            "M step: each Gaussian is refitted to the points, weighted by their responsibilities."
        )
    return "E step: each point is shared among the components. Its colour mixes the likeliest two."


def em(settings: Settings) -> Scene:
    sample, start, covariance = SOURCE.sample(settings), start_of(settings), settings[COVARIANCE]
    models = em_run(sample, start, covariance)
    last = 2 * (len(models) - 1)
    now = min(settings[STEPS], last)
    # An M step changes the model, and leaves the responsibilities of the one before.
    done = (now + 1) // 2
    model, gamma = models[done], models[now // 2].posterior(sample.X)

    handles = centre_handles(sample, model.means)
    scene = Scene(
        mixture_figure(sample, model, gamma, shown_labels(sample, settings), handles),
        _likelihood_curve(models, done),
        [
            likelihood_stat(model, FIT),
            Stat(
                "shared",
                f"Points with no γ over {SURE}",
                np.sum(gamma.max(axis=1) <= SURE),
                count,
                code=f"np.sum(gamma.max(axis=1) <= {SURE})",
            ),
        ],
        rf"{M_STEP if now % 2 else E_STEP} \qquad \sum_n \ln p(\mathbf{{x}}_n)"
        f" = {tex(model.log_likelihood, 4)}",
        _caption(now, last, model),
        hint="Drag a centre to start from there.",
        stops=step_stops(last),
        script=(
            "from algorithms import em_steps\n\n"
            f'steps = list(em_steps({start.code(sample)}, covariance="{covariance}"))\n'
            f"model, gamma = steps[{done}], steps[{now // 2}].posterior(X)"
        ),
    )
    return with_mixture(scene, sample, model, gamma, settings)
