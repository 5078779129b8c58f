"""The fit that least squares and ridge are derived on, and the step that solves for it."""

from typing import NamedTuple

import numpy as np

from algorithms.regression.descent import with_ones
from algorithms.regression.partly_linear import with_powers
from algorithms.types import Floats
from explorer.core.derivation import Step
from explorer.core.equation import equal
from explorer.core.settings import Settings
from explorer.data.sample import Sample
from explorer.figures.figure import Trace
from explorer.figures.marks import line, segments
from explorer.figures.palette import ACCENT, TEST, pale
from explorer.figures.plane import curve_xs
from explorer.topics.regression.setup import DEGREE, SOURCE, Model, fitted
from explorer.wording import counted

W, T = r"\mathbf{w}", r"\mathbf{t}"
PHI_T = r"Φ^\mathsf{T}"
MAX_CONDITION = 1e9  # beyond this, solving as written loses the digits that are checked


class Fit(NamedTuple):
    sample: Sample
    model: Model
    Phi: Floats
    errors: Floats  # y − t

    @property
    def round_off(self) -> float:
        """The scale of Φw: large weights cancel, and leave their rounding errors."""
        return 1e-6 * float((np.abs(self.Phi) @ np.abs(self.model.weights)).max())

    def residual_marks(self) -> list[Trace]:
        (x, t), above = self.sample.points.T, self.errors > 0
        width = 5 if len(t) <= 60 else 1.5
        return [
            segments(x[own], t[own], x[own], (t + self.errors)[own], color, width=width, name=name)
            for own, color, name in ((above, ACCENT, "y > t"), (~above, TEST, "y < t"))
        ]

    def curve(self, color: str, name: str, *, width: float = 10, dash: str = "solid") -> Trace:
        x = curve_xs(self.sample)
        y = self.model.predict(self.sample.inputs_at(x))
        return line(x, y, color, width=width, dash=dash, name=name)


def ridge_fit(settings: Settings, l2: float) -> Fit:
    sample, degree = SOURCE.sample(settings), settings[DEGREE]
    model = fitted(sample, degree, (0.0, l2))
    Phi = with_ones(with_powers(sample.X, degree))
    return Fit(sample, model, Phi, model.predict(sample.X) - sample.y)


def solve_step(fit: Fit, matrix: Floats, written: str) -> Step:
    w, marks = fit.model.weights, [fit.curve(pale(ACCENT, 0.35), "These weights")]
    if np.linalg.cond(matrix) > MAX_CONDITION:
        return Step(
            "Solve",
            f"One would now multiply by the inverse of ${written}$. Here that matrix is singular, "
            "or so nearly that the inverse loses its digits. The page factorises $Φ$ instead, and "
            "of several best fits takes the one with the smallest weights.",
            [equal((W, w))],
            marks,
        )
    solved = np.linalg.solve(matrix, fit.Phi.T @ fit.sample.y)
    return Step(
        "Solve",
        f"With {counted(len(w), 'linear equation')} in as many weights, one solve gives the fit, "
        "with no search. The cost is a bowl, so its only flat point is its minimum.",
        [equal((W, w), (f"({written})^{{-1}} {PHI_T}{T}", solved))],
        marks,
    )
