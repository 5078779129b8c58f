"""The page's settings. Its generative model is the Bayes page's."""

import math
from dataclasses import replace

from explorer.core.logistic import LogisticParams
from explorer.core.settings import Choice, Number, Settings, Switch, evenly
from explorer.core.source import DataSource
from explorer.data.far import IN_A_ROW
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


def discriminative_of(settings: Settings) -> LogisticParams:
    return LogisticParams(math.exp(settings[LN_LAMBDA]) if LN_LAMBDA.when(settings) else 0.0)
