"""The model's picture, with its errors: along a swept parameter, or on the test points."""

import math
from dataclasses import replace

import numpy as np

from algorithms.checks import CannotFit
from algorithms.types import Labels
from explorer.cache import cached
from explorer.core.checked_model import Parameters, user_adapter, user_fit
from explorer.core.incremental import incremental_map, when_ready, within_budget
from explorer.core.measures import error_of, error_stats
from explorer.core.scene import DetailTable, Scene
from explorer.core.settings import Settings
from explorer.core.source import DataSource
from explorer.core.topic import ASK
from explorer.core.user_errors import ModelError
from explorer.core.user_model import UserModel
from explorer.core.validation import Folds
from explorer.data.sample import Sample
from explorer.figures.charts import error_axis, error_curve, rms_axis, round_up
from explorer.figures.confusion import confusion_counts, confusion_figure
from explorer.figures.figure import Axis, Figure
from explorer.figures.marks import dots, line
from explorer.figures.palette import MUTED, TEST, pale
from explorer.figures.plane import sample_figure, sample_points, truth
from explorer.figures.text import tex
from explorer.topics.model.plot import QUICK, answer, draw_ahead, drawn_model
from explorer.topics.model.sweep import Sweep
from explorer.wording import shorten

MAX_DOTS = 400


@cached
def _tested(split: Sample, user: UserModel, parameters: Parameters) -> Labels:
    """A sweep's curve leaves these ready for each value of its slider."""
    return user_adapter(split, user, parameters).predict(split.X_test)


def _train_error(sample: Sample, user: UserModel, parameters: Parameters) -> float:
    return error_of(sample, user_adapter(sample, user, parameters).predict(sample.X), sample.y)


def _actual(sample: Sample) -> Labels:
    return np.concatenate([split.y_test for split in sample.test_splits])


def _errors(sample: Sample, user: UserModel, parameters: Parameters) -> tuple[float, float, str]:
    """Training and test error, or NaN and the reason."""
    train = test = math.nan
    try:
        train = _train_error(sample, user, parameters)
        if predicted := [_tested(split, user, parameters) for split in sample.test_splits]:
            test = error_of(sample, np.concatenate(predicted), _actual(sample))
        draw_ahead(sample, user, parameters)
    except CannotFit as reason:
        return train, test, str(reason) if isinstance(reason, ModelError) else ""
    return train, test, ""


def _curve(sample: Sample, user: UserModel, sweep: Sweep, now: int) -> Figure:
    done = incremental_map(_errors, sweep.cases, sample, user)
    train, test = np.reshape([errors[:2] for errors in done], (-1, 2)).T
    y = error_axis() if sample.classes else rms_axis(sample, round_up(0.1 * sample.frame.size[1]))
    figure = error_curve(
        sweep.axis,
        y,
        sweep.places,
        train,
        test,
        best=sample.best_error,
        now=sweep.places[now],
        of=sweep,
    )
    failures = [(text, own[2]) for text, own in zip(sweep.texts, done, strict=False) if own[2]]
    if not failures:
        return figure
    return replace(figure, note=f"At {sweep.label} = {failures[0][0]}, {failures[0][1]}")


def _test_figure(sample: Sample, predicted: Labels) -> Figure:
    """The confusion matrix or, for a regressor, its predictions against the targets."""
    actual = _actual(sample)
    if sample.classes:
        matrix = confusion_figure(sample, confusion_counts(sample, actual, predicted))
        return replace(matrix, title="Confusion matrix of the test points")
    ends, some = sample.frame[2:], slice(None, None, math.ceil(len(actual) / MAX_DOTS))
    name = shorten(sample.target, 24)
    return Figure(
        Axis(f"Actual {name}", *ends),
        Axis(f"Predicted {name}", *ends),
        [
            line(ends, ends, MUTED, width=1.5, dash="dot", name="No error"),
            dots(actual[some], predicted[some], pale(TEST, 0.6), size=6, name="Test points"),
        ],
        numbers={"Actual": actual, "Predicted": predicted},
    )


def _formula(sample: Sample, test: float) -> str:
    if sample.classes:
        formula = r"\text{test error} = \text{mistakes}/\text{test points}"
        if math.isnan(test):
            return formula
        N = len(_actual(sample))
        return rf"{formula} = {round(test * N)}/{N} = {100 * test:.1f}\%"
    formula = r"\text{RMS test error} = \sqrt{\text{mean}\,(y(x_n) - t_n)^2}"
    return formula if math.isnan(test) else f"{formula} = {tex(test)}"


def model_scene(
    settings: Settings,
    source: DataSource,
    user: UserModel,
    parameters: Parameters,
    sweep: Sweep | None,
) -> Scene:
    sample = source.sample(settings)
    model = user_fit(sample, user, parameters)
    drawn, folds = drawn_model(sample, user, parameters), Folds(sample)

    def is_quick(rows: int, fits: int = 0) -> bool:
        return rows * model.seconds_per_row + fits * user.fit_seconds <= QUICK

    train = within_budget(
        lambda: when_ready(_train_error, sample, user, parameters, at_once=is_quick(len(sample.y)))
    )
    predicted, warning = None, model.warning
    at_once = (
        is_quick(len(sample.y_test)) if len(sample.y_test) else is_quick(len(sample.y), len(folds))
    )
    try:
        tested = within_budget(
            lambda: folds.map(_tested, user, parameters, at_least=len(folds) * at_once)
        )
        predicted = np.concatenate(tested.values) if tested and tested.complete else None
    except CannotFit as reason:
        warning = f"No test error. {reason}" if isinstance(reason, ModelError) else warning
    test = math.nan if predicted is None else error_of(sample, predicted, _actual(sample))

    side = None
    if sweep:
        side = _curve(sample, user, sweep, settings[sweep])
    elif predicted is not None:
        side = _test_figure(sample, predicted)
    traces = [*drawn.traces, *truth(sample), *sample_points(sample)]
    main = sample_figure(sample, traces, one_scale=source.one_scale, title=user.name)
    numbers = side and side.numbers
    return Scene(
        main if sample.is_wide else replace(main, note=drawn.note),
        side,
        error_stats(sample, math.nan if train is None else train, test),
        _formula(sample, test),
        "This model is slow, so it is fitted again when you let go of a point."
        if user.is_slow
        else "Drag a point or add one, and the model is fitted again.",
        warning=warning,
        basis=f"{sample.basis} {drawn.note * sample.is_wide}".strip(),
        answer=None if (place := settings[ASK]) is None else answer(model, place),
        details=lambda: [DetailTable("The side plot's numbers", numbers)] if numbers else [],
        predict=model.in_chunks().predict,
    )
