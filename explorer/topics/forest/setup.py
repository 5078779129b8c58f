"""The page's two kinds of data, and how its forests are written in a script."""

from explorer.core.measures import groups_argument, require_points, require_two_classes
from explorer.core.settings import Settings
from explorer.core.source import DataSource
from explorer.data.sample import Sample

CLASSES = DataSource("classes", "moons", 120, noise=0.3, all_features=True)
CURVES = DataSource("curves", "sine", 60, noise=0.3)

ONE_TREE = "One tree's test error"
ONE_TREE_CODE = "np.mean(model.classes[model.votes(X_test)] != y_test)"


def class_sample(settings: Settings) -> Sample:
    sample = CLASSES.sample(settings)
    require_two_classes(sample)
    return sample


def curve_sample(settings: Settings) -> Sample:
    sample = CURVES.sample(settings)
    require_points(sample)
    return sample


def forest_script(
    sample: Sample, trees: int, features: int | str | None, depth: int | None = None
) -> str:
    groups = groups_argument(sample)
    if groups and not len(sample.y_test) and sample.test_splits:
        groups += "[test_folds != fold]"
    return (
        "from algorithms import fit_forest\n\n"
        "rng = np.random.RandomState(0)\n"
        f"model = fit_forest(X, y, {trees}, rng, features={features!r}, max_depth={depth}{groups})"
    )


def forest_peer(trees: int, features: int | str | None, depth: int | None = None) -> str:
    return (
        "from sklearn.ensemble import RandomForestClassifier\n\n"
        "# It draws other samples and features, so its errors are close to ours but not equal.\n"
        "peer = RandomForestClassifier(\n"
        f"    {trees}, max_features={features!r}, max_depth={depth}, random_state=0\n"
        ").fit(X, y)"
    )
