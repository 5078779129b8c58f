"""Awkward points that a student might draw, and why a view may refuse them."""

import numpy as np

from explorer.topics import topic_of
from tests.topics.support import source_of

LINE = [(k / 8, k / 8, k % 2) for k in range(8)]
HARD_DRAWINGS = {
    "one point at a time": [
        (0.1, 0.2, 0),
        (0.3, 1, 0),
        (0.9, -1, 1),
        (0.5, 0, 1),
        (0.2, 1, 1),
        (1, 1, 0),
    ],
    "one point under both labels": [(0.5, 0.5, 0), (0.5, 0.5, 1)] * 3,
    "all on a line": LINE,
    "a constant column": [(0.5, y, k) for _, y, k in LINE],
    "one floating-point step apart": [(0.5, 0.5, 0), (np.nextafter(0.5, 1), 0.5, 1)] * 3,
    "far from zero": [(2000 + x, 1e6 * (1 + y * y), k) for x, y, k in LINE],
}


def regression_reasons(page, view, drawing, N):
    one_x = np.ptp([x for x, _, _ in HARD_DRAWINGS[drawing]]) < 1e-12
    if page == "regularization":
        return {
            "A weight needs two points": N < 2,
            "5 folds need at least 5 points": view == "validation" and N < 5,
            "No column varies with the target": view != "features" and one_x,
            # A drawing varies only the first.
            "only for two independent columns": view == "corners",
        }
    return {
        "too few points to fit": {"band": 0, "curves": 0, "likelihood": 3}.get(view, 1) > N,
        "Every point has the same x": view == "likelihood" and one_x,
        "The fit is exact": view == "likelihood" and drawing == "all on a line",
    }


def classifier_reasons(page, view, drawing, N):
    one_point = drawing == "one point under both labels"
    tied = N % 2 == 0 or (view == "features" and N == 5)  # each of five folds has four points
    return {
        "There are no points yet": N == 0,
        "Every point is of one class": len({k for _, _, k in HARD_DRAWINGS[drawing][:N]}) == 1,
        "A learning curve needs more points": view == "rematch",
        "No split can separate these points": view in ("gain", "chance") and one_point,
        "No weak learner is better than chance": page == "adaboost" and one_point and tied,
        "compared on held-out rows": view == "random" and N < 5,
        "5 folds need 5 points": page == "compare" and view != "features" and N < 5,
    }


def unlabelled_reasons(page, drawing, N):
    distinct = len({point[:2] for point in HARD_DRAWINGS[drawing][:N]})
    return {
        "too few points to fit": N == 0,
        "3 clusters need 3 different points": page == "clustering" and distinct < 3,
        "all in one place": page == "pca" and distinct < 2,
    }


def refusal(page, view, drawing, points):
    """Part of the first reason that applies to these points, or "" if the view must fit them."""
    rules = classifier_reasons if source_of(page, view).classify else regression_reasons
    reasons = rules(page, view, drawing, len(points))
    if topic_of(page).source.kind == "unlabelled":
        reasons = unlabelled_reasons(page, drawing, len(points))
    reasons["Importance is measured on held-out rows"] = view == "features" and len(points) < 5
    return next((reason for reason, applies in reasons.items() if applies), "")
