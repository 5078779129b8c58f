"""Models as a student might write them, and a widget driven as its stage drives it."""

import json

import nbformat
import numpy as np

from tests.session.support import Client


class Centroid:
    def fit(self, X, y):
        self.classes = np.unique(y)
        self.means = np.array([X[y == k].mean(axis=0) for k in self.classes])
        return self

    def predict(self, X):
        return self.classes[np.linalg.norm(X[:, None] - self.means, axis=2).argmin(axis=1)]


class View(Client):
    """It opens no link: the widget has one already."""

    def __init__(self, widget):
        self.session, self.seen = widget.session, {}
        self.ask(first=True)

    @property
    def warning(self):
        return self.seen["picture"]["warning"]


def run_notebook(text):
    """Runs its cells in order, and gives the names that they define."""
    nbformat.validate(json.loads(text))
    names = {}
    for cell in nbformat.reads(text, 4).cells:
        if cell.cell_type == "code":
            exec(cell.source, names)
    return names
