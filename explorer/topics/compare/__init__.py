"""Every classifier on the same data and the same folds."""

from algorithms.evaluation.importance import gain_shares
from explorer.core.data_settings import N
from explorer.core.features import features_view
from explorer.core.importance import PageModel, by_feature
from explorer.core.measures import require_two_classes
from explorer.core.topic import Topic, View
from explorer.data.sample import Sample
from explorer.topics.compare.classifiers import fitted
from explorer.topics.compare.confusion import confusion
from explorer.topics.compare.export import fit_script
from explorer.topics.compare.maps import maps
from explorer.topics.compare.precision import CHART, MAIN_BALANCE
from explorer.topics.compare.ranking import ranking
from explorer.topics.compare.roc import MAX_FPR, POSITIVE, roc
from explorer.topics.compare.setup import FOLDS, MODEL, SOURCE, TUNING, ClassifierSpec, chosen
from explorer.topics.compare.textbook import cross_validation, thresholds

GAINS = "Share of the impurity decrease"


def _features_model(sample: Sample, spec: ClassifierSpec) -> PageModel:
    require_two_classes(sample)
    adapter, weights = fitted(sample, spec), None
    if spec.key == "tree":
        weights = by_feature(sample, GAINS, gain_shares(adapter.model))
    elif spec.key == "forest" and not sample.categorical:  # indicators are columns of their own
        weights = by_feature(sample, GAINS, adapter.model.gain_shares())
    return PageModel(adapter, fit_script(sample, spec), name=spec.name, weights=weights)


TOPIC = Topic(
    [
        View(
            "maps",
            "Regions",
            "Does one classifier win everywhere?",
            maps,
            sliders=[N, FOLDS],
            controls=TUNING,
            code=[cross_validation],
        ),
        View(
            "errors",
            "Errors",
            "Is the winner really better?",
            ranking,
            sliders=[FOLDS],
            controls=TUNING,
            code=[cross_validation],
        ),
        View(
            "confusion",
            "Confusion",
            "Which classes get mixed up?",
            confusion,
            sliders=[FOLDS],
            controls=[MODEL, *TUNING],
            code=[cross_validation],
        ),
        View(
            "roc",
            "ROC, precision",
            "What does each true positive cost?",
            roc,
            sliders=[MAIN_BALANCE, MAX_FPR],
            controls=[CHART, MODEL, POSITIVE, MAX_FPR, FOLDS, *TUNING],
            code=[thresholds],
        ),
        features_view(SOURCE, _features_model, chosen, (MODEL, *TUNING)),
    ],
    SOURCE,
)
