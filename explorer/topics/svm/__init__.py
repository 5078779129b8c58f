"""Support vector machines."""

from algorithms.svm import Kernel, Linear
from explorer.core.adapter import Adapter
from explorer.core.features import features_view
from explorer.core.importance import PageModel, linear_weights
from explorer.core.topic import Topic, View
from explorer.data.sample import Sample
from explorer.topics.svm.derivations import THE_DUAL, THE_HINGE, THE_KERNEL, THE_MARGIN
from explorer.topics.svm.dual import DROP, dual
from explorer.topics.svm.feature_map import LIFT, SHAPE, TURN, feature_map
from explorer.topics.svm.margin import kernels, margin
from explorer.topics.svm.own_line import BEST, PX, PY, QX, QY, own_line
from explorer.topics.svm.setup import DEGREE, GAMMA, KERNEL, SOURCE, C, fitted, kernel_of, scripts
from explorer.topics.svm.smo import MOVES, START, smo
from explorer.topics.svm.textbook import dual_by_smo, kernel_trick, line_margin

MODEL = (KERNEL, C, GAMMA, DEGREE)


def _features_model(sample: Sample, params: tuple[Kernel, float]) -> PageModel:
    model = fitted(sample, *params)
    weights = linear_weights(sample, model.weights) if isinstance(model.kernel, Linear) else None
    return PageModel(Adapter(model, sample), scripts(model)[0], weights=weights)


TOPIC = Topic(
    [
        View(
            "margin",
            "Margin",
            "Which line has the widest margin?",
            margin,
            sliders=[C],
            controls=MODEL,
            code=[dual_by_smo],
            derivations=[THE_MARGIN, THE_HINGE],
        ),
        View(
            "kernels",
            "Kernels",
            "How does a kernel bend the boundary?",
            kernels,
            sliders=[GAMMA, DEGREE, C],
            controls=MODEL,
            code=[kernel_trick, dual_by_smo],
            derivations=[THE_KERNEL],
        ),
        View(
            "dual",
            "Dual",
            "Which points are support vectors?",
            dual,
            sliders=[C],
            controls=[*MODEL, DROP],
            code=[dual_by_smo],
            derivations=[THE_DUAL],
        ),
        View(
            "line",
            "Line",
            "Can your line beat the SVM's?",
            own_line,
            sliders=[PX],
            controls=[BEST, PY, QX, QY],
            code=[line_margin],
        ),
        View(
            "lift",
            "Feature map",
            "How can a plane cut out a circle?",
            feature_map,
            sliders=[LIFT],
            controls=[SHAPE, TURN],
            played=True,
            uses_source=False,
            code=[kernel_trick, dual_by_smo],
        ),
        View(
            "smo",
            "SMO",
            "Does it matter where we start?",
            smo,
            sliders=[MOVES],
            controls=[START, *MODEL],
            played=True,
            code=[dual_by_smo],
        ),
        features_view(
            SOURCE, _features_model, lambda settings: (kernel_of(settings), settings[C]), MODEL
        ),
    ],
    SOURCE,
)
