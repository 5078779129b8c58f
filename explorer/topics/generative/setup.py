"""The page's settings, and its discriminative model. The generative one is the Bayes page's."""

import math
from dataclasses import replace
from typing import NamedTuple

from algorithms.discriminative.logistic import Logistic, fit_logistic
from explorer.core.incremental import sliced
from explorer.core.lazy_steps import logistic_in_chunks
from explorer.core.measures import require_two_classes
from explorer.core.settings import Choice, Number, Settings, Switch, evenly
from explorer.core.source import DataSource
from explorer.data.far import IN_A_ROW
from explorer.data.sample import Sample
from explorer.topics.bayes import setup as bayes

SOURCE = DataSource("classes", "overlap", 100, standardizes=True, own_sets={"row": IN_A_ROW})

COVARIANCE = replace(
    bayes.COVARIANCE,
    help="The shapes that the generative model's Gaussians may take.",
    default="diagonal",
)
SHARED = Switch(bayes.SHARED.name, bayes.SHARED.label, bayes.SHARED.help, True)
PENALTY = Choice(
    "penalty",
    "Penalty",
    "Ridge keeps logistic regression's weights finite when a line separates the classes.",
    "none",
    {"none": "None", "ridge": "Ridge"},
)
LN_LAMBDA = Number(
    "lnlambda",
    "ln λ",
    "The larger λ is, the more the penalty shrinks the weights.",
    0.0,
    evenly(-8, 8, 0.5),
    when=lambda settings: settings[PENALTY] == "ridge",
)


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
    return Discriminative(math.exp(settings[LN_LAMBDA]) if LN_LAMBDA.when(settings) else 0.0)


@sliced
def logistic_of(sample: Sample, kind: Discriminative) -> Logistic:
    require_two_classes(sample)
    return logistic_in_chunks(sample.X, sample.y, kind.l2, sample)
