"""A visitor's files."""

from dataclasses import replace

from explorer.data import files as table_files
from explorer.data.files import TableFile
from explorer.data.reader import Options, read
from explorer.visit.files import MOST_FILES, Files

CELLS = b"a,kind\n1,u\n2,v\n3,u\n"


def give(files, file):
    files.waiting = file
    files.read_waiting()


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
    assert len(files.tables[first.key].frame) == 4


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
    for number in range(MOST_FILES + 1):
        give(files, TableFile(f"{number}.csv", CELLS))
    assert files.dropped == "0.csv"
    assert len(files.loaded) == MOST_FILES
    assert files.tables.keys() == files.loaded.keys()
