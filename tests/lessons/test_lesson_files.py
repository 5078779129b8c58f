import re
import tomllib

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from explorer.lessons import library
from explorer.lessons.lesson import Experiment, Lesson
from explorer.lessons.reader import MAX_BYTES, experiments_of, lesson_from, read_lesson
from explorer.lessons.writer import lesson_data, lesson_toml
from tests.lessons.support import texts

TOP = 'format = 1\ntitle = "Streets"\n'
GOOD = '[[step]]\nuse = "svm/widest-margin"\n'
WORDS = '[[step]]\ntitle = "Mine"\nquestion = "Why?"\nanswer = "So."\n'
MINE = WORDS + 'page = "svm"\n'


def read(text):
    return read_lesson(text.encode())


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        (MINE + "start = C=1\n", "not valid TOML: Invalid value (at line 10"),
        (MINE + 'start = "C=1', "not valid TOML: Unterminated string"),
        (MINE.replace("So.", r"$\sigma$"), "'single quotes'"),
        *[(MINE.replace("So.", tex), "control") for tex in (r"$\theta$", r"$\beta$", r"$\nu$")],
        (MINE + 'colour = "red"\n', "no key “colour”"),
        (WORDS, "“page” is missing"),
        (MINE.replace("So.", " "), "“answer” is missing"),
        (MINE.replace("So.", "o" * 601), "limit of 600 characters"),
        (WORDS + 'page = "../svm"\n', "no page “../svm”"),
        (WORDS + 'use = "svm/nothing"\n', "no experiment “nothing”. It has widest-margin"),
        (WORDS + 'use = "svm/widest-margin"\npage = "home"\n', "an experiment of svm"),
        (MINE + 'start = "colour=red"\n', "“start”, colour=red cannot be used on svm"),
        (MINE + 'change = "C=-1"\n', "“change”, C=-1 cannot be used on svm: it must lie"),
        (MINE + 'steps = ["C=1", "data=nothing"]\n', "“steps”, data=nothing"),
        (MINE + 'steps = "C=1"\n', "must be a list"),
        (MINE + "start = 3\n", "must be text"),
        (MINE + 'start = "C=1"\nchange = "-c"\n', "-c resets a setting that this step has not"),
        (MINE + 'start = "data=file:a.csv&C=high"\n', "C=high"),
    ],
)
def test_a_mistake_names_its_step_and_its_cause(step, cause):
    with pytest.raises(ValueError, match=rf"^Step 2\b.*{re.escape(cause)}"):
        read(TOP + GOOD + step)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (GOOD.encode(), "names no format"),
        ((TOP + GOOD).replace("1", "2").encode(), "in format 2, and this ML Explorer reads"),
        ((TOP + GOOD).replace("1", "true").encode(), "in format True"),
        (("format = 1\n" + GOOD).encode(), "“title” is missing"),
        ((TOP + GOOD.replace("step", "steps")).encode(), "no key “steps”"),
        (TOP.encode(), "has no steps"),
        ((TOP + GOOD * 201).encode(), "201 steps, and the limit is 200"),
        (b"#" * (MAX_BYTES + 1), "limit of 2 MB"),
        (b"a = " + b"[" * 5000, "nest too deeply"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4, "not text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_lesson_says_why(content, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        read_lesson(content)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("words", ["Café", "It’s “wide” – 5 €", "Größe × 2", "plain"])
def test_a_file_saved_by_a_windows_editor_reads_the_same(encoding, words):
    text = TOP + MINE.replace('"So."', f'"""{words}\nand on"""')
    lesson = read_lesson(text.replace("\n", "\r\n").encode(encoding))
    assert lesson.steps[0].answer == f"{words}\nand on"


def test_use_takes_a_pages_experiment_and_any_key_beside_it_wins():
    own = next(one for one in experiments_of("svm") if one.name == "widest-margin")
    plain, reworded = read(TOP + GOOD + GOOD + 'question = "Well?"\n').steps
    assert plain == own
    assert (reworded.question, reworded.slides) == ("Well?", own.slides)


def test_a_minus_puts_a_setting_back_to_its_default():
    text = 'start = "data=iris&C=1"\nsteps = ["-data"]\nchange = "C=2"\n'
    beats = read(TOP + MINE + text).steps[0].slides
    assert beats == [{"data": "iris", "C": "1"}, {"C": "1"}, {"C": "2"}]


def test_a_picture_of_an_uploaded_table_is_valid_and_names_its_file():
    lesson = read(TOP + MINE + 'start = "data=file%3Amy+marks.csv&target=grade&x=hours"\n')
    assert lesson.files == ["my marks.csv"]


def test_formulas_are_written_as_they_are_typed():
    step = Experiment("T", "svm", r"Is $\theta$ small?", r"Bayes' $\beta$")
    text = lesson_toml(Lesson("L", (step,)))
    assert r"question = 'Is $\theta$ small?'" in text
    assert r"answer = '''Bayes' $\beta$'''" in text


queries = st.sampled_from(["", "C=1", "C=inf&noise=0.5", "data=iris", "ask=0.5%2C1"])
changes = st.lists(queries, max_size=3).map(tuple)
experiments = st.builds(Experiment, texts, st.just("svm"), texts, texts, queries, changes, queries)


@given(st.builds(Lesson, texts, st.lists(experiments, min_size=1, max_size=4).map(tuple)))
@example(Lesson("$''", (Experiment("'\\'", "svm", "$'''\"", "a\nb\\"),)))
def test_a_written_lesson_reads_back_the_same(lesson):
    assert read(lesson_toml(lesson)) == lesson
    assert lesson_from(lesson_data(lesson)) == lesson


def is_read_or_refused(reader, source):
    """A ValueError from deeper down, such as a UnicodeError, is not the reader's own."""
    try:
        return isinstance(reader(source), Lesson)
    except ValueError as fault:
        return bool(re.match(r"Step \d|The (file|lesson) |At the top", str(fault)))


@given(st.integers(0, 200), st.integers(0, 9), st.binary(max_size=9) | texts.map(str.encode))
def test_a_damaged_file_gives_a_lesson_or_the_readers_message(at, lost, put):
    whole = (TOP + MINE + 'start = "C=1&n=20"\nsteps = ["data=iris"]\n' + GOOD).encode()
    assert is_read_or_refused(read_lesson, whole[:at] + put + whole[at + lost :])


values = st.recursive(
    st.none() | st.booleans() | st.floats() | st.text(st.characters()) | queries,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=4,
)
settings = st.builds("{}={}".format, st.sampled_from(["C", "points", "ask", "data", "n"]), texts)
keys = st.sampled_from(["use", "name", "title", "page", "start", "steps", "change", "answer"])


@pytest.mark.long
@given(st.sampled_from(["format", "title", "step"]), keys, values | settings)
def test_any_json_gives_a_lesson_or_the_readers_message(top_key, key, value):
    data = tomllib.loads(TOP + MINE)
    assert is_read_or_refused(lesson_from, value)
    assert is_read_or_refused(lesson_from, data | {top_key: value})
    assert is_read_or_refused(lesson_from, data | {"step": [data["step"][0] | {key: value}]})


def test_an_offered_lesson_is_found_by_its_files_name(tmp_path, monkeypatch):
    monkeypatch.setattr(library, "_offered", {})
    file = tmp_path / "week 3.toml"
    with pytest.raises(ValueError, match=r"week 3\.toml: No such file"):
        library.offer_lesson(file)
    file.write_text(TOP + WORDS)
    with pytest.raises(ValueError, match=r"week 3\.toml: Step 1 \(“Mine”\)"):
        library.offer_lesson(file)
    assert library.find_lesson("week 3") is None
    file.write_text(TOP + GOOD)
    library.offer_lesson(file)
    assert library.find_lesson("week 3") == library.lessons()["week 3"] == read(TOP + GOOD)
    with pytest.raises(ValueError, match="Two lessons are named week 3"):
        library.offer_lesson(file)
