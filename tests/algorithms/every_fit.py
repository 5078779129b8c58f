"""Every exported fit, with small data and whatever settings it cannot do without."""

from inspect import Parameter, signature

import numpy as np

import algorithms

FITS = [getattr(algorithms, name) for name in algorithms.__all__ if name.startswith("fit_")]
# By the parameter's name. A new fit that needs another one adds it here.
REQUIRED = {
    "degree": 3,
    "fit": algorithms.fit_svm,
    "k": 3,
    "noise_variance": 0.1,
    "prior_variance": 1.0,
    "rounds": 5,
    "trees": 5,
}


def required(fit):
    names = [p.name for p in signature(fit).parameters.values() if p.default is Parameter.empty]
    return {name: REQUIRED[name] for name in names if name not in ("X", "x", "y", "t", "rng")}


def data_for(fit, rows=60):
    """By the parameters' names, which `explorer.estimator` goes by too."""
    random, names = np.random.RandomState(0), signature(fit).parameters
    X = random.normal(size=(rows, 2))
    t = X[:, 0] + 0.3 * random.normal(size=rows)
    data = {"X": X, "x": X[:, :1], "y": np.where(t > 0, "yes", "no"), "t": t}
    return {name: value for name, value in data.items() if name in names}


def fitted(fit, data):
    rng = {"rng": np.random.RandomState(0)} if "rng" in signature(fit).parameters else {}
    return fit(**data, **required(fit), **rng)
