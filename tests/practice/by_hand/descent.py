def given(printed):
    theta = [float(value) for value in printed.numbers(r"= (#,\ #)")]
    points = zip(printed["Point"], printed["$x$"], printed["$t$"], strict=True)
    return theta, float(printed.number("α = #")), list(points)


def descent_batch(printed):
    """A central difference is the exact gradient of a quadratic."""
    (a, b), rate, points = given(printed)

    def J(a, b):
        return sum((a + b * x - t) ** 2 for _, x, t in points) / 2

    g0, g1 = (J(a + 1, b) - J(a - 1, b)) / 2, (J(a, b + 1) - J(a, b - 1)) / 2
    assert J(a - rate * g0, b - rate * g1) < J(a, b)
    residuals = {name: a + b * x - t for name, x, t in points}
    new = {"theta0": a - rate * g0, "theta1": b - rate * g1}
    return {**residuals, "J": J(a, b), "g0": g0, "g1": g1, **new}


def descent_lms(printed):
    (a, b), rate, points = given(printed)
    answers = {}
    for name, x, t in points:
        error = t - a - b * x
        a, b = a + rate * error, b + rate * error * x
        assert abs(t - a - b * x) < abs(error)
        answers |= {f"error{name}": error, f"theta0{name}": a, f"theta1{name}": b}
    return answers
