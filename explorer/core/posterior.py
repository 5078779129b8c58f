"""What the pages of probabilistic classifiers share: the shaded map, ellipses and the answer."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from algorithms.bayes.classifier import BayesClassifier, Likelihood
from algorithms.bayes.gaussian_bayes import Gaussians, ellipse
from algorithms.types import Floats, Labels
from explorer.core.adapter import Adapter
from explorer.core.scene import Answer, Part
from explorer.data.sample import Sample
from explorer.figures.figure import Trace
from explorer.figures.marks import area, as_fit, as_guide, joined, line
from explorer.figures.palette import INK, class_color, pale
from explorer.figures.plane import BOUNDARY, Grid, leads, level_area, level_lines, on_grid
from explorer.figures.text import bracketed, class_name, number, raised

SHADE_LEVELS = (0.75, 0.95)  # the posteriors at which the shade deepens
MAX_SHADED = 4  # with more classes than this, each has one shade


def posterior_map(adapter: Adapter, grid: Grid | None = None) -> list[Trace]:
    """Each class's region, deeper where its posterior passes 75% and 95%, and the boundary.

    The softmax of the model's scores must be its posterior.
    """
    sample, classes = adapter.sample, adapter.classes
    grid = grid or sample.frame.grid(96, 72)
    scores = np.clip(on_grid(sample, adapter.scores, grid), -1e30, 1e30)
    scores -= 1e-12 * np.arange(len(scores))[:, None, None]  # a tie goes to the first class
    ahead, fills = leads(scores), []
    for position, k in enumerate(classes):
        shades = [level_area(grid, ahead[position], 0)]
        if len(classes) <= MAX_SHADED:
            log_odds = _log_odds(scores, position) if len(classes) > 2 else ahead[position]
            shades += [level_area(grid, log_odds, math.log(p / (1 - p))) for p in SHADE_LEVELS]
        tint = pale(class_color(int(k)), 0.16 / len(shades) ** 0.6)
        fills += [area(*shade, tint) for shade in shades]
    edges = (level_lines(grid, lead) for lead in (ahead[:1] if len(classes) == 2 else ahead))
    boundary = joined(np.column_stack(edge) for edge in edges)
    return [*fills, as_fit(line(*boundary, INK, name=BOUNDARY))]


def _log_odds(scores: Floats, k: int) -> Floats:
    """Of one class against all the others."""
    others = np.delete(scores, k, axis=0)
    top = others.max(axis=0)
    return np.asarray(scores[k] - top - np.log(np.exp((others - top).clip(-40)).sum(axis=0)))


def plotted_ellipses(
    sample: Sample, means: Floats, covariances: Floats, radii: Sequence[float]
) -> list[tuple[Floats, Floats]]:
    """The x and y of each Gaussian as seen on the plot's axes, so many standard deviations out."""
    D = means.shape[1]
    origin, *units = sample.inputs_to_plot(np.vstack([np.zeros(D), np.eye(D)]))
    onto = np.array(units) - origin
    return [
        joined(ellipse(mean, own, r) for r in radii)
        for mean, own in zip(sample.inputs_to_plot(means), onto.T @ covariances @ onto, strict=True)
    ]


def ellipses(
    sample: Sample, model: BayesClassifier[Gaussians], radii: Sequence[float] = (1, 2)
) -> list[Trace]:
    """Each class's Gaussian, in its colour."""
    outlines = plotted_ellipses(sample, model.likelihood.means, model.likelihood.covariances, radii)
    first, *others = (
        line(*own, class_color(int(k)), width=2)
        for k, own in zip(model.classes, outlines, strict=True)
    )
    name = f"Gaussians, at {' and '.join(f'{r:g}' for r in radii)} SD"
    return [first | {"name": name}, *map(as_guide, others)]


def caveat(sample: Sample, model: BayesClassifier[Likelihood]) -> str:
    """The model's caveat, with the classes' names in place of their positions."""
    return replace(model, classes=np.array(sample.classes)[model.classes]).caveat


def from_log(logarithm: float) -> str:
    """A number that is known by its logarithm, and may be too small for a float to hold."""
    if abs(logarithm) < 700 or logarithm == -math.inf:
        return number(math.exp(logarithm))
    power, rest = divmod(logarithm / math.log(10), 1)
    if abs(power) < 1e6:
        digits, carried = f"{10**rest:.2e}".split("e")
        return f"{digits}×10{raised(int(power) + int(carried))}"
    return f"exp({number(logarithm)})"


def verdict(sample: Sample, k: int, posterior: float) -> str:
    chance = "over 99.9%" if posterior > 0.999 else f"{posterior:.1%}"
    return f"So the class is {class_name(sample, k)}: {chance}."


def posterior_answer(
    sample: Sample, classes: Labels, posterior: Floats, workings: Sequence[str] = ()
) -> Answer:
    """One place's posteriors, (K,), which add up to 1."""
    parts = [
        Part(f"P({class_name(sample, k)} | x)", float(p), working, class_color(int(k)))
        for k, p, working in zip(classes, posterior, workings or [""] * len(classes), strict=True)
    ]
    best = int(posterior.argmax())
    return Answer(parts, verdict(sample, classes[best], posterior[best]), 1.0)


def worked_place(sample: Sample) -> tuple[float, float]:
    """Where a posterior is worked out until the visitor asks: between two classes' means, so that
    neither is certain, and rounded, so that it seldom moves when a point does."""
    means = np.array([sample.points[sample.y == k].mean(axis=0) for k in np.unique(sample.y)[:2]])
    step = 10 ** np.floor(np.log10(sample.frame.size / 20))
    x, y = (np.round((0.42 * means[0] + 0.58 * means[-1]) / step) * step).tolist()
    return x, y


def bayes_answer(
    sample: Sample, model: BayesClassifier[Likelihood], place: tuple[float, float] | None
) -> Answer | None:
    """Prior × likelihood / evidence, for each class."""
    if place is None:
        return None
    x = sample.inputs_at(place)
    evidence = bracketed(from_log(model.log_evidence(x)[0]))
    workings = [
        f"{number(prior)} × {from_log(likelihood)} / {evidence}"
        for prior, likelihood in zip(model.priors, model.log_likelihood(x)[0], strict=True)
    ]
    answer = posterior_answer(sample, model.classes, model.posterior(x)[0], workings)
    return replace(answer, verdict=f"Each is prior × likelihood / evidence. {answer.verdict}")
