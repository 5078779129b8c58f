"""The page's settings, and the seven classifiers that they describe."""

from collections.abc import Callable
from typing import NamedTuple

from explorer.core.data_settings import STANDARDIZE
from explorer.core.many_features import starting_gamma
from explorer.core.settings import Choice, Integer, Number, Settings, decades
from explorer.core.source import DataSource
from explorer.core.topic import VIEW

SOURCE = DataSource("classes", "moons", 200, standardizes=True, coded=True, all_features=True)

NAMES = {
    "bayes": "Gaussian Bayes",
    "naive-bayes": "Naive Bayes",
    "logistic": "Logistic",
    "network": "Network",
    "tree": "Tree",
    "svm": "SVM",
    "adaboost": "AdaBoost",
}
MODEL = Choice("model", "Classifier", "The one to look at closely.", "logistic", NAMES)
FOLDS = Integer(
    "folds",
    "Folds",
    "The points are divided into this many parts, and each is tested by a fit to the others.",
    5,
    range(2, 11),
)


def _tunes(model: str) -> Callable[[Settings], bool]:
    return lambda settings: settings[VIEW] in ("maps", "errors") or settings[MODEL] == model


UNITS = Integer(
    "units",
    "Network: hidden units",
    "More units allow a more winding boundary.",
    6,
    range(1, 17),
    when=_tunes("network"),
)
DEPTH = Integer(
    "depth",
    "Tree: depth",
    "The most splits on the way from the root to a leaf.",
    5,
    range(1, 13),
    when=_tunes("tree"),
)
C = Number(
    "C", "SVM: C", "The penalty on each unit of slack.", 1.0, decades(-2, 3), when=_tunes("svm")
)
GAMMA = Number(
    "gamma",
    "SVM: γ",
    "The larger γ is, the narrower the RBF kernel. It starts at 2 over the number of columns.",
    lambda settings: starting_gamma(SOURCE, settings),
    decades(-2, 2),
    when=_tunes("svm"),
)
ROUNDS = Integer(
    "rounds",
    "AdaBoost: rounds",
    "How many weak learners (stumps) vote.",
    50,
    (1, 2, 3, 5, 10, 20, 30, 50, 100, 200),
    when=_tunes("adaboost"),
)
TUNING = (UNITS, DEPTH, C, GAMMA, ROUNDS)


class ClassifierSpec(NamedTuple):
    """It holds only the settings that it uses, so that tuning one refits no other."""

    key: str
    size: int = 0  # units, depth or rounds
    C: float = 0
    gamma: float = 0
    standardize: bool = False

    @property
    def name(self) -> str:
        return NAMES[self.key]

    @property
    def score_method(self) -> str:
        """The one that the adapter will use, for a script that is written before the fit."""
        if self.key in ("bayes", "naive-bayes"):
            return "log_posterior"
        return {"logistic": "decision", "tree": "posterior"}.get(self.key, "scores")

    @property
    def takes_codes(self) -> bool:
        return self.key in ("naive-bayes", "tree")


def specs_of(settings: Settings) -> list[ClassifierSpec]:
    standardize = settings[STANDARDIZE]
    return [
        ClassifierSpec("bayes"),
        ClassifierSpec("naive-bayes"),
        ClassifierSpec("logistic", standardize=standardize),
        ClassifierSpec("network", settings[UNITS]),
        ClassifierSpec("tree", settings[DEPTH]),
        ClassifierSpec("svm", C=settings[C], gamma=settings[GAMMA], standardize=standardize),
        ClassifierSpec("adaboost", settings[ROUNDS]),
    ]


def chosen(settings: Settings) -> ClassifierSpec:
    return next(spec for spec in specs_of(settings) if spec.key == settings[MODEL])
