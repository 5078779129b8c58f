"""The algorithms beside scikit-learn, on moons, with one BLAS thread."""

import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import Any

import numpy as np
from sklearn.cluster import KMeans
from sklearn.datasets import make_blobs, make_moons
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.ensemble import AdaBoostClassifier, GradientBoostingRegressor, RandomForestClassifier
from sklearn.linear_model import (
    Lasso,
    LinearRegression,
    LogisticRegression,
    Perceptron,
    Ridge,
    lars_path,
)
from sklearn.mixture import GaussianMixture
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from threadpoolctl import threadpool_limits

import algorithms as ours
from benchmarks.common import Row
from explorer.core.adapter import Adapter
from explorer.data.generated import CLASS_SETS, GeneratorParams
from explorer.data.sample import Sample
from explorer.topics.svm.plot import margin_traces

Fit = Callable[[Any, Any], object]


def milliseconds(work: Callable[[], object]) -> float:
    """The best of up to nine runs in two seconds."""
    times: list[float] = []
    while len(times) < 9 and sum(times) < 2:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return 1000 * min(times)


def slowdown(small: Callable[[], object], large: Callable[[], object]) -> float:
    """They take three turns each, so that a slow spell of the machine falls on both."""
    turns = [(milliseconds(small), milliseconds(large)) for _ in range(3)]
    return min(slow for _, slow in turns) / min(quick for quick, _ in turns)


def peak_megabytes(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def _usual_grid(sample: Sample) -> Any:
    return np.stack(np.meshgrid(*sample.frame.grid(300, 300)), axis=-1).reshape(-1, 2)


def _our_picture(sample: Sample, C: float, kernel: Any) -> object:
    return margin_traces(sample, ours.fit_svm(sample.X, sample.y, C=C, kernel=kernel))


def _usual_picture(sample: Sample, C: float, options: dict[str, Any]) -> object:
    return SVC(C=C, **options).fit(sample.X, sample.y).decision_function(_usual_grid(sample))


def svm_pictures() -> Iterator[Row]:
    kernels: dict[str, tuple[Any, dict[str, Any]]] = {
        "linear": (ours.Linear(), {"kernel": "linear"}),
        "cubic": (ours.Polynomial(3), {"kernel": "poly", "gamma": 1, "coef0": 1}),
        "RBF γ = 0.01": (ours.RBF(0.01), {"gamma": 0.01}),
        "RBF γ = 100": (ours.RBF(100), {"gamma": 100}),
    }
    for n in (200, 2000):
        sample = CLASS_SETS["moons"].sample(GeneratorParams(n, 0.2, 0))
        for name, (kernel, options) in kernels.items():
            for C in (0.01, 1000):
                own = milliseconds(partial(_our_picture, sample, C, kernel))
                peer = milliseconds(partial(_usual_picture, sample, C, options))
                yield f"SVM fit and picture, {name}, C = {C:,}, N = {n:,}", own, peer, "ms"


def rbf_fits() -> Iterator[Row]:
    sample = CLASS_SETS["moons"].sample(GeneratorParams(2000, 0.2, 0))
    X, y = sample.X, sample.y
    for gamma, C in product((0.1, 0.5, 2, 10), (1, 30, 1000)):
        own = milliseconds(partial(ours.fit_svm, X, y, C=C, kernel=ours.RBF(gamma)))
        peer = milliseconds(partial(SVC(C=C, gamma=gamma).fit, X, y))
        yield f"RBF SVM, γ = {gamma}, C = {C:,}, N = 2,000", own, peer, "ms"


def _our_knn_picture(sample: Sample, k: int) -> object:
    return Adapter(ours.fit_knn(sample.X, sample.y, k), sample).regions()


def _usual_knn_picture(sample: Sample, k: int) -> object:
    return KNeighborsClassifier(k).fit(sample.X, sample.y).predict(_usual_grid(sample))


def knn_pictures() -> Iterator[Row]:
    for n, k in product((200, 2000), (1, 15)):
        sample = CLASS_SETS["moons"].sample(GeneratorParams(n, 0.2, 0))
        own = milliseconds(partial(_our_knn_picture, sample, k))
        peer = milliseconds(partial(_usual_knn_picture, sample, k))
        yield f"k-NN fit and picture, k = {k}, N = {n:,}", own, peer, "ms"


CLASSIFIERS: dict[str, tuple[Fit, Fit]] = {
    "Linear SVM, C = 1,000": (partial(ours.fit_svm, C=1000), SVC(C=1000, kernel="linear").fit),
    "200 rounds of stumps": (
        partial(ours.fit_adaboost, rounds=200),
        AdaBoostClassifier(n_estimators=200).fit,
    ),
    "A full tree": (ours.fit_tree, DecisionTreeClassifier().fit),
    "Gaussian Bayes": (ours.fit_gaussian_bayes, QuadraticDiscriminantAnalysis().fit),
    "Naive Bayes": (ours.fit_naive_bayes, GaussianNB().fit),
    "Logistic regression": (partial(ours.fit_logistic, l2=1), LogisticRegression().fit),
    "5 nearest neighbours of every row": (
        lambda X, y: ours.fit_knn(X, y, 5).predict(X),
        lambda X, y: KNeighborsClassifier(5).fit(X, y).predict(X),
    ),
    "5 passes of the perceptron": (
        lambda X, y: list(ours.perceptron(X, y, epochs=5)),
        Perceptron(shuffle=False, tol=None, max_iter=5).fit,
    ),
}
ON_FLIPPED_LABELS: dict[str, tuple[Fit, Fit]] = {
    "A full tree, 10% of labels flipped": (ours.fit_tree, DecisionTreeClassifier().fit),
    "A forest of 100 trees, 10% of labels flipped": (
        lambda X, y: ours.fit_forest(X, y, 100, np.random.RandomState(0)),
        RandomForestClassifier().fit,
    ),
}
REGRESSORS: dict[str, tuple[Fit, Fit]] = {
    "Least squares, 10 columns": (ours.fit_linear, LinearRegression().fit),
    "Ridge, 10 columns": (partial(ours.fit_linear, l2=1), Ridge().fit),
    "Lasso, 10 columns": (partial(ours.fit_linear, l1=20), Lasso(0.01).fit),
    "A full regression tree, 10 columns": (ours.fit_regression_tree, DecisionTreeRegressor().fit),
    "100 rounds of gradient boosting, 10 columns": (
        partial(ours.fit_gradient_boosting, rounds=100),
        GradientBoostingRegressor().fit,
    ),
    "Lasso path, 10 columns": (ours.lasso_path, partial(lars_path, method="lasso")),
}

# Both sides make ten restarts. Their mixture stops at a gain of 1e-3 a point, and ours at 1e-6.
UNSUPERVISED: dict[str, tuple[Fit, Fit]] = {
    "k-means, k = 5": (
        lambda X, _: ours.fit_kmeans(X, 5, np.random.RandomState(0)),
        KMeans(5, n_init=10, random_state=0).fit,
    ),
    "A mixture of 5 Gaussians": (
        lambda X, _: ours.fit_mixture(X, 5, np.random.RandomState(0)),
        GaussianMixture(5, n_init=10, random_state=0).fit,
    ),
    "PCA": (lambda X, _: ours.fit_pca(X), PCA().fit),
}


def _blobs(columns: int, n: int) -> Any:
    return make_blobs(n, columns, centers=5, cluster_std=columns**0.5, random_state=0)


def _moons(n: int) -> Any:
    return make_moons(n, noise=0.2, random_state=0)


def _flipped_moons(n: int) -> Any:
    X, y = _moons(n)
    return X, y ^ (np.random.RandomState(0).rand(n) < 0.1)


def _linear(n: int) -> Any:
    random = np.random.RandomState(0)
    X = random.normal(size=(n, 10))
    return X, X @ random.normal(size=10) + random.normal(size=n)


def softmax_fits() -> Iterator[Row]:
    """At tol = 1e-8 scikit-learn comes near our optimum. Its default, 1e-4, stops well short."""
    for K, (kind, spread), l2 in product(
        (3, 12), (("overlapping", 1.5), ("separable", 10)), (0, 1)
    ):
        random = np.random.RandomState(0)
        y = random.randint(K, size=2000)
        X = random.normal(size=(2000, 50)) + spread * random.normal(size=(K, 50))[y] / 50**0.5
        own = milliseconds(partial(ours.fit_logistic, X, y, l2=l2))
        for tol in (1e-8, 1e-4):
            peer = LogisticRegression(C=1 / l2 if l2 else np.inf, tol=tol, max_iter=2000)
            name = f"Softmax, 50 columns, {K} {kind} classes, λ₂ = {l2}, their tol = {tol:g}"
            yield name, own, milliseconds(partial(peer.fit, X, y)), "ms"


def measure() -> Iterator[Row]:
    with threadpool_limits(1):
        yield from svm_pictures()
        yield from rbf_fits()
        yield from knn_pictures()
        yield from softmax_fits()
        fits = [(name, *pair, _moons) for name, pair in CLASSIFIERS.items()]
        fits += [(name, *pair, _flipped_moons) for name, pair in ON_FLIPPED_LABELS.items()]
        fits += [(name, *pair, _linear) for name, pair in REGRESSORS.items()]
        fits += [
            (f"{name}, {columns} columns", *pair, partial(_blobs, columns))
            for name, pair in UNSUPERVISED.items()
            for columns in (2, 50)
        ]
        for name, own, peer, data in fits:
            times = [milliseconds(partial(fit, *data(2000))) for fit in (own, peer)]
            yield f"{name}, N = 2,000", times[0], times[1], "ms"
        for name, own, _, data in fits:
            if "SVM" not in name:
                small, large = partial(own, *data(2000)), partial(own, *data(20_000))
                memory = peak_megabytes(large) / peak_megabytes(small)
                for what, growth in (("time", slowdown(small, large)), ("memory", memory)):
                    yield f"{name}: {what} for ten times the rows", growth, None, "times"
