"""The page's settings, and its two models."""

import math
from typing import NamedTuple

from algorithms.bayes.classifier import BayesClassifier
from algorithms.bayes.gaussian_bayes import Gaussians, fit_gaussian_bayes
from algorithms.discriminative.logistic import Logistic, fit_logistic
from explorer.core.incremental import sliced
from explorer.core.lazy_steps import logistic_in_chunks
from explorer.core.measures import require_two_classes
from explorer.core.settings import Choice, Number, Settings, Switch, evenly
from explorer.core.source import DataSource
from explorer.data.far import IN_A_ROW
from explorer.data.sample import Sample

SOURCE = DataSource("classes", "overlap", 100, standardizes=True, own_sets={"row": IN_A_ROW})

COVARIANCE = Choice(
    "covariance",
    "Covariance",
    "The shapes that the generative model's Gaussians may take.",
    "diagonal",
    {"full": "Full", "diagonal": "Diagonal (naive)", "spherical": "Spherical"},
)
SHARED = Switch("shared", "Shared covariance", "All classes have one covariance.", True)
PENALTY = Choice(
    "penalty",
    "Penalty",
    "Ridge keeps logistic regression's weights finite when a line separates the classes.",
    "none",
    {"none": "None", "ridge": "Ridge"},
)
LNLAMBDA = Number(
    "lnlambda",
    "ln λ",
    "The larger λ is, the more the penalty shrinks the weights.",
    0.0,
    evenly(-8, 8, 0.5),
    when=lambda settings: settings[PENALTY] == "ridge",
)


class Generative(NamedTuple):
    covariance: str
    shared: bool

    def fit(self, sample: Sample) -> BayesClassifier[Gaussians]:
        return fit_gaussian_bayes(
            sample.X, sample.y, covariance=self.covariance, shared=self.shared
        )

    def call(self, data: str = "X, y") -> str:
        return f'fit_gaussian_bayes({data}, covariance="{self.covariance}", shared={self.shared})'


class Discriminative(NamedTuple):
    l2: float

    def fit(self, sample: Sample) -> Logistic:
        return fit_logistic(sample.X, sample.y, l2=self.l2)

    def call(self, data: str = "X, y") -> str:
        return f"fit_logistic({data}, l2={self.l2!r})"

    def peer(self) -> str:
        """scikit-learn's version of the fit that the scripts call `model`."""
        cost = repr(1 / self.l2) if self.l2 else "np.inf"
        return (
            "from sklearn.linear_model import LogisticRegression\n\n"
            "most = 10**8 // (X.size + 10_000)\n"
            f"peer = LogisticRegression(C={cost}, tol=1e-10, max_iter=most).fit(X, y)"
        )


def discriminative_of(settings: Settings) -> Discriminative:
    return Discriminative(math.exp(settings[LNLAMBDA]) if LNLAMBDA.when(settings) else 0.0)


@sliced
def bayes_of(sample: Sample, kind: Generative) -> BayesClassifier[Gaussians]:
    require_two_classes(sample)
    return kind.fit(sample)


@sliced
def logistic_of(sample: Sample, kind: Discriminative) -> Logistic:
    require_two_classes(sample)
    return logistic_in_chunks(sample.X, sample.y, kind.l2, sample)
