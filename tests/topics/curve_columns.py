"""For each view, how its curve's CSV is held to the numbers of its page."""

import numpy as np
import pytest

from explorer.figures.text import tex
from tests.topics.support import curve

# For each view: numbers of its page, each with the start of the column that must hold it.
ERRORS = {"train_error": "Training error", "test_error": "Test error"}
RACE = {"generative_error": "Generative", "discriminative_error": "Discriminative"}
ON_CURVE = {
    "regression/fit": ERRORS,
    "regression/weights": {"max_weight": "Value"},
    "regression/size": ERRORS,
    "regression/penalty": ERRORS,
    "bayesian-fit/prior": ERRORS,
    "bayesian-fit/evidence": {"log_evidence": "ln evidence", "best_degree": "Degree"},
    "regularization/corners": {"w1": "w₁", "w2": "w₂", "constraint_size": "Constraint τ"},
    "regularization/validation": {"cv_error": "Cross-validated error", "best_ln_lambda": "ln λ"},
    "regularization/variance": {
        "bias_squared": "Bias²",
        "variance": "Variance",
        "noise": "Noise",
        "expected_error": "Expected error",
    },
    "descent/batch": {"cost": "Cost J", "initial_cost": "Cost J"},
    "descent/rate": {"cost": "J at step"},
    "descent/lms": {"cost": "Cost J"},
    "descent/likelihood": {"log_likelihood": "Log-likelihood"},
    "probability/joint": {"marginal": "late"},
    "probability/bayes": {"posterior": "Posterior", "evidence": "Evidence"},
    "bayes/posterior": ERRORS,
    "bayes/densities": {"posterior": "P(B | x)", "likelihood": "p(x | B)"},
    "bayes/threshold": {"threshold_error": "P(error)", "best_error": "Bayes error"},
    "bayes/limits": {"test_error": "Test error"},
    "naive-bayes/correlation": {
        "test_error": "Test error",
        "expected_error": "Predicted error",
    },
    "naive-bayes/dimension": {
        "full_error": "Full",
        "shared_error": "Shared",
        "naive_error": "Naive",
        "best_error": "Bayes error",
    },
    "generative/learning": RACE,
    "generative/rematch": RACE,
    "knn/vote": ERRORS,
    "knn/units": ERRORS,
    "knn/dimensions": {"test_error": "Test error", "distance_ratio": "Nearest"},
    "logistic/probability": {"cross_entropy": "Cross-entropy", "length": "Length"},
    "logistic/perceptron": {"train_error": "Training error", "updates": "Update"},
    "trees/gain": {"best_score": "Gini gain"},
    "trees/depth": ERRORS,
    "trees/prune": {"train_error": "Training error", "cv_error": "Cross-validated error"},
    "forest/bagging": {"oob_error": "Out-of-bag", "test_error": "Test", "tree_error": "One tree"},
    "forest/random": {"test_error": "Test error", "correlation": "Correlation"},
    "forest/tree": ERRORS,
    "svm/margin": ERRORS,
    "svm/kernels": ERRORS,
    "svm/smo": {"dual": "Dual", "optimum": "Optimum"},
    "adaboost/rounds": ERRORS,
    "adaboost/bound": {**ERRORS, "bound": "Bound"},
    "adaboost/margins": {**ERRORS, "min_margin": "Smallest margin"},
    "compare/maps": {"cv_error": "Cross-validated error"},
    "compare/errors": {"cv_error": "Error", "error_sd": "SD across folds"},
    "compare/roc": {
        "true_positive_rate": "True positive",
        "false_positive_rate": "False positive",
        "auc": "AUC",
    },
    "clustering/kmeans": {"cost": "Cost J"},
    "clustering/restarts": {"cost": "Cost J", "lowest_cost": "Lowest so far"},
    "clustering/em": {"log_likelihood": "Log-likelihood"},
    "clustering/k": {"cost": "Cost J"},
    "pca/line": {"variance": "Variance", "error": "Reconstruction error"},
    "pca/scree": {"kept_share": "Cumulative share"},
    "features": {"shuffled_error": "Test error, shuffled"},
}
# Where a curve is coarser than its slider, a stop that both have.
ON_A_STOP = {
    "regression/penalty": "lnlambda=-2",
    "bayesian-fit/prior": "spread=3",
    "bayes/posterior": "prior=0.3",
    "svm/kernels": "gamma=1",
}


def in_formula(picture, value):

    return tex(value) in picture.formula


def bar_texts(picture):
    return [float(text.replace("−", "-")) for text in picture.side.traces[-1]["text"]]


# The other views' numbers follow from their curves.
FROM_CURVE = {
    "regression/shrinkage": lambda s, t: np.sum(t["Value"][1:] == 0) == s["zero_weights"],
    "bayesian-fit/band": lambda s, t: np.allclose(t["Posterior mean"], s.side.traces[-1]["y"]),
    "bayesian-fit/curves": lambda s, t: in_formula(s, t["Posterior SD"][1]),
    "regularization/paths": lambda s, t: any(
        np.allclose(row, s.details()[0].columns["Weight"][1:])
        for row in t.filter(like="Weight of").values
    ),
    "probability/cause": lambda s, t: np.allclose(t["P(burn)"], bar_texts(s), atol=1e-3),
    "probability/words": lambda s, t: in_formula(s, t.iloc[0, 1]),
    "bayes/shapes": lambda s, t: np.allclose(t.iloc[:, 1].dropna(), curve(s.side, "Own Σ")[1]),
    "naive-bayes/factors": lambda s, t: all(
        np.trapezoid(rows.iloc[:, 2], rows["Value"].astype(float)) == pytest.approx(0.8, abs=0.3)
        for _, rows in t.groupby("Feature")
        if len(rows) > 30
    ),
    "naive-bayes/shares": lambda s, t: in_formula(s, t["Log-odds"].sum()),
    "generative/weights": lambda s, t: in_formula(s, t["Naive Bayes"][1]),
    "generative/indicators": lambda s, t: np.allclose(t.iloc[:, 1], (t["t·y(x)"] - 1) ** 2 / 2),
    "logistic/losses": lambda s, t: np.allclose(t["Squared loss"], (1 - t["t·y(x)"]) ** 2),
    "network/forms": lambda s, t: in_formula(s, t["Cross-entropy E"][80]),
    "network/units": lambda s, t: np.allclose(t.iloc[:, 1], bar_texts(s), rtol=0.01),
    "trees/chance": lambda s, t: in_formula(s, t["Gini gain"].max()),
    "trees/categories": lambda s, t: in_formula(s, t["Gain"].max()),
    "forest/boosting": lambda s, t: in_formula(s, np.sum(t["Residual before this round"] ** 2) / 2),
    "svm/dual": lambda s, t: in_formula(s, t["α"].sum()),
    "svm/line": lambda s, t: (
        t["Widest margin"].max() == pytest.approx(s["max_margin"], rel=0.1)
        if len(s.numbers) == 3
        else t["Widest margin"].max() < 0
    ),
    "adaboost/steps": lambda s, t: (
        t["Weight before"][t["The weak learner is"] == "wrong"].sum()
        == pytest.approx(s["weighted_error"])
    ),
    "pca/loadings": lambda s, t: np.allclose(t["Loading"], bar_texts(s), atol=0.005),
    "pca/classes": lambda s, t: t.filter(like="Fisher").values.sum() in (150, 342),
    "compare/confusion": lambda s, t: (
        1 - np.trace(counts := t.filter(like="Predicted").values) / counts.sum()
        == pytest.approx(s["cv_error"])
    ),
}
NO_CURVE = {"home/pages", "home/words", "generative/models", "trees/grow", "svm/lift"}
