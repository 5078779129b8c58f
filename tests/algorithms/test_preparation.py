import numpy as np
import pytest

from algorithms.evaluation.preparation import fit_preparation

X = np.array([[0.0, 10, 5], [1, 20, 5], [2, 60, 5]])


def test_a_category_becomes_an_indicator_for_each_value_but_its_first():
    prepared = fit_preparation(X, {0: 3}, standardize=False)(X)
    assert prepared.tolist() == [[10, 5, 0, 0], [20, 5, 1, 0], [60, 5, 0, 1]]


def test_new_rows_get_the_training_rows_scale_and_a_constant_column_is_only_centred():
    prepare = fit_preparation(X[:2], {}, standardize=True)
    assert prepare(X) == pytest.approx(np.array([[-1, -1, 0], [1, 1, 0], [3, 9, 0]]))
