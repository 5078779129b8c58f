"""Logistic regression as the pages fit it, and as the Features view takes it."""

from typing import NamedTuple

from algorithms.discriminative.logistic import Logistic, fit_logistic
from explorer.core.adapter import Adapter
from explorer.core.importance import PageModel, linear_weights
from explorer.core.incremental import sliced
from explorer.core.lazy_steps import logistic_in_chunks
from explorer.core.measures import require_two_classes
from explorer.data.sample import Sample


class LogisticParams(NamedTuple):
    l2: float

    def fit(self, sample: Sample) -> Logistic:
        return fit_logistic(sample.X, sample.y, l2=self.l2)

    def call(self, data: str = "X, y") -> str:
        return f"fit_logistic({data}, l2={self.l2!r})"

    def peer(self) -> str:
        """scikit-learn's version of the fit that the scripts call `model`."""
        cost = repr(1 / self.l2) if self.l2 else "np.inf"
        return (
            "from sklearn.linear_model import LogisticRegression\n\n"
            "most = 10**8 // (X.size + 10_000)\n"
            f"peer = LogisticRegression(C={cost}, tol=1e-10, max_iter=most).fit(X, y)"
        )


@sliced
def logistic_of(sample: Sample, kind: LogisticParams) -> Logistic:
    require_two_classes(sample)
    return logistic_in_chunks(sample.X, sample.y, kind.l2, sample)


def fit_warning(logistic: Logistic, caveat: str = "") -> str:
    if caveat or logistic.converged:
        return caveat
    return (
        "A class is linearly separable, so logistic regression's weights grow without end. "
        "A ridge penalty keeps them finite."
    )


def features_model(sample: Sample, kind: LogisticParams) -> PageModel:
    model = logistic_of(sample, kind)
    script = f"from algorithms import fit_logistic\n\nmodel = {kind.call()}"
    weights = linear_weights(sample, model.weights)
    return PageModel(
        Adapter(model, sample),
        script,
        name="Logistic regression",
        weights=weights,
        warning=fit_warning(model),
    )
