"""ML Explorer: the dashboard around `algorithms`."""
