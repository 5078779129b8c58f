"""The choice of penalty, and the same fit as a formula and as code."""

from explorer.core.settings import Choice, Number, Settings, evenly
from explorer.figures.text import tex

Penalties = tuple[float, float]  # λ₁ and λ₂

PENALTY = Choice(
    "penalty",
    "Penalty",
    "Ridge penalises each weight's square, the lasso its absolute value, the elastic net both.",
    "ridge",
    {"ridge": "Ridge", "lasso": "Lasso", "elastic": "Elastic net"},
)
MIX = Number(
    "mix",
    "Lasso share ρ",
    "The share of λ that goes to the lasso; ridge has the rest.",
    0.5,
    evenly(0.05, 0.95, 0.05),
    when=lambda settings: settings[PENALTY] == "elastic",
)


def lasso_share(settings: Settings) -> float:
    return {"ridge": 0.0, "lasso": 1.0, "elastic": settings[MIX]}[settings[PENALTY]]


def _penalty_tex(share: float) -> str:
    """What E adds to J."""
    squares, sizes = r"‖\mathbf{w}‖^2", r"‖\mathbf{w}‖_1"
    if share in (0, 1):
        return rf"λ{sizes}" if share else rf"\frac{{λ}}{{2}}{squares}"
    return rf"λ_1{sizes} + \frac{{λ_2}}{{2}}{squares}"


def objective_tex(share: float, strength: float, J: float, penalty_term: float) -> str:
    return (
        rf"E = J + {_penalty_tex(share)} = {tex(J)} + {tex(penalty_term)} = {tex(J + penalty_term)}"
        rf"\qquad λ = {tex(strength)} \qquad w_0 \text{{ is not penalised}}"
    )


def penalty_arguments(penalties: Penalties) -> str:
    return "".join(f", l{k}={value!r}" for k, value in enumerate(penalties, 1) if value)


def powers_code(degree: int) -> str:
    """Lines that put the powers of the first column in its place."""
    return (
        "def with_powers(X):\n"
        f"    powers = np.vander(X[:, 0], {degree + 1}, increasing=True)[:, 1:]\n"
        "    return np.hstack([powers, X[:, 1:]])\n\n\n"
        "X, X_test = with_powers(X), with_powers(X_test)\n"
    )


def linear_script(degree: int, penalties: Penalties) -> str:
    """Fits a `model` that takes X as it is, and raises its first column to powers itself."""
    given = penalty_arguments(penalties)
    if degree == 1:
        return f"from algorithms import fit_linear\n\nmodel = fit_linear(X, y{given})"
    return (
        "from types import SimpleNamespace\n\nfrom algorithms import fit_linear\n\n\n"
        + powers_code(degree).replace("X, X_test = with_powers(X), with_powers(X_test)\n", "")
        + f"fitted = fit_linear(with_powers(X), y{given})\n"
        "model = SimpleNamespace(predict=lambda X: fitted.predict(with_powers(X)))"
    )


def peer_code(penalties: Penalties) -> tuple[str, str]:
    """scikit-learn's import and estimator. Its lasso and elastic net take the mean, not the sum."""
    l1, l2 = penalties
    if l1:
        name = "ElasticNet"
        given = f"{l1 + l2!r} / len(y), l1_ratio={l1 / (l1 + l2)!r}, tol=1e-10"
        given += ", max_iter=10**9 // (X.size + 1000)"
    elif l2:
        name, given = "Ridge", f'{l2!r}, solver="svd"'
    else:
        name, given = "LinearRegression", ""
    return f"from sklearn.linear_model import {name}\n", f"{name}({given})"
