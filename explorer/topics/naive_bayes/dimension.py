"""Error and parameter count as features are added, for three forms of covariance."""

from itertools import product

import numpy as np

from algorithms.bayes.gaussian_bayes import fit_gaussian_bayes
from algorithms.types import Floats
from explorer.core.incremental import incremental_map
from explorer.core.scene import DetailTable, Scene, Stat
from explorer.core.settings import Integer, Settings
from explorer.data.correlated import SOURCE, bayes_error, correlated
from explorer.figures.charts import Runs, error_axis, learning_curves, mean_errors, now_mark
from explorer.figures.figure import SHARE, Axis, Columns, Figure
from explorer.figures.marks import line, segments, truth_line
from explorer.figures.palette import FIT, MUTED, class_color
from explorer.figures.text import percent

REPEATS = 10
TESTED = 1000
RHO = 0.3
FORMS = {"Full": ("full", False), "Shared": ("full", True), "Naive": ("diagonal", False)}
STYLES = ((FIT, "solid"), (class_color(0), "dashdot"), (class_color(2), "dot"))

DIMENSION = Integer(
    "dimension",
    "Features D",
    "Each new feature tells the classes apart a little, but less than the one before.",
    20,
    (1, 2, 3, 5, 10, 15, 20, 30, 40),
)
SIZE = Integer(
    "size", "Points N", "The training points in each sample.", 100, (100, 200, 500, 1000, 2000)
)
X_AXIS = Axis(DIMENSION.label, 1, DIMENSION.stops[-1])


def _mean(D: int) -> list[float]:
    return [0.8 / j**0.5 for j in range(1, D + 1)]


def _one_sample(size: int, case: tuple[int, int]) -> Floats:
    """For each form, the test error and the number of parameters."""
    seed, D = case
    X, y = correlated(size + TESTED, _mean(D), RHO, seed)
    models = [
        fit_gaussian_bayes(X[:size], y[:size], covariance=covariance, shared=shared)
        for covariance, shared in FORMS.values()
    ]
    return np.array([[np.mean(m.predict(X[size:]) != y[size:]), m.parameter_count] for m in models])


def _parameters(along: list[int], counts: Floats, size: int, D: int) -> Figure:
    y = Axis("Parameters", 3, 3000, log=True)
    traces = [
        now_mark(D, y),
        *(
            line(along, own, color, dash=dash, name=name)
            for name, own, (color, dash) in zip(FORMS, counts.T, STYLES, strict=True)
        ),
        segments(X_AXIS.low, size, X_AXIS.high, size, MUTED, name="Points N"),
    ]
    return Figure(X_AXIS, y, traces)


def _script(size: int, D: int) -> str:
    return f"""from algorithms import fit_gaussian_bayes


{SOURCE}

def error(covariance, shared, N={size}, D={D}):
    errors = []
    for seed in range({REPEATS}):
        X, y = correlated(N + {TESTED}, [0.8 / j**0.5 for j in range(1, D + 1)], {RHO}, seed)
        model = fit_gaussian_bayes(X[:N], y[:N], covariance=covariance, shared=shared)
        errors.append(np.mean(model.predict(X[N:]) != y[N:]))
    return np.mean(errors)
"""


def dimension(settings: Settings) -> Scene:
    size, D = settings[SIZE], settings[DIMENSION]
    along = sorted({*DIMENSION.stops, D})
    done = incremental_map(
        _one_sample, list(product(range(REPEATS), along)), size, at_least=len(along)
    )
    whole = len(done) // len(along)
    runs = np.reshape(done[: whole * len(along)], (whole, len(along), len(FORMS), 2))
    errors, counts = runs[..., 0], runs[0, ..., 1]
    means, now = errors.mean(axis=0), along.index(D)
    best = [bayes_error(_mean(own), RHO) for own in along]

    y = error_axis(0.5, "Test error")
    curves = [Runs(name, errors[..., k], *STYLES[k]) for k, name in enumerate(FORMS)]
    traces = [
        now_mark(D, y),
        *learning_curves(along, curves),
        truth_line(along, best, "Bayes error"),
    ]
    numbers = [
        Stat(
            f"{name.lower()}_error",
            f"{name} Σ error" if name != "Naive" else "Naive Bayes error",
            means[now, k],
            percent,
            code=f"error{form!r}",
            color=STYLES[k][0],
        )
        for k, (name, form) in enumerate(FORMS.items())
    ]
    full, shared, naive = (f"{own:,.0f}".replace(",", "{,}") for own in counts[now])
    columns = {
        **{f"{name}: error": means[:, k] for k, name in enumerate(FORMS)},
        **{f"{name}: parameters": counts[:, k] for k, name in enumerate(FORMS)},
    }
    plotted: Columns = {X_AXIS.title: along, **mean_errors(curves), f"Bayes error ({SHARE})": best}
    exact = (
        "from algorithms.bayes.thresholds import normal_cdf\n\n"
        f"j = np.arange(1, {D} + 1)\n"
        f"mean, covariance = 0.8 / j**0.5, {RHO} ** abs(j - j[:, None])"
    )
    code = "normal_cdf(-np.sqrt(mean @ np.linalg.solve(covariance, mean)))"
    bayes = Stat(
        "best_error", "Bayes error", best[now], percent, code=code, setup=exact, color=MUTED
    )
    return Scene(
        Figure(X_AXIS, y, traces, numbers=plotted),
        _parameters(along, counts, size, D),
        [*numbers, bayes],
        rf"\text{{parameters: full }} D^2 + 3D + 1 = {full} \qquad"
        rf" \text{{shared }} (D^2 + 5D)/2 + 1 = {shared} \qquad \text{{naive }} 4D + 1 = {naive}",
        "Each feature lowers the Bayes error, and adds parameters that need more data.",
        basis=f"Mean test error over {whole} samples of two Gaussian classes, in which each "
        f"feature has correlation {RHO} with the next.",
        details=lambda: [DetailTable("By dimension", {"D": along, **columns, "Bayes error": best})],
        script=_script(size, D),
    )
