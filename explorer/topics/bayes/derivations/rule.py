"""Bayes' rule at one place: prior, likelihood, evidence, posterior and log-odds."""

from collections.abc import Callable, Iterator

import numpy as np

from algorithms.types import Floats
from explorer.core.derivation import Step
from explorer.core.equation import added, equal, factor
from explorer.core.log_odds_steps import Odds, leading_pair, logistic_step
from explorer.core.posterior import worked_place
from explorer.core.scene import Scene
from explorer.core.settings import Settings
from explorer.core.topic import ASK
from explorer.figures.figure import Figure
from explorer.figures.highlights import graph, highlighted
from explorer.figures.marks import line
from explorer.figures.palette import class_color
from explorer.figures.plane import curve_xs
from explorer.figures.text import class_name, number, tex
from explorer.topics.bayes.derivations.common import (
    DISTANCE,
    X,
    contours_through,
    gaussian_at,
    regular_fit,
)
from explorer.topics.bayes.setup import SOURCE, form_of


def _cross_section(odds: Odds, title: str, quantity: Callable[[Floats], Floats]) -> Figure:
    """A quantity for each class, along the horizontal line through the place."""
    sample, (at, height) = odds.sample, odds.place
    x = np.sort(np.append(curve_xs(sample, 160), at))
    values = quantity(sample.inputs_at(np.column_stack([x, np.full(len(x), height)])))
    curves = [
        line(x, own, class_color(int(k)), name=class_name(sample, int(k)))
        for k, own in zip(odds.model.classes, values.T, strict=True)
    ]
    here = quantity(odds.x[None])[0, list(odds.pair)]
    rings = highlighted([(at, value) for value in here], [number(value) for value in here])
    return graph(f"{sample.axes[0].name[:30]}, on the line through x", title, [*curves, *rings])


def rule_steps(settings: Settings, _: Scene) -> Iterator[Step]:
    sample = SOURCE.sample(settings)
    form = form_of(settings, sample)
    model, place = regular_fit(sample, form), settings[ASK] or worked_place(sample)
    x = sample.inputs_at(place)
    odds = Odds(sample, model, place, leading_pair(model, x))
    (k, other), names, priors, N = odds.pair, odds.names, model.priors, len(sample.y)
    members = [sample.y == label for label in model.classes]
    yield Step(
        "The prior",
        "Before we look at a point, we know only how common each class is. That is its **prior**. "
        + (
            "The slider has set it, in place of the class's share of the points."
            if form.prior
            else "We estimate it by the class's share of the training points."
        ),
        [
            equal(
                (f"P({names[j]})", priors[j]),
                "" if form.prior else rf"\frac{{{members[j].sum()}}}{{{N}}}",
            )
            for j in odds.pair
        ],
        highlighted(sample.points[members[k]]),
    )
    likelihood = np.exp(model.log_likelihood(x)[0])
    gaussians = {j: gaussian_at(model, j, odds.x) for j in odds.pair}
    yield Step(
        "The likelihood",
        f"The **likelihood** is a class's density at ${X}$. A Gaussian's is $e^{{-Δ^2/2}}/Z$, "
        f"where $Δ^2$ is ${DISTANCE}$, and $Z$ makes its total 1. Choose Ask to move ${X}$.",
        [
            equal(
                (rf"p({X} \mid {names[j]})", likelihood[j]),
                ("", np.exp(-own.squared_distance / 2 - own.log_normaliser)),
                rf"\frac{{\exp(-{factor(own.squared_distance)}/2)}}"
                f"{{{tex(np.exp(own.log_normaliser))}}}",
            )
            for j, own in gaussians.items()
        ],
        contours_through(odds, model),
    )
    joint = np.exp(model.log_joint(x)[0])
    yield Step(
        "The product rule",
        f"To get a point of this class at ${X}$, first draw the class, and then the point. So "
        "the **joint** density is the prior times the likelihood. The plot is a cut through the "
        f"map, from left to right through ${X}$.",
        [
            equal(
                (rf"P({names[j]})\,p({X} \mid {names[j]})", priors[j] * likelihood[j]),
                rf"{tex(priors[j])} \times {factor(likelihood[j])}",
                ("", joint[j]),
            )
            for j in odds.pair
        ],
        figure=_cross_section(
            odds, "Prior × likelihood", lambda inputs: np.exp(model.log_joint(inputs))
        ),
    )
    evidence = float(np.exp(model.log_evidence(x)[0]))
    yield Step(
        "Bayes' rule",
        f"The joint is also $p({X})$ times the **posterior**, so divide by $p({X})$. This "
        "**evidence** is the sum of the classes' joints, by the sum rule.",
        [
            equal((f"p({X})", evidence), ("", joint.sum()), added(map(tex, joint))),
            equal(
                (rf"P({names[k]} \mid {X})", model.posterior(x)[0, k]),
                (
                    rf"\frac{{P({names[k]})\,p({X} \mid {names[k]})}}{{p({X})}}",
                    priors[k] * likelihood[k] / evidence,
                ),
                rf"\frac{{{tex(joint[k])}}}{{{tex(evidence)}}}",
            ),
        ],
        figure=_cross_section(odds, "Posterior", model.posterior),
    )
    (written, prior), logs = odds.prior_term, model.log_likelihood(x)[0]
    yield Step(
        "The log-odds",
        "Divide one posterior by the other, and the evidence cancels. The logarithm of that ratio "
        "is the **log-odds** $a$. The two classes tie where $a$ is 0.",
        [
            equal(
                ("a", odds.value),
                (rf"{written} + {odds.ratio()}", prior + logs[k] - logs[other]),
                f"{tex(prior)} {tex(logs[k] - logs[other], signed=True)}",
                scale=1e-3,
            )
        ],
        odds.level_marks(),
    )
    yield logistic_step(odds)
