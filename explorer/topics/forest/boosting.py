"""Gradient boosting, round by round: the residuals, the tree fitted to them, and the sum."""

import math

import numpy as np

from algorithms.boosting.gradient import BoostedTrees
from algorithms.types import Floats
from explorer.core.incremental import incremental_map, within_budget
from explorer.core.measures import error_stats, shown_cost
from explorer.core.scene import Answer, DetailTable, Part, Scene, Stat
from explorer.core.settings import Choice, Integer, Number, Settings
from explorer.core.terms import answer_marks
from explorer.core.topic import ASK
from explorer.data.sample import Sample
from explorer.figures.charts import error_curve, rms_axis, round_up
from explorer.figures.figure import Axis, Figure
from explorer.figures.marks import as_fit, as_guide, class_dots, line, rings, segments
from explorer.figures.palette import ACCENT, FIT, INK, MUTED, TEST, pale
from explorer.figures.plane import curves_and_points, point_size, sample_figure, truth
from explorer.figures.text import (
    lowered,
    number,
    place_texts,
    target_digits,
    tex,
    without_round_off,
)
from explorer.topics.forest.rounds import (
    MAX_ROUNDS,
    BoostingParams,
    RoundState,
    errors_by_round,
    round_states,
)
from explorer.topics.forest.setup import curve_sample
from explorer.topics.forest.staircase import cells_of
from explorer.wording import show_number

ROUNDS = Integer("rounds", "Round", "How many trees have been added.", 3, range(1, MAX_ROUNDS + 1))
RATE = Number(
    "rate",
    "Learning rate ν",
    "The share of each tree's prediction that is added to the sum.",
    0.3,
    (0.01, 0.02, 0.03, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1.0),
)
WEAK_DEPTH = Integer(
    "weak",
    "Depth",
    "The depth of each round's tree; a stump has one split.",
    1,
    range(1, 7),
    show=lambda depth: "1 (stumps)" if depth == 1 else str(depth),
)
SIDE = Choice(
    "side",
    "Side plot",
    "Show what this round's tree was fitted to, or the errors of every round.",
    "residuals",
    {"residuals": "Residuals", "errors": "Errors"},
)


def _residual_plot(sample: Sample, state: RoundState, x: Axis) -> Figure:
    """The scale is the first round's throughout, so that the residuals are seen to shrink."""
    cells, latest = cells_of(sample), state.latest
    first = np.abs(sample.y - sample.y.mean()).max()
    reach = round_up(1.02 * max(first, np.abs(latest.residuals).max(), 0.1 * sample.frame.size[1]))
    points, m = np.column_stack([sample.rows[:, 0], latest.residuals]), latest.model.rounds
    tree = cells.staircase(latest.tree.predict(cells.inputs))
    traces = [
        as_guide(segments(x.low, 0, x.high, 0, MUTED, width=1)),
        class_dots(points, 0, size=0.8 * point_size(sample), name="Residuals"),
        line(*tree, ACCENT, width=3.5, name="This round's tree"),
    ]
    numbers = {
        x.title: points[:, 0],
        "Residual before this round": latest.residuals,
        "This round's tree": latest.tree.predict(sample.X),
    }
    y = Axis(f"Residual t − F{lowered(m - 1)}(x)", -reach, reach)
    note = "The tree is drawn along the main plot's line." * sample.is_wide
    return Figure(x, y, traces, note=note, numbers=numbers)


def _furthest(sample: Sample, params: BoostingParams, so_far: Floats) -> Floats:
    further = incremental_map(errors_by_round, range(50, MAX_ROUNDS + 1, 50), sample, params)
    return max([*further[-1:], so_far], key=lambda known: known.shape[1])


def _against_rounds(sample: Sample, params: BoostingParams, so_far: Floats) -> Figure:
    train, test = _furthest(sample, params, so_far)
    rounds, extra = np.arange(1, MAX_ROUNDS + 1), []
    if params.rate < 1:
        _, whole = _furthest(sample, params._replace(rate=1.0), np.empty((2, 0)))
        name = "Test error with ν = 1"
        extra.append(line(rounds[: len(whole)], whole, pale(TEST, 0.5), width=1.5, name=name))
    if len(test) == MAX_ROUNDS and not np.isnan(test).any():
        best = [test.argmin()]
        extra.append(rings(rounds[best], test[best], INK, size=13, name="Lowest"))
    x = Axis(ROUNDS.label, 0.9, 1.1 * MAX_ROUNDS, log=True)
    y = rms_axis(sample, round_up(0.2 * sample.frame.size[1]))
    now, noise = so_far.shape[1], sample.best_error
    return error_curve(x, y, rounds, train, test, best=noise, now=now, of=ROUNDS, extra=extra)


def _answer(sample: Sample, model: BoostedTrees, place: tuple[float, float]) -> Answer:
    terms = [float(term[0]) for term in model.terms(sample.inputs_at(place[0]))]
    total, rate = sum(terms, model.mean), show_number(model.rate)
    parts = [
        Part(f"Tree {m}", term, f"{rate} × {number(term / model.rate)}", FIT if term > 0 else MUTED)
        for m, term in enumerate(without_round_off(np.array(terms), abs(model.mean)).tolist(), 1)
    ]
    digits = target_digits(sample, total)
    return Answer(
        [Part("Mean of t", model.mean, constant=True), *parts],
        f"At {place_texts(sample, place)[0]} the sum is {number(total, digits)}.",
        total,
        total_label="F(x)",
        rest_label="other trees",
        digits=digits,
    )


def _round_table(model: BoostedTrees, errors: Floats) -> DetailTable:
    return DetailTable(
        "The rounds so far",
        {
            "Round": np.arange(1, model.rounds + 1),
            "Leaves": [int(tree.nodes.is_leaf.sum()) for tree in model.trees],
            "Cost J": model.costs,
            "Training error (RMS)": errors[0],
            "Test error (RMS)": errors[1],
        },
    )


def boosting(settings: Settings) -> Scene:
    sample, m, place = curve_sample(settings), settings[ROUNDS], settings[ASK]
    params = BoostingParams(settings[RATE], settings[WEAK_DEPTH])
    state, cells = round_states(sample, params, m)[-1], cells_of(sample)
    model, answer = state.latest.model, place and _answer(sample, state.latest.model, place)
    earlier = line(*cells.staircase(state.before), pale(FIT, 0.45), width=2, name="A round earlier")
    now = as_fit(line(*cells.staircase(state.after), FIT, width=3.5, name="Sum of trees"))
    main = sample_figure(
        sample,
        [
            *truth(sample),
            *curves_and_points(sample, earlier, now),
            *answer_marks(place, (answer and answer.total) or 0),
        ],
    )
    errors = within_budget(lambda: errors_by_round(sample, params, m))
    errors = np.full((2, m), math.nan) if errors is None else errors
    before = sample.y - state.latest.residuals
    after = before + params.rate * state.latest.tree.predict(sample.X)
    costs = [shown_cost(predicted, sample.y) for predicted in (before, after)]
    if settings[SIDE] == "errors":
        side = _against_rounds(sample, params, errors)
        caption = "The training error never rises. The test error can, once the trees fit noise."
    else:
        side = _residual_plot(sample, state, main.x)
        caption = "Each tree is fitted to the residuals: what the sum so far still gets wrong."
    options = f"{m}, rate={params.rate!r}, depth={params.depth}"
    return Scene(
        main,
        side,
        [
            *error_stats(sample, *errors[:, -1]),
            Stat("cost", "Cost J", costs[1], code="model.costs[-1]"),
        ],
        rf"F_{{{m}}}(x) = F_{{{m - 1}}}(x) + {show_number(params.rate)}\, h_{{{m}}}(x) \qquad "
        rf"J = \frac{{1}}{{2}} \sum_n (t_n - F(x_n))^2 \text{{: from }} {tex(costs[0])}"
        rf" \text{{ to }} {tex(costs[1])}",
        caption,
        answer=answer,
        details=lambda: [_round_table(model, errors)],
        predict=model.predict,
        script=(
            "from algorithms import fit_gradient_boosting\n\n"
            f"model = fit_gradient_boosting(X, y, {options})"
        ),
        peer=(
            "from sklearn.ensemble import GradientBoostingRegressor\n\n"
            "# It breaks ties between splits at random, so its trees can differ from ours.\n"
            "peer = GradientBoostingRegressor(\n"
            f"    n_estimators={m}, learning_rate={params.rate!r}, max_depth={params.depth}, "
            "random_state=0\n).fit(X, y)"
        ),
    )
