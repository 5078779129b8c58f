"""One regression tree, depth by depth."""

import math

import numpy as np

from algorithms.tree.regression import Leaf, RegressionTree, fit_regression_tree
from explorer.core.incremental import incremental_map, sliced
from explorer.core.measures import error_stats, errors, shown_cost
from explorer.core.scene import Answer, DetailTable, Part, Scene, Stat
from explorer.core.settings import Integer, Settings
from explorer.core.terms import answer_marks
from explorer.core.topic import ASK
from explorer.data.sample import Sample
from explorer.figures.charts import error_curve, rms_axis, round_up
from explorer.figures.figure import Axis, Figure
from explorer.figures.marks import as_fit, line, segments
from explorer.figures.palette import FIT, MUTED, pale
from explorer.figures.plane import curves_and_points, sample_figure, truth
from explorer.figures.text import count, input_name, input_number, number, target_digits, tex
from explorer.topics.forest.setup import curve_sample
from explorer.topics.forest.staircase import cells_of
from explorer.wording import counted

DEPTH = Integer(
    "depth", "Depth", "The most splits on the way from the root to a leaf.", 2, range(13)
)
LEAF = Integer(
    "leaf",
    "Smallest leaf",
    "A split needs two branches with at least this many training rows each.",
    1,
    (1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50),
)
MAX_CONDITIONS = 6


@sliced
def _fitted(sample: Sample, min_leaf: int, depth: int) -> RegressionTree:
    return fit_regression_tree(sample.X, sample.y, max_depth=depth, min_leaf=min_leaf)


def _errors(sample: Sample, min_leaf: int, depth: int) -> tuple[float, float]:
    return errors(sample, lambda split: _fitted(split, min_leaf, depth).predict)


def _against_depth(sample: Sample, min_leaf: int, now: int) -> Figure:
    train, test = np.reshape(incremental_map(_errors, DEPTH.stops, sample, min_leaf), (-1, 2)).T
    deepest = DEPTH.stops[-1]
    x = Axis(DEPTH.label, -0.4, deepest + 0.4, ticks={d: str(d) for d in range(0, deepest + 1, 2)})
    y = rms_axis(sample, round_up(0.2 * sample.frame.size[1]))
    return error_curve(x, y, DEPTH.stops, train, test, best=sample.best_error, now=now, of=DEPTH)


def _conditions(sample: Sample, leaf: Leaf, max_length: int) -> list[str]:
    conditions = []
    for j in np.flatnonzero(np.isfinite(leaf.box.lower) | np.isfinite(leaf.box.upper)).tolist():
        name, ends = input_name(sample, j, max_length), (leaf.box.lower[j], leaf.box.upper[j])
        low, high = (input_number(sample, j, end) if math.isfinite(end) else "" for end in ends)
        if any(j in sample.inputs_of(k) for k, f in enumerate(sample.features) if k and f.levels):
            conditions.append(name if low else f"not {name}")
        elif low and high:
            conditions.append(f"{low} < {name} ≤ {high}")
        else:
            conditions.append(f"{name} > {low}" if low else f"{name} ≤ {high}")
    return conditions


def _answer(sample: Sample, tree: RegressionTree, place: tuple[float, float]) -> Answer:
    (reached,) = tree.destinations(sample.inputs_at(place[0]))
    leaf = next(leaf for leaf in tree.leaves if leaf.number == reached)
    asked = _conditions(sample, leaf, 14)
    if (extra := len(asked) - MAX_CONDITIONS) > 0:
        asked[MAX_CONDITIONS - 1 :] = [f"{extra + 1} more conditions"]
    digits = target_digits(sample, leaf.mean)
    mean = Part("Leaf's mean", leaf.mean, f"of {counted(leaf.size, 'target')}", FIT)
    return Answer(
        [*(Part(condition, math.nan) for condition in asked), mean],
        f"Everywhere in this leaf the tree predicts {number(leaf.mean, digits)}.",
        digits=digits,
    )


def _leaf_table(sample: Sample, tree: RegressionTree) -> DetailTable:
    squared = np.bincount(tree.destinations(sample.X), (sample.y - tree.predict(sample.X)) ** 2)
    leaves = tree.leaves
    return DetailTable(
        "The leaves",
        {
            "If": [" and ".join(_conditions(sample, leaf, 60)) or "always" for leaf in leaves],
            "Mean": [leaf.mean for leaf in leaves],
            "Training rows": [leaf.size for leaf in leaves],
            "Squared error": squared[[leaf.number for leaf in leaves]],
        },
    )


def _formula(sample: Sample, min_leaf: int, depth: int) -> str:
    before, now = (
        2 * shown_cost(_fitted(sample, min_leaf, own).predict(sample.X), sample.y)
        for own in (max(depth - 1, 0), depth)
    )
    impurity = rf"\text{{squared error}} = \sum_n (t_n - \text{{its leaf's mean}})^2 = {tex(now)}"
    if not depth:
        return impurity
    return rf"{impurity} \qquad \text{{at depth {depth - 1} it was }} {tex(before)}"


def regression_tree(settings: Settings) -> Scene:
    sample, min_leaf, depth = curve_sample(settings), settings[LEAF], settings[DEPTH]
    tree, cells, place = _fitted(sample, min_leaf, depth), cells_of(sample), settings[ASK]
    x, predicted = sample.rows[:, 0], tree.predict(sample.X)
    steps = line(*cells.staircase(tree.predict(cells.inputs)), FIT, width=3.5, name="Tree")
    traces = [
        *truth(sample),
        segments(x, sample.y, x, predicted, pale(MUTED, 0.7), width=1.2, name="Residuals"),
        *curves_and_points(sample, as_fit(steps)),
        *answer_marks(place, float(tree.predict(sample.inputs_at(place[0]))[0]) if place else 0),
    ]
    leaves = int(tree.nodes.is_leaf.sum())
    return Scene(
        sample_figure(sample, traces),
        _against_depth(sample, min_leaf, depth),
        [
            *error_stats(sample, *_errors(sample, min_leaf, depth)),
            Stat("leaves", "Leaves", leaves, count, code="len(model.leaves)"),
        ],
        _formula(sample, min_leaf, depth),
        "A leaf predicts the mean of its targets. A split lowers the squared error the most.",
        answer=place and _answer(sample, tree, place),
        details=lambda: [_leaf_table(sample, tree)],
        predict=tree.predict,
        script=(
            "from algorithms import fit_regression_tree\n\n"
            f"model = fit_regression_tree(X, y, max_depth={depth}, min_leaf={min_leaf})"
        ),
        peer=(
            "from sklearn.tree import DecisionTreeRegressor\n\n"
            "# It breaks ties between splits at random, so its tree can differ from ours.\n"
            f"peer = DecisionTreeRegressor(max_depth={depth}, min_samples_leaf={min_leaf}, "
            "random_state=0).fit(X, y)"
        )
        * bool(depth),
    )
