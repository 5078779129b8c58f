"""A feature map onto a paraboloid, cut by a plane: drawn from the side and from above."""

from itertools import combinations, product

import numpy as np

from algorithms.svm import SVM, fit_svm, lift
from algorithms.types import Bools, Floats
from explorer.cache import cached
from explorer.core.scene import Scene, Stat
from explorer.core.settings import Choice, Number, Settings, evenly
from explorer.data.generated import CLASS_SETS, GeneratorParams
from explorer.data.sample import Sample
from explorer.figures.figure import Axis, Figure, Handle, Trace
from explorer.figures.marks import (
    area,
    as_guide,
    class_dots,
    joined,
    line,
    segments,
    text_labels,
    xy,
)
from explorer.figures.palette import FIT, INK, MUTED, TRAIN, pale
from explorer.figures.plane import Grid, level_lines, on_grid, regions, sample_points
from explorer.figures.text import linear_tex, percent
from explorer.topics.svm.plot import support_count

COST = 1.0
GENERATOR_PARAMS = GeneratorParams(n=100, noise=0.08, seed=0)
TILT = np.radians(13)
BOX_HALF_WIDTH, BOX_HEIGHT = 1.7, 2.7  # as drawn; the highest point is at the top
# The x axis runs in degrees, so that a handle along it can set the turn.
DEGREES_PER_UNIT = 72

LIFT = Number(
    "lift",
    "Lift",
    "How far the points are raised onto the paraboloid: h in the formula.",
    1.0,
    evenly(0, 1, 0.05),
)
TURN = Number(
    "turn",
    "Turn",
    "The angle from which the paraboloid is seen.",
    25.0,
    evenly(-180, 180, 5),
    show=lambda degrees: f"{degrees:.0f}°".replace("-", "−"),
)
SHAPE = Choice(
    "shape",
    "Data set",
    "The set that is lifted.",
    "rings",
    {name: CLASS_SETS[name].label for name in ("rings", "unequal", "moons", "xor")},
)


@cached
def _fitted(shape: str, height: float) -> tuple[Sample, SVM]:
    sample = CLASS_SETS[shape].sample(GENERATOR_PARAMS)
    return sample, fit_svm(lift(sample.X, height), sample.y, C=COST)


def _projected(points: Floats, box: Floats, turn: float) -> Floats:
    """Where points in space fall on the screen, for a camera a little above z = 0."""
    x, y, z = (points / box * (BOX_HALF_WIDTH, BOX_HALF_WIDTH, BOX_HEIGHT)).T
    cos, sin = np.cos(np.radians(turn)), np.sin(np.radians(turn))
    height = z * np.cos(TILT) + (x * sin + y * cos) * np.sin(TILT)
    return np.asarray(DEGREES_PER_UNIT * np.column_stack([x * cos - y * sin, height]))


def _plane_section(model: SVM, box: Floats) -> Floats:
    """The corners, in order, of the part of the plane y = 0 that lies inside the box."""
    corners = np.array(list(product((-1, 1), (-1, 1), (0, 1)))) * box
    ends = zip(corners, model.decision(corners), strict=True)
    crossings = [
        p + (q - p) * at_p / (at_p - at_q)
        for (p, at_p), (q, at_q) in combinations(ends, 2)
        if np.count_nonzero(p != q) == 1 and (at_p > 0) != (at_q > 0)
    ]
    if not crossings:
        return np.empty((0, 3))
    centred = crossings - np.mean(crossings, axis=0)
    within = centred @ np.linalg.svd(centred).Vh[:2].T
    order = np.argsort(np.arctan2(*within.T))
    return np.array([crossings[k] for k in (*order, order[0])])


def _wireframe(radius: float, height: float) -> list[Floats]:
    """The paraboloid's circles and parabolas."""
    angles = np.linspace(0, 2 * np.pi, 49)
    rim = radius * np.column_stack([np.cos(angles), np.sin(angles)])
    ribs = [np.outer(np.linspace(-1, 1, 21), end) for end in rim[:24:6]]
    return [lift(path, height) for path in (*(rim * share for share in (0.5, 0.75, 1)), *ribs)]


def _raised(cut: Grid, radius: float, height: float) -> Floats:
    """A line in the input plane, mapped onto the paraboloid. It breaks where it leaves the rim."""
    path, inside = np.full((len(cut[0]), 3), np.nan), np.hypot(*cut) <= radius
    if inside.any():
        path[inside] = lift(np.column_stack(cut)[inside], height)
    return path


def _from_the_side(sample: Sample, model: SVM, height: float, cut: Grid, turn: float) -> Figure:
    radius = float(np.linalg.norm(sample.X, axis=1).max())
    box = np.array([radius, radius, radius**2])

    def seen(points: Floats) -> Grid:
        return xy(_projected(points, box, turn))

    def points(chosen: Bools, *, named: bool) -> list[Trace]:
        places = _projected(model.X, box, turn)
        return [
            class_dots(places[(sample.y == k) & chosen], k, name=sample.classes[k] if named else "")
            for k in sample.offered
        ]

    above = model.decision(model.X) * model.weights[2] >= 0  # the others are drawn behind the plane
    floor = np.array([[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0], [-1, -1, 0]]) * box
    names = np.array([[-1.25, 0, 0], [0, -1.3, 0], [0, 0, 1.2]]) * box
    track = -66
    traces = [
        area(*seen(floor), pale(MUTED, 0.08), edge=pale(MUTED, 0.4)),
        line(
            *joined(_projected(wire, box, turn) for wire in _wireframe(radius, height)),
            pale(MUTED, 0.45),
            width=1,
            name="Paraboloid",
        ),
        *points(~above, named=False),
        area(*seen(_plane_section(model, box)), pale(FIT, 0.2), edge=FIT, name="Plane y = 0"),
        line(*seen(_raised(cut, radius, height)), INK, name="Decision boundary"),
        *points(above, named=True),
        text_labels(*seen(names), ["x₁", "x₂", "h (x₁² + x₂²)"], MUTED),
        text_labels([-180], [track + 10], ["Turn"], MUTED, position="middle right"),
        as_guide(segments(-180, track, 180, track, pale(MUTED, 0.4), width=3)),
    ]
    return Figure(
        Axis("", -195, 195, hidden=True),
        Axis("", -78, 238, hidden=True),
        traces,
        handles=[Handle("Turn", turn, track, sets_x=TURN)],
    )


def feature_map(settings: Settings) -> Scene:
    height = settings[LIFT]
    sample, model = _fitted(settings[SHAPE], height)
    left, right, bottom, top = sample.frame
    grid = sample.frame.grid(64, 48)
    y = on_grid(sample, lambda X: model.decision(lift(X, height)), grid)
    from_above = Figure(
        Axis("x₁", left, right),
        Axis("x₂", bottom, top),
        [
            *regions(grid, np.array([-y, y]), model.classes),
            *(
                trace | {"name": ""}
                for trace in sample_points(sample, np.full(GENERATOR_PARAMS.n, 6.0))
            ),
        ],
        title="From above",
        ratio=1,
    )
    train = float(np.mean(model.predict(model.X) != sample.y))
    return Scene(
        _from_the_side(sample, model, height, level_lines(grid, y), settings[TURN]),
        from_above,
        [
            Stat(
                "train_error",
                "Training error",
                train,
                percent,
                code="np.mean(model.predict(Phi) != y)",
                color=TRAIN,
            ),
            support_count(model),
        ],
        rf"φ(\mathbf{{x}}) = (x_1, x_2, h\,(x_1^2 + x_2^2))"
        rf" \qquad y = {linear_tex(model.weights, model.bias, 'φ')}",
        "A plane in feature space cuts the paraboloid. From above, the cut is a circle or an arc."
        if height
        else "While the points lie flat, a plane can only draw a straight line among them.",
        basis=f"A linear SVM with C = {COST:g}, on {GENERATOR_PARAMS.n} lifted points.",
        script=(
            "from algorithms import fit_svm\n\n"
            f"X = np.array({sample.X.tolist()})\ny = np.array({sample.y.tolist()})\n"
            f"Phi = np.column_stack([X, {height!r} * np.sum(X**2, axis=1)])\n"
            f"model = fit_svm(Phi, y, C={COST})"
        ),
    )
