"""What naive Bayes loses when the features are correlated within each class."""

from dataclasses import replace

import numpy as np

from algorithms.bayes.gaussian_bayes import fit_gaussian_bayes
from algorithms.bayes.naive_bayes import fit_naive_bayes
from algorithms.evaluation.metrics import calibration
from explorer.cache import cached
from explorer.core.adapter import Adapter
from explorer.core.incremental import incremental_map
from explorer.core.measures import error_stats
from explorer.core.posterior import ellipses, posterior_map
from explorer.core.scene import DetailTable, Scene, Stat
from explorer.core.settings import Choice, Number, Settings, evenly
from explorer.data.correlated import SOURCE, correlated_sample
from explorer.data.generated import TEST_POINTS
from explorer.data.sample import Sample
from explorer.figures.charts import error_axis, now_mark
from explorer.figures.figure import SHARE, Axis, Figure
from explorer.figures.marks import line, truth_line
from explorer.figures.palette import FIT, MUTED, TEST
from explorer.figures.plane import sample_figure, sample_points, truth
from explorer.figures.text import percent, tex
from explorer.topics.naive_bayes.setup import PEER, Model

POINTS = 400
CENTRES = {"along": [0.7, 0.7], "one": [1.0, 0.0]}  # class B's mean; A's is opposite

RHO = Number(
    "correlation",
    "Correlation ρ",
    "How closely the two features move together within a class.",
    0.8,
    evenly(0, 0.95, 0.05),
)
MEANS = Choice(
    "means",
    "Means differ",
    "The direction in which one class lies from the other.",
    "along",
    {"along": "Along the correlation", "one": "In x₁ only"},
)


@cached
def _fitted(means: str, rho: float) -> tuple[Sample, Model]:
    sample = correlated_sample(POINTS, CENTRES[means], rho)
    return sample, fit_naive_bayes(sample.X, sample.y)


def _errors(means: str, rho: float) -> tuple[float, float, float]:
    """The test error, the error that the model's own posteriors promise, and the best possible."""
    sample, model = _fitted(means, rho)
    posterior = model.posterior(sample.X_test)
    error = float(np.mean(posterior.argmax(axis=1) != sample.y_test))
    return error, float(1 - posterior.max(axis=1).mean()), sample.best_error or 0.0


def _against_correlation(means: str, rho: float) -> Figure:
    test, expected, best = np.reshape(incremental_map(_errors, RHO.stops, means), (-1, 3)).T
    along, y = RHO.stops[: len(test)], error_axis(0.3)
    traces = [
        now_mark(rho, y, RHO),
        line(along, test, TEST, name="Test error"),
        line(along, expected, FIT, dash="dot", name="Predicted error"),
        truth_line(along, best, "Bayes error"),
    ]
    curves = {"Test error": test, "Predicted error": expected, "Bayes error": best}
    numbers = {RHO.label: along, **{f"{name} ({SHARE})": own for name, own in curves.items()}}
    return Figure(Axis(RHO.label, 0, RHO.stops[-1]), y, traces, numbers=numbers)


def _detail_table(sample: Sample, model: Model) -> list[DetailTable]:
    groups = calibration(sample.y_test, model.posterior(sample.X_test), model.classes)
    columns = {"Confidence": groups.confidence, "Accuracy": groups.accuracy}
    return [DetailTable("Test points, grouped by confidence", {**columns, "Points": groups.sizes})]


def correlation(settings: Settings) -> Scene:
    means, rho = settings[MEANS], settings[RHO]
    sample, model = _fitted(means, rho)
    test, expected, best = _errors(means, rho)
    diagonal = fit_gaussian_bayes(sample.X, sample.y, covariance="diagonal")  # the same Gaussians
    traces = [
        *posterior_map(Adapter(model, sample)),
        *truth(sample),
        *sample_points(sample, np.full(POINTS, 7.0)),
        *ellipses(sample, diagonal, (2,)),
    ]
    return Scene(
        replace(sample_figure(sample, traces, one_scale=True), editable=False),
        _against_correlation(means, rho),
        [
            error_stats(sample, np.nan, test)[1],
            Stat(
                "expected_error",
                "Predicted error",
                expected,
                percent,
                code="1 - confidence.mean()",
                color=FIT,
            ),
            Stat(
                "best_error",
                "Bayes error",
                best,
                percent,
                code="np.mean((X_test @ w > 0) != y_test)",
                color=MUTED,
            ),
        ],
        r"\text{predicted error} = 1 - \text{mean of its highest posterior}"
        rf" = 1 - {tex(1 - expected)} = {tex(expected)}",
        "The boundary stays nearly right, but as ρ grows the same evidence is counted twice."
        if means == "along"
        else "Naive Bayes all but ignores x₂, which as ρ grows could reveal the noise in x₁.",
        basis=f"{sample.basis} The predicted error is what the model's own posteriors imply.",
        details=lambda: _detail_table(sample, model),
        predict=model.predict,
        script=(
            f"from algorithms import fit_naive_bayes\n\n\n{SOURCE}\n\n"
            f"X, y = correlated({POINTS}, {CENTRES[means]}, {rho!r}, seed=0)\n"
            f"X_test, y_test = correlated({TEST_POINTS}, {CENTRES[means]}, {rho!r}, seed=1)\n"
            "model = fit_naive_bayes(X, y)\n"
            "confidence = model.posterior(X_test).max(axis=1)\n"
            f"w = np.linalg.solve([[1, {rho!r}], [{rho!r}, 1]], {CENTRES[means]})  # Bayes' rule"
        ),
        peer=PEER,
    )
