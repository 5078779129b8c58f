"""Predicting the next word by counting.

P(w given context) = (count(context, w) + s) / (count(context) + s V)

V is the size of the vocabulary, and s the smoothing, which gives unseen words a chance.
"""

import unicodedata
from dataclasses import dataclass

import numpy as np

from algorithms.checks import CannotFit, require_non_negative
from algorithms.types import Floats, Ints


def split_words(text: str) -> list[str]:
    """Lower-case runs of letters, accents and digits. An apostrophe inside a word stays."""
    text = unicodedata.normalize("NFC", text.lower()).replace("’", "'")
    gaps = {ord(c): " " for c in set(text) if c != "'" and unicodedata.category(c)[0] not in "LMN"}
    return [word for piece in text.translate(gaps).split() if (word := piece.strip("'"))]


@dataclass(frozen=True, eq=False)
class NextWord:
    """The whole vocabulary, likeliest word first; ties are in alphabetical order."""

    context: tuple[str, ...]
    words: tuple[str, ...]
    counts: Ints
    probabilities: Floats
    places: Ints  # where in the text a word follows the context


@dataclass(frozen=True, eq=False)
class WordCounts:
    vocabulary: dict[str, int]  # each word's code, in alphabetical order
    codes: Ints  # the text

    def next_word(self, context: str = "", *, smoothing: float = 0) -> NextWord:
        """Given all the words of `context`. With none, how common each word is."""
        require_non_negative(smoothing=smoothing)
        before = split_words(context)
        ends = np.arange(len(before), len(self.codes))
        for distance, word in enumerate(reversed(before), start=1):
            ends = ends[self.codes[ends - distance] == self.vocabulary.get(word, -1)]
        counts = np.bincount(self.codes[ends], minlength=len(self.vocabulary))
        if not len(ends) and not smoothing:
            raise CannotFit(
                "No word follows these words in the text, so every probability is 0/0. "
                "Use fewer words, or add smoothing."
            )
        order = np.argsort(-counts, kind="stable")
        weights = (counts[order] + smoothing) / (1 + smoothing)  # so the sum cannot overflow
        words = list(self.vocabulary)
        ranked = tuple(words[code] for code in order.tolist())
        return NextWord(tuple(before), ranked, counts[order], weights / weights.sum(), ends)


def count_words(text: str) -> WordCounts:
    words = split_words(text)
    if not words:
        raise CannotFit("The text has no words to count.")
    vocabulary = {word: code for code, word in enumerate(sorted(set(words)))}
    return WordCounts(vocabulary, np.array([vocabulary[word] for word in words], dtype=np.intp))
