"""The PCA page's settings and its fit."""

from dataclasses import replace

import numpy as np

from algorithms.checks import CannotFit
from algorithms.projection.pca import PCA, fit_pca
from algorithms.types import Floats
from explorer.cache import cached
from explorer.core.labels import show_labels_switch
from explorer.core.measures import require_points
from explorer.core.settings import Integer, Settings
from explorer.core.unlabelled_source import UnlabelledSource
from explorer.data.sample import Sample
from explorer.data.tables import MAX_FEATURES

SOURCE = UnlabelledSource(
    "unlabelled", "marks", 150, one_scale=True, score_views=("loadings", "classes")
)
SCRIPT = "from algorithms import fit_pca\n\nmodel = fit_pca(X)"
PEER = (
    "from sklearn.decomposition import PCA\n\n"
    "peer = PCA().fit(X)  # it divides by N - 1\n"
    'print("scikit-learn, first variance:", peer.explained_variance_[0] * (len(X) - 1) / len(X))'
)
TIE = 1e-9

COMPONENT = Integer(
    "component",
    "Component",
    "The components come in order of their variance, the largest first.",
    1,
    range(1, MAX_FEATURES + 1),
)
SHOW_LABELS = show_labels_switch(SOURCE)


@cached
def fitted(sample: Sample) -> PCA:
    """A variance that is only round-off is 0."""
    require_points(sample)
    model = fit_pca(sample.X)
    if not model.variances[0]:
        raise CannotFit("The points are all in one place, so there is no variance. Add another.")
    is_real = model.variances > 1e-26 * model.variances[0]
    return replace(model, variances=model.variances * is_real)


def component_of(settings: Settings, model: PCA) -> int:
    """The chosen one, counted from 0, or the last if there are fewer."""
    return min(settings[COMPONENT], len(model.variances)) - 1


def variance_shares(model: PCA) -> Floats:
    return np.asarray(model.variances / model.variances.sum())


def tie_warning(model: PCA, j: int) -> str:
    """Whether the direction of component j, counted from 0, is only one of many."""
    variances = model.variances
    if not variances[j]:
        return f"Component {j + 1} has no variance: the points lie in fewer dimensions."
    tied = np.flatnonzero(np.abs(variances - variances[j]) <= TIE * variances[j])
    if len(tied) == 1:
        return ""
    return (
        f"Components {tied[0] + 1} and {tied[1] + 1} have the same variance, "
        "so any direction in their plane would do as well."
    )
