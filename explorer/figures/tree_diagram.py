"""A tree drawn from its root down.

It is laid out in pixels of the smallest space that it will get. Branches for which there is no
room are folded into a triangle, and a label that would meet its neighbour is cut or dropped.
"""

from collections.abc import Sequence
from itertools import groupby, pairwise

import numpy as np

from algorithms.tree import Groups, Node, Threshold, Tree
from explorer.data.sample import Sample
from explorer.figures.figure import Axis, Figure, Spot, Trace
from explorer.figures.marks import as_guide, class_dots, dots, joined, line, rings, text_labels
from explorer.figures.palette import ACCENT, INK, MUTED, PAPER
from explorer.figures.text import class_name
from explorer.figures.tree_labels import Label, boxed, branch_label, question_text
from explorer.figures.tree_text import leaf_letters

BADGE = 22  # the width of a leaf's lettered disc
SLOT = BADGE + 2
TOP, BOTTOM = 22, 34  # room for the root's label, and for the marks under the lowest leaves


def badges(
    x: Sequence[float], y: Sequence[float], letters: Sequence[str], size: float = BADGE
) -> list[Trace]:
    """Lettered discs, alike on a leaf and on its region."""
    discs = rings(x, y, size=size, width=1.2, fill=PAPER)
    short = all(len(letter) == 1 for letter in letters)
    return [discs, text_labels(x, y, letters, size=16 if short else 13)]


def _folded(tree: Tree, first: Sequence[Node], slots: int, levels: int) -> Tree:
    """As many splits as fit, those of `first` before the rest. The root's always stays."""
    kept, reached, leaves = set(), {0}, 1
    for node in dict.fromkeys((*first, *tree.splits)):
        grown = leaves + len(node.children) - 1
        fits = node.number in reached and node.depth < levels and grown <= slots
        if node.children and (fits or node is tree.root):
            kept.add(node.number)
            reached.update(node.children)
            leaves = grown
    return tree.keeping(lambda node: node.number in kept)


def _x_positions(shown: Tree, width: float) -> dict[int, float]:
    """Leaves evenly spaced, and each question midway between its outer branches."""
    x = {leaf.number: (k + 0.5) * width / len(shown.leaves) for k, leaf in enumerate(shown.leaves)}
    for node in reversed(shown.splits):
        x[node.number] = (x[node.children[0]] + x[node.children[-1]]) / 2
    return x


def _rooms(shown: Tree, x: dict[int, float], width: float, *, discs: bool) -> dict[int, float]:
    """How wide each node's label may be. With `discs`, a leaf needs room for its disc alone."""
    half = {number: min(at, width - at) for number, at in x.items()}
    for _, level in groupby(shown.nodes.values(), lambda node: node.depth):
        for pair in pairwise(level):
            gap = x[pair[1].number] - x[pair[0].number]
            for node, other in (pair, pair[::-1]):
                share = gap - SLOT / 2 if discs and not other.children else gap / 2
                half[node.number] = min(half[node.number], share - 1)
    return {number: 2 * reach for number, reach in half.items()}


def tree_diagram(
    sample: Sample,
    tree: Tree,
    *,
    highlighted: Sequence[Node] = (),
    width: float = 380,
    height: float = 330,
    alone: bool = False,
) -> Figure:
    """`highlighted` is a path from the root. The spots' keys are the leaves' letters.

    With no regions beside it, a diagram that stands `alone` is centred and names the classes.
    """
    named_branches = any(isinstance(node.question, Groups) for node in tree.splits)
    lowest_level, two_lines_need = (62, 76) if named_branches else (34, 50)
    span = height - TOP - BOTTOM
    shown = _folded(tree, highlighted, int(width // SLOT), int(span // lowest_level))
    level = min(span / max(shown.depth, 1), height / 3)
    x = _x_positions(shown, width)
    y = {number: -node.depth * level for number, node in shown.nodes.items()}
    room, branch_room = (_rooms(shown, x, width, discs=discs) for discs in (True, False))

    edges, questions, branches = {}, [], []
    for node in shown.splits:
        assert node.question is not None
        at = node.number
        text = question_text(sample, node.question, room[at], level >= two_lines_need)
        questions.append(Label(x[at], y[at], text))
        fork = y[at] - (max(15, level / 4) if isinstance(node.question, Groups) else level / 2)
        for branch, child in enumerate(node.children):
            edges[child] = [(x[at], y[at]), (x[at], fork), (x[child], fork), (x[child], y[child])]
            if isinstance(node.question, Groups):
                text = branch_label(sample, node.question, branch, branch_room[child])
                branches.append(Label(x[child], y[child] + 0.47 * level, text))

    letters = leaf_letters(tree)
    leaves = [leaf for leaf in shown.leaves if leaf.number in letters]
    folds = [leaf.number for leaf in shown.leaves if leaf.number not in letters]
    inside = {
        end.number: [
            letters[n.number] for n in tree.below(tree.nodes[end.number]) if not n.children
        ]
        for end in shown.leaves
    }
    slot = width / len(shown.leaves)
    lettered = [leaf.number for leaf in leaves] if slot >= BADGE else []
    counted = folds if slot >= BADGE else []
    fold_size = min(BADGE - 4, slot)
    unnamed = [label for label in questions if not label.text]
    path = [edges[node.number] for node in highlighted if node.number in edges]
    traces = [
        as_guide(line(*joined(edges.values()), MUTED, width=1.5)),
        line(*joined(path), ACCENT, width=5, name="Path"),
        *boxed([label for label in branches if label.text], INK, PAPER),
        *boxed([label for label in questions if label.text], INK, MUTED),
        dots([label.x for label in unnamed], [label.y for label in unnamed], MUTED),
        dots(
            [x[n] for n in folds],
            [y[n] for n in folds],
            MUTED,
            size=fold_size,
            symbol="triangle-up",
        ),
        text_labels(
            [x[n] for n in counted],
            [y[n] - 15 for n in counted],
            [str(len(inside[n])) for n in counted],
            MUTED,
            size=13,
        ),
        *badges([x[n] for n in lettered], [y[n] for n in lettered], [letters[n] for n in lettered]),
    ]
    drop = 20 if lettered else 0
    for k in sample.offered:
        own = [leaf.number for leaf in leaves if tree.classes[leaf.majority] == k]
        places = np.reshape([(x[n], y[n] - drop) for n in own], (-1, 2))
        name = class_name(sample, k, 18) if alone else ""
        traces.append(class_dots(places, k, size=13, name=name))

    reach = min(slot, 30) / 2
    spots = [
        Spot.box(letter, x[n] - reach, x[n] + reach, y[n] - 30, y[n] + 14)
        for n, held in inside.items()
        for letter in held
    ]
    top = TOP + (span - level * shown.depth) / 2 * alone
    hints = {
        "If true, go left.": any(isinstance(node.question, Threshold) for node in shown.splits),
        "A grey ▲ hides that many leaves.": folds,
    }
    return Figure(
        Axis("", 0, width, hidden=True),
        Axis("", top - height, top, hidden=True),
        traces,
        title=" ".join(hint for hint, applies in hints.items() if applies),
        spots=spots,
    )
