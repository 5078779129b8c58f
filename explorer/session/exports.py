"""What the Share menu saves as text: tables as CSV, and a script."""

import csv
import io
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import segno
from numpy.typing import NDArray

from algorithms.checks import CannotFit
from explorer.data.sample import Sample
from explorer.figures.figure import Figure
from explorer.scenes.scene import Cell, Scene


def _inert(cell: Cell) -> Cell:
    """A spreadsheet runs a text that starts like a formula, unless an apostrophe comes first."""
    live = isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return f"'{cell}" if live else cell


def _csv(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> str:
    file = io.StringIO()
    # Every text is quoted, so a semicolon in one cannot start a cell where that is the separator.
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_inert(cell) for cell in row] for row in (header, *rows))
    return "\ufeff" + file.getvalue()  # the mark makes Excel read UTF-8


def _named(values: NDArray[Any], names: Sequence[str]) -> list[Cell]:
    cells: list[Cell] = (
        [names[round(code)] for code in np.clip(values, 0, len(names) - 1)]
        if names
        else values.tolist()
    )
    return cells


def data_csv(scene: Scene, sample: Sample) -> str:
    """Training and test rows in the data's own units, with the model's prediction for each."""
    rows = np.vstack([sample.rows, sample.test_rows])
    header = [*(feature.name for feature in sample.features), sample.target, "set"]
    columns = [
        *(_named(values, f.levels) for f, values in zip(sample.features, rows.T, strict=True)),
        _named(np.concatenate([sample.y, sample.y_test]), sample.classes),
        ["train"] * len(sample.y) + ["test"] * len(sample.y_test),
    ]
    if scene.predict:
        header.append("prediction")
        columns.append(_named(scene.predict(sample.inputs(rows)), sample.classes))
    return _csv(header, zip(*columns, strict=True))


def curves_of(figure: Figure | None) -> list[tuple[str, float, float]]:
    """The points of each line or set of dots that the figure's legend names."""
    return [
        (trace["name"], x, y)
        for trace in (figure.traces if figure else ())
        if trace["name"] and "fill" not in trace
        for x, y in zip(trace["x"].tolist(), trace["y"].tolist(), strict=True)
        if np.isfinite(x) and np.isfinite(y)
    ]


def curve_csv(scene: Scene) -> str:
    """The side plot's curves or, if it has none, the main plot's, or else the first table."""
    for figure in (scene.side, scene.main):
        if figure and not figure.editable and (rows := curves_of(figure)):
            return _csv(["curve", figure.x.title or "x", figure.y.title or "y"], rows)
    for sheet in scene.details():
        columns = [np.asarray(column).tolist() for column in sheet.columns.values()]
        return _csv(list(sheet.columns), zip(*columns, strict=True))
    raise CannotFit("This picture has no curve to save.")


def snippet(scene: Scene) -> str:
    """The lines that follow the data: the fit, and a print for each number that it gives."""
    prints = [f"print({stat.label + ':'!r}, {stat.code})" for stat in scene.numbers if stat.code]
    return "\n".join([scene.script.strip(), "", *prints])


def _array(name: str, values: NDArray[Any]) -> str:
    numbers = textwrap.fill(
        repr(values.ravel().tolist()),
        96,
        initial_indent="    ",
        subsequent_indent="    ",
        break_on_hyphens=False,
    )
    return f"{name} = np.array(\n{numbers}\n).reshape{values.shape if values.ndim > 1 else '(-1)'}"


def _data_lines(sample: Sample) -> list[str]:
    # Names go in as Python literals, and never into a comment, where a line break would end it.
    lines = [f"columns = {list(sample.input_names)!a}"]
    if sample.classes:
        lines.append(f"class_names = {list(sample.classes)!a}  # y holds positions in this list")
    if sample.scaling:
        lines.append("# X is standardised, as on the page.")
    arrays = {"X": sample.X, "y": sample.y, "X_test": sample.X_test, "y_test": sample.y_test}
    if sample.copies:
        lines.append("# Copies of a row have one number in groups, and stay in one fold.")
        arrays["groups"] = sample.groups
    return [*lines, *(_array(name, values) for name, values in arrays.items())]


def script(scene: Scene, sample: Sample | None) -> str:
    if not scene.script:
        raise CannotFit("This picture has no fit to save as a script.")
    parts = ['"""Made by ML Explorer. It prints the page\'s numbers."""\n\nimport numpy as np']
    parts += ["\n".join(_data_lines(sample))] if sample else []
    parts.append(snippet(scene))
    if scene.peer:
        shared = [s for s in scene.numbers if "model.predict" in s.code]
        prints = [
            f"print({'scikit-learn, ' + s.label + ':'!r}, {s.code.replace('model.', 'peer.')})"
            for s in shared
        ]
        body = textwrap.indent("\n".join([scene.peer.strip(), *prints]), "    ")
        absent = 'except ImportError:\n    print("Install scikit-learn to compare with it.")'
        parts.append(f"# The same with scikit-learn.\ntry:\n{body}\n{absent}")
    return "\n\n".join(parts) + "\n"


def qr_code(link: str) -> str:
    """As a data: URL."""
    try:
        return segno.make_qr(link, error="l").svg_data_uri(light="white", omitsize=True)
    except segno.DataOverflowError:
        raise CannotFit("This link is too long for a QR code. Copy it instead.") from None


def exports_of(scene: Scene, sample: Sample | None) -> list[str]:
    offered = {"data": sample, "curve": scene.side, "script": scene.script}
    return [what for what, source in offered.items() if source]


def export(what: str, scene: Scene, sample: Sample | None) -> str:
    if what == "script":
        return script(scene, sample)
    if what == "curve":
        return curve_csv(scene)
    if sample is None:
        raise CannotFit("This picture has no table of points.")
    return data_csv(scene, sample)
