"""The glossary's terms and their pictures, and what the search is given."""

import re
from collections import Counter

import pytest

from explorer.session.glossary import meanings, terms, with_term_links
from explorer.session.idea import idea_of
from explorer.session.session import Session
from explorer.topics import PAGES, WITHOUT_STAGE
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


def test_the_glossary_is_sent_once_and_the_explanation_links_to_it():
    client = Client("svm")
    assert len(client.seen.pop("glossary")) == len(terms())
    (pane,) = client.act("pane", title="").seen["results"]
    assert "glossary" not in client.seen
    assert '<a href="#glossary">hinge loss</a>' in pane["blocks"][0]["html"]


def test_a_session_without_a_terms_page_offers_no_picture_of_it():
    glossary = Client("svm", session=Session({p: PAGES[p] for p in ("home", "svm")})).seen[
        "glossary"
    ]
    assert {term["page"] for term in glossary if term["link"] is not None} == {"home", "svm"}


def test_a_terms_picture_is_a_detour_from_a_lesson():
    client = Client("svm", "lesson=svm&step=2")
    slide = client.link
    client.act("open", page="trees", link="view=gain", keepsLesson=True)
    assert (client.status["page"], client.status["view"]) == ("trees", "gain")
    assert (client.act("return").status["page"], client.link) == ("svm", slide)


def test_the_search_is_given_every_page_and_view():
    (contents,) = Client("home").act("contents").seen["results"]
    views = {own["page"]: [view["name"] for view in own["views"]] for own in contents["pages"]}
    assert list(views) == [*PAGES, *WITHOUT_STAGE]
    assert all(views[path] == [v.name for v in page.topic.views] for path, page in PAGES.items())
