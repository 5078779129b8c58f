"""The next word as a conditional distribution, counted in a text."""

import numpy as np

from algorithms.bayes.words import NextWord, WordCounts, count_words, split_words
from explorer.cache import cached
from explorer.core.scene import DetailTable, Scene, Stat
from explorer.core.settings import Integer, Number, Settings, Text, decades
from explorer.data.story import STORY
from explorer.figures.charts import named_bars, round_up
from explorer.figures.figure import Axis, Figure
from explorer.figures.marks import text_labels
from explorer.figures.palette import ACCENT, INK, MUTED
from explorer.figures.text import count, number, tex, tex_name
from explorer.wording import shorten

BARS, LINES, MAX_CONTEXT = 10, 8, 4

TEXT = Text(
    "text",
    "Your own text",
    "Paste up to 1 MB to count instead of the built-in story. It stays out of the link.",
    "",
    max_bytes=1_000_000,
    private=True,
)
CONTEXT = Text(
    "context",
    "The words so far",
    "The next word is predicted from the last few of these.",
    lambda settings: " ".join(
        split_words(settings[TEXT].lstrip()[:100] or "she rows across the")[:MAX_CONTEXT]
    ),
    max_bytes=1000,
)
MEMORY = Integer(
    "memory",
    "Words remembered",
    "How many of the words so far the prediction is given.",
    1,
    range(MAX_CONTEXT + 1),
)
SMOOTHING = Number(
    "smoothing",
    "Smoothing",
    "Added to every count, so that an unseen word keeps a chance; 1 is Laplace smoothing.",
    0.0,
    (0.0, *decades(-3, 0)),
)

_counted = cached(count_words)


def _bars(next_word: NextWord) -> Figure:
    shown = next_word.probabilities[:BARS]
    given = f" | {shorten(' '.join(next_word.context), 30)}" if next_word.context else ""
    top = round_up(next_word.probabilities[0])
    ticks = {share * top: f"{share * top:g}" for share in (0, 0.5, 1)}
    texts = [
        f"{number(p, 2)}  ({count(n)}×)" for p, n in zip(shown, next_word.counts, strict=False)
    ]
    axis = Axis(f"P(word{given})", 0, 1.35 * top, ticks=ticks)
    return named_bars(next_word.words[:BARS], shown, axis, kind="Word", texts=texts)


def _occurrences(text: WordCounts, next_word: NextWord) -> Figure:
    """The first places that were counted, each with the words that lead up to it."""
    spelled, places = list(text.vocabulary), next_word.places[:LINES].tolist()
    before = [" ".join(spelled[code] for code in text.codes[max(n - 5, 0) : n]) for n in places]
    rows, seam = -np.arange(len(places)), np.full(len(places), 0.68)
    leads = [lead if len(lead) <= 26 else "…" + lead[-25:] for lead in before]
    following = [" " + shorten(spelled[text.codes[n]], 11) for n in places]
    title = f"In the text: {len(places)} of {count(len(next_word.places))} occurrences"
    traces = [
        text_labels(seam, rows, leads, INK if next_word.context else MUTED, position="middle left"),
        text_labels(seam, rows, following, ACCENT, position="middle right"),
    ]
    x, y = Axis("", 0, 1, hidden=True), Axis("", 0.5 - LINES, 0.5, hidden=True)
    return Figure(x, y, traces, title=title)


def _formula(next_word: NextWord, smoothing: float) -> str:
    context = r"\ ".join(tex_name(shorten(word, 10)) for word in next_word.context)
    given = rf" \mid {context}" if context else ""
    seen, total = next_word.counts[0], len(next_word.places)
    rule, values = r"\text{count}\,/\,\text{occurrences}", rf"{seen}\,/\,{total}"
    if smoothing:
        rule = r"(\text{count} + s)\,/\,(\text{occurrences} + s V)"
        values = (
            rf"({seen} + {smoothing:g})\,/\,({total} + {smoothing:g} \times {len(next_word.words)})"
        )
    return (
        rf"P({tex_name(next_word.words[0])}{given}) = {rule} = {values}"
        rf" = {tex(next_word.probabilities[0])}"
    )


def draw(settings: Settings) -> Scene:
    text, smoothing = _counted(settings[TEXT].strip() or STORY), settings[SMOOTHING]
    context_words = split_words(settings[CONTEXT])[::-1][: settings[MEMORY]][::-1]
    next_word = text.next_word(" ".join(context_words), smoothing=smoothing)
    seen, source = next_word.counts > 0, "your text" if settings[TEXT].strip() else "a story"
    counts = dict(zip(next_word.words, next_word.counts[seen].tolist(), strict=False))
    return Scene(
        _bars(next_word),
        _occurrences(text, next_word),
        [
            Stat("occurrences", "Occurrences", len(next_word.places), count, code="places"),
            Stat("vocabulary", "Vocabulary V", len(next_word.words), count, code="V"),
            Stat(
                "unseen_probability",
                "P(any unseen word)",
                next_word.probabilities[~seen].sum(),
                code="unseen",
            ),
        ],
        _formula(next_word, smoothing),
        "Find the remembered words in the text, and count what follows. The shares are the model.",
        basis=f"Counted in {source} of {len(text.codes):,} words.",
        details=lambda: [
            DetailTable(
                "Every word's probability",
                {
                    "Word": next_word.words,
                    "Count": next_word.counts,
                    "Probability": next_word.probabilities,
                },
            )
        ],
        script=(
            f"counts = {counts!a}\n"
            f"never_next = {len(next_word.words) - len(counts)}  # the text's other words\n"
            f"s, V, places = {smoothing!r}, len(counts) + never_next, sum(counts.values())\n"
            "P = {word: (count + s) / (places + s * V) for word, count in counts.items()}\n"
            "unseen = s * (V - len(counts)) / (places + s * V)"
        ),
    )
