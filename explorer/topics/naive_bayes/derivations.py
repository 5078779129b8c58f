"""From independent features to a sum of log-odds, and to the logistic function."""

from collections.abc import Iterator

import numpy as np

from explorer.core.derivation import Derivation, NotApplicable, Step
from explorer.core.equation import MAX_TERMS, equal, factor
from explorer.core.log_odds_steps import Odds, X, leading_pair, logistic_step, sum_step
from explorer.core.posterior import worked_place
from explorer.core.scene import Scene
from explorer.core.settings import Settings
from explorer.core.topic import ASK
from explorer.figures.marks import as_guide, segments
from explorer.figures.palette import ACCENT
from explorer.topics.naive_bayes.setup import SOURCE, fitted, form_of


def _steps(settings: Settings, scene: Scene) -> Iterator[Step]:
    sample = SOURCE.sample(settings)
    model, place = fitted(sample, form_of(settings)), settings[ASK] or worked_place(sample)
    x = sample.inputs_at(place)
    odds = Odds(sample, model, place, leading_pair(model, x))
    logs, likelihood = model.likelihood.log_factors(x)[0], np.exp(model.log_likelihood(x)[0])
    if np.isneginf(logs[:, odds.pair]).any():
        raise NotApplicable(
            "A count of 0 makes a likelihood 0 here, so the log-odds are infinite.",
            "Use Laplace smoothing",
            smoothing="1",
        )
    assert scene.main is not None
    ends = [scene.main.x.low, place[0]], [place[1], scene.main.y.low]
    guides = as_guide(segments(place[0], place[1], *ends, ACCENT, width=2, dash="dot"))
    yield Step(
        "Independent features",
        "Naive Bayes assumes that the features are **conditionally independent** given the class. "
        f"So the likelihood of ${X}$ is a product, with a factor for each feature. Choose Ask to "
        f"move ${X}$.",
        [
            equal(
                (rf"p({X} \mid {odds.names[k]})", likelihood[k]),
                (rf"\prod_j p(x_j \mid {odds.names[k]})", np.exp(logs[:, k]).prod()),
                r" \times ".join(map(factor, np.exp(logs[:, k]))) * (len(logs) <= MAX_TERMS),
            )
            for k in odds.pair
        ],
        [*([] if sample.projection else [guides]), *odds.ring()],
    )
    k, other = odds.pair
    yield sum_step(odds, [feature.name for feature in sample.features], logs[:, k] - logs[:, other])
    yield logistic_step(odds)


THE_LOG_ODDS = Derivation("odds", "the log-odds", _steps)
