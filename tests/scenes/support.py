"""Scenes for tests, by link or by experiment."""

import numpy as np

from explorer import links
from explorer.data.drawing import Drawing, Point, encode
from explorer.lessons.reader import experiments_of
from explorer.scenes.catalog import topic_of
from explorer.scenes.picture import sample_of, scene_of


def scene(page, query="", tables=None):
    topic = topic_of(page)
    return scene_of(topic, topic.read(query, tables))


def sample(page, query=""):
    topic = topic_of(page)
    return sample_of(topic, topic.read(query))


def queries(name, **changes):
    """The link of each picture of the experiment "page/name", with changes such as seed=3."""
    page, own_name = name.split("/")
    (found,) = (e for e in experiments_of(page) if e.name == own_name)
    return [links.query(beat | changes) for beat in found.beats]


def experiment(name, **changes):
    """The scene of each picture of an experiment: the question's first, the answer's last."""
    return [scene(name.split("/")[0], query) for query in queries(name, **changes)]


def curve(figure, name):
    """The x and y of the trace that the legend calls `name`."""
    (trace,) = (trace for trace in figure.traces if trace["name"] == name)
    return np.asarray(trace["x"]), np.asarray(trace["y"])


def drawn(*points):
    """The link parameter for these points, (x, y, class) or (x, t), on an emptied plot."""
    return "points=" + encode(Drawing(cleared=True, added=tuple(Point(*p) for p in points)))
