"""The glossary's terms and their pictures, and what the search is given."""

import re
from collections import Counter

import pytest

from explorer.session.glossary import meanings, terms, with_term_links
from explorer.session.idea import idea_of
from explorer.topics import PAGES
from tests.session.support import Client

WITH_TERMS = [page for page in PAGES if any(term.page == page for term in terms())]


def test_each_term_is_one_sentence_of_plain_text():
    for term in terms():
        assert re.fullmatch(r"[A-Z][^$*\\]{20,200}\.", term.means), term.name
        assert not re.search(r"[.?!] ", term.means), term.name


def test_a_spelling_has_one_general_meaning_and_at_most_one_of_each_pages_own():
    general = Counter(s for term in terms() if not term.only for s in term.spellings)
    own = Counter((page, s) for term in terms() for page in term.only for s in term.spellings)
    assert [key for counts in (general, own) for key, n in counts.items() if n > 1] == []
    assert all(re.fullmatch(r"[a-z].*", s) for term in terms() for s in term.spellings)


@pytest.mark.parametrize("page", WITH_TERMS)
def test_each_terms_link_opens_a_picture_with_no_complaint(page):
    for link in {term.link for term in terms() if term.page == page}:
        seen = Client(page, link).seen
        assert (seen["status"]["notices"], seen["picture"]["warning"]) == ([], ""), link
        assert seen["picture"]["main"], link


def test_a_pages_own_meaning_comes_first_and_stays_on_that_page():
    assert meanings(PAGES["adaboost"])["margins"].page == "adaboost"
    assert meanings(PAGES["compare"])["margins"].page == "svm"
    assert "split" in meanings(PAGES["trees"])
    assert "split" not in meanings(PAGES["svm"])


@pytest.mark.parametrize(
    ("markdown", "linked"),
    [
        ("The **support\nvectors** hold", ["support\nvectors"]),
        ("A support vector machine", ["support vector machine"]),
        ("Slack, and more slack.\n\nNo slack.", ["Slack", "slack"]),
        ("A least-squares fit, by Bayes' rule", ["least-squares", "Bayes' rule"]),
        ("Priority, a lasso-like non-kernel", []),
        ("$\\text{slack}$ `slack` [slack](x.md)\n\n$$\n\\text{slack}\n$$", []),
        ("#### Slack\n\n*Read more:* on\nkernels\n\nEntropy", ["Entropy"]),
    ],
)
def test_only_whole_terms_in_prose_are_linked(markdown, linked):
    result = with_term_links(markdown, PAGES["svm"])
    assert re.findall(r"\[([^\]]+)\]\(#glossary\)", result) == linked


@pytest.mark.parametrize("path", PAGES)
def test_links_change_nothing_else_in_an_explanation(path):
    page = PAGES[path]
    for view in page.topic.views:
        idea = idea_of(page, view)
        assert re.sub(r"\[([^\[\]]+)\]\(#glossary\)", r"\1", with_term_links(idea, page)) == idea
