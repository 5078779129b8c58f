"""The grid, the names and the lines that the SVM's problems share."""

from algorithms.svm import SVM, fit_svm
from explorer.figures.figure import Trace
from explorer.figures.marks import rings, xy
from explorer.figures.palette import MUTED
from explorer.practice.plots import level_line, plane_axes
from explorer.practice.points import integer_grid

LETTERS = "PQRSUV"  # C is taken
GRID = integer_grid(-3, 3)
AXES = plane_axes(-3, 3)
W, X = r"\mathbf{w}", r"\mathbf{x}"

Row = tuple[tuple[int, int], int]  # a point and its target


def fit_rows(rows: list[Row], cost: float) -> SVM:
    return fit_svm([x for x, _ in rows], [t for _, t in rows], C=cost)


def boundary_line(model: SVM) -> Trace:
    return level_line(model.weights, -model.bias, name="Decision boundary")


def margin_marks(model: SVM) -> list[Trace]:
    return [
        level_line(model.weights, 1 - model.bias, MUTED, width=1.5, name="Margin boundaries"),
        level_line(model.weights, -1 - model.bias, MUTED, width=1.5),
        rings(*xy(model.X[model.support]), size=23, name="Support vectors"),
    ]
