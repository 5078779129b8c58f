"""Support vector machines."""

from algorithms.svm import RBF, Polynomial, lift, line_through, margins_by_angle
from algorithms.svm.active_set import active_set
from algorithms.svm.fit import solving_svm
from algorithms.svm.smo import smo_moves
from explorer.core.topic import Topic, View
from explorer.topics.svm.bowl import LIFT, SHAPE, TURN, bowl
from explorer.topics.svm.dual import DROP, dual
from explorer.topics.svm.importance import FEATURES_VIEW
from explorer.topics.svm.margin import kernels, margin
from explorer.topics.svm.own_line import BEST, PX, PY, QX, QY, own_line
from explorer.topics.svm.setup import DEGREE, GAMMA, KERNEL, SOURCE, C
from explorer.topics.svm.smo import MOVES, START, smo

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
            code=[solving_svm],
        ),
        View(
            "kernels",
            "Kernels",
            "How does a kernel bend the boundary?",
            kernels,
            sliders=[GAMMA, DEGREE, C],
            controls=MODEL,
            code=[Polynomial, RBF, solving_svm],
        ),
        View(
            "dual",
            "Dual",
            "Which points carry the answer?",
            dual,
            sliders=[C],
            controls=[*MODEL, DROP],
            code=[solving_svm, active_set],
        ),
        View(
            "line",
            "Line",
            "Can your line beat the machine's?",
            own_line,
            sliders=[PX],
            controls=[BEST, PY, QX, QY],
            code=[line_through, margins_by_angle],
        ),
        View(
            "lift",
            "Lift",
            "How can a plane cut out a circle?",
            bowl,
            sliders=[LIFT],
            controls=[SHAPE, TURN],
            played=True,
            uses_source=False,
            code=[lift, solving_svm],
        ),
        View(
            "smo",
            "SMO",
            "Does it matter where we start?",
            smo,
            sliders=[MOVES],
            controls=[START, *MODEL],
            played=True,
            code=[smo_moves],
        ),
        FEATURES_VIEW,
    ],
    SOURCE,
)
