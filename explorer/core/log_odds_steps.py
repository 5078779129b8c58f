"""The steps that the derivations of Bayes' rule, naive Bayes and the logistic function share."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from algorithms.bayes.classifier import BayesClassifier, Likelihood
from algorithms.types import Floats
from explorer.core.derivation import Step
from explorer.core.equation import added, equal, factor
from explorer.data.sample import Sample
from explorer.figures.charts import largest, named_bars, round_up
from explorer.figures.figure import Axis, Trace
from explorer.figures.highlights import graph, highlighted
from explorer.figures.marks import line
from explorer.figures.palette import ACCENT, FIT, INK, class_color
from explorer.figures.plane import level_lines, on_grid
from explorer.figures.text import class_name, class_tex, number, tex

X = r"\mathbf{x}"
MAX_BARS = 10


@dataclass(frozen=True, eq=False)
class Odds:
    """One class against another, at a place on the plot."""

    sample: Sample
    model: BayesClassifier[Likelihood]
    place: tuple[float, float]
    pair: tuple[int, int]  # positions in the model's classes: the one, and the other

    @cached_property
    def x(self) -> Floats:
        return np.asarray(self.sample.inputs_at(self.place)[0])

    @cached_property
    def names(self) -> list[str]:
        """For a formula, by position in the model's classes."""
        return [class_tex(self.sample, int(k)) for k in self.model.classes]

    def log_odds(self, inputs: Floats) -> Floats:
        scores = self.model.log_posterior(inputs)
        return np.asarray(scores[:, self.pair[0]] - scores[:, self.pair[1]])

    @cached_property
    def value(self) -> float:
        return float(self.log_odds(self.x[None])[0])

    @property
    def prior_term(self) -> tuple[str, float]:
        (k, other), priors = self.pair, self.model.priors
        written = rf"\ln \frac{{P({self.names[k]})}}{{P({self.names[other]})}}"
        return written, float(np.log(priors[k] / priors[other]))

    def ratio(self, of: str = X) -> str:
        above, below = (rf"p({of} \mid {self.names[k]})" for k in self.pair)
        return rf"\ln \frac{{{above}}}{{{below}}}"

    def ring(self, text: str = "x") -> list[Trace]:
        return highlighted(self.place, [text])

    def level(self, value: float, name: str, *, width: float = 4, dash: str = "solid") -> Trace:
        """The line on which the log-odds have this value."""
        grid = self.sample.frame.grid(96, 72)
        found = level_lines(grid, on_grid(self.sample, self.log_odds, grid), [value])
        return line(*found, ACCENT, width=width, dash=dash, name=name)

    def level_marks(self) -> list[Trace]:
        same = self.level(self.value, "Same log-odds", width=2.5, dash="dot")
        return [same, *self.ring(f"a = {number(self.value)}")]


def leading_pair(model: BayesClassifier[Likelihood], x: Floats) -> tuple[int, int]:
    """The second class and the first or, of more than two, the winner and the runner-up."""
    if len(model.classes) == 2:
        return 1, 0
    winner, runner_up = np.argsort(-model.log_posterior(x)[0], kind="stable")[:2].tolist()
    return winner, runner_up


def sum_step(odds: Odds, features: Sequence[str], terms: Floats) -> Step:
    """`terms` are each feature's log-likelihood ratio."""
    (written, prior), sample = odds.prior_term, odds.sample
    shown = largest(terms, MAX_BARS)
    values = np.r_[prior, terms[shown], odds.value]
    reach = round_up(1.3 * np.abs(values).max())
    one, other = (int(odds.model.classes[k]) for k in odds.pair)
    title = f"← For {class_name(sample, other)}      For {class_name(sample, one)} →"
    return Step(
        "A sum over the features",
        f"The **log-odds** $a$ are the logarithm of one posterior over the other: here of "
        f"${odds.names[odds.pair[0]]}$ over ${odds.names[odds.pair[1]]}$. The evidence cancels, "
        "and the logarithm turns the product of the features' likelihoods into a sum.",
        [
            equal(
                ("a", odds.value),
                (rf"{written} + \sum_j {odds.ratio('x_j')}", prior + terms.sum()),
                added(map(tex, [prior, *terms])) or f"{tex(prior)} + {factor(terms.sum())}",
                scale=1e-3,
            )
        ],
        figure=named_bars(
            ["Prior", *(features[j] for j in shown), "Sum a"],
            values,
            Axis(title, -reach, reach),
            kind="Term",
            texts=[number(value) for value in values],
            colors=[*(class_color(one if value > 0 else other) for value in values[:-1]), INK],
        ),
    )


def logistic_step(odds: Odds) -> Step:
    a, pair = odds.value, list(odds.pair)
    one, other = (odds.names[k] for k in pair)
    joint = odds.model.log_joint(odds.x[None])[0, pair]
    share = np.exp(joint[0] - np.logaddexp(*joint))
    many = len(odds.names) > 2
    along = max(6, 1.2 * abs(a)) * np.linspace(-1, 1, 121)
    curve = line(along, (1 + np.tanh(along / 2)) / 2, FIT, name="Logistic function σ(a)")
    own = class_name(odds.sample, int(odds.model.classes[pair[0]]))
    return Step(
        "The logistic function",
        f"{'Leave out the other classes, and call' if many else 'Call'} the posterior of ${one}$ "
        f"just $P$. That of ${other}$ is $1 - P$, so the odds are $P/(1 - P)$. Set them equal to "
        "$e^a$, and solve for $P$. This is the **logistic function** $σ(a)$.",
        [
            equal(
                ("P", share),
                (r"\frac{e^a}{e^a + 1}", np.exp(a - np.logaddexp(a, 0))),
                (r"\frac{1}{1 + e^{-a}}", 1 / (1 + np.exp(-a))),
                f"σ({tex(a)})",
                scale=1e-6,
            )
        ],
        figure=graph(
            "Log-odds a",
            f"Posterior of {own}",
            [curve, *highlighted([a, share], [f"P = {number(share)}"])],
        ),
    )
