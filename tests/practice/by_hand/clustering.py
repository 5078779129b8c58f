import re
from fractions import Fraction
from math import exp


def squared(a, b):
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2


def assign(x, centres):
    assert all(squared(p, centres[0]) != squared(p, centres[1]) for p in x.values())
    return {name: int(squared(p, centres[1]) < squared(p, centres[0])) for name, p in x.items()}


def kmeans_iteration(printed):
    x = dict(
        zip(printed["Point"], zip(printed["$x_1$"], printed["$x_2$"], strict=True), strict=True)
    )
    first = [x[name] for name in re.findall(r"centre \d on (\w)", printed.text)]
    c = assign(x, first)
    members = [[x[name] for name in x if c[name] == k] for k in (0, 1)]
    moved = [[Fraction(sum(p[j] for p in own), len(own)) for j in (0, 1)] for own in members]
    again = assign(x, moved)
    return {
        "first": {name for name in x if c[name] == 0},
        "before": sum(squared(x[name], first[c[name]]) for name in x),
        **{f"m{k + 1}{j + 1}": moved[k][j] for k in (0, 1) for j in (0, 1)},
        "after": sum(squared(x[name], moved[c[name]]) for name in x),
        "changed": {name for name in x if again[name] != c[name]},
    }


def em_iteration(printed):
    x = dict(zip(printed["Point"], printed["$x$"], strict=True))
    mu, variance = [printed.number(f"μ_{k} = #") for k in (1, 2)], printed.number("σ^2 = #")
    bells = {name: [exp(-((x[name] - m) ** 2) / (2 * variance)) for m in mu] for name in x}
    gamma = {name: own[0] / sum(own) for name, own in bells.items()}
    size = sum(gamma.values())
    return {**gamma, "weight": size / 4, "mean": sum(gamma[n] * x[n] for n in x) / size}
