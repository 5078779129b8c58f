"""The views that play the rounds: the vote, the bound and the margins."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from algorithms.types import Bools, Floats
from explorer.core.measures import error_stats
from explorer.core.scene import Scene, Stat
from explorer.core.settings import Settings
from explorer.core.source import FLIP, POINTS
from explorer.core.topic import ASK
from explorer.data.drawing import Drawing
from explorer.data.sample import Sample
from explorer.figures.charts import error_axis, error_curve, holding, round_up
from explorer.figures.figure import Axis, Columns, Figure, Trace
from explorer.figures.marks import dots, line, words
from explorer.figures.palette import FIT, MUTED, TEST, TRAIN
from explorer.figures.plane import sample_figure
from explorer.figures.text import bracketed, percent, tex
from explorer.topics.adaboost import plot, working
from explorer.topics.adaboost.run import Run, Standing
from explorer.topics.adaboost.setup import DEPTH, MAX_STUMPS, MAX_TREES, PLAYED, ROUNDS, SOURCE

TOO_MANY = (
    f"With deeper trees the page stops at {MAX_TREES} rounds. Stumps go on to {MAX_STUMPS:,}."
)


@dataclass(frozen=True, eq=False)
class Progress:
    """The round on show, and the curves as far as they are known."""

    run: Run
    standing: Standing
    train: Floats
    test: Floats

    def curve(self, values: list[float]) -> tuple[Floats, Floats]:
        return np.arange(1.0, len(self.train) + 1), np.array(values[: len(self.train)])

    @property
    def last(self) -> int:
        return self.run.length or self.run.horizon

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
            x,
            y,
            along,
            train,
            test,
            best=best,
            now=self.standing.m,
            of=ROUNDS,
            extra=extra,
            more=more,
        )


def _progress(settings: Settings) -> Progress:
    m = settings[ROUNDS] if settings[DEPTH] == 1 else min(settings[ROUNDS], MAX_TREES)
    run = Run(SOURCE.sample(settings), settings[DEPTH], max(m, PLAYED))
    standing = run.towards(m)
    furthest = run.furthest(standing)
    train = np.array(furthest.history.train[: furthest.m])
    return Progress(run, standing, train, run.test_errors(furthest.m))


def _scene(settings: Settings, now: Progress, marks: Sequence[Trace], caption: str) -> Scene:
    sample, standing, model = now.run.sample, now.standing, now.standing.latest.model
    return Scene(
        sample_figure(sample, [*plot.vote_regions(sample, standing), *marks]),
        numbers=error_stats(sample, standing.train, now.test[standing.m - 1]),
        caption=working.ending(now.run, standing) or caption,
        warning=TOO_MANY if settings[ROUNDS] > now.run.horizon == standing.m else "",
        answer=working.votes_answer(sample, model, settings[ASK]),
        stops=[*range(1, min(now.last, PLAYED + 1)), now.last],
        details=lambda: working.sheets(sample, standing),
        predict=model.predict,
        script=working.script(standing.m, now.run.depth),
        peer=working.peer(standing.m, now.run.depth),
    )


def _rule_and_mistakes(sample: Sample, standing: Standing) -> list[Trace]:
    return [
        *plot.cached_truth(sample),
        plot.rule_line(plot.rule_regions(sample, standing)),
        *plot.weighted_points(
            sample, standing.latest.distribution, standing.latest.mistakes, "Its mistakes"
        ),
    ]


def rounds(settings: Settings) -> Scene:
    now = _progress(settings)
    sample, latest = now.run.sample, now.standing.latest
    marks = _rule_and_mistakes(sample, now.standing)
    caption = "A point's area is its weight. This rule's mistakes will be larger in the next round."
    return replace(
        _scene(settings, now, marks, caption),
        side=now.errors(error_axis(), best=sample.best_error),
        formula=(
            rf"ε_{{{now.standing.m}}} = {tex(latest.error)}\qquad {working.alpha_tex(latest)}"
            rf"\qquad {working.z_tex(latest)}"
        ),
    )


def bound(settings: Settings) -> Scene:
    now = _progress(settings)
    sample, standing, latest = now.run.sample, now.standing, now.standing.latest
    marks = _rule_and_mistakes(sample, standing)
    caption = "The bound ∏Z falls in every round, and the training error stays under it."
    scene = _scene(settings, now, marks, caption)

    one = 1 / len(sample.y)
    ticks = {1.0: "100%", 0.1: "10%", 0.01: "1%", 0.001: "0.1%"}
    y = Axis("Error (log scale)", min(one, 0.02) / 4, 1.1, log=True, ticks=ticks)
    along, bounds = now.curve(standing.history.bounds)
    end = max(now.last, 4)
    extra = [
        line([0, *along], np.maximum([1, *bounds], y.low / 100), FIT, name="Bound ∏Z"),
        line([0, end], [one, one], MUTED, width=1),
        words([end], [one], ["one mistake"], MUTED, size=13, position="bottom left"),
    ]
    before = standing.history.bounds[standing.m - 2] if standing.m > 1 else 1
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
            rf"ε_{{{standing.m}}} = {tex(latest.error)}\qquad {working.z_tex(latest)}\qquad "
            rf"\text{{Train}} = {tex(standing.train)} \le \prod Z = {tex(before)}"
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
    sample, standing, weights = now.run.sample, now.standing, now.standing.latest.distribution
    least, flipped = standing.margins.min(), _flipped(settings, sample)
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
        ringed, name, extra = standing.margins <= least + 1e-9, "Least margin", []
        caption = "A point's margin is how safely it wins its vote. A mistake's margin is below 0."
    marks = [*plot.cached_truth(sample), *plot.weighted_points(sample, weights, ringed, name)]
    scene = _scene(settings, now, marks, caption)
    along, leasts = now.curve(standing.history.least_margins)
    curve = line(along, leasts, FIT, name="Least margin")
    stat = Stat("min_margin", "Least margin", least, code="model.margins(X, y).min()", color=FIT)
    total = standing.latest.model.alphas.sum()
    low = -0.3 if leasts[-1] > -0.3 else -round_up(-1.05 * leasts[-1])
    y = holding(Axis("Error, and margin", low, 0.3 if now.run.depth == 1 else 0.6), leasts)
    return replace(
        scene,
        side=now.errors(y, [curve], best=sample.best_error, more={"Least margin": leasts}),
        numbers=[*scene.numbers[:2], stat, *(extra or scene.numbers[2:])],
        formula=(
            r"\text{margin}_n = t_n \sum α_m h_m(\mathbf{x}_n)\ /\ \sum α_m\qquad "
            rf"\text{{the least, in round {standing.m}:}}"
            rf"\ {tex(least * total)}\ /\ {bracketed(tex(total))} = {tex(least)}"
        ),
    )
