"""Trees by hand: the information gain of a split, and the best split by Gini impurity."""

import math
from random import Random

import numpy as np

from algorithms.tree import Split, Threshold, evaluate_split, make_problem
from algorithms.tree.impurity import gini, split_scores
from algorithms.types import Floats, Ints
from explorer.figures.marks import segments
from explorer.figures.palette import ACCENT, MUTED
from explorer.practice.links import live_frame, live_link
from explorer.practice.plots import class_points, plane_axes, squared_paper
from explorer.practice.points import class_table, integer_grid
from explorer.practice.problem import Blank, Choose, Kind, Option, Problem, Step, require
from explorer.practice.text import cleaned, num, plain
from explorer.topics.trees.setup import SOURCE

GRID = integer_grid(-1, 2)
AXES = plane_axes(-1, 2)
CUTS = [Threshold(column, at) for column in (0, 1) for at in (-0.5, 0.5, 1.5)]
SIDES = ("yes", "no")
UNWEIGHTED = "Weight each branch by its share of the points."


def _draw(random: Random, count: int) -> tuple[Floats, Ints]:
    """Points of two classes of unequal size, with one in every row and column of the grid."""
    size = random.choice([size for size in range(3, count - 2) if 2 * size != count])
    while True:
        points = random.sample(GRID, count)
        if all(len(set(values)) == 4 for values in zip(*points, strict=True)):
            rows = [*sorted(points[:size]), *sorted(points[size:])]
            return np.array(rows, float), np.repeat([0, 1], [size, count - size])


def _label(cut: Threshold) -> str:
    return f"x{'₁₂'[cut.column]} ≤ {plain(cut.threshold)}"


def _ends(cut: Threshold) -> tuple[float, float, float, float]:
    at, low, high = cut.threshold, AXES[0].low, AXES[0].high
    return (low, at, high, at) if cut.column else (at, low, at, high)


def _entropy_working(counts: Floats, value: float) -> str:
    if not counts.all():
        return "one class alone, so $H = 0$"
    shares = [f"{count:g}/{counts.sum():g}" for count in counts]
    return "$H = " + " ".join(rf"- ({p}) \log_2({p})" for p in shares) + f" = {num(value)}$"


def _gini_working(counts: Floats, value: float) -> str:
    squares = " - ".join(f"({count:g}/{counts.sum():g})^2" for count in counts)
    return f"$G = 1 - {squares} = {num(value)}$"


def _held(counts: Floats) -> str:
    return f"{counts[0]:g} of A and {counts[1]:g} of B"


def _gain_step(question: str, split: Split, letter: str) -> Step:
    """It follows from the blanks `root`, `yes` and `no`."""
    sizes = split.counts.sum(axis=1)
    after = f"{split.shares[0]} * yes + {split.shares[1]} * no"
    mistakes = {"That is what remains. Subtract it from the root's.": after}
    if cleaned((split.shares[0] - 0.5) * np.ptp(split.impurities)):
        mistakes[UNWEIGHTED] = "root - (yes + no) / 2"
    terms = (
        f"({size:g}/{sizes.sum():g}) × {num(impurity)}"
        for size, impurity in zip(sizes, split.impurities, strict=True)
    )
    return Step(
        question,
        [Blank("gain", "Gain", split.gain, f"root - ({after})", mistakes)],
        f"From the root's ${letter}$, subtract each branch's, times its share of the points.",
        [f"${num(split.before)} - {' - '.join(terms)} = {num(split.gain)}$"],
    )


def information_gain(random: Random) -> Problem:
    (points, y), cut = _draw(random, random.randint(8, 10)), random.choice(CUTS)
    problem = make_problem(points, y, criterion="gain_ratio")
    split = evaluate_split(problem, problem.rows, cut)
    require(split.gain > 0.06 and split.impurities.any() and split.split_information < 0.98)
    sizes, whole = split.counts.sum(axis=1), split.counts.sum(axis=0)

    def entropy_blank(key: str, label: str, value: float) -> Blank:
        bases = {"ln": math.log(2), r"$\log_{10}$": math.log10(2)}
        wrong = {rf"Use $\log_2$, not {name}.": value * scale for name, scale in bases.items()}
        return Blank(
            key, label, value, "", wrong | {"Entropy is never negative.": -value} if value else {}
        )

    rule = r"$H = -\sum p \log_2 p$, over the classes' shares $p$. $\log_2 p = \ln p/\ln 2$."
    steps = [
        Step(
            "Find the entropy of the root, in bits.",
            [entropy_blank("root", "$H$", split.before)],
            rule,
            [f"It holds {_held(whole)}: {_entropy_working(whole, split.before)}"],
        ),
        Step(
            "Find the entropy of each branch.",
            [
                entropy_blank(side, f"$H$ of “{side}”", value)
                for side, value in zip(SIDES, split.impurities, strict=True)
            ],
            f"Count each class where {_label(cut)} holds, and where it does not. A branch of one"
            " class has no entropy.",
            [
                f"“{side.title()}” holds {_held(counts)}: {_entropy_working(counts, value)}"
                for side, counts, value in zip(SIDES, split.counts, split.impurities, strict=True)
            ],
        ),
        _gain_step("Find the information gain.", split, "H"),
        Step(
            "Find the split information, and the gain ratio that C4.5 uses.",
            [
                entropy_blank("information", "Split information", split.split_information),
                Blank("ratio", "Gain ratio", split.score, "gain / information"),
            ],
            "The split information is the entropy of the two branches' shares of the points. The"
            " gain ratio is the gain divided by it.",
            [
                f"The branches hold {sizes[0]:g} and {sizes[1]:g} points:"
                f" {_entropy_working(sizes, split.split_information)}",
                f"${num(split.gain)}/{num(split.split_information)} = {num(split.score)}$",
            ],
        ),
    ]
    frame = live_frame(SOURCE, points)
    share = (cut.threshold - frame.corner[cut.column]) / frame.size[cut.column]
    own = {("across", "up")[cut.column]: round(share, 4)}
    drawn = segments(*_ends(cut), ACCENT, width=3, name=f"Split {_label(cut)}")
    return Problem(
        f"A decision tree's root holds these points. It asks whether {_label(cut)}, and has a"
        " branch for “yes” and one for “no”.",
        class_table(points, y),
        steps,
        live_link("trees", points, y, view="gain", criterion="entropy", **own),
        squared_paper(*AXES, [drawn, *class_points(points, y)], one_scale=True),
        live_note=f"The problem's split is your split on x{'₁₂'[cut.column]}.",
    )


def best_split(random: Random) -> Problem:
    points, y = _draw(random, random.randint(7, 8))
    sides = np.array([points[:, cut.column] <= cut.threshold for cut in CUTS])
    branches = np.array(
        [[(side & (y == k)).sum(axis=1) for side in (sides, ~sides)] for k in (0, 1)]
    )
    gains = split_scores(np.bincount(y).astype(float), branches.astype(float), "gini")
    *_, second, best = gains.argsort().tolist()
    require(gains[best] - gains[second] > 0.0201)
    problem, cut = make_problem(points, y), CUTS[best]
    split = evaluate_split(problem, problem.rows, cut)
    require(split.impurities.any())
    unweighted = gini(branches / branches.sum(axis=0)).sum(axis=0).round(9)
    purest = int(unweighted.argmin())
    whole = split.counts.sum(axis=0)

    def gini_blank(key: str, label: str, value: float) -> Blank:
        wrong = {r"That is $\sum p^2$. Subtract it from 1.": 1 - value} if value != 0.5 else {}
        return Blank(key, label, value, "", wrong)

    steps = [
        Step(
            "Find the Gini impurity of the root.",
            [gini_blank("root", "$G$", split.before)],
            r"$G = 1 - \sum p^2$, over the classes' shares $p$.",
            [f"It holds {_held(whole)}: {_gini_working(whole, split.before)}"],
        ),
        Step(
            "Place the best split.",
            Choose(
                "split",
                [Option(_label(each), _ends(each)) for each in CUTS],
                _label(cut),
                mistakes={UNWEIGHTED: _label(CUTS[purest])}
                if unweighted[purest] < unweighted[best]
                else {},
            ),
            "For each split, weight each branch's $G$ by its share of the points, and add the two."
            " The least sum has the highest gain. Try first those that leave a pure branch.",
            [
                f"{_label(each)} gains {num(gain)}" + (", the most." if each is cut else ".")
                for each, gain in zip(CUTS, gains, strict=True)
            ],
        ),
        Step(
            "Find the Gini impurity of each branch of the best split.",
            [
                gini_blank(side, f"$G$ of “{side}”", value)
                for side, value in zip(SIDES, split.impurities, strict=True)
            ],
            "The “yes” branch has the points to the left of the split, or below it.",
            [
                f"“{side.title()}” holds {_held(counts)}: {_gini_working(counts, value)}"
                for side, counts, value in zip(SIDES, split.counts, split.impurities, strict=True)
            ],
        ),
        _gain_step("Find its gain: the fall in Gini impurity.", split, "G"),
    ]
    x0, y0, x1, y1 = np.array([_ends(each) for each in CUTS]).T
    candidates = segments(x0, y0, x1, y1, MUTED, dash="dot", name="Possible splits")
    return Problem(
        "A decision tree's root holds these points. CART tries each threshold midway between two"
        " values of a feature, and takes the split that lowers the Gini impurity most.",
        class_table(points, y),
        steps,
        live_link("trees", points, y, view="gain"),
        squared_paper(*AXES, [candidates, *class_points(points, y)], one_scale=True),
        [segments(*_ends(cut), ACCENT, width=3, name="Best split")],
    )


KINDS = [
    Kind("trees-gain", "The information gain of a split", information_gain),
    Kind("trees-best-split", "The best split by Gini impurity", best_split),
]
