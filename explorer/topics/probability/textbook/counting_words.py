"""An n-gram language model: count what follows the context.

The page also drops punctuation and capitals, and searches arrays. It gets the same answer.
"""

from collections import Counter


def next_word(text: list[str], context: list[str], s: float = 0) -> dict[str, float]:
    """P(word given context) for each word of the text. Smoothing adds s to every count."""
    n, vocabulary = len(context), sorted(set(text))
    counts = Counter(text[i] for i in range(n, len(text)) if text[i - n : i] == context)
    return {
        word: (counts[word] + s) / (counts.total() + s * len(vocabulary)) for word in vocabulary
    }


if __name__ == "__main__":
    story = "the cat sat on the mat and the cat slept"
    for context, s in [("", 0), ("the", 0), ("the", 1), ("on the", 0)]:
        P = next_word(story.split(), context.split(), s)
        print(f"after {context!r}, s = {s}:", {word: round(p, 2) for word, p in P.items() if p})
