"""Scenes for tests, by link or by experiment, and what can be read from them."""

import numpy as np
import pandas as pd
import pytest

from explorer.core import links
from explorer.core.incremental import UNFINISHED, time_budget
from explorer.core.picture import sample_of, scene_of
from explorer.data.drawing import Drawing, Point, encode
from explorer.data.files import TableFile
from explorer.data.reader.from_frame import table_from_frame
from explorer.lessons.reader import experiments_of
from explorer.session.exports import script
from explorer.topics import PAGES, topic_of
from tests import experiment_coverage
from tests.data.table_files import INPUTS

PAGES_WITH_DATA = [page for page in PAGES if topic_of(page).source]
QUICK = {"compare": "folds=2&rounds=5", "trees": "resamples=3"}  # for the slowest pages
HOSTILE = [
    "<img src=x onerror=alert(1)>",
    "**a** $x$ \\href{y}{z}",
    '=1+1"); import os\nos.abort()',
]


def scene(page, query="", tables=None):
    topic = topic_of(page)
    return scene_of(topic, topic.read(query, tables))


def sample(page, query="", tables=None):
    topic = topic_of(page)
    return sample_of(topic, topic.read(query, tables))


def source_of(page, view):
    topic = topic_of(page)
    return topic.source_of(topic.read(f"view={view}"))


def queries(name, **changes):
    """The link of each picture of the experiment "page/name", with changes such as seed=3."""
    page, own_name = name.split("/")
    (found,) = (e for e in experiments_of(page) if e.name == own_name)
    experiment_coverage.opened.add(name)
    return [links.query(slide | changes) for slide in found.slides]


def experiment(name, **changes):
    """The scene of each picture of an experiment: the question's first, the answer's last."""
    return [scene(name.split("/")[0], query) for query in queries(name, **changes)]


def curve(figure, name):
    """The x and y of the trace that the legend calls `name`."""
    (trace,) = (trace for trace in figure.traces if trace["name"] == name)
    return np.asarray(trace["x"]), np.asarray(trace["y"])


def with_role(figure, role):
    return [trace for trace in figure.traces if trace.get("meta", {}).get("role") == role]


def boundary(figure):
    """The points of the figure's one fitted line, with a row of NaN between its pieces."""
    (trace,) = with_role(figure, "fit")
    return np.column_stack([trace["x"], trace["y"]])


def bend(points):
    """How far a traced line strays from the best straight one."""
    points = points[np.isfinite(points[:, 0])]
    return np.linalg.svd(points - points.mean(axis=0), compute_uv=False)[1] / len(points) ** 0.5


def run_script(page, query=""):
    """Runs the script that the Share menu saves, and gives the names that it defines."""
    names = {}
    exec(script(scene(page, query), sample(page, query)), names)
    return names


def assert_script_gives_the_numbers(names, stats):
    assert stats
    for stat in stats:
        assert eval(stat.code, names) == pytest.approx(stat.value), stat.key


def uploaded(name, frame):
    """The tables of a visitor who has uploaded one, which a link calls `data=file:NAME`."""
    return {f"file:{name}": table_from_frame(name, frame)}


def hostile_frame():
    random = np.random.RandomState(0)
    x = random.normal(size=(80, 3))
    labels = np.array(HOSTILE)[(x[:, 0] > 0).astype(int) + (x[:, 1] > 0.5)]
    columns = {HOSTILE[0]: x[:, 0], HOSTILE[1]: 1e4 * x[:, 1], "kind": random.choice(HOSTILE, 80)}
    return pd.DataFrame(columns | {"same": 1.0, "t": x.sum(axis=1), HOSTILE[2]: labels})


def hostile_table():
    return uploaded("own.csv", hostile_frame())


def from_file(path):
    """As `uploaded`. A bare name is one of tests/data/inputs."""
    path = INPUTS / path
    file = TableFile(path.name, path.read_bytes())
    return {file.key: file.table}


def as_chosen(page, tables, query=""):
    """The link that choosing the table on a page gives, with more parameters."""
    topic, (key,) = topic_of(page), tables
    settings = topic.read(f"view={links.parse(query).get('view', topic.views[0].name)}", tables)
    texts = (topic.source_of(settings) or topic.source).changed(settings, {"data": key})
    return links.query({"data": key, **texts, **links.parse(query)})


def inside(x, y, places):
    """Which places a filled trace covers. Its outlines are parted by NaN."""
    px, py = np.transpose(places)[..., None]
    crossings = np.zeros(len(px), int)
    for outline in np.split(np.column_stack([x, y]), np.flatnonzero(np.isnan(x))):
        x0, y0 = outline[~np.isnan(outline[:, 0])].T
        x1, y1 = np.roll(x0, -1), np.roll(y0, -1)
        left = (x1 - x0) * (py - y0) > (y1 - y0) * (px - x0)
        crossings += np.sum(((y0 <= py) != (y1 <= py)) & (left == (y1 > y0)), axis=1)
    return crossings % 2 == 1


def drawn(*points):
    """The link parameter for these points, (x, y, class) or (x, t), on an emptied plot."""
    return "points=" + encode(Drawing(cleared=True, added=tuple(Point(*p) for p in points)))


def view_names(page, *, with_data=False):
    return [view.name for view in topic_of(page).views if view.uses_source or not with_data]


def first_fit(topic, settings):
    """The main plot and its numbers, without waiting for a slow side plot."""
    while True:
        with time_budget(0):
            if (picture := scene_of(topic, settings)).warning != UNFINISHED:
                return picture


def figures(picture):
    return [figure for figure in (picture.main, picture.side) if figure]


def percents(*shares):
    return [round(100 * share) for share in shares]
