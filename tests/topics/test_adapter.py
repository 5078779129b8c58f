"""Any classifier can be drawn, and the pages' folds are those of `cross_validate`."""

from types import SimpleNamespace

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import algorithms as a
from explorer.core.adapter import MIN_SCORE, Adapter
from explorer.core.incremental import time_budget
from explorer.core.validation import Folds
from tests.topics.support import inside, sample


def only_predict(X, y):
    return SimpleNamespace(predict=lambda X: (X[:, 0] ** 2 > X[:, 1]).astype(int))


def contrary(X, y):
    model = only_predict(X, y)
    model.decision_function = lambda X: np.tile(np.unique(y), (len(X), 1))
    return model


def boosted(X, y):
    return a.fit_one_vs_rest(lambda X, t: a.fit_adaboost(X, t, 9), X, y)


FITS = {
    "bayes": (a.fit_gaussian_bayes, "log_posterior"),
    "logistic": (lambda X, y: a.fit_logistic(X, y, l2=1), "decision"),
    "tree": (a.fit_tree, "posterior"),
    "adaboost": (boosted, "scores"),
    "SVC": (SVC().fit, "decision_function"),
    "kNN": (KNeighborsClassifier(4).fit, "predict_proba"),
    "pipeline": (make_pipeline(StandardScaler(), LogisticRegression()).fit, "decision_function"),
    "only predict": (only_predict, None),
    "scores that contradict predict": (contrary, "decision_function"),
}


@pytest.mark.parametrize("data", ["moons", "three"])
@pytest.mark.parametrize("name", FITS)
def test_the_regions_are_the_models_own_predictions(name, data):
    points, (fit, method) = sample("trees", f"data={data}"), FITS[name]
    model = fit(points.X, points.y)
    adapter = Adapter(model, points)
    X = points.frame.corner + points.frame.size * np.random.RandomState(0).rand(1000, 2)
    predicted = model.predict(X)
    assert adapter.score_method == method
    assert len(set(predicted)) > 1
    if fit is not contrary:
        assert np.mean(adapter.scores(X).argmax(axis=1) == predicted) > 0.99
    *regions, _ = adapter.regions()
    for k, region in enumerate(regions):
        wrong = np.mean(inside(region["x"], region["y"], X) != (predicted == k))
        assert wrong <= (0 if name in ("tree", "adaboost") else 0.005)


def test_a_class_that_the_fit_never_saw_has_the_lowest_score_and_an_empty_region():
    points = sample("trees", "data=three")
    points = points.keeping(points.y != 1)
    adapter = Adapter(LogisticRegression().fit(points.X, points.y), points)
    scores = adapter.padded_scores(points.X)
    assert (scores[:, 1] == MIN_SCORE).all()
    assert scores[:, 2] - scores[:, 0] == pytest.approx(adapter.model.decision_function(points.X))
    assert [len(region["x"]) > 0 for region in adapter.regions()[:-1]] == [True, False, True]


def tree_error(split):
    return np.mean(a.fit_tree(split.X, split.y).predict(split.X_test) != split.y_test)


def test_folds_give_the_errors_of_cross_validate_and_none_before_all_are_done():
    points = sample("trees", "n=50&seed=11")
    folds = Folds(points, 4)
    with time_budget(0):
        first = folds.map(tree_error, at_least=1)
    assert (len(first.values), first.mean, first.pooled) == (1, None, None)
    assert first.rows.tolist() == np.flatnonzero(folds.assignment == 0).tolist()
    results = folds.map(tree_error)
    public = a.cross_validate(a.fit_tree, points.X, points.y, folds.assignment)
    assert results.values == public.errors.tolist()
    assert results.mean == pytest.approx(public.mean)
    assert results.pooled == pytest.approx(np.mean(public.predictions != points.y))
    assert results.pooled != pytest.approx(results.mean)
