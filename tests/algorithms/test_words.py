import pytest
from numpy.testing import assert_allclose

from algorithms.bayes.words import count_words, split_words
from algorithms.checks import CannotFit


def test_words_lose_case_and_punctuation_and_keep_accents_and_apostrophes():
    words = split_words("'Don’t,' said <b>Zoë</b>—हिन्दी")
    assert words == ["don't", "said", "b", "zoë", "b", "हिन्दी"]


def test_the_next_word_is_counted_given_the_words_before():
    text = count_words("The cat sat. The cat ran. A cat sat. The dog")
    assert text.next_word().words[:3] == ("cat", "the", "sat")
    after_cat = text.next_word("cat")
    assert after_cat.words[:2] == ("sat", "ran")
    assert_allclose(after_cat.probabilities, [2 / 3, 1 / 3, 0, 0, 0, 0])
    assert list(text.next_word("the CAT").counts) == [1, 1, 0, 0, 0, 0]
    assert_allclose(text.next_word("cat", smoothing=1).probabilities * 9, [3, 2, 1, 1, 1, 1])
    assert_allclose(text.next_word("unicorn " * 20, smoothing=0.1).probabilities, 1 / 6)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: count_words(" … ' "), "no words"),
        (lambda: count_words("the end").next_word("end"), "add smoothing"),
    ],
)
def test_what_has_no_answer_is_explained(call, message):
    with pytest.raises(CannotFit, match=message):
        call()
