"""Gaussian naive Bayes, multiplied out. Class k scores

    ln πₖ + Σⱼ ln N(xⱼ; μₖⱼ, σₖⱼ²) = θₖ₀ + Σⱼ θₖⱼ xⱼ + Σⱼ qₖⱼ xⱼ² + a constant

and the posterior is the softmax of the scores. Shared variances make q the same for every class,
so it cancels, and what is left has the form of logistic regression.
"""

from dataclasses import dataclass

import numpy as np

from algorithms.types import Floats


@dataclass(frozen=True, eq=False)
class LogOdds:
    """A row for each class, relative to the mean of them all; for two, one row: second − first."""

    theta_0: Floats
    theta: Floats
    q: Floats


def naive_log_odds(priors: Floats, means: Floats, variances: Floats) -> LogOdds:
    """The weights that the means and variances, each (K, D), imply. Nothing is optimised."""
    varies = variances.all(axis=0)  # a constant column is no evidence
    precision = np.divide(1, variances, out=np.zeros_like(variances), where=varies)
    theta = means * precision
    q = -precision / 2
    log_sd = np.log(variances[:, varies]).sum(axis=1) / 2
    theta_0 = np.log(priors) - (means**2 * precision).sum(axis=1) / 2 - log_sd
    return LogOdds(relative(theta_0), relative(theta), relative(q))


def relative(scores: Floats) -> Floats:
    """Only the differences between the classes' rows matter."""
    gaps = scores - scores[0]
    return np.asarray(gaps[1:] if len(scores) == 2 else gaps - gaps.mean(axis=0))
