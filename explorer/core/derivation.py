"""A derivation: steps of mathematics beside the plot, with the present numbers in them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass

from algorithms.checks import CannotFit
from explorer.core.equation import Equation
from explorer.core.scene import Scene
from explorer.core.settings import Setting, Settings
from explorer.figures.figure import Figure, Trace


@dataclass(frozen=True, eq=False)
class Step:
    title: str
    text: str  # with $formulas$ and **terms**; a user's text goes in a formula, by `tex_name`
    lines: Sequence[Equation | str] = ()  # a string is LaTeX that states no equality
    marks: Sequence[Trace] = ()  # drawn over the main plot
    _: KW_ONLY
    figure: Figure | None = None  # drawn in place of the main plot


@dataclass(frozen=True, eq=False)
class Derivation:
    name: str  # in the link
    title: str  # completes "Derive …"
    steps: Callable[[Settings, Scene], Iterable[Step]]
    _: KW_ONLY
    then: str = ""  # the name of the page's derivation that follows on from this one


class NotApplicable(CannotFit):
    """The derivation does not apply to these settings. With the `changes`, it would."""

    def __init__(self, reason: str, remedy: str, **changes: str) -> None:
        super().__init__(reason)
        self.remedy, self.changes = remedy, changes


@dataclass(frozen=True, eq=False)
class StepSetting(Setting[tuple[str, int] | None]):
    """A derivation and one of its steps, written as "dual.3". Each belongs to certain views."""

    offered: Mapping[str, Sequence[str]]  # the derivations' names, by view

    def read(self, text: str, settings: Settings) -> tuple[str, int] | None:
        if not text:
            return None
        name, _, step = text.partition(".")
        if name not in (names := self.offered[settings.values["view"]]):
            raise ValueError(f"this view derives {', '.join(names) or 'nothing'}")
        if step and not (step.isdecimal() and len(step) < 3 and int(step)):
            raise ValueError("its step must be a number from 1 to 99")
        return name, int(step or 1)

    def write(self, value: tuple[str, int] | None) -> str:
        return "" if value is None else f"{value[0]}.{value[1]}"


DERIVE = StepSetting("derive", "Derivation", "The step that stands beside the plot.", None, {})
