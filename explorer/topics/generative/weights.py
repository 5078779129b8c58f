"""Naive Bayes' θ, read off its means and variances, beside logistic regression's learned θ."""

import numpy as np

from algorithms.bayes.log_odds import LogOdds, naive_log_odds
from algorithms.discriminative.logistic import Logistic
from algorithms.types import Floats
from explorer.core.adapter import Adapter
from explorer.core.logistic import fit_warning, logistic_of
from explorer.core.measures import best_possible, errors
from explorer.core.posterior import caveat, ellipses, verdict
from explorer.core.scene import Answer, DetailTable, Part, Scene
from explorer.core.settings import Settings
from explorer.core.topic import ASK
from explorer.data.sample import Sample
from explorer.figures.charts import largest, round_up, row_axis
from explorer.figures.figure import Axis, Columns, Figure
from explorer.figures.marks import boxes, text_labels
from explorer.figures.palette import class_color, pale
from explorer.figures.plane import sample_figure, sample_points, truth
from explorer.figures.text import (
    bracketed,
    class_name,
    class_tex,
    input_digits,
    lowered,
    number,
    tex,
    without_round_off,
)
from explorer.topics.bayes.setup import Form, Model
from explorer.topics.bayes.setup import fitted as bayes_of
from explorer.topics.generative.plot import (
    DISCRIMINATIVE,
    GENERATIVE,
    error_stat,
    grid_of,
    logistic_line,
)
from explorer.topics.generative.setup import SHARED, SOURCE, discriminative_of
from explorer.wording import shorten_all

MAX_BARS = 9


def _variances(model: Model) -> Floats:
    return np.diagonal(model.likelihood.covariances, axis1=1, axis2=2)


def _table(odds: LogOdds, logistic: Logistic, *, shared: bool) -> tuple[Floats, Floats]:
    """Both models' weights, a row a class: θ₀, θ and, with a variance for each class, q."""
    ours = np.column_stack([odds.theta_0, odds.theta, *([] if shared else [odds.q])])
    learned = np.column_stack([np.atleast_1d(logistic.intercept), np.atleast_2d(logistic.weights)])
    return ours, np.pad(learned, [(0, 0), (0, ours.shape[1] - learned.shape[1])])


def _names(sample: Sample, logistic: Logistic, *, shared: bool, max_length: int = 9) -> list[str]:
    positions = [lowered(j + 1) for j in range(len(sample.input_names))]
    own = ["θ₀", *(f"θ{j}" for j in positions), *(f"q{j}" for j in positions if not shared)]
    if len(logistic.classes) == 2:
        return own
    return [f"{class_name(sample, k, max_length)} {name}" for k in logistic.classes for name in own]


def _bars(names: list[str], ours: Floats, learned: Floats) -> Figure:
    """A pair of bars for each weight or, where there are too many, for the largest."""
    size = np.maximum(np.abs(ours), np.abs(learned))
    shown = largest(size, MAX_BARS)
    ours, learned, rows = ours[shown], learned[shown], -np.arange(len(shown), dtype=np.float64)
    both = np.r_[ours, learned]
    reach = round_up(float(size.max()))
    low = min(-round_up(-both.min()), -0.1 * reach) if both.min() < 0 else -0.1 * reach
    high = 1.25 * (max(round_up(both.max()), 0.25 * reach) if both.max() > 0 else 0.25 * reach)
    tint = pale(DISCRIMINATIVE, 0.35)
    traces = [
        boxes(0, ours, rows, rows + 0.38, pale(GENERATIVE, 0.85), name="Naive Bayes"),
        boxes(0, learned, rows - 0.38, rows, tint, edge=DISCRIMINATIVE, name="Logistic"),
    ]
    if len(shown) <= 5:
        texts, heights = [f" {number(value)}" for value in both], np.r_[rows + 0.19, rows - 0.19]
        traces.append(text_labels(both.clip(0), heights, texts, size=14, position="middle right"))
    title = "Weight" if len(shown) == len(names) else f"The {len(shown)} largest weights"
    return Figure(Axis(title, low, high), row_axis([names[k] for k in shown]), traces)


def _formula(sample: Sample, model: Model, odds: LogOdds) -> str:
    if len(model.classes) > 2:
        if model.likelihood.shared:
            start = r"P(k \mid \mathbf{x})\ ∝\ \exp(θ_k^T\mathbf{x} + θ_{k0})\qquad "
            start += r"θ_{kj} = (μ_{kj} - \text{mean of the } μ_j)/σ_j^2"
            name, value = class_tex(sample, model.classes[0]), tex(odds.theta[0, 0])
            return rf"{start}\qquad {name}\text{{: }} θ_1 = {value}"
        return r"P(k \mid \mathbf{x})\ ∝\ \exp(\sum q_{kj}x_j^2 + θ_k^T\mathbf{x} + θ_{k0})"
    (low, high), (first, second) = model.likelihood.means[:, 0], _variances(model)[:, 0]
    digits = input_digits(sample, 0, high)
    start = rf"P({class_tex(sample, model.classes[1])} \mid \mathbf{{x}}) = σ("
    if model.likelihood.shared:
        return start + (
            r"θ^T\mathbf{x} + θ_0)\qquad θ_1 = (μ_{+1} - μ_{-1})/σ_1^2 = "
            rf"({tex(high, digits)} {tex(-low, digits, signed=True)})"
            rf"/{bracketed(tex(first))} = {tex(odds.theta[0, 0])}"
        )
    return start + (
        r"\sum q_jx_j^2 + θ^T\mathbf{x} + θ_0)\qquad q_1 = \frac{1}{2}(1/σ_{-1}^2 - 1/σ_{+1}^2) = "
        rf"\frac{{1}}{{2}}(1/{bracketed(tex(first))} - 1/{bracketed(tex(second))}) "
        rf" = {tex(odds.q[0, 0])}"
    )


def _answer(sample: Sample, model: Model, ours: Floats, place: tuple[float, float]) -> Answer:
    """The log-odds term by term: of the second class, or of the winner over the runner-up."""
    X = sample.inputs_at(place)
    scores = model.log_posterior(X)[0]
    second, first = (0, 1) if len(scores) == 2 else np.argsort(scores)[-2:]
    weights = ours[0] if len(scores) == 2 else ours[first] - ours[second]
    names = shorten_all(sample.input_names, 16)
    digits = [input_digits(sample, j, x) for j, x in enumerate(X[0])]
    terms = list(zip(names, X[0], digits, strict=True))
    terms += [(f"{name}²", x * x, own) for name, x, own in terms]

    def part(label: str, value: float, working: str = "") -> Part:
        favoured = model.classes[first if value > 0 else second]
        return Part(label, value, working, class_color(int(favoured)))

    parts = [
        part(name, w * x, f"{number(w)} × {number(x, own)}")
        for (name, x, own), w in zip(terms, weights[1:], strict=False)
    ]
    pair = " : ".join(class_name(sample, model.classes[k], 9) for k in (first, second))
    return Answer(
        [part("θ₀", weights[0]), *parts],
        verdict(sample, model.classes[scores.argmax()], float(np.exp(scores.max()))),
        float(scores[first] - scores[second]),
        total_label=f"Log-odds {pair}",
        rest_label="other terms",
    )


def weights(settings: Settings) -> Scene:
    sample, shared = SOURCE.sample(settings), settings[SHARED]
    kind, logistic_kind = Form("diagonal", shared), discriminative_of(settings)
    bayes, logistic = bayes_of(sample, kind), logistic_of(sample, logistic_kind)
    odds = naive_log_odds(bayes.priors, bayes.likelihood.means, _variances(bayes))
    reach = np.abs(sample.X).max(axis=0)
    sizes = np.r_[1, reach, () if shared else reach**2]  # of what each weight multiplies
    ours, learned = (
        np.where(without_round_off(weights * sizes, 1), weights, 0.0)
        for weights in _table(odds, logistic, shared=shared)
    )
    names = _names(sample, logistic, shared=shared)
    inputs = ["1", *sample.input_names, *(f"{name}²" for name in sample.input_names if not shared)]

    grid = grid_of(sample, straight=shared)
    *fills, edge = Adapter(bayes, sample).regions(grid)
    traces = [
        *fills,
        *ellipses(sample, bayes, radii=[2]),
        *truth(sample),
        *sample_points(sample),
        edge | {"name": "Naive Bayes"},
        logistic_line(sample, logistic),
    ]
    naive = errors(sample, lambda part: bayes_of(part, kind).predict)[1]
    logistic_error = errors(sample, lambda part: logistic_of(part, logistic_kind).predict)[1]
    place = settings[ASK]
    columns: Columns = {
        "Weight": _names(sample, logistic, shared=shared, max_length=1000),
        "Multiplies": inputs * len(ours),
        "Naive Bayes": ours.ravel(),
        "Logistic": learned.ravel(),
    }
    detail_table = DetailTable("Weights", columns)
    return Scene(
        sample_figure(sample, traces),
        _bars(names, ours.ravel(), learned.ravel()),
        [
            error_stat("naive_bayes_error", "Naive Bayes error", naive, "bayes", GENERATIVE),
            error_stat("logistic_error", "Logistic error", logistic_error, "model", DISCRIMINATIVE),
            *best_possible(sample),
        ],
        _formula(sample, bayes, odds),
        "One form, two ways to θ: read it off the means and variances, or optimise it directly."
        if shared
        else "Unshared variances leave squared terms, and logistic regression has none of those.",
        warning=fit_warning(logistic, caveat(sample, bayes)),
        basis=sample.basis,
        answer=None if place is None else _answer(sample, bayes, ours, place),
        details=lambda: [detail_table],
        curve=lambda: detail_table,
        predict=bayes.predict,
        script=(
            "from algorithms import fit_gaussian_bayes, fit_logistic\n\n"
            f"bayes = {kind.call()}\nmodel = {logistic_kind.call()}"
        ),
        peer=logistic_kind.peer(),
    )
