"""Two effects of one cause: dependent when pooled, and independent given the cause."""

from algorithms.bayes.probability import CommonCause, JointTable, common_cause
from explorer.core.scene import DetailTable, Scene, Stat
from explorer.core.settings import Settings, Switch
from explorer.figures.charts import named_bars
from explorer.figures.figure import Axis, Figure
from explorer.figures.marks import text_labels
from explorer.figures.palette import class_color
from explorer.topics.probability.areas import areas, decimal, probability, shades, unit_axis

SUN = probability("sun", "P(sun)", "The share of days that are sunny.", 0.5)
SPLIT = Switch("split", "Split by the weather", "Show sunny and cloudy days apart.", True)
ICE = (
    probability("icecloud", "P(ice | cloud)", "The chance of an ice cream on a cloudy day.", 0.25),
    probability("icesun", "P(ice | sun)", "The chance of an ice cream on a sunny day.", 0.75),
)
BURN = (
    probability("burncloud", "P(burn | cloud)", "The chance of sunburn on a cloudy day.", 0.1),
    probability("burnsun", "P(burn | sun)", "The chance of sunburn on a sunny day.", 0.7),
)

ICE_NAMES, BURN_NAMES = ("no ice", "ice"), ("no burn", "burn")
COLORS = class_color(0), class_color(1)


def _groups(model: CommonCause, split: bool) -> dict[str, JointTable]:
    apart = {"Sunny": model.given_cause[1], "Cloudy": model.given_cause[0]}
    return {"All": model.pooled} | (apart if split else {})


def _tables(groups: dict[str, JointTable]) -> Figure:
    traces, step = [], 1.06 / len(groups)
    level = "P(burn)" if len(groups) == 1 else "P(burn | weather)"
    for k, (name, table) in enumerate(groups.items()):
        legend = ("", "", "") if k else ("No ice cream", "Ice cream", level)
        span = (k * step, (k + 1) * step - 0.06)
        traces += [
            *areas(table, ICE_NAMES, BURN_NAMES, shades(*COLORS), span=span, legend=legend),
            text_labels([sum(span) / 2], [-0.05], [f"{name} days"], size=17),
        ]
    y = unit_axis("P(burn | ice cream or none)")
    return Figure(
        Axis("", -0.01, 1.01, hidden=True), Axis(y.title, -0.1, 1.01, ticks=y.ticks), traces
    )


def _risks(groups: dict[str, JointTable]) -> Figure:
    risks = {
        f"{name}, {ICE_NAMES[a]}": table.given_row[a, 1]
        for name, table in groups.items()
        for a in (1, 0)
    }
    return named_bars(
        list(risks),
        list(risks.values()),
        Axis("P(burn)", 0, 1.25, ticks={0: "0", 0.5: "0.5", 1: "1"}),
        kind="Days",
        texts=[decimal(risk) for risk in risks.values()],
        colors=COLORS[::-1] * len(groups),
    )


def _formula(table: JointTable, given: str) -> str:
    both, product = table.joint[1, 1], table.if_independent[1, 1]
    return (
        rf"P(\text{{ice}}, \text{{burn}}{given}) = {both:.4g} \qquad "
        rf"P(\text{{ice}}{given})\,P(\text{{burn}}{given})"
        rf" = {table.row_marginal[1]:.4g} \times {table.column_marginal[1]:.4g} = {product:.4g}"
    )


def draw(settings: Settings) -> Scene:
    ice, burn, split = [settings[s] for s in ICE], [settings[s] for s in BURN], settings[SPLIT]
    model = common_cause(settings[SUN], ice, burn)
    groups = _groups(model, split)
    if split:
        caption = "Given the weather, ice cream and sunburn are conditionally independent."
    elif model.pooled.distance_from_independence > 1e-12:
        caption = "Over all days they are dependent: an ice cream changes the chance of sunburn."
    else:
        caption = (
            "Unless the weather varies and affects both, they are independent even when pooled."
        )
    return Scene(
        _tables({name: table for name, table in groups.items() if name != "All" or not split}),
        _risks(groups),
        [
            Stat(
                key,
                f"Dependence, {name.lower()} days",
                table.distance_from_independence,
                decimal,
                code=f"distance({key})",
            )
            for name, table in groups.items()
            for key in [f"{name.lower()}_days"]
        ],
        _formula(groups["Sunny"], r" \mid \text{sun}") if split else _formula(model.pooled, ""),
        caption,
        basis="Dependence: the probability that must move to make the two independent.",
        details=lambda: [
            DetailTable(
                f"{name} days",
                {"Ice cream": ICE_NAMES, **dict(zip(BURN_NAMES, table.joint.T, strict=True))},
            )
            for name, table in groups.items()
        ],
        script=(
            f"sun, ice, burn = {settings[SUN]!r}, {ice}, {burn}  # each pair is cloudy, sunny\n"
            "tables = [np.outer([1 - a, a], [1 - b, b]) for a, b in zip(ice, burn)]\n"
            "cloudy_days, sunny_days = tables\n"
            "all_days = (1 - sun) * cloudy_days + sun * sunny_days\n\n\n"
            "def distance(joint):\n"
            "    return abs(joint - np.outer(joint.sum(axis=1), joint.sum(axis=0))).sum() / 2"
        ),
    )
