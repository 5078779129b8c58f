"""The sum rule and the product rule, on a table of rain and late buses."""

import numpy as np

from algorithms.bayes.probability import JointTable, joint_table
from algorithms.types import Floats
from explorer.core.scene import DetailTable, Scene, Stat
from explorer.core.settings import Settings
from explorer.figures.figure import Figure, Handle
from explorer.figures.palette import class_color
from explorer.topics.probability.areas import areas, decimal, probability, shades, unit_axis

RAIN = probability("rain", "P(rain)", "The share of days on which it rains.", 0.3)
WET = probability("wet", "P(late | rain)", "How often the bus is late when it rains.", 0.8)
DRY = probability("dry", "P(late | dry)", "How often the bus is late when it is dry.", 0.2)

WEATHER, BUS = ("dry", "rain"), ("on time", "late")
COLORS = shades(class_color(1), class_color(0))


def _detail_tables(table: JointTable) -> list[DetailTable]:
    def detail_table(title: str, cells: Floats) -> DetailTable:
        with_sums = np.vstack([cells, cells.sum(axis=0)])
        columns = dict(zip(BUS, with_sums.T, strict=True))
        return DetailTable(
            title, {"Weather": [*WEATHER, "Sum"], **columns, "Sum": with_sums.sum(axis=1)}
        )

    return [
        detail_table("The joint table, with its marginals", table.joint),
        detail_table("If weather and bus were independent", table.if_independent),
    ]


def draw(settings: Settings) -> Scene:
    rain, wet, dry = settings[RAIN], settings[WET], settings[DRY]
    table = joint_table(rain, [dry, wet])
    late, distance = table.column_marginal[1], table.distance_from_independence
    main = Figure(
        unit_axis("P(weather)"),
        unit_axis("P(bus | weather)"),
        areas(table, WEATHER, BUS, COLORS),
        handles=[
            Handle(RAIN.label, rain, 1, sets_x=RAIN),
            Handle(WET.label, 0, wet, sets_y=WET),
            Handle(DRY.label, 1, dry, sets_y=DRY),
        ],
    )
    turned = list(zip(*COLORS, strict=True))
    side = Figure(
        unit_axis("P(bus)"),
        unit_axis("P(weather | bus)"),
        areas(table.turned, BUS, WEATHER, turned, narrowest=0.33),
        title="The same four areas, bus first",
    )
    inverse = table.turned.given_row[1, 1]
    return Scene(
        main,
        side,
        [
            Stat("marginal", "Marginal P(late)", late, decimal, code="joint[:, 1].sum()"),
            Stat(
                "posterior",
                "Conditional P(rain | late)",
                inverse,
                decimal,
                code="joint[1, 1] / joint[:, 1].sum()",
            ),
            Stat(
                "dependence", "Dependence", distance, decimal, code="abs(joint - product).sum() / 2"
            ),
        ],
        r"P(\text{late}) = \sum P(\text{weather})\,P(\text{late} \mid \text{weather})"
        rf" = {rain:g} \times {wet:g} + {1 - rain:g} \times {dry:g} = {decimal(late)}",
        "Area is probability: width times height, never negative, and 1 in all.",
        hint="Drag a handle.",
        basis="Dependence: the probability that must move to make the two independent.",
        details=lambda: _detail_tables(table),
        curve=lambda: _detail_tables(table)[0],
        script=(
            f"rain, wet, dry = {rain!r}, {wet!r}, {dry!r}\n"
            "# Rows are dry and rain; columns are on time and late.\n"
            "joint = np.array([[1 - rain], [rain]]) * [[1 - dry, dry], [1 - wet, wet]]\n"
            "product = np.outer(joint.sum(axis=1), joint.sum(axis=0))"
        ),
    )
