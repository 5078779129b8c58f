import pytest

from algorithms import RBF, fit_svm, roc_curve
from tests.algorithms.every_fit import FITS, data_for, fitted


@pytest.mark.parametrize("fit", FITS)
def test_a_fitted_model_prints_as_a_line_or_two(fit):
    model = fitted(fit, data_for(fit, 200))
    text = repr(model)
    assert text.startswith(f"{type(model).__name__}(")
    assert "=" in text
    assert "\n" not in text
    assert len(text) <= 160


def test_small_values_are_printed_and_large_ones_are_given_by_their_shape():
    text = repr(fit_svm(**data_for(fit_svm), C=10, kernel=RBF(2.0)))
    assert text.startswith("SVM(classes=['no', 'yes'], C=10, kernel=RBF(gamma=2.0), bias=")
    assert "thresholds=<101 array>" in repr(roc_curve([0, 1] * 50, range(100)))
