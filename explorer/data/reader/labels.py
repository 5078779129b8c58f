"""Columns of words: categories, whose spellings are merged, and free text."""

import unicodedata
from collections import Counter, defaultdict

import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.reader.grid import SPACES, Strings, trimmed
from explorer.data.reader.model import Kind, Note, listed, quoted

MAX_CATEGORIES = 50
FEW_CATEGORIES = 5  # so few are categories even if none of them recurs


def _tidy(label: str) -> str:
    return " ".join(label.strip(SPACES).split())


def _key(label: str) -> str:
    return unicodedata.normalize("NFC", _tidy(label)).casefold()


def kind_of_words(cells: Strings) -> Kind:
    most = min(MAX_CATEGORIES, max(FEW_CATEGORIES, (len(cells) - cells.null_count) * 2 // 3))
    if len(cells[:1000].unique()) > 10 * MAX_CATEGORIES:
        return "text"
    keys = set()
    for label in cells.unique().drop_null():
        keys.add(_key(label.as_py()))
        if len(keys) > most:
            return "text"
    return "category"


def merge_spellings(name: str, cells: Strings) -> tuple[Strings, list[Note]]:
    """Labels that differ only in spaces or letter case all take their commonest spelling."""
    groups: dict[str, Counter[str]] = defaultdict(Counter)
    for entry in cells.drop_null().value_counts().to_pylist():
        groups[_key(entry["values"])][entry["values"]] = entry["counts"]
    merged, notes = {}, []
    for spellings in groups.values():
        tidy: Counter[str] = Counter()
        for spelling, count in spellings.items():
            tidy[_tidy(spelling)] += count
        label = tidy.most_common(1)[0][0]
        merged |= dict.fromkeys(spellings, label)
        if len(spellings) > 1:
            forms = listed(map(quoted, spellings), len(spellings))
            message = f"In {quoted(name)}, the labels {forms} were merged into {quoted(label)}."
            notes.append(Note("labels", message, name))
    if not notes:
        return trimmed(cells), notes
    positions = pc.index_in(cells, pa.array(list(merged)))
    return pa.array(list(merged.values())).take(positions), notes
