"""Support vector machines."""

from algorithms.svm.fit import fit_svm
from algorithms.svm.kernels import RBF, Kernel, Linear, Polynomial
from algorithms.svm.model import SVM

__all__ = ["RBF", "SVM", "Kernel", "Linear", "Polynomial", "fit_svm"]
