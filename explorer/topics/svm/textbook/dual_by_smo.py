"""A support vector machine: maximise the dual Σα − ½ΣΣαₙαₘtₙtₘk(xₙ, xₘ), two α at a time.

The page uses quicker and more careful solvers, which reach the same answer.
"""

import numpy as np


def linear_kernel(X: np.ndarray, Z: np.ndarray) -> np.ndarray:
    return X @ Z.T


def fit_svm(K: np.ndarray, t: np.ndarray, C: float) -> tuple[np.ndarray, float]:
    """α and b, from the kernel matrix Kₙₘ = k(xₙ, xₘ) and targets t of −1 or +1."""
    alpha = np.zeros(len(t))
    while True:
        b = t - K @ (alpha * t)  # for each point, the b that would put it on the margin
        can_rise = np.where(t > 0, alpha < C, alpha > 0)  # αₙtₙ, within 0 ≤ αₙ ≤ C
        can_fall = np.where(t > 0, alpha > 0, alpha < C)
        i = np.argmax(np.where(can_rise, b, -np.inf))
        j = np.argmin(np.where(can_fall, b, np.inf))
        if b[i] - b[j] < 1e-6:  # one b suits every point: the KKT conditions hold
            return alpha, (b[i] + b[j]) / 2

        # Raise αᵢtᵢ and lower αⱼtⱼ by one step, so that Σαt stays 0. Along this line the dual
        # is a parabola. Go to its top, unless an α reaches 0 or C first.
        curvature = K[i, i] - 2 * K[i, j] + K[j, j]
        to_the_top = (b[i] - b[j]) / curvature if curvature > 0 else np.inf
        room_i = C - alpha[i] if t[i] > 0 else alpha[i]
        room_j = alpha[j] if t[j] > 0 else C - alpha[j]
        step = min(to_the_top, room_i, room_j)
        alpha[i] += t[i] * step
        alpha[j] -= t[j] * step


if __name__ == "__main__":
    X, t = np.array([[3.0, 3], [4, 3], [1, 1]]), np.array([1, 1, -1])
    alpha, b = fit_svm(linear_kernel(X, X), t, C=10)
    w = (alpha * t) @ X
    print("alpha:", alpha, "w:", w, "b:", b, "margin:", 1 / np.linalg.norm(w))
