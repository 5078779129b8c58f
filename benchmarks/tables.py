"""The table reader beside pandas.read_csv: `python -m benchmarks tables`. Needs Linux."""

import io
import multiprocessing
import os
import re
import resource
import time
import zipfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd

from benchmarks.common import Row
from explorer.data import TableError, read_table

Reader = Callable[[bytes], object]
MEMORY_CAP = 2 * 2**30


def ours(content: bytes) -> pd.DataFrame:
    return read_table(content, "table.csv")


def peer(content: bytes) -> pd.DataFrame:
    return pd.read_csv(io.BytesIO(content))


def clean_file(rows: int) -> bytes:
    """Eight measurements, a count and a label."""
    random = np.random.RandomState(0)
    frame = pd.DataFrame(random.normal(size=(rows, 8)).round(4)).add_prefix("x")
    frame["count"] = random.randint(1000, size=rows)
    frame["label"] = random.choice(["setosa", "versicolor", "virginica"], size=rows)
    return frame.to_csv(index=False).encode()


def files_to_refuse() -> dict[str, bytes]:
    book, far, bomb = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(far)
    with zipfile.ZipFile(bomb, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", bytes(200 * 2**20))
    sentences = b"It was late, and the hall was empty.\nNobody came.\nWe waited, read, and left.\n"
    return {
        "51 MB": b"1,2\n" * (51 * 2**18),
        "12 million rows": b"1,2\n" * 12_000_000,
        "200,001 rows": clean_file(200_001),
        "501 columns in 48 MB": (b"1," * 500 + b"1\n") * 48_000,
        "one line of 48 MB": b"1," * 24_000_000,
        "48 MB of random bytes": np.random.RandomState(0).bytes(48_000_000),
        "5 MB of prose": sentences * 65_000,
        "an xlsx with one far cell": far.getvalue(),
        "a workbook that unpacks to 200 MB": bomb.getvalue(),
    }


def seconds(reader: Reader, content: bytes) -> float:
    """Processor time, the best of five."""
    times = []
    for _ in range(5):
        start = time.process_time()
        reader(content)
        times.append(time.process_time() - start)
    return min(times)


def peak_megabytes(reader: Reader, content: bytes) -> float:
    """How far one reading raises resident memory, once the libraries are loaded."""

    def status(field: str) -> float:
        return (
            int(re.findall(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024
        )

    reader(clean_file(100))
    before = status("VmRSS")
    reader(content)
    return status("VmHWM") - before


def seconds_to_refuse(content: bytes) -> float:
    """Processor time, with that of child processes, under the cap on memory."""
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    start = sum(os.times()[:4])
    try:
        ours(content)
    except TableError:
        return sum(os.times()[:4]) - start
    raise AssertionError("The file was not refused.")


def in_new_process(work: Callable[..., float], *arguments: object) -> float:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def measure() -> list[Row]:
    """Rows of (work, ours, peer, unit). A refusal has no peer."""
    small, large = clean_file(20_000), clean_file(200_000)
    ours_memory, peer_memory = (in_new_process(peak_megabytes, r, large) for r in (ours, peer))
    return [
        ("Read 20,000 rows", seconds(ours, small), seconds(peer, small), "s"),
        ("Read 200,000 rows", seconds(ours, large), seconds(peer, large), "s"),
        ("Memory for 200,000 rows", ours_memory, peer_memory, "MB"),
        *(
            (f"Refuse {name}", in_new_process(seconds_to_refuse, content), None, "s")
            for name, content in files_to_refuse().items()
        ),
    ]
