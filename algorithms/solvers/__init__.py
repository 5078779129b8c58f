"""The careful numerics behind the methods. No method needs these to be read first."""
