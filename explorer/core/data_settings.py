"""The settings that choose a page's data. A `DataSource` fills in their defaults and options."""

from dataclasses import replace

from explorer.core.settings import (
    Choice,
    Encoded,
    Integer,
    MultiChoice,
    Number,
    OptionalNumber,
    Settings,
    Switch,
    evenly,
    show_percent,
)
from explorer.data import drawing
from explorer.data.defaults import can_hold_out
from explorer.data.drawing import Drawing
from explorer.data.files import table_key
from explorer.data.plane import COLUMNS, FISHER, PCA
from explorer.data.real import REAL_SETS, real_table
from explorer.data.tables import FILE_PREFIX, MAX_FEATURES, Table


def table_of(settings: Settings, choice: Choice | None = None) -> Table | None:
    """The table that the data setting, or another choice of a set, names."""
    name = settings[choice or DATA]
    return real_table(name) if name in REAL_SETS else settings.tables.get(name)


def is_generated(settings: Settings) -> bool:
    return settings[DATA] not in REAL_SETS and settings[DATA] not in settings.tables


def is_table(settings: Settings) -> bool:
    return not is_generated(settings)


def is_upload(settings: Settings) -> bool:
    return settings[DATA] in settings.tables


def _makes_points(settings: Settings) -> bool:
    return is_generated(settings) and not settings[POINTS].cleared


class DataChoice(Choice):
    def read(self, text: str, settings: Settings) -> str:
        if text.startswith(FILE_PREFIX):
            text = table_key(text, settings.tables)
        return super().read(text, settings)


_SIZES = (*range(1, 11), 12, 15, 20, 25, 30, 40, 50, 60, 80, 100, 150, 200, 300, 500, 1000, 2000)

DATA = DataChoice(
    "data", "Data set", "Generated sets have a known truth; real ones do not.", "", {}
)
N = Integer("n", "Points N", "More points join those already there.", 0, _SIZES, when=_makes_points)
NOISE = Number(
    "noise", "Noise", "How far points scatter.", 0.0, evenly(0, 1, 0.05), when=_makes_points
)
FLIP = Number(
    "flip",
    "Label noise",
    "The chance that a point has the wrong label.",
    0.0,
    evenly(0, 0.4, 0.02),
    show=show_percent,
    when=_makes_points,
)
BALANCE = Number(
    "balance",
    "Class balance",
    "Class B's share of the points in classes A and B.",
    0.5,
    evenly(0.05, 0.95, 0.05),
    show=show_percent,
    when=_makes_points,
)
SEED = Integer(
    "seed", "Seed", "The same seed gives the same sample, or split.", 0, range(1_000_000)
)
# An upload's columns are always in its link: their defaults are guesses, which may improve.
TARGET = Choice(
    "target", "Target", "The column to predict.", "", {}, when=is_table, always_linked=is_upload
)
CUT = OptionalNumber(
    "cut", "Cut at", "Values above it are one class, and the rest the other.", None
)
SPLIT = Choice(
    "split",
    "Test on",
    "Keep rows apart for the test error, or train on them all and cross-validate.",
    lambda settings: default_split(table_of(settings)),
    {"holdout": "30% of the rows, held out", "all": "Cross-validation folds"},
    when=is_table,
)
X = replace(TARGET, name="x", label="x axis", help="The feature on the horizontal axis.")
Y = replace(TARGET, name="y", label="y axis", help="The feature on the vertical axis.")
AXES = Choice(
    "axes",
    "Axes",
    "Draw on two of the features, or on two directions learned from the training rows.",
    COLUMNS,
    {COLUMNS: "Two columns", PCA: "Principal components", FISHER: "Fisher's directions"},
)
FEATURES = MultiChoice(
    "features", "More features", "The model uses them; the plot follows.", (), {}, MAX_FEATURES
)
HOLD = MultiChoice(
    "hold", "Hold at", "The plot and Ask take a category to have this value.", (), {}, MAX_FEATURES
)
CLASSES = Choice("classes", "Classes", "This model separates two classes.", "", {})
STANDARDIZE = Switch(
    "standardize",
    "Standardise",
    "Give each feature mean 0 and standard deviation 1, as measured on the training rows.",
    is_table,
)
POINTS = Encoded("points", "Points", "What was drawn.", Drawing(), drawing.decode, drawing.encode)

# Edits refer to rows and axes, so a change to any of these puts a drawing aside, for Undo.
IDENTITY = tuple(setting.name for setting in (DATA, SEED, TARGET, CUT, X, Y, AXES, FEATURES))


def default_split(table: Table | None) -> str:
    return "all" if table and table.is_upload and not can_hold_out(table) else "holdout"
