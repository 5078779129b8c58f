"""Support vector machines."""

from algorithms.svm.fit import fit_svm
from algorithms.svm.geometry import Line, lift, line_through, margins_by_angle, project
from algorithms.svm.kernels import RBF, Kernel, Linear, Polynomial
from algorithms.svm.model import SVM
from algorithms.svm.steps import Step, smo_steps

__all__ = [
    "RBF",
    "SVM",
    "Kernel",
    "Line",
    "Linear",
    "Polynomial",
    "Step",
    "fit_svm",
    "lift",
    "line_through",
    "margins_by_angle",
    "project",
    "smo_steps",
]
