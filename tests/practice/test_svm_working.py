"""The rule that the three-point problem's hint gives."""

import re

from explorer.practice.marking import problem_of
from explorer.topics.practice.catalogue import all_kinds


def test_an_obtuse_angle_leaves_out_the_other_point_and_two_acute_ones_keep_all_three():
    sizes = set()
    for seed in range(100):
        step = problem_of(all_kinds()["svm-three-points"], seed).steps[0]
        lone, *lines = step.working
        angles = dict(re.findall(r"angle at (\w) is (\w+)", "\n".join(lines)))
        obtuse = [corner for corner, angle in angles.items() if angle == "obtuse"]
        assert {lone[0], *(obtuse or angles)} == set(step.asks.right)
        sizes.add(len(step.asks.right))
    assert sizes == {2, 3}
