from fractions import Fraction

from tests.practice.printed import clear_best


def gaps(printed):
    a, b = printed.numbers(r"= (#,\ #)")
    rows = zip(printed["Point"], printed["$x_1$"], printed["$x_2$"], strict=True)
    return {name: (abs(x1 - a), abs(x2 - b)) for name, x1, x2 in rows}


def knn_vote(printed):
    squares = {name: a * a + b * b for name, (a, b) in gaps(printed).items()}
    labels = dict(zip(printed["Point"], printed["Class"], strict=True))
    order = sorted(squares, key=squares.get)
    assert squares[order[0]] < squares[order[1]] <= squares[order[2]] < squares[order[3]]
    votes = [labels[name] for name in order[:3]]
    return {
        **squares,
        "one": votes[0],
        "neighbours": order[:3],
        "share": Fraction(votes.count("B"), 3),
        "three": max(votes, key=votes.count),
    }


def knn_units(printed):
    answers = {}
    for tag, scale in (("1", 1), ("2", printed.number("$x_2$ by #"))):
        lengths = {name: a + scale * b for name, (a, b) in gaps(printed).items()}
        answers |= {name + tag: length for name, length in lengths.items()}
        answers["nearest" + tag] = clear_best({name: -length for name, length in lengths.items()})
    assert answers["nearest1"] != answers["nearest2"]
    return answers
