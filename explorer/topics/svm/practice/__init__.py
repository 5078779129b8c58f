"""The SVM by hand."""

from explorer.practice.problem import Kind
from explorer.topics.svm.practice.hard_margin import three_points
from explorer.topics.svm.practice.slack import soft_margin

KINDS = [
    Kind("svm-three-points", "The hard margin of three points", three_points),
    Kind("svm-slack", "Slack and the soft margin", soft_margin),
]
