"""What practice problems are made of. A page's own are in its folder, in `practice`."""
