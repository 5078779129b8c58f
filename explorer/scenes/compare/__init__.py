"""Every classifier on the same data and the same folds."""

from algorithms.metrics import confusion_matrix, roc_curve
from algorithms.one_vs_rest import fit_one_vs_rest
from algorithms.preparation import fit_preparation
from algorithms.validation import stratified_folds
from explorer.scenes.compare.confusion import confusion
from explorer.scenes.compare.importance import FEATURES_VIEW
from explorer.scenes.compare.maps import maps
from explorer.scenes.compare.ranking import ranking
from explorer.scenes.compare.roc import ALARMS, POSITIVE, roc
from explorer.scenes.compare.setup import FOLDS, MODEL, PANEL, TUNING
from explorer.scenes.panel import N
from explorer.scenes.topic import Topic, View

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
    PANEL,
)
