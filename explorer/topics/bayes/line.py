"""Two known Gaussians on a line: Bayes' rule step by step, and a threshold to set against it."""

import numpy as np

from algorithms.bayes.thresholds import TwoNormals, two_normals
from algorithms.types import Floats
from explorer.core.scene import DetailTable, Scene, Stat
from explorer.core.settings import Number, Settings, evenly
from explorer.figures.charts import now_mark
from explorer.figures.figure import Axis, Figure, Handle, Trace
from explorer.figures.marks import (
    area,
    as_fit,
    as_guide,
    dots,
    keyed,
    line,
    segments,
    text_labels,
    truth_line,
)
from explorer.figures.palette import ACCENT, INK, MUTED, PAPER, class_color, pale
from explorer.figures.text import bracketed, number, tex
from explorer.topics.bayes.setup import PRIOR

GAP = Number(
    "gap", "Distance of means", "The distance between the two means.", 2.0, evenly(0, 4, 0.25)
)
SD_OF_B = Number(
    "spread", "SD of B", "Class B's standard deviation; A's is 1.", 1.0, evenly(0.4, 3, 0.1)
)
AT = Number("at", "x", "The value whose posterior is worked out.", 0.5, evenly(-5, 5, 0.1))
THRESHOLD = Number(
    "threshold", "Threshold θ", "Above it you call B; below it, A.", 1.5, evenly(-5, 5, 0.1)
)

X_AXIS = Axis("x", -5, 5)
XS = np.linspace(X_AXIS.low, X_AXIS.high, 201)


def classes_of(settings: Settings) -> TwoNormals:
    half, prior = settings[GAP] / 2, settings[PRIOR]
    return two_normals([-half, half], [1, settings[SD_OF_B]], [1 - prior, prior])


def _script(classes: TwoNormals) -> str:
    return (
        "from algorithms.bayes.thresholds import two_normals\n\n"
        f"prior = np.array({classes.priors.tolist()})\n"
        f"classes = two_normals({classes.means.tolist()}, {classes.sds.tolist()}, prior)\n"
    )


def _between(x: Floats, low: Floats | float, high: Floats) -> tuple[Floats, Floats]:
    return np.r_[x, x[::-1]], np.r_[np.broadcast_to(low, x.shape), high[::-1]]


def _crossings(classes: TwoNormals, top: float, color: str, dash: str) -> Trace:
    x = classes.bayes_thresholds
    return as_fit(segments(x, 0, x, top, color, width=2.5, dash=dash, name="Bayes threshold"))


def _letters(classes: TwoNormals, peaks: Floats) -> list[Trace]:
    """Each curve's class, on the outer side of its peak."""
    x = classes.means + 0.7 * classes.sds * [-1, 1]
    return [
        text_labels([x[k]], [0.9 * peaks[k]], [name], class_color(k), size=20, position=side)
        for k, (name, side) in enumerate((("A", "top left"), ("B", "top right")))
    ]


def _detail_table(classes: TwoNormals, x: Floats) -> DetailTable:
    columns = {"x": x}
    for name, values in (
        ("p(x | {})", classes.likelihood(x)),
        ("P({0}) p(x | {0})", classes.joint(x)),
        ("P({} | x)", classes.posterior(x)),
    ):
        columns |= {name.format(letter): own for letter, own in zip("AB", values.T, strict=True)}
    return DetailTable("Likelihood, joint and posterior", columns)


def _posteriors(classes: TwoNormals, at: float) -> Figure:
    y, posterior = Axis("Posterior", -0.02, 1.02), classes.posterior(XS)
    return Figure(
        X_AXIS,
        y,
        [
            now_mark(at, y),
            _crossings(classes, 1, INK, "solid"),
            line(XS, posterior[:, 0], class_color(0), dash="dashdot", name="P(A | x)"),
            line(XS, posterior[:, 1], class_color(1), name="P(B | x)"),
            dots([at], [classes.posterior(at)[1]], ACCENT, size=13),
        ],
    )


def densities(settings: Settings) -> Scene:
    classes, at = classes_of(settings), settings[AT]
    likelihoods, joints = classes.likelihood(XS), classes.joint(XS)
    y = Axis("Density", 0, 1.15 * likelihoods.max())
    joint, posterior = classes.joint(at), classes.posterior(at)[1]
    likelihood = classes.likelihood(at)[1]
    traces = [
        line(XS, likelihoods[:, 0], class_color(0), width=2.5, dash="dot", name="Likelihood"),
        as_guide(line(XS, likelihoods[:, 1], class_color(1), width=2.5, dash="dot")),
        *(
            area(*_between(XS, 0, joints[:, k]), pale(tint, 0.35), edge=tint, name=name)
            for k, name in enumerate(("Prior × likelihood", ""))
            for tint in [class_color(k)]
        ),
        _crossings(classes, y.high, INK, "solid"),
        now_mark(at, y),
        dots([at, at], joint, ACCENT, size=11),
        *_letters(classes, likelihoods.max(axis=0)),
    ]
    return Scene(
        Figure(X_AXIS, y, traces, handles=[Handle("The value x", at, 0.94 * y.high, sets_x=AT)]),
        _posteriors(classes, at),
        [
            Stat("prior", "Prior of B", classes.priors[1], code="prior[1]"),
            Stat("likelihood", "Likelihood", likelihood, code="likelihood[1]"),
            Stat("evidence", "Evidence", joint.sum(), code="evidence"),
            Stat(
                "posterior",
                "Posterior",
                posterior,
                code="prior[1] * likelihood[1] / evidence",
                color=ACCENT,
            ),
        ],
        rf"P(\text{{B}} \mid x = {at:g}) = P(\text{{B}})\,p(x \mid \text{{B}})\,/\,p(x)"
        rf" = {tex(classes.priors[1])} \times {tex(likelihood)}\,/\,{bracketed(tex(joint.sum()))}"
        rf" = {tex(posterior)}",
        "The prior scales each dotted curve down to a filled one. The taller filled curve wins.",
        basis=f"For class B at x = {number(at)}. Exact values: both Gaussians are known.",
        details=lambda: [_detail_table(classes, XS[::10])],
        curve=lambda: _detail_table(classes, XS),
        script=_script(classes)
        + f"likelihood = classes.likelihood({at!r})\nevidence = prior @ likelihood",
    )


def _against_threshold(classes: TwoNormals, theta: float) -> Figure:
    errors, best = classes.error(XS), classes.bayes_error
    y = Axis("Error", 0, min(1.1 * errors.max(), 1.02), percent=True)
    traces = [
        now_mark(theta, y, THRESHOLD),
        line(XS, errors, INK, name="Error of a threshold"),
        truth_line(XS[[0, -1]], [best, best], "Bayes error"),
        keyed("threshold_error", dots([theta], [classes.error(theta)], ACCENT, size=13)),
    ]
    numbers = {THRESHOLD.label: XS, "P(error)": errors, "Bayes error": np.full(len(XS), best)}
    return Figure(Axis(THRESHOLD.label, X_AXIS.low, X_AXIS.high), y, traces, numbers=numbers)


def threshold(settings: Settings) -> Scene:
    classes, theta = classes_of(settings), settings[THRESHOLD]
    crossings = classes.bayes_thresholds
    # The threshold comes twice, so that the shading steps there from one curve to the other.
    x = np.sort(np.r_[XS, crossings[np.abs(crossings) < X_AXIS.high], theta, theta])
    joints = classes.joint(x)
    called_a = np.arange(len(x)) <= np.searchsorted(x, theta)
    lost, lesser = np.where(called_a, joints[:, 1], joints[:, 0]), joints.min(axis=1)
    y = Axis("Prior × likelihood", 0, 1.25 * joints.max())
    unavoidable = _between(x, 0, lesser)
    traces = [
        area(*_between(x, 0, lost), pale(ACCENT, 0.5), name="Your error"),
        keyed("best_error", area(*unavoidable, PAPER)),  # so that the two tints do not mix
        keyed("best_error", area(*unavoidable, pale(MUTED, 0.4), name="Its unavoidable part")),
        *(as_guide(line(x, joints[:, k], class_color(k))) for k in (0, 1)),
        _crossings(classes, y.high, MUTED, "dash"),
        now_mark(theta, y) | {"name": "Your threshold"},
        *_letters(classes, joints.max(axis=0)),
        text_labels([theta], [0.94 * y.high], ["call A" + 6 * "\u2002" + "call B"], ACCENT),
    ]
    mistakes = classes.mistakes(theta)

    def rate(key: str, label: str, value: float, code: str, color: str = "") -> Stat:
        return Stat(key, label, value, "{:.2%}".format, code=code, color=color)

    single = classes.best_single_error
    return Scene(
        Figure(X_AXIS, y, traces, handles=[Handle("Threshold", theta, 0.94 * y.high, THRESHOLD)]),
        _against_threshold(classes, theta),
        [
            rate("threshold_error", "Your error", mistakes.sum(), "mistakes.sum()", ACCENT),
            rate(
                "best_threshold_error",
                "Best threshold's error",
                single,
                "classes.best_single_error",
            ),
            rate("best_error", "Bayes error", classes.bayes_error, "classes.bayes_error", MUTED),
        ],
        r"P(\text{error}) = P(\text{A},\ x > θ) + P(\text{B},\ x \leq θ)"
        rf" = {tex(mistakes[0])} + {tex(mistakes[1])} = {tex(mistakes.sum())}",
        "The shaded area is your error. No threshold removes its grey part.",
        hint="Drag the threshold.",
        basis="The error rates are exact: both Gaussians are known.",
        details=lambda: [_detail_table(classes, XS[::10])],
        script=_script(classes) + f"mistakes = classes.mistakes({theta!r})",
    )
