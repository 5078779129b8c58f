"""The real sets that come with the explorer. Their files are in `sets/`."""

import csv
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

from explorer.data.tables import Column, Table

REAL_SETS = {"penguins": "Penguins", "iris": "Iris", "tips": "Tips", "gapminder": "Gapminder, 2007"}


def _cells(name: str) -> dict[str, tuple[str, ...]]:
    with (Path(__file__).parent / "sets" / f"{name}.csv").open(encoding="utf-8") as file:
        header, *rows = csv.reader(file)
    return dict(zip(header, zip(*rows, strict=True), strict=True))


def _columns(name: str, titles: Mapping[str, str]) -> dict[str, Column]:
    """`titles` names the numeric columns, with their units."""
    return {
        column: Column.of_numbers(titles[column], np.array([float(c or "nan") for c in cells]))
        if column in titles
        else Column.of_labels(column, cells)
        for column, cells in _cells(name).items()
    }


def _penguins() -> Table:
    titles = {
        "bill_length": "Bill length (mm)",
        "bill_depth": "Bill depth (mm)",
        "flipper_length": "Flipper length (mm)",
        "body_mass": "Body mass (g)",
    }
    return Table(
        "penguins",
        _columns("penguins", titles),
        344,
        credit="Palmer penguins: K. Gorman and Palmer Station LTER; A. Horst and A. Hill. CC0.",
        for_classes=("species", "bill_length", "bill_depth"),
        for_curves=("body_mass", "flipper_length"),
    )


def _iris() -> Table:
    titles = {
        f"{part}_{size}": f"{part.capitalize()} {size} (cm)"
        for part in ("sepal", "petal")
        for size in ("length", "width")
    }
    return Table(
        "iris",
        _columns("iris", titles),
        150,
        credit="Iris: E. Anderson (1935), as printed by R. A. Fisher (1936).",
        for_classes=("species", "petal_length", "sepal_width"),
        for_curves=("petal_width", "petal_length"),
    )


def _tips() -> Table:
    return Table(
        "tips",
        _columns("tips", {"total_bill": "Total bill ($)", "tip": "Tip ($)", "size": "Party size"}),
        244,
        credit="Tips: P. Bryant and M. Smith, Practical Data Analysis (1995).",
        for_classes=("time", "total_bill", "tip"),
        for_curves=("tip", "total_bill"),
    )


def _gapminder() -> Table:
    """One year, or a country's other years would leak from the test rows into training."""
    cells = _cells("gapminder")
    gdp, life, people = (np.array(cells[name], float) for name in ("gdp", "life", "population"))
    # Oceania has two countries, too few for a class.
    continents = ["Asia–Pacific" if c in ("Asia", "Oceania") else c for c in cells["continent"]]
    columns = {
        "continent": Column.of_labels("continent", continents),
        "log_gdp": Column.of_numbers("log₁₀ GDP per person ($)", np.log10(gdp)),
        "life": Column.of_numbers("Life expectancy (years)", life),
        "log_population": Column.of_numbers("log₁₀ population", np.log10(people)),
        "gdp": Column.of_numbers("GDP per person ($)", gdp),
    }
    return Table(
        "gapminder",
        columns,
        len(gdp),
        credit="Gapminder Foundation (CC BY), 2007. Oceania is counted with Asia.",
        for_classes=("continent", "log_gdp", "life"),
        for_curves=("life", "log_gdp"),
        restated=("gdp",),
    )


@cache
def real_table(name: str) -> Table:
    return {"penguins": _penguins, "iris": _iris, "tips": _tips, "gapminder": _gapminder}[name]()
