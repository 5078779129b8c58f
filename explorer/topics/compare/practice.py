"""Judging a classifier by hand: the rates of a confusion matrix, and an ROC curve."""

from random import Random

import numpy as np

from algorithms.bayes.probability import JointTable
from algorithms.evaluation.metrics import roc_curve
from explorer.figures.figure import Axis
from explorer.figures.marks import dots, line
from explorer.figures.palette import ACCENT, MUTED
from explorer.practice.links import page_link
from explorer.practice.plots import squared_paper
from explorer.practice.problem import Blank, Kind, Problem, Step, require
from explorer.practice.text import cleaned, num, ratio, total


def rates(random: Random) -> Problem:
    tp, fn, fp, tn = (random.randint(*ends) for ends in ((12, 45), (2, 12), (3, 30), (40, 120)))
    N = tp + fn + fp + tn
    require(N % 10 == 0 and tp + fn < N / 2)
    table = JointTable(np.array([[tn, fp], [fn, tp]]) / N)  # rows are true, columns predicted
    (fpr, tpr), precision = table.given_row[:, 1], table.turned.given_row[1, 1]
    accuracy, f1 = np.trace(table.joint), 2 * precision * tpr / (precision + tpr)
    of_all = "Divide by that class's own cases, not by all."
    steps = [
        Step(
            "Find the accuracy.",
            [
                Blank(
                    "accuracy", "Accuracy", accuracy, "", {"That is the error rate.": 1 - accuracy}
                )
            ],
            "It is the share of all cases that are classified rightly.",
            [f"$({tp} + {tn})/{N} = {num(accuracy)}$"],
        ),
        Step(
            "Find the true positive rate (recall) and the false positive rate.",
            [
                Blank(
                    "tpr",
                    "TPR",
                    tpr,
                    "",
                    {
                        "That is the precision. Divide by the truly positive.": precision,
                        of_all: tp / N,
                    },
                ),
                Blank(
                    "fpr",
                    "FPR",
                    fpr,
                    "",
                    {
                        "Divide by the truly negative, not the predicted positive.": 1 - precision,
                        "That is the specificity. Subtract it from 1.": 1 - fpr,
                        of_all: fp / N,
                    },
                ),
            ],
            "Each is the share of one true class that is predicted positive.",
            [f"TPR: ${tp}/({tp} + {fn}) = {num(tpr)}$", f"FPR: ${fp}/({fp} + {tn}) = {num(fpr)}$"],
        ),
        Step(
            "Find the precision.",
            [
                Blank(
                    "precision",
                    "Precision",
                    precision,
                    "",
                    {"That is the recall. Divide by the predicted positive.": tpr},
                )
            ],
            "It is the share of the predicted positives that are truly positive.",
            [f"${tp}/({tp} + {fp}) = {num(precision)}$"],
        ),
        Step(
            "Find the $F_1$ score.",
            [
                Blank(
                    "f1",
                    "$F_1$",
                    f1,
                    "2 * precision * tpr / (precision + tpr)",
                    {"Multiply by 2.": "precision * tpr / (precision + tpr)"},
                )
            ],
            "It is the harmonic mean of precision $P$ and recall $R$: $2PR/(P + R)$.",
            [f"$2 × {num(precision)} × {num(tpr)}/({total([precision, tpr])}) = {num(f1)}$"],
        ),
    ]
    shares = {"prior": table.row_marginal[1], "sensitivity": tpr, "specificity": 1 - fpr}
    return Problem(
        f"A classifier was tested on {N} cases. This is its confusion matrix.",
        {
            "": ["Predicted positive", "Predicted negative"],
            "Truly positive": [tp, fn],
            "Truly negative": [fp, tn],
        },
        steps,
        page_link("probability", view="bayes", **{k: cleaned(v) for k, v in shares.items()}),
        live_note="The same rates, in 10,000 cases. The likelihood is the recall, and the"
        " posterior is the precision.",
    )


def _rate_axis(title: str, cases: int) -> Axis:
    return Axis(title, -0.05, 1.05, ticks={k / cases: ratio(k / cases) for k in range(cases + 1)})


def roc(random: Random) -> Problem:
    P, N = random.choice(((3, 4), (4, 3), (3, 5), (5, 3)))
    y = np.array(random.sample([1] * P + [0] * N, P + N))
    scores = np.array(sorted(random.sample(range(5, 100, 5), P + N), reverse=True)) / 100
    curve, above = roc_curve(y, scores), random.randint(2, P + N - 2)
    require(0.55 < curve.area < 0.95)
    theta = cleaned(scores[above - 1] - 0.02)
    fpr, tpr = curve.false_positive_rate[above], curve.true_positive_rate[above]
    require(0 < fpr < 1 and tpr)
    found, beaten = int(y[:above].sum()), (N - np.cumsum(y == 0))[y == 1]
    pairs = int(beaten.sum())
    of_predicted = "Divide by the size of the true class, not by the number predicted positive."
    steps = [
        Step(
            f"A case is predicted positive if its score is above {theta}. Count the true positives"
            " and the false positives.",
            [Blank("tp", "TP", found, exact=True), Blank("fp", "FP", above - found, exact=True)],
            "Among the cases above the threshold, count each class.",
            [f"{above} cases lie above it: {found} positive and {above - found} negative."],
        ),
        Step(
            "Find that threshold's point on the ROC curve.",
            [
                Blank("fpr", "FPR", fpr, f"fp / {N}", {of_predicted: f"fp / {above}"}),
                Blank("tpr", "TPR", tpr, f"tp / {P}", {of_predicted: f"tp / {above}"}),
            ],
            "The false positive rate is a share of all the negatives, and the true positive rate"
            " a share of all the positives.",
            [f"FPR: ${above - found}/{N} = {num(fpr)}$", f"TPR: ${found}/{P} = {num(tpr)}$"],
        ),
        Step(
            "Count the pairs of a positive and a negative in which the positive scores higher.",
            [
                Blank(
                    "pairs",
                    "Pairs",
                    pairs,
                    "",
                    {"Those are the pairs in the wrong order.": P * N - pairs},
                    exact=True,
                )
            ],
            "For each positive case, count the negative cases with a lower score.",
            [f"${total(beaten)} = {pairs}$"],
        ),
        Step(
            "Find the area under the ROC curve.",
            [Blank("auc", "AUC", curve.area, f"pairs / {P * N}")],
            "It is the share of all such pairs that are in the right order. Or draw the curve:"
            " from the highest score on, a positive steps up and a negative steps right.",
            [f"${pairs}/({P} × {N}) = {num(curve.area)}$"],
        ),
    ]
    chance = line([0, 1], [0, 1], MUTED, width=1.5, dash="dot", name="Chance")
    axes = _rate_axis("False positive rate", N), _rate_axis("True positive rate", P)
    return Problem(
        "A classifier gives each test case a score, which is meant to be higher for the positive"
        " class (+) than for the negative (−).",
        {"Class": ["+" if k else "−" for k in y], "Score": scores.tolist()},
        steps,
        page_link("compare", view="roc"),
        squared_paper(*axes, [chance], one_scale=True),
        [
            line(curve.false_positive_rate, curve.true_positive_rate, ACCENT, name="ROC curve"),
            dots(fpr, tpr, size=13, name=f"Threshold {theta}"),
        ],
        "These curves are of other data, with more cases. The slider moves the threshold.",
    )


KINDS = [
    Kind("compare-rates", "The rates of a confusion matrix", rates),
    Kind("compare-roc", "An ROC curve and its area", roc),
]
