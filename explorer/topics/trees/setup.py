"""The tree page's settings and its fit."""

from collections.abc import Hashable
from typing import NamedTuple, cast

from algorithms.tree import Criterion, Problem, Tree, grow, make_problem
from explorer.core.incremental import sliced
from explorer.core.lazy_steps import every_step
from explorer.core.measures import errors, require_two_classes
from explorer.core.settings import Choice, Integer, Settings
from explorer.core.source import DataSource
from explorer.data.sample import Sample

SOURCE = DataSource("classes", "moons", 150, noise=0.3, coded=True)
MAX_SPLITS = 10_000
NO_SPLIT = "No question can part these points. Move them apart, or allow fewer rows a branch."

CRITERION = Choice(
    "criterion",
    "Criterion",
    "How questions are scored: CART uses Gini, and C4.5 the gain ratio.",
    "gini",
    {"gini": "Gini", "entropy": "Entropy", "gain_ratio": "Gain ratio"},
)
DEPTH = Integer("depth", "Depth", "The most questions on the way to a leaf.", 3, range(1, 21))
LEAF = Integer(
    "leaf",
    "Smallest leaf",
    "A split needs two branches with at least this many training rows each.",
    1,
    (1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50),
)


class Terms(NamedTuple):
    """The terms on which a tree is grown."""

    criterion: Criterion
    min_leaf: int
    depth: int | None

    @property
    def score(self) -> str:
        return "Gain ratio" if self.criterion == "gain_ratio" else "Gain"


def terms_of(settings: Settings, *, in_full: bool = False) -> Terms:
    criterion = cast("Criterion", settings[CRITERION])
    return Terms(criterion, settings[LEAF], None if in_full else settings[DEPTH])


def problem_of(sample: Sample, terms: Terms) -> Problem:
    return make_problem(
        sample.X,
        sample.y,
        criterion=terms.criterion,
        min_leaf=terms.min_leaf,
        categorical=sample.categorical,
    )


@sliced
def fitted(sample: Sample, terms: Terms) -> Tree:
    return grown(problem_of(sample, terms), terms.depth, sample, terms)


def grown(problem: Problem, depth: int | None, *key: Hashable) -> Tree:
    """As `grow_tree`, over several requests if need be."""
    nodes = (step.node for step in grow(problem, depth))
    steps = every_step((grown, *key), nodes, 6 * problem.X.nbytes)
    return Tree(
        problem.classes, problem.X.shape[1], problem.criterion, {n.number: n for n in steps}
    )


def errors_of(sample: Sample, terms: Terms) -> tuple[float, float]:
    return errors(sample, lambda trial: fitted(trial, terms).predict)


def checked_sample(settings: Settings) -> Sample:
    sample = SOURCE.sample(settings)
    require_two_classes(sample)
    return sample


def _arguments(sample: Sample, terms: Terms) -> str:
    categories = f", categorical={list(sample.categorical)}" if sample.categorical else ""
    return f'X, y, criterion="{terms.criterion}", min_leaf={terms.min_leaf}{categories}'


def fit_call(sample: Sample, terms: Terms) -> str:
    return f"fit_tree({_arguments(sample, terms)}, max_depth={terms.depth})"


def problem_code(sample: Sample, terms: Terms, *names: str) -> str:
    """Lines that make_problem the `problem`, and import these further names."""
    return (
        f"from algorithms.tree import {', '.join(sorted(['make_problem', *names]))}\n\n"
        f"problem = make_problem({_arguments(sample, terms)})\n"
    )


def script_of(sample: Sample, terms: Terms, then: str = "") -> str:
    return f"from algorithms import fit_tree\n\nmodel = {fit_call(sample, terms)}{then}"


def peer_of(sample: Sample, terms: Terms, alpha: float = 0.0) -> str:
    """scikit-learn has neither categories nor the gain ratio."""
    if sample.categorical or terms.criterion == "gain_ratio":
        return ""
    return (
        "from sklearn.tree import DecisionTreeClassifier\n\n"
        "# It breaks ties between questions at random, so its tree can differ from ours.\n"
        "peer = DecisionTreeClassifier(\n"
        f'    criterion="{terms.criterion}", max_depth={terms.depth}, '
        f"min_samples_leaf={terms.min_leaf}, ccp_alpha={alpha!r}, random_state=0\n"
        ").fit(X, y)"
    )
