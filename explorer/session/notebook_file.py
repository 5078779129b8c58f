"""Share, Notebook: the present picture as a short .ipynb. It names its data, and holds none."""

import json
import textwrap
from dataclasses import replace

import numpy as np

from explorer.core import links
from explorer.core.picture import credit_of, sample_of
from explorer.core.scene import Scene
from explorer.core.settings import Choice
from explorer.data.file_keys import name_in
from explorer.data.sample import Sample
from explorer.data.tables import FILE_PREFIX, MAX_CLASSES
from explorer.figures.figure import Json
from explorer.session.exports import snippet
from explorer.session.state import State

INSTALL = (
    'This notebook needs ML Explorer: `pip install "/path/to/checkout[notebook]"`. Do not install '
    "it by name, since packages called ml-explorer on PyPI are not ours."
)
OWN_MODEL = '''class Mine:
    """It always gives the {answer}. Make it better."""

    def fit(self, X, y):
        self.answer = {fit}
        return self

    def predict(self, X):
        return np.full(len(X), self.answer)


mine = show(Mine(){data})'''


def _file_keys(state: State) -> list[str]:
    values = (state.settings[s] for s in state.topic.settings if isinstance(s, Choice))
    return [value for value in values if value.startswith(FILE_PREFIX) and value in state.tables]


def can_be_notebook(state: State) -> bool:
    """Not where the data or the model came from a notebook, and so have no file to name."""
    has_files = state.files.from_code.isdisjoint(_file_keys(state))
    return has_files and all(user.origin for user in state.pages[state.page].models)


def _literal(link: str) -> str:
    """A link has no quotes or backslashes: they are percent-encoded."""
    if len(link) <= 88:
        return f'"{link}"'
    return "(\n" + "".join(f'    "{link[k : k + 88]}"\n' for k in range(0, len(link), 88)) + ")"


def _loading(scene: Scene, sample: Sample, file: str) -> list[str]:
    """Whatever names the page's script expects."""
    prepared = ", prepared=True" if scene.script else ""
    lines = ["# X is standardised, as on the page."] * bool(prepared and sample.scaling)
    lines.append(f"X, {'y' if sample.has_target else 'labels'} = load(link{file}{prepared})")
    if "test_folds" in scene.script:
        lines.append(f"test_folds = np.array({sample.test_folds.tolist()})")
    if len(sample.y_test) or "_test" in scene.script:
        lines.append(f"X_test, y_test = load(link{file}{prepared}, test=True)")
    if scene.script and sample.copies:
        lines.append(f"groups = np.array({sample.groups.tolist()})  # copies of a row share one")
    return lines


def _fitting(scene: Scene, sample: Sample | None) -> str:
    """With no test rows, the script's loop over folds is left to the picture."""
    if sample and not len(sample.y_test):
        scene = replace(scene, numbers=[s for s in scene.numbers if not s.needs_test_rows])
    return snippet(scene, sample)


def _showing(state: State, file: str) -> str:
    models = state.pages[state.page].models
    if not (models and models[0].origin):
        return f"picture = show(link{file})"
    path, name = models[0].origin
    call = "show(own" if state.page == "model" else f"compare({{{name!r}: own}}"
    return (
        f"from runpy import run_path\n\nown = run_path({path!a})[{name!r}]\n"
        f"picture = {call}, link=link{file})"
    )


def _own_model(sample: Sample | None, file: str) -> str:
    """On the picture's points if they suit, and otherwise on the usual set."""
    data = f", *load(link{file})"
    if sample and not sample.classes and sample.target and len(np.unique(sample.y)) > 1:
        task = ', task="regression"' * (len(np.unique(sample.y)) <= MAX_CLASSES)
        return OWN_MODEL.format(answer="mean target", fit="y.mean()", data=data + task)
    suits = sample and sample.classes and len(np.unique(sample.y)) > 1 < len(sample.features)
    fit = "np.bincount(y).argmax()"
    return OWN_MODEL.format(answer="commonest class", fit=fit, data=data if suits else "")


def _cell(number: int, kind: str, source: str) -> Json:
    cell = {"cell_type": kind, "id": f"cell-{number}", "metadata": {}}
    run: Json = {"execution_count": None, "outputs": []} if kind == "code" else {}
    return cell | run | {"source": source.strip().splitlines(keepends=True)}


def notebook(state: State, scene: Scene) -> str:
    page, settings = state.pages[state.page], state.settings
    shown = sample_of(page.topic, settings)
    sample, keys = scene.sample or shown, _file_keys(state)
    file = f", file={name_in(keys[0])!a}" if keys else ""
    needs = bool(keys) * "its table", bool(page.models) * "the file of its model"
    beside = f"Put {' and '.join(filter(None, needs))} beside it." * any(needs)
    link = f"{state.page}?{links.query(state.texts)}".removesuffix("?")
    names = "compare, load, show" if page.models and state.page != "model" else "load, show"
    credit = textwrap.fill(
        credit_of(scene, sample), 96, initial_indent="# ", subsequent_indent="# "
    )
    data = [credit, f"link = {_literal(link)}"]
    if sample and not page.models:
        data += _loading(scene, sample, file)
    imports = f"import numpy as np\n\nfrom explorer import {names}\n\n"
    cells = [
        (
            "markdown",
            f"# {page.title}\n\n{page.topic.view(settings).question}\n\n{INSTALL} {beside}",
        ),
        ("code", imports + "\n".join(filter(None, data))),
        *([("code", _fitting(scene, sample))] if scene.script and not page.models else []),
        ("code", _showing(state, file)),
        ("markdown", "## Your own model\n\nDrag a point, and it is fitted again."),
        ("code", _own_model(None if page.models else shown, file)),
    ]
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    content = {
        "cells": [_cell(number, *cell) for number, cell in enumerate(cells, 1)],
        "metadata": {"kernelspec": kernel, "language_info": {"name": "python"}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(content, indent=1, ensure_ascii=False) + "\n"
