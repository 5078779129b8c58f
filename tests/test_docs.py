"""What the README and the docs say, held to the product."""

import re

import algorithms
from explorer.topics import HOME, PAGES, WITHOUT_STAGE
from tests.support import ROOT

README = (ROOT / "README.md").read_text(encoding="utf-8")


def test_the_readmes_examples_run_and_print_what_they_say(capsys):
    shown, printing = re.findall(r"```python\n(.*?)```", README, re.DOTALL)
    exec(shown, {})
    exec(printing, {})
    assert capsys.readouterr().out == printing.rpartition("  # ")[2]


def test_the_readme_names_every_page():
    paths = {"/" if page == HOME else f"/{page}" for page in PAGES | WITHOUT_STAGE}
    assert set(re.findall(r"`(/[\w-]*)`", README)) == paths


def test_the_api_page_names_all_that_is_exported():
    words = set(re.findall(r"\w+", (ROOT / "docs/api.md").read_text(encoding="utf-8")))
    assert set(algorithms.__all__) <= words


def test_every_link_leads_to_a_file():
    targets = [
        file.parent / target
        for file in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
        for target in re.findall(r"\]\(([\w./-]+)[)#]", file.read_text(encoding="utf-8"))
    ]
    assert targets
    assert [target for target in targets if not target.exists()] == []
