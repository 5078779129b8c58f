"""AdaBoost's α from the exponential loss, and the bound on its training error."""

from collections.abc import Iterator

import numpy as np

from algorithms.checks import CannotFit
from algorithms.types import Floats
from explorer.core.derivation import Derivation, NotApplicable, Step
from explorer.core.equation import MAX_TERMS, added, at_most, derivative, equal, factor
from explorer.core.scene import Scene
from explorer.core.settings import Settings
from explorer.core.topic import VIEW
from explorer.data.sample import Sample
from explorer.figures.charts import round_up
from explorer.figures.figure import Axis, Figure
from explorer.figures.highlights import graph, highlighted, loss_graph
from explorer.figures.marks import dots, line
from explorer.figures.palette import ACCENT, FIT, INK, MUTED, TEST
from explorer.figures.text import lowered, number, tex
from explorer.topics.adaboost.run import RoundState, Run
from explorer.topics.adaboost.setup import (
    DEPTH,
    MOVE,
    ROUNDS,
    SLIDER_ROUNDS,
    SOURCE,
    round_and_step,
)

X_N = r"\mathbf{x}_n"
LOSS = rf"e^{{-t_n f({X_N})}}"
MEAN_LOSS = rf"\frac{{1}}{{N}} \sum {LOSS}"


def _round(settings: Settings) -> tuple[Sample, RoundState, Floats]:
    """With t·f(x) at each point, for the vote that includes this round."""
    m = round_and_step(settings[MOVE])[0] if settings[VIEW] == "steps" else settings[ROUNDS]
    if m > SLIDER_ROUNDS:
        raise NotApplicable(
            f"These steps follow the first {SLIDER_ROUNDS} rounds.",
            f"Go to round {SLIDER_ROUNDS}",
            rounds=str(SLIDER_ROUNDS),
        )
    sample = SOURCE.sample(settings)
    state = Run(sample, settings[DEPTH]).after(m)
    if state.latest.error == 0:
        raise CannotFit("This weak learner makes no mistakes, so the best α would be infinite.")
    return sample, state, state.margins * state.latest.model.alphas.sum()


def _losses(sample: Sample, tf: Floats) -> Figure:
    x = Axis("wrong ←  t·f(x)  → right", -round_up(max(1, -1.05 * tf.min())), 1.05 * max(2, *tf))
    along, places = np.linspace(x.low, x.high, 200), np.column_stack([tf, np.exp(-tf)])
    loss = line(along, np.exp(-along), FIT, name="Exponential loss")
    return loss_graph(sample, x, loss, places, size=11)


def _best_alpha(error: float, alpha: float, Z: float) -> Step:
    along = np.linspace(0, 2.2 * alpha, 80)
    right, wrong = (1 - error) * np.exp(-along), error * np.exp(along)
    traces = [
        line(along, right, TEST, dash="dashdot", name="From the right answers"),
        line(along, wrong, FIT, dash="dot", name="From the mistakes"),
        line(along, right + wrong, INK, name="Their sum, Z"),
        *highlighted([alpha, Z], [f"α = {number(alpha)}"]),
    ]
    return Step(
        "The best α",
        "Set the derivative of $Z$ to 0. Then $e^{2α}$ is $(1 - ε)/ε$. A learner no better than "
        "chance gets no vote, and a better one gets more.",
        [
            equal(
                (
                    r"\frac{dZ}{dα}",
                    derivative(lambda a: (1 - error) * np.exp(-a) + error * np.exp(a), alpha),
                ),
                (r"-(1 - ε)\,e^{-α} + ε\,e^α", error * np.exp(alpha) - (1 - error) / np.exp(alpha)),
                ("0", 0),
                scale=1,
            ),
            equal(
                ("α", alpha),
                (r"\frac{1}{2} \ln \frac{1 - ε}{ε}", np.log((1 - error) / error) / 2),
                rf"\frac{{1}}{{2}} \ln \frac{{1 - {factor(error)}}}{{{tex(error)}}}",
            ),
        ],
        figure=graph("Vote weight α", "Factor on the loss", traces),
    )


def _alpha_steps(settings: Settings, _: Scene) -> Iterator[Step]:
    sample, state, tf_after = _round(settings)
    latest, m = state.latest, state.m
    D, wrong, error, alpha = latest.distribution, latest.mistakes, latest.error, latest.alpha
    th = np.where(wrong, -1.0, 1.0)
    tf = tf_after - alpha * th
    loss, E = np.exp(-tf), state.history.bounds[m - 2] if m > 1 else 1.0
    yield Step(
        "The exponential loss",
        rf"The targets $t$ are ±1. Let $f$ be the vote before round {m}, $\sum α\,h(\mathbf{{x}})$"
        + ", which is still 0" * (m == 1)
        + ". A point is right if $t f$ is positive. AdaBoost lowers the mean **exponential loss**, "
        "one weak learner at a time.",
        [equal(("E", E), (MEAN_LOSS, loss.mean()))],
        figure=_losses(sample, tf),
    )
    n = int(D.argmax())
    yield Step(
        "The weights are losses",
        r"Adding $α\,h$ to $f$ multiplies each point's loss by $e^{-α t h}$. So the losses so far "
        "act as **weights** $D_n$, once they are scaled to add up to 1, and $E$ is multiplied by "
        "a factor $Z$.",
        [
            equal(("D_n", D), (rf"\frac{{{LOSS}}}{{N E}}", loss / (len(D) * E)), value=False),
            equal(
                (f"D_{{{n + 1}}}", D[n]), rf"\frac{{{tex(loss[n])}}}{{{len(D)} \times {factor(E)}}}"
            ),
            equal(
                ("Z", np.exp(-tf_after).mean() / E),
                (rf"\sum D_n\,e^{{-α t_n h({X_N})}}", D @ np.exp(-alpha * th)),
            ),
        ],
        highlighted(sample.points[n], [f"D{lowered(n + 1)} = {number(D[n])}"]),
    )
    yield Step(
        "Right and wrong",
        "The product $t h$ is $+1$ where the weak learner is right, and $-1$ at its mistakes. "
        "Their weight is the **weighted error** $ε$. For any positive α, the learner with the "
        "least $ε$ gives the least $Z$.",
        [
            equal(
                ("ε", error),
                (r"\sum_\text{mistakes} D_n", D[wrong].sum()),
                added(map(tex, D[wrong])) * bool(wrong.sum() > 1),
            ),
            equal(
                ("Z", latest.Z),
                (r"(1 - ε)\,e^{-α} + ε\,e^α", (1 - error) * np.exp(-alpha) + error * np.exp(alpha)),
            ),
        ],
        highlighted(sample.points[wrong], [number(own) for own in D[wrong]]),
    )
    yield _best_alpha(error, alpha, latest.Z)
    yield Step(
        "The new weights",
        "Put that α back, and the two terms of $Z$ are equal. The next round's weights are "
        r"$D_n\,e^{-α t h}/Z$, so the mistakes then hold half of the weight. This learner is "
        "then no better than chance, and the next must differ.",
        [
            equal(
                ("Z", latest.Z),
                (r"2 \sqrt{ε(1 - ε)}", 2 * np.sqrt(error * (1 - error))),
                rf"2 \sqrt{{{factor(error)} \times {factor(1 - error)}}}",
            ),
            equal(
                (r"\text{new weight of the mistakes}", latest.error_after),
                (r"\frac{ε\,e^α}{Z}", error * np.exp(alpha) / latest.Z),
            ),
        ],
        highlighted(sample.points[wrong], [number(own) for own in latest.reweighted[wrong]]),
    )


def _bound_steps(settings: Settings, scene: Scene) -> Iterator[Step]:
    sample, state, tf = _round(settings)
    latest, m, N = state.latest, state.m, len(tf)
    loss, errors = np.exp(-tf), np.array(state.history.errors[:m])
    Z, gamma, rounds = 2 * np.sqrt(errors * (1 - errors)), 0.5 - errors, np.arange(1, m + 1)
    wrong = latest.model.predict(sample.X) != sample.y
    yield Step(
        "A mistake costs at least 1",
        rf"Let $f$ be the vote after round {m}, $\sum α\,h(\mathbf{{x}})$. A mistake has "
        "$t f ≤ 0$, so its **exponential loss** is at least 1. No loss is negative. So the mean "
        "loss is at least the share of mistakes.",
        [at_most((r"\text{training error}", state.train), (MEAN_LOSS, loss.mean()))],
        highlighted(np.column_stack([tf, loss])[wrong], name="Mistakes"),
        figure=_losses(sample, tf),
    )
    traces = [
        line([0, m + 1], [1, 1], MUTED, width=2, dash="dot", name="No better than chance"),
        line(np.r_[0, rounds], np.r_[1, Z.cumprod()], FIT, name="Product ∏Z"),
        dots(rounds, Z, ACCENT, size=11 if m <= 40 else 6, name="Each round's Z"),
    ]
    yield Step(
        "The loss is ∏Z",
        "A weight starts at $1/N$. Each round multiplies it by $e^{-α t h}$ and divides it by "
        "that round's $Z$. The exponents add up to $-t f$. The weights still add up to 1, so sum "
        "the first line over the points.",
        [
            equal(
                ("D_n", latest.reweighted),
                (rf"\frac{{{LOSS}}}{{N \prod Z}}", loss / (N * Z.prod())),
                value=False,
            ),
            equal(
                (MEAN_LOSS, loss.mean()),
                (r"\prod Z", latest.bound),
                r" \times ".join(map(factor, Z)) * (1 < m <= MAX_TERMS),
            ),
        ],
        figure=graph("Round", "Z", traces),
    )
    along, edge = np.linspace(0, 0.5, 120), gamma[-1]
    traces = [
        line(along, np.exp(-2 * along**2), TEST, dash="dot", name="exp(−2γ²)"),
        line(along, np.sqrt(1 - 4 * along**2), FIT, name="Z"),
        dots(gamma, Z, INK, size=8, name="Each round"),
        *highlighted([edge, latest.Z]),
    ]
    yield Step(
        "Each Z is below 1",
        f"Write the weighted error as $½ - γ$. The **edge** $γ$ is how far a weak learner beats "
        f"chance: ${tex(edge)}$ in this round. Then use $1 - u ≤ e^{{-u}}$, true for every $u$.",
        [
            equal(
                ("Z", latest.Z),
                (r"2 \sqrt{ε(1 - ε)}", Z[-1]),
                (r"\sqrt{1 - 4γ^2}", np.sqrt(1 - 4 * edge**2)),
                scale=1,
            ),
            at_most(("Z", latest.Z), ("e^{-2γ^2}", np.exp(-2 * edge**2))),
        ],
        figure=graph("Edge γ = ½ − ε", "Factor on the loss", traces),
    )
    limits = np.exp(-2 * np.cumsum(np.r_[0, gamma**2]))
    yield Step(
        "The bound",
        "Multiply over the rounds. If every edge is at least some $γ$, the bound is at most "
        "$e^{-2γ^2 M}$ after $M$ rounds. Once it is below $1/N$, no training point can be wrong. "
        "It says nothing of the test error.",
        [
            at_most(
                (r"\text{training error}", state.train),
                (r"\prod Z", latest.bound),
                (r"\exp(-2 \sum γ^2)", limits[-1]),
            )
        ],
        [line(np.r_[0, rounds], limits, ACCENT, dash="dashdot", name="exp(−2Σγ²)")],
        figure=scene.side,
    )


ALPHA = Derivation("alpha", "α", _alpha_steps, then="bound")
THE_BOUND = Derivation("bound", "the bound", _bound_steps)
