"""Support vector machines."""

from algorithms.svm import RBF, Polynomial, fit_svm
from explorer.scenes.svm.margin import kernels, margin
from explorer.scenes.svm.setup import DEGREE, GAMMA, KERNEL, PANEL, C
from explorer.scenes.topic import Topic, View

MODEL = (KERNEL, C, GAMMA, DEGREE)

TOPIC = Topic(
    [
        View(
            "margin",
            "Margin",
            "Which line leaves the widest street?",
            margin,
            sliders=[C],
            controls=MODEL,
            code=[fit_svm],
        ),
        View(
            "kernels",
            "Kernels",
            "What if no line will do?",
            kernels,
            sliders=[GAMMA, DEGREE, C],
            controls=MODEL,
            code=[Polynomial, RBF, fit_svm],
        ),
    ],
    PANEL,
)
