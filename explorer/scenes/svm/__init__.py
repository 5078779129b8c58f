"""Support vector machines."""

from algorithms.svm import RBF, Polynomial, lift, line_through, margins_by_angle
from algorithms.svm.active_set import active_set
from algorithms.svm.fit import solving_svm
from algorithms.svm.smo import smo_moves
from explorer.scenes.svm.bowl import LIFT, SHAPE, TURN, bowl
from explorer.scenes.svm.dual import DROP, dual
from explorer.scenes.svm.importance import FEATURES_VIEW
from explorer.scenes.svm.margin import kernels, margin
from explorer.scenes.svm.own_line import BEST, PX, PY, QX, QY, own_line
from explorer.scenes.svm.setup import DEGREE, GAMMA, KERNEL, PANEL, C
from explorer.scenes.svm.smo import MOVES, START, smo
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
            uses_panel=False,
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
    PANEL,
)
