"""The course's words, each pointed out on one plot of penguins."""

from dataclasses import replace
from functools import cache

import numpy as np

from algorithms.bayes.classifier import BayesClassifier
from algorithms.bayes.gaussian_bayes import Gaussians, ellipse, fit_gaussian_bayes
from algorithms.types import Floats
from explorer.core.adapter import Adapter
from explorer.core.measures import error_stats, errors
from explorer.core.scene import Scene, Stat
from explorer.core.settings import Integer, Settings
from explorer.data.real import real_table
from explorer.data.sample import Sample
from explorer.data.splits import table_sample
from explorer.figures.figure import Axis, Figure, Trace
from explorer.figures.marks import boxes, dots, joined, line, rings, segments, text_labels, xy
from explorer.figures.palette import ACCENT, INK, pale
from explorer.figures.plane import sample_figure, sample_points
from explorer.figures.text import count, tex

MEANINGS = {
    "Pattern": "one thing that we observe. Here, one penguin",
    "Feature": "one measurement of a pattern, such as the length of its bill",
    "Feature space": "all the points where a pattern could lie, with an axis for each feature",
    "Class": "one of the kinds that we want to tell apart. Here, a species",
    "Target": "the right answer for a pattern. This penguin is a Gentoo",
    "Training data": "the patterns, with their targets, that we learn from",
    "Model": "our description of the data, with numbers to fit. Here, a Gaussian for each class",
    "Classifier": "the function that gives every point of feature space a class",
    "Cost": "one number for how badly we do. Here, the share of training patterns that are wrong",
    "Test data": "patterns kept aside, to judge the classifier on what it has not seen",
}
NAMES = tuple(MEANINGS)
WORD = Integer(
    "word", "Word", "The word that is pointed out.", 1, range(1, 11), show=lambda k: NAMES[k - 1]
)


@cache
def penguins() -> tuple[Sample, BayesClassifier[Gaussians]]:
    columns = ("bill_length", "bill_depth")
    sample = table_sample(real_table("penguins"), columns, "species", 0, classify=True, cut=None)
    return replace(sample, notes=()), fit_gaussian_bayes(sample.X, sample.y)


def _ringed(points: Floats, *, size: float, name: str, width: float = 2) -> Trace:
    return rings(*xy(points), ACCENT, size=size, width=width, name=name)


def _pointed_out(
    word: str, sample: Sample, model: BayesClassifier[Gaussians]
) -> tuple[list[Trace], str]:
    """The marks for a word, and its formula."""
    left, right, bottom, top = sample.frame
    x, y = sample.points[np.argmax(np.where(sample.y == 2, sample.points[:, 0], 0))]
    one = rings([x], [y], ACCENT, size=24, width=3.5, name=word)
    wrong = model.predict(sample.X) != sample.y
    gentoo, N = sample.points[sample.y == 2], len(sample.y)
    if word == "Pattern":
        return [one], rf"\mathbf{{x}} = ({tex(x)},\ {tex(y)})"
    if word == "Feature":
        return [
            segments(left, y, x, y, ACCENT, width=4, name=word),
            one | {"name": ""},
        ], rf"x_1 = {tex(x)}\ \text{{mm}}"
    if word == "Feature space":
        plane = boxes(left, right, bottom, top, pale(ACCENT, 0.1), edge=ACCENT, name=word)
        return [plane], r"\mathbf{x} = (x_1, x_2) \in ℝ^2"
    if word == "Class":
        formula = r"\text{Adelie},\ \text{Chinstrap},\ \text{Gentoo}"
        return [_ringed(gentoo, size=15, name="One class")], formula
    if word == "Target":
        label = text_labels([x], [y - 0.6], ["t = Gentoo"], ACCENT, size=17, position="bottom left")
        return [one, label], r"t = \text{Gentoo}"
    if word == "Training data":
        formula = rf"(\mathbf{{x}}_1, t_1), …, (\mathbf{{x}}_{{{N}}}, t_{{{N}}})"
        return [_ringed(sample.points, size=14, width=1.2, name=word)], formula
    if word == "Model":
        classes = zip(model.likelihood.means, model.likelihood.covariances, strict=True)
        ellipses = line(*joined(ellipse(*own, 2) for own in classes), ACCENT, name=word)
        return [ellipses], r"p(\mathbf{x} \mid \text{class } k) = N(\mathbf{x} \mid μ_k, Σ_k)"
    decided = Adapter(model, sample).regions(sample.frame.grid())
    if word == "Classifier":
        return decided, r"y(\mathbf{x}) = \text{the most probable class at } \mathbf{x}"
    if word == "Cost":
        mistakes = _ringed(sample.points[wrong], size=20, width=3, name="Mistakes")
        return [*decided, mistakes], rf"E = {wrong.sum()} / {N} = {tex(wrong.mean())}"
    missed = np.count_nonzero(model.predict(sample.X_test) != sample.y_test)
    unseen = dots(*xy(sample.test_rows), INK, size=10, symbol="x", name=word)
    return [*decided, unseen], rf"E_\text{{test}} = {missed} / {len(sample.y_test)}"


def _list(present: int) -> Figure:
    rows = -np.arange(1.0, len(NAMES) + 1)
    traces = [
        boxes(0.02, 0.98, -present - 0.45, -present + 0.45, pale(ACCENT), edge=ACCENT),
        text_labels(np.full(len(NAMES), 0.07), rows, NAMES, size=19, position="middle right"),
    ]
    return Figure(Axis("", 0, 1, hidden=True), Axis("", rows[-1] - 0.6, -0.4, hidden=True), traces)


def vocabulary(settings: Settings) -> Scene:
    sample, model = penguins()
    word = NAMES[settings[WORD] - 1]
    marks, formula = _pointed_out(word, sample, model)
    main = sample_figure(sample, [*marks[:-1], *sample_points(sample), marks[-1]])
    numbers = [Stat("training_patterns", "Training patterns", len(sample.y), count, code="len(y)")]
    train, test = error_stats(sample, *errors(sample, lambda _: model.predict))
    numbers += {"Cost": [train], "Test data": [train, test]}.get(word, [])
    basis = f"{sample.basis} " if word == "Test data" else ""
    return Scene(
        replace(main, editable=False),
        _list(settings[WORD]),
        numbers,
        formula,
        f"{word}: {MEANINGS[word]}.",
        basis=basis,
        credit=sample.credit,
        script="from algorithms import fit_gaussian_bayes\n\nmodel = fit_gaussian_bayes(X, y)",
        sample=sample,
    )
