"""A fitted tree: where it sends points, the regions it makes, and the smaller trees inside it.

Nodes name their children by number, so nothing here recurses, however deep the tree, and a node
keeps its number in every tree that is cut from this one.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from algorithms.checks import as_inputs, require_integer
from algorithms.tree.impurity import Criterion, first_best, impurity
from algorithms.tree.questions import Question, Threshold
from algorithms.types import Floats, Ints, Labels


@dataclass(frozen=True, eq=False)
class Node:
    number: int  # 0 is the root; then level by level, from left to right
    depth: int
    counts: Floats  # the training weight of each class
    question: Question | None = None  # a leaf has none
    children: tuple[int, ...] = ()  # a number for each branch

    @property
    def posterior(self) -> Floats:
        return self.counts / float(self.counts.sum())

    @cached_property
    def majority(self) -> int:
        """The position of the heaviest class; of several that tie, the first."""
        return first_best(self.posterior)


@dataclass(frozen=True, eq=False)
class Box:
    """The points with lower < x ≤ upper in every column. An open side is infinite."""

    lower: Floats
    upper: Floats


@dataclass(frozen=True, eq=False)
class Tree:
    classes: Labels
    columns: int
    criterion: Criterion
    nodes: Mapping[int, Node] = field(repr=False)  # by number, parents before children

    @property
    def root(self) -> Node:
        return self.nodes[0]

    @cached_property
    def splits(self) -> tuple[Node, ...]:
        """The nodes that ask a question, in the order in which they were split."""
        return tuple(node for node in self.nodes.values() if node.children)

    @cached_property
    def leaves(self) -> tuple[Node, ...]:
        """From left to right."""
        return tuple(node for node in self.below(self.root) if not node.children)

    @property
    def depth(self) -> int:
        return max(leaf.depth for leaf in self.leaves)

    def impurity(self, node: Node) -> float:
        return impurity(node.counts, self.criterion)

    def below(self, node: Node) -> Iterator[Node]:
        """The node and all that descend from it, depth first and from left to right."""
        stack = [node.number]
        while stack:
            node = self.nodes[stack.pop()]
            yield node
            stack.extend(reversed(node.children))

    def visits(self, X: ArrayLike) -> Iterator[tuple[Node, Ints]]:
        """Each node that a row of X reaches, parents first, with the rows that reach it.

        A row stops early at a node that never saw its category.
        """
        inputs = as_inputs(X, self.columns)
        stack = [(self.root, np.arange(len(inputs)))]
        while stack:
            node, rows = stack.pop()
            yield node, rows
            if node.question is not None:
                branch = node.question.answer(inputs[:, node.question.column][rows])
                for b, child in enumerate(node.children):
                    if len(part := rows[branch == b]):
                        stack.append((self.nodes[child], part))

    def path(self, x: ArrayLike) -> tuple[Node, ...]:
        """The nodes that one point passes. The last of them makes its prediction."""
        return tuple(node for node, _ in self.visits(np.asarray(x)[None]))

    def destinations(self, X: ArrayLike) -> Ints:
        """The number of the node at which each row stops."""
        visits = self.visits(X)
        _, all_rows = next(visits)
        numbers = np.zeros_like(all_rows)
        for node, rows in visits:
            numbers[rows] = node.number
        return numbers

    def posterior(self, X: ArrayLike) -> Floats:
        numbers, row_of = np.unique(self.destinations(X), return_inverse=True)
        posteriors = [self.nodes[number].posterior for number in numbers.tolist()]
        return np.reshape(posteriors, (-1, len(self.classes)))[row_of]

    def predict(self, X: ArrayLike) -> Labels:
        majority = np.zeros(max(self.nodes) + 1, dtype=np.intp)
        majority[list(self.nodes)] = [node.majority for node in self.nodes.values()]
        return self.classes[majority[self.destinations(X)]]

    @cached_property
    def parents(self) -> Mapping[int, Node]:
        """By the child's number."""
        return {child: node for node in self.splits for child in node.children}

    def conditions(self, node: Node) -> tuple[tuple[Question, int], ...]:
        """The "if" of a node's if–then rule: each question from the root, and the branch taken."""
        asked = []
        while (parent := self.parents.get(node.number)) and parent.question:
            asked.append((parent.question, parent.children.index(node.number)))
            node = parent
        return tuple(reversed(asked))

    @cached_property
    def boxes(self) -> Mapping[int, Box]:
        """Every node's region, by its number. Questions about categories leave a box as it is."""
        boxes = {0: Box(np.full(self.columns, -np.inf), np.full(self.columns, np.inf))}
        for node in self.splits:
            box = boxes[node.number]
            parts = [box] * len(node.children)
            if isinstance(node.question, Threshold):
                lower, upper = box.lower.copy(), box.upper.copy()
                lower[node.question.column] = upper[node.question.column] = node.question.threshold
                parts = [Box(box.lower, upper), Box(lower, box.upper)]
            boxes.update(zip(node.children, parts, strict=True))
        return boxes

    def after(self, splits: int) -> "Tree":
        """The tree as it stood after its first few splits."""
        require_integer("splits", splits, 0)
        made = set(self.splits[:splits])
        return self.keeping(lambda node: node in made)

    def keeping(self, stays_split: Callable[[Node], bool]) -> "Tree":
        """The smaller tree in which every other node is a leaf."""
        nodes, reached = {}, {0}
        for number, node in self.nodes.items():
            if number in reached:
                if node.children and not stays_split(node):
                    node = Node(number, node.depth, node.counts)
                nodes[number] = node
                reached.update(node.children)
        return replace(self, nodes=nodes)
