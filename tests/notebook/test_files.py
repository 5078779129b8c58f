"""Notebooks that Share saves, the example, and `--model`."""

import re
from pathlib import Path

import numpy as np
import pytest

from explorer import cli, show
from explorer.hosting import HOSTING
from explorer.session.session import Session
from explorer.topics import PAGES
from explorer.topics.model.from_file import offer_model
from tests.notebook.support import Centroid, View, run_notebook
from tests.session.support import Client, upload
from tests.support import ROOT
from tests.topics.support import PAGES_WITH_DATA, hostile_frame, view_names

DOCS = ROOT / "docs"
MINE = """
import numpy as np

class Mine:
    def fit(self, X, y):
        self.cut = np.median(X[:, 1])

    def predict(self, X):
        return (X[:, 1] < self.cut).astype(int)

if __name__ == "__main__":
    raise SystemExit("This part is not for us.")
"""


def saved(client):
    assert "notebook" in client.finish().seen["exports"]
    return client.act("export", what="notebook").seen["results"][0]["text"]


def check_notebook(client, capsys):
    """It shows the same picture, prints its numbers, and has a model of the student's that runs."""
    text = saved(client)
    capsys.readouterr()
    names = run_notebook(text)
    printed = dict(re.findall(r"^(\w+): (\S+)$", capsys.readouterr().out, re.MULTILINE))
    assert len(text) < 12_000
    assert View(names["picture"]).finish().numbers == client.numbers
    assert not View(names["mine"]).warning
    for key, value in printed.items():
        assert float(value) == pytest.approx(
            names["picture"].numbers[key], nan_ok=True, abs=1e-6
        ), key
    return printed


@pytest.mark.long
@pytest.mark.parametrize("page", PAGES)
def test_the_notebook_of_every_view_runs(page, capsys):
    for name in view_names(page):
        client = Client(page, f"view={name}")
        assert check_notebook(client, capsys) or "script" not in client.seen["exports"], name


@pytest.mark.long
@pytest.mark.parametrize("page", PAGES_WITH_DATA)
def test_the_notebook_of_an_upload_with_a_drawing_reads_the_file_beside_it(
    page, capsys, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    name, frame = 'my "own".csv', hostile_frame()
    frame.iloc[[*range(40), *range(5)]].to_csv(name, index=False)
    session = upload(Session(), name, Path(name).read_bytes())
    client = Client(page, f"view={view_names(page, with_data=True)[0]}", session)
    check_notebook(client.set(data=f"file:{name}").act("add", at=[0.5, 0.5], label=1), capsys)


def test_there_is_no_notebook_of_what_came_from_a_notebook():
    for widget in (show(Centroid()), show("svm", np.eye(6, 2), [0, 1] * 3)):
        assert "notebook" not in View(widget).seen["exports"]


def test_the_example_runs_and_its_words_are_true():
    text = (DOCS / "nearest_centroid.ipynb").read_text(encoding="utf-8")
    names = run_notebook(text)
    blobs, errors = names["blobs"].numbers, names["comparison"].table["CV error"]
    assert blobs["test_error"] < blobs["best_error"] + 0.02
    assert names["rings"].numbers["test_error"] > 0.4
    assert np.abs(names["rings"].model.means).max() < 0.15 * np.abs(names["X"]).max()
    assert errors[["Nearest centroid", "Logistic"]].min() > 0.35
    assert errors[["SVM", "Gaussian Bayes"]].max() < 0.1

    def lifted(X):
        return np.c_[X, (X**2).sum(axis=1)]

    better = names["NearestCentroid"]().fit(lifted(names["X"]), names["y"])
    X, y = names["rings"].test_points
    assert np.mean(better.predict(lifted(X)) != y) < 0.15


@pytest.mark.long
def test_the_code_on_the_notebook_page_runs():
    names = {}
    for code in re.findall(
        r"```python\n(.*?)```", (DOCS / "notebooks.md").read_text("utf-8"), re.S
    ):
        exec(code, names)
    assert names["search"].best_score_ > 0.85


@pytest.fixture
def mine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    Path("mine.py").write_text(MINE)
    before = dict(PAGES)
    yield
    PAGES.clear()
    PAGES.update(before)


def test_a_model_on_the_command_line_has_a_page_and_a_place_in_compare(mine, capsys):
    assert "model" not in PAGES
    assert offer_model("mine.py:Mine") == ["model", "compare"]
    check_notebook(Client("model", "data=rings&n=50"), capsys)
    client = Client("compare", "view=confusion&n=50")
    assert client.controls["model"]["options"][0] == ["mine", "Mine"]
    check_notebook(client, capsys)
    assert "cannot name code" in Client("compare", "models=mine.py:Mine").status["notices"][0]
    assert "no such setting" in Client("model", "model=mine.py:Mine").status["notices"][0]


def test_a_link_to_the_site_says_that_the_model_is_not_there(mine, monkeypatch):
    monkeypatch.setattr(HOSTING, "site", "https://example.org/ml/")
    offer_model("mine.py:Mine")
    assert "does not have the model" in Client("model").status["shared"]["needs"]
    assert not Client("svm").status["shared"]["needs"]


@pytest.mark.parametrize(
    ("argument", "message"),
    [
        ("mine.py", "needs FILE.py:NAME"),
        ("absent.py:Mine", "absent.py: No such file"),
        ("mine.py:Other", "has no Other. It has: Mine."),
        ("mine.py:np", "np has no fit method"),
        ("broken.py:Mine", "ZeroDivisionError: division by zero. Line 2: b = a / 0"),
    ],
)
def test_a_model_that_cannot_be_loaded_is_explained(mine, argument, message, monkeypatch):
    monkeypatch.setattr(cli, "_require_free", lambda *_: None)
    Path("broken.py").write_text("a = 1\nb = a / 0\n")
    with pytest.raises(SystemExit, match=message):
        cli.main(["--model", argument])
