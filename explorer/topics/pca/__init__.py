"""Principal component analysis."""

from algorithms.projection.fisher import fisher_directions
from explorer.core.topic import Topic, View
from explorer.topics.pca import classes, loadings, own_line, reconstruction
from explorer.topics.pca.setup import COMPONENT, SHOW_LABELS, SOURCE
from explorer.topics.pca.textbook import principal_components

TOPIC = Topic(
    [
        View(
            "line",
            "Best line",
            "Which line keeps the most variance?",
            own_line.own_line,
            sliders=[own_line.ANGLE],
            controls=[SHOW_LABELS],
            outcome=[own_line.BEST, "eigenvalue"],
            code=[principal_components],
        ),
        View(
            "scree",
            "Scree plot",
            "How many components does a table need?",
            reconstruction.reconstruction,
            sliders=[reconstruction.KEPT],
            controls=[SHOW_LABELS],
            outcome=["enough"],
            code=[principal_components],
        ),
        View(
            "loadings",
            "Loadings",
            "What does each component measure?",
            loadings.loadings,
            sliders=[COMPONENT],
            controls=[SHOW_LABELS],
            code=[principal_components],
        ),
        View(
            "classes",
            "Classes",
            "Does the most variance separate the classes?",
            classes.classes,
            sliders=[COMPONENT],
            code=[principal_components, fisher_directions],
        ),
    ],
    SOURCE,
)
