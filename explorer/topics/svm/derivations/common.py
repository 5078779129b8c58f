"""The fit that the SVM's derivations use, and the symbols that they share."""

from algorithms.checks import CannotFit
from algorithms.svm import SVM, Linear
from explorer.core.derivation import NotApplicable
from explorer.core.settings import Settings
from explorer.data.sample import Sample
from explorer.topics.svm.setup import SOURCE, C, fitted, kernel_of

W, X_N = r"\mathbf{w}", r"\mathbf{x}_n"
NORM, HALF_SQUARE = rf"‖{W}‖", rf"\frac{{1}}{{2}}‖{W}‖^2"
TY = rf"t_n y({X_N})"


def optimum(settings: Settings) -> tuple[Sample, SVM]:
    sample = SOURCE.sample(settings)
    model = fitted(sample, kernel_of(settings), settings[C])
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
