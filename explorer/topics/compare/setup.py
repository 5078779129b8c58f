"""The page's settings, and the classifiers that they describe: our nine, and any of a user's."""

from collections.abc import Callable
from typing import NamedTuple

from explorer.core.data_settings import STANDARDIZE
from explorer.core.many_features import starting_gamma
from explorer.core.settings import Choice, Encoded, Integer, Number, Settings, decades
from explorer.core.source import DataSource
from explorer.core.topic import VIEW
from explorer.core.user_model import UserModel
from explorer.figures.text import tex_name

SOURCE = DataSource("classes", "moons", 200, standardizes=True, coded=True, all_features=True)

NAMES = {
    "bayes": "Gaussian Bayes",
    "naive-bayes": "Naive Bayes",
    "logistic": "Logistic",
    "network": "Network",
    "tree": "Tree",
    "svm": "SVM",
    "adaboost": "AdaBoost",
    "knn": "k-NN",
    "forest": "Forest",
}
MODEL = Choice("model", "Classifier", "The one to look at closely.", "logistic", NAMES)
FOLDS = Integer(
    "folds",
    "Folds",
    "The points are divided into this many parts, and each is tested by a fit to the others.",
    5,
    range(2, 11),
)


def _refuse(_: str) -> dict[str, UserModel]:
    raise ValueError("a link cannot name code to run")


# Declared only on a page that has a user's models, with those as its default.
USER_MODELS: Encoded[dict[str, UserModel]] = Encoded(
    "models", "Your models", "By their values of `model`.", {}, _refuse, " ".join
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
    user: UserModel | None = None

    @property
    def name(self) -> str:
        return self.user.name if self.user else NAMES[self.key]

    @property
    def tex(self) -> str:
        return tex_name(self.name) if self.user else rf"\text{{{self.name}}}"

    @property
    def score_method(self) -> str:
        """The one that the adapter will use, for a script that is written before the fit."""
        if self.key in ("bayes", "naive-bayes"):
            return "log_posterior"
        if self.key in ("tree", "knn", "forest"):
            return "posterior"
        return "decision" if self.key == "logistic" else "scores"

    @property
    def takes_codes(self) -> bool:
        return self.key in ("naive-bayes", "tree")


def specs_of(settings: Settings) -> list[ClassifierSpec]:
    standardize, users = settings[STANDARDIZE], settings.values.get(USER_MODELS.name, {})
    return [
        *(ClassifierSpec(key, user=user) for key, user in users.items()),
        ClassifierSpec("bayes"),
        ClassifierSpec("naive-bayes"),
        ClassifierSpec("logistic", standardize=standardize),
        ClassifierSpec("network", settings[UNITS]),
        ClassifierSpec("tree", settings[DEPTH]),
        ClassifierSpec("svm", C=settings[C], gamma=settings[GAMMA], standardize=standardize),
        ClassifierSpec("adaboost", settings[ROUNDS]),
        ClassifierSpec("knn", standardize=standardize),
        ClassifierSpec("forest"),
    ]


def chosen(settings: Settings) -> ClassifierSpec:
    return next(spec for spec in specs_of(settings) if spec.key == settings[MODEL])
