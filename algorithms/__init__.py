"""The mathematics of ML Explorer, in NumPy. These names are the public ones."""

from algorithms.bayes.gaussian_bayes import fit_gaussian_bayes
from algorithms.bayes.naive_bayes import fit_naive_bayes
from algorithms.boosting.adaboost import boost, fit_adaboost
from algorithms.boosting.gradient import fit_gradient_boosting, gradient_boosting_steps
from algorithms.clustering.agreement import adjusted_rand_index
from algorithms.clustering.kmeans import fit_kmeans, kmeans_steps
from algorithms.clustering.mixture import em_steps, fit_mixture
from algorithms.discriminative.logistic import fit_logistic
from algorithms.discriminative.network import fit_network
from algorithms.discriminative.one_vs_rest import fit_one_vs_rest
from algorithms.discriminative.perceptron import perceptron
from algorithms.evaluation.importance import shuffled_error
from algorithms.evaluation.metrics import confusion_matrix, precision_recall_curve, roc_curve
from algorithms.evaluation.validation import cross_validate, plain_folds, stratified_folds
from algorithms.neighbours.knn import fit_knn
from algorithms.projection.pca import fit_pca
from algorithms.regression.bayesian_regression import fit_bayesian_polynomial
from algorithms.regression.descent import batch_descent, lms
from algorithms.regression.lasso import lasso_path
from algorithms.regression.linear import fit_linear
from algorithms.regression.polynomial import fit_polynomial
from algorithms.summary import shorten_reprs
from algorithms.svm import RBF, Linear, Polynomial, fit_svm, smo_steps
from algorithms.tree import fit_tree, prune
from algorithms.tree.forest import fit_forest, forest_steps
from algorithms.tree.pessimistic import prune_pessimistically
from algorithms.tree.regression import fit_regression_tree

__all__ = [
    "RBF",
    "Linear",
    "Polynomial",
    "adjusted_rand_index",
    "batch_descent",
    "boost",
    "confusion_matrix",
    "cross_validate",
    "em_steps",
    "fit_adaboost",
    "fit_bayesian_polynomial",
    "fit_forest",
    "fit_gaussian_bayes",
    "fit_gradient_boosting",
    "fit_kmeans",
    "fit_knn",
    "fit_linear",
    "fit_logistic",
    "fit_mixture",
    "fit_naive_bayes",
    "fit_network",
    "fit_one_vs_rest",
    "fit_pca",
    "fit_polynomial",
    "fit_regression_tree",
    "fit_svm",
    "fit_tree",
    "forest_steps",
    "gradient_boosting_steps",
    "kmeans_steps",
    "lasso_path",
    "lms",
    "perceptron",
    "plain_folds",
    "precision_recall_curve",
    "prune",
    "prune_pessimistically",
    "roc_curve",
    "shuffled_error",
    "smo_steps",
    "stratified_folds",
]

shorten_reprs(__name__)
