"""What holds for every kind of problem. `-k svm` runs one page's share.

A kind is worked by hand in by_hand/PAGE.py, by a function of the kind's name. It is given what is
printed, returns the answers by their keys, and asserts that nothing is tied or degenerate.
"""

import json
import math
import re
import shutil
import subprocess
from importlib import import_module
from pathlib import Path

import pytest

from explorer.practice.formulas import evaluate, keys_in, parse
from explorer.practice.marking import problem_of, scheme_json
from explorer.practice.markup import problem_json
from explorer.practice.problem import Choose
from explorer.topics.practice.catalogue import all_kinds, kinds_by_page
from tests.practice.printed import Printed
from tests.topics.support import sample, scene

SEEDS = 1000
KINDS = [(page, kind) for page, kinds in kinds_by_page().items() for kind in kinds]
every_kind = pytest.mark.parametrize(
    ("page", "kind"), KINDS, ids=[f"{page}/{kind.name}" for page, kind in KINDS]
)


def as_set(chosen):
    return {chosen} if isinstance(chosen, str) else set(chosen)


def checked(step, by_hand, earlier):
    """A step's answers as worked by hand, which must be the problem's own and its formulas'."""
    if isinstance(choose := step.asks, Choose):
        labels, chosen = [option.label for option in choose.options], as_set(by_hand[choose.key])
        assert chosen == as_set(choose.right)
        assert len(set(labels)) == len(labels) > 1
        if scores := [evaluate(parse(formula), earlier) for formula in choose.follows]:
            least = max(scores) if isinstance(choose.right, str) else 0
            assert {o for o, s in zip(labels, scores, strict=True) if s >= least - 1e-9} == chosen
        return sorted(map(labels.index, chosen))
    for blank in step.asks:
        values = [
            blank.value,
            *([evaluate(parse(blank.follows), earlier)] if blank.follows else []),
        ]
        assert blank.key not in earlier
        earlier[blank.key] = right = float(by_hand[blank.key])
        assert all(math.isclose(v, right, rel_tol=1e-7, abs_tol=1e-9) for v in values), blank
    return [earlier[blank.key] for blank in step.asks]


@pytest.mark.long
@every_kind
def test_a_thousand_seeds_agree_with_pencil_and_paper_and_are_marked_fairly(page, kind):
    if not shutil.which("node"):
        pytest.skip("node is not on PATH")
    module = import_module(f"tests.practice.by_hand.{page.replace('-', '_')}")
    work = getattr(module, kind.name.replace("-", "_"))
    lines, papers = [], []
    for seed in range(SEEDS):
        problem = problem_of(kind, seed)
        printed, earlier = Printed(problem), {}
        by_hand = work(printed)
        answers = [checked(step, by_hand, earlier) for step in problem.steps]
        scheme = scheme_json(problem, str)
        lines.append(
            json.dumps({"seed": seed, "steps": scheme, "byHand": answers}, allow_nan=False)
        )
        papers.append(repr((printed.text, printed.rows)))
    assert len(set(papers)) > SEEDS / 2
    marker = ["node", Path(__file__).with_name("mark.js")]
    marked = subprocess.run(marker, input="\n".join(lines), capture_output=True, text=True)
    assert (marked.stderr, marked.stdout.splitlines()[:5]) == ("", [])


@every_kind
def test_a_problem_has_steps_hints_and_named_mistakes_and_every_formula_is_set(page, kind):
    for seed in range(3):
        problem = problem_of(kind, seed)
        asks = [*problem.blanks, *(s.asks for s in problem.steps if isinstance(s.asks, Choose))]
        assert len(problem.steps) >= 2
        assert all(step.hint and step.working for step in problem.steps)
        assert any(asked.mistakes for asked in asks)
        assert all(keys_in(parse(blank.follows)) for blank in problem.blanks if blank.follows)
        assert len({len(row) for row in problem.table.values()}) <= 1
        shown = problem_json(problem)
        text = json.dumps([shown["statement"], shown["table"], shown["steps"]], ensure_ascii=False)
        assert not re.findall(r".{0,30}(?:\$|<code>|\\\\|np\.).{0,30}", text)


@pytest.mark.long
@every_kind
def test_the_live_picture_opens_on_the_problems_own_points(page, kind):
    for seed in range(3):
        problem = problem_of(kind, seed)
        path, _, query = problem.link.partition("?")
        live = scene(path, query)  # refuses a parameter that the page does not take
        assert live.numbers
        assert not live.warning
        if "points=" in query and problem.figure:
            marks = [trace for trace in problem.figure.traces if "marker" in trace]
            drawn = {at for trace in marks for at in zip(trace["x"], trace["y"], strict=True)}
            assert set(map(tuple, sample(path, query).points)) <= drawn


def test_no_two_kinds_share_a_name():
    assert len(all_kinds()) == len(KINDS)
