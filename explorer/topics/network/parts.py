"""A network taken apart: its units' lines, their shares of one answer, and its weights."""

import numpy as np

from algorithms.discriminative.network import Network
from explorer.core.posterior import verdict
from explorer.core.scene import Answer, DetailTable, Part
from explorer.data.sample import Sample
from explorer.figures.figure import Trace
from explorer.figures.marks import joined, line, text_labels
from explorer.figures.palette import FIT, class_color
from explorer.figures.plane import level_lines, on_grid
from explorer.figures.text import class_name, input_number, lowered, number
from explorer.wording import shorten_all


def unit_names(model: Network) -> list[str]:
    return [f"h{lowered(j + 1)}" for j in range(len(model.bias))]


def unit_lines(sample: Sample, model: Network, *, named: bool) -> list[Trace]:
    """Where each hidden unit is ½. A name stands on the side where its unit is near 1."""
    grid, frame = sample.frame.grid(2, 2), sample.frame
    sums = on_grid(sample, lambda X: X @ model.weights + model.bias, grid)
    paths, places, names = [], [], []
    for j, (name, corners) in enumerate(zip(unit_names(model), sums, strict=True)):
        path = np.column_stack(level_lines(grid, corners))
        if len(path):
            paths.append(path)
            uphill = np.array([corners[0, 1], corners[1, 0]]) - corners[0, 0]
            along = (0.08, 0.92, 0.18, 0.82)[j % 4]  # lines often run side by side
            near_end = path[0] + along * (path[-1] - path[0])
            place = near_end + 0.035 * frame.size * uphill / np.hypot(*uphill)
            places.append(
                place.clip(frame.corner + 0.03 * frame.size, frame.corner + 0.97 * frame.size)
            )
            names.append(name)
    lines = line(*joined(paths), FIT, width=2.5 if named else 1.3, name="A hidden unit's line")
    x, y = np.reshape(places, (-1, 2)).T
    return [lines, text_labels(x, y, names, FIT, size=18)] if named else [lines]


def _last_layer_inputs(sample: Sample, model: Network) -> list[str]:
    return unit_names(model) if model.form == "hidden" else list(sample.input_names)


def shares_answer(
    sample: Sample, model: Network, place: tuple[float, float] | None
) -> Answer | None:
    """Each unit's share, or each input's, of the lead that one class has over the runner-up."""
    if place is None:
        return None
    x = sample.inputs_at(place)
    winner, runner_up = np.argsort(-model.scores(x)[0], kind="stable")[:2]
    k, other = (1, 0) if len(model.classes) == 2 else (winner, runner_up)
    bias, *weights = model.contrast(k, other)
    colors = [class_color(model.classes[position]) for position in (other, k)]
    names = shorten_all(tuple(_last_layer_inputs(sample, model)), 18)
    values = model.activations(x)[0]
    numerals = [
        number(value) if model.form == "hidden" else input_number(sample, j, value)
        for j, value in enumerate(values)
    ]
    parts = [
        Part(name, w * value, f"{number(w)} × {numeral}", colors[int(w * value > 0)])
        for name, w, value, numeral in zip(names, weights, values, numerals, strict=True)
    ]
    parts.append(Part("Bias", bias, color=colors[int(bias > 0)], constant=True))
    if model.form == "linear":
        label = "y(x)" if len(model.classes) == 2 else "Lead"
        sentence = f"So the class is {class_name(sample, model.classes[winner])}."
    else:
        label = "Log-odds"
        sentence = verdict(sample, model.classes[winner], model.posterior(x)[0, winner])
    first, second = (class_name(sample, model.classes[position]) for position in (k, other))
    sentence = f"That is for {first} against {second}. {sentence}"
    return Answer(parts, sentence, sum(part.value for part in parts), total_label=label)


def weight_tables(sample: Sample, model: Network) -> list[DetailTable]:
    """A row for each input of a layer, and a column for each of its units."""
    last = model.layers[-1]
    outputs = ["y"] if len(last) == 1 else [f"To {sample.classes[k]}" for k in model.classes]
    layers = [("The last layer's weights", _last_layer_inputs(sample, model), outputs, last)]
    if model.form == "hidden":
        hidden = [f"To {name}" for name in unit_names(model)]
        layers.insert(
            0, ("The hidden layer's weights", list(sample.input_names), hidden, model.layers[0])
        )
    return [
        DetailTable(title, {"From": ["Bias", *inputs], **dict(zip(targets, layer, strict=True))})
        for title, inputs, targets, layer in layers
    ]
