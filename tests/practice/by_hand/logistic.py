from itertools import cycle, islice
from math import exp, log


def rows(printed):
    return list(zip(*(printed[name] for name in ("Point", "$x_1$", "$x_2$", "$t$")), strict=True))


def logistic_cross_entropy(printed):
    """The slope is taken numerically."""
    (w1, w2), b = printed.numbers(r"= (#,\ #)"), printed.number("b = #")

    def cost(w1):
        return sum(log(1 + exp(-t * (w1 * x1 + w2 * x2 + b))) for _, x1, x2, t in rows(printed))

    answers = {"E": cost(w1), "slope": (cost(w1 + 1e-5) - cost(w1 - 1e-5)) / 2e-5}
    for name, x1, x2, _ in rows(printed):
        y = w1 * x1 + w2 * x2 + b
        answers |= {f"y{name}": y, f"p{name}": exp(y) / (1 + exp(y))}
    return answers


def perceptron_updates(printed):
    w, answers, points = (0, 0, 0), {}, cycle(rows(printed))
    for k in (1, 2, 3):
        one_pass = islice(points, 4)
        name, x1, x2, t = next(
            p for p in one_pass if p[3] * (w[0] + w[1] * p[1] + w[2] * p[2]) <= 0
        )
        w = w[0] + t, w[1] + t * x1, w[2] + t * x2
        answers |= {f"mistake{k}": name, **{f"w{k}{j}": w[j] for j in range(3)}}
    return answers
