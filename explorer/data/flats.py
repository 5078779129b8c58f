"""An invented table, small enough to work by hand: which flats were let within a week?"""

import numpy as np

from explorer.data.feature import Feature
from explorer.data.frame import Frame
from explorer.data.sample import Sample
from explorer.data.tables import Column

_ROWS = [
    ("Hill", 1000, "no", "yes"),
    ("Docks", 800, "yes", "no"),
    ("Campus", 500, "no", "yes"),
    ("Park", 550, "no", "no"),
    ("Docks", 750, "no", "no"),
    ("Campus", 850, "yes", "yes"),
    ("Hill", 950, "yes", "yes"),
    ("Park", 880, "no", "no"),
    ("Docks", 600, "no", "yes"),
    ("Hill", 1300, "yes", "no"),
    ("Campus", 1400, "yes", "yes"),
    ("Park", 780, "yes", "yes"),
    ("Docks", 900, "yes", "no"),
    ("Campus", 700, "no", "yes"),
    ("Park", 1050, "no", "no"),
    ("Hill", 1100, "no", "yes"),
]


def flats(*, with_id: bool) -> Sample:
    """Every row trains. The ID is a category with a value of its own in each row."""
    district, rent, furnished, let = zip(*_ROWS, strict=True)
    inputs = (
        Column.of_labels("District", district),
        Column.of_numbers("Rent", np.array(rent, float)),
        Column.of_labels("Furnished", furnished),
    )
    target = Column.of_labels("Let", let)
    features, columns = [c.feature for c in inputs], [c.values for c in inputs]
    ids = np.arange(len(_ROWS))
    if with_id:
        features.append(Feature("ID", tuple(str(row + 1) for row in ids)))
        columns.append(ids.astype(np.float64))
    rows, y = np.column_stack(columns), target.values.astype(np.intp)
    return Sample(
        rows=rows,
        y=y,
        test_rows=rows[:0],
        y_test=y[:0],
        features=tuple(features),
        target="Within a week",
        frame=Frame.around(rows[:, :2]),
        ids=ids,
        test_kind="held-out rows",
        classes=("Still empty", "Let"),
        offered=(0, 1),
        keeps_codes=True,
    )
