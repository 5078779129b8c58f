"""A visitor's files."""

import gc
import weakref
from dataclasses import replace

import pytest

from explorer.core.data_settings import DATA, table_of
from explorer.core.picture import scene_of
from explorer.data import files as table_files
from explorer.data.file_keys import file_key, name_in, options_in
from explorer.data.files import MAX_READINGS, FileTables, TableFile
from explorer.data.reader import Options, read
from explorer.hosting import HOSTING
from explorer.hosts.handout.page import Handout
from explorer.lessons.reader import read_lesson
from explorer.session.files import MAX_FILES, Entries, Files, link_on
from explorer.session.state import State
from tests.data.table_files import INPUTS

CELLS = b"a,kind\n1,u\n2,v\n3,u\n"
BOOK = (INPUTS / "two_like_sheets.xlsx").read_bytes()
NUMBERS = b"x;y\n" + b"".join(b"%d,125;%d\n" % (n, n * n % 7) for n in range(1, 12))


def give(files, file):
    files.waiting = file
    files.read_waiting()


def load(state, name, content):
    kept = state.files.give(name, content, state.pending_link)
    state.forget_tables(state.files.read_waiting())
    return kept


def correct(state, **options):
    file = state.files.failed[0] if state.files.failed else state.files.current
    state.files.waiting = replace(file, options=Options(**options))
    state.forget_tables(state.files.read_waiting())


def fit_of(state):
    assert not state.notices
    return [stat.value for stat in scene_of(state.topic, state.settings).numbers]


def fitted(state):
    """The link and the numbers of a curve through the table on show."""
    state.open("regression", {"data": state.files.current.key, "target": "y", "x": "x"})
    return state.link(), fit_of(state)


def test_a_long_reading_does_not_undo_a_correction_that_overtook_it(monkeypatch):
    files, first = Files(), TableFile("t.csv", CELLS)
    corrected = replace(first, options=Options(header_row=0))

    def slow_read(*arguments):
        monkeypatch.undo()
        give(files, corrected)
        return read(*arguments)

    monkeypatch.setattr(table_files, "read", slow_read)
    give(files, first)
    assert files.current is corrected
    assert files.tables[corrected.key].rows == 4


def test_a_correction_starts_from_the_last_one_to_the_same_file():
    files, first = Files(), TableFile("t.csv", CELLS)
    give(files, first)
    files.waiting = corrected = replace(first, options=Options(header_row=0))
    assert files.newest(first) is corrected
    files.read_waiting()
    assert files.newest(first) is corrected
    give(files, TableFile("other.csv", CELLS + b"4,v\n"))
    assert files.newest(corrected) is corrected


def test_the_oldest_table_makes_room_and_is_named():
    files = Files()
    for number in range(MAX_FILES + 1):
        give(files, TableFile(f"{number}.csv", CELLS))
    assert files.dropped == "0.csv"
    assert len(files.loaded) == MAX_FILES
    assert files.tables.keys() == files.loaded.keys()


def test_other_content_under_a_name_in_use_gets_a_number():
    state, more = State(), CELLS + b"4,v\n"
    given = [("t.csv", CELLS), ("t.csv", more), ("pasted", CELLS), ("pasted", more)]
    names = ["t.csv", "t (2).csv", "pasted", "pasted (2)"]
    assert [load(state, *file) for file in given] == names
    assert state.files.namesake == "pasted"
    assert [load(state, *file) for file in given] == names  # the same content is no new table
    assert [(t.name, t.rows) for t in state.tables.values()] == list(
        zip(names, [3, 4, 3, 4], strict=True)
    )


def test_a_link_gets_a_numbered_file_in_a_new_session():
    state = State()
    state.open("regression", {"data": "file:t (2).csv/decimal=,"})
    assert load(state, "t.csv", NUMBERS) == "t (2).csv"
    state.open(state.page, state.link())
    assert table_of(state.settings).columns["x"].values[0] == 1.125


def test_a_link_gets_its_file_though_another_has_taken_the_name():
    state = State()
    load(state, "b.xlsx", CELLS)
    state.open("regression", {"data": "file:b.xlsx/sheet=2025&header_row=9"})
    assert "Line 9 cannot be the header" in state.notices[0]
    load(state, "b.xlsx", BOOK)
    link = link_on(state.files.current, state.pending_link)
    assert link == {"data": "file:b (2).xlsx/sheet=2025&header_row=9"}
    assert link_on(TableFile("other.xlsx", BOOK), link) is None


def test_a_removed_table_is_freed_and_named_nowhere():
    state = State()
    load(state, "kept.csv", CELLS)
    load(state, "secret.xlsx", BOOK)
    key = state.files.current.key
    state.files.entries[key] = Entries("y")
    state.prefer_table("curves", {"data": key, "target": "y"})
    state.open("regression", {"data": "file:secret.xlsx/sheet=2025"})
    state.history.record({"data": key}, ["data"])
    file = weakref.ref(state.files.current)

    state.forget_tables(state.files.remove("secret.xlsx"))
    gc.collect()
    assert file() is None
    assert "secret" not in repr(state) + repr(vars(state.files.tables))
    assert state.files.current.name == "kept.csv"
    state.visit("regularization")
    assert state.link() == {}


def test_a_file_that_could_not_be_read_can_be_removed():
    state = State()
    load(state, "t.csv", NUMBERS)
    assert state.files.failed
    state.files.remove("t.csv")
    assert not state.files.failed


def test_entries_outlast_a_correction():
    state = State()
    load(state, "t.csv", CELLS)
    state.files.entries["file:t.csv"] = Entries("a")
    correct(state, merge_labels=False)
    assert state.files.entries == {"file:t.csv/merge_labels=false": Entries("a")}


@pytest.mark.parametrize(
    ("content", "options"),
    [(BOOK, {"sheet": "2025"}), (NUMBERS, {"decimal": ","}), (NUMBERS, {"decimal": "."})],
    ids=["sheet", "comma", "point"],
)
def test_a_link_gives_the_same_fit_when_the_file_is_loaded_again(content, options):
    author, reader = State(), State()
    load(author, "t", content)
    correct(author, **options)
    link, numbers = fitted(author)
    reader.open("regression", link)
    assert "needs the file “t”" in reader.notices[0]
    load(reader, "t", content)
    reader.open(reader.page, reader.link())
    assert fit_of(reader) == numbers


def test_links_to_two_sheets_keep_their_fits_whichever_is_on_show(monkeypatch):
    author = State()
    load(author, "b.xlsx", BOOK)
    first = fitted(author)
    correct(author, sheet="2025")
    second = fitted(author)
    assert first[1] != second[1]
    monkeypatch.setattr(HOSTING, "files", {"file:b.xlsx": TableFile("b.xlsx", BOOK)})
    for state in (author, State()):
        for link, numbers in (second, first):
            state.open("regression", link)
            assert (state.link(), fit_of(state)) == (link, numbers)
        labels = state.topic.source.tables(state.settings).values()
        assert {"b.xlsx (2024)", "b.xlsx (2025)"} <= set(labels)


def test_a_plain_name_means_the_file_as_it_is_read_now():
    state = State()
    load(state, "b.xlsx", BOOK)
    correct(state, sheet="2025")
    state.open("regression", {"data": "file:b.xlsx"})
    assert state.settings[DATA] == "file:b.xlsx/sheet=2025"


def test_a_handout_reads_the_sheet_that_its_lesson_names():
    def lesson(sheet):
        step = '[[step]]\ntitle = "S"\nquestion = "Q"\nanswer = "A"\npage = "regression"\n'
        step += f'start = "data=file:b.xlsx/sheet={sheet}"'
        return read_lesson(f'format = 1\ntitle = "T"\n{step}'.encode())

    tables = FileTables([TableFile("b.xlsx", BOOK)])
    assert lesson(2025).files == ["b.xlsx"]
    Handout(lesson(2025), tables)
    assert tables["file:b.xlsx/sheet=2025"].columns["y"].values[0] == -44.33
    with pytest.raises(ValueError, match="no sheet named “2026”"):
        Handout(lesson(2026), tables)


@pytest.mark.parametrize(
    "options",
    [
        Options(),
        Options("a/b & 5%=c ", 0, "\t", ",", "cp1250", False, False),
        Options(separator="", kinds={"a=b&c": "text", "kind.d": "date"}, keep_na=("a,b", "c")),
        Options(separator=" ", day_first=True, keep_na=()),
    ],
)
def test_a_key_carries_every_correction(options):
    key = file_key("100% a?.csv", options)
    assert (name_in(key), options_in(key)) == ("100% a?.csv", options)


@pytest.mark.parametrize(
    ("corrections", "cause"),
    [
        ("colour=red", "“colour=red” is not a way"),
        ("header_row=-1", "“header_row=-1” is not a way"),
        ("decimal=;", "a point or a comma"),
        ("kind.a=colour", "not colour"),
    ],
)
def test_a_correction_that_cannot_be_used_is_named(corrections, cause):
    state = State()
    load(state, "t.csv", CELLS)
    state.open("regression", {"data": f"file:t.csv/{corrections}"})
    assert cause in state.notices[0]


def test_the_readings_of_one_file_are_limited():
    tables = FileTables([TableFile("t.csv", CELLS)])
    for number in range(1, MAX_READINGS):
        tables.key_for(f"file:t.csv/kind.c{number}=text")
    with pytest.raises(ValueError, match=f"{MAX_READINGS} readings"):
        tables.key_for("file:t.csv/header_row=0")
