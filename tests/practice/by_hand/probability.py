def probability_joint(printed):
    assert printed[""] == ["Bus on time", "Bus late"]
    (a, b), (c, d) = printed["Dry"], printed["Rain"]
    assert a + b + c + d == 1
    assert a * d == b * c or abs(a * d - b * c) > 0.02
    return {
        "rain": c + d,
        "late": b + d,
        "wet": d / (c + d),
        "inverse": d / (b + d),
        "product": (c + d) * (b + d),
        "verdict": "Independent" if a * d == b * c else "Dependent",
    }


def probability_test(printed):
    """In odds: each positive test multiplies them by the likelihood ratio."""
    ill, found = printed.number("people, # have"), printed.number("positive for # of the ill")
    alarm = 1 - printed.number("negative for # of the well")
    once, twice = (ill / (1 - ill) * (found / alarm) ** tests for tests in (1, 2))
    return {
        "true": ill * found,
        "false": (1 - ill) * alarm,
        "evidence": ill * found + (1 - ill) * alarm,
        "posterior": once / (1 + once),
        "again": twice / (1 + twice),
    }
