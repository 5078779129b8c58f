"""What holds for the words, numbers and legends of every view and experiment."""

import re
from functools import cache

import numpy as np
import pytest

from explorer.core import links
from explorer.lessons.library import BUILT_IN, find_lesson
from explorer.lessons.reader import experiments_of
from explorer.session.glossary import terms, with_term_links
from explorer.session.idea import idea_of
from explorer.topics import PAGES, listed_page, topic_of
from tests.topics.support import drawn, figures, first_fit, scene

every_page = pytest.mark.parametrize("page", PAGES)

NOT_STANDARD = re.compile(
    r"\b(streets?|kerbs?|parted|parts? (the|these|two|them)|best offer|weak rules?|false alarms?"
    r"|hits|spread|upright|level cut|charge[sd]|best possible)\b",
    re.IGNORECASE,
)
BARE_LABELS = {"Train", "Test", "Area", "Gap", "Sum", "CV", "Error", "Across", "Up", "Set", "Truth"}
EMPHASIS = {
    *("both", "combination", "decays", "exactly", "Generate", "Given", "higher", "is", "multiply"),
    *("naive", "partition", "River", "sea", "she rows across the", "stochastic", "the"),
    *("too right", "wrong"),
}
ROUND_OFF = re.compile(r"10\^\{-(1[4-9]|[23]\d)\}|10⁻(¹[⁴⁵⁶⁷⁸⁹]|[²³][⁰¹²³⁴⁵⁶⁷⁸⁹])|[-−]0\.0+(?!\d)")


@cache
def scenes(page):
    topic = topic_of(page)
    views = [f"view={view.name}{ask}" for view in topic.views for ask in ("", "&ask=0.4,0.3")]
    slides = [links.query(slide) for own in experiments_of(page) for slide in own.slides]
    return {query: first_fit(topic, topic.read(query)) for query in {*views, *slides}}


def labels(picture):
    names = [trace["name"] for figure in figures(picture) for trace in figure.traces]
    return [*names, *(stat.label for stat in picture.numbers)]


def texts(picture):
    """All that stands on the stage, but for a worked answer."""
    written = [picture.formula, picture.caption, picture.basis, picture.warning, *labels(picture)]
    written += [picture.hint, picture.comparison]
    for figure in figures(picture):
        written += [figure.title, figure.x.title, figure.y.title]
        written += [text for trace in figure.traces for text in trace.get("text", ())]
    return [*written, *(stat.show(stat.value) for stat in picture.numbers)]


@pytest.mark.long
@every_page
def test_the_words_are_the_textbooks(page):
    topic, pictures = topic_of(page), scenes(page).values()
    names = {label for picture in pictures for label in labels(picture)}
    names |= {setting.label for setting in topic.settings}
    sentences = {text for picture in pictures for text in texts(picture)}
    sentences |= {setting.help for setting in topic.settings}
    sentences |= {view.question for view in topic.views}
    sentences |= {f"{own.title} {own.question} {own.answer}" for own in experiments_of(page)}
    sentences |= {idea_of(PAGES[page], view) for view in topic.views}
    sentences |= {term.means for term in terms() if term.page == page}
    assert not names & BARE_LABELS
    assert [text for text in names | sentences if NOT_STANDARD.search(text)] == []


def test_the_page_for_a_users_model_has_the_textbooks_words_too():
    idea = (listed_page("model").folder / "idea.md").read_text(encoding="utf-8")
    assert not NOT_STANDARD.search(idea)


@pytest.mark.parametrize("lesson", BUILT_IN)
def test_a_lessons_words_are_the_textbooks(lesson):
    for step in find_lesson(lesson).steps:
        assert not NOT_STANDARD.search(f"{step.title} {step.question} {step.answer}"), step.title


@every_page
def test_each_term_that_an_experiment_introduces_is_in_the_glossary(page):
    words = " ".join(f"{own.question} {own.answer}" for own in experiments_of(page))
    slanted = set(re.findall(r"\*([^*]+)\*", re.sub(r"\$.*?\$", "", words)))
    unknown = {text for text in slanted if with_term_links(text, PAGES[page]) == text}
    assert unknown <= EMPHASIS, "Define it in glossary.toml, unless it is only stressed."


@pytest.mark.long
@every_page
def test_every_line_is_named_or_is_a_guide(page):
    for query, picture in scenes(page).items():
        for trace in (trace for figure in figures(picture) for trace in figure.traces):
            if trace["mode"] == "lines" and "fill" not in trace and np.isfinite(trace["x"]).any():
                assert trace["name"] or trace.get("showlegend") is False, (query, trace["line"])


@pytest.mark.long
@every_page
def test_no_view_or_experiment_shows_round_off(page):
    for query, picture in scenes(page).items():
        assert [text for text in texts(picture) if ROUND_OFF.search(text)] == [], query


ON_A_LINE = drawn(*[(k / 10, 0.3 * k - 0.9) for k in range(8)])
MIRRORED = drawn(
    (0.1, 0.3, 0), (0.7, 0.3, 0), (0.4, 0.2, 0), (0.1, 0.9, 1), (0.7, 0.9, 1), (0.4, 1, 1)
)


@pytest.mark.parametrize(
    ("page", "query"),
    [
        ("regression", f"view=weights&{ON_A_LINE}"),
        ("regression", "view=features&data=line&noise=0"),
        ("descent", "noise=0&steps=100&standardize=true&rate=0.5"),
        ("bayes", f"view=shapes&{MIRRORED}"),
        ("generative", f"view=weights&{MIRRORED}"),
        ("generative", f"view=features&{MIRRORED}"),
        ("svm", f"view=dual&{MIRRORED}"),
    ],
)
def test_an_exact_fit_or_a_symmetry_gives_zeros(page, query):
    assert [text for text in texts(scene(page, query)) if ROUND_OFF.search(text)] == []
