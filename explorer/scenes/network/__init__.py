"""A small network: from a line, by way of a softmax, to a hidden layer."""

from algorithms.network import adam, backpropagate, forward
from explorer.scenes.network.importance import FEATURES_VIEW
from explorer.scenes.network.setup import FORM, PANEL, RATE, START, STEPS, UNITS
from explorer.scenes.network.views import forms, units
from explorer.scenes.topic import Topic, View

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
    PANEL,
)
