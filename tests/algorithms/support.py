"""Data that the tests of several algorithms share."""

import numpy as np
import pandas as pd
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.spatial.distance import cdist


@st.composite
def awkward(draw):
    """Few points, with ties, repeats, near neighbours and wild scales."""
    N, D = draw(st.integers(2, 9)), draw(st.integers(1, 4))
    values = st.sampled_from([0, 1, -1, np.nextafter(1, 2), 0.1]) | st.floats(-4, 4, width=32)
    X = draw(arrays(float, (N, D), elements=values))
    scale = draw(arrays(float, D, elements=st.sampled_from([1, 1e-6, 1e6])))
    y = draw(arrays(int, N, elements=st.integers(0, 2)))
    y[:2] = 0, 1
    return X * scale + draw(st.sampled_from([0, 2000])), y


@st.composite
def samples(draw):
    """Three columns of small whole numbers, so that ties and repeated points abound."""
    N = draw(st.integers(1, 20))
    X = draw(arrays(float, (N, 3), elements=st.integers(-3, 3), fill=st.nothing()))
    return X, draw(arrays(int, N, elements=st.integers(0, 2), fill=st.nothing()))


def questions(tree):
    return [node.question for node in tree.nodes.values()]


def vowels(reference):
    """The training and the test set, each as X and y."""
    tables = (pd.read_csv(reference / "esl_vowel" / name) for name in ("train.csv", "test.csv"))
    return [(table.drop(columns="y"), table["y"]) for table in tables]


def mistakes(model, *sets):
    return [np.sum(model.predict(X) != y) for X, y in sets]


def mixture_errors(reference, fit):
    """The training error on the book's mixture, and the test error over its lattice."""
    rows, means = (pd.read_csv(reference / "esl_mixture" / f) for f in ("train.csv", "means.csv"))
    X, y = rows[["x1", "x2"]], rows["y"]
    model = fit(X, y)
    lattice = np.reshape(np.meshgrid(np.linspace(-2.6, 4.2, 69), np.linspace(-2, 2.9, 99)), (2, -1))
    wrong = model.predict(lattice.T) != means[["y"]].values
    density = np.exp(-2.5 * cdist(means[["x1", "x2"]], lattice.T, "sqeuclidean"))
    return np.mean(model.predict(X) != y), np.average(wrong, weights=density)
