"""Columns of words: categories, whose spellings are merged, and free text."""

import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from explorer.data.reader.gaps import WORD_MARKS, gaps_among_labels
from explorer.data.reader.grid import SPACES, Indices, Mask, Strings, among, null_unless, trimmed
from explorer.data.reader.model import Kind, Note
from explorer.data.reader.numerals import look_like_numbers
from explorer.wording import listed, quoted

MAX_CATEGORIES = 50
FEW_CATEGORIES = 5  # so few are categories even if none of them recurs


@dataclass(frozen=True, eq=False)
class Words:
    spellings: Strings  # each once; null for the marks of a gap
    codes: Indices  # each row's index in them
    gaps: Mask
    has_na: bool  # NA or the like stands among words, and not among numbers
    keeps_na: bool  # as a label

    @property
    def kind(self) -> Kind:
        most = min(MAX_CATEGORIES, max(FEW_CATEGORIES, int(np.sum(~self.gaps)) * 2 // 3))
        keys = set()
        for spelling in self.spellings.drop_null():
            keys.add(_key(spelling.as_py()))
            if len(keys) > most:
                return "text"
        return "category"

    def labels(self, name: str, merge: bool) -> tuple[Strings, list[Note]]:
        """When merged, labels that differ in spaces or letter case take their commonest form."""
        if not merge:
            return trimmed(self.spellings).cast(pa.large_string()).take(self.codes), []
        spellings = self.spellings.to_pylist()
        groups: dict[str, dict[str, int]] = defaultdict(dict)
        for spelling, count in zip(spellings, np.bincount(self.codes), strict=True):
            if spelling is not None:
                groups[_key(spelling)][spelling] = count
        merged: dict[str, str] = {}
        notes = []
        for group in groups.values():
            tidy: Counter[str] = Counter()
            for spelling, count in group.items():
                tidy[_tidy(spelling)] += count
            label = tidy.most_common(1)[0][0]
            merged |= dict.fromkeys(group, label)
            if len(group) > 1:
                forms = listed(map(quoted, group), len(group))
                message = f"In {quoted(name)}, the labels {forms} were merged into {quoted(label)}."
                notes.append(Note("labels", message, name))
        return pa.array(map(merged.get, spellings), pa.large_string()).take(self.codes), notes


def parse_words(cells: Strings, gap_marks: tuple[str, ...] | None, keep_na: bool) -> Words:
    encoded = cells.combine_chunks().dictionary_encode()
    spellings, codes = trimmed(encoded.dictionary), encoded.indices.to_numpy()
    gaps = gaps_among_labels(spellings) if gap_marks is None else among(spellings, list(gap_marks))
    na = gaps & among(spellings, WORD_MARKS)
    has_na = bool(na.any() and not look_like_numbers(spellings.filter(~gaps)).all())
    if has_na and keep_na:
        gaps = gaps & ~na
    return Words(
        null_unless(encoded.dictionary, ~gaps), codes, gaps[codes], has_na, has_na and keep_na
    )


def _tidy(label: str) -> str:
    return " ".join(label.strip(SPACES).split())


def _key(label: str) -> str:
    return unicodedata.normalize("NFKC", _tidy(label)).casefold()
