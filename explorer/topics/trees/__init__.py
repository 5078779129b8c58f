"""Decision trees."""

from algorithms.evaluation.importance import gain_shares
from algorithms.tree import resample
from algorithms.tree.pessimistic import pessimistic_error, prune_pessimistically
from explorer.core.adapter import Adapter
from explorer.core.features import features_view
from explorer.core.importance import PageModel, by_feature
from explorer.core.measures import require_two_classes
from explorer.core.scene import Scene
from explorer.core.settings import Settings
from explorer.core.topic import Topic, View
from explorer.data.sample import Sample
from explorer.topics.trees.best_split import SPLIT, X_SPLIT, Y_SPLIT, best_split
from explorer.topics.trees.bootstrap import RESAMPLES, bootstrap
from explorer.topics.trees.categories import ID, LABEL, TABLE, with_categories
from explorer.topics.trees.derivations import THE_GAIN
from explorer.topics.trees.growth import SPLITS, deepening, growing
from explorer.topics.trees.pessimistic import CONFIDENCE, pessimistically_pruned
from explorer.topics.trees.pruning import METHOD, PRUNED, pruned
from explorer.topics.trees.setup import (
    CRITERION,
    DEPTH,
    LEAF,
    SOURCE,
    TreeParams,
    fitted,
    params_of,
    script_of,
)
from explorer.topics.trees.textbook import category_splits, cost_complexity, greedy_tree

MODEL = (DEPTH, CRITERION, LEAF)


def _features_model(sample: Sample, params: TreeParams) -> PageModel:
    require_two_classes(sample)
    tree = fitted(sample, params)
    gains = by_feature(sample, "Share of the impurity decrease", gain_shares(tree))
    return PageModel(Adapter(tree, sample), script_of(sample, params), weights=gains)


def _pruned(settings: Settings) -> Scene:
    return pruned(settings) if settings[METHOD] == "cart" else pessimistically_pruned(settings)


TOPIC = Topic(
    [
        View(
            "grow",
            "Grow",
            "How does a tree divide the feature space?",
            growing,
            sliders=[SPLITS],
            controls=MODEL,
            played=True,
            code=[greedy_tree],
        ),
        View(
            "gain",
            "Gain",
            "Which split gains the most?",
            best_split,
            sliders=[SPLIT],
            controls=MODEL,
            hidden=[X_SPLIT, Y_SPLIT],
            played=True,
            code=[greedy_tree],
            derivations=[THE_GAIN],
        ),
        View(
            "depth",
            "Depth",
            "How deep should a tree go?",
            deepening,
            sliders=[DEPTH],
            controls=MODEL,
            code=[greedy_tree],
        ),
        View(
            "chance",
            "Variance",
            "How much of a tree is chance?",
            bootstrap,
            sliders=[RESAMPLES],
            controls=MODEL,
            code=[greedy_tree, resample],
        ),
        View(
            "categories",
            "Categories",
            "What if a column is not a number?",
            with_categories,
            sliders=[LEAF],
            controls=(TABLE, LABEL, ID, *MODEL),
            uses_source=False,
            code=[category_splits],
        ),
        View(
            "prune",
            "Prune",
            "Which branches are worth keeping?",
            _pruned,
            sliders=[PRUNED, CONFIDENCE],
            controls=(METHOD, CRITERION, LEAF),
            played=True,
            code=[cost_complexity, pessimistic_error, prune_pessimistically],
        ),
        features_view(SOURCE, _features_model, params_of, MODEL),
    ],
    SOURCE,
)
