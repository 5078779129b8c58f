"""Settings in, scene out: one module or folder a page, named as its path."""
