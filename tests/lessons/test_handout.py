import pytest

from explorer.data.files import TableFile
from explorer.hosts.handout import page as handout
from explorer.hosts.handout.page import Handout, write_handout
from explorer.hosts.handout.tracks import thinned
from explorer.lessons.lesson import Experiment, Lesson
from explorer.lessons.reader import experiments_of
from explorer.lessons.writer import lesson_toml
from tests.lessons.support import part_of


def lesson_of(start, change="", title="Streets"):
    return Lesson(title, (Experiment(title, "svm", "Why?", "So.", start, (), change),))


def made(lesson, tables=None):
    making = Handout(lesson, tables or {})
    for _ in making.work():
        pass
    return making.html


def first_track(page):
    return part_of(page, "0")


def test_thinning_keeps_both_ends_and_spreads_the_rest():
    assert thinned(range(101), 5) == [0, 25, 50, 75, 100]
    assert thinned([1, 2], 5) == [1, 2]


def test_a_lessons_own_positions_are_on_the_slider_though_they_lie_between_stops():
    track = first_track(made(lesson_of("C=0.123", "C=45.6")))
    values = track["slider"]["values"]
    assert [values[index] for index in track["slides"]] == ["0.123", "45.6"]
    assert len(values) == len(track["differences"]) > 9


def test_a_heavy_lesson_loses_slider_positions_and_then_is_refused(monkeypatch):
    lesson = lesson_of("C=0.123", "C=45.6")
    whole = made(lesson)
    monkeypatch.setattr(handout, "MAX_BYTES", len(whole) - 1000)
    thinner = made(lesson)
    assert len(thinner) < len(whole) - 1000
    assert {"0.123", "45.6"} < set(first_track(thinner)["slider"]["values"])
    monkeypatch.setattr(handout, "MAX_BYTES", 1000)
    with pytest.raises(ValueError, match="do not fit"):
        made(lesson)


def test_a_handout_asks_for_no_drag_and_keeps_the_question_along_a_free_slider():
    steps = {step.name: step for step in experiments_of("bayes")}
    track = first_track(made(Lesson("Bayes", (steps["beat-bayes"],))))
    assert "shaded area" in str(track)
    assert "Drag" not in str(track)
    assert {len(changes) for changes in track["changes"]} == {len(track["differences"])}
    assert all("'?'" in str(change["numbers"]) for change in track["changes"][0].values())
    assert list(map(len, first_track(made(lesson_of("C=1", "C=10")))["changes"])) == [1, 1]


def test_a_title_stays_text():
    page = made(lesson_of("", title="</title></script><img src=x>"))
    assert "<img" not in page
    assert "&lt;img src=x&gt;" in page


def test_a_handout_of_an_uploaded_table_needs_that_table():
    rows = "".join(f"{k / 4},{k * k % 7},{'ab'[k % 2]}\n" for k in range(30))
    file = TableFile("marks.csv", f"u,v,kind\n{rows}".encode())
    lesson = lesson_of(f"data={file.key}&target=kind")
    with pytest.raises(ValueError, match=r"needs the file “marks\.csv”"):
        made(lesson)
    picture = first_track(made(lesson, {file.key: file.table}))["differences"][0][0]
    assert "v against u" in picture["descriptions"][0]
    with pytest.raises(ValueError, match=r"Step 1 .*target: the choices are"):
        made(lesson_of(f"data={file.key}&target=grade"), {file.key: file.table})


def test_writing_reports_progress_and_refuses_bad_paths_before_any_work(tmp_path):
    source, output, told = tmp_path / "mine.toml", tmp_path / "mine.html", []
    source.write_text(lesson_toml(lesson_of("n=10", "n=12")), encoding="utf-8")
    for name, to, cause in [
        ("nothing", output, "neither a file nor a built-in lesson"),
        (str(source), tmp_path / "no" / "x.html", "a folder that exists"),
        (str(source), source, "is one of the inputs"),
    ]:
        with pytest.raises(ValueError, match=cause):
            write_handout(name, to, lambda *done: told.append(done))
    write_handout(str(source), output, lambda *done: told.append(done))
    assert told == [(0, 2), (1, 2), (2, 2)]
    assert output.read_text().startswith("<!doctype html>")
