"""The two fits side by side: one has a model of the points, and the other only of the boundary."""

from dataclasses import replace

import numpy as np

from algorithms.discriminative.logistic import Logistic
from explorer.core.adapter import Adapter
from explorer.core.logistic import fit_warning, logistic_of
from explorer.core.measures import best_possible, errors
from explorer.core.posterior import bayes_answer, caveat, ellipses, posterior_map
from explorer.core.scene import Answer, DetailTable, Scene
from explorer.core.settings import Integer, Settings, Switch
from explorer.core.topic import ASK
from explorer.data.far import with_far_points
from explorer.data.sample import Sample
from explorer.figures.figure import Figure, Trace
from explorer.figures.marks import line, rings, xy
from explorer.figures.palette import class_color, class_symbol
from explorer.figures.plane import point_size, sample_figure
from explorer.figures.text import class_name, count, percent
from explorer.topics.bayes.setup import Form, Model
from explorer.topics.bayes.setup import fitted as bayes_of
from explorer.topics.generative.plot import (
    DISCRIMINATIVE,
    GENERATIVE,
    changed_share,
    earlier_line,
    error_stat,
    far_script,
    grid_of,
    points_with_far,
)
from explorer.topics.generative.setup import COVARIANCE, SHARED, SOURCE, discriminative_of

FAR_POINTS = 20
DRAWS = Integer(
    "draws",
    "New points",
    "How many points the generative model samples: a class first, then a point.",
    30,
    (0, 1, 2, 3, 5, 10, 15, 20, 30, 40, 50, 75, 100, 150, 200, 300),
)
FAR = Switch("far", "Far points", f"Add {FAR_POINTS} points far beyond the last class.", False)


def _new_points(sample: Sample, model: Model, requested: int) -> list[Trace]:
    """All are drawn at once, so that the slider only adds to those already there."""
    X, y = model.sample(DRAWS.stops[-1], np.random.RandomState(0))
    places, y, size = sample.inputs_to_plot(X[:requested]), y[:requested], point_size(sample)
    named = y[0] if requested else sample.offered[0]
    return [
        rings(*xy(places[y == k]), class_color(k), size=size, symbol=class_symbol(k), width=1.6)
        | {"name": "New points" if k == named else ""}
        for k in sample.offered
    ]


def _generative(sample: Sample, used: Sample, kind: Form, draws: int) -> Figure:
    model, grid = bayes_of(used, kind), grid_of(used, straight=kind.shared)
    traces = [*posterior_map(Adapter(model, used), grid)]
    if used is not sample:
        traces.append(earlier_line(Adapter(bayes_of(sample, kind), used).boundary(grid)))
    traces += [
        *ellipses(used, model),
        *points_with_far(sample, used),
        *_new_points(used, model, draws),
    ]
    return sample_figure(used, traces, title="Generative: Y → X")


def _discriminative(sample: Sample, used: Sample, model: Logistic, before: Logistic) -> Figure:
    grid = grid_of(used)
    *shades, edge = posterior_map(Adapter(model, used), grid)
    traces = [*shades, line(edge["x"], edge["y"], DISCRIMINATIVE, name=edge["name"])]
    if used is not sample:
        traces.append(earlier_line(Adapter(before, used).boundary(grid)))
    size = 0.75 * point_size(sample)
    traces += [
        trace | {"name": "", "meta": {}, "marker": trace["marker"] | {"size": size}}
        for trace in points_with_far(sample, used)
    ]
    figure = sample_figure(used, traces, title="Discriminative: X → Y")
    # In about the main plot's shape, so that the two boundaries' slopes can be compared.
    width, height = used.frame.size
    return replace(figure, editable=False, ratio=0.8 * width / height)


def _answer(
    sample: Sample,
    bayes: Model,
    logistic: Logistic,
    place: tuple[float, float] | None,
) -> Answer | None:
    """Bayes' rule in full, and the discriminative model's answer for the same class."""
    if place is None or (answer := bayes_answer(sample, bayes, place)) is None:
        return None
    posterior = logistic.posterior(sample.inputs_at(place))[0]
    k = int(posterior.argmax())
    other = f"Discriminative: {class_name(sample, logistic.classes[k])}, {percent(posterior[k])}."
    return replace(answer, verdict=f"{answer.verdict} {other}")


def _detail_tables(sample: Sample, bayes: Model) -> list[DetailTable]:
    K, D = bayes.likelihood.means.shape
    variances = np.diagonal(bayes.likelihood.covariances, axis1=1, axis2=2)
    columns = {
        "Class": np.repeat([sample.classes[k] for k in bayes.classes], D),
        "Prior": np.repeat(bayes.priors, D),
        "Input": np.tile(sample.input_names, K),
        "Mean": bayes.likelihood.means.ravel(),
        "Variance": variances.ravel(),
    }
    return [DetailTable("What the generative model knows", columns)]


def models(settings: Settings) -> Scene:
    sample = SOURCE.sample(settings)
    kind = Form(settings[COVARIANCE], settings[SHARED])
    logistic_kind = discriminative_of(settings)
    plain_bayes, plain_logistic = bayes_of(sample, kind), logistic_of(sample, logistic_kind)

    def extended(part: Sample) -> Sample:
        bayes_of(part, kind)  # far points need two classes to stand beyond
        return with_far_points(part, FAR_POINTS) if settings[FAR] else part

    used = extended(sample)
    bayes, logistic = bayes_of(used, kind), logistic_of(used, logistic_kind)
    generative = errors(sample, lambda part: bayes_of(extended(part), kind).predict)[1]
    discriminative = errors(
        sample, lambda part: logistic_of(extended(part), logistic_kind).predict
    )[1]

    caption = "Only the generative model knows where points fall, so only it can make new ones."
    if settings[FAR]:
        first = changed_share(sample, bayes, plain_bayes)
        second = changed_share(sample, logistic, plain_logistic)
        caption = (
            f"The far points change {first} of the generative model's answers, "
            f"and {second} of the discriminative one's."
        )
    form = "σ(θ^T\\mathbf{x} + θ_0)" if len(bayes.classes) == 2 else r"\text{softmax}"
    return Scene(
        _generative(sample, used, kind, settings[DRAWS]),
        _discriminative(sample, used, logistic, plain_logistic),
        [
            error_stat("generative_error", "Generative error", generative, "bayes", GENERATIVE),
            error_stat(
                "discriminative_error",
                "Discriminative error",
                discriminative,
                "model",
                DISCRIMINATIVE,
            ),
            *best_possible(sample),
        ],
        rf"P(\mathbf{{x}}, y) = P(y)\,p(\mathbf{{x}} \mid y)"
        rf"\text{{: {count(bayes.parameter_count)} parameters}}"
        rf"\qquad P(y \mid \mathbf{{x}}) = {form}"
        rf"\text{{: {count(logistic.parameter_count)} parameters}}",
        caption,
        warning=fit_warning(logistic, caveat(sample, bayes)),
        basis=sample.basis,
        answer=_answer(sample, bayes, logistic, settings[ASK]),
        details=lambda: _detail_tables(sample, bayes),
        predict=bayes.predict,
        script=(
            "from algorithms import fit_gaussian_bayes, fit_logistic\n\n"
            + (far_script(sample, FAR_POINTS) if settings[FAR] else "")
            + f"bayes = {kind.call()}\nmodel = {logistic_kind.call()}"
        ),
        peer=logistic_kind.peer(),
    )
