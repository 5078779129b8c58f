from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from sklearn.datasets import load_iris
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier

from algorithms.discriminative.logistic import fit_logistic
from algorithms.discriminative.one_vs_rest import fit_one_vs_rest

X, y = load_iris(return_X_y=True)


@pytest.mark.parametrize(("first_row", "fits"), [(0, 3), (50, 1)])
def test_one_against_the_rest_is_scikit_learns(first_row, fits):
    points, names = X[first_row:], np.array(["c", "a", "b"])[y[first_row:]]
    model = fit_one_vs_rest(partial(fit_logistic, l2=1), points, names)
    peer = OneVsRestClassifier(LogisticRegression(solver="newton-cg", tol=1e-9)).fit(points, names)
    assert_array_equal(model.predict(points), peer.predict(points))
    assert len(model.models) == fits
