import subprocess
import sys

import pytest

from explorer.lessons.library import BUILT_IN, FOLDER, find_lesson, lesson_in
from explorer.lessons.reader import experiments_of, read_lesson
from explorer.lessons.writer import lesson_toml
from explorer.topics import PAGES
from tests.support import ROOT


def test_every_built_in_file_is_listed():
    assert {file.stem for file in FOLDER.iterdir()} == set(BUILT_IN)


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_built_in_lesson_passes_every_check_and_can_be_saved(name):
    lesson = find_lesson(name)
    assert lesson_in(FOLDER / f"{name}.toml") == lesson
    assert read_lesson(lesson_toml(lesson).encode()) == lesson
    assert all(step in experiments_of(step.page) for step in lesson.steps)
    assert len(set(lesson.steps)) == len(lesson.steps)


@pytest.mark.parametrize("page", [page for page in PAGES if page != "practice"])
def test_a_pages_experiments_are_a_lesson_file(page):
    assert lesson_in(PAGES[page].folder / "experiments.toml").steps == experiments_of(page)


@pytest.mark.long
def test_listing_the_lessons_imports_no_page():
    script = "import sys, explorer.lessons.library as l; l.lessons(); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "explorer.lessons.reader" in modules
    assert not {f"explorer.topics.{page.replace('-', '_')}" for page in PAGES} & set(modules)


def test_the_lesson_in_the_docs_opens():
    docs = (ROOT / "docs" / "lessons.md").read_text(encoding="utf-8")
    lesson = read_lesson(docs.split("```toml")[1].split("```")[0].encode())
    assert lesson.steps[1].slides[-1] == {"C": "0.01"}
