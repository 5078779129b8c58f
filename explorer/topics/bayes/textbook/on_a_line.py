"""Two known Gaussians on a line: the posterior, a threshold's error and the Bayes error.

These lines add up thin strips. The page has formulas for the areas, with the same answer.
"""

import numpy as np

WIDTH = 0.001
STRIPS = np.arange(-25, 25, WIDTH) + WIDTH / 2  # their middles


def joint(x: np.ndarray, priors: np.ndarray, means: np.ndarray, sds: np.ndarray) -> np.ndarray:
    """Prior × likelihood: a row for each x, and a column for each class."""
    z = (x[:, None] - means) / sds
    return priors * np.exp(-(z**2) / 2) / (sds * np.sqrt(2 * np.pi))


def posterior(joints: np.ndarray) -> np.ndarray:
    evidence = joints.sum(axis=1, keepdims=True)
    return joints / evidence


def threshold_error(joints: np.ndarray, theta: float) -> float:
    """Call B above θ. The mistakes are the A above it and the B below it."""
    above = theta < STRIPS
    return WIDTH * (joints[above, 0].sum() + joints[~above, 1].sum())


def bayes_error(joints: np.ndarray) -> float:
    """Call the larger joint everywhere. The smaller is what is lost."""
    return WIDTH * joints.min(axis=1).sum()


if __name__ == "__main__":
    priors, means, sds = np.array([0.5, 0.5]), np.array([-1, 1]), np.array([1, 1])
    print("posteriors at 0.5:", posterior(joint(np.array([0.5]), priors, means, sds)))
    joints = joint(STRIPS, priors, means, sds)
    for theta in (-1, 0, 1.5):
        print(f"threshold {theta}: error {threshold_error(joints, theta):.4f}")
    print(f"Bayes error: {bayes_error(joints):.4f}")
