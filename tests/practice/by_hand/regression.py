from fractions import Fraction


def regression_line(printed):
    """By the normal equations and Cramer's rule, where the problem centres the points."""
    x, t = printed["$x$"], printed["$t$"]
    N, sx, st = len(x), sum(x), sum(t)
    sxx, sxt = sum(a * a for a in x), sum(a * b for a, b in zip(x, t, strict=True))
    determinant = Fraction(N * sxx - sx * sx)
    w0, w1 = (st * sxx - sx * sxt) / determinant, (N * sxt - sx * st) / determinant
    J = sum((w0 + w1 * a - b) ** 2 for a, b in zip(x, t, strict=True)) / 2
    assert J > 0
    assert w1 != 0
    sums = {"xx": determinant / N, "xt": sxt - sx * st / N}
    return {"mx": sx / N, "mt": st / N, **sums, "w0": w0, "w1": w1, "J": J}


def regression_penalties(printed):
    """The lasso's slope is the best of the three places where its objective can be least."""
    x, t, strength = printed["$x$"], printed["$t$"], printed.number("λ = #")
    xx, xt = sum(a * a for a in x), sum(a * b for a, b in zip(x, t, strict=True))
    assert sum(x) == 0
    assert abs(xt) not in (0, strength)

    def objective(w):
        return sum((w * a - b) ** 2 for a, b in zip(x, t, strict=True)) / 2 + strength * abs(w)

    lasso = min((0, (xt - strength) / xx, (xt + strength) / xx), key=objective)
    slopes = {"plain": xt / xx, "ridge": xt / (xx + strength), "lasso": lasso}
    return {"xx": xx, "xt": xt, **slopes, "least": abs(xt)}
