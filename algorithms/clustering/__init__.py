"""Groups among points that have no labels."""
