"""The explanation follows the view, and the code runs as it stands."""

import re
from types import ModuleType

import pytest

from explorer.lessons.prose import document_html
from explorer.session.idea import idea_of
from explorer.session.listings import definitions_listing, module_listing
from explorer.topics import PAGES

VIEWS = [(path, view) for path, page in PAGES.items() for view in page.topic.views]
MODULES = {own.__name__: own for _, v in VIEWS for own in v.code if isinstance(own, ModuleType)}


@pytest.mark.parametrize("module", MODULES.values(), ids=MODULES)
def test_textbook_code_is_short_and_runs_with_numpy_alone(module, capsys):
    about, source = module_listing(module)
    exec(source, {"__name__": "__main__"})
    assert about
    assert capsys.readouterr().out
    assert len(source.splitlines()) <= 55
    assert not re.search(r"\b(algorithms|explorer|_[a-z]\w*)\b", source)


@pytest.mark.parametrize("path", PAGES)
def test_code_from_algorithms_comes_with_its_imports(path):
    for view in PAGES[path].topic.views:
        if own := [each for each in view.code if not isinstance(each, ModuleType)]:
            names = {"__name__": __name__}
            exec(definitions_listing(own), names)
            for each in own:
                needed = set(getattr(getattr(each, "__code__", None), "co_names", ()))
                assert needed & getattr(each, "__globals__", {}).keys() <= names.keys()


@pytest.mark.parametrize("path", PAGES)
def test_every_view_has_an_explanation_whose_formulas_are_set(path):
    page = PAGES[path]
    marked = re.findall(r"<!-- (.+) -->", (page.folder / "idea.md").read_text(encoding="utf-8"))
    assert set(" ".join(marked).split()) <= {"all", *(view.name for view in page.topic.views)}
    for view in page.topic.views:
        markup = document_html(idea_of(page, view))
        assert len(markup) > 300, view.name
        assert not re.search(r"</h\d>\s*<h\d", markup), view.name
        if view.code:
            assert re.search(r"(?ms)^#### .*Read more:\* .*(Bishop|James)", idea_of(page, view))
        assert not re.search(r"[$\\]|&lt;!--", markup), view.name
