"""What the Share menu saves as text: tables as CSV, and a script."""

import csv
import io
import math
import re
import textwrap
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any

import numpy as np
import segno
from numpy.typing import NDArray

from algorithms.checks import CannotFit
from explorer.core.picture import credit_of
from explorer.core.scene import Scene, Stat
from explorer.data.sample import FOLDS, Sample
from explorer.figures.figure import Cell, Columns
from explorer.wording import numbered_apart

# Where a spreadsheet may start a cell: it splits at a semicolon or a tab even inside our quotes.
_FORMULA_START = re.compile(r'(?:^|(?<=[;\t\r\n]))(?=[\s"]*[-=+@＝＋－＠])')
_IMPORT = re.compile(r"^(?:from|import) .*\n+", re.MULTILINE)

HEADER = '''"""Made by ML Explorer. It prints the page's numbers.

`algorithms` is part of ML Explorer. Install it, with NumPy, by the path of your checkout:

    pip install /path/to/checkout

Do not install it by name: packages called algorithms or ml-explorer on PyPI are not ours.
For the comparison at the end, if there is one: pip install scikit-learn
"""'''

FOLD_LOOP = """def on_fold(X, y, X_test, y_test, fold):
{body}


errors = []
for fold in range({folds}):
    out = test_folds == fold
    errors.append(on_fold(X[~out], y[~out], X[out], y[out], fold))
test_errors = {pooled}
fold = {folds}  # from here on, no rows are left out"""

RESCALING = """mean, sd = X.mean(axis=0), np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 1)
X, X_test = (X - mean) / sd, (X_test - mean) / sd  # by this fold's training rows alone"""

PEER = """# The same with scikit-learn, with a limit on its work.
import warnings

try:
    from sklearn.exceptions import ConvergenceWarning

    with warnings.catch_warnings(record=True) as warned:
        warnings.simplefilter("always")
{body}
    if any(warning.category is ConvergenceWarning for warning in warned):
        print("scikit-learn stopped short of its optimum, so its numbers may differ.")
except ImportError:
    print("Install scikit-learn to compare with it.")"""


def _inert(cell: Cell) -> Cell | None:
    """A spreadsheet runs a text that starts like a formula, unless an apostrophe comes first."""
    if isinstance(cell, str):
        return _FORMULA_START.sub("'", cell)
    return None if math.isnan(cell) else cell


def _csv(header: Sequence[str], columns: Sequence[Sequence[Cell]], credit: str) -> str:
    """A data set's credit is a last column, filled in the first row."""
    if credit:
        header, columns = [*header, "source"], [*columns, [credit]]
    rows = (numbered_apart(header), *zip_longest(*columns, fillvalue=math.nan))
    file = io.StringIO()
    csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_inert, row) for row in rows)
    return "\ufeff" + file.getvalue()  # the mark makes Excel read UTF-8


def _named(values: NDArray[Any], names: Sequence[str]) -> list[Cell]:
    cells: list[Cell] = (
        [names[round(code)] for code in np.clip(values, 0, len(names) - 1)]
        if names
        else values.tolist()
    )
    return cells


def _unlabelled_csv(scene: Scene, sample: Sample) -> str:
    header, columns = [feature.name for feature in sample.features], sample.rows.T.tolist()
    if labelling := sample.labelling:
        header.append(labelling.name)
        columns.append(labelling.names_of(sample.ids))
    for name, column in scene.outputs().items():
        header.append(name)
        columns.append(np.asarray(column).tolist())
    return _csv(header, columns, credit_of(scene, sample))


def data_csv(scene: Scene, sample: Sample) -> str:
    """Training and test rows in the data's own units, with the model's prediction for each."""
    if not sample.has_target:
        return _unlabelled_csv(scene, sample)
    rows = np.vstack([sample.rows, sample.test_rows])
    header = [*(feature.name for feature in sample.features), sample.target, "set"]
    columns: list[Sequence[Cell]] = [
        *(_named(values, f.levels) for f, values in zip(sample.features, rows.T, strict=True)),
        _named(np.concatenate([sample.y, sample.y_test]), sample.classes),
        ["train"] * len(sample.y) + ["test"] * len(sample.y_test),
    ]
    if scene.predict:
        header.append("prediction")
        columns.append(_named(scene.predict(sample.inputs(rows)), sample.classes))
    return _csv(header, columns, credit_of(scene, sample))


def _charted(scene: Scene) -> Columns | None:
    return next((f.numbers for f in (scene.main, scene.side) if f and f.numbers), None)


def curve_csv(scene: Scene, sample: Sample | None = None) -> str:
    """The numbers that the scene states: its own, or else those of its first chart."""
    if not (stated := scene.curve().columns if scene.curve else _charted(scene)):
        raise CannotFit("This picture has no curve to save.")
    columns = [np.asarray(column, dtype=object).tolist() for column in stated.values()]
    return _csv(list(stated), columns, credit_of(scene, sample))


def _setups(stats: Sequence[Stat]) -> list[str]:
    return list(dict.fromkeys(stat.setup for stat in stats if stat.setup))


def _print(name: str, code: str) -> str:
    return f'print("{name}:", {code})'


def _fold_loop(scene: Scene, sample: Sample, tested: Sequence[Stat]) -> str:
    """The fit once more for each fold, with the errors pooled as the page pools them."""
    lines = [
        *([RESCALING] if sample.rescales_folds else []),
        scene.script.strip(),
        *_setups(tested),
        f"return [{', '.join(stat.code for stat in tested)}]",
    ]
    body = "\n".join(lines)
    if any(math.isnan(stat.value) for stat in tested):
        failed = f"except ValueError:  # too few points\n    return [np.nan] * {len(tested)}"
        body = f"try:\n{textwrap.indent(body, '    ')}\n{failed}"
    mean = "np.average({}, axis=0, weights=np.bincount(test_folds))"
    pooled = mean.format("errors") if sample.classes else mean.format("np.square(errors)") + "**0.5"
    return FOLD_LOOP.format(body=textwrap.indent(body, "    "), folds=FOLDS, pooled=pooled)


def snippet(scene: Scene, sample: Sample | None = None) -> str:
    """The lines that follow the data: the fit, and a print for each number that it gives."""
    sample, stats = scene.sample or sample, [stat for stat in scene.numbers if stat.code]
    parts = [scene.script.strip()]
    if sample and not len(sample.y_test):
        tested = [stat for stat in stats if stat.needs_test_rows]
        for k, stat in enumerate(tested):
            code = f"test_errors[{k}]" if sample.test_splits else "np.nan"
            stats[stats.index(stat)] = replace(stat, code=code, setup="")
        if tested and sample.test_splits:
            imports = "".join(_IMPORT.findall(scene.script)).strip()
            fit = replace(scene, script=_IMPORT.sub("", scene.script))
            parts = [imports, _fold_loop(fit, sample, tested), fit.script.strip()]
        elif "test_folds" in scene.script:
            parts.insert(0, f"fold = {FOLDS}  # no rows are left out")
    prints = "\n".join(_print(stat.key, stat.code) for stat in stats)
    return "\n\n".join(filter(None, [*parts, *_setups(stats), prints]))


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
    if not sample.has_target:
        arrays = {"X": sample.X}
    if sample.labelling:
        lines.append("# The labels are only for comparison. -1 is a point that has none.")
        arrays["labels"] = sample.labelling.of(sample.ids)
    if sample.copies:
        lines.append("# Copies of a row have one number in groups, and stay in one fold.")
        arrays["groups"] = sample.groups
    if not len(sample.y_test) and sample.test_splits:
        lines.append("# No rows are held out. Each is tested in its fold of test_folds.")
        arrays["test_folds"] = sample.test_folds
    return [*lines, *(_array(name, values) for name, values in arrays.items())]


def script(scene: Scene, sample: Sample | None) -> str:
    if not scene.script:
        raise CannotFit("This picture has no fit to save as a script.")
    credit = textwrap.fill(
        credit_of(scene, sample), 96, initial_indent="# ", subsequent_indent="# "
    )
    sample = scene.sample or sample
    data = "\n".join(_data_lines(sample)) if sample else ""
    parts = [HEADER, "import numpy as np", credit, data, snippet(scene, sample)]
    if scene.peer:
        untested = sample and not len(sample.y_test)
        prints = [
            _print(f"scikit-learn, {stat.key}", stat.code.replace("model.", "peer."))
            for stat in scene.numbers
            if "model.predict" in stat.code and not (untested and stat.needs_test_rows)
        ]
        body = "\n".join([scene.peer.strip(), *prints])
        parts.append(PEER.format(body=textwrap.indent(body, 8 * " ")))
    return "\n\n".join(filter(None, parts)) + "\n"


def qr_code(link: str) -> str:
    """As a data: URL."""
    try:
        return segno.make_qr(link, error="l").svg_data_uri(light="white", omitsize=True)
    except segno.DataOverflowError:
        raise CannotFit("This link is too long for a QR code. Copy it instead.") from None


def exports_of(scene: Scene, sample: Sample | None) -> list[str]:
    offered = {"data": sample, "curve": scene.curve or _charted(scene), "script": scene.script}
    return [what for what, source in offered.items() if source]


def export(what: str, scene: Scene, sample: Sample | None) -> str:
    if what == "script":
        return script(scene, sample)
    if what == "curve":
        return curve_csv(scene, sample)
    if sample is None:
        raise CannotFit("This picture has no table of points.")
    return data_csv(scene, sample)
