"""The lasso's soft threshold, on one of this page's weights."""

from collections.abc import Iterator

from explorer.core.derivation import Derivation, NotApplicable, Step
from explorer.core.scene import Scene
from explorer.core.settings import Settings
from explorer.core.topic import VIEW
from explorer.topics.regression.derivations.soft_threshold import NO_LASSO, soft_threshold_steps
from explorer.topics.regularization.setup import LN_LAMBDA, fitted, problem_of


def _steps(settings: Settings, _: Scene) -> Iterator[Step]:
    problem = problem_of(settings, width=2 if settings[VIEW] == "corners" else None)
    if not problem.share:
        raise NotApplicable(NO_LASSO, "Use the lasso", penalty="lasso")
    X, model = problem.X, fitted(problem, settings[LN_LAMBDA])
    penalties = problem.penalties(settings[LN_LAMBDA])
    return soft_threshold_steps(
        X, problem.sample.y, model.predict(X), model.weights, penalties, problem.names
    )


THE_SOFT_THRESHOLD = Derivation("lasso", "the soft threshold", _steps)
