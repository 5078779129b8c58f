"""Every classifier on the same data and the same folds."""

from algorithms.discriminative.one_vs_rest import fit_one_vs_rest
from algorithms.evaluation.metrics import confusion_matrix, roc_curve
from algorithms.evaluation.preparation import fit_preparation
from algorithms.evaluation.validation import stratified_folds
from explorer.core.source import N
from explorer.core.topic import Topic, View
from explorer.topics.compare.confusion import confusion
from explorer.topics.compare.importance import FEATURES_VIEW
from explorer.topics.compare.maps import maps
from explorer.topics.compare.ranking import ranking
from explorer.topics.compare.roc import ALARMS, POSITIVE, roc
from explorer.topics.compare.setup import FOLDS, MODEL, SOURCE, TUNING

CONTEST = (stratified_folds, fit_preparation, fit_one_vs_rest)

TOPIC = Topic(
    [
        View(
            "maps",
            "Maps",
            "Does one classifier win everywhere?",
            maps,
            sliders=[N, FOLDS],
            controls=TUNING,
            code=CONTEST,
        ),
        View(
            "errors",
            "Errors",
            "Is the winner really better?",
            ranking,
            sliders=[FOLDS],
            controls=TUNING,
            code=CONTEST,
        ),
        View(
            "confusion",
            "Confusion",
            "Which classes get mixed up?",
            confusion,
            sliders=[FOLDS],
            controls=[MODEL, *TUNING],
            code=[confusion_matrix, *CONTEST],
        ),
        View(
            "roc",
            "ROC",
            "What does each extra hit cost?",
            roc,
            sliders=[ALARMS],
            controls=[MODEL, POSITIVE, FOLDS, *TUNING],
            code=[roc_curve, *CONTEST],
        ),
        FEATURES_VIEW,
    ],
    SOURCE,
)
