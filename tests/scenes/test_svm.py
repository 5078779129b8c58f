import math

from tests.scenes.support import experiment


def test_the_widest_street_rests_on_three_points():
    before, after = experiment("svm/widest-margin")
    assert before["Support vectors"] > 15
    assert after["Support vectors"] == 3
    assert math.isclose(after["Train"], 0)
