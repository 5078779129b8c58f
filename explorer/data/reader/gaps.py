"""The marks that people and programs write for a missing value."""

from explorer.data.reader.grid import Mask, Strings, among


def _in_any_case(marks: str) -> list[str]:
    return [case(mark) for mark in marks.split() for case in (str, str.lower, str.upper, str.title)]


MARKS = [
    "",
    "NA",  # and no other spelling: Na is sodium
    *_in_any_case(r"N/A n.a. #N/A #NA <NA> NaN -nan NaT null (null) \N ? ?? . .. ... … -- --- – —"),
    *_in_any_case("#DIV/0! #VALUE! #REF! #NAME? #NUM! #NULL! #NV #WERT!"),
]
# These may be labels too: NA is North America, and Nan a name.
WORD_MARKS = [mark for mark in MARKS if mark.replace("/", "").isalpha()]
# Among labels these may be meant, as in "none, mild, severe".
MARKS_AMONG_VALUES = [*MARKS, *_in_any_case("- − * na n.a nd n.d. k.A. none nil missing unknown")]


def gaps_among_values(cells: Strings) -> Mask:
    return among(cells, MARKS_AMONG_VALUES)


def gaps_among_labels(cells: Strings) -> Mask:
    return among(cells, MARKS if among(cells, ["+"]).any() else [*MARKS, "-"])
