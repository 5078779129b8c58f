"""Gaussian classes in the plane: the posterior map, and the shapes that a boundary can take."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from algorithms.bayes.gaussian_bayes import log_odds_form
from algorithms.types import Floats, Labels
from explorer.core.adapter import Adapter
from explorer.core.data_settings import N
from explorer.core.incremental import incremental_map
from explorer.core.measures import error_stats, parameters
from explorer.core.posterior import bayes_answer, caveat, ellipses, posterior_map, worked_place
from explorer.core.repeats import learning_errors, pool_size
from explorer.core.scene import DetailTable, Scene
from explorer.core.settings import Settings
from explorer.core.topic import ASK
from explorer.data.sample import Sample
from explorer.figures.charts import (
    Runs,
    best_possible_line,
    error_axis,
    error_curve,
    extended_to,
    learning_curves,
    mean_errors,
    now_mark,
    round_up,
)
from explorer.figures.figure import Axis, Figure, Trace
from explorer.figures.marks import asked_mark
from explorer.figures.palette import FIT, TEST
from explorer.figures.plane import sample_figure, sample_points, truth
from explorer.figures.text import class_name, class_tex, tex, without_round_off
from explorer.topics.bayes.setup import (
    PRIOR,
    SOURCE,
    Form,
    Model,
    errors_of,
    fitted,
    form_of,
    peer,
    script,
)

SIZES = (8, 12, 20, 40, 100, 300, 1000)
REPEATS = 20
MAX_WORKED_CLASSES = 3  # more rows of working would leave the side plot no room


def _detail_tables(sample: Sample, model: Model) -> list[DetailTable]:
    K, D = model.likelihood.means.shape
    names, covariances = np.array(sample.classes)[model.classes], model.likelihood.covariances
    sds = np.sqrt(np.diagonal(covariances, axis1=1, axis2=2))
    covariances = without_round_off(covariances, sds[:, :, None] * sds[:, None, :])
    sizes = np.bincount(sample.y)[model.classes]
    gaussians = {
        "Class": np.repeat(names, D),
        "Feature": np.tile(sample.input_names, K),
        "Mean": model.likelihood.means.ravel(),
        **{f"Covariance {j + 1}": covariances[:, :, j].ravel() for j in range(D)},
    }
    return [
        DetailTable("Priors", {"Class": names, "Points": sizes, "Prior": model.priors}),
        DetailTable("Each class's Gaussian", gaussians),
    ]


def fitted_scene(settings: Settings, sample: Sample, form: Form, under: Sequence[Trace]) -> Scene:
    """What the views in the plane have in common. `under` is what lies beneath the points."""
    model = fitted(sample, form)
    return Scene(
        sample_figure(sample, [*under, *truth(sample), *sample_points(sample)]),
        numbers=error_stats(sample, *errors_of(sample, form)),
        warning=caveat(sample, model),
        answer=bayes_answer(sample, model, settings[ASK]),
        details=lambda: _detail_tables(sample, model),
        predict=model.predict,
        script=script(form),
        peer=peer(form, model),
    )


def _against_prior(sample: Sample, form: Form, model: Model) -> Figure:
    second = int(model.classes[1])
    cases = [form._replace(prior=(second, prior)) for prior in PRIOR.stops]
    train, test = np.reshape(incremental_map(errors_of, cases, sample), (-1, 2)).T
    x = Axis(f"Prior P({class_name(sample, second)})", 0, 1)
    y = error_axis(round_up(np.nanmax(np.r_[train, test, 0.55])))
    return error_curve(
        x, y, PRIOR.stops, train, test, best=sample.best_error, now=model.priors[1], of=PRIOR
    )


def _rule_tex(sample: Sample, model: Model) -> str:
    names = [class_tex(sample, k) for k in model.classes]
    joints = [
        rf"{tex(prior, 2)}\,p(\mathbf{{x}} \mid {name})"
        for prior, name in zip(model.priors, names, strict=True)
    ]
    rule = rf"P({names[1]} \mid \mathbf{{x}}) = {joints[1]}\,/\,p(\mathbf{{x}})"
    evidence = " + ".join(joints) if len(joints) == 2 else r"\sum P(k)\,p(\mathbf{x} \mid k)"
    return rf"{rule} \qquad \text{{evidence }} p(\mathbf{{x}}) = {evidence}"


def _with_worked_posterior(scene: Scene, sample: Sample, model: Model) -> Scene:
    place = worked_place(sample)
    answer = bayes_answer(sample, model, place)
    assert scene.main is not None
    assert answer is not None
    mark = asked_mark(place) | {"name": "Point x"}
    return replace(
        scene,
        main=replace(scene.main, traces=[*scene.main.traces, mark]),
        answer=replace(answer, total=None, keeps_side=True),
        hint="Choose Ask to move x.",
    )


def posterior(settings: Settings) -> Scene:
    sample = SOURCE.sample(settings)
    form = form_of(settings, sample)
    model = fitted(sample, form)
    scene = fitted_scene(settings, sample, form, posterior_map(Adapter(model, sample)))
    if not settings[ASK] and len(model.classes) <= MAX_WORKED_CLASSES:
        scene = _with_worked_posterior(scene, sample, model)
    return replace(
        scene,
        side=_against_prior(sample, form, model),
        formula=_rule_tex(sample, model),
        caption="The colour is the most probable class, and deepens as its posterior grows.",
    )


def _predictor(sample: Sample, form: Form) -> Callable[[Floats], Labels]:
    return form.fit(sample).predict


def _against_size(sample: Sample, form: Form) -> Figure:
    max_size = max(min(pool_size(sample), SIZES[-1]), SIZES[1])
    sizes = [*(size for size in SIZES if size < max_size), max_size]
    forms = [Form(form.covariance, False), Form(form.covariance, True)]
    own, shared = learning_errors(sample, _predictor, forms, sizes, REPEATS)[:, 1]
    curves = [Runs("Own Σ", own, TEST), Runs("Shared Σ", shared, FIT, "dot")]
    x = Axis("Training points N", sizes[0], sizes[-1], log=True)
    y = extended_to(error_axis(0.6, "Test error"), [runs.means for runs in curves])
    traces = [
        now_mark(np.clip(len(sample.y), x.low, x.high), y, N),
        *learning_curves(sizes, curves),
        *best_possible_line(x, sample.best_error),
    ]
    numbers = {x.title: sizes, **mean_errors(curves)}
    return Figure(x, y, traces, title=f"Over {REPEATS} samples", numbers=numbers)


def _log_odds_tex(sample: Sample, model: Model) -> str:
    first, second = (class_tex(sample, k) for k in model.classes[:2])
    odds = rf"\ln\,[P({second} \mid \mathbf{{x}})\,/\,P({first} \mid \mathbf{{x}})]"
    A, b, c = log_odds_form(model)
    if len(b) > 2:
        squares = r"\mathbf{x} \cdot \mathbf{A}\mathbf{x} +" if A.any() else ""
        return rf"{odds} = {squares} \mathbf{{b}} \cdot \mathbf{{x}} {tex(c, signed=True)}"
    powers = ("x_1^2", "x_1 x_2", "x_2^2", "x_1", "x_2", "")
    weights = np.array([A[0, 0], 2 * A[0, 1], A[1, 1], b[0], b[1], c])
    x1, x2 = np.abs(sample.X).max(axis=0)
    sizes = weights * [x1 * x1, x1 * x2, x2 * x2, x1, x2, 1]
    weights = np.where(
        without_round_off(sizes, np.abs(sizes[np.isfinite(sizes)]).max()), weights, 0
    )
    terms = [rf"{tex(w, signed=True)}\,{x}" for w, x in zip(weights, powers, strict=True) if w]
    return f"{odds} = {' '.join(terms).removeprefix('+') or 0}"


def shapes(settings: Settings) -> Scene:
    sample = SOURCE.sample(settings)
    form = form_of(settings, sample)
    model = fitted(sample, form)
    under = Adapter(model, sample).regions()
    scene = fitted_scene(settings, sample, form, [*under, *ellipses(sample, model)])
    return replace(
        scene,
        side=_against_size(sample, form),
        numbers=[*scene.numbers, parameters(model)],
        formula=_log_odds_tex(sample, model),
        caption=(
            "With one covariance the squared terms cancel: boundaries are straight (LDA)."
            if form.shared
            else "Each class has its own covariance, so squared terms remain: a conic (QDA)."
        ),
    )
