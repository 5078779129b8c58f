from fractions import Fraction
from math import hypot


def dot(a, b):
    return a[0] * b[0] + a[1] * b[1]


def minus(a, b):
    return a[0] - b[0], a[1] - b[1]


def points_of(printed):
    x = zip(printed["$x_1$"], printed["$x_2$"], strict=True)
    names = printed["Point"]
    return dict(zip(names, x, strict=True)), dict(zip(names, printed["$t$"], strict=True))


def svm_three_points(printed):
    """The margin is the gap between the lone point and the segment that joins the other two."""
    x, t = points_of(printed)
    lone, a, b = sorted(x, key=lambda name: list(t.values()).count(t[name]))
    along = minus(x[b], x[a])
    share = Fraction(dot(minus(x[lone], x[a]), along), dot(along, along))
    assert min(abs(share), abs(share - 1)) > 0.15  # no point is on the margin with α = 0
    share = min(max(share, 0), 1)
    gap = minus(x[lone], [x[a][j] + share * along[j] for j in (0, 1)])
    most = Fraction(2) / dot(gap, gap)
    w = [t[lone] * most * part for part in gap]
    alpha = {lone: most, a: (1 - share) * most, b: share * most}
    return {
        "vectors": {name for name in x if alpha[name]},
        "w1": w[0],
        "w2": w[1],
        "b": t[lone] - dot(w, x[lone]),
        "width": hypot(*gap),
        **{f"alpha{name}": alpha[name] for name in x},
    }


def svm_slack(printed):
    x, t = points_of(printed)
    w = [float(part) for part in printed.numbers(r"= (#,\ #)")]
    C, b = float(printed.number("C = #")), float(printed.number("b = #"))
    margins = {name: t[name] * (dot(w, x[name]) + b) for name in x}
    slack = sum(max(0, 1 - margin) for margin in margins.values())
    assert len(set(x.values())) == len(x)
    assert 0 not in margins.values()
    return {
        **margins,
        "vectors": {name for name in x if margins[name] <= 1},
        "slack": slack,
        "objective": dot(w, w) / 2 + C * slack,
    }
