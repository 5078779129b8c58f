"""One classifier's held-out mistakes: where they lie, and which class was taken for which."""

from string import ascii_lowercase

import numpy as np

from algorithms.checks import CannotFit
from algorithms.evaluation.metrics import confusion_matrix
from algorithms.types import Ints
from explorer.core.scene import Answer, DetailTable, Part, Scene
from explorer.core.settings import Settings
from explorer.core.topic import ASK
from explorer.data.sample import Sample
from explorer.figures.figure import Axis, Figure
from explorer.figures.marks import boxes, rings, text_labels
from explorer.figures.palette import ACCENT, FAINT, PAPER, TEST, class_color, pale
from explorer.figures.plane import point_size, sample_figure, sample_points, truth
from explorer.figures.text import class_name
from explorer.topics.compare import scoring
from explorer.topics.compare.classifiers import fitted
from explorer.topics.compare.export import script
from explorer.topics.compare.setup import FOLDS, SOURCE, ClassifierSpec, chosen
from explorer.wording import shorten_all

SHADES = (0, 0.1, 0.3, 0.7)  # the shares of a true class above which a cell's shade deepens
MAX_NAMED = 6  # columns; more have room for a letter only
SCORE_KINDS = {
    "bayes": "ln posterior",
    "naive-bayes": "ln posterior",
    "tree": "class share in the leaf",
    "svm": "y(x) against the rest",
    "adaboost": "vote against the rest",
    "knn": "share of the neighbours",
    "forest": "share of the trees",
}


def matrix_figure(sample: Sample, counts: Ints) -> Figure:
    K = len(counts)
    true, column = np.indices(counts.shape).reshape(2, -1)
    shares = (counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)).ravel()
    left, right, bottom, top = column - 0.5, column + 0.5, -true - 0.5, 0.5 - true
    shades = [
        boxes(left[own], right[own], bottom[own], top[own], pale(color, 0.11))
        for color, kind in ((TEST, true == column), (ACCENT, true != column))
        for shade in SHADES
        for own in [kind & (shares > shade)]
    ]
    texts = [str(count) if count or K <= 4 else "" for count in counts.ravel()]
    names, rows = shorten_all(sample.classes, 30 // K), shorten_all(sample.classes, 14)
    if K > MAX_NAMED:
        names = tuple(ascii_lowercase[:K])
        rows = tuple(f"{name} ({letter})" for name, letter in zip(rows, names, strict=True))
    return Figure(
        Axis(
            "Predicted class",
            -0.5,
            K - 0.5,
            ticks=dict(zip(map(float, range(K)), names, strict=True)),
        ),
        Axis("True class", 0.5 - K, 0.5, ticks={-float(k): name for k, name in enumerate(rows)}),
        [
            boxes(left, right, bottom, top, PAPER, edge=FAINT),
            *shades,
            text_labels(column, -true, texts, size=22 if K <= 4 else 13),
        ],
        numbers={
            "True": sample.classes,
            **{f"Predicted {name}": counts[:, k] for k, name in enumerate(sample.classes)},
        },
    )


def _answer(sample: Sample, spec: ClassifierSpec, place: tuple[float, float]) -> Answer:
    adapter, X = fitted(sample, spec), sample.inputs_at(place)
    scores, kind = adapter.padded_scores(X)[0], SCORE_KINDS.get(spec.key, "score before softmax")
    if spec.user:
        kind = adapter.model.methods.get(adapter.score_method, "1 if predicted")
    parts = [
        Part(class_name(sample, k), float(scores[k]), kind, class_color(int(k)))
        for k in adapter.classes
    ]
    return Answer(parts, f"{spec.name} says {class_name(sample, adapter.predict(X)[0])}.")


def confusion(settings: Settings) -> Scene:
    sample, spec, count = SOURCE.sample(settings), chosen(settings), settings[FOLDS]
    result = scoring.result_of(sample, spec, count, at_least=1)
    if result.failure:
        raise CannotFit(scoring.failures([result]))
    adapter, actual = fitted(sample, spec), sample.y[result.rows]
    seen = confusion_matrix(actual, result.predicted)
    counts = np.zeros((len(sample.classes),) * 2, dtype=np.intp)
    counts[np.ix_(seen.classes, seen.classes)] = seen.counts

    x, y = sample.points[result.rows[result.predicted != actual]].T
    traces = [
        *adapter.regions(),
        *truth(sample),
        rings(x, y, ACCENT, size=point_size(sample) + 8, name="Wrong when held out"),
        *sample_points(sample),
    ]
    mistakes = counts - np.diag(counts.diagonal())
    true, column = divmod(int(mistakes.argmax()), len(counts))
    caption = (
        f"The commonest mistake: {class_name(sample, true)} taken for "
        f"{class_name(sample, column)}, in {mistakes.max()} of its {counts[true].sum()} points."
        if mistakes.any()
        else "Every held-out point is right, so the confusion matrix is all on its diagonal."
    )
    matrix, place = matrix_figure(sample, counts), settings[ASK]
    return Scene(
        sample_figure(sample, traces),
        matrix,
        scoring.error_stats(sample, result, "CV error"),
        rf"{spec.tex}\text{{: error}} = \text{{off the diagonal}}/N"
        rf" = {mistakes.sum()}/{len(actual)} = {100 * result.error:.1f}\%",
        caption,
        warning=scoring.caveats([result]),
        basis=scoring.basis(sample, count),
        answer=None if place is None else _answer(sample, spec, place),
        details=lambda: [DetailTable("Confusion matrix", matrix.numbers or {})],
        predict=adapter.predict,
        script=script(sample, spec, count),
    )
