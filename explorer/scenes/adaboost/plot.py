"""What AdaBoost's views share: weighted points, exact regions, the votes at a place."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from algorithms.adaboost import Ensemble, Round
from algorithms.patchwork import patchwork
from algorithms.stumps import Patch, Rule, Stump
from algorithms.types import Bools, Floats
from explorer.data.sample import Sample
from explorer.figures.figure import Trace
from explorer.figures.marks import line, rings
from explorer.figures.palette import ACCENT, class_color, pale
from explorer.figures.plane import block_regions, point_size, sample_points, truth
from explorer.figures.text import number, tex, tex_name
from explorer.links import shorten
from explorer.scenes.adaboost.run import Run, Stage
from explorer.scenes.scene import Answer, Part, Sheet

LEAST_SIZE = 3.5  # pixels: a point with next to no weight can still be seen, and dragged
PERFECT = "The rounds end here: this rule makes no mistakes, so it outvotes any others."
CHANCE = "The rounds end here: under the new weights no rule beats chance, so α would be 0."

cached_truth = lru_cache(maxsize=64)(truth)


def regions_of(sample: Sample, model: Ensemble, patches: Sequence[Patch]) -> list[Trace]:
    plane = patchwork(patches)
    return block_regions(
        sample,
        plane.x_cuts,
        plane.y_cuts,
        lambda X: model.classes[plane.favours_second(X).astype(np.intp)],
    )


def rule_line(regions: Sequence[Trace]) -> Trace:
    """The border of one rule's regions, as a pale band that lets the vote's border show."""
    return line(regions[-1]["x"], regions[-1]["y"], pale(ACCENT, 0.45), width=9, name="This rule")


def weighted_points(sample: Sample, weights: Floats, ringed: Bools, name: str) -> list[Trace]:
    """Each marker's area is its point's weight."""
    sizes = np.maximum(point_size(sample) * np.sqrt(len(weights) * weights), LEAST_SIZE)
    width = 1.5 if len(weights) <= 400 else 0.7
    around = 1.25 * sizes[ringed] + 3 * width
    x, y = sample.points[ringed].T
    marks = rings(x, y, ACCENT, size=around, width=width, name=name)
    return [*sample_points(sample, sizes), marks]


def ending(run: Run, stage: Stage) -> str:
    """Why no round follows this one, if none does."""
    if stage.latest.model.ending:
        return PERFECT
    return CHANCE if run.length == stage.m else ""


def _rule_text(sample: Sample, model: Ensemble, rule: Rule) -> str:
    """The rule as the condition under which it says the second class, t = +1."""
    second = shorten(sample.classes[model.classes[1]], 12)
    if not isinstance(rule, Stump):
        return f"a tree of {len(rule.tree.leaves)} leaves"
    if rule.question is None:
        return f"{'always' if rule.left > 0 else 'never'} {second}"
    name = shorten(sample.input_names[rule.question.column], 12)
    return (
        f"{second} if {name} {'≤' if rule.left > 0 else '>'} {number(rule.question.threshold, 4)}"
    )


def finding(sample: Sample, rule: Rule, x: Floats) -> str:
    """What a stump finds at a point. A tree's path is too long for a row of an answer."""
    if not isinstance(rule, Stump) or rule.question is None:
        return ""
    column, cut = rule.question.column, rule.question.threshold
    side = "≤" if x[column] <= cut else ">"
    return f"{shorten(sample.input_names[column], 12)} {side} {number(cut, 4)}"


def rule_tex(sample: Sample, stage: Stage) -> str:
    rule, h = stage.latest.rule, rf"h_{{{stage.m}}}"
    if not isinstance(rule, Stump):
        return rf"{h}\ \text{{is a tree of {len(rule.tree.leaves)} leaves}}"
    if rule.question is None:
        return rf"{h} = {rule.left:+.0f}\ \text{{everywhere}}"
    name, side = (
        tex_name(sample.input_names[rule.question.column]),
        r"\le" if rule.left > 0 else ">",
    )
    return rf"{h} = +1\ \text{{if}}\ {name} {side} {tex(rule.question.threshold, 4)}"


def alpha_tex(latest: Round) -> str:
    formula = r"α = \frac{1}{2}\,\ln\,((1 - ε)/ε)"
    if latest.error == 0:
        return rf"{formula} = \infty,\ \text{{held at}}\ {tex(latest.alpha)}"
    return rf"{formula} = {tex(latest.alpha)}"


def z_tex(latest: Round) -> str:
    return rf"Z = 2\,\text{{√}}(ε(1 - ε)) = {tex(latest.Z)}"


def votes_answer(
    sample: Sample, model: Ensemble, place: tuple[float, float] | None
) -> Answer | None:
    """Each round's αₘ hₘ(x)."""
    if place is None:
        return None
    x = sample.inputs_at(place)
    parts = [
        Part(
            f"Round {m}",
            vote,
            finding(sample, rule, x[0]),
            class_color(model.classes[int(vote > 0)]),
        )
        for m, (vote, rule) in enumerate(zip(model.votes_at(x[0]), model.rules, strict=True), 1)
    ]
    verdict = f"So the class is {shorten(sample.classes[model.predict(x)[0]], 18)}."
    total = sum(part.value for part in parts)
    return Answer(parts, verdict, total, total_label="Σ α h(x)", rest_label="others")


def sheets(sample: Sample, stage: Stage) -> list[Sheet]:
    latest, model, m = stage.latest, stage.latest.model, stage.m
    order = np.argsort(-latest.distribution, kind="stable")
    return [
        Sheet(
            "Every round",
            {
                "Round": np.arange(1, m + 1),
                "Rule": [_rule_text(sample, model, rule) for rule in model.rules],
                "ε": stage.history.errors[:m],
                "α": model.alphas,
                "∏Z": stage.history.bounds[:m],
                "Training error": stage.history.train[:m],
                "Least margin": stage.history.least_margins[:m],
            },
        ),
        Sheet(
            f"Every point in round {m}",
            {
                "Point": order + 1,
                "Class": np.array(sample.classes)[sample.y[order]],
                "Weight": latest.distribution[order],
                "This rule is": np.where(latest.mistakes[order], "wrong", "right"),
                "New weight": latest.reweighted[order],
                "Margin": stage.margins[order],
            },
        ),
    ]


def script(m: int, depth: int) -> str:
    return (
        "from itertools import islice\n\nfrom algorithms import boost\n\n"
        f"*earlier, last = islice(boost(X, y, depth={depth}), {m})\nmodel = last.model"
    )


def peer(m: int, depth: int) -> str:
    """There is none for stumps, which scikit-learn picks by Gini and not by weighted error."""
    if depth == 1:
        return ""
    return (
        "from sklearn.ensemble import AdaBoostClassifier\n"
        "from sklearn.tree import DecisionTreeClassifier\n\n"
        "# It breaks ties between splits at random, and all later rounds may then differ.\n"
        f"tree = DecisionTreeClassifier(max_depth={depth})\n"
        f"peer = AdaBoostClassifier(tree, n_estimators={m}, random_state=0).fit(X, y)"
    )
