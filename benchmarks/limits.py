"""The slowest request of each view on the largest tables, and the memory that a drag adds.

`python -m benchmarks.limits svm trees/prune` measures those pages or views alone, and `drag` the
drag. A view is followed for SECONDS of processor time: `--whole` follows it to its end.
"""

import gc
import math
import sys
import time
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import pandas as pd
import psutil
from threadpoolctl import threadpool_limits

from benchmarks.common import Row, megabytes
from explorer import cache
from explorer.core.data_settings import POINTS
from explorer.core.incremental import time_budget
from explorer.core.picture import picture_json, sample_of, scene_of
from explorer.core.settings import Settings
from explorer.core.source import DataSource
from explorer.core.topic import Topic
from explorer.data.drawing import Drawing, Point
from explorer.data.reader.from_frame import table_from_frame
from explorer.data.tables import Table
from explorer.topics import PAGES, topic_of

SLICE = 0.12  # of slow work in a request, as the server allows
SECONDS = 2.0
FRAMES = 300
HEAVIEST = {
    "regression": "degree=15&penalty=elastic&lnlambda=0",
    "bayesian-fit": "degree=15",
    "regularization": "penalty=elastic",
    "descent": "steps=100&updates=400",
    "bayes": "covariance=full",
    "naive-bayes": "density=kde",
    "generative": "covariance=full&shared=false&far=true",
    "knn": "k=201&metric=manhattan&extra=100",
    "logistic": "method=gradient&outliers=10",
    "network": "units=12&steps=500",
    "trees": "depth=20&resamples=40",
    "forest": "trees=100&m=150&depth=12&rounds=200&weak=6&side=errors",
    "svm": "kernel=rbf&gamma=1&C=1000",
    "adaboost": "depth=3&rounds=200",
    "clustering": "k=10&covariance=full&model=mixture",
    "pca": "kept=45&standardize=true",
    "compare": "model=svm&units=16&depth=12&C=1000&rounds=200",
}
Tables = Mapping[str, Table]


def large_table(rows: int, numbers: int, categories: int, values: int, classes: int = 12) -> Tables:
    """Overlapping classes in `kind`, and a noisy sum of the numbers in `t`."""
    random = np.random.RandomState(0)
    kind = random.randint(classes, size=rows)
    X = random.normal(size=(rows, numbers)) + 0.3 * random.normal(size=(classes, numbers))[kind]
    frame = pd.DataFrame(X).add_prefix("n")
    names = np.array([f"v{k}" for k in range(max(values, classes))])
    for j in range(categories):
        frame[f"c{j}"] = names[random.randint(values, size=rows)]
    frame["t"] = X @ random.normal(size=numbers) + random.normal(size=rows)
    frame["kind"] = names[kind]
    return {"file:large": table_from_frame("large", frame)}


def request(topic: Topic, settings: Settings) -> bool:
    """Whether the picture is whole."""
    with time_budget(SLICE) as allowed:
        picture_json(topic, settings, scene_of(topic, settings))
    return allowed.progress == 1


def slowest(topic: Topic, query: str, tables: Tables, seconds: float) -> tuple[float, float]:
    """The longest request and their sum, from an empty cache. The sum is ∞ if they did not end."""
    cache.CACHE = cache.Cache(cache.MAX_BYTES)
    times, whole = [0.0], False
    while not whole and sum(times) < seconds:
        start = time.process_time()
        whole = request(topic, topic.read(query, tables))
        times.append(time.process_time() - start)
    return max(times), sum(times) if whole else math.inf


def _link(page: str, source: DataSource) -> str:
    """As many features as the page takes."""
    if source.kind == "unlabelled":
        return f"data=file:large&x=n0&y=n1&features={','.join(f'n{j}' for j in range(2, 45))}"
    if source.classify:
        names = [*(f"n{j}" for j in range(2, 45)), *(f"c{j}" for j in range(7))]
        return f"data=file:large&target=kind&x=n0&y=n1&features={','.join(names)}"
    categories = 3 if page == "regularization" else 7
    names = [*(f"n{j}" for j in range(1, 44)), *(f"c{j}" for j in range(categories))]
    more = "" if source.one_feature else ",".join(names)
    return f"data=file:large&target=t&x=n0&features={more}"


def requests(chosen: Sequence[str], seconds: float) -> Iterator[Row]:
    tables = {count: large_table(6700, 45, 7, 16, count) for count in (2, 12)}
    for page in PAGES:
        if not (topic := topic_of(page)).source:
            continue
        own = tables[2 if topic.source.two_classes else 12]
        for view in topic.views:
            link = _link(page, topic.source_of(topic.read(f"view={view.name}")) or topic.source)
            name = f"{page}/{view.name}"
            takes_table = view.uses_source or view.name == "categories"
            if not takes_table or (chosen and not {page, name} & set(chosen)):
                continue
            folds = "" if topic.source.kind == "unlabelled" else "split=all&"
            for label, more in (("defaults", ""), ("heaviest", folds + HEAVIEST[page])):
                longest, total = slowest(topic, f"view={view.name}&{link}&{more}", own, seconds)
                ended = f", whole in {total:.1f} s" if math.isfinite(total) else ""
                yield f"/{name}, {label}{ended}", 1000 * longest, None, "ms"


def long_upload() -> Iterator[Row]:
    tables = large_table(200_000, 20, 4, 12)
    for page in ("regression", "compare"):
        longest, _ = slowest(topic_of(page), "data=file:large&features=all", tables, SECONDS)
        yield f"/{page}, 200,000 rows of 26 columns", 1000 * longest, None, "ms"


def drag() -> Iterator[Row]:
    topic, tables = topic_of("regression"), large_table(6700, 6, 8, 12)
    names = [*(f"n{j}" for j in range(1, 6)), *(f"c{j}" for j in range(8))]
    settings = topic.read(f"data=file:large&target=t&x=n0&features={','.join(names)}", tables)
    while not request(topic, settings):
        pass
    sample = sample_of(topic, settings)
    assert sample is not None
    gc.collect()
    before = most = megabytes(psutil.Process())
    for frame in range(FRAMES):
        moved = Drawing(changed=((int(sample.ids[0]), Point(frame / FRAMES, 0.0)),))
        at = settings.replace(POINTS, moved)
        with cache.temporary_results(), time_budget(0):
            picture_json(topic, at, scene_of(topic, at))
        most = max(most, megabytes(psutil.Process()))
    yield f"Memory added by {FRAMES} frames of a drag", most - before, None, "MB"


def measure(chosen: Sequence[str] = (), seconds: float = SECONDS) -> Iterator[Row]:
    with threadpool_limits(1):
        for name, part in (("drag", drag), ("upload", long_upload)):
            if not chosen or name in chosen:
                yield from part()
        yield from requests(chosen, seconds)


if __name__ == "__main__":
    names = [word for word in sys.argv[1:] if word != "--whole"]
    for work, value, _, unit in measure(names, math.inf if "--whole" in sys.argv else SECONDS):
        print(f"{value:7,.0f} {unit}  {work}", flush=True)
