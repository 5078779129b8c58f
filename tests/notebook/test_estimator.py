import pickle

import numpy as np
import pytest
from sklearn.base import clone, is_classifier, is_regressor
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, KFold, cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from algorithms import RBF, fit_logistic, fit_pca, fit_svm
from explorer import estimator, load
from tests.algorithms.every_fit import FITS, data_for, fitted, required


@pytest.mark.parametrize("fit", FITS)
def test_every_fit_gives_scikit_learn_its_own_answers(fit):
    data, wrapped = data_for(fit), clone(estimator(fit, **required(fit)))
    X, y = data.get("X", data.get("x")), data.get("y", data.get("t"))
    assert (is_classifier(wrapped), is_regressor(wrapped)) == ("y" in data, "t" in data)
    method = "predict" if hasattr(fitted(fit, data), "predict") else "transform"
    train, test = np.arange(30, 60), np.arange(30)
    own = getattr(fitted(fit, {name: part[train] for name, part in data.items()}), method)(X[test])
    if method == "predict":
        assert np.array_equal(cross_val_predict(wrapped, X, y, cv=KFold(2))[test], own)
    else:
        assert np.array_equal(make_pipeline(wrapped).fit(X[train]).transform(X[test]), own)


def test_a_grid_search_over_a_pipeline_agrees_with_scikit_learns_svm():
    X, y = load("moons", n=90)
    Cs, gammas = [0.1, 10], [0.1, 2]
    pipeline = make_pipeline(StandardScaler(), estimator(fit_svm, kernel=RBF(1)))
    ours = GridSearchCV(pipeline, {"estimator__C": Cs, "estimator__kernel__gamma": gammas}, cv=3)
    peer = GridSearchCV(
        make_pipeline(StandardScaler(), SVC(tol=1e-8)), {"svc__C": Cs, "svc__gamma": gammas}, cv=3
    )
    scores = [search.fit(X, y).cv_results_["mean_test_score"] for search in (ours, peer)]
    assert scores[0] == pytest.approx(scores[1])
    again = pickle.loads(pickle.dumps(ours.best_estimator_))
    assert again.decision_function(X) == pytest.approx(peer.decision_function(X), abs=1e-3)


@pytest.mark.parametrize("scoring", ["roc_auc", "neg_log_loss"])
def test_scores_and_probabilities_reach_scikit_learns_metrics(scoring):
    X, y = load("moons", n=90)
    ours = make_pipeline(estimator(fit_pca), estimator(fit_logistic, l2=1))
    peer = cross_val_score(LogisticRegression(tol=1e-10), X, y, scoring=scoring)
    assert cross_val_score(ours, X, y, scoring=scoring) == pytest.approx(peer, abs=1e-5)


def test_a_two_class_fit_takes_three_and_a_wrong_setting_is_named():
    assert cross_val_score(estimator(fit_svm), *load("iris", features="all")).mean() > 0.85
    with pytest.raises(ValueError, match=r"no setting 'c'\. It has: C, kernel"):
        estimator(fit_svm, c=1)
