"""What a fitted Bayes classifier loses against the best possible, and to which cause."""

from dataclasses import replace

import numpy as np

from algorithms.types import Floats
from explorer.core.adapter import Adapter
from explorer.core.incremental import sliced
from explorer.core.scene import Scene
from explorer.core.settings import Settings
from explorer.data.sample import Sample
from explorer.figures.charts import named_bars, round_up
from explorer.figures.figure import Axis, Trace
from explorer.figures.marks import area, joined
from explorer.figures.palette import ACCENT, MUTED, TEST, pale
from explorer.figures.plane import Grid, leads, level_area, on_grid, regions
from explorer.figures.text import percent
from explorer.topics.bayes.plane import fitted_scene
from explorer.topics.bayes.setup import SOURCE, Form, Model, errors_of, fitted, form_of

CAUSES = {
    "form": "the Gaussian form",
    "sample": "the small sample",
    "prior": "the prior that you set",
}
NO_TRUTH = "These points have no known truth, so only the prior's cost can be measured."


def _disagreement(sample: Sample, model: Model, grid: Grid, scores: Floats) -> list[Trace]:
    """Where the fit and the truth call different classes."""
    if not sample.class_truth:
        return []
    ours, true = leads(scores), leads(sample.class_truth.log_joint(*grid))
    traces: list[Trace] = []
    for k, lead in zip(model.classes[:-1], ours, strict=False):  # the last is what the rest leave
        fit, best = (np.column_stack(level_area(grid, own, 0)) for own in (lead, true[k]))
        # Outlines that run in opposite directions cancel where they overlap.
        outline = joined([fit, best[::-1]])
        traces.append(
            area(*outline, pale(ACCENT, 0.4), name="" if traces else "Differs from the truth")
        )
    return traces


@sliced
def _with_ample_data(sample: Sample, form: Form) -> float:
    """The error of this form when it is fitted to the thousands of test points themselves."""
    model = fitted(replace(sample, rows=sample.test_rows, y=sample.y_test), form)
    return float(np.mean(model.predict(sample.X_test) != sample.y_test))


def limits(settings: Settings) -> Scene:
    sample = SOURCE.sample(settings)
    form = form_of(settings, sample)
    model, counted = fitted(sample, form), form._replace(prior=None)
    grid = sample.frame.grid(96, 72)
    scores = on_grid(sample, Adapter(model, sample).scores, grid)
    *fills, boundary = regions(grid, scores, model.classes)
    under = [*fills, *_disagreement(sample, model, grid, scores), boundary]
    scene = fitted_scene(settings, sample, form, under)

    steps = {
        f"Fit to {len(sample.y):,} points": errors_of(sample, counted)[1],
        "…with your prior": scene["test_error"],
    }
    if np.isnan(list(steps.values())).any():
        return replace(scene, caption="Add a few points of each class, to measure a test error.")
    if (best := sample.best_error) is not None:
        ample = _with_ample_data(sample, counted)
        steps = {"Bayes error": best, "Fit to ample data": ample, **steps}
    rates = list(steps.values())
    shown = [round(100 * rate, 1) for rate in rates]  # rounded first, so that the sum comes out
    costs = dict(zip(list(CAUSES)[1 - len(rates) :], np.diff(shown), strict=True))
    worst = max(costs, key=lambda cause: costs[cause])
    if best is None:
        caption = NO_TRUTH
    elif scene["test_error"] - best < 0.01:
        caption = "It errs almost as little as any can."
        scene = replace(scene, hint="Try moons, few points or a wrong prior.")
    else:
        caption = f"Of the three ways to fall short, {CAUSES[worst]} costs the most here."

    terms = " ".join(rf"{cost:+.1f}\%\ \text{{({cause})}}" for cause, cost in costs.items())
    start = "counted priors" if best is None else "Bayes error"
    return replace(
        scene,
        side=named_bars(
            list(steps),
            rates,
            Axis("Test error", 0, round_up(max(1.3 * max(rates), 0.4)), percent=True),
            kind="Classifier",
            texts=[percent(rate) for rate in rates],
            colors=[MUTED if name == "Bayes error" else TEST for name in steps],
        ),
        formula=(
            rf"\text{{test error }} {shown[-1]:.1f}\%"
            rf" = {shown[0]:.1f}\%\ \text{{({start})}} {terms}"
        ),
        caption=caption,
        basis="" if best is None else f"{sample.basis} “Ample data” is those points themselves.",
    )
