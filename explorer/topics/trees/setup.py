"""The tree page's settings and its fit."""

from typing import NamedTuple, cast

from algorithms.tree import Criterion, Problem, Tree, make_problem
from explorer.core.incremental import sliced
from explorer.core.lazy_steps import tree_in_chunks
from explorer.core.measures import errors, require_two_classes
from explorer.core.settings import Choice, Integer, Settings
from explorer.core.source import DataSource
from explorer.data.sample import Sample

SOURCE = DataSource("classes", "moons", 150, noise=0.3, coded=True)
MAX_SPLITS = 10_000
NO_SPLIT = "No split can separate these points. Move them apart, or allow fewer rows a branch."

CRITERION = Choice(
    "criterion",
    "Criterion",
    "How splits are scored: by Gini impurity (CART), information gain (ID3) or gain ratio (C4.5).",
    "gini",
    {"gini": "Gini", "entropy": "Entropy", "gain_ratio": "Gain ratio"},
)
DEPTH = Integer(
    "depth", "Depth", "The most splits on the way from the root to a leaf.", 3, range(1, 21)
)
LEAF = Integer(
    "leaf",
    "Smallest leaf",
    "A split needs two branches with at least this many training rows each.",
    1,
    (1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50),
)


class TreeParams(NamedTuple):
    """A tree's hyperparameters."""

    criterion: Criterion
    min_leaf: int
    depth: int | None


def params_of(settings: Settings, *, in_full: bool = False) -> TreeParams:
    criterion = cast("Criterion", settings[CRITERION])
    return TreeParams(criterion, settings[LEAF], None if in_full else settings[DEPTH])


def problem_of(sample: Sample, params: TreeParams) -> Problem:
    return make_problem(
        sample.X,
        sample.y,
        criterion=params.criterion,
        min_leaf=params.min_leaf,
        categorical=sample.categorical,
    )


@sliced
def fitted(sample: Sample, params: TreeParams) -> Tree:
    return tree_in_chunks(problem_of(sample, params), params.depth, sample, params)


def errors_of(sample: Sample, params: TreeParams) -> tuple[float, float]:
    return errors(sample, lambda split: fitted(split, params).predict)


def checked_sample(settings: Settings) -> Sample:
    sample = SOURCE.sample(settings)
    require_two_classes(sample)
    return sample


def _arguments(sample: Sample, params: TreeParams) -> str:
    categories = f", categorical={list(sample.categorical)}" if sample.categorical else ""
    return f'X, y, criterion="{params.criterion}", min_leaf={params.min_leaf}{categories}'


def fit_call(sample: Sample, params: TreeParams) -> str:
    return f"fit_tree({_arguments(sample, params)}, max_depth={params.depth})"


def problem_code(sample: Sample, params: TreeParams, *names: str) -> str:
    """Lines that define `problem`, and import these further names."""
    return (
        f"from algorithms.tree import {', '.join(sorted(['make_problem', *names]))}\n\n"
        f"problem = make_problem({_arguments(sample, params)})\n"
    )


def script_of(sample: Sample, params: TreeParams, then: str = "") -> str:
    return f"from algorithms import fit_tree\n\nmodel = {fit_call(sample, params)}{then}"


def peer_of(sample: Sample, params: TreeParams, alpha: float = 0.0) -> str:
    """scikit-learn has neither categories nor the gain ratio."""
    if sample.categorical or params.criterion == "gain_ratio":
        return ""
    return (
        "from sklearn.tree import DecisionTreeClassifier\n\n"
        "# It breaks ties between splits at random, so its tree can differ from ours.\n"
        "peer = DecisionTreeClassifier(\n"
        f'    criterion="{params.criterion}", max_depth={params.depth}, '
        f"min_samples_leaf={params.min_leaf}, ccp_alpha={alpha!r}, random_state=0\n"
        ").fit(X, y)"
    )
