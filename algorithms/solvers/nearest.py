"""Each point's nearest centre, and each cluster's mean, for many passes over the same points."""

import numpy as np

from algorithms.solvers.whitening import as_columns, centred
from algorithms.types import Floats, Ints


class Points:
    """Distances come from one matrix product. Where round-off leaves a doubt, from differences."""

    def __init__(self, X: Floats) -> None:
        self.X, self.columns = X, as_columns(X)
        self._mean = centred(self.columns)[0]
        offsets = self.columns - self._mean[:, None]  # from the mean as it was rounded
        self._terms = np.vstack([offsets, np.ones(len(X))])  # x − x̄ and 1, a column a point
        self._norms = np.einsum("dn,dn->n", offsets, offsets)
        self._round_off = 8 * len(self._terms) * np.finfo(float).eps
        self._radius = float(self._norms.max())

    def _scores(self, centres: Floats) -> tuple[Floats, float]:
        """‖μ‖² − 2μ·x, (K, N), which is ‖x − μ‖² less ‖x‖²; and a bound on its round-off."""
        mu = centres - self._mean
        norms = np.einsum("kd,kd->k", mu, mu)
        scores = np.concatenate([-2 * mu, norms[:, None]], axis=1) @ self._terms
        return scores, self._round_off * (self._radius + float(norms.max()))

    def _by_differences(self, centres: Floats, chosen: Ints) -> Floats:
        offsets = self.X[chosen] - centres[:, None]
        return np.asarray(np.einsum("knd,knd->kn", offsets, offsets))

    def squared_distances(self, centres: Floats) -> Floats:
        """(K, N), to about six digits, and exactly 0 for a point that is a centre."""
        distances, doubt = self._scores(centres)
        distances += self._norms
        close = np.flatnonzero(distances.min(axis=0) <= 1e6 * doubt)
        distances[:, close] = self._by_differences(centres, close)
        return distances

    def nearest(self, centres: Floats) -> Ints:
        """A tie goes to the first centre."""
        scores, doubt = self._scores(centres)
        near = scores <= scores.min(axis=0) + doubt
        # One small product is much quicker than argmin along the short axis.
        labels: Ints = (np.arange(len(centres), dtype=np.float32) @ near).astype(np.intp)
        if np.count_nonzero(near) > len(labels):
            unsure = np.flatnonzero(near.sum(axis=0) > 1)
            labels[unsure] = self._by_differences(centres, unsure).argmin(axis=0)
        return labels

    def means(self, labels: Ints, K: int) -> tuple[Floats, Floats]:
        """Each cluster's mean, (K, D), and its size. An empty one gets the mean of all."""
        members = labels.astype(np.int32) == np.arange(K, dtype=np.int32)[:, None]
        sums = members.astype(np.float64) @ self._terms.T
        sizes = sums[:, -1]
        return self._mean + sums[:, :-1] / np.maximum(sizes, 1)[:, None], sizes
