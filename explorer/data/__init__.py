"""Where the points come from: generated sets, real sets, tables and the hand."""
