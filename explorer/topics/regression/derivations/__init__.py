"""The normal equations, ridge and the lasso's soft threshold."""

from explorer.core.derivation import Derivation
from explorer.topics.regression.derivations.least_squares import normal_steps
from explorer.topics.regression.derivations.ridge import ridge_steps
from explorer.topics.regression.derivations.soft_threshold import lasso_steps

THE_NORMAL_EQUATIONS = Derivation("normal", "the normal equations", normal_steps, then="ridge")
RIDGE = Derivation("ridge", "ridge", ridge_steps, then="lasso")
THE_SOFT_THRESHOLD = Derivation("lasso", "the soft threshold", lasso_steps)
