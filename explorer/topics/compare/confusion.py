"""One classifier's held-out mistakes: where they lie, and which class was taken for which."""

import numpy as np

from algorithms.checks import CannotFit
from explorer.core.scene import Answer, DetailTable, Part, Scene
from explorer.core.settings import Settings
from explorer.core.topic import ASK
from explorer.data.sample import Sample
from explorer.figures.confusion import confusion_counts, confusion_figure
from explorer.figures.marks import rings
from explorer.figures.palette import ACCENT, class_color
from explorer.figures.plane import point_size, sample_figure, sample_points, truth
from explorer.figures.text import class_name
from explorer.topics.compare import scoring
from explorer.topics.compare.classifiers import fitted
from explorer.topics.compare.export import script
from explorer.topics.compare.setup import FOLDS, SOURCE, ClassifierSpec, chosen

SCORE_KINDS = {
    "bayes": "ln posterior",
    "naive-bayes": "ln posterior",
    "tree": "class share in the leaf",
    "svm": "y(x) against the rest",
    "adaboost": "vote against the rest",
    "knn": "share of the neighbours",
    "forest": "share of the trees",
}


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
    counts = confusion_counts(sample, actual, result.predicted)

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
    matrix, place = confusion_figure(sample, counts), settings[ASK]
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
