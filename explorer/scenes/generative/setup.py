"""The page's settings, its two rivals, and how each is drawn and exported."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from algorithms.bayes import BayesClassifier
from algorithms.gaussian_bayes import Gaussians, fit_gaussian_bayes
from algorithms.logistic import Logistic, fit_logistic
from algorithms.types import Floats
from explorer.data.far import IN_A_ROW
from explorer.data.sample import Sample
from explorer.figures.figure import Trace
from explorer.figures.marks import dots, line
from explorer.figures.palette import FIT, INK, MUTED, class_color, class_symbol
from explorer.figures.plane import Grid, borders, on_grid, point_size
from explorer.figures.text import percent
from explorer.scenes.measures import require_two_classes
from explorer.scenes.panel import Panel
from explorer.scenes.scene import Stat
from explorer.settings import Choice, Number, Settings, Switch, evenly

PANEL = Panel("classes", "overlap", 100, standardizes=True, own_sets={"row": IN_A_ROW})

COVARIANCE = Choice(
    "covariance",
    "Covariance",
    "The shapes that the generative model's Gaussians may take.",
    "diagonal",
    {"full": "Full", "diagonal": "Diagonal (naive)", "spherical": "Spherical"},
)
SHARED = Switch("shared", "Shared by the classes", "All classes get the same spread.", True)
PENALTY = Choice(
    "penalty",
    "Penalty",
    "Ridge keeps logistic regression's weights finite when a line parts the classes.",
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

GENERATIVE, DISCRIMINATIVE = INK, FIT
LOGISTIC_DASH = "dashdot"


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
            f"peer = LogisticRegression(C={cost}, tol=1e-10, max_iter=10_000).fit(X, y)"
        )


def discriminative_of(settings: Settings) -> Discriminative:
    return Discriminative(math.exp(settings[LNLAMBDA]) if LNLAMBDA.when(settings) else 0.0)


@lru_cache(maxsize=64)
def bayes_of(sample: Sample, kind: Generative) -> BayesClassifier[Gaussians]:
    require_two_classes(sample)
    return kind.fit(sample)


@lru_cache(maxsize=64)
def logistic_of(sample: Sample, kind: Discriminative) -> Logistic:
    require_two_classes(sample)
    return kind.fit(sample)


def class_scores(model: Logistic, X: Floats) -> Floats:
    """(N, K), whose softmax is the posterior."""
    decision = model.decision(X)
    return np.column_stack([-decision, decision]) / 2 if decision.ndim == 1 else decision


def grid_of(sample: Sample, *, straight: bool = True) -> Grid:
    """A lone straight boundary is traced exactly on any grid; bends need a fine one."""
    return sample.frame.grid(*((12, 9) if straight and len(sample.offered) == 2 else (80, 60)))


def logistic_line(sample: Sample, model: Logistic) -> Trace:
    grid = grid_of(sample)
    scores = on_grid(sample, lambda X: class_scores(model, X), grid)
    return line(*borders(grid, scores), DISCRIMINATIVE, dash=LOGISTIC_DASH, name="Logistic")


def far_dots(sample: Sample, extended: Sample) -> Trace:
    """The points that `extended` has and `sample` has not. They are not the visitor's to drag."""
    k, (x, y) = int(sample.y.max()), extended.points[len(sample.y) :].T
    return dots(x, y, class_color(k), size=point_size(sample), symbol=class_symbol(k))


def far_script(sample: Sample, extended: Sample) -> str:
    """The lines that add those points."""
    far = extended.X[len(sample.y) :]
    rows = "".join(f"    {row},\n" for row in far.tolist())
    return (
        f"far = np.array([\n{rows}]).reshape(-1, X.shape[1])\n"
        "X, y = np.vstack([X, far]), np.append(y, np.full(len(far), y.max()))\n"
    )


def tested(label: str, error: float, model: str, color: str, sample: Sample) -> Stat:
    code = f"np.mean({model}.predict(X_test) != y_test)" if len(sample.y_test) else ""
    return Stat(label, error, percent, code=code, color=color)


def best_possible(sample: Sample) -> list[Stat]:
    best = sample.best_error
    return [] if best is None else [Stat("Best possible", best, percent, color=MUTED)]


def trouble(logistic: Logistic, caveat: str = "") -> str:
    if caveat or logistic.converged:
        return caveat
    return (
        "A line parts some classes, so logistic regression's weights grow without end. "
        "A ridge penalty keeps them finite."
    )
