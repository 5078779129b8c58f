"""A lesson as one HTML file, which needs no server and no network."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path

from explorer.data.file_keys import name_in
from explorer.data.files import FileTables, table_key
from explorer.data.tables import Table
from explorer.hosting import HOSTING
from explorer.hosts.handout.single_file import packed_json, require_writable, save, single_file
from explorer.hosts.handout.tracks import plan
from explorer.lessons.lesson import Lesson
from explorer.lessons.library import BUILT_IN, find_lesson, lesson_in
from explorer.lessons.prose import prose_html
from explorer.session.glossary import glossary_json
from explorer.topics import PAGES

MAX_BYTES = 14_500_000
PICTURES = 1500  # shared among the sliders, within the two bounds below
MIN_POSITIONS, MAX_POSITIONS = 9, 41


class Handout:
    """Made a slice at a time: go through `work()`, and `html` is there."""

    def __init__(self, lesson: Lesson, tables: Mapping[str, Table]) -> None:
        for file in lesson.files:
            if file not in map(name_in, tables):
                raise ValueError(
                    f"This lesson needs the file “{file}”. Load it under More, Your data, "
                    "or name it with --data."
                )
        for key in lesson.file_keys:
            table_key(key, tables)  # refuses a reading that the file does not allow
        self.lesson = lesson
        self._tracks, self._positions = plan(lesson, tables)
        self.done, self.total = 0, len(self._tracks)
        self.html = ""

    def work(self) -> Iterator[None]:
        steps = [
            {
                "title": step.title,
                "page": step.page,
                "pageTitle": PAGES[step.page].title,
                "question": prose_html(step.question),
                "answer": prose_html(step.answer),
                "asks": step.asks_json,
                "slides": slides,
            }
            for step, slides in zip(self.lesson.steps, self._positions, strict=True)
        ]
        lesson = {"title": self.lesson.title, "steps": steps, "glossary": glossary_json({})}
        parts = {"lesson": packed_json(lesson)}
        room = MAX_BYTES - len(self._page(parts))
        positions = max(MIN_POSITIONS, min(MAX_POSITIONS, PICTURES // self.total))
        while self._tracks:
            track, most = self._tracks.pop(0), positions  # its pictures are let go once packed
            yield from track.draw(most)
            # A heavy track may take twice its share, since most take less than theirs.
            share = 2 * room / (len(self._tracks) + 2)
            packed = packed_json(track.as_json(most + len(track.slides)))
            while len(packed) > share and most:
                most //= 2
                packed = packed_json(track.as_json(most))
            parts[str(self.done)] = packed
            room -= len(packed)
            if room < 0:
                raise ValueError("This lesson's pictures do not fit into 15 MB. Split it in two.")
            self.done += 1
            yield
        self.html = self._page(parts)

    def _page(self, parts: Mapping[str, str]) -> str:
        return single_file("handout", self.lesson.title, "hosts/handout.js", parts)


def write_handout(
    lesson_name_or_path: str,
    output: Path,
    progress: Callable[[int, int], None],
    inputs: Iterable[Path] = (),
) -> None:
    path = Path(lesson_name_or_path)
    if not (lesson := lesson_in(path) if path.is_file() else find_lesson(lesson_name_or_path)):
        raise ValueError(f"{path} is neither a file nor a built-in lesson: {', '.join(BUILT_IN)}.")
    require_writable(output, "handout", [path, *inputs])
    handout = Handout(lesson, FileTables(HOSTING.files.values()))
    reported = None
    for _ in handout.work():
        if handout.done != reported:
            progress(reported := handout.done, handout.total)
    save(output, handout.html)
