"""The stage in a notebook's cell, through anywidget. `explorer` exports the functions here."""
