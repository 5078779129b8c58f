"""Bytes to UTF-8 text with one kind of line end."""

import codecs
import re
from itertools import islice

import chardet

from explorer.data.reader import limits
from explorer.data.reader.model import Question, TableError
from explorer.wording import quoted

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
WESTERN = "cp1252"
# Those in which Excel saves CSV, each with the languages that it is for.
CODE_PAGES = {
    WESTERN: "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "cp932": "Japanese",
    "gb18030": "Simplified Chinese",
    "big5hkscs": "Traditional Chinese",
    "cp949": "Korean",
}
MIN_CONFIDENCE_GAP = 0.035  # chardet cannot tell apart two code pages that are closer
SAMPLE_WORDS = 20_000
# No code page has a byte below @ inside a character.
WORD_START, WORD_END = re.compile(rb"[@-~]*\Z"), re.compile(rb"[\x80-\xff][@-\xff]*")
SAMPLE_BYTES = 8_000
OTHER_FORMATS = {
    "a PDF document": rb"%PDF-",
    "JSON": rb'\s*(\{\s*["}]|\[\s*[\[\]{"]|\[\s*-?[\d.]+\s*,)',
    "a web page or XML": rb"(?i)\s*<(\?xml|!doctype|html|table|svg)",
    "a formatted document": rb"\{\\rtf",
}
NOT_TEXT = "The file is neither text nor a workbook. Use CSV, TSV, text, ARFF, xlsx, xls or ods."


def find_encoding(content: bytes) -> tuple[str, Question | None]:
    """The encoding; and if another is about as likely, the first word that they read otherwise."""
    # Sample only non-ASCII words, which tell code pages apart. UTF-16 has zero bytes.
    words = {} if b"\0" in content or content.isascii() else _words_beyond_ascii(content)
    sample = b" ".join(words) + b"\n" if words else content
    guesses = chardet.detect_all(
        sample,
        ignore_threshold=True,
        include_encodings=[*UNICODE, *CODE_PAGES],
        prefer_superset=False,
        compat_names=False,
        max_bytes=len(sample),
    )
    scores = {codecs.lookup(name).name: g["confidence"] for g in guesses if (name := g["encoding"])}
    if not scores:
        raise TableError(NOT_TEXT)
    best = next(iter(scores))
    lone_letters = all(len(word) == 1 for word in words)
    likely = [
        name for name in scores if lone_letters or scores[best] - scores[name] < MIN_CONFIDENCE_GAP
    ]
    encoding = WESTERN if WESTERN in likely else best
    for other in likely:
        for word, position in words.items():
            ours, theirs = (word.decode(name, "replace") for name in (encoding, other))
            if ours != theirs:
                line = len(content[: position + 1].splitlines())
                choices = (encoding, ours), (other, theirs)
                return encoding, Question("encoding", choices, "", line, ours)
    return encoding, None


def _words_beyond_ascii(content: bytes) -> dict[bytes, int]:
    """Each once, with its first position."""
    words: dict[bytes, int] = {}
    for found in islice(WORD_END.finditer(content), SAMPLE_WORDS):
        start = WORD_START.search(content, max(0, found.start() - 30), found.start())
        words.setdefault((start[0] if start else b"") + found[0], found.start())
    return words


def as_utf8(content: bytes, encoding: str) -> bytes:
    """The text, with one kind of line end."""
    try:
        text = content.decode(encoding).removeprefix("\ufeff").encode()
    except (LookupError, ValueError) as error:
        raise TableError(
            f"The file cannot be read in the encoding {quoted(encoding)}. Choose another encoding."
        ) from error
    if text == content:
        text = content  # one copy is enough
    if b"\0" in text:
        line = text.count(b"\n", 0, text.index(b"\0")) + 1
        raise TableError(f"Line {line} has a zero byte. {NOT_TEXT}")
    for description, start in OTHER_FORMATS.items():
        if re.match(start, text[:SAMPLE_BYTES]):
            raise TableError(f"The file is {description}, not a table. Save the table as CSV.")
    if b"\r" in text:
        text = text.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if text.count(b"\n") > limits.MAX_LINES:
        raise TableError(limits.TOO_MANY_ROWS)
    return text if text.endswith(b"\n") else text + b"\n"
