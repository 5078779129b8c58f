"""A scene during an experiment, with what its question asks for hidden."""

import math
import re
from collections.abc import Callable, Iterator, Sequence, Set
from dataclasses import dataclass, replace

import numpy as np

from explorer.core.scene import Answer, Scene, Stat
from explorer.figures.covers import covered, covered_ahead
from explorer.figures.figure import Figure, Trace
from explorer.figures.marks import meta
from explorer.wording import quoted

HIDDEN = "?"
WHOLE_PARTS = ("main", "side", "formula", "note", "ask", "details")

_LOWERED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_NUMERAL = re.compile(
    r"""⟦\d+⟧ | [_^](?:\{[^}]*\}|\d) | \\frac\{1\}\{2\}  # digits that are no quantity
    | (?P<whole>\d+(?:(?:,|\{,\})\d{3})*) (?:\.(?P<decimals>\d+))?
      (?: (?P<percent>\\?%) | \\times\ 10\^\{(?P<tex>-?\d+)\} | ×10(?P<raised>[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+) )?""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Slide:
    """What one slide of an experiment asks of its picture."""

    hide: Set[str] = frozenset()  # numbers and lines, by key or by label, and `WHOLE_PARTS`
    slider: str = ""
    ahead: int = 0  # which way the slider has yet to go: 1, −1, or 0 if it stays
    attempt: bool = False  # the student may change some settings, and the words stay
    revealed: bool = False
    number: str = ""  # the key or label of a number that the student was asked to type

    @property
    def hides(self) -> bool:
        return bool(self.hide or self.ahead)


def _is_rounded(numeral: re.Match[str], value: float) -> bool:
    """Whether it is the value, to two significant digits or more. Signs are ignored."""
    if not numeral["whole"]:
        return False
    decimals = numeral["decimals"] or ""
    digits = re.sub(r"\D", "", numeral["whole"]) + decimals
    power = int(numeral["tex"] or (numeral["raised"] or "0").translate(_LOWERED))
    unit = float(f"1e{power - len(decimals) - 2 * bool(numeral['percent'])}")
    reach = 0.5001 if len(digits.lstrip("0")) > 1 else 1e-9
    return abs(float(digits) * unit - abs(value)) <= reach * unit


def masked(text: str, values: Sequence[float]) -> str:
    """Plain text or LaTeX, with a question mark wherever one of the values is written."""
    if not values:
        return text
    return _NUMERAL.sub(
        lambda found: HIDDEN if any(_is_rounded(found, v) for v in values) else found[0], text
    )


def _names(trace: Trace) -> set[str]:
    return {trace["name"], meta(trace).get("key", ""), meta(trace).get("role", "")} - {""}


def names_in(scene: Scene) -> set[str]:
    """All that a slide could hide of this scene."""
    traces = [trace for figure in (scene.main, scene.side) if figure for trace in figure.traces]
    numbers = {name for stat in scene.numbers for name in (stat.key, stat.label)}
    return numbers.union(WHOLE_PARTS, *map(_names, traces))


def asked_number(scene: Scene, slide: Slide) -> Stat | None:
    return next((s for s in scene.numbers if slide.number in (s.key, s.label)), None)


def no_such_number(scene: Scene, slide: Slide) -> str:
    """A lesson's reader draws no picture, so a misspelt `number` shows only now."""
    if not slide.number or asked_number(scene, slide):
        return ""
    keys = ", ".join(stat.key for stat in scene.numbers) or "none"
    return f"There is no number {quoted(slide.number)} to ask for. This picture has: {keys}."


def _passes_through(figure: Figure, values: Sequence[float]) -> Callable[[Trace], bool]:
    """Round values are left out, since any guide or grid may lie on one."""
    telling = np.array([value for value in values if round(value, 2) != value])
    axes = "y" if any(meta(trace).get("of") for trace in figure.traces) else "xy"
    return lambda trace: any(
        np.isclose(trace[axis][:, None], telling, rtol=1e-9, atol=0).any() for axis in axes
    )


def _figure(
    figure: Figure, slide: Slide, names: Set[str], values: Sequence[float], shown: Set[str]
) -> Figure:
    """A trace of a number that is `shown` stays, though that may equal a hidden one."""
    shows_one = _passes_through(figure, values)

    def stays(trace: Trace) -> bool:
        own = _names(trace)
        return not own & names and (bool(own & {"now", *shown}) or not shows_one(trace))

    traces = [
        trace | {"text": [masked(text, values) for text in trace["text"]]}
        if "text" in trace
        else trace
        for trace in filter(stays, figure.traces)
    ]
    title, note = masked(figure.title, values), masked(figure.note, values)
    figure = replace(figure, traces=traces, title=title, note=note)
    return covered_ahead(figure, slide.slider, slide.ahead) if slide.ahead else figure


def _writes_one(texts: Iterator[str], values: Sequence[float]) -> bool:
    return any(masked(text, values) != text for text in texts)


def _answer_texts(answer: Answer) -> Iterator[str]:
    yield from (answer.verdict, f"{answer.total or 0:.9f}")
    yield from (f"{part.working} {part.value:.9f}" for part in answer.parts)


def _unknown(stat: Stat) -> Stat:
    return replace(stat, value=math.nan, show=lambda _: HIDDEN)


def _asked(scene: Scene, slide: Slide) -> list[Stat]:
    return [stat for stat in scene.numbers if {stat.key, stat.label} & set(slide.hide)]


def hidden_values(scene: Scene, slide: Slide) -> list[float]:
    return [float(stat.value) for stat in _asked(scene, slide) if math.isfinite(stat.value)]


def concealed(scene: Scene, slide: Slide) -> Scene:
    """A hidden number goes wherever it stands: with it go the lines that bear its name or pass
    through it, and a side plot or a worked answer in which it is written."""
    if not slide.hides:
        return scene
    asked, values = _asked(scene, slide), hidden_values(scene, slide)
    names = {*slide.hide, *(name for stat in asked for name in (stat.key, stat.label))}

    shown = {name for stat in scene.numbers for name in (stat.key, stat.label)} - names
    main, side, answer = scene.main, scene.side, scene.answer
    if main:
        main = covered(main) if "main" in names else _figure(main, slide, names, values, shown)
    if side:
        labels = (text for trace in side.traces for text in trace.get("text", ()))
        whole = "side" in names or _writes_one(labels, values)
        side = covered(side) if whole else _figure(side, slide, names, values, shown)
    if answer and ("ask" in names or _writes_one(_answer_texts(answer), values)):
        answer = None
    return replace(
        scene,
        main=main,
        side=side,
        numbers=[_unknown(stat) if stat in asked else stat for stat in scene.numbers],
        formula=HIDDEN if "formula" in names else masked(scene.formula, values),
        basis="" if "note" in names else masked(scene.basis, values),
        answer=answer,
    )
