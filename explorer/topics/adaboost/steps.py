"""A round as four small steps."""

import math

import numpy as np

from algorithms.boosting.adaboost import Round
from algorithms.types import Floats
from explorer.core.measures import error_stats
from explorer.core.scene import Answer, Part, Scene, Stat
from explorer.core.settings import Settings
from explorer.core.topic import ASK
from explorer.data.sample import Sample
from explorer.figures.figure import Axis, Figure
from explorer.figures.marks import as_guide, boxes, segments, text_labels
from explorer.figures.palette import ACCENT, INK, MUTED, PAPER, class_color, pale
from explorer.figures.plane import sample_figure
from explorer.figures.text import class_name, class_tex, percent, tex
from explorer.topics.adaboost import plot, text
from explorer.topics.adaboost.run import RoundState, Run
from explorer.topics.adaboost.setup import DEPTH, MOVE, SOURCE, STEPS, round_and_step

FIND, WEIGH, REWEIGHT, VOTE = 1, 2, 3, 4
MIN_CELL = 0.004  # a share of the weight too thin to get a cell of its own
CAPTIONS = {
    FIND: "Fit one weak learner to the weighted points. The shading is this learner alone.",
    WEIGH: "Its weighted error ε is the weight of its mistakes. The smaller ε, the larger α.",
    REWEIGHT: "Its mistakes grow and the rest shrink, until each side holds half of the weight.",
    VOTE: "The weak learner votes with weight α. The shading is the vote of all so far.",
}


def _shares(latest: Round, step: int) -> Figure:
    """All the weight as one strip with a cell for each point, before and after reweighting."""
    strips = [latest.distribution, latest.reweighted][: 1 + (step >= REWEIGHT)]
    wrong = latest.mistakes & (step >= WEIGH)
    order = np.argsort(~wrong, kind="stable")
    rows, held = -np.arange(len(strips)), np.array([D[wrong].sum() for D in strips])
    edges = [D[order].cumsum()[D[order] > MIN_CELL] for D in strips]
    x, y = np.concatenate(edges), np.repeat(rows, [len(own) for own in edges])
    texts = [
        f"Mistakes: {percent(share)}" if step >= WEIGH else "A cell for each point"
        for share in held
    ]
    return Figure(
        Axis("Share of the weight", 0, 1, ticks={0: "0", 0.25: "¼", 0.5: "½", 0.75: "¾", 1: "1"}),
        Axis("", -1.4, 0.6, ticks={0: "Before", -1: "After"}),
        [
            boxes(0, held, rows - 0.25, rows + 0.25, ACCENT),
            boxes(held, 1, rows - 0.25, rows + 0.25, pale(MUTED, 0.45)),
            as_guide(segments(x, y - 0.25, x, y + 0.25, PAPER, width=1)),
            segments(0.5, -1.4, 0.5, 0.6, INK, dash="dot", name="Half"),
            text_labels(np.full(len(rows), 0.01), rows + 0.38, texts, position="middle right"),
        ],
        title=f"Step {step} of {len(STEPS)}: {STEPS[step - 1]}",
        numbers={
            "Point": np.arange(1, len(wrong) + 1),
            "The weak learner is": np.where(latest.mistakes, "wrong", "right"),
            **dict(zip(("Weight before", "Weight after"), strips, strict=False)),
        },
    )


def _formula(sample: Sample, state: RoundState, step: int) -> str:
    latest, m = state.latest, state.m
    if step == FIND:
        second = class_tex(sample, latest.model.classes[1])
        return rf"{text.learner_tex(sample, state)}\qquad t = +1\ \text{{is}}\ {second}"
    if step == WEIGH:
        error = rf"ε = \sum D_n\ \text{{of the mistakes}} = {tex(latest.error)}"
        return rf"{error}\qquad {text.alpha_tex(latest)}"
    if step == REWEIGHT and latest.error == 0:
        return r"Z = 0,\ \text{and with no mistakes the weights stay as they are}"
    if step == REWEIGHT:
        grown, shrunk = (math.exp(sign * latest.alpha) / latest.Z for sign in (1, -1))
        return (
            r"D_n \leftarrow D_n\,\exp(-α\,t_n h(\mathbf{x}_n))\,/\,Z"
            rf"\qquad \text{{mistakes}} \times {tex(grown)}"
            rf"\qquad \text{{the rest}} \times {tex(shrunk)}"
        )
    terms = [rf"{tex(alpha)}\,h_{{{k}}}" for k, alpha in enumerate(latest.model.alphas, 1)]
    shown = terms if m <= 5 else [*terms[:2], r"\cdots", *terms[-2:]]
    return rf"H(\mathbf{{x}}) = \text{{sign}}\,({' + '.join(shown)})"


def _learner_answer(sample: Sample, state: RoundState, x: Floats) -> Answer:
    model, learner = state.latest.model, state.latest.rule
    sign = float(learner.sign(x)[0])
    k = model.classes[int(sign > 0)]
    part = Part(
        f"Weak learner {state.m}", sign, text.stump_condition(sample, learner, x[0]), class_color(k)
    )
    return Answer(
        [part], f"This weak learner alone says {class_name(sample, k)}. It votes in step 4."
    )


def steps(settings: Settings) -> Scene:
    sample, place = SOURCE.sample(settings), settings[ASK]
    run = Run(sample, settings[DEPTH])
    run.after(round_and_step(MOVE.stops[-1])[0] + 1)  # to know where the slider ends
    stops = MOVE.stops[: run.length and len(STEPS) * run.length]
    m, step = round_and_step(min(settings[MOVE], stops[-1]))
    state = run.after(m)
    latest, model, voted = state.latest, state.latest.model, step == VOTE

    own = plot.learner_regions(sample, state)
    shading = plot.vote_regions(sample, state) if voted else own
    weights = latest.reweighted if step >= REWEIGHT else latest.distribution
    points = plot.weighted_points(
        sample, weights, latest.mistakes & (step >= WEIGH), "Its mistakes"
    )
    stats = [
        (
            WEIGH,
            Stat(
                "weighted_error", "Weighted error ε", latest.error, code="last.error", color=ACCENT
            ),
        ),
        (WEIGH, Stat("alpha", "Vote weight α", latest.alpha, code="last.alpha")),
        (REWEIGHT, Stat("normalizer", "Normaliser Z", latest.Z, code="last.Z")),
        (VOTE, error_stats(sample, state.train, math.nan)[0]),
    ]
    explains_end = voted or (step == REWEIGHT and latest.error == 0)
    return Scene(
        sample_figure(sample, [*shading, plot.learner_line(own), *points]),
        _shares(latest, step),
        [
            stat if step >= known else Stat(stat.key, stat.label, math.nan, color=stat.color)
            for known, stat in stats
        ],
        _formula(sample, state, step),
        (explains_end and text.ending(run, state)) or CAPTIONS[step],
        answer=(
            _learner_answer(sample, state, sample.inputs_at(place))
            if place and not voted
            else text.votes_answer(sample, model, place)
        ),
        stops=stops,
        details=lambda: text.detail_tables(sample, state),
        predict=model.predict if voted else plot.learner_predictor(state),
        script=text.script(m, run.depth),
    )
