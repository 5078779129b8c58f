"""The scene of the Practice page, which has a problem where others have numbers."""

from dataclasses import dataclass

from explorer.core.scene import Scene
from explorer.figures.figure import Json


@dataclass(frozen=True, eq=False, kw_only=True)
class PracticeScene(Scene):
    practice: Json  # the kinds of problem by subject, and the open problem if there is one
