"""The confusion matrix, as a grid of shaded counts."""

from string import ascii_lowercase

import numpy as np

from algorithms.evaluation.metrics import confusion_matrix
from algorithms.types import Ints, Labels
from explorer.data.sample import Sample
from explorer.figures.figure import Axis, Figure
from explorer.figures.marks import boxes, text_labels
from explorer.figures.palette import ACCENT, FAINT, PAPER, TEST, pale
from explorer.wording import shorten_all

SHADES = (0, 0.1, 0.3, 0.7)  # the shares of a true class above which a cell's shade deepens
MAX_NAMED = 6  # columns; more have room for a letter only


def confusion_counts(sample: Sample, actual: Labels, predicted: Labels) -> Ints:
    """With a row and a column for each of the sample's classes, even one that does not occur."""
    seen = confusion_matrix(actual, predicted)
    counts = np.zeros((len(sample.classes),) * 2, dtype=np.intp)
    counts[np.ix_(seen.classes, seen.classes)] = seen.counts
    return counts


def confusion_figure(sample: Sample, counts: Ints) -> Figure:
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
        Axis("Predicted class", -0.5, K - 0.5, ticks={float(k): n for k, n in enumerate(names)}),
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
