"""Problems for pencil and paper. The stage marks the answers, so none reaches the engine."""

from explorer.core.practice_scene import PracticeScene
from explorer.core.scene import Scene
from explorer.core.settings import Choice, Integer, Settings
from explorer.core.topic import VIEW, Topic, View
from explorer.figures.figure import Json
from explorer.practice.marking import problem_of
from explorer.practice.markup import problem_json
from explorer.topics import PAGES
from explorer.topics.practice.catalogue import all_kinds, kinds_by_page


def _shows_problem(settings: Settings) -> bool:
    return settings[VIEW] == "problem"


PROBLEM = Choice(
    "problem",
    "Problem",
    "The kind of problem.",
    "svm-three-points",
    lambda _: {name: kind.title for name, kind in all_kinds().items()},
    always_linked=_shows_problem,
)
SEED = Integer(
    "seed",
    "Seed",
    "The same seed gives the same numbers.",
    0,
    range(1_000_000),
    always_linked=_shows_problem,
)


def _subjects() -> list[Json]:
    return [
        {"title": PAGES[page].title, "kinds": [{"name": k.name, "title": k.title} for k in kinds]}
        for page, kinds in kinds_by_page().items()
    ]


def one_problem(settings: Settings) -> Scene:
    kind, seed = all_kinds()[settings[PROBLEM]], settings[SEED]
    problem = problem_of(kind, seed)
    named = {"name": kind.name, "title": kind.title, "seed": seed, "seeds": len(SEED.stops)}
    return PracticeScene(
        problem.figure,
        caption="Work each step on paper, then check it here.",
        practice={"subjects": _subjects(), "problem": named | problem_json(problem)},
    )


def all_problems(_: Settings) -> Scene:
    return PracticeScene(
        None,
        caption="Choose a problem. Your progress stays in this browser.",
        practice={"subjects": _subjects(), "problem": None},
    )


TOPIC = Topic(
    [
        View("problem", "Problem", "Can you work it by hand?", one_problem, hidden=[PROBLEM, SEED]),
        View("list", "All problems", "What would you like to practise?", all_problems),
    ]
)
