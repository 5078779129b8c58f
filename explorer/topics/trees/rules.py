"""A tree in words: its rules, a question in a formula, and the way to one place's leaf."""

import math
from collections.abc import Sequence
from dataclasses import replace

from algorithms.tree import Node, Question, Threshold, Tree
from explorer.core.measures import error_stats
from explorer.core.scene import Answer, DetailTable, Part, Stat
from explorer.data.sample import Sample
from explorer.figures.palette import class_color
from explorer.figures.text import class_name, count, tex, tex_name
from explorer.figures.tree_text import (
    branch_text,
    column_name,
    group_text,
    leaf_letters,
    threshold_digits,
)
from explorer.wording import shorten

MAX_QUESTIONS = 7


def leaf_count(tree: Tree) -> Stat:
    return Stat("leaves", "Leaves", len(tree.leaves), count, code="len(model.leaves)")


def train_and_test(sample: Sample, train: float, test: float) -> list[Stat]:
    """For a view with no room for the best possible error, which is slow to work out."""
    return error_stats(replace(sample, class_truth=None), train, test)


def majority_name(sample: Sample, tree: Tree, node: Node, max_length: int = 1000) -> str:
    return class_name(sample, int(tree.classes[node.majority]), max_length)


def conditions(tree: Tree, node: Node) -> list[tuple[Question, int]]:
    """A node's rule, without the conditions that a later one makes tighter."""
    tightest = {
        (question.column, branch if isinstance(question, Threshold) else None): (question, branch)
        for question, branch in tree.conditions(node)
    }
    return list(tightest.values())


def condition_tex(sample: Sample, question: Question, branch: int) -> str:
    name = tex_name(column_name(sample, question.column, 18))
    if isinstance(question, Threshold):
        sign = ">" if branch else r"\le"
        return f"{name} {sign} {tex(question.threshold, threshold_digits(sample, question))}"
    group = tex_name(group_text(sample, question, branch, 14), 32)
    return (
        f"{name} = {group}" if len(question.groups[branch]) == 1 else rf"{name} \in \{{{group}\}}"
    )


def question_tex(sample: Sample, question: Question) -> str:
    if question.branches > 2:
        name = tex_name(column_name(sample, question.column, 18))
        return rf"{name}\text{{, {question.branches} ways}}"
    return condition_tex(sample, question, 0)


def rule_tex(sample: Sample, tree: Tree, node: Node) -> str:
    tests = [condition_tex(sample, *condition) for condition in conditions(tree, node)]
    shown = tests if len(tests) <= 4 else [*tests[:2], "…", tests[-1]]
    joined = r"\ \text{and}\ ".join(shown)
    opening = rf"\text{{if}}\ {joined}\ \text{{then}}" if tests else r"\text{always}"
    letter = leaf_letters(tree).get(node.number)
    return (
        (rf"\text{{Leaf {letter}:}}\quad " if letter else "")
        + rf"{opening}\ {tex_name(majority_name(sample, tree, node, 18))}"
        + rf"\qquad \text{{({_votes(node)})}}"
    )


def _votes(node: Node) -> str:
    return f"{count(node.counts[node.majority])} of {count(node.counts.sum())}"


def premise(sample: Sample, tree: Tree, node: Node) -> str:
    tests = (
        f"{sample.features[question.column].name} "
        + branch_text(sample, question, branch, in_full=True)
        for question, branch in conditions(tree, node)
    )
    return " and ".join(tests) or "always"


def rule_table(sample: Sample, tree: Tree) -> DetailTable:
    return DetailTable(
        "The same tree as if–then rules",
        {
            "Leaf": list(leaf_letters(tree).values()),
            "If": [premise(sample, tree, leaf) for leaf in tree.leaves],
            "Then": [majority_name(sample, tree, leaf) for leaf in tree.leaves],
            "Training rows": [int(leaf.counts.sum()) for leaf in tree.leaves],
            "Right": [int(leaf.counts[leaf.majority]) for leaf in tree.leaves],
        },
    )


def path_to(sample: Sample, tree: Tree, place: tuple[float, float] | None) -> Sequence[Node]:
    return tree.path(sample.inputs_at(place)[0]) if place else ()


def answer_of(
    sample: Sample, tree: Tree, place: tuple[float, float] | None, *, with_diagram: bool = False
) -> Answer | None:
    """The questions on the way, unless a diagram shows them, and the vote at the end."""
    if not (path := path_to(sample, tree, place)):
        return None
    end = path[-1]
    asked = [
        Part(
            f"{column_name(sample, question.column, 14)} "
            + shorten(branch_text(sample, question, branch), 22),
            math.nan,
        )
        for question, branch in tree.conditions(end)
    ]
    if (extra := len(asked) - MAX_QUESTIONS) > 0:
        asked[3 : 4 + extra] = [Part(f"{extra + 1} more splits", math.nan)]
    letter, name = leaf_letters(tree).get(end.number), majority_name(sample, tree, end)
    vote = Part(
        f"Leaf {letter}" if letter else "No branch fits",
        float(end.posterior[end.majority]),
        f"{_votes(end)} are {majority_name(sample, tree, end, 12)}",
        class_color(int(tree.classes[end.majority])),
    )
    parts = [vote] if with_diagram else [*asked, vote]
    return Answer(parts, f"So the class is {name}.", keeps_side=with_diagram)
