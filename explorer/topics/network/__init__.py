"""A small network: from a line, by way of a softmax, to a hidden layer."""

from algorithms.discriminative.network import adam, backpropagate, forward
from explorer.core.topic import Topic, View
from explorer.topics.network.importance import FEATURES_VIEW
from explorer.topics.network.setup import FORM, RATE, SOURCE, START, STEPS, UNITS
from explorer.topics.network.views import forms, units

TOPIC = Topic(
    [
        View(
            "forms",
            "Forms",
            "What can a hidden layer do that a line cannot?",
            forms,
            sliders=[STEPS],
            controls=[FORM, UNITS, RATE, START],
            played=True,
            code=[forward, backpropagate, adam],
        ),
        View(
            "units",
            "Units",
            "What does each hidden unit add?",
            units,
            sliders=[STEPS],
            controls=[UNITS, RATE, START],
            played=True,
            code=[forward, backpropagate, adam],
        ),
        FEATURES_VIEW,
    ],
    SOURCE,
)
