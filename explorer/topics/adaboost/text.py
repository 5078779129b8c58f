"""AdaBoost's weak learners and votes as text, formulas, tables and code."""

import numpy as np

from algorithms.boosting.adaboost import Ensemble, Round
from algorithms.boosting.stumps import Rule, Stump
from algorithms.tree import Threshold
from algorithms.types import Floats
from explorer.core.scene import Answer, DetailTable, Part
from explorer.data.sample import Sample
from explorer.figures.palette import class_color
from explorer.figures.text import class_name, feature_name, input_digits, number, tex, tex_name
from explorer.topics.adaboost.run import RoundState, Run
from explorer.wording import shorten_all

PERFECT = "The rounds end here: this weak learner makes no mistakes, and outvotes any others."
CHANCE = "The rounds end here: now no weak learner beats chance, so α would be 0."


def ending(run: Run, state: RoundState) -> str:
    """Why no round follows this one, if none does."""
    if state.latest.model.ending:
        return PERFECT
    return CHANCE if run.length == state.m else ""


def _condition(sample: Sample, question: Threshold, above: bool, max_length: int = 14) -> list[str]:
    """One side of a stump as a name, a sign and a value. A category's values are named."""
    column, cut = question.column, question.threshold
    j = next(j for j in range(len(sample.features)) if column in sample.inputs_of(j))
    name = feature_name(sample, j, max_length)
    levels = shorten_all(sample.features[j].levels, max_length)
    if not levels:
        return [name, "≤>"[above], number(cut, max(4, input_digits(sample, column, cut)))]
    if j >= sample.on_axes:  # an indicator
        return [name, "≠="[above], levels[1 + sample.inputs_of(j).index(column)]]
    own = [level for code, level in enumerate(levels) if (code > cut) == above]
    if len(own) == 1:
        return [name, "=", *own]
    return [name, "∈", f"{{{', '.join(own if len(own) < 4 else [own[0], '…', own[-1]])}}}"]


def _learner_text(sample: Sample, model: Ensemble, learner: Rule) -> str:
    """A weak learner as the condition under which it predicts the second class, t = +1."""
    second = sample.classes[model.classes[1]]
    if not isinstance(learner, Stump):
        return f"a tree of {len(learner.tree.leaves)} leaves"
    if learner.question is None:
        return f"{'always' if learner.left > 0 else 'never'} {second}"
    return (
        f"{second} if {' '.join(_condition(sample, learner.question, bool(learner.left < 0), 60))}"
    )


def stump_condition(sample: Sample, learner: Rule, x: Floats) -> str:
    """Which side of a stump a point is on. A tree's path is too long for a row of an answer."""
    if not isinstance(learner, Stump) or learner.question is None:
        return ""
    above = bool(x[learner.question.column] > learner.question.threshold)
    return " ".join(_condition(sample, learner.question, above))


def learner_tex(sample: Sample, state: RoundState) -> str:
    learner, h = state.latest.rule, rf"h_{{{state.m}}}"
    if not isinstance(learner, Stump):
        return rf"{h}\ \text{{is a tree of {len(learner.tree.leaves)} leaves}}"
    if learner.question is None:
        return rf"{h} = {learner.left:+.0f}\ \text{{everywhere}}"
    name, sign, value = _condition(sample, learner.question, bool(learner.left < 0), 18)
    return rf"{h} = +1\ \text{{if}}\ {tex_name(name)} {sign} {tex_name(value, 44)}"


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
            stump_condition(sample, learner, x[0]),
            class_color(model.classes[int(vote > 0)]),
        )
        for m, (vote, learner) in enumerate(zip(model.votes_at(x[0]), model.rules, strict=True), 1)
    ]
    verdict = f"So the class is {class_name(sample, model.predict(x)[0], 18)}."
    total = sum(part.value for part in parts)
    return Answer(parts, verdict, total, total_label="Σ α h(x)")


def detail_tables(sample: Sample, state: RoundState) -> list[DetailTable]:
    latest, model, m = state.latest, state.latest.model, state.m
    order = np.argsort(-latest.distribution, kind="stable")
    return [
        DetailTable(
            "Every round",
            {
                "Round": np.arange(1, m + 1),
                "Weak learner": [_learner_text(sample, model, learner) for learner in model.rules],
                "ε": state.history.errors[:m],
                "α": model.alphas,
                "∏Z": state.history.bounds[:m],
                "Training error": state.history.train[:m],
                "Smallest margin": state.history.min_margins[:m],
            },
        ),
        DetailTable(
            f"Every point in round {m}",
            {
                "Point": order + 1,
                "Class": np.array(sample.classes)[sample.y[order]],
                "Weight": latest.distribution[order],
                "The weak learner is": np.where(latest.mistakes[order], "wrong", "right"),
                "New weight": latest.reweighted[order],
                "Margin": state.margins[order],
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
        f"rounds = min({m}, 2 * 10**7 // X.size)\n"
        "peer = AdaBoostClassifier(tree, n_estimators=rounds, random_state=0).fit(X, y)\n"
        f"if rounds < {m}:\n"
        '    print(f"scikit-learn stopped short, after {rounds} rounds.")'
    )
