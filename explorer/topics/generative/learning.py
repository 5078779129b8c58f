"""Learning curves over many samples: on data made to show the crossing, and on any other."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from algorithms.checks import CannotFit
from algorithms.types import Floats, Labels
from explorer.core.logistic import LogisticParams
from explorer.core.measures import best_possible, require_two_classes
from explorer.core.repeats import learning_errors, pool_size
from explorer.core.scene import DetailTable, Scene, Stat
from explorer.core.settings import Integer, Number, Settings, evenly
from explorer.data.sample import Sample
from explorer.data.weak_features import weak_features, weak_features_script
from explorer.figures.charts import (
    Runs,
    best_possible_line,
    error_axis,
    learning_curves,
    mean_errors,
    now_mark,
    round_up,
)
from explorer.figures.figure import Axis, Figure
from explorer.figures.marks import dots, line, text_labels
from explorer.figures.palette import ACCENT, MUTED
from explorer.figures.text import count, percent
from explorer.topics.bayes.setup import Form
from explorer.topics.generative.plot import DISCRIMINATIVE, GENERATIVE, LOGISTIC_DASH
from explorer.topics.generative.setup import COVARIANCE, SHARED, SOURCE, discriminative_of

REPEATS = 20
MAX_WEIGHTS = 250  # beyond this, one sample's logistic fits take seconds
SIZES = (10, 20, 30, 50, 100, 200, 500, 2000)
SIZE = Integer(
    "size", "Training points", "How far the learning curves are drawn.", SIZES[-1], SIZES
)
DIMENSION = Integer(
    "dimension",
    "Features D",
    "Each says a little about the class, and together they are always worth the same.",
    20,
    (2, 3, 5, 10, 15, 20, 30, 40),
)
CORRELATION = Number(
    "correlation",
    "Correlation",
    "Between any two features, within a class. Naive Bayes takes it to be 0.",
    0.15,
    evenly(0, 0.5, 0.05),
)

ModelPair = tuple[Form, LogisticParams]


def _fit(sample: Sample, kind: Form | LogisticParams) -> Callable[[Floats], Labels]:
    return kind.fit(sample).predict


def _sizes(sample: Sample, requested: int) -> tuple[int, ...]:
    """The usual sizes, as far as the data reach, and any other that a link asks for."""
    max_size = pool_size(sample)
    if max_size <= SIZES[0]:
        raise CannotFit("A learning curve needs more points than these. Add some under Models.")
    return tuple(sorted({min(size, max_size) for size in (*SIZES, requested)}))


def _curves(sample: Sample, sizes: tuple[int, ...], every: Floats, shown: int) -> Figure:
    """The errors, (models, samples, sizes), over the first few sizes. All of them set the axes."""
    along, runs = sizes[:shown], every[:, :, :shown]
    x = Axis("Training points N", sizes[0] / 1.1, sizes[-1] * 1.1, log=True)
    x = replace(x, ticks={size: count(size) for size in (10, 20, 50, 100, 200, 500, 2000)})
    worst = float(np.ma.masked_invalid(every).mean(axis=1).max())
    y = error_axis(min(math.ceil(10 * worst + 0.5) / 10, 1), "Test error")
    curves = [
        Runs("Generative", runs[0], GENERATIVE),
        Runs("Discriminative", runs[1], DISCRIMINATIVE, LOGISTIC_DASH),
    ]
    floor = best_possible_line(x, sample.best_error)
    ends = [dots(along[-1], np.nanmean(c.values[:, -1]), c.color, size=13) for c in curves]
    traces = [now_mark(along[-1], y), *learning_curves(along, curves), *floor, *ends]
    return Figure(x, y, traces, numbers={x.title: along, **mean_errors(curves)})


def _paired_errors(generative: Floats, discriminative: Floats, size: int) -> Figure:
    """A dot for each sample. Above the diagonal, the generative model erred less."""
    top = round_up(max(1.15 * generative.max(), 1.15 * discriminative.max(), 0.05))
    x = Axis("Generative error", 0, top, percent=True)
    traces = [
        line([0, top], [0, top], MUTED, width=1.5, name="Equal errors"),
        dots(generative, discriminative, ACCENT, size=8),
        text_labels(
            0.03 * top, 0.93 * top, ["Generative wins"], GENERATIVE, position="middle right"
        ),
        text_labels(
            0.97 * top, 0.09 * top, ["Discriminative wins"], DISCRIMINATIVE, position="middle left"
        ),
    ]
    title = f"A dot for each sample of {count(size)}"
    return Figure(x, replace(x, title="Discriminative error"), traces, title=title)


def _script(sample: Sample, pair: ModelPair, size: int) -> str:
    """The same samples as `repeats.resampled_split` draws."""
    rows, labels = ("X_test", "y_test") if sample.class_truth else ("X", "y")
    rest = f"order[{pool_size(sample)}:]"
    apart = len(sample.y_test) and not sample.class_truth
    test = "X_test, y_test" if apart else f"{rows}[{rest}], {labels}[{rest}]"
    distinct = (
        "first = np.sort(np.unique(groups, return_index=True)[1])\nX, y = X[first], y[first]\n"
    )
    return f"""{distinct if sample.copies and not apart else ""}errors = []
for repeat in range({REPEATS}):
    order = np.random.RandomState(repeat).permutation(len({labels}))
    train = {rows}[order[:{size}]], {labels}[order[:{size}]]
    X_new, y_new = {test}
    if len(set(train[1])) > 1:
        bayes = {pair[0].call("*train")}
        logistic = {pair[1].call("*train")}
        errors.append([np.mean(fit.predict(X_new) != y_new) for fit in (bayes, logistic)])
generative, discriminative = np.transpose(errors)"""


def _comparison(sample: Sample, pair: ModelPair, requested: int, data_script: str = "") -> Scene:
    sizes = _sizes(sample, requested)
    size = min(requested, sizes[-1])
    every = learning_errors(sample, _fit, pair, sizes, REPEATS, at_least=1)[:, 1]
    now = sizes.index(size)
    # A sample that holds one class has no fit.
    generative, discriminative = every[:, np.isfinite(every[:, :, now]).all(axis=0), now]
    if not len(generative):
        raise CannotFit(f"Samples of {size} points hold only one class here. Draw more points.")
    wins, losses = np.sum(generative < discriminative), np.sum(generative > discriminative)
    gap, kind = generative - discriminative, "fresh" if sample.class_truth else "shuffled"
    standard_error = gap.std(ddof=1) / math.sqrt(len(gap)) if len(gap) > 1 else math.nan
    return Scene(
        _curves(sample, sizes, every, now + 1),
        _paired_errors(generative, discriminative, size),
        [
            Stat(
                "generative_error",
                "Generative error",
                generative.mean(),
                percent,
                code="generative.mean()",
                color=GENERATIVE,
            ),
            Stat(
                "discriminative_error",
                "Discriminative error",
                discriminative.mean(),
                percent,
                code="discriminative.mean()",
                color=DISCRIMINATIVE,
            ),
            *best_possible(sample),
        ],
        rf"N = {size}\qquad \text{{generative}} - \text{{discriminative}}"
        rf" = {100 * gap.mean():+.1f}\%"
        + (
            ""
            if math.isnan(standard_error)
            else rf"\ \ (\text{{standard error }} {100 * standard_error:.1f}\%)"
        ),
        f"With {count(size)} points the generative model wins on {wins} of {len(gap)} samples, "
        f"and the discriminative on {losses}.",
        basis=f"Mean test errors of {len(gap)} {kind} samples. A band holds the middle half.",
        stops=sizes,
        details=lambda: [_detail_table(sizes, every)],
        script="from algorithms import fit_gaussian_bayes, fit_logistic\n\n"
        + data_script
        + _script(sample, pair, size),
    )


def _detail_table(sizes: tuple[int, ...], runs: Floats) -> DetailTable:
    generative, discriminative = np.ma.masked_invalid(runs).mean(axis=1).filled(np.nan)
    columns = {"N": sizes, "Generative": generative, "Discriminative": discriminative}
    return DetailTable("Mean test error", columns)


def learning(settings: Settings) -> Scene:
    data = settings[DIMENSION], settings[CORRELATION]
    pair = Form(settings[COVARIANCE], shared=True), discriminative_of(settings)
    return _comparison(weak_features(*data), pair, settings[SIZE], weak_features_script(*data))


def learning_on_source(settings: Settings) -> Scene:
    sample = SOURCE.sample(settings)
    require_two_classes(sample)
    if (weights := (len(sample.classes) - 1) * (sample.X.shape[1] + 1)) > MAX_WEIGHTS:
        raise CannotFit(
            f"Logistic regression has {weights:,} weights here, and these curves refit it too "
            f"often for more than {MAX_WEIGHTS}. Use fewer features."
        )
    pair = Form(settings[COVARIANCE], settings[SHARED]), discriminative_of(settings)
    return _comparison(sample, pair, settings[SIZE])
