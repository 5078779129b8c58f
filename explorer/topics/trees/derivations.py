"""From the class shares at a node, by way of entropy, to a split's information gain."""

from collections.abc import Iterator

import numpy as np

from algorithms.tree import Split, evaluate_split
from algorithms.tree.impurity import entropy
from algorithms.types import Floats
from explorer.core.derivation import Derivation, Step
from explorer.core.equation import MAX_TERMS, Equation, added, equal, factor
from explorer.core.scene import Scene
from explorer.core.settings import Settings
from explorer.data.sample import Sample
from explorer.figures.figure import Figure
from explorer.figures.highlights import graph, highlighted
from explorer.figures.marks import boxes, line, rings, text_labels
from explorer.figures.palette import ACCENT, FIT, INK, pale
from explorer.figures.text import class_name, class_tex, number, tex
from explorer.figures.tree_regions import Partition
from explorer.topics.trees.best_split import SPLIT
from explorer.topics.trees.gains import CandidateSplits
from explorer.topics.trees.setup import checked_sample, fitted, params_of, problem_of


def _shares(counts: Floats) -> list[str]:
    return [rf"\frac{{{count:.0f}}}{{{counts.sum():.0f}}}" for count in counts if count]


def _entropy_line(name: str, value: float, counts: Floats, formula: str = "") -> Equation:
    p = counts[counts > 0] / counts.sum()
    terms = [rf"- {share} \log_2 {share}" for share in _shares(counts)]
    working = r" \allowbreak ".join(terms) * (len(terms) <= MAX_TERMS)
    return equal((name, value), (formula, -np.sum(p * np.log2(p))), working, scale=1)


def _weighted(split: Split) -> str:
    shares = _shares(split.counts.sum(axis=1))
    impurities = split.impurities[split.shares > 0]
    return added(rf"{s} \times {factor(own)}" for s, own in zip(shares, impurities, strict=True))


def _entropy_curve(sample: Sample, classes: list[int], p: Floats) -> Figure:
    along = np.linspace(0, 1, 201)
    if len(p) == 2:
        curve, H = line(along, entropy(np.array([along, 1 - along])), FIT), float(entropy(p))
        traces = [curve | {"name": "Entropy"}, *highlighted([p[0], H], [f"H = {number(H)}"])]
        return graph(f"Share of {class_name(sample, classes[0])}", "Entropy (bits)", traces)
    curve = line(along, entropy(along[None]), FIT, name="−p log₂ p")
    names = [class_name(sample, k) for k in classes]
    marks = highlighted(np.column_stack([p, entropy(p[None])]), names)
    return graph("A class's share p", "Its term of the entropy (bits)", [curve, *marks])


def _areas(split: Split) -> Figure:
    """A box for each branch, as wide as its share and as high as its entropy."""
    right, H = np.cumsum(split.shares), split.impurities
    left, wide = right - split.shares, split.shares > 0.08
    texts = [f"H = {number(own)}\n " for own in H[wide]]
    traces = [
        boxes(left, right, 0, H, pale(FIT, 0.35), edge=FIT, name="Each branch"),
        line([0, 1], [split.before] * 2, INK, name="Before the split"),
        line([0, 1], [split.shares @ H] * 2, ACCENT, dash="dot", name="After it, on average"),
        text_labels((left + right)[wide] / 2, H[wide], texts, size=16),
    ]
    return graph("Share of the node's points", "Entropy (bits)", traces)


def _own_criterion(criterion: str, split: Split, scene: Scene) -> Step:
    if criterion == "gain_ratio":
        return Step(
            "The gain ratio",
            "Many small branches are pure by chance, and so have a high gain. C4.5 divides by the "
            "**split information**, the entropy of the branches' sizes. This tree compares that "
            "**gain ratio**.",
            [
                _entropy_line(
                    r"\text{split information}", split.split_information, split.counts.sum(axis=1)
                ),
                equal(
                    (r"\text{gain ratio}", split.score),
                    rf"\frac{{{tex(split.gain)}}}{{{tex(split.split_information)}}}",
                    scale=1,
                ),
            ],
            figure=scene.side,
        )
    counts = split.counts.sum(axis=0)
    squares, after = added(f"({share})^2" for share in _shares(counts)), _weighted(split)
    return Step(
        "The same with Gini",
        "This tree measures a mixture by its **Gini impurity** $G$: the chance that two points, "
        "drawn with replacement, differ in class. The gain is found in the same way.",
        [
            equal(
                ("G", split.before),
                (r"1 - \sum_k p_k^2", 1 - np.sum((counts / counts.sum()) ** 2)),
                squares and f"1 - ({squares})",
            ),
            equal(
                (r"\text{Gini gain}", split.gain),
                ("", split.before - split.shares @ split.impurities),
                after and f"{tex(split.before)} - ({after})",
                scale=1,
            ),
        ],
        figure=scene.side,
    )


def _steps(settings: Settings, scene: Scene) -> Iterator[Step]:
    sample, params = checked_sample(settings), params_of(settings)
    whole = fitted(sample, params)
    tree = whole.after(min(settings[SPLIT], len(whole.splits)))
    node, partition = tree.splits[-1], Partition(sample, tree)
    rows = next(rows for visited, rows in tree.visits(sample.X) if visited is node)
    assert node.question is not None
    problem = problem_of(sample, params._replace(criterion="entropy"))
    split, present = evaluate_split(problem, rows, node.question), node.counts > 0
    classes, counts = tree.classes[present].tolist(), node.counts[present]
    p = counts / counts.sum()
    yield Step(
        "Shares and surprise",
        f"Pick one of this node's {len(rows):,} points at random. Its class is $k$ with "
        r"probability $p_k$. To be told so is worth $-\log_2 p_k$ **bits**: none if it was "
        "certain, one for a fair coin, and more for a rare class.",
        [
            equal((rf"-\log_2 p_{{{class_tex(sample, k)}}}", -np.log2(own)), rf"-\log_2 {share}")
            for k, own, share in list(zip(classes, p, _shares(counts), strict=True))[:MAX_TERMS]
        ],
        [partition.outline([node.number], ACCENT, "This node")],
    )
    yield Step(
        "Entropy",
        "The **entropy** $H$ is the average of that surprise. It is 0 for a pure node, and highest "
        "when the classes are equally common.",
        [_entropy_line("H", split.before, counts, r"-\sum_k p_k \log_2 p_k")],
        figure=_entropy_curve(sample, classes, p),
    )
    branch = node.question.answer(sample.X[rows, node.question.column])
    shown = np.flatnonzero(split.shares)[:3].tolist()
    centres = np.array([np.median(sample.points[rows[branch == b]], axis=0) for b in shown])
    labels = [f"Branch {b + 1}\nH = {number(split.impurities[b])}" for b in shown]
    yield Step(
        "Each branch",
        "The split sends each point down one branch. Count the classes in each, and find its "
        r"entropy in the same way. A class with no points adds nothing.",
        [_entropy_line(f"H_{{{b + 1}}}", split.impurities[b], split.counts[b]) for b in shown],
        [text_labels(centres[:, 0], centres[:, 1], labels, ACCENT, size=20)],
    )
    after = float(split.shares @ split.impurities)
    yield Step(
        "Weigh the branches",
        "Our random point goes down branch $b$ with probability $N_b/N$. So weigh each branch by "
        "its share of the points. This **conditional entropy** is the surprise that is left, on "
        "average, once we know the branch.",
        [
            equal(
                (r"H_\text{after}", split.before - split.gain),
                (r"\sum_b \frac{N_b}{N} H_b", after),
                _weighted(split),
                scale=1,
            )
        ],
        figure=_areas(split),
    )
    candidates = CandidateSplits(sample, problem, rows)
    best = max(candidates.best.values(), key=lambda own: own.score)
    ring = rings(*candidates.places([(split.question, split.gain)]), size=26, name="This split")
    yield Step(
        "Information gain",
        "The **information gain** is the fall in entropy: what the answer tells us about the "
        "class. It is never negative. A tree that uses entropy works it out for every threshold on "
        "every feature, and takes the highest.",
        [
            equal(
                (r"\text{gain}", split.gain),
                (r"H - H_\text{after}", split.before - after),
                f"{tex(split.before)} - {tex(after)}",
                scale=1,
            )
        ],
        figure=candidates.chart(best, ring),
    )
    if params.criterion != "entropy":
        own = evaluate_split(problem_of(sample, params), rows, node.question)
        yield _own_criterion(params.criterion, own, scene)


THE_GAIN = Derivation("gain", "the information gain", _steps)
