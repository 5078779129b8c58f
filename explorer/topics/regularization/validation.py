"""The λ that cross-validation picks."""

import math
from dataclasses import replace

import numpy as np

from algorithms.types import Floats
from explorer.core.measures import groups_argument
from explorer.core.penalties import penalty_arguments
from explorer.core.scene import DetailTable, Scene, Stat
from explorer.core.settings import Settings
from explorer.core.validation import Folds
from explorer.data.sample import FOLDS, Sample
from explorer.figures.charts import error_curve, rms_axis
from explorer.figures.figure import Figure
from explorer.figures.marks import as_fit, band, dots, line
from explorer.figures.palette import FIT
from explorer.figures.text import tex
from explorer.topics.regularization.setup import (
    LN_LAMBDA,
    Problem,
    fitted,
    fitted_scene,
    lambda_axis,
    ln_lambdas,
    problem_of,
    sweep_in_chunks,
    swept,
)
from explorer.topics.regularization.weight_paths import nonzero_count, weight_bars
from explorer.wording import show_number


def _fold_curve(split: Sample, problem: Problem, along: tuple[float, ...]) -> Floats:
    own = replace(problem, sample=split)
    result = sweep_in_chunks(own.X, split.y, along, own.share, own)
    return result.errors(own.columns(split.X_test), split.y_test)


def _chart(problem: Problem, by_fold: Floats, ln_lambda: float) -> Figure:
    sample, along, result = problem.sample, np.array(ln_lambdas(problem)), swept(problem)
    train = result.errors(problem.X, sample.y)
    tested = len(sample.y_test) > 0
    test = result.errors(problem.columns(sample.X_test), sample.y_test) if tested else None
    x = mean = standard_error = along[:0]
    if len(by_fold) == FOLDS:
        x, mean = along, by_fold.mean(axis=0)
        standard_error = by_fold.std(axis=0, ddof=1) / FOLDS**0.5
    lowest = np.argsort(mean, kind="stable")[:1]
    extra = [
        band(x, mean - standard_error, mean + standard_error, FIT),
        as_fit(line(x, mean, FIT, width=4, name="CV error")),
        dots(x[lowest], mean[lowest], FIT, size=19, symbol="star"),
    ]
    top = 1.2 * sample.y.std()  # a little above the error with every weight at 0
    y = rms_axis(sample, top)
    return error_curve(
        lambda_axis(problem),
        y,
        along,
        train,
        test,
        best=sample.best_error,
        now=ln_lambda,
        of=LN_LAMBDA,
        extra=extra,
        more={f"Cross-validated error ({y.unit})": mean, "Its standard error": standard_error},
    )


def _script(problem: Problem, ln_lambda: float) -> str:
    along = ln_lambdas(problem)
    given = penalty_arguments(problem.penalties(ln_lambda))
    return (
        "from algorithms import cross_validate, plain_folds\n"
        "from algorithms.regression.sweep import sweep\n\n"
        f"folds = plain_folds(len(y), {FOLDS}, np.random.RandomState(0)"
        f"{groups_argument(problem.sample)})\n"
        "validation = cross_validate(\n"
        f"    lambda X, t: fit_linear(X, t{given}), X, y, folds,\n"
        "    loss=lambda t, predicted: np.sqrt(np.mean((predicted - t) ** 2)),\n)\n"
        f"ln_lambdas = np.linspace({along[0]!r}, {along[-1]!r}, {len(along)})\n"
        "by_fold = [\n"
        f"    sweep(X[~out], y[~out], np.exp(ln_lambdas), {problem.share!r})"
        ".errors(X[out], y[out])\n"
        f"    for out in folds == np.arange({FOLDS})[:, None]\n]"
    )


def validation(settings: Settings) -> Scene:
    problem, ln_lambda = problem_of(settings), settings[LN_LAMBDA]
    problem.sample.folds(FOLDS)  # raises at once if there are too few points
    scene, w = fitted_scene(problem, ln_lambda), fitted(problem, ln_lambda).weights
    along = ln_lambdas(problem)
    splits = Folds(problem.sample, FOLDS)
    results = splits.map(_fold_curve, problem, along, at_least=1)
    by_fold = np.reshape(results.values, (-1, len(along)))
    here, best = np.full(FOLDS, np.nan), math.nan
    if (mean := results.mean) is not None:
        best = along[mean.argmin()]
        if ln_lambda in along:
            here = by_fold[:, along.index(ln_lambda)]
        else:
            here = np.array(
                [_fold_curve(splits[k], problem, (ln_lambda,))[0] for k in range(FOLDS)]
            )
    table = {
        "ln λ": np.array(along),
        **{f"Fold {k + 1}": errors for k, errors in enumerate(by_fold)},
    }
    folds = " + ".join(map(tex, here)) if results.complete else "⋯"
    caption = "The star is the lowest error on held-out folds. The band is one standard error."
    shown = "–" if math.isnan(best) else show_number(best)
    if best == along[0]:
        caption = "The error is lowest at the smallest λ shown: these data need hardly any penalty."
        shown = f"≤ {shown}"
    return replace(
        scene,
        main=_chart(problem, by_fold, ln_lambda),
        side=weight_bars(problem, w),
        numbers=[
            Stat(
                "cv_error",
                "CV error",
                here.mean(),
                code="validation.mean",
                setup=_script(problem, ln_lambda),
                color=FIT,
            ),
            scene.numbers[1],
            Stat(
                "best_ln_lambda",
                "Best ln λ",
                best,
                lambda _: shown,
                code="ln_lambdas[np.mean(by_fold, axis=0).argmin()]",
            ),
            nonzero_count(w),
        ],
        formula=rf"E_\text{{CV}} = ({folds})/{FOLDS} = {tex(here.mean())}",
        caption=caption,
        details=lambda: [*scene.details(), DetailTable("RMS error on each fold", table)],
    )
