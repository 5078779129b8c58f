"""The fit that the SVM's derivations use, and the symbols and marks that they share."""

from algorithms.checks import CannotFit
from algorithms.svm import SVM, Linear
from algorithms.types import Bools, Floats
from explorer.core.derivation import NotApplicable
from explorer.core.settings import Settings
from explorer.data.sample import Sample
from explorer.figures.figure import Trace
from explorer.figures.highlights import highlighted
from explorer.figures.text import number
from explorer.topics.svm.setup import fit_of, kernel_of

W, X_N = r"\mathbf{w}", r"\mathbf{x}_n"
NORM, HALF_SQUARE = rf"‖{W}‖", rf"\frac{{1}}{{2}}‖{W}‖^2"
TY = rf"t_n y({X_N})"


def optimum(settings: Settings) -> tuple[Sample, SVM]:
    sample, model = fit_of(settings)
    if not model.converged:
        raise CannotFit("These steps hold at the optimum, which the solver has not reached.")
    return sample, model


def linear_optimum(settings: Settings) -> tuple[Sample, SVM]:
    if not isinstance(kernel_of(settings), Linear):
        raise NotApplicable(
            "These steps write out the weights w, so they need a straight boundary.",
            "Use the linear kernel",
            kernel="linear",
        )
    sample, model = optimum(settings)
    if model.squared_norm < 1e-12:
        raise CannotFit("Here w is 0: no line does better than none, so there is no margin.")
    return sample, model


def point(n: int) -> str:
    return rf"\mathbf{{x}}_{{{n + 1}}}"


def labelled(sample: Sample, chosen: Bools, symbol: str, values: Floats) -> list[Trace]:
    """Rings round the chosen points, each with its value, as in "α = 0.5"."""
    texts = [f"{symbol} = {number(value)}" for value in values[chosen]]
    return highlighted(sample.points[chosen], texts)
