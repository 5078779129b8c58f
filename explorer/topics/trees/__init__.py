"""Decision trees."""

from algorithms.tree import (
    best_question,
    errors_by_depth,
    fit_tree,
    fold_errors,
    grow,
    prune,
    resample,
)
from algorithms.tree.categories import best_groups
from algorithms.tree.impurity import entropy, gini, split_scores
from explorer.core.topic import Topic, View
from explorer.topics.trees.categories import ID, LABEL, TABLE, with_categories
from explorer.topics.trees.chance import RESAMPLES, by_chance
from explorer.topics.trees.choosing import ACROSS, SPLIT, UP, choosing
from explorer.topics.trees.growth import SPLITS, deepening, growing
from explorer.topics.trees.importance import FEATURES_VIEW
from explorer.topics.trees.pruning import PRUNED, pruned
from explorer.topics.trees.setup import CRITERION, DEPTH, LEAF, SOURCE

MODEL = (DEPTH, CRITERION, LEAF)

TOPIC = Topic(
    [
        View(
            "grow",
            "Grow",
            "How does a tree carve up the space?",
            growing,
            sliders=[SPLITS],
            controls=MODEL,
            played=True,
            code=[grow, fit_tree],
        ),
        View(
            "gain",
            "Gain",
            "Which question helps most?",
            choosing,
            sliders=[SPLIT],
            controls=MODEL,
            hidden=[ACROSS, UP],
            played=True,
            code=[gini, entropy, split_scores, best_question],
        ),
        View(
            "depth",
            "Depth",
            "How deep should a tree go?",
            deepening,
            sliders=[DEPTH],
            controls=MODEL,
            code=[grow, errors_by_depth],
        ),
        View(
            "chance",
            "Chance",
            "How much of a tree is chance?",
            by_chance,
            sliders=[RESAMPLES],
            controls=MODEL,
            code=[resample, grow],
        ),
        View(
            "categories",
            "Categories",
            "What if a column is not a number?",
            with_categories,
            sliders=[LEAF],
            controls=(TABLE, LABEL, ID, *MODEL),
            uses_source=False,
            code=[best_groups, split_scores],
        ),
        View(
            "prune",
            "Prune",
            "Which branches are worth keeping?",
            pruned,
            sliders=[PRUNED],
            controls=(CRITERION, LEAF),
            played=True,
            code=[prune, fold_errors],
        ),
        FEATURES_VIEW,
    ],
    SOURCE,
)
