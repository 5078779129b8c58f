from fractions import Fraction
from math import sqrt


def pca_first_component(printed):
    x, y = (
        [v - Fraction(sum(printed[row]), 4) for v in printed[row]] for row in ("$x_1$", "$x_2$")
    )
    a, b, c = (
        sum(p * q for p, q in zip(*pair, strict=True)) / 4 for pair in ((x, x), (x, y), (y, y))
    )
    half = sqrt((a - c) ** 2 / 4 + b * b)
    first, second = (a + c) / 2 + half, (a + c) / 2 - half
    assert first > second > 0
    answers = {"s11": a, "s12": b, "s22": c, "first": first, "second": second}
    return answers | {"slope": b / (first - c), "share": first / (a + c)}


def pca_projection(printed):
    (m1, u1, x1), (m2, u2, x2) = printed["$x_1$"], printed["$x_2$"]
    assert u1 * u1 + u2 * u2 == 1
    z = u1 * (x1 - m1) + u2 * (x2 - m2)
    error = (x1 - m1) ** 2 + (x2 - m2) ** 2 - z * z
    return {"z": z, "x1": m1 + z * u1, "x2": m2 + z * u2, "error": error}
