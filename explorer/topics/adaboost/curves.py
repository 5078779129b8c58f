"""The views that play the rounds: the vote, the bound and the margins."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from algorithms.types import Bools, Floats
from explorer.core.data_settings import FLIP, POINTS
from explorer.core.measures import error_stats
from explorer.core.scene import Scene, Stat
from explorer.core.settings import Settings
from explorer.core.topic import ASK
from explorer.data.drawing import Drawing
from explorer.data.sample import Sample
from explorer.figures.charts import error_axis, error_curve, extended_to, round_up
from explorer.figures.figure import Axis, Columns, Figure, Trace
from explorer.figures.marks import as_guide, dots, line, text_labels
from explorer.figures.palette import FIT, MUTED, TEST, TRAIN
from explorer.figures.plane import sample_figure
from explorer.figures.text import bracketed, percent, tex
from explorer.topics.adaboost import plot, text
from explorer.topics.adaboost.run import RoundState, Run
from explorer.topics.adaboost.setup import (
    DEPTH,
    MAX_STUMPS,
    MAX_TREES,
    ROUNDS,
    SLIDER_ROUNDS,
    SOURCE,
)

TOO_MANY = (
    f"With deeper trees the page stops at {MAX_TREES} rounds. Stumps go on to {MAX_STUMPS:,}."
)


@dataclass(frozen=True, eq=False)
class Progress:
    """The current round, and the curves as far as they are known."""

    run: Run
    state: RoundState
    train: Floats
    test: Floats

    def curve(self, values: list[float]) -> tuple[Floats, Floats]:
        return np.arange(1.0, len(self.train) + 1), np.array(values[: len(self.train)])

    @property
    def last(self) -> int:
        return self.run.length or self.run.max_rounds

    def errors(
        self,
        y: Axis,
        extra: Sequence[Trace] = (),
        *,
        log: bool = True,
        best: float | None = None,
        more: Columns | None = None,
    ) -> Figure:
        end = max(self.last, 4)
        ticks = {float(m): f"{m:,}" for m in (1, 3, 10, 30, 100, 300, 1000, 3000)}
        x = Axis("Round", 0.95, end, log=True, ticks=ticks) if log else Axis("Round", 0, end)
        along, train, test = np.arange(1, len(self.train) + 1), self.train, self.test
        if self.last == 1:  # one round makes no line
            extra = [*extra, dots([1], train, TRAIN, size=12), dots([1], test, TEST, size=12)]
        return error_curve(
            x, y, along, train, test, best=best, now=self.state.m, of=ROUNDS, extra=extra, more=more
        )


def _progress(settings: Settings) -> Progress:
    m = settings[ROUNDS] if settings[DEPTH] == 1 else min(settings[ROUNDS], MAX_TREES)
    run = Run(SOURCE.sample(settings), settings[DEPTH], max(m, SLIDER_ROUNDS))
    state = run.towards(m)
    furthest = run.furthest(state)
    train = np.array(furthest.history.train[: furthest.m])
    return Progress(run, state, train, run.test_errors(furthest.m))


def _scene(settings: Settings, now: Progress, marks: Sequence[Trace], caption: str) -> Scene:
    sample, state, model = now.run.sample, now.state, now.state.latest.model
    return Scene(
        sample_figure(sample, [*plot.vote_regions(sample, state), *marks]),
        numbers=error_stats(sample, state.train, now.test[state.m - 1]),
        caption=text.ending(now.run, state) or caption,
        warning=TOO_MANY if settings[ROUNDS] > now.run.max_rounds == state.m else "",
        answer=text.votes_answer(sample, model, settings[ASK]),
        stops=[*range(1, min(now.last, SLIDER_ROUNDS + 1)), now.last],
        details=lambda: text.detail_tables(sample, state),
        predict=model.predict,
        script=text.script(state.m, now.run.depth),
        peer=text.peer(state.m, now.run.depth),
    )


def _learner_and_mistakes(sample: Sample, state: RoundState) -> list[Trace]:
    return [
        *plot.cached_truth(sample),
        plot.learner_line(plot.learner_regions(sample, state)),
        *plot.weighted_points(
            sample, state.latest.distribution, state.latest.mistakes, "Its mistakes"
        ),
    ]


def rounds(settings: Settings) -> Scene:
    now = _progress(settings)
    sample, latest = now.run.sample, now.state.latest
    marks = _learner_and_mistakes(sample, now.state)
    caption = "A point's area is its weight. This weak learner's mistakes weigh more next round."
    return replace(
        _scene(settings, now, marks, caption),
        side=now.errors(error_axis(), best=sample.best_error),
        formula=(
            rf"ε_{{{now.state.m}}} = {tex(latest.error)}\qquad {text.alpha_tex(latest)}"
            rf"\qquad {text.z_tex(latest)}"
        ),
    )


def bound(settings: Settings) -> Scene:
    now = _progress(settings)
    sample, state, latest = now.run.sample, now.state, now.state.latest
    marks = _learner_and_mistakes(sample, state)
    caption = "The bound ∏Z falls in every round, and the training error stays under it."
    scene = _scene(settings, now, marks, caption)

    one = 1 / len(sample.y)
    ticks = {1.0: "100%", 0.1: "10%", 0.01: "1%", 0.001: "0.1%"}
    y = Axis("Error (log scale)", min(one, 0.02) / 4, 1.1, log=True, ticks=ticks)
    along, bounds = now.curve(state.history.bounds)
    end = max(now.last, 4)
    extra = [
        line([0, *along], np.maximum([1, *bounds], y.low / 100), FIT, name="Bound ∏Z"),
        as_guide(line([0, end], [one, one], MUTED, width=1)),
        text_labels([end], [one], ["one mistake"], MUTED, size=13, position="bottom left"),
    ]
    before = state.history.bounds[state.m - 2] if state.m > 1 else 1
    return replace(
        scene,
        side=now.errors(y, extra, log=False, more={"Bound ∏Z": bounds}),
        numbers=[
            *scene.numbers[:2],
            Stat("bound", "Bound ∏Z", latest.bound, code="last.bound", color=FIT),
            Stat(
                "reweighted_error",
                "ε after reweighting",
                latest.error_after,
                code="last.error_after",
            ),
        ],
        formula=(
            rf"ε_{{{state.m}}} = {tex(latest.error)}\qquad {text.z_tex(latest)}\qquad "
            rf"\text{{training error}} = {tex(state.train)} \le \prod Z = {tex(before)}"
            rf" \times {tex(latest.Z)} = {tex(latest.bound)}"
        ),
    )


def _flipped(settings: Settings, sample: Sample) -> Bools:
    """The points whose label is not the one that the set gave them: by label noise, or by hand."""
    clean = SOURCE.sample(settings.replace(FLIP, 0.0).replace(POINTS, Drawing()))
    labels = np.full(max(clean.ids.max(initial=0), sample.ids.max()) + 1, -1)
    labels[clean.ids] = clean.y
    given = np.where(sample.ids >= 0, labels[sample.ids.clip(0)], -1)
    return np.asarray((given >= 0) & (given != sample.y))


def margins(settings: Settings) -> Scene:
    now = _progress(settings)
    sample, state, weights = now.run.sample, now.state, now.state.latest.distribution
    least, flipped = state.margins.min(), _flipped(settings, sample)
    if flipped.any():
        ringed, name = flipped, "Flipped label"
        share, held = percent(flipped.mean()), weights[flipped].sum()
        caption = (
            f"The flipped labels are {share} of the points, and hold {percent(held)} of the weight."
        )
        rows = f"flipped = {np.flatnonzero(flipped).tolist()}  # known to the page, from the truth"
        code = "last.distribution[flipped].sum()"
        extra = [Stat("flipped_weight", "Weight on flipped", held, percent, code=code, setup=rows)]
    else:
        ringed, name, extra = state.margins <= least + 1e-9, "Smallest margin", []
        caption = "A point's margin is how safely it wins its vote. A mistake's margin is below 0."
    marks = [*plot.cached_truth(sample), *plot.weighted_points(sample, weights, ringed, name)]
    scene = _scene(settings, now, marks, caption)
    along, min_margins = now.curve(state.history.min_margins)
    curve = line(along, min_margins, FIT, name="Smallest margin")
    stat = Stat("min_margin", "Smallest margin", least, code="model.margins(X, y).min()", color=FIT)
    total = state.latest.model.alphas.sum()
    low = -0.3 if min_margins[-1] > -0.3 else -round_up(-1.05 * min_margins[-1])
    y = extended_to(Axis("Error, and margin", low, 0.3 if now.run.depth == 1 else 0.6), min_margins)
    return replace(
        scene,
        side=now.errors(y, [curve], best=sample.best_error, more={"Smallest margin": min_margins}),
        numbers=[*scene.numbers[:2], stat, *(extra or scene.numbers[2:])],
        formula=(
            r"\text{margin}_n = t_n \sum α_m h_m(\mathbf{x}_n)\ /\ \sum α_m\qquad "
            rf"\text{{the smallest, in round {state.m}:}}"
            rf"\ {tex(least * total)}\ /\ {bracketed(tex(total))} = {tex(least)}"
        ),
    )
