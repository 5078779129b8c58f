"""Plotly pieces that scenes share. They are plain dicts: Plotly's own classes are too slow."""
